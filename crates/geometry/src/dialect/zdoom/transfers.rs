//! `Transfer_Heights` and `Transfer_WallLight`, which go beyond Boom's transfers.

use glam::Vec4;
use wadscope_wad::{Face, Name, Slot, Usage};

use crate::{
    dialect::{
        lowering::{ControlLine, Lowering},
        transfers::WATERMAP,
    },
    math::PerPlane,
    model::{HeightTransfer, colour},
    specials::zdoom::{transfer_heights::*, wall_light},
};

/// What ZDoom has in place of Boom's WATERMAP.
const WATER: u32 = 0x8000_4FA5;

/// Beyond a fake plane, a sector has the control sector's colour, unless a slot names one of Boom's colormaps.
pub(super) fn heights(lowering: &mut Lowering, control: ControlLine) {
    let [tag, flags, ..] = control.line.args;
    if flags & NOT_DRAWN != 0 {
        return;
    }
    let [above, within, below] = lowering.colormaps_named_by(control.id, None);
    let side = lowering.control_side(control.id, Face::Front);
    let view_blend = |slot| side.and_then(|side| spelt_blend(lowering, side.texture(slot)?)).unwrap_or(Vec4::ZERO);
    let transfer = HeightTransfer {
        floor_only: flags & FLOOR_ONLY != 0,
        is_clipped: flags & CLIPPED != 0,
        keeps_light: flags & KEEP_LIGHT != 0,
        tints: PerPlane { floor: below, ceiling: above },
        view_blends: Slot::ALL.map(view_blend),
        ..HeightTransfer::new(control.id, control.front)
    };
    lowering.transfer_heights(tag, &transfer, within);
}

/// `AARRGGBB`, if that names nothing else.
fn spelt_blend(lowering: &Lowering, name: &Name) -> Option<Vec4> {
    let textures = lowering.source.textures;
    let argb = if name.as_str() == WATERMAP { WATER } else { u32::from_str_radix(name, 16).ok()? };
    let names_nothing = textures.id(Usage::Wall, name).is_none() && !textures.has_lump(name);
    names_nothing.then(|| colour(argb as i32).extend((argb >> 24) as f32 / 255.0))
}

pub(super) fn wall_light(lowering: &mut Lowering, control: ControlLine) {
    let [id, flags, ..] = control.line.args;
    let faces = [(wall_light::FRONT, Face::Front), (wall_light::BACK, Face::Back)];
    for line in lowering.tagged_lines(id) {
        for (_, face) in faces.into_iter().filter(|(flag, _)| flags & flag != 0) {
            let side = &mut lowering.effects.line_mut(line).sides[face as usize];
            side.lit_by = Some(control.front);
            side.is_evenly_lit |= flags & wall_light::NO_FAKE_CONTRAST != 0;
        }
    }
}
