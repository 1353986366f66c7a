//! The skybox of MAP02: small peaks in a sea without end, which stand around the court as mountains.

use glam::DVec2;
use wadscope_wad::PlaneKind::Floor;

use crate::plan::{
    Fields, Plan, Sector, Slope, field,
    shapes::{heading, polygon, sides},
    wall,
};

const HORIZON: i32 = 41;
const VIEWPOINT: i32 = 780;
/// How far the peaks stand from the viewpoint, and how wide their feet are.
const DISTANCE: f64 = 112.0;
const FOOT: f64 = 40.0;
/// Anticlockwise from the east.
const HEIGHTS: [i32; 7] = [62, 48, 70, 54, 66, 44, 58];
/// The flats are drawn this many times finer, since all is seen from so near.
const FINENESS: f64 = 3.0;

pub(super) fn draw(plan: &mut Plan, centre: DVec2) {
    let sea = Sector::default().floor(0, "WATER").sky(256).light(255).walls(wall("WATER")).riser(wall("ROCK"));
    let sea = sea.with("xscalefloor", FINENESS).with("yscalefloor", FINENESS);
    let shore = polygon(centre, DISTANCE + 1.5 * FOOT, 4);
    plan.draw(sea.at(shore.clone()));
    for [start, end] in sides(&shore) {
        plan.mark([end, start], field("special", HORIZON), Fields::default());
    }
    for (index, height) in (0..).zip(HEIGHTS) {
        let bearing = f64::from(index) * 360.0 / HEIGHTS.len() as f64;
        let summit = (centre + heading(bearing) * DISTANCE).round();
        let corner = |index| (summit + heading(bearing + 60.0 * f64::from(index)) * FOOT * 1.2).round();
        for [start, end] in sides(&[0, 1, 2, 3, 4, 5].map(corner)) {
            let face = sea.at([start, end, summit]).floor(0, "ROCK").light(232);
            plan.draw(face.sloped(Floor, Slope::of_apex([start, end], height)).sunlit());
        }
    }
    plan.place(VIEWPOINT, centre);
}
