//! The map's tables and the short lists inside lines and sectors, with the functions that walk them.

use std::{cell::Cell, fmt, rc::Rc};

use mlua::{Error, Function, Lua, MultiValue, Result, Value};
use wadscope_wad::{Face, LineId, SectorId};

use super::{MapState, Object, field::FieldValue, line::string_argument};
use crate::{arguments::Argument, errors::not_available, host::Host};

const ARGUMENTS: usize = 10;
const STRING_ARGUMENTS: usize = 2;
/// The tag that every line and sector has.
const GLOBAL_TAG: i32 = -1;
const ITEMS_SEARCHED_PER_STEP: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum List {
    Sides,
    Lines,
    Sectors,
    Vertices,
    Arguments(LineId),
    StringArguments(LineId),
    SideNumbers(LineId),
    LineTags(LineId),
    SectorTags(SectorId),
    SectorLines(SectorId),
}

impl List {
    fn holds_tags(self) -> bool {
        matches!(self, Self::LineTags(_) | Self::SectorTags(_))
    }
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sides => f.write_str("sides"),
            Self::Lines => f.write_str("lines"),
            Self::Sectors => f.write_str("sectors"),
            Self::Vertices => f.write_str("vertexes"),
            Self::Arguments(id) => write!(f, "lines[{id}].args"),
            Self::StringArguments(id) => write!(f, "lines[{id}].stringargs"),
            Self::SideNumbers(id) => write!(f, "lines[{id}].sidenum"),
            Self::LineTags(id) => write!(f, "lines[{id}].taglist"),
            Self::SectorTags(id) => write!(f, "sectors[{id}].taglist"),
            Self::SectorLines(id) => write!(f, "sectors[{id}].lines"),
        }
    }
}

impl MapState {
    pub(super) fn length(&self, list: List) -> usize {
        match list {
            List::Sides => self.map().sides.len(),
            List::Lines => self.map().lines.len(),
            List::Sectors => self.map().sectors.len(),
            List::Vertices => self.map().vertices.len(),
            List::Arguments(_) => ARGUMENTS,
            List::StringArguments(_) => STRING_ARGUMENTS,
            List::SideNumbers(_) => Face::BOTH.len(),
            List::LineTags(_) | List::SectorTags(_) => self.tags(list).len(),
            List::SectorLines(id) => self.owners().sector_lines[id].len(),
        }
    }

    /// Lists of tags count from 1, and all the others from 0.
    pub(super) fn item(&self, list: List, index: i64) -> FieldValue {
        let index = usize::try_from(index - i64::from(list.holds_tags())).ok();
        let Some(index) = index.filter(|index| *index < self.length(list)) else { return FieldValue::Nil };
        match list {
            List::Sides => FieldValue::Object(Object::Side(index.into())),
            List::Lines => FieldValue::Object(Object::Line(index.into())),
            List::Sectors => FieldValue::Object(Object::Sector(index.into())),
            List::Vertices => FieldValue::Object(Object::Vertex(index.into())),
            List::Arguments(id) => {
                let line = &self.map().lines[id];
                let argument = line.args.get(index).copied().or_else(|| line.fields.integer(&format!("arg{index}")));
                FieldValue::Integer(argument.unwrap_or(0))
            }
            List::StringArguments(id) => {
                string_argument(self.map(), id, index).map_or(FieldValue::Nil, FieldValue::Text)
            }
            List::SideNumbers(id) => {
                let facing = self.map().lines[id].facing(Face::BOTH[index]);
                facing.map_or(FieldValue::Nil, |facing| FieldValue::Integer(facing.side.0.cast_signed()))
            }
            List::LineTags(_) | List::SectorTags(_) => FieldValue::Integer(self.tags(list)[index]),
            List::SectorLines(id) => FieldValue::Object(Object::Line(self.owners().sector_lines[id][index])),
        }
    }

    fn tags(&self, list: List) -> Vec<i32> {
        match list {
            List::LineTags(id) => self.map().lines[id].tags().collect(),
            List::SectorTags(id) => self.map().sectors[id].tags().collect(),
            _ => Vec::new(),
        }
    }

    /// The tag 0 stands for the lines or sectors with no first tag.
    fn has_tag(&self, list: List, index: usize, tag: i32) -> bool {
        let is_wanted = |other| other == tag;
        tag == GLOBAL_TAG
            || if list == List::Lines {
                let line = &self.map().lines[LineId::from(index)];
                line.id == tag || line.tags().any(is_wanted)
            } else {
                let sector = &self.map().sectors[SectorId::from(index)];
                sector.id == tag || sector.tags().any(is_wanted)
            }
    }
}

/// What a list has under a name.
pub(super) fn member(lua: &Lua, host: &Rc<Host>, list: List, name: &str) -> Result<Value> {
    let function = match (list, name) {
        (List::Sides | List::Lines | List::Sectors | List::Vertices, "iterate") => {
            host.function(lua, move |_, host, arguments| next_item(host, list, &arguments))?
        }
        (List::Lines | List::Sectors, "tagged") => host.function(lua, move |lua, host, tag: Value| {
            tagged(lua, host, list, Argument::new(&tag, "tagged").integer()?)
        })?,
        (_, "iterate") if list.holds_tags() => host.function(lua, move |lua, host, ()| {
            let index = Cell::new(1);
            host.function(lua, move |_, host, ()| {
                Ok(host.map_state.borrow().item(list, index.replace(index.get() + 1)))
            })
        })?,
        (_, "has") if list.holds_tags() => host.function(lua, move |_, host, (_, tag): (Value, Value)| {
            Ok(host.map_state.borrow().tags(list).contains(&Argument::new(&tag, "has").integer()?))
        })?,
        (_, "add" | "remove" | "find" | "shares") if list.holds_tags() => {
            return Err(not_available(&format!("taglist.{name}")));
        }
        (_, "valid") => return Ok(Value::Boolean(true)),
        _ => return Ok(Value::Nil),
    };
    Ok(Value::Function(function))
}

/// A `for` calls it with an unused state and the item before.
fn next_item(host: &Host, list: List, arguments: &MultiValue) -> Result<FieldValue> {
    let previous = arguments.get(1);
    let previous =
        previous.ok_or_else(|| Error::runtime(format!("write `for item in {list}.iterate do`, with no ()")))?;
    let index = previous.as_userdata().map(Object::of).transpose()?.and_then(Object::index);
    Ok(host.map_state.borrow().item(list, index.map_or(0, |index| i64::from(index) + 1)))
}

fn tagged(lua: &Lua, host: &Rc<Host>, list: List, tag: i32) -> Result<Function> {
    let next = Cell::new(0);
    host.function(lua, move |lua, host, ()| {
        let map_state = host.map_state.borrow();
        let start = next.get();
        let length = map_state.length(list);
        let found = (start..length).find(|index| map_state.has_tag(list, *index, tag)).unwrap_or(length);
        next.set(length.min(found + 1));
        host.budget.charge(lua, ((found - start) / ITEMS_SEARCHED_PER_STEP) as u64)?;
        Ok(map_state.item(list, found as i64))
    })
}
