//! `side_t`.

use mlua::Result;
use wadscope_wad::{EdgeSlot, Face, Name, SideId, Slot};

use super::{
    MapState,
    field::{Caller, FieldKind, FieldValue, Written},
    object::Object,
    state::LossyField,
};
use crate::{arguments::Argument, math::fixed};

// The game reads these two flags as their bits, though its document says that they are booleans.
const CLIP_MIDDLE_BIT: i32 = 1;
const WRAP_MIDDLE_BIT: i32 = 2;

enum Writable<'a> {
    /// Along this axis.
    Offset(usize),
    Texture(Slot),
    Udmf(FieldKind, &'a str),
}

fn writable(name: &str) -> Option<Writable<'_>> {
    Some(match name {
        "textureoffset" => Writable::Offset(0),
        "rowoffset" => Writable::Offset(1),
        "toptexture" => Writable::Texture(Slot::Upper),
        "midtexture" => Writable::Texture(Slot::Middle),
        "bottomtexture" => Writable::Texture(Slot::Lower),
        "clipmidtex" | "wrapmidtex" => Writable::Udmf(FieldKind::Flag, name),
        "repeatcnt" => Writable::Udmf(FieldKind::Integer, name),
        "offsetx_bot" => Writable::Udmf(FieldKind::Offset, "offsetx_bottom"),
        "offsety_bot" => Writable::Udmf(FieldKind::Offset, "offsety_bottom"),
        _ => match name.split_once('_')? {
            ("offsetx" | "offsety", "top" | "mid" | "bottom") => Writable::Udmf(FieldKind::Offset, name),
            ("scalex" | "scaley", "top" | "mid" | "bottom") => Writable::Udmf(FieldKind::Scale, name),
            _ => return None,
        },
    })
}

impl MapState {
    pub(super) fn read_side(&self, caller: Caller, id: SideId, name: &str) -> FieldValue {
        let side = &self.map().sides[id];
        let line_id = || self.owners().side_lines[id];
        let line = || line_id().map(|line| &self.map().lines[line]);
        if let Some(slot_name) = name.strip_prefix("edge_") {
            let slot = EdgeSlot::ALL.into_iter().find(|slot| slot.name() == slot_name);
            let slot = slot.filter(|slot| slot.is_outer() || line().is_some_and(|line| line.is_two_sided()));
            return FieldValue::object(slot.map(|slot| Object::Overlay(id, slot)));
        }
        let flag_as_bit = |bit| FieldValue::Integer(if side.fields.flag(name) { bit } else { 0 });
        match (name, writable(name)) {
            ("line", _) => FieldValue::object(line_id().map(Object::Line)),
            ("sector", _) => FieldValue::object(side.sector.map(Object::Sector)),
            ("special", _) => FieldValue::Integer(line().map_or(0, |line| line.special)),
            ("text", _) => match (line_id(), line().and_then(|line| line.facing(Face::Front))) {
                (Some(line), Some(front)) if front.side == id => self.line_text(line),
                _ => FieldValue::Nil,
            },
            ("clipmidtex", _) if caller.host.is_as_game() => flag_as_bit(CLIP_MIDDLE_BIT),
            ("wrapmidtex", _) if caller.host.is_as_game() => flag_as_bit(WRAP_MIDDLE_BIT),
            (_, Some(Writable::Offset(axis))) => FieldValue::fixed(side.offset[axis]),
            (_, Some(Writable::Udmf(kind, key))) => kind.read(&side.fields, key),
            (_, Some(Writable::Texture(slot))) => {
                let stored = self.textures.number(side.texture(slot));
                FieldValue::Integer(self.read_lossy(id, LossyField::Texture(slot), stored))
            }
            (_, None) => FieldValue::Nil,
        }
    }

    pub(super) fn write_side(&mut self, id: SideId, argument: Argument) -> Result<Written> {
        match writable(argument.name) {
            Some(Writable::Offset(axis)) => {
                let offset = fixed::to_units(argument.integer()?);
                if offset != self.map().sides[id].offset[axis] {
                    self.side_mut(id).offset[axis] = offset;
                }
            }
            Some(Writable::Udmf(kind, key)) => {
                if let Some(value) = kind.changed_value(&self.map().sides[id].fields, key, argument)? {
                    self.side_mut(id).fields.set(key, value);
                }
            }
            Some(Writable::Texture(slot)) => {
                let name = self.texture_to_store(id, LossyField::Texture(slot), argument.integer()?);
                if name.as_ref() != self.map().sides[id].texture(slot) {
                    self.side_mut(id).set_texture(slot, name);
                }
            }
            None => return Ok(Written::Refused),
        }
        Ok(Written::Accepted)
    }

    /// Any number may be written as a texture. One that names none draws nothing.
    pub(super) fn texture_to_store(&mut self, side: SideId, field: LossyField, number: i32) -> Option<Name> {
        let name = self.textures.name(number);
        self.note_lossy(side, field, number, if name.is_some() { number } else { 0 });
        name
    }
}
