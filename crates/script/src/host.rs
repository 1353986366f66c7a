//! The state that the functions given to Lua share.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use mlua::{Error, FromLuaMulti, Function, IntoLuaMulti, Lua, Result};
use wadscope_wad::ScriptFile;

use crate::{budget::Budget, hooks::Hooks, log::Log, map::MapState};

/// What becomes of a script that does something which wadscope can do but the game refuses, or crashes on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strictness {
    /// It gets a warning and goes on.
    #[default]
    Lenient,
    /// It fails there.
    AsGame,
}

/// No borrow of these cells is held while a script's code runs.
pub(crate) struct Host {
    pub(crate) budget: Budget,
    pub(crate) map_state: RefCell<MapState>,
    pub(crate) hooks: RefCell<Hooks>,
    pub(crate) log: RefCell<Log>,
    /// The scripts of the archive that was loaded last, unless a loose file came after it.
    pub(crate) archive: RefCell<Vec<ScriptFile>>,
    pub(crate) strictness: Cell<Strictness>,
    /// A file's own code is running, and not a hook. Only then can things be defined.
    pub(crate) is_loading: Cell<bool>,
    /// The scripts are being loaded, which the game does before it has a map.
    pub(crate) is_before_level: Cell<bool>,
}

impl Host {
    pub(crate) fn new(map_state: MapState) -> Rc<Self> {
        Rc::new(Self {
            budget: Budget::new(),
            map_state: map_state.into(),
            hooks: RefCell::default(),
            log: RefCell::default(),
            archive: RefCell::default(),
            strictness: Cell::default(),
            is_loading: Cell::new(false),
            is_before_level: Cell::new(false),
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

    pub(crate) fn is_as_game(&self) -> bool {
        self.strictness.get() == Strictness::AsGame
    }

    /// Adds the script's file and line.
    pub(crate) fn warn(&self, lua: &Lua, text: &str) {
        self.log.borrow_mut().warn(&format!("{}: {text}", self.budget.position(lua)));
    }

    /// The script is about to do what would fail in the game. [`Strictness`] says whether it may.
    pub(crate) fn tolerate(&self, lua: &Lua, fault: &str) -> Result<()> {
        self.tolerate_at(&self.budget.position(lua), fault)
    }

    /// `position` is `file.lua:LINE`.
    pub(crate) fn tolerate_at(&self, position: &str, fault: &str) -> Result<()> {
        if self.is_as_game() {
            return Err(Error::runtime(format!("{position}: {fault}")));
        }
        self.log.borrow_mut().warn(&format!("{position}: this fails in the game: {fault}"));
        Ok(())
    }

    pub(crate) fn require_loading(&self, function: &str) -> Result<()> {
        if self.is_loading.get() {
            return Ok(());
        }
        Err(Error::runtime(format!("{function} works only while a script loads")))
    }
}
