//! ZDoom's coloured sectors and point lights.

use glam::Vec3;
use wadscope_wad::Tint;

use crate::{
    dialect::lowering::{Lowering, colour},
    model::{LightSize, MapLight},
    specials::zdoom::thing,
};

/// A light reaches twice its stated size.
const RADIUS_PER_SIZE: f64 = 2.0;
/// A light that takes its size from its sector's light level states a factor, in eighths.
const SECTOR_SIZE_UNIT: f64 = 8.0;
const STRENGTH: f32 = 0.6;
const LARGEST_ARGUMENT: i32 = 4096;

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

/// Those that pulse or flicker shine at their mean size.
pub(super) fn place_point_lights(lowering: &mut Lowering) {
    for light in lowering.map.things.iter() {
        let mut forms = thing::POINT_LIGHTS.iter().map(|first| light.kind.saturating_sub(*first));
        let Some(form) = forms.find(|form| (0..thing::LIGHT_FORMS).contains(form)) else { continue };
        let Some(sector) = lowering.source.layout.sector_at(light.position) else { continue };
        let [red, green, blue, size, other_size] = light.args.map(|arg| f64::from(arg.clamp(0, LARGEST_ARGUMENT)));
        let size = match form {
            thing::STEADY_LIGHT_FORM => LightSize::Radius(RADIUS_PER_SIZE * size),
            thing::SECTOR_LIGHT_FORM if size == 0.0 => LightSize::PerSectorLight(RADIUS_PER_SIZE),
            thing::SECTOR_LIGHT_FORM => LightSize::PerSectorLight(RADIUS_PER_SIZE * size / SECTOR_SIZE_UNIT),
            _ => LightSize::Radius(RADIUS_PER_SIZE * size.midpoint(other_size)),
        };
        let colour = (Vec3::new(red as f32, green as f32, blue as f32) / 255.0).min(Vec3::ONE) * STRENGTH;
        lowering.effects.lights.push(MapLight { sector, position: light.position, height: light.height, size, colour });
    }
}
