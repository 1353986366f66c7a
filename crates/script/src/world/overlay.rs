//! `side_t.overlay`: one edge texture of a side.

use mlua::{Error, Result};
use wadscope_wad::{Edge, EdgeSlot, RenderStyle, SideId};

use super::{
    Lossy, World,
    field::{Reading, Written},
    units::{FRACUNIT, from_fixed, to_fixed},
    update,
};
use crate::arguments::Given;

/// By their numbers.
pub(super) const BLEND_MODES: [&str; 8] = [
    "AST_COPY",
    "AST_TRANSLUCENT",
    "AST_ADD",
    "AST_SUBTRACT",
    "AST_REVERSESUBTRACT",
    "AST_MODULATE",
    "AST_OVERLAY",
    "AST_FOG",
];

/// How each of [`BLEND_MODES`] is drawn.
const STYLES: [RenderStyle; 8] = [
    RenderStyle::Translucent,
    RenderStyle::Translucent,
    RenderStyle::Add,
    RenderStyle::Subtract,
    RenderStyle::ReverseSubtract,
    RenderStyle::Modulate,
    RenderStyle::Translucent,
    RenderStyle::Fog,
];

fn blend_mode(style: RenderStyle) -> i32 {
    STYLES.iter().position(|other| *other == style).unwrap_or(0) as i32
}

impl World {
    pub(super) fn read_overlay(&mut self, side: SideId, slot: EdgeSlot, name: &str) -> Reading {
        let edge = self.map.sides[side].edge(slot);
        let (field, stored) = match name {
            "offsetx" => return Reading::fixed(edge.offset.x),
            "offsety" => return Reading::fixed(edge.offset.y),
            "alpha" => return Reading::fixed(edge.alpha),
            "repeatcnt" => return Reading::Integer(edge.repeat_count),
            "noskew" => return Reading::Boolean(edge.no_skew),
            "noclip" => return Reading::Boolean(edge.no_clip),
            "wrap" => return Reading::Boolean(edge.wrap),
            "scalex" => (Lossy::EdgeScale(slot, 0), to_fixed(edge.scale.x)),
            "scaley" => (Lossy::EdgeScale(slot, 1), to_fixed(edge.scale.y)),
            "blendmode" => (Lossy::EdgeBlendMode(slot), blend_mode(edge.style)),
            "texture" => (Lossy::EdgeTexture(slot), self.textures.number(edge.texture.as_ref())),
            _ => return Reading::Nil,
        };
        Reading::Integer(self.recall(side, field, stored))
    }

    pub(super) fn write_overlay(&mut self, side: SideId, slot: EdgeSlot, given: Given) -> Result<Written> {
        let fixed = || given.integer().map(from_fixed);
        let has_changed = match given.1 {
            "offsetx" => update(&mut self.edge(side, slot).offset.x, fixed()?),
            "offsety" => update(&mut self.edge(side, slot).offset.y, fixed()?),
            "alpha" => update(&mut self.edge(side, slot).alpha, from_fixed(given.integer()?.clamp(0, FRACUNIT))),
            "repeatcnt" => update(&mut self.edge(side, slot).repeat_count, given.integer()?),
            "noskew" => update(&mut self.edge(side, slot).no_skew, given.boolean()?),
            "noclip" => update(&mut self.edge(side, slot).no_clip, given.boolean()?),
            "wrap" => update(&mut self.edge(side, slot).wrap, given.boolean()?),
            "scalex" | "scaley" => {
                let (axis, scale) = (usize::from(given.1 == "scaley"), given.integer()?);
                // A scale of zero is drawn as 1, as it is when the map says it.
                self.remember(side, Lossy::EdgeScale(slot, axis), scale, scale != 0);
                update(&mut self.edge(side, slot).scale[axis], if scale == 0 { 1.0 } else { from_fixed(scale) })
            }
            "blendmode" => {
                let mode = given.integer()?;
                let style = usize::try_from(mode).ok().and_then(|mode| STYLES.get(mode));
                let style = *style.ok_or_else(|| Error::runtime(format!("blendmode {mode} is not from 0 to 7")))?;
                self.remember(side, Lossy::EdgeBlendMode(slot), mode, blend_mode(style) == mode);
                update(&mut self.edge(side, slot).style, style)
            }
            "texture" => {
                let name = self.texture_to_store(side, Lossy::EdgeTexture(slot), given)?;
                update(&mut self.edge(side, slot).texture, name)
            }
            _ => return Ok(Written::Refused),
        };
        Ok(has_changed.into())
    }

    fn edge(&mut self, side: SideId, slot: EdgeSlot) -> &mut Edge {
        self.map.sides[side].edge_mut(slot)
    }
}
