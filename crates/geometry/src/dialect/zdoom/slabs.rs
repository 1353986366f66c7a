//! ZDoom's `Sector_Set3DFloor` and `ExtraFloor_LightOnly`.

use wadscope_wad::{Face, Line, LineId, PlaneKind, RenderStyle, SectorId, Slot};

use super::Lowering;
use crate::{
    Blend,
    dialect::sector_tag,
    scenery::{Faces, Shadow, Slab, SlabSkin},
};

pub(super) fn lower(lowering: &mut Lowering, id: LineId, line: &Line, control: SectorId) {
    let [_, kind, flags, alpha, _] = line.args;
    let block = Slab::block(id, control);
    let slab = match (line.special, kind & !8) {
        (50, kind) => {
            Slab { shadow: if kind == 1 { Shadow::Within } else { Shadow::Below }, is_solid: false, ..block.unseen() }
        }
        // Vavoom's control sectors are upside down.
        (_, 0) => Slab { levels: [PlaneKind::Ceiling, PlaneKind::Floor], ..block },
        (_, 4) => Slab {
            planes: Faces { outer: false, inner: true },
            sides: Faces::default(),
            shadow: Shadow::None,
            is_solid: false,
            ..block
        },
        (_, kind) => {
            let has = |mask: i32| flags & mask != 0;
            // The oldest maps spell the alpha in the upper texture.
            let spelt =
                lowering.map.side(id, Face::Front).and_then(|side| side.texture(Slot::Upper)?.parse::<u8>().ok());
            let alpha = spelt.filter(|_| alpha < 255).map_or(alpha, i32::from);
            let drawn = Faces { outer: alpha > 0, inner: alpha > 0 && (kind & 3 == 2 || kind & 4 != 0) };
            let style = if has(4) {
                RenderStyle::Fog
            } else if has(64) {
                RenderStyle::Add
            } else {
                RenderStyle::Translucent
            };
            Slab {
                levels: if has(8) { [PlaneKind::Ceiling; 2] } else { PlaneKind::BOTH },
                planes: drawn,
                sides: drawn,
                blend: Blend::new(style, f64::from(alpha) / 255.0),
                has_holes: true,
                is_solid: kind & 3 == 1,
                is_fog: has(4),
                shadow: if has(1) {
                    Shadow::None
                } else if has(2) {
                    Shadow::Within
                } else {
                    Shadow::Below
                },
                skin: if has(16) {
                    SlabSkin::InLevel(Slot::Upper)
                } else if has(32) {
                    SlabSkin::InLevel(Slot::Lower)
                } else {
                    SlabSkin::ControlLine
                },
                ..block
            }
        }
    };
    lowering.add_slab(slab, sector_tag(lowering.map, line));
}
