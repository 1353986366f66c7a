//! References into the map, as Lua userdata.

use std::{borrow::Cow, ffi::c_void, rc::Rc};

use mlua::{
    AnyUserData, Error, Function, IntoLua, Lua, LuaString, MetaMethod, Result, Table, UserDataFields, UserDataMethods,
    Value,
};
use rustc_hash::FxHashMap;

use super::{
    MapState,
    field::{Caller, FieldValue, Written},
    lists,
    object::{List, Object},
    overlay, queries, tags, texture_numbers,
};
use crate::{
    arguments::{Argument, to_integer},
    host::Host,
    library,
};

/// The userdata made so far. With one for each object, `==` works and they can be table keys.
struct Interned {
    /// Indices into `userdata`, which is a Lua table because Rust can hold only so many references.
    indices: FxHashMap<Object, usize>,
    userdata: Table,
}

/// The userdata of an overlay, which has no links to other objects, and so is read faster without `links.lua`.
struct Overlay(Object);

impl Object {
    /// `None` unless the value is a reference into the map.
    pub(super) fn of(value: &Value) -> Option<Self> {
        let userdata = value.as_userdata()?;
        let object = userdata.borrow_scoped(|object: &Self| *object);
        object.or_else(|_| userdata.borrow_scoped(|overlay: &Overlay| overlay.0)).ok()
    }
}

pub(crate) fn type_name(value: &Value) -> Option<&'static str> {
    Object::of(value).map(Object::type_name)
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

pub(crate) fn install(lua: &Lua, host: &Rc<Host>, read_only: &Table) -> Result<()> {
    lua.set_app_data(Interned { indices: FxHashMap::default(), userdata: lua.create_table()? });
    register_objects(lua, host)?;
    register_overlays(lua, host)?;
    for list in List::GLOBALS {
        read_only.set(list.to_string(), Object::List(list))?;
    }
    tags::install(lua, host, read_only)?;
    queries::install(lua, host)?;
    texture_numbers::install(lua, host)
}

fn register_objects(lua: &Lua, host: &Rc<Host>) -> Result<()> {
    let read = host.function(lua, |lua, host, (userdata, key): (AnyUserData, Value)| {
        let object = userdata.borrow_scoped(|object: &Object| *object)?;
        let value = read(lua, host, object, &key)?;
        let is_link = matches!(value, FieldValue::Object(_));
        Ok((value, is_link))
    })?;
    let index: Function = library::chunk(lua, include_str!("links.lua")).call(read)?;
    let writer = host.clone();
    let counter = host.clone();
    let comparer = host.clone();
    lua.register_userdata_type::<Object>(|registry| {
        registry.add_meta_field(MetaMethod::Index, index);
        registry.add_meta_method(MetaMethod::NewIndex, move |lua, object, (key, value): (Value, Value)| {
            match (object, &key) {
                (Object::List(_), _) => Err(Error::runtime(format!("{object} is read-only"))),
                (_, Value::String(name)) => write_field(lua, &writer, *object, Argument::new(&value, &name.to_str()?)),
                _ => Err(Argument::new(&key, &object.to_string()).mismatch("a name")),
            }
        });
        registry.add_meta_method(MetaMethod::Len, move |_, object, ()| match object {
            Object::List(list) => Ok(Some(counter.map_state.borrow().length(*list))),
            _ => Ok(object.index()),
        });
        // Lua asks only about two different userdata.
        registry.add_meta_function(MetaMethod::Eq, move |_, (first, second): (Value, Value)| {
            let state = comparer.map_state.borrow();
            Ok(match (Object::of(&first), Object::of(&second)) {
                (Some(Object::List(List::Tags(a))), Some(Object::List(List::Tags(b)))) => {
                    state.tags(a) == state.tags(b)
                }
                _ => false,
            })
        });
        registry.add_meta_method(MetaMethod::ToString, |_, object, ()| Ok(object.to_string()));
    })
}

