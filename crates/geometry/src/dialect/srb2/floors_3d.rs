//! SRB2's 3D floors, which it calls FOFs.

use wadscope_wad::RenderStyle;

use super::{Action, Lowering};
use crate::{
    model::{Blend, Extent, Faces, Floor3d, Shadow, SideTexture},
    specials::srb2::{
        LineFlag,
        fof::{self, appearance, crumbling, custom, water},
    },
};

const FOG: Blend = Blend { style: RenderStyle::Fog, alpha: 1.0 };

pub(super) fn lower(lowering: &mut Lowering, action: &Action) {
    let Some(mut floor) = describe(action) else { return };
    floor.extent = Extent::LowerToHigher;
    if lowering.source.rules.walls.has_flag(&lowering.map.lines[action.line], LineFlag::Transfer) {
        floor.side_texture = SideTexture::MatchingLine;
    }
    let is_invisible = floor.blend == Blend::new(RenderStyle::Translucent, 0.0);
    lowering.add_floor_3d(if is_invisible { floor.invisible() } else { floor }, action.args[0]);
}

/// The flags that choose which faces of planes or of sides are drawn.
struct FaceFlags {
    drawn: bool,
    both: bool,
    inner_only: bool,
}

impl FaceFlags {
    fn faces(self) -> Faces {
        match self {
            Self { drawn: false, .. } => Faces::NONE,
            Self { both: true, .. } => Faces::BOTH,
            Self { inner_only: true, .. } => Faces::INNER,
            _ => Faces::OUTER,
        }
    }
}

fn describe(action: &Action) -> Option<Floor3d> {
    let [_, alpha, blend_mode, flags, more_flags] = action.args;
    let has = |flag: i32| flags & flag != 0;
    let style = usize::try_from(blend_mode).ok().and_then(|mode| RenderStyle::ALL.get(mode).copied());
    let style = style.filter(|style| *style != RenderStyle::Fog).unwrap_or_default();
    let block = Floor3d::block(action.line, action.front);
    let blended = Floor3d { blend: Blend::new(style, f64::from(alpha) / 255.0), ..block.clone() };

    Some(match (action.special, action.args) {
        (fof::SOLID | fof::RISING | fof::INTANGIBLE, _) => {
            let is_solid = action.special != fof::INTANGIBLE;
            let both = has(appearance::INSIDES) == is_solid;
            let inner_only = has(appearance::ONLY_INSIDES);
            Floor3d {
                planes: FaceFlags { drawn: !has(appearance::NO_PLANES), both, inner_only }.faces(),
                sides: FaceFlags { drawn: !has(appearance::NO_SIDES), both, inner_only }.faces(),
                shadow: if has(appearance::NO_SHADOW) { Shadow::None } else { Shadow::Below },
                has_holes: has(appearance::SPLAT),
                is_solid,
                ..blended
            }
        }
        (fof::WATER, _) => Floor3d {
            planes: Faces::BOTH,
            sides: if has(water::NO_SIDES) { Faces::NONE } else { Faces::BOTH },
            shadow: if has(water::DOUBLE_SHADOW) { Shadow::Within } else { Shadow::Below },
            tints_only: has(water::COLORMAP_ONLY),
            has_holes: has(water::SPLAT),
            is_solid: false,
            ..blended
        },
        (fof::CRUMBLING, _) => {
            let has_holes = more_flags & crumbling::SPLAT != 0;
            let faces = if alpha >= 255 && !has_holes && has(crumbling::PASSABLE) { Faces::BOTH } else { Faces::OUTER };
            let shadow = if more_flags & crumbling::NO_SHADOW != 0 { Shadow::None } else { Shadow::Below };
            Floor3d { planes: faces, sides: faces, shadow, has_holes, ..blended }
        }
        (fof::BUSTABLE, _) => Floor3d { has_holes: more_flags & fof::BUSTABLE_SPLAT != 0, ..blended },
        (fof::LASER, _) => {
            Floor3d { has_holes: has(fof::LASER_SPLAT), shadow: Shadow::None, is_solid: false, ..blended }
        }
        (fof::ITEM_BLOCK, [_, flags, ..]) if flags & fof::ITEM_BLOCK_INVISIBLE != 0 => block.invisible(),
        (fof::AIR_BOBBING | fof::WATER_BOBBING | fof::ITEM_BLOCK | fof::THWOMP, _) => block,
        (fof::QUICKSAND, _) => Floor3d { sides: Faces::BOTH, is_solid: false, ..block },
        (fof::LIGHT_BLOCK, [_, reaches_floor, ..]) => {
            let shadow = if reaches_floor == 0 { Shadow::Within } else { Shadow::Below };
            Floor3d { shadow, is_solid: false, ..block.invisible() }
        }
        (fof::FOG_BLOCK, _) => Floor3d {
            planes: Faces::INNER,
            sides: Faces::INNER,
            blend: FOG,
            is_fog: true,
            shadow: Shadow::Within,
            is_solid: false,
            ..block
        },
        (fof::CUSTOM, _) if has(custom::EXISTS) => with_custom_flags(blended, flags),
        _ => return None,
    })
}

fn with_custom_flags(floor: Floor3d, flags: i32) -> Floor3d {
    let has = |flag: i32| flags & flag != 0;
    let faces = |drawn, both, inner_only| FaceFlags { drawn: has(drawn), both: has(both), inner_only: has(inner_only) };
    Floor3d {
        planes: faces(custom::PLANES, custom::BOTH_FACES_OF_PLANES, custom::INNER_PLANES_ONLY).faces(),
        sides: faces(custom::SIDES, custom::BOTH_FACES_OF_SIDES, custom::INNER_SIDES_ONLY).faces(),
        blend: if has(custom::FOG) { FOG } else { floor.blend },
        is_fog: has(custom::FOG),
        has_holes: has(custom::SPLAT),
        is_solid: has(custom::BLOCKS_PLAYER),
        shadow: match (has(custom::NO_SHADOW), has(custom::DOUBLE_SHADOW)) {
            (true, _) => Shadow::None,
            (false, true) => Shadow::Within,
            (false, false) => Shadow::Below,
        },
        tints_only: has(custom::COLORMAP_ONLY),
        ..floor
    }
}
