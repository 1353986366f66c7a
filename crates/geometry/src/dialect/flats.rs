//! The UDMF fields that move, turn and light a sector's flats.

use glam::DVec2;
use wadscope_wad::{Dialect, PlaneKind, SectorId};

use super::walls::usable_scale;
use crate::{LightLevel, World, scenery::Alignment};

const KEYS: [[&str; 7]; 2] = [
    [
        "xpanningfloor",
        "ypanningfloor",
        "xscalefloor",
        "yscalefloor",
        "rotationfloor",
        "lightfloor",
        "lightfloorabsolute",
    ],
    [
        "xpanningceiling",
        "ypanningceiling",
        "xscaleceiling",
        "yscaleceiling",
        "rotationceiling",
        "lightceiling",
        "lightceilingabsolute",
    ],
];

pub(crate) fn flat_alignment(world: &World, sector: SectorId, level: PlaneKind) -> Alignment {
    if let Some(aligned) = &world.scenery.sectors[sector].aligned[level as usize] {
        return **aligned;
    }
    let [x, y, scale_x, scale_y, rotation, ..] = KEYS[level as usize];
    let number = |key, default| world.map.sectors[sector].fields.number(key).unwrap_or(default);
    let scale = usable_scale(DVec2::new(number(scale_x, 1.0), number(scale_y, 1.0)));
    // ZDoom pans before it scales, SRB2 after.
    let unit = if world.map.dialect() == Dialect::Srb2 { DVec2::ONE } else { scale };
    Alignment {
        offset: DVec2::new(number(x, 0.0), number(y, 0.0)) * unit,
        scale,
        radians: number(rotation, 0.0).to_radians(),
    }
}

/// The light of a flat that takes its looks from `sector`, in a place whose light is `around`.
pub(crate) fn flat_light(world: &World, sector: SectorId, level: PlaneKind, around: LightLevel) -> LightLevel {
    let [.., light, absolute] = KEYS[level as usize];
    let fields = &world.map.sectors[sector].fields;
    let amount = fields.integer(light).unwrap_or(0);
    match world.scenery.sectors[sector].lit_by[level as usize] {
        _ if fields.flag(absolute) => LightLevel::fixed(amount),
        Some(source) if around.source == Some(sector) => LightLevel::of(source).plus(amount),
        _ => around.plus(amount),
    }
}
