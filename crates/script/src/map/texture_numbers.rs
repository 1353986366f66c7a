//! Texture numbers. They are handed out as scripts first meet each name, so their order means nothing.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use mlua::{Lua, Result, Value};
use rustc_hash::FxHashMap;
use wadscope_wad::{Name, Textures, Usage};

use crate::{arguments::Argument, host::Host};

/// The game's stand-in for an unknown texture. It has the number 1 whether or not the archives have it.
const STAND_IN: &str = "REDWALL";

pub(super) struct TextureNumbers {
    textures: Arc<Textures>,
    /// Number 1 comes first.
    names: RefCell<Vec<Name>>,
    numbers: RefCell<FxHashMap<Name, i32>>,
}

impl TextureNumbers {
    pub(super) fn new(textures: Arc<Textures>) -> Self {
        let table = Self { textures, names: RefCell::default(), numbers: RefCell::default() };
        table.number(Some(&Name::new(STAND_IN)));
        table
    }

    /// A name that the archives lack gets a number too, so that it can be copied from one wall to another.
    pub(super) fn number(&self, name: Option<&Name>) -> i32 {
        let Some(name) = name else { return 0 };
        *self.numbers.borrow_mut().entry(name.clone()).or_insert_with(|| {
            let mut names = self.names.borrow_mut();
            names.push(name.clone());
            names.len() as i32
        })
    }

    pub(super) fn name(&self, number: i32) -> Option<Name> {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        self.names.borrow().get(index).cloned()
    }

    fn look_up(&self, name: Option<&Name>) -> Option<i32> {
        name.is_none_or(|name| self.textures.id(Usage::Wall, name).is_some()).then(|| self.number(name))
    }
}

pub(super) fn install(lua: &Lua, host: &Rc<Host>) -> Result<()> {
    for (function, fallback) in [("R_CheckTextureNumForName", -1), ("R_TextureNumForName", 1)] {
        let look_up = host.function(lua, move |_, host, name: Value| {
            let name = Argument::new(&name, function).texture_name()?;
            Ok(host.map_state.borrow().textures.look_up(name.as_ref()).unwrap_or(fallback))
        })?;
        lua.globals().set(function, look_up)?;
    }
    for (function, fallback) in [("R_CheckTextureNameForNum", "-"), ("R_TextureNameForNum", STAND_IN)] {
        let look_up = host.function(lua, move |lua, host, number: Value| {
            let name = host.map_state.borrow().textures.name(Argument::new(&number, function).integer()?);
            lua.create_string(name.as_deref().unwrap_or(fallback))
        })?;
        lua.globals().set(function, look_up)?;
    }
    Ok(())
}
