//! `side_t.overlay`: one edge texture of a side.

use mlua::{Error, Result};
use wadscope_wad::{EdgeSlot, RenderStyle, SideId};

use super::{
    MapState,
    field::{Caller, FieldValue, Written, to_16_bits},
    state::LossyField,
};
use crate::{
    arguments::Argument,
    math::fixed::{self, FRACUNIT},
};

/// How each blend mode is drawn, from `AST_COPY` to `AST_FOG`.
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
pub(super) const FIELDS: [&str; 11] = [
    "offsetx",
    "offsety",
    "alpha",
    "texture",
    "scalex",
    "scaley",
    "blendmode",
    "repeatcnt",
    "noskew",
    "noclip",
    "wrap",
];
const OFFSETS: [&str; 2] = ["offsetx", "offsety"];

const AST_TRANSLUCENT: i32 = 1;
const AST_OVERLAY: i32 = 6;
const AST_FOG: i32 = 7;

fn blend_mode(style: RenderStyle) -> i32 {
    STYLES.iter().position(|other| *other == style).unwrap_or(0) as i32
}

/// The software renderer looks up a blend table for any mode but `AST_COPY`, and these two may have none.
fn fault_in_game(mode: i32) -> Option<&'static str> {
    match mode {
        AST_TRANSLUCENT => {
            Some("AST_TRANSLUCENT on an edge ends the software renderer once the edge is opaque; AST_COPY blends too")
        }
        AST_OVERLAY => Some("AST_OVERLAY on an edge ends the software renderer; AST_COPY looks the same"),
        AST_FOG => Some("a script cannot set an edge's blendmode to AST_FOG"),
        _ => None,
    }
}

impl MapState {
    pub(super) fn read_overlay(&self, side: SideId, slot: EdgeSlot, name: &str) -> FieldValue {
        let edge = self.map().sides[side].edge(slot);
        let lossy = |field, stored| FieldValue::Integer(self.read_lossy(side, field, stored));
        match name {
            "offsetx" => FieldValue::fixed(edge.offset.x),
            "offsety" => FieldValue::fixed(edge.offset.y),
            "alpha" => FieldValue::fixed(edge.alpha),
            "repeatcnt" => FieldValue::Integer(edge.repeat_count),
            "noskew" => FieldValue::Boolean(edge.no_skew),
            "noclip" => FieldValue::Boolean(edge.no_clip),
            "wrap" => FieldValue::Boolean(edge.wrap),
            "scalex" => lossy(LossyField::EdgeScaleX(slot), fixed::from_units(edge.scale.x)),
            "scaley" => lossy(LossyField::EdgeScaleY(slot), fixed::from_units(edge.scale.y)),
            "blendmode" => lossy(LossyField::EdgeBlendMode(slot), blend_mode(edge.style)),
            "texture" => lossy(LossyField::EdgeTexture(slot), self.textures.number(edge.texture.as_ref())),
            _ => FieldValue::Nil,
        }
    }

    pub(super) fn write_overlay(
        &mut self,
        caller: Caller,
        side: SideId,
        slot: EdgeSlot,
        argument: Argument,
    ) -> Result<Written> {
        // Hooks scroll thousands of edges each tic, so this takes no copy.
        if let Some(axis) = OFFSETS.iter().position(|name| *name == argument.name) {
            let offset = fixed::to_units(argument.integer()?);
            if offset != self.map().sides[side].edge(slot).offset[axis] {
                self.side_mut(side).edge_mut(slot).offset[axis] = offset;
            }
            return Ok(Written::Accepted);
        }
        let mut edge = self.map().sides[side].edge(slot).clone();
        match argument.name {
            "alpha" => edge.alpha = fixed::to_units(argument.integer()?.clamp(0, FRACUNIT)),
            "repeatcnt" => edge.repeat_count = to_16_bits(argument.integer()?),
            "noskew" => edge.no_skew = argument.boolean()?,
            "noclip" => edge.no_clip = argument.boolean()?,
            "wrap" => edge.wrap = argument.boolean()?,
            "scalex" => edge.scale.x = self.scale_to_store(side, LossyField::EdgeScaleX(slot), argument.integer()?),
            "scaley" => edge.scale.y = self.scale_to_store(side, LossyField::EdgeScaleY(slot), argument.integer()?),
            "blendmode" => edge.style = self.style_to_store(caller, side, slot, argument.integer()?)?,
            "texture" => edge.texture = self.texture_to_store(side, LossyField::EdgeTexture(slot), argument.integer()?),
            _ => return Ok(Written::Refused),
        }
        if edge != *self.map().sides[side].edge(slot) {
            *self.side_mut(side).edge_mut(slot) = edge;
        }
        Ok(Written::Accepted)
    }

    /// A scale of zero is drawn as 1, as it is when the map says it.
    fn scale_to_store(&mut self, side: SideId, field: LossyField, scale: i32) -> f64 {
        let stored = if scale == 0 { FRACUNIT } else { scale };
        self.note_lossy(side, field, scale, stored);
        fixed::to_units(stored)
    }

    fn style_to_store(&mut self, caller: Caller, side: SideId, slot: EdgeSlot, mode: i32) -> Result<RenderStyle> {
        let style = usize::try_from(mode).ok().and_then(|mode| STYLES.get(mode));
        let style = *style.ok_or_else(|| Error::runtime(format!("blendmode {mode} is not from 0 to 7")))?;
        if let Some(fault) = fault_in_game(mode) {
            caller.tolerate(fault)?;
        }
        self.note_lossy(side, LossyField::EdgeBlendMode(slot), mode, blend_mode(style));
        Ok(style)
    }
}
