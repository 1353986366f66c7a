//! The line flags that bear on middle textures. Hexen's format has no room for them, so specials carry them.

use wadscope_wad::Format;

use crate::{
    dialect::lowering::{ControlLine, Lowering},
    model::MiddleEffects,
    specials::zdoom::{self, more_flags},
};

pub(super) fn lower(lowering: &mut Lowering, controls: &[ControlLine]) {
    let map = lowering.map;
    for (id, _) in map.lines.entries().filter(|(_, line)| line.fields.flag("midtex3d") && line.is_two_sided()) {
        lowering.effects.line_mut(id).middle.is_solid = true;
    }
    for ControlLine { id, line, .. } in controls.iter().filter(|_| map.format == Format::Hexen) {
        let flags = match (line.special, line.args) {
            (zdoom::LINE_SET_IDENTIFICATION, [_, flags, ..]) | (zdoom::TRANSLUCENT_LINE, [_, _, _, flags, _]) => flags,
            _ => 0,
        };
        if flags != 0 {
            lowering.effects.line_mut(*id).middle = MiddleEffects {
                is_clipped: flags & more_flags::CLIP_MIDDLE != 0,
                wraps: flags & more_flags::WRAP_MIDDLE != 0,
                is_solid: flags & more_flags::SOLID_MIDDLE != 0 && line.is_two_sided(),
            };
        }
    }
}
