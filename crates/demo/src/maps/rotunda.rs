//! The round hall of MAP01: a dome from automatic heights, over a glowing pool, ringed by pointed arches.

use glam::DVec2;
use wadscope_wad::{
    PlaneKind::{self, Ceiling, Floor},
    Slot,
};

use super::band;
use crate::{
    art::WEDGE_WIDTH,
    plan::{
        Fields, Plan, Sector, Slope, Wall, edge, field,
        shapes::{heading, point, polygon, rectangle},
        wall,
    },
};

pub(super) const BAYS: u32 = 12;
/// The bays that lead to the garden, counted anticlockwise from the east.
pub(super) const GATES: [u32; 3] = [2, 3, 4];
/// How far the wall's two faces are from the centre.
const INSIDE: i32 = 400;
pub(super) const OUTSIDE: i32 = 432;
const NICHE_BACK: i32 = 464;

/// Where the floor and the dome bend.
#[derive(Clone, Copy)]
struct Circle {
    radius: f64,
    floor: i32,
    ceiling: i32,
}

/// From the middle outward.
const CIRCLES: [Circle; 5] = [
    Circle { radius: 56.0, floor: -60, ceiling: 404 },
    Circle { radius: 160.0, floor: -40, ceiling: 384 },
    Circle { radius: 248.0, floor: -40, ceiling: 340 },
    Circle { radius: 328.0, floor: 0, ceiling: 280 },
    Circle { radius: 384.0, floor: 0, ceiling: 224 },
];
const ARCH_HALF_WIDTH: i32 = 80;
/// One half of an arch, from its point outward: the distance from its middle, and its height there.
const ARCH: [(i32, i32); 5] = [(0, 184), (30, 170), (56, 144), (72, 112), (ARCH_HALF_WIDTH, 112)];

const CRYSTAL: i32 = 44;
const BRAZIER: i32 = 46;
const PUSH_DOOR: i32 = 1;
const EXIT_SWITCH: i32 = 11;
/// ZDoom's, among Doom's numbers.
const MIRROR: i32 = 336;
const MIRROR_BAY: u32 = 6;

pub(super) fn draw(plan: &mut Plan) {
    let hall = Sector::default()
        .floor(0, "SLATE")
        .ceiling(224, "ASHLAR")
        .light(184)
        .riser(wall("SLATE"))
        .lintel(wall("ASHLAR"));
    plan.draw(hall.at(polygon(DVec2::ZERO, INSIDE.into(), BAYS)).walls(masonry().bottom(edge("SKIRTING"))));
    dome(plan, &hall);
    for bay in 0..BAYS {
        arch(plan, &hall, bay);
        match bay {
            0 => shrine(plan, &hall),
            _ if GATES.contains(&bay) => {}
            _ => niche(plan, &hall, bay),
        }
    }
}

fn masonry() -> Wall {
    wall("ASHLAR").top(edge("FRIEZE"))
}

fn bearing(bay: u32) -> f64 {
    f64::from(bay * 360 / BAYS)
}

/// Turns a point of the eastern bay into one of `bay`.
fn turned(bay: u32, point: DVec2) -> DVec2 {
    heading(bearing(bay)).rotate(point)
}

fn dome(plan: &mut Plan, hall: &Sector) {
    let outline = |circle: Circle| polygon(DVec2::ZERO, circle.radius, BAYS);
    for (ring, &[inner, outer]) in (0..).zip(CIRCLES.array_windows()) {
        let triangles = |amount| band(&outline(outer), &outline(inner), amount).into_iter().flatten();
        let vault = triangles(inner.ceiling - outer.ceiling);
        let bowl = triangles(outer.floor - inner.floor);
        for (index, ((corners, ceiling_slope), (_, floor_slope))) in (0..).zip(vault.zip(bowl)) {
            let bay = index / 2;
            let facet = hall.at(corners).ceiling(inner.ceiling, "DOME").sloped(Ceiling, ceiling_slope.automatic());
            // Every other bay is a shade darker, so that the facets read at a distance.
            let light = 136 + 8 * ring + 8 * (bay % 2);
            let facet = aligned(facet, Ceiling, bay).with("lightceiling", light).with("lightceilingabsolute", true);
            let paved = aligned(facet.clone().floor(inner.floor, "MOSAIC"), Floor, bay);
            plan.draw(match ring {
                0 => facet.floor(inner.floor, "NUKAGE").with("lightfloor", 72),
                _ if inner.floor == outer.floor => paved,
                _ => paved.sloped(Floor, floor_slope.automatic()),
            });
        }
    }

    let middle = CIRCLES[0];
    let plinth = hall.at(outline(middle)).floor(middle.floor + 24, "SLATE").riser(wall("SLATE").top(edge("COPING")));
    plan.draw(plinth.sky(middle.ceiling + 24).light(208));
    plan.place(CRYSTAL, DVec2::ZERO);
}

