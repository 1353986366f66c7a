//! ZDoom's `Sector_Set3DFloor` and `ExtraFloor_LightOnly`.

use wadscope_wad::{Face, RenderStyle, Slot};

use crate::{
    dialect::lowering::{ControlLine, Lowering},
    model::{Blend, Extent, Faces, Floor3d, Shadow, SideTexture},
    specials::zdoom::{EXTRA_FLOOR_LIGHT_ONLY, floor_3d::*},
};

/// The type of `ExtraFloor_LightOnly` whose light ends at its bottom.
const LIGHT_BETWEEN_PLANES: i32 = 1;
/// The type whose light ends where the next light does.
const LIGHT_DOWN_TO_NEXT: i32 = 2;

pub(super) fn lower(lowering: &mut Lowering, control: ControlLine) {
    let block = Floor3d::block(control.id, control.front);
    let floor = match control.line.args[1] & !LAST_ARGUMENT_IS_LINE_ID {
        kind if control.line.special == EXTRA_FLOOR_LIGHT_ONLY => {
            let shadow = if kind == LIGHT_BETWEEN_PLANES { Shadow::Within } else { Shadow::Below };
            Floor3d { shadow, resets_light: kind == LIGHT_DOWN_TO_NEXT, is_solid: false, ..block.invisible() }
        }
        // Vavoom's control sectors are upside down.
        VAVOOM => Floor3d { extent: Extent::CeilingToFloor, has_own_fog: false, tints_view: true, ..block },
        RENDER_INSIDE => {
            Floor3d { planes: Faces::INNER, sides: Faces::NONE, shadow: Shadow::None, is_solid: false, ..block }
        }
        kind => ordinary(lowering, control, kind),
    };
    lowering.add_floor_3d(floor, lowering.source.rules.specials.tag(control.line));
}

fn ordinary(lowering: &mut Lowering, control: ControlLine, kind: i32) -> Floor3d {
    let [_, _, flags, alpha, _] = control.line.args;
    let has = |flag: i32| flags & flag != 0;
    // The oldest maps spell the alpha in the upper texture, as `#128`.
    let side = (alpha < 255).then(|| lowering.control_side(control.id, Face::Front)).flatten();
    let spelt = side.and_then(|side| side.texture(Slot::Upper)?.strip_prefix('#')?.parse::<u8>().ok());
    let alpha = spelt.map_or(alpha, i32::from);
    let faces = match kind & TYPE_MASK {
        _ if alpha <= 0 => Faces::NONE,
        SWIMMABLE => Faces::BOTH,
        _ if kind & RENDER_INSIDE != 0 => Faces::BOTH,
        _ => Faces::OUTER,
    };
    let style = match (has(FOG), has(ADDITIVE)) {
        (true, _) => RenderStyle::Fog,
        (false, true) => RenderStyle::Add,
        (false, false) => RenderStyle::Translucent,
    };
    Floor3d {
        extent: if has(THIN) { Extent::CeilingOnly } else { Extent::FloorToCeiling },
        planes: faces,
        sides: faces,
        blend: Blend::new(style, f64::from(alpha) / 255.0),
        has_holes: true,
        is_solid: kind & TYPE_MASK == SOLID,
        is_fog: has(FOG),
        has_own_fog: has(FOG | FOG_ON_WALLS),
        tints_view: !has(FOG_ON_WALLS),
        resets_light: has(RESET_LIGHT),
        shadow: match (has(NO_LIGHT_EFFECT), has(LIGHT_ONLY_INSIDE)) {
            (true, _) => Shadow::None,
            (false, true) => Shadow::Within,
            (false, false) => Shadow::Below,
        },
        side_texture: match (has(USE_UPPER_TEXTURE), has(USE_LOWER_TEXTURE)) {
            (true, _) => SideTexture::InLevel(Slot::Upper),
            (false, true) => SideTexture::InLevel(Slot::Lower),
            (false, false) => SideTexture::ControlLine,
        },
        ..Floor3d::block(control.id, control.front)
    }
}