fn register_overlays(lua: &Lua, host: &Rc<Host>) -> Result<()> {
    let reader = host.clone();
    let writer = host.clone();
    let read_names = KnownNames::new(lua, &overlay::FIELDS)?;
    let written_names = KnownNames::new(lua, &overlay::FIELDS)?;
    lua.register_userdata_type::<Overlay>(|registry| {
        registry.add_meta_method(MetaMethod::Index, move |lua, overlay, name: LuaString| {
            read_field(Caller { lua, host: &reader }, &reader.map_state.borrow(), overlay.0, &read_names.text(&name))
        });
        registry.add_meta_method(MetaMethod::NewIndex, move |lua, overlay, (name, value): (LuaString, Value)| {
            write_field(lua, &writer, overlay.0, Argument::new(&value, &written_names.text(&name)))
        });
        registry.add_meta_method(MetaMethod::ToString, |_, overlay, ()| Ok(overlay.0.to_string()));
    })
}

/// Lua has one copy of each short string, so a name can be told by its address. Borrowing its bytes would allocate.
struct KnownNames(Vec<KnownName>);

struct KnownName {
    address: *const c_void,
    text: &'static str,
    /// Keeps the string at that address.
    _string: LuaString,
}

impl KnownNames {
    fn new(lua: &Lua, names: &[&'static str]) -> Result<Self> {
        let known = |text: &&'static str| {
            let string = lua.create_string(text)?;
            Ok(KnownName { address: string.to_pointer(), text, _string: string })
        };
        names.iter().map(known).collect::<Result<_>>().map(Self)
    }

    fn text(&self, name: &LuaString) -> Cow<'static, str> {
        let address = name.to_pointer();
        let known = self.0.iter().find(|known| known.address == address);
        known.map_or_else(|| name.to_string_lossy().into(), |known| known.text.into())
    }
}

fn read(lua: &Lua, host: &Rc<Host>, object: Object, key: &Value) -> Result<FieldValue> {
    if let Object::List(list) = object
        && let Some(index) = to_integer(key)
    {
        return lists::item_for_script(Caller { lua, host }, list, index);
    }
    let Value::String(name) = key else {
        let expected = if let Object::List(_) = object { "a number" } else { "a name" };
        return Err(Argument::new(key, &object.to_string()).mismatch(expected));
    };
    let Ok(name) = name.to_str() else { return Ok(FieldValue::Nil) };
    match lists::method(lua, host, object, &name)? {
        Some(function) => Ok(FieldValue::Function(function)),
        None => read_field(Caller { lua, host }, &host.map_state.borrow(), object, &name),
    }
}

fn read_field(caller: Caller, state: &MapState, object: Object, name: &str) -> Result<FieldValue> {
    Ok(match object {
        _ if name == "valid" => FieldValue::Boolean(true),
        Object::Overlay(side, slot) => state.read_overlay(side, slot, name),
        Object::Side(id) => state.read_side(caller, id, name),
        Object::Line(id) => state.read_line(id, name),
        Object::Sector(id) => state.read_sector(caller, id, name),
        Object::Vertex(id) => state.read_vertex(id, name),
        Object::Thing(id) => state.read_thing(id, name)?,
        Object::Subsector(id) => FieldValue::object((name == "sector").then_some(Object::Sector(id))),
        Object::Slope(plane) => state.read_slope(plane, name),
        Object::SlopeVector(plane, vector) => state.read_slope_vector(plane, vector, name),
        Object::Floor3d(id) => state.read_floor_3d(caller, id, name),
        Object::Polyobject(id) => state.read_polyobject(id, name)?,
        Object::List(_) => FieldValue::Nil,
    })
}

/// `argument` has the field's name.
fn write_field(lua: &Lua, host: &Host, object: Object, argument: Argument) -> Result<()> {
    let caller = Caller { lua, host };
    let mut state = host.map_state.borrow_mut();
    let written = match object {
        Object::Overlay(side, slot) => state.write_overlay(caller, side, slot, argument)?,
        Object::Side(id) => state.write_side(id, argument)?,
        Object::Sector(id) => state.write_sector(caller, id, argument.name, argument)?,
        Object::Thing(id) => state.write_thing(id, argument)?,
        Object::Slope(plane) => state.write_slope(caller, plane, argument)?,
        Object::Floor3d(id) => state.write_floor_3d(caller, id, argument)?,
        Object::Polyobject(id) => state.write_polyobject(caller, id, argument)?,
        _ => Written::Refused,
    };
    if let Written::Accepted = written {
        return Ok(());
    }
    let name = argument.name;
    Err(Error::runtime(match read_field(caller, &state, object, name)? {
        FieldValue::Nil => format!("{object} has no field '{name:.80}' to set"),
        _ => format!("{object}.{name} is read-only"),
    }))
}
