//! A sector's coloured light and fog. UDMF fields set them first, then `Static_Init`, and last the setter things.

use glam::Vec3;
use wadscope_wad::{Face, Fields, Name, Slot, Usage};

use crate::{
    dialect::lowering::{ControlLine, Lowering},
    model::{Colormap, colour},
    specials::zdoom::{self, thing},
};

/// Doom Legacy's colours end in a letter that gives their strength, from A for none.
const LEGACY_FULL_STRENGTH: u8 = b'Z' - b'A';

pub(super) fn lower(lowering: &mut Lowering, controls: &[ControlLine]) {
    for (id, sector) in lowering.map.sectors.entries().filter(|(_, sector)| !sector.fields.is_empty()) {
        lowering.effects.recolour(id, |colormap| with_fields(colormap, &sector.fields));
    }
    for control in controls {
        if let (zdoom::STATIC_INIT, [tag, zdoom::INIT_COLOUR, ..]) = (control.line.special, control.line.args) {
            static_init(lowering, *control, tag);
        }
    }
    for setter in lowering.map.things.iter().filter(|it| matches!(it.kind, thing::COLOUR_SETTER | thing::FADE_SETTER)) {
        let Some(sector) = lowering.source.layout.sector_at(setter.position) else { continue };
        let [red, green, blue, desaturation, _] = setter.args.map(|arg| arg.clamp(0, 255) as f32 / 255.0);
        let colour = Vec3::new(red, green, blue);
        lowering.effects.recolour(sector, |colormap| match setter.kind {
            thing::COLOUR_SETTER => colormap.with_light(colour).with_desaturation(desaturation),
            _ => colormap.with_fog(colour),
        });
    }
}

fn with_fields(mut colormap: Colormap, fields: &Fields) -> Colormap {
    if let Some(light) = fields.integer("lightcolor") {
        colormap = colormap.with_light(colour(light));
    }
    if let Some(fog) = fields.integer("fadecolor").filter(|rgb| *rgb != -1) {
        colormap = colormap.with_fog(colour(fog));
    }
    colormap.with_desaturation(fields.number("desaturation").unwrap_or(0.0) as f32)
}

/// The upper texture's name spells the light's colour, and the lower's the fog's.
fn static_init(lowering: &mut Lowering, control: ControlLine, tag: i32) {
    let Some(side) = lowering.control_side(control.id, Face::Front) else { return };
    let is_no_picture = |name: &&Name| lowering.source.textures.id(Usage::Wall, name).is_none();
    let [light, fog] = [Slot::Upper, Slot::Lower].map(|slot| spelt_colour(side.texture(slot).filter(is_no_picture)?));
    for sector in lowering.tagged_sectors(tag) {
        lowering.effects.recolour(sector, |mut colormap| {
            if let Some((light, strength)) = light.filter(|(_, strength)| *strength > 0.0) {
                colormap = colormap.with_light(if strength < 1.0 { Vec3::ONE.lerp(light, strength) } else { light });
            }
            fog.map_or(colormap, |(fog, _)| colormap.with_fog(fog))
        });
    }
}

/// A colour and its strength, from two to six hexadecimal digits or from Doom Legacy's `#RRGGBBa`.
fn spelt_colour(name: &str) -> Option<(Vec3, f32)> {
    let hexadecimal = |digits: &str| u32::from_str_radix(digits, 16).ok().map(|rgb| colour(rgb as i32));
    let Some(legacy) = name.strip_prefix('#') else {
        return Some((hexadecimal(name).filter(|_| (2..=6).contains(&name.len()))?, 1.0));
    };
    let (digits, rest) = legacy.split_at_checked(6)?;
    let strength = rest.bytes().next().map_or(0, |letter| letter.saturating_sub(b'A').min(LEGACY_FULL_STRENGTH));
    Some((hexadecimal(digits)?, f32::from(strength) / f32::from(LEGACY_FULL_STRENGTH)))
}
