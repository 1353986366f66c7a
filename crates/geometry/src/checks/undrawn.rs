//! What a map uses and wadscope does not draw. No difference from the game should be a silent one.

use wadscope_wad::{Check, Dialect, Name, Problem};

use crate::{World, dialect};

/// A feature, and the signs of it: line specials, things, and the beginnings of UDMF keys.
struct Feature(&'static str, &'static [i32], &'static [i32], &'static [&'static str]);

const BOOM: &[Feature] = &[Feature(
    "scrollers that follow a moving sector",
    &[214, 215, 217, 218, 245, 246, 248, 249, 1025, 1026],
    &[],
    &[],
)];
const ZDOOM: &[Feature] = &[
    Feature("portals", &[57, 107, 156, 301], &[9077, 9078], &[]),
    Feature("mirrors", &[182], &[], &[]),
    Feature("horizon lines (the sky shows instead)", &[9], &[], &[]),
    Feature("skyboxes", &[], &[9080, 9081, 9082, 9083], &[]),
    Feature("wall light transfers", &[16], &[], &[]),
    Feature(
        "spot, subtractive and Vavoom lights",
        &[],
        &[1502, 1503, 9820, 9821, 9822, 9823, 9824, 9825, 9840, 9841, 9842, 9843, 9844, 9850, 9860, 9870],
        &[],
    ),
    Feature(
        "colours, glows and skies set on single planes and walls",
        &[],
        &[],
        &["color_", "coloradd_", "floorglow", "ceilingglow", "skyfloor", "skyceiling"],
    ),
    Feature("skewed wall textures", &[], &[], &["skew_"]),
    Feature("scrolling set by UDMF fields", &[], &[], &["xscroll", "yscroll"]),
];
const SRB2: &[Feature] = &[
    Feature("skyboxes", &[], &[780], &[]),
    Feature("horizon lines (the sky shows instead)", &[41], &[], &[]),
    Feature("portals", &[6], &[], &[]),
    Feature("fake floors", &[63], &[], &[]),
    Feature(
        "moving platforms and polyobjects (shown where they start)",
        &[30, 31, 32, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 799],
        &[],
        &[],
    ),
    Feature("flickering, pulsing and blinking lights", &[602, 603, 604, 605], &[], &[]),
    Feature(
        "rows and rings of items (shown as one marker)",
        &[],
        &[600, 601, 602, 603, 604, 605, 606, 607, 608, 609, 1705, 1713],
        &[],
    ),
];
const LUMPS: &[(&str, &str)] = &[
    ("MODELDEF", "3D models"),
    ("VOXELDEF", "voxels"),
    ("GLDEFS", "lights, skyboxes and shaders"),
    ("DECORATE", "things of their own (shown as markers)"),
    ("ZSCRIPT", "things of their own (shown as markers)"),
];

pub(super) fn features(world: &World) -> Vec<Problem> {
    let map = &world.map;
    let features = match map.dialect() {
        Dialect::Boom => BOOM,
        Dialect::ZDoom => ZDOOM,
        Dialect::Srb2 => SRB2,
    };
    let mut problems = Vec::new();
    for Feature(name, specials, kinds, keys) in features {
        let has_key = |fields: &wadscope_wad::Fields| {
            !keys.is_empty() && fields.iter().any(|(key, _)| keys.iter().any(|start| key.starts_with(start)))
        };
        let lines = map.lines.entries().filter(|(_, line)| {
            specials.contains(&line.special)
                || line.facings().any(|(_, facing)| has_key(&map.sides[facing.side].fields))
        });
        let problem = Check::NOT_DRAWN
            .found(format!("the map uses {name}, which wadscope does not draw"))
            .lines(lines.map(|(id, _)| id))
            .sectors(map.sectors.entries().filter(|(_, sector)| has_key(&sector.fields)).map(|(id, _)| id))
            .things(
                map.things
                    .entries()
                    .filter(|(_, thing)| kinds.contains(&dialect::srb2_thing_kind(map, thing)))
                    .map(|(id, _)| id),
            );
        if problem.lines.len() + problem.sectors.len() + problem.things.len() > 0 {
            problems.push(problem);
        }
    }
    if map.has_acs {
        problems.push(Check::NOT_DRAWN.found("the map has ACS scripts, which wadscope does not run"));
    }
    let lumps =
        LUMPS.iter().filter(|(lump, _)| map.dialect() != Dialect::Srb2 && world.textures.has_lump(&Name::new(lump)));
    problems.extend(lumps.map(|(lump, what)| {
        Check::NOT_DRAWN.found(format!("the files define {what} in {lump}, which wadscope does not read"))
    }));
    problems
}
