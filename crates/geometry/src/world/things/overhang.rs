//! The rows of a sprite that reach below its floor or above its ceiling.
//!
//! Doom paints sprites after the flats and clips them only by walls, so such rows show. A depth buffer would cut them
//! off. They are therefore drawn again, with the depth of the flat that they cover.

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot};

use super::{Billboard, Look, Things};
use crate::math::{Plane, Rect};

/// From more than so many times its own height away, an overhang is too small to be missed.
const FURTHEST: f64 = 384.0;
/// An overhang of no more than this is drawn past the edge of a ledge, which hides less than cutting it off would.
const FEET: f64 = 16.0;
/// With more lines than this before it, an overhang is taken to be hidden.
const MOST_LINES: usize = 32;

/// A part of an upright [`Billboard`]. Its measures are shares of the billboard's width and height.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Overhang {
    /// From the left: where the columns that no wall hides start and end.
    pub columns: [f64; 2],
    /// From the bottom: where the flat crosses those two columns.
    pub flat_rows: [f64; 2],
    /// How far the eye is above the flat. It is negative for a ceiling.
    pub eye_height: f64,
}

impl Things<'_> {
    /// For a perspective from `eye`, whose right-hand direction is `right`.
    pub fn overhangs(&self, billboard: &Billboard, eye: DVec3, right: DVec2) -> [Option<Overhang>; 2] {
        let may_overhang = self.model.rules.things.sprites_cover_flats
            && billboard.axes.is_none()
            && matches!(billboard.look, Look::Sprite(_));
        let sector = self.sector(billboard.thing).filter(|_| may_overhang);
        PlaneKind::BOTH.map(|kind| self.overhang(billboard, sector?, kind, eye, right))
    }

    fn overhang(
        &self,
        billboard: &Billboard,
        sector: SectorId,
        kind: PlaneKind,
        eye: DVec3,
        right: DVec2,
    ) -> Option<Overhang> {
        let plane = self.flat_of(billboard, sector, kind)?;
        let inside = |point: DVec3| (point.z - plane.height_at(point.truncate())) * kind.inward();
        let [bottom_left, bottom_right, top_right, top_left] = billboard.corners(right);
        let edge = if kind == PlaneKind::Floor { [bottom_left, bottom_right] } else { [top_left, top_right] };
        let depth = -inside(edge[0]).min(inside(edge[1]));
        if depth <= 0.0 || inside(eye) <= 0.0 || eye.distance(billboard.foot) > FURTHEST * depth {
            return None;
        }
        // The rays to the edge meet the flat at this share of their length.
        let nearest = inside(eye) / (inside(eye) + depth);
        let is_obstacle = |line| self.breaks_flat(line, sector, kind, plane, depth <= FEET);
        let columns = self.open_columns(edge.map(DVec3::truncate), eye.truncate(), nearest, is_obstacle)?;
        let row = |column| {
            let at = bottom_left.lerp(bottom_right, column);
            (plane.height_at(at.truncate()) - at.z) / billboard.size.y
        };
        Some(Overhang {
            columns,
            flat_rows: columns.map(row),
            eye_height: inside(eye) * kind.inward() / billboard.size.y,
        })
    }

    /// `None` where the games do cut sprites: at deep water, and at a 3D floor that a thing does not stand on.
    fn flat_of(&self, billboard: &Billboard, sector: SectorId, kind: PlaneKind) -> Option<Plane> {
        let model = self.model;
        if model.fake_plane(sector, kind).is_some() {
            return None;
        }
        if model.floors_3d(sector).next().is_none() {
            return Some(model.plane(sector, kind));
        }
        let feet = self.position(billboard.thing);
        let tops = model.floors_3d(sector).filter(|block| block.is_solid).map(|block| model.floor_3d_planes(block)[1]);
        let mut floors = tops.chain([model.plane(sector, PlaneKind::Floor)]);
        floors.find(|floor| kind == PlaneKind::Floor && floor.height_at(feet.truncate()) == feet.z)
    }

    /// Whether something other than the flat is seen at a line.
    fn breaks_flat(&self, line: LineId, sector: SectorId, kind: PlaneKind, plane: Plane, passes_ledges: bool) -> bool {
        let model = self.model;
        let at = model.map.midpoint(line);
        Face::BOTH.into_iter().any(|face| {
            let Some(other) = model.map.lines[line].sector(face) else { return true };
            let step = (model.plane(other, kind).height_at(at) - plane.height_at(at)) * kind.inward();
            let is_shut = model.map.sectors[other].height(PlaneKind::Ceiling)
                <= model.map.sectors[other].height(PlaneKind::Floor);
            let is_level =
                step.abs() < 1.0 || (step < 0.0 && passes_ledges) || model.share_open_sky(sector, other, kind);
            is_shut || !is_level || model.map.side(line, face).is_some_and(|side| side.texture(Slot::Middle).is_some())
        })
    }

    /// The widest run of columns with no obstacle between `edge` and the `nearest` share of the way to it from the eye.
    fn open_columns(
        &self,
        edge: [DVec2; 2],
        eye: DVec2,
        nearest: f64,
        is_obstacle: impl Fn(LineId) -> bool,
    ) -> Option<[f64; 2]> {
        let [left, right] = edge.map(|end| end - eye);
        let area = left.perp_dot(right);
        if area == 0.0 {
            return None;
        }
        // A point is `x` times the way to the left end plus `y` times the way to the right one.
        let shares = |point: DVec2| DVec2::new((point - eye).perp_dot(right), left.perp_dot(point - eye)) / area;
        let bounds = Rect::around([edge[0], edge[1], eye + left * nearest, eye + right * nearest]);
        let mut open = [0.0_f64, 1.0];
        for (count, line) in self.model.layout.lines_in(bounds).enumerate() {
            if count == MOST_LINES {
                return None;
            }
            let ends = self.model.map.ends(line, Face::Front).map(shares);
            if let Some([from, to]) = columns_behind(ends, nearest)
                && from < open[1]
                && to > open[0]
                && is_obstacle(line)
            {
                open = if from - open[0] > open[1] - to { [open[0], from] } else { [to, open[1]] };
            }
        }
        (open[0] < open[1]).then_some(open)
    }
}

/// Those behind the part of a line that lies between `nearest` and the whole of the way to the sprite.
fn columns_behind(mut ends: [DVec2; 2], nearest: f64) -> Option<[f64; 2]> {
    ends.sort_by(|a, b| a.element_sum().total_cmp(&b.element_sum()));
    let [near, far] = ends.map(DVec2::element_sum);
    if near > 1.0 || far < nearest {
        return None;
    }
    let at = |way: f64| ends[0].lerp(ends[1], (way - near) / (far - near));
    let clipped = [if near < nearest { at(nearest) } else { ends[0] }, if far > 1.0 { at(1.0) } else { ends[1] }];
    let [a, b] = clipped.map(|point| point.y / point.element_sum());
    Some([a.min(b), a.max(b)])
}
