//! ZDoom's coloured sectors.

use glam::Vec3;
use wadscope_wad::Tint;

use crate::dialect::lowering::{Lowering, colour};

pub(super) fn colour_sectors(lowering: &mut Lowering) {
    let map_fade = lowering.effects.tints[0].fade;
    for (id, sector) in lowering.map.sectors.entries().filter(|(_, sector)| !sector.fields.is_empty()) {
        let light = sector.fields.integer("lightcolor").map_or(Vec3::ONE, colour);
        let fade = sector.fields.integer("fadecolor").filter(|rgb| *rgb != 0).map_or(map_fade, colour);
        let grey = sector.fields.number("desaturation").unwrap_or(0.0).clamp(0.0, 1.0) as f32;
        let tint = Tint { keep: light * (1.0 - grey), wash: light * grey / 3f32.sqrt(), fade, ..Tint::NONE };
        if tint != (Tint { fade: map_fade, ..Tint::NONE }) {
            lowering.sector(id).tint = lowering.effects.add_tint(tint);
        }
    }
}
