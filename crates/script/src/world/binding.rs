//! References into the map, as Lua userdata.

use std::{fmt, rc::Rc};

use mlua::{
    AnyUserData, BorrowedStr, Error, Function, IntoLua, Lua, MetaMethod, Result, Table, UserDataFields,
    UserDataMethods, Value,
};
use wadscope_wad::{EdgeSlot, LineId, SectorId, SideId, VertexId};

use super::{
    World,
    field::{Reading, Written},
    line, lists,
    lists::List,
    overlay, texture_numbers,
};
use crate::{arguments::Given, host::Host, library};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Object {
    Overlay(SideId, EdgeSlot),
    Side(SideId),
    Line(LineId),
    Sector(SectorId),
    Vertex(VertexId),
    List(List),
}

/// The userdata made so far, by [`Object::key`]. With one for each object, `==` works and they can be table keys.
struct Interned(Table);

/// The userdata of an overlay, which has no links to other objects, and so is read faster without `links.lua`.
struct Overlay(Object);

impl Object {
    fn key(self) -> i64 {
        let (kind, index) = match self {
            Self::Overlay(side, slot) => (slot as u32, side.0),
            Self::Side(id) => (4, id.0),
            Self::Line(id) => (5, id.0),
            Self::Sector(id) => (6, id.0),
            Self::Vertex(id) => (7, id.0),
            Self::List(list) => (8 + list.key().0, list.key().1),
        };
        i64::from(kind) << 32 | i64::from(index)
    }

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
        let interned = lua.app_data_ref::<Interned>().expect("it is set when the state is made");
        let mut value: Value = interned.0.raw_get(self.key())?;
        if value.is_nil() {
            value = Value::UserData(match self {
                Self::Overlay(..) => lua.create_any_userdata(Overlay(self))?,
                _ => lua.create_any_userdata(self)?,
            });
            interned.0.raw_set(self.key(), &value)?;
        }
        Ok(value)
    }
}

pub(crate) fn install(lua: &Lua, host: &Rc<Host>, constants: &Table) -> Result<()> {
    lua.set_app_data(Interned(lua.create_table()?));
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
    let (writer, counter) = (host.clone(), host.clone());
    lua.register_userdata_type::<Object>(|registry| {
        registry.add_meta_field(MetaMethod::Index, index);
        registry.add_meta_method(MetaMethod::NewIndex, move |_, object, (key, value): (Value, Value)| {
            match (object, &key) {
                (Object::List(_), _) => Err(Error::runtime(format!("{object} is read-only"))),
                (_, Value::String(name)) => {
                    write_field(&mut writer.world.borrow_mut(), *object, &name.to_str()?, &value)
                }
                _ => Err(Given(&key, &object.to_string()).mismatch("a name")),
            }
        });
        registry.add_meta_method(MetaMethod::Len, move |_, object, ()| match object {
            Object::List(list) => Ok(Some(counter.world.borrow().length(*list) as u32)),
            _ => Ok(object.index()),
        });
        registry.add_meta_method(MetaMethod::ToString, |_, object, ()| Ok(object.to_string()));
    })
}

fn register_overlays(lua: &Lua, host: &Rc<Host>) -> Result<()> {
    let (reader, writer) = (host.clone(), host.clone());
    lua.register_userdata_type::<Overlay>(|registry| {
        registry.add_meta_method(MetaMethod::Index, move |_, overlay, name: BorrowedStr| {
            read_field(&mut reader.world.borrow_mut(), overlay.0, &name)
        });
        registry.add_meta_method(MetaMethod::NewIndex, move |_, overlay, (name, value): (BorrowedStr, Value)| {
            write_field(&mut writer.world.borrow_mut(), overlay.0, &name, &value)
        });
        registry.add_meta_method(MetaMethod::ToString, |_, overlay, ()| Ok(overlay.0.to_string()));
    })
}

fn read(lua: &Lua, host: &Rc<Host>, object: Object, key: &Value) -> Result<Value> {
    match (object, key) {
        (Object::List(list), Value::Integer(index)) => {
            let item = host.world.borrow().item(list, *index);
            item.into_lua(lua)
        }
        (_, Value::String(name)) => {
            let Ok(name) = name.to_str() else { return Ok(Value::Nil) };
            if let Object::List(list) = object {
                return lists::member(lua, host, list, &name);
            }
            let reading = read_field(&mut host.world.borrow_mut(), object, &name)?;
            reading.into_lua(lua)
        }
        _ => Err(Given(key, &object.to_string()).mismatch(if let Object::List(_) = object {
            "a number"
        } else {
            "a name"
        })),
    }
}

fn read_field(world: &mut World, object: Object, name: &str) -> Result<Reading> {
    Ok(match object {
        _ if name == "valid" => Reading::Boolean(true),
        Object::Overlay(side, slot) => world.read_overlay(side, slot, name),
        Object::Side(id) => world.read_side(id, name),
        Object::Line(id) => world.read_line(id, name)?,
        Object::Sector(id) => world.read_sector(id, name)?,
        Object::Vertex(id) => world.read_vertex(id, name),
        Object::List(_) => Reading::Nil,
    })
}

fn write_field(world: &mut World, object: Object, name: &str, value: &Value) -> Result<()> {
    let given = Given(value, name);
    let written = match object {
        Object::Overlay(side, slot) => world.write_overlay(side, slot, given)?,
        Object::Side(id) => world.write_side(id, given)?,
        Object::Sector(id) => world.write_sector(id, given)?,
        _ => Written::Refused,
    };
    match (written, object) {
        (Written::Changed, Object::Overlay(id, _) | Object::Side(id)) => _ = world.touched_sides.insert(id),
        (Written::Changed, Object::Sector(id)) => _ = world.touched_sectors.insert(id),
        (Written::Refused, _) => {
            return Err(Error::runtime(match read_field(world, object, name)? {
                Reading::Nil => format!("{object} has no field '{name:.80}' to set"),
                _ => format!("{object}.{name} is read-only"),
            }));
        }
        _ => {}
    }
    Ok(())
}
