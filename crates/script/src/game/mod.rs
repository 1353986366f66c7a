//! What add-ons touch as they load: constants, free slots, the info tables, console variables and level headers.
//!
//! Most of it is written in Lua, where the budget counts its work and its memory. Each file takes the functions that
//! Rust offers, and a table `game` through which the files share their own.

mod stock;

use std::rc::Rc;

use mlua::{Function, Lua, LuaString, MetaMethod, Result, Table, UserDataFields, Value};

use crate::{errors, host::Host, library, loader, map};

/// Each may use those before it.
const SOURCES: [&str; 9] = [
    include_str!("constants.lua"),
    include_str!("actions.lua"),
    include_str!("info.lua"),
    include_str!("sprites.lua"),
    include_str!("console.lua"),
    include_str!("session.lua"),
    include_str!("hud.lua"),
    include_str!("level_headers.lua"),
    include_str!("soc.lua"),
];

/// Translating and compiling even the shortest text takes about as long as this many instructions.
const STEPS_PER_COMPILATION: u64 = 500;

/// Userdata with nothing in it. `userdata.lua` says how each one behaves.
struct Proxy;

/// Returns the table `game`.
pub(crate) fn install(lua: &Lua, host: &Rc<Host>, native: &Table, read_only: &Table) -> Result<Table> {
    stock::install(lua, native)?;
    native.set("new_proxy", lua.create_function(|lua, ()| lua.create_any_userdata(Proxy))?)?;
    native.set("map_type_name", lua.create_function(|_, value: Value| Ok(map::type_name(&value)))?)?;
    native.set("script_function", lua.create_function(|lua, ()| Ok(errors::script_function(lua)))?)?;
    native.set("script_position", lua.create_function(|lua, ()| Ok(errors::script_position(lua)))?)?;
    native.set("compile", host.function(lua, compile)?)?;

    // With a copy of the globals, these files go on working whatever a script replaces.
    let environment = lua.create_table_from(lua.globals().pairs::<Value, Value>().collect::<Result<Vec<_>>>()?)?;
    let game = lua.create_table_from([("read_only", read_only)])?;
    let run = |source| library::chunk(lua, source).set_environment(environment.clone()).call::<Value>((native, &game));

    let metamethods: Table = lua.unpack(run(include_str!("userdata.lua"))?)?;
    let mut fields = Vec::new();
    for event in [MetaMethod::Index, MetaMethod::NewIndex, MetaMethod::Len, MetaMethod::Call, MetaMethod::ToString] {
        fields.push((event, metamethods.get::<Function>(event.name())?));
    }
    lua.register_userdata_type::<Proxy>(|registry| {
        for (event, function) in fields {
            registry.add_meta_field(event, function);
        }
    })?;
    for source in SOURCES {
        run(source)?;
    }
    Ok(game)
}

fn compile(lua: &Lua, host: &Rc<Host>, (source, environment): (LuaString, Table)) -> Result<Function> {
    let source = source.as_bytes();
    host.budget.charge(lua, STEPS_PER_COMPILATION + source.len() as u64)?;
    loader::compile(lua, host, "SOC", &source, environment)
}