/// Turns a flat so that one wedge of a round picture fills the bay.
fn aligned(facet: Sector, kind: PlaneKind, bay: u32) -> Sector {
    let rotation = (270.0 - bearing(bay)).rem_euclid(360.0);
    let facet = facet.with(&format!("rotation{}", kind.name()), rotation);
    facet.with(&format!("xpanning{}", kind.name()), f64::from(WEDGE_WIDTH / 2))
}

/// Strips of sloped ceiling through the wall. An edge texture follows them round as the arch's moulding.
fn arch(plan: &mut Plan, hall: &Sector, bay: u32) {
    let passage = hall.clone().floor(0, "PAVING").light(if GATES.contains(&bay) { 208 } else { 200 });
    let passage = passage.walls(wall("ASHLAR").bottom(edge("SKIRTING"))).lintel(masonry().bottom(edge("BAND")));
    for mirror in [-1, 1] {
        for &[(inner, high), (outer, low)] in ARCH.array_windows() {
            let corners =
                rectangle([INSIDE, OUTSIDE], [inner * mirror, outer * mirror]).map(|corner| turned(bay, corner));
            let strip = passage.at(corners).ceiling(high, "BRICK");
            let slope = Slope::of_line([corners[2], corners[3]], high - low).automatic();
            plan.draw(if high == low { strip } else { strip.sloped(Ceiling, slope) });
        }
    }
}

/// Behind a door in the eastern arch: a dark room, where only the glow of two channels lights the walls.
fn shrine(plan: &mut Plan, hall: &Sector) {
    let start = OUTSIDE + 16;
    let end = OUTSIDE + 272;
    let leaf = rectangle([OUTSIDE, start], [-ARCH_HALF_WIDTH, ARCH_HALF_WIDTH]);
    let door = hall.at(leaf).floor(0, "METAL").ceiling(0, "METAL").walls(wall("METAL"));
    plan.draw(door.lintel(wall("PLANKS").bottom(edge("CHEVRON"))));
    for face in [[leaf[3], leaf[0]], [leaf[1], leaf[2]]] {
        plan.mark(face, field("special", PUSH_DOOR).with("dontpegtop", false), Fields::default());
    }

    let room = hall.clone().ceiling(160, "SLATE").light(128).walls(masonry());
    plan.draw(room.at(rectangle([start, end], [-112, 112])).floor(-8, "NUKAGE").with("lightfloor", 112));
    plan.draw(room.at(rectangle([start, end - 48], [-40, 40])).floor(0, "PAVING"));
    plan.place(CRYSTAL, point(end - 80, 0));
    plan.mark([point(end, 112), point(end, -112)], field("special", EXIT_SWITCH), Fields::default());
}

fn niche(plan: &mut Plan, hall: &Sector, bay: u32) {
    let corners =
        rectangle([OUTSIDE, NICHE_BACK], [-ARCH_HALF_WIDTH, ARCH_HALF_WIDTH]).map(|corner| turned(bay, corner));
    let has_window = bay % 2 == 1;
    let (hanging, light) = if has_window { ("WINDOW", 240) } else { ("BANNER", 208) };
    plan.draw(hall.at(corners).floor(16, "PAVING").ceiling(208, "ASHLAR").light(light).walls(wall("BRICK")));
    let back = wall("SLATE").bottom(edge(hanging)).edges(Slot::Middle).with("texturemiddle", "SLATE");
    if bay == MIRROR_BAY {
        plan.mark([corners[2], corners[1]], field("special", MIRROR), Fields::default());
    } else {
        plan.mark([corners[2], corners[1]], Fields::default(), back.with("offsetx", 0));
    }
    if !has_window {
        for aside in [-56, 56] {
            plan.place(BRAZIER, turned(bay, point(OUTSIDE + 14, aside)));
        }
    }
}
