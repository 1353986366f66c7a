//! MAP02: a court for edge textures, with ramps, a bridge that is a 3D floor, a polyobject and a skybox.

use std::f64::consts::SQRT_2;

use glam::DVec2;
use wadscope_wad::{PlaneKind::Floor, Slot};

use super::{PLAYER_START, exhibits, skybox};
use crate::plan::{
    Engine, Fields, Plan, Sector, Slope, Wall, edge, field,
    shapes::{point, polygon, rectangle, sides},
    wall,
};

pub(super) const TERRACE: i32 = 128;
/// Where the court ends to the east and west.
pub(super) const SIDE: i32 = 576;
const SOUTH: i32 = -832;
const NORTH: i32 = 640;
const TERRACE_WIDTH: i32 = 192;
const CLIFF: i32 = 272;
const SKY: i32 = 512;

/// The demo's script moves the edges of the lines with these tags.
pub(super) const SCROLL_TAG: i32 = 10;
pub(super) const PULSE_TAG: i32 = 11;
const BRIDGE_TAG: i32 = 1;
const WATER_TAG: i32 = 2;

const POLYOBJECT_FIRST_LINE: i32 = 20;
const NO_INNER_SIDES: i32 = 1;
const SOLID_3D_FLOOR: i32 = 100;
const WATER_3D_FLOOR: i32 = 120;
const OPAQUE: i32 = 255;
const WATER_ALPHA: i32 = 200;

const ANCHOR: i32 = 760;
const SPAWN_SPOT: i32 = 761;
const FLOWERS: i32 = 800;
const BUSH: i32 = 805;
const CYPRESS: i32 = 812;

pub(crate) fn gallery() -> Plan {
    let mut plan = Plan::new(Engine::Srb2);
    plan.place(PLAYER_START, point(0, -160)).set("angle", 90);
    let lawn = Sector::default().floor(0, "GRASS").sky(SKY).light(240).walls(wall("EARTH")).riser(turfed("EARTH"));
    grounds(&mut plan, &lawn);
    ramps(&mut plan, &lawn);
    bridge(&mut plan, &lawn);
    lantern(&mut plan, &lawn, 1, point(-160, 128));
    lantern(&mut plan, &lawn, 2, point(160, 128));
    exhibits::draw(&mut plan, &lawn);
    plants(&mut plan);
    skybox::draw(&mut plan, point(640, SOUTH - 560));
    plan
}

fn turfed(texture: &'static str) -> Wall {
    wall(texture).top(edge("GRASSLIP")).bottom(edge("GRIME"))
}

fn grounds(plan: &mut Plan, lawn: &Sector) {
    let grown = |by: i32| rectangle([-SIDE - by, SIDE + by], [SOUTH - by, NORTH + by]);
    plan.draw(lawn.at(grown(TERRACE_WIDTH + 160)).floor(CLIFF, "GRASS").sky(CLIFF).riser(turfed("BASALT")));
    let ivied = wall("ASHLAR").top(edge("IVY")).bottom(edge("MOSS"));
    plan.draw(lawn.at(grown(TERRACE_WIDTH)).floor(TERRACE, "GRASS").riser(ivied));
    plan.draw(lawn.at(grown(0)));
    plan.draw(lawn.at(rectangle([-64, 64], [SOUTH, 0])).floor(0, "COBBLES"));
    plan.draw(lawn.at(rectangle([-224, 224], [0, 224])).floor(0, "PAVING").riser(wall("SLATE").top(edge("COPING"))));
}

/// Each climbs to a spur of the terrace.
fn ramps(plan: &mut Plan, lawn: &Sector) {
    for mirror in [-1, 1] {
        plan.draw(lawn.at(rectangle([128 * mirror, 224 * mirror], [256, NORTH])).floor(TERRACE, "GRASS"));
        let corners = rectangle([480 * mirror, 224 * mirror], [256, 384]);
        let slope = Slope::of_line([corners[1], corners[2]], TERRACE).automatic();
        plan.draw(lawn.at(corners).sloped(Floor, slope).sunlit());
    }
}

