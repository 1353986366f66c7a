//! `mapthing_t`.

use mlua::{Error, Result};
use wadscope_wad::{Format, Game, Thing, ThingId};

use super::{
    MapState,
    field::{FieldValue, Written, flag_bits, to_16_bits},
    object::{List, Object, Owner},
};
use crate::{arguments::Argument, math::fixed};

/// The UDMF field of each `MTF_` flag, from the lowest. `-` is one that only binary maps have.
const OPTIONS: &str = "- flip - - absolutez";

/// In a binary map of SRB2 a thing's type has this many low bits, and `extrainfo` the rest.
const TYPE_BITS: u32 = 12;
/// Its flags have this many, and its height the rest.
const FLAG_BITS: u32 = 4;
// These two may use the flags' bits for their height as well.
const SLOPE_VERTEX: i32 = 750;
const HOOP: i32 = 1705;

const SHORT_FIELDS: [&str; 7] = ["x", "y", "z", "angle", "pitch", "roll", "tag"];
const OTHER_FIELDS: [&str; 6] = ["type", "options", "extrainfo", "scale", "spritexscale", "spriteyscale"];

/// What a binary map packs together.
struct Unpacked {
    kind: i32,
    extra_info: i32,
    height: i32,
}

impl MapState {
    fn unpack_thing(&self, thing: &Thing) -> Unpacked {
        if self.map().format != Format::Doom || self.map().game != Game::Srb2 {
            return Unpacked { kind: thing.kind, extra_info: 0, height: thing.height as i32 };
        }
        let packed = thing.kind as u16;
        let kind = i32::from(packed & ((1 << TYPE_BITS) - 1));
        let extra_info = i32::from(packed >> TYPE_BITS);
        let has_no_flags = kind == HOOP || (kind == SLOPE_VERTEX && extra_info != 0);
        let height = if has_no_flags { thing.bits } else { thing.bits >> FLAG_BITS };
        Unpacked { kind, extra_info, height: height.into() }
    }

    pub(super) fn read_thing(&self, id: ThingId, name: &str) -> Result<FieldValue> {
        if let Some(number) = self.kept(Object::Thing(id), name) {
            return Ok(FieldValue::Integer(number));
        }
        let thing = &self.map().things[id];
        let owner = Owner::Thing(id);
        let scale = |key| thing.fields.number(key).or_else(|| thing.fields.number("scale")).unwrap_or(1.0);
        Ok(FieldValue::Integer(match name {
            "x" => to_16_bits(thing.position.x as i32),
            "y" => to_16_bits(thing.position.y as i32),
            "z" => to_16_bits(self.unpack_thing(thing).height),
            "angle" => to_16_bits(thing.angle),
            "pitch" | "roll" => to_16_bits(thing.fields.integer(name).unwrap_or(0)),
            "tag" => to_16_bits(thing.id),
            "type" => self.unpack_thing(thing).kind,
            "extrainfo" => self.unpack_thing(thing).extra_info,
            "options" => i32::from(thing.bits) | flag_bits(&thing.fields, OPTIONS),
            "scale" => fixed::from_units(thing.fields.number("mobjscale").unwrap_or(1.0)),
            "spritexscale" => fixed::from_units(scale("scalex")),
            "spriteyscale" => fixed::from_units(scale("scaley")),
            "taglist" => return Ok(FieldValue::Object(Object::List(List::Tags(owner)))),
            "args" => return Ok(FieldValue::Object(Object::List(List::Arguments(owner)))),
            "stringargs" => return Ok(FieldValue::Object(Object::List(List::StringArguments(owner)))),
            "mobj" => return Ok(FieldValue::Nil),
            _ => return Err(Error::runtime(format!("mapthing_t has no field '{name:.80}'"))),
        }))
    }

    /// As in the game, the object that has been spawned from the thing stays as it is.
    pub(super) fn write_thing(&mut self, id: ThingId, argument: Argument) -> Result<Written> {
        let number = match argument.name {
            name if SHORT_FIELDS.contains(&name) => to_16_bits(argument.integer()?),
            name if OTHER_FIELDS.contains(&name) => argument.integer()?,
            _ => return Ok(Written::Refused),
        };
        self.keep(Object::Thing(id), argument.name, number);
        Ok(Written::Accepted)
    }
}
