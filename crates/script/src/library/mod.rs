//! Builds the Lua state: everything that a script can reach is put there from here.

mod math;
mod pattern;
mod strings;

use std::rc::Rc;

use mlua::{
    Error, Function, HookTriggers, Lua, LuaOptions, LuaString, MultiValue, Result, StdLib, Table, Value, VmState,
    chunk::Chunk,
};

use crate::{
    arguments::{is_truthy, to_integer},
    budget::HOOK_INTERVAL,
    errors, hooks,
    host::Host,
    limits, loader,
    log::shortened,
    map,
};

const OPERATORS_KEY: &str = "operators";

/// The parts of the state that are for our use, and out of the scripts' reach.
pub(crate) struct Library {
    /// Globals that scripts can read but not assign.
    pub(crate) constants: Table,
    /// The globals as the console sees them.
    pub(crate) console: Table,
    /// Calls a function and prints what it returns.
    pub(crate) echo: Function,
    /// Lua's own.
    pub(crate) xpcall: Function,
    /// A message handler that returns [`errors::describe`].
    pub(crate) describe: Function,
}

impl Library {
    pub(crate) fn open(host: &Rc<Host>, map_number: u32) -> Result<(Lua, Self)> {
        let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::MATH;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        let globals = lua.globals();
        let constants = lua.create_table()?;
        let xpcall = globals.get("xpcall")?;

        constants.set("leveltime", 0)?;
        constants.set("gamemap", map_number)?;
        globals.set("addHook", host.function(&lua, hooks::add_hook)?)?;
        globals.set("loadfile", host.function(&lua, loader::load_file)?)?;
        globals.set("assert", lua.create_function(assert)?)?;
        math::install(&lua, &constants)?;
        strings::install(&lua, host)?;
        map::install(&lua, host, &constants)?;

        let native = native_functions(&lua, host)?;
        lua.set_named_registry_value(
            OPERATORS_KEY,
            chunk(&lua, include_str!("operators.lua")).call::<Table>(&native)?,
        )?;
        chunk(&lua, include_str!("table.lua")).exec()?;
        chunk(&lua, include_str!("protected.lua")).call::<()>(&native)?;
        let (console, echo) = chunk(&lua, include_str!("globals.lua")).call((&native, &constants))?;
        let describe = host.function(&lua, |lua, host, error| Ok(errors::describe(lua, &host.budget, &error)))?;

        lua.set_memory_limit(limits::MEMORY_BYTES)?;
        let host = host.clone();
        // Unlike a thread's hook, the global one is inherited by coroutines.
        lua.set_global_hook(HookTriggers::new().every_nth_instruction(HOOK_INTERVAL), move |lua, _| {
            host.budget.charge(lua, HOOK_INTERVAL.into()).map(|()| VmState::Continue)
        })?;
        Ok((lua, Self { constants, console, echo, xpcall, describe }))
    }
}

/// One of our own Lua files.
pub(crate) fn chunk(lua: &Lua, source: &'static str) -> Chunk<'static> {
    lua.load(source).set_name(format!("={}", errors::LIBRARY))
}

/// The table that a translated chunk takes.
pub(crate) fn operators(lua: &Lua) -> Result<Table> {
    lua.named_registry_value(OPERATORS_KEY)
}

/// What the Lua files beside this one need from Rust.
fn native_functions(lua: &Lua, host: &Rc<Host>) -> Result<Table> {
    let stop_reason = |_: &Lua, host: &Rc<Host>, error: Value| {
        if error.as_string().is_some_and(|text| *text == errors::OUT_OF_MEMORY) {
            host.budget.stop_for_memory();
        }
        Ok(host.budget.stop_reason())
    };
    let print = |_: &Lua, host: &Rc<Host>, text: LuaString| {
        host.log.borrow_mut().print(&text.as_bytes());
        Ok(())
    };
    lua.create_table_from([
        ("to_integer", lua.create_function(|_, value| Ok(to_integer(&value)))?),
        ("power", lua.create_function(|_, (base, exponent)| Ok(math::power(base, exponent)))?),
        ("print", host.function(lua, print)?),
        ("stop_reason", host.function(lua, stop_reason)?),
        ("for_script", host.function(lua, |lua, host, error| errors::for_script(lua, &host.budget, error))?),
        ("charge_for_string", host.function(lua, |lua, host, bytes| host.budget.charge_for_string(lua, bytes))?),
    ])
}

/// Unlike Lua 5.5's, it fails on 0, and its message gets a position.
fn assert(_: &Lua, arguments: MultiValue) -> Result<MultiValue> {
    if arguments.front().is_some_and(is_truthy) {
        return Ok(arguments);
    }
    Err(Error::runtime(match arguments.get(1) {
        Some(Value::String(message)) => shortened(&message.as_bytes()),
        Some(Value::Integer(number)) => number.to_string(),
        _ => "assertion failed!".into(),
    }))
}
