//! `side_t`.

use mlua::Result;
use wadscope_wad::{EdgeSlot, Name, SideId, Slot};

use super::{
    Lossy, Object, World,
    field::{Kind, Reading, Written},
    units::from_fixed,
    update,
};
use crate::arguments::Given;

enum Writable<'a> {
    /// Along this axis.
    Offset(usize),
    Texture(Slot),
    Udmf(Kind, &'a str),
}

fn writable(name: &str) -> Option<Writable<'_>> {
    Some(match name {
        "textureoffset" => Writable::Offset(0),
        "rowoffset" => Writable::Offset(1),
        "toptexture" => Writable::Texture(Slot::Upper),
        "midtexture" => Writable::Texture(Slot::Middle),
        "bottomtexture" => Writable::Texture(Slot::Lower),
        "clipmidtex" | "wrapmidtex" => Writable::Udmf(Kind::Flag, name),
        "repeatcnt" => Writable::Udmf(Kind::Integer, name),
        "offsetx_bot" => Writable::Udmf(Kind::Offset, "offsetx_bottom"),
        "offsety_bot" => Writable::Udmf(Kind::Offset, "offsety_bottom"),
        _ => match name.split_once('_')? {
            ("offsetx" | "offsety", "top" | "mid" | "bottom") => Writable::Udmf(Kind::Offset, name),
            ("scalex" | "scaley", "top" | "mid" | "bottom") => Writable::Udmf(Kind::Scale, name),
            _ => return None,
        },
    })
}

impl World {
    pub(super) fn read_side(&mut self, id: SideId, name: &str) -> Reading {
        let side = &self.map.sides[id];
        let line_id = || self.links().side_lines[id];
        let line = || line_id().map(|line| &self.map.lines[line]);
        if let Some(slot_name) = name.strip_prefix("edge_") {
            let slot = EdgeSlot::ALL.into_iter().find(|slot| slot.name() == slot_name);
            let slot = slot.filter(|slot| slot.is_outer() || line().is_some_and(|line| line.is_two_sided()));
            return Reading::object(slot.map(|slot| Object::Overlay(id, slot)));
        }
        match (name, writable(name)) {
            ("line", _) => Reading::object(line_id().map(Object::Line)),
            ("sector", _) => Reading::object(side.sector.map(Object::Sector)),
            ("special", _) => Reading::Integer(line().map_or(0, |line| line.special)),
            (_, Some(Writable::Offset(axis))) => Reading::fixed(side.offset[axis]),
            (_, Some(Writable::Udmf(kind, key))) => kind.read(&side.fields, key),
            (_, Some(Writable::Texture(slot))) => {
                let stored = self.textures.number(side.texture(slot));
                Reading::Integer(self.recall(id, Lossy::Texture(slot), stored))
            }
            (_, None) => Reading::Nil,
        }
    }

    pub(super) fn write_side(&mut self, id: SideId, given: Given) -> Result<Written> {
        let has_changed = match writable(given.1) {
            Some(Writable::Offset(axis)) => update(&mut self.map.sides[id].offset[axis], from_fixed(given.integer()?)),
            Some(Writable::Udmf(kind, key)) => kind.write(&mut self.map.sides[id].fields, key, given)?,
            Some(Writable::Texture(slot)) => {
                let name = self.texture_to_store(id, Lossy::Texture(slot), given)?;
                let has_changed = self.map.sides[id].texture(slot) != name.as_ref();
                self.map.sides[id].set_texture(slot, name);
                has_changed
            }
            None => return Ok(Written::Refused),
        };
        Ok(has_changed.into())
    }

    /// Any number may be written as a texture. One that names none draws nothing.
    pub(super) fn texture_to_store(&mut self, side: SideId, field: Lossy, given: Given) -> Result<Option<Name>> {
        let number = given.integer()?;
        let name = self.textures.name(number);
        self.remember(side, field, number, number == 0 || name.is_some());
        Ok(name)
    }
}
