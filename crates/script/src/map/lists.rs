//! The map's tables and the short lists inside its objects, with the functions that walk them.

use std::rc::Rc;

use mlua::{Error, Function, Lua, MultiValue, Result, Value};
use wadscope_wad::Face;

use super::{
    MapState,
    field::{Caller, FieldValue},
    line::string_argument,
    object::{Floor3dId, List, Object, Owner, PolyobjectId},
    tags,
};
use crate::{arguments::Argument, host::Host};

const ARGUMENTS: usize = 10;
const STRING_ARGUMENTS: usize = 2;
/// In `sidenum`.
const NO_SIDE: i32 = -1;

impl MapState {
    pub(super) fn length(&self, list: List) -> usize {
        match list {
            List::Sides => self.map().sides.len(),
            List::Lines => self.map().lines.len(),
            List::Sectors => self.map().sectors.len(),
            List::Vertices => self.map().vertices.len(),
            List::Things => self.map().things.len(),
            List::Polyobjects => self.structures.polyobjects.len(),
            List::Arguments(_) => ARGUMENTS,
            List::StringArguments(_) => STRING_ARGUMENTS,
            List::Tags(owner) => self.tags(owner).len(),
            List::SideNumbers(_) => Face::BOTH.len(),
            List::SectorLines(id) => self.owners().sector_lines[id].len(),
            List::PolyobjectLines(id) | List::PolyobjectVertices(id) => self.polyobject(id).lines.len(),
        }
    }

    /// Counted from 0, and nil past the end.
    pub(super) fn item(&self, list: List, index: usize) -> FieldValue {
        if index >= self.length(list) {
            return FieldValue::Nil;
        }
        let map = self.map();
        FieldValue::Object(match list {
            List::Sides => Object::Side(index.into()),
            List::Lines => Object::Line(index.into()),
            List::Sectors => Object::Sector(index.into()),
            List::Vertices => Object::Vertex(index.into()),
            List::Things => Object::Thing(index.into()),
            List::Polyobjects => Object::Polyobject(PolyobjectId(index)),
            List::SectorLines(id) => Object::Line(self.owners().sector_lines[id][index]),
            List::PolyobjectLines(id) => Object::Line(self.polyobject(id).lines[index]),
            List::PolyobjectVertices(id) => Object::Vertex(map.lines[self.polyobject(id).lines[index]].vertices[0]),
            List::Arguments(owner) => return FieldValue::Integer(self.argument(owner, index).unwrap_or(0)),
            List::StringArguments(owner) => {
                return string_argument(map, owner, index).map_or(FieldValue::Nil, FieldValue::Text);
            }
            List::Tags(owner) => return FieldValue::Integer(self.tags(owner)[index]),
            List::SideNumbers(id) => {
                let facing = map.lines[id].facing(Face::BOTH[index]);
                return FieldValue::Integer(facing.map_or(NO_SIDE, |facing| facing.side.0.cast_signed()));
            }
        })
    }

    pub(super) fn argument(&self, owner: Owner, index: usize) -> Option<i32> {
        let (arguments, fields) = match owner {
            Owner::Line(id) => (&self.map().lines[id].args, &self.map().lines[id].fields),
            Owner::Thing(id) => (&self.map().things[id].args, &self.map().things[id].fields),
            Owner::Sector(_) => return None,
        };
        arguments.get(index).copied().or_else(|| fields.integer(&format!("arg{index}")))
    }
}

impl Caller<'_> {
    /// The game loads scripts before it has a map.
    pub(super) fn require_level(self, list: List) -> Result<()> {
        if !self.host.is_before_level.get() {
            return Ok(());
        }
        self.tolerate(&format!("there is no level while scripts load, so {list} can be used only in a hook"))
    }
}

/// Lists of tags count from 1, and all the others from 0.
pub(super) fn item_for_script(caller: Caller, list: List, index: i32) -> Result<FieldValue> {
    if List::GLOBALS.contains(&list) {
        caller.require_level(list)?;
    }
    let state = caller.host.map_state.borrow();
    let first = i64::from(matches!(list, List::Tags(_)));
    let offset = usize::try_from(i64::from(index) - first).unwrap_or(usize::MAX);
    let checks_range = matches!(list, List::Arguments(_) | List::StringArguments(_) | List::Polyobjects);
    if checks_range && offset >= state.length(list) {
        let name = if list == List::Polyobjects { "polyobjects" } else { Object::List(list).type_name() };
        caller.tolerate(&format!("{name} has no item {index}"))?;
    }
    Ok(state.item(list, offset))
}

/// The field of that name, if it is a function.
pub(super) fn method(lua: &Lua, host: &Rc<Host>, object: Object, name: &str) -> Result<Option<Function>> {
    let function = match (object, name) {
        (Object::List(List::Tags(owner)), _) => return tags::method(lua, host, owner, name),
        (Object::List(list), "iterate") if List::GLOBALS.contains(&list) => {
            host.function(lua, move |lua, host, arguments| next_item(lua, host, list, &arguments))
        }
        (Object::List(list @ (List::Lines | List::Sectors | List::Things)), "tagged") => {
            host.function(lua, move |lua, host, tag: Value| tags::group(Caller { lua, host }, list, &tag))
        }
        (Object::List(List::Polyobjects), "GetForNum") => host.function(lua, |_, host, number: Value| {
            let number = Argument::new(&number, "GetForNum").integer()?;
            Ok(host.map_state.borrow().polyobject_numbered(number).map(Object::Polyobject))
        }),
        (Object::Sector(target), "ffloors") => host.function(lua, move |lua, host, ()| {
            host.function(lua, move |_, host, (_, previous): (Value, Value)| {
                let index = if let Some(Object::Floor3d(id)) = Object::of(&previous) { id.index + 1 } else { 0 };
                Ok(host.map_state.borrow().existing_floor_3d(Floor3dId { target, index }))
            })
        }),
        // No objects are ever in it.
        (Object::Sector(_), "thinglist") => lua.create_function(|lua, ()| lua.create_function(|_, ()| Ok(()))),
        _ => return Ok(None),
    };
    function.map(Some)
}

/// A `for` calls it with an unused state and the item before.
fn next_item(lua: &Lua, host: &Rc<Host>, list: List, arguments: &MultiValue) -> Result<FieldValue> {
    let previous = match arguments.get(1) {
        Some(previous) => previous,
        // This list alone may also be walked with `iterate()`.
        None if list == List::Polyobjects => {
            return Ok(method(lua, host, Object::List(list), "iterate")?.map_or(FieldValue::Nil, FieldValue::Function));
        }
        None => return Err(Error::runtime(format!("write `for item in {list}.iterate do`, with no ()"))),
    };
    let index = Object::of(previous).and_then(Object::index).map_or(0, |index| index + 1);
    if index == 0 && list != List::Polyobjects {
        Caller { lua, host }.require_level(list)?;
    }
    Ok(host.map_state.borrow().item(list, index))
}
