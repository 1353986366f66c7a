//! References into the map, as Lua userdata.

use std::{fmt, rc::Rc};

use mlua::{
    AnyUserData, BorrowedStr, Error, Function, IntoLua, Lua, MetaMethod, Result, Table, UserDataFields,
    UserDataMethods, Value,
};
use rustc_hash::FxHashMap;
use wadscope_wad::{EdgeSlot, LineId, SectorId, SideId, VertexId};

use super::{
    MapState,
    field::{FieldValue, Written},
    line, lists,
    lists::List,
    overlay, texture_numbers,
};
use crate::{arguments::Argument, host::Host, library};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Object {
    Overlay(SideId, EdgeSlot),
    Side(SideId),
    Line(LineId),
    Sector(SectorId),
    Vertex(VertexId),
    List(List),
}

/// The userdata made so far. With one for each object, `==` works and they can be table keys.
struct Interned {
    /// Indices into `userdata`, which is a Lua table because Rust can hold only so many references.
    indices: FxHashMap<Object, usize>,
    userdata: Table,
}

/// The userdata of an overlay, which has no links to other objects, and so is read faster without `links.lua`.
struct Overlay(Object);

impl Object {
    /// Its place in the map's table, for those that have one.
    pub(super) fn index(self) -> Option<u32> {
        match self {
            Self::Side(SideId(index))
            | Self::Line(LineId(index))
            | Self::Sector(SectorId(index))
            | Self::Vertex(VertexId(index)) => Some(index),
            Self::Overlay(..) | Self::List(_) => None,
        }
    }

    pub(super) fn of(userdata: &AnyUserData) -> Result<Self> {
        userdata.borrow_scoped(|object: &Self| *object)
    }
}

/// As a script would spell it.
impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overlay(side, slot) => write!(f, "sides[{side}].edge_{}", slot.name()),
            Self::Side(id) => write!(f, "sides[{id}]"),
            Self::Line(id) => write!(f, "lines[{id}]"),
            Self::Sector(id) => write!(f, "sectors[{id}]"),
            Self::Vertex(id) => write!(f, "vertexes[{id}]"),
            Self::List(list) => list.fmt(f),
        }
    }
}

impl IntoLua for Object {
    fn into_lua(self, lua: &Lua) -> Result<Value> {
        let mut interned = lua.app_data_mut::<Interned>().expect("it is set when the state is made");
        if let Some(index) = interned.indices.get(&self) {
            return interned.userdata.raw_get(*index);
        }
        let userdata = match self {
            Self::Overlay(..) => lua.create_any_userdata(Overlay(self))?,
            _ => lua.create_any_userdata(self)?,
        };
        let index = interned.indices.len() + 1;
        interned.userdata.raw_set(index, &userdata)?;
        interned.indices.insert(self, index);
        Ok(Value::UserData(userdata))
    }
}

pub(crate) fn install(lua: &Lua, host: &Rc<Host>, constants: &Table) -> Result<()> {
    lua.set_app_data(Interned { indices: FxHashMap::default(), userdata: lua.create_table()? });
    register_objects(lua, host)?;
    register_overlays(lua, host)?;
    for list in [List::Sides, List::Lines, List::Sectors, List::Vertices] {
        constants.set(list.to_string(), Object::List(list))?;
    }
    for (number, name) in overlay::BLEND_MODES.into_iter().enumerate() {
        constants.set(name, number)?;
    }
    for (bit, (name, _)) in line::FLAGS.into_iter().enumerate() {
        constants.set(name, 1 << bit)?;
    }
    texture_numbers::install(lua, host)
}

