//! `polyobj_t`.

use mlua::{Error, Result};
use wadscope_wad::{Face, LineId};

use super::{
    MapState,
    field::{Caller, FieldValue, Written, toggled},
    object::{List, Object, PolyobjectId},
};
use crate::{arguments::Argument, errors::not_available, math::fixed::FRACUNIT};

// The `POF_` flags.
const SOLID: i32 = 0x3;
const TESTS_HEIGHT: i32 = 0x4;
const SIDES: i32 = 0x8;
const PLANES: i32 = 0x30;
const STOPS_PUSHABLES: i32 = 0x200;
const RUNS_EXECUTOR: i32 = 0x400;
const ONE_SIDED: i32 = 0x800;
const SPLAT: i32 = 0x2000;

/// The flag that each bit of the control line's fourth argument toggles, from the lowest bit.
const OPTIONS: [i32; 7] = [ONE_SIDED, SOLID, STOPS_PUSHABLES, PLANES, RUNS_EXECUTOR, 0, SPLAT];
const OPTION_CRUSHES: i32 = 1 << 5;
const CRUSHING_DAMAGE: i32 = 3;
const INVISIBLE: i32 = 10;
const NO_PARENT: i32 = -1;

#[derive(Debug, Clone)]
pub(super) struct Polyobject {
    pub(super) lines: Vec<LineId>,
    number: i32,
    parent: i32,
    translucency: i32,
    flags: i32,
    damage: i32,
    trigger_tag: i32,
}

impl Polyobject {
    pub(super) fn new(lines: &[LineId], args: [i32; 5]) -> Self {
        let [number, parent, translucency, options, trigger_tag] = args;
        Self {
            lines: lines.to_vec(),
            number,
            parent: if parent == number { NO_PARENT } else { parent },
            translucency: translucency.clamp(0, INVISIBLE),
            flags: toggled(SOLID | TESTS_HEIGHT | SIDES | PLANES, options, &OPTIONS),
            damage: if options & OPTION_CRUSHES != 0 { CRUSHING_DAMAGE } else { 0 },
            trigger_tag,
        }
    }
}

impl MapState {
    pub(super) fn polyobject(&self, id: PolyobjectId) -> &Polyobject {
        &self.structures.polyobjects[id.0]
    }

    pub(super) fn polyobject_numbered(&self, number: i32) -> Option<PolyobjectId> {
        self.structures.polyobjects.iter().position(|polyobject| polyobject.number == number).map(PolyobjectId)
    }

    pub(super) fn read_polyobject(&self, id: PolyobjectId, name: &str) -> Result<FieldValue> {
        let polyobject = self.polyobject(id);
        Ok(match name {
            "id" => FieldValue::Integer(polyobject.number),
            "parent" => FieldValue::Integer(polyobject.parent),
            "lines" => FieldValue::Object(Object::List(List::PolyobjectLines(id))),
            "vertices" => FieldValue::Object(Object::List(List::PolyobjectVertices(id))),
            "sector" => {
                let sector = polyobject.lines.first().and_then(|line| self.map().lines[*line].sector(Face::Back));
                FieldValue::object(sector.map(Object::Sector))
            }
            "angle" => FieldValue::Integer(0),
            "thrust" => FieldValue::Integer(FRACUNIT),
            "damage" => FieldValue::Integer(polyobject.damage),
            "flags" => FieldValue::Integer(polyobject.flags),
            "translucency" => FieldValue::Integer(polyobject.translucency),
            "triggertag" => FieldValue::Integer(polyobject.trigger_tag),
            "moveXY" | "rotate" | "pointInside" | "mobjInside" | "mobjTouching" => {
                return Err(not_available(&format!("polyobj_t.{name}")));
            }
            _ => return Err(Error::runtime(format!("polyobj_t has no field '{name:.80}'"))),
        })
    }

    pub(super) fn write_polyobject(&mut self, caller: Caller, id: PolyobjectId, argument: Argument) -> Result<Written> {
        let polyobject = &mut self.structures.polyobjects[id.0];
        match argument.name {
            "parent" => polyobject.parent = argument.integer()?,
            "flags" => polyobject.flags = argument.integer()?,
            "translucency" => polyobject.translucency = argument.integer()?,
            _ => return Ok(Written::Refused),
        }
        caller.warn_undrawn(Object::Polyobject(id), argument.name);
        Ok(Written::Accepted)
    }
}
