//! SRB2's 3D floors, which it calls FOFs.

use wadscope_wad::{PlaneKind, RenderStyle};

use super::{Action, Flag, Lowering, flag};
use crate::{
    Blend,
    scenery::{Faces, Shadow, Slab, SlabSkin},
};

pub(super) const NO_PLANES: i32 = 1;
pub(super) const NO_SIDES: i32 = 2;
pub(super) const INSIDES: i32 = 4;
const ONLY_INSIDES: i32 = 8;
pub(super) const NO_SHADOW: i32 = 16;
pub(super) const SPLAT: i32 = 32;

const FOG: Blend = Blend { style: RenderStyle::Fog, alpha: 1.0 };

pub(super) fn lower(lowering: &mut Lowering, action: &Action) {
    let Some(mut slab) = describe(action) else { return };
    let (map, control) = (lowering.map, &lowering.map.sectors[action.front]);
    if control.height(PlaneKind::Floor) > control.height(PlaneKind::Ceiling) {
        slab.levels.reverse();
    }
    if flag(map, &map.lines[action.line], Flag::Transfer) {
        slab.skin = SlabSkin::MatchingLine;
    }
    let is_invisible = slab.blend == Blend::new(RenderStyle::Translucent, 0.0);
    lowering.add_slab(if is_invisible { slab.unseen() } else { slab }, action.args[0]);
}

fn describe(action: &Action) -> Option<Slab> {
    let [_, alpha, style, looks, more] = action.args;
    let has = |mask: i32| looks & mask != 0;
    let style =
        usize::try_from(style).ok().and_then(|style| RenderStyle::ALL[..5].get(style)).copied().unwrap_or_default();
    let block = Slab::block(action.line, action.front);
    let blended = Slab { blend: Blend::new(style, f64::from(alpha) / 255.0), ..block.clone() };
    let both = Faces { outer: true, inner: true };
    let shadow = |none: bool, within: bool| {
        if none {
            Shadow::None
        } else if within {
            Shadow::Within
        } else {
            Shadow::Below
        }
    };
    // "Both faces" beats "inner only".
    let faces = |drawn: bool, both: bool, inner_only: bool| Faces {
        outer: drawn && (both || !inner_only),
        inner: drawn && (both || inner_only),
    };

    Some(match action.special {
        special @ (100 | 190 | 220) => {
            let insides = has(INSIDES) != (special == 220);
            Slab {
                planes: faces(!has(NO_PLANES), insides, has(ONLY_INSIDES)),
                sides: faces(!has(NO_SIDES), insides, has(ONLY_INSIDES)),
                shadow: shadow(has(NO_SHADOW), false),
                has_holes: has(SPLAT),
                is_solid: special != 220,
                ..blended
            }
        }
        120 => Slab {
            planes: both,
            sides: faces(!has(1), true, false),
            shadow: shadow(false, has(2)),
            tints_only: has(4),
            has_holes: has(SPLAT),
            is_solid: false,
            ..blended
        },
        170 => {
            let drawn = faces(true, alpha >= 255 && more & 16 == 0 && has(7), false);
            Slab {
                planes: drawn,
                sides: drawn,
                shadow: shadow(more & 1 != 0, false),
                has_holes: more & 16 != 0,
                ..blended
            }
        }
        254 => Slab { has_holes: more & 8 != 0, ..blended },
        258 => Slab { has_holes: has(2), shadow: Shadow::None, is_solid: false, ..blended },
        250 if alpha & 2 != 0 => block.unseen(),
        150 | 160 | 250 | 251 => block,
        257 => Slab { sides: both, is_solid: false, ..block },
        200 => Slab { shadow: shadow(false, alpha == 0), is_solid: false, ..block.unseen() },
        202 => {
            let inner = faces(true, false, true);
            Slab {
                planes: inner,
                sides: inner,
                blend: FOG,
                is_fog: true,
                shadow: Shadow::Within,
                is_solid: false,
                ..block
            }
        }
        259 if has(0x1) => Slab {
            planes: faces(has(0x10), has(0x400), has(0x4000)),
            sides: faces(has(0x8), has(0x8000), has(0x10000)),
            blend: if has(0x2000) { FOG } else { blended.blend },
            is_fog: has(0x2000),
            has_holes: has(0x4000_0000),
            is_solid: has(0x2),
            shadow: shadow(has(0x40), has(0x20000)),
            tints_only: has(0x1000_0000),
            ..block
        },
        _ => return None,
    })
}