/// A small sector outside the court, which lends its planes and its first wall to a 3D floor.
fn control(plan: &mut Plan, like: &Sector, x: i32, special: Fields) {
    let corners = rectangle([x, x + 32], [SOUTH - 448, SOUTH - 416]);
    plan.draw(like.at(corners));
    plan.mark([corners[1], corners[0]], special, Fields::default());
}

fn bridge(plan: &mut Plan, lawn: &Sector) {
    let channel = lawn.clone().floor(-24, "COBBLES").with("id", WATER_TAG);
    plan.draw(channel.at(rectangle([-128, 128], [224, NORTH])));
    plan.draw(channel.at(rectangle([-128, 128], [256, 384])).with("moreids", BRIDGE_TAG.to_string()));

    let ivy = edge("IVY").with("offsety", -54.0).with("noclip", true);
    let deck = lawn.clone().floor(TERRACE - 32, "PLANKS").ceiling(TERRACE, "PLANKS").light(200);
    let deck = deck.walls(wall("PLANKS").top(edge("FRIEZE")).bottom(ivy));
    control(plan, &deck, -128, field("special", SOLID_3D_FLOOR).with("arg0", BRIDGE_TAG).with("arg1", OPAQUE));
    let water = lawn.clone().floor(-32, "WATER").ceiling(-6, "WATER").light(208).walls(wall("WATER"));
    control(plan, &water, -64, field("special", WATER_3D_FLOOR).with("arg0", WATER_TAG).with("arg1", WATER_ALPHA));
}

/// A polyobject of eight sides, each 16 wide. It is built in a pen outside the court, and floats over a dais.
fn lantern(plan: &mut Plan, lawn: &Sector, number: i32, spot: DVec2) {
    const BOTTOM: i32 = 28;
    const TOP: i32 = 92;
    plan.draw(lawn.at(polygon(spot, 32.0, 8)).floor(12, "SLATE").riser(wall("ASHLAR").top(edge("BAND"))));
    // Its marker is out of sight inside the lantern.
    plan.place(SPAWN_SPOT, spot).merge(&field("id", number).with("height", 32));

    let anchor = point(80 * number - 32, SOUTH - 448);
    let pen = lawn.clone().floor(BOTTOM, "METAL").ceiling(TOP, "METAL");
    let outline = polygon(anchor, 8.0 * (1.0 + SQRT_2), 8);
    plan.draw(pen.at(polygon(anchor, 32.0, 4)));
    plan.draw(pen.at(outline.clone()));
    plan.place(ANCHOR, anchor).set("id", number);
    let skin = wall("METAL").top(edge("CHEVRON")).bottom(edge("GLOW").with("renderstyle", "add"));
    let front = skin.edges(Slot::Middle).with("texturemiddle", "METAL").with("clipmidtex", true);
    for (index, side) in sides(&outline).enumerate() {
        let line = field("id", SCROLL_TAG).with("moreids", PULSE_TAG.to_string()).with("blocking", true);
        let first =
            line.clone().with("special", POLYOBJECT_FIRST_LINE).with("arg0", number).with("arg3", NO_INNER_SIDES);
        plan.mark(side, if index == 0 { first } else { line }, front.clone().with("offsetx", 16 * index));
    }
}

fn plants(plan: &mut Plan) {
    let mut plant = |kind, spots: &[(i32, i32)]| {
        for &(x, y) in spots {
            plan.place(kind, point(x, y));
            plan.place(kind, point(-x, y + 12));
        }
    };
    plant(CYPRESS, &[(176, 560), (420, 740), (680, 700), (680, 380), (680, -920), (300, -930)]);
    plant(BUSH, &[(276, 214), (520, 560), (330, 470), (130, -760)]);
    plant(FLOWERS, &[(350, 190), (260, 60), (104, -250), (104, -420), (120, -620)]);
}
