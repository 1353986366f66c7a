//! The state that the functions given to Lua share.

use std::{cell::RefCell, rc::Rc};

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Result};
use rustc_hash::FxHashMap;

use crate::{budget::Budget, hooks::Hooks, log::Log, map::MapState};

/// No borrow of these cells is held while a script's code runs.
pub(crate) struct Host {
    pub(crate) budget: Budget,
    pub(crate) map_state: RefCell<MapState>,
    pub(crate) hooks: RefCell<Hooks>,
    pub(crate) log: RefCell<Log>,
    /// The files of the archive being loaded, by their lower-case paths.
    pub(crate) archive: RefCell<FxHashMap<String, wadscope_wad::ScriptFile>>,
}

impl Host {
    pub(crate) fn new(map_state: MapState) -> Rc<Self> {
        Rc::new(Self {
            budget: Budget::new(),
            map_state: map_state.into(),
            hooks: RefCell::default(),
            log: RefCell::default(),
            archive: RefCell::default(),
        })
    }

    /// A Lua function that has the host at hand.
    pub(crate) fn function<A: FromLuaMulti, R: IntoLuaMulti>(
        self: &Rc<Self>,
        lua: &Lua,
        body: impl Fn(&Lua, &Rc<Self>, A) -> Result<R> + 'static,
    ) -> Result<Function> {
        let host = self.clone();
        lua.create_function(move |lua, arguments| body(lua, &host, arguments))
    }
}
