//! Builds the Lua state: everything that a script can reach is put there from here.

mod format;
mod pattern;
mod strings;

use std::rc::Rc;

use mlua::{
    Error, FromLuaMulti, Function, HookTriggers, IntoLuaMulti, Lua, LuaOptions, LuaString, MultiValue, Result, StdLib,
    Table, Value, VmState, chunk::Chunk,
};

use crate::{
    arguments::{Argument, is_truthy, to_integer},
    budget::HOOK_INTERVAL,
    errors, game, hooks,
    host::Host,
    limits, loader,
    log::shortened,
    map, math,
};

// Keys of Lua's registry.
const OPERATORS: &str = "operators";
const RAW_XPCALL: &str = "xpcall";
const DESCRIBE_ERROR: &str = "describe";

/// The parts of the state that are for our use, and out of the scripts' reach.
pub(crate) struct Library {
    /// Globals that scripts can read but not assign.
    pub(crate) read_only: Table,
    /// The globals as the console sees them.
    pub(crate) console: Table,
    /// Calls a function and prints what it returns.
    pub(crate) echo: Function,
    /// Takes a SOC block's kind, subject and lines.
    pub(crate) read_soc_block: Function,
    /// Returns the objects and states that scripts have written.
    pub(crate) written_blocks: Function,
}

impl Library {
    pub(crate) fn open(host: &Rc<Host>, map_number: u32) -> Result<(Lua, Self)> {
        let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::MATH;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        let globals = lua.globals();
        let describe = host.function(&lua, |lua, host, error| Ok(errors::describe(lua, &host.budget, &error)))?;
        lua.set_named_registry_value(DESCRIBE_ERROR, describe)?;
        lua.set_named_registry_value(RAW_XPCALL, globals.get::<Function>("xpcall")?)?;

        let read_only = lua.create_table()?;
        read_only.set("leveltime", 0)?;
        read_only.set("udmf", false)?;
        read_only.set("gamemap", map_number)?;
        globals.set("addHook", host.function(&lua, hooks::add_hook)?)?;
        globals.set("dofile", host.function(&lua, loader::do_file)?)?;
        globals.set("loadfile", host.function(&lua, loader::load_file)?)?;
        globals.set("assert", lua.create_function(assert)?)?;
        math::install(&lua)?;
        strings::install(&lua, host)?;
        format::install(&lua, host)?;
        map::install(&lua, host, &read_only)?;

        let native = native_functions(&lua, host)?;
        let operators: Table = chunk(&lua, include_str!("operators.lua")).call(&native)?;
        lua.set_named_registry_value(OPERATORS, operators)?;
        for source in [include_str!("table.lua"), include_str!("protected.lua"), include_str!("base.lua")] {
            chunk(&lua, source).call::<()>(&native)?;
        }
        let game = game::install(&lua, host, &native, &read_only)?;
        let (console, echo) = chunk(&lua, include_str!("globals.lua")).call((&game, &read_only))?;
        let read_soc_block = game.get("read_soc_block")?;
        let written_blocks = game.get("written_blocks")?;

        lua.set_memory_limit(limits::MEMORY_BYTES)?;
        let host = host.clone();
        // Unlike a thread's hook, the global one is inherited by coroutines.
        lua.set_global_hook(HookTriggers::new().every_nth_instruction(HOOK_INTERVAL), move |lua, _| {
            host.budget.charge(lua, HOOK_INTERVAL.into()).map(|()| VmState::Continue)
        })?;
        Ok((lua, Self { read_only, console, echo, read_soc_block, written_blocks }))
    }
}

/// One of our own Lua files.
pub(crate) fn chunk(lua: &Lua, source: &'static str) -> Chunk<'static> {
    lua.load(source).set_name(format!("={}", errors::LIBRARY))
}

/// The table that a translated chunk takes.
pub(crate) fn operators(lua: &Lua) -> Result<Table> {
    lua.named_registry_value(OPERATORS)
}

/// Calls under our own message handler, which sees the stack and runs none of the script's code.
pub(crate) fn call<R: FromLuaMulti>(lua: &Lua, function: &Function, arguments: impl IntoLuaMulti) -> Result<R> {
    let xpcall: Function = lua.named_registry_value(RAW_XPCALL)?;
    let describe: Function = lua.named_registry_value(DESCRIBE_ERROR)?;
    let (succeeded, mut results): (bool, MultiValue) = xpcall.call((function, describe, arguments))?;
    if succeeded {
        return R::from_lua_multi(results, lua);
    }
    Err(Error::runtime(results.pop_front().unwrap_or_default().to_string()?))
}

/// What our Lua files need from Rust.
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
    let warn = |lua: &Lua, host: &Rc<Host>, text: String| {
        host.warn(lua, &text);
        Ok(())
    };
    let tolerate = |lua: &Lua, host: &Rc<Host>, fault: LuaString| host.tolerate(lua, &shortened(&fault.as_bytes()));
    let integer = |_: &Lua, (value, name): (Value, String)| Argument::new(&value, &name).integer();
    let text = |lua: &Lua, (value, name): (Value, String)| Argument::new(&value, &name).string(lua);
    let boolean = |_: &Lua, (value, name): (Value, String)| Argument::new(&value, &name).boolean();
    lua.create_table_from([
        ("to_integer", lua.create_function(|_, value| Ok(to_integer(&value)))?),
        ("check_integer", lua.create_function(integer)?),
        ("check_string", lua.create_function(text)?),
        ("check_boolean", lua.create_function(boolean)?),
        ("power", lua.create_function(|_, (base, exponent)| Ok(math::power(base, exponent)))?),
        ("print", host.function(lua, print)?),
        ("warn", host.function(lua, warn)?),
        ("tolerate", host.function(lua, tolerate)?),
        ("is_as_game", host.function(lua, |_, host, ()| Ok(host.is_as_game()))?),
        ("require_loading", host.function(lua, |_, host, function: String| host.require_loading(&function))?),
        ("stop_reason", host.function(lua, stop_reason)?),
        ("for_script", host.function(lua, |lua, host, error| errors::for_script(lua, &host.budget, error))?),
        ("charge", host.function(lua, |lua, host, steps| host.budget.charge(lua, steps))?),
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
