//! The map's tables and the short lists inside lines and sectors, with the functions that walk them.

use std::{cell::Cell, fmt, rc::Rc};

use mlua::{Error, Function, Lua, MultiValue, Result, Value};
use wadscope_wad::{Face, LineId, SectorId};

use super::{Object, World, field::Reading, line::string_argument};
use crate::{arguments::Given, errors::not_available, host::Host};

#[derive(Clone, Copy, PartialEq, Eq)]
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
    /// Its kind and its owner, which together tell it from every other list.
    pub(super) fn key(self) -> (u32, u32) {
        match self {
            Self::Sides => (0, 0),
            Self::Lines => (0, 1),
            Self::Sectors => (0, 2),
            Self::Vertices => (0, 3),
            Self::Arguments(id) => (1, id.0),
            Self::StringArguments(id) => (2, id.0),
            Self::SideNumbers(id) => (3, id.0),
            Self::LineTags(id) => (4, id.0),
            Self::SectorTags(id) => (5, id.0),
            Self::SectorLines(id) => (6, id.0),
        }
    }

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

impl World {
    pub(super) fn length(&self, list: List) -> usize {
        match list {
            List::Sides => self.map.sides.len(),
            List::Lines => self.map.lines.len(),
            List::Sectors => self.map.sectors.len(),
            List::Vertices => self.map.vertices.len(),
            List::Arguments(_) => 10,
            List::StringArguments(_) | List::SideNumbers(_) => 2,
            List::LineTags(_) | List::SectorTags(_) => self.tags(list).len(),
            List::SectorLines(id) => self.links().sector_lines[id].len(),
        }
    }

    /// Lists of tags count from 1, and all the others from 0.
    pub(super) fn item(&self, list: List, index: i64) -> Reading {
        let index = usize::try_from(index - i64::from(list.holds_tags())).ok();
        let Some(index) = index.filter(|index| *index < self.length(list)) else { return Reading::Nil };
        match list {
            List::Sides => Reading::Object(Object::Side(index.into())),
            List::Lines => Reading::Object(Object::Line(index.into())),
            List::Sectors => Reading::Object(Object::Sector(index.into())),
            List::Vertices => Reading::Object(Object::Vertex(index.into())),
            List::Arguments(id) => {
                let line = &self.map.lines[id];
                let argument = line.args.get(index).copied().or_else(|| line.fields.integer(&format!("arg{index}")));
                Reading::Integer(argument.unwrap_or(0))
            }
            List::StringArguments(id) => string_argument(&self.map, id, index).map_or(Reading::Nil, Reading::Text),
            List::SideNumbers(id) => {
                let facing = self.map.lines[id].facing(Face::BOTH[index]);
                facing.map_or(Reading::Nil, |facing| Reading::Integer(facing.side.0.cast_signed()))
            }
            List::LineTags(_) | List::SectorTags(_) => Reading::Integer(self.tags(list)[index]),
            List::SectorLines(id) => Reading::Object(Object::Line(self.links().sector_lines[id][index])),
        }
    }

    fn tags(&self, list: List) -> Vec<i32> {
        match list {
            List::LineTags(id) => self.map.lines[id].tags().collect(),
            List::SectorTags(id) => self.map.sectors[id].tags().collect(),
            _ => Vec::new(),
        }
    }

    /// The tag -1 stands for every line or sector, and 0 for those with no first tag.
    fn has_tag(&self, list: List, index: usize, tag: i32) -> bool {
        let is_wanted = |other| other == tag;
        tag == -1
            || if list == List::Lines {
                let line = &self.map.lines[LineId::from(index)];
                line.id == tag || line.tags().any(is_wanted)
            } else {
                let sector = &self.map.sectors[SectorId::from(index)];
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
        (List::Lines | List::Sectors, "tagged") => {
            host.function(lua, move |lua, host, tag: Value| tagged(lua, host, list, Given(&tag, "tagged").integer()?))?
        }
        (_, "iterate") if list.holds_tags() => host.function(lua, move |lua, host, ()| {
            let index = Cell::new(1);
            host.function(lua, move |_, host, ()| Ok(host.world.borrow().item(list, index.replace(index.get() + 1))))
        })?,
        (_, "has") if list.holds_tags() => host.function(lua, move |_, host, (_, tag): (Value, Value)| {
            Ok(host.world.borrow().tags(list).contains(&Given(&tag, "has").integer()?))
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
fn next_item(host: &Host, list: List, arguments: &MultiValue) -> Result<Reading> {
    let previous = arguments.get(1);
    let previous =
        previous.ok_or_else(|| Error::runtime(format!("write `for item in {list}.iterate do`, with no ()")))?;
    let index = previous.as_userdata().map(Object::of).transpose()?.and_then(Object::index);
    Ok(host.world.borrow().item(list, index.map_or(0, |index| i64::from(index) + 1)))
}

fn tagged(lua: &Lua, host: &Rc<Host>, list: List, tag: i32) -> Result<Function> {
    let next = Cell::new(0);
    host.function(lua, move |lua, host, ()| {
        let world = host.world.borrow();
        let (start, length) = (next.get(), world.length(list));
        let found = (start..length).find(|index| world.has_tag(list, *index, tag)).unwrap_or(length);
        next.set(length.min(found + 1));
        host.budget.spend(lua, (found - start) as u64 / 16)?;
        Ok(world.item(list, found as i64))
    })
}