fn register_objects(lua: &Lua, host: &Rc<Host>) -> Result<()> {
    let read = host.function(lua, |lua, host, (object, key): (AnyUserData, Value)| {
        let value = read(lua, host, Object::of(&object)?, &key)?;
        let is_link = value.is_userdata();
        Ok((value, is_link))
    })?;
    let index: Function = library::chunk(lua, include_str!("links.lua")).call(read)?;
    let writer = host.clone();
    let counter = host.clone();
    lua.register_userdata_type::<Object>(|registry| {
        registry.add_meta_field(MetaMethod::Index, index);
        registry.add_meta_method(MetaMethod::NewIndex, move |_, object, (key, value): (Value, Value)| {
            match (object, &key) {
                (Object::List(_), _) => Err(Error::runtime(format!("{object} is read-only"))),
                (_, Value::String(name)) => {
                    write_field(&mut writer.map_state.borrow_mut(), *object, &name.to_str()?, &value)
                }
                _ => Err(Argument::new(&key, &object.to_string()).mismatch("a name")),
            }
        });
        registry.add_meta_method(MetaMethod::Len, move |_, object, ()| match object {
            Object::List(list) => Ok(Some(counter.map_state.borrow().length(*list) as u32)),
            _ => Ok(object.index()),
        });
        registry.add_meta_method(MetaMethod::ToString, |_, object, ()| Ok(object.to_string()));
    })
}

fn register_overlays(lua: &Lua, host: &Rc<Host>) -> Result<()> {
    let reader = host.clone();
    let writer = host.clone();
    lua.register_userdata_type::<Overlay>(|registry| {
        registry.add_meta_method(MetaMethod::Index, move |_, overlay, name: BorrowedStr| {
            read_field(&reader.map_state.borrow(), overlay.0, &name)
        });
        registry.add_meta_method(MetaMethod::NewIndex, move |_, overlay, (name, value): (BorrowedStr, Value)| {
            write_field(&mut writer.map_state.borrow_mut(), overlay.0, &name, &value)
        });
        registry.add_meta_method(MetaMethod::ToString, |_, overlay, ()| Ok(overlay.0.to_string()));
    })
}

fn read(lua: &Lua, host: &Rc<Host>, object: Object, key: &Value) -> Result<Value> {
    match (object, key) {
        (Object::List(list), Value::Integer(index)) => {
            let item = host.map_state.borrow().item(list, *index);
            item.into_lua(lua)
        }
        (_, Value::String(name)) => {
            let Ok(name) = name.to_str() else { return Ok(Value::Nil) };
            if let Object::List(list) = object {
                return lists::member(lua, host, list, &name);
            }
            let value = read_field(&host.map_state.borrow(), object, &name)?;
            value.into_lua(lua)
        }
        (Object::List(_), _) => Err(Argument::new(key, &object.to_string()).mismatch("a number")),
        _ => Err(Argument::new(key, &object.to_string()).mismatch("a name")),
    }
}

fn read_field(map_state: &MapState, object: Object, name: &str) -> Result<FieldValue> {
    Ok(match object {
        _ if name == "valid" => FieldValue::Boolean(true),
        Object::Overlay(side, slot) => map_state.read_overlay(side, slot, name),
        Object::Side(id) => map_state.read_side(id, name),
        Object::Line(id) => map_state.read_line(id, name)?,
        Object::Sector(id) => map_state.read_sector(id, name)?,
        Object::Vertex(id) => map_state.read_vertex(id, name),
        Object::List(_) => FieldValue::Nil,
    })
}

fn write_field(map_state: &mut MapState, object: Object, name: &str, value: &Value) -> Result<()> {
    let argument = Argument::new(value, name);
    let written = match object {
        Object::Overlay(side, slot) => map_state.write_overlay(side, slot, argument)?,
        Object::Side(id) => map_state.write_side(id, argument)?,
        Object::Sector(id) => map_state.write_sector(id, argument)?,
        _ => Written::Refused,
    };
    match written {
        Written::Accepted => Ok(()),
        Written::Refused => Err(Error::runtime(match read_field(map_state, object, name)? {
            FieldValue::Nil => format!("{object} has no field '{name:.80}' to set"),
            _ => format!("{object}.{name} is read-only"),
        })),
    }
}
