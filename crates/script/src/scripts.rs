//! The scripts of one map, and the events that run them.

use std::{rc::Rc, sync::Arc};

use mlua::{Function, IntoLuaMulti, Lua, Result, Value};
use wadscope_wad::{Journal, LineId, Map, ScriptFile, SectorId, SideId, Textures};

use crate::{
    Message, errors,
    hooks::Event,
    host::Host,
    library::Library,
    loader,
    map::{self, MapState, Object},
};

/// The label of what is typed at the console.
const CONSOLE: &str = "console";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Selected {
    Line(LineId),
    Side(SideId),
    Sector(SectorId),
}

/// One Lua state. Every call must be given the same map, since scripts keep references into it.
pub struct Scripts {
    lua: Lua,
    host: Rc<Host>,
    library: Library,
    map_number: u32,
    level_time: i32,
}

impl Scripts {
    pub fn new(textures: Arc<Textures>, map_number: u32) -> Self {
        let host = Host::new(MapState::new(textures));
        let (lua, library) =
            Library::open(&host, map_number).expect("the library is fixed, and loads before any limit");
        Self { lua, host, library, map_number, level_time: 0 }
    }

    /// Runs a file of the user's. Messages call it by its name, without its folders.
    pub fn load(&mut self, map: &mut Map, file: &ScriptFile) {
        self.event(map, |scripts| scripts.run_file(loader::file_name(&file.path), &file.source));
    }

    /// Runs an archive's `init.lua`, which loads the rest with `dofile`; without one, each file in turn.
    pub fn load_archive(&mut self, map: &mut Map, files: &[ScriptFile]) {
        let init = files.iter().find(|file| file.path.eq_ignore_ascii_case("init.lua"));
        self.host.archive.replace(files.iter().map(|file| (file.path.to_ascii_lowercase(), file.clone())).collect());
        self.event(map, |scripts| {
            for file in init.map_or(files, std::slice::from_ref) {
                scripts.run_file(loader::archive_label(&file.path), &file.source);
            }
        });
        self.host.archive.take();
    }

    /// Fires `MapLoad`. Call it once, after loading.
    pub fn start(&mut self, map: &mut Map) {
        self.event(map, |scripts| scripts.fire(&Event::MapLoad, scripts.map_number));
    }

    /// Fires `PreThinkFrame`, `ThinkFrame` and `PostThinkFrame`, then advances `leveltime`.
    pub fn tic(&mut self, map: &mut Map) {
        self.level_time = self.level_time.wrapping_add(1);
        self.event(map, |scripts| {
            for event in &Event::EACH_TIC {
                scripts.fire(event, ());
            }
            scripts.run("leveltime:1", || scripts.library.constants.raw_set("leveltime", scripts.level_time));
        });
    }

    /// Fires the `LinedefExecute` hooks that a line of special 443 names. Returns whether there were any.
    pub fn execute_line(&mut self, map: &mut Map, line: LineId) -> bool {
        let Some(name) = map::called_function(map, line) else { return false };
        let sector = map.lines[line].sector(wadscope_wad::Face::Front).map(Object::Sector);
        self.event(map, |scripts| scripts.fire(&Event::LinedefExecute(name), (Object::Line(line), Value::Nil, sector)))
    }

    /// Runs a line typed at the console and prints its values. `selected` is the selection there.
    pub fn evaluate(&mut self, map: &mut Map, input: &str, selection: Option<Selected>) {
        let selected = selection.and_then(|selection| match selection {
            Selected::Line(id) => map.lines.get(id).map(|_| Object::Line(id)),
            Selected::Side(id) => map.sides.get(id).map(|_| Object::Side(id)),
            Selected::Sector(id) => map.sectors.get(id).map(|_| Object::Sector(id)),
        });
        self.event(map, |scripts| {
            let Library { console, echo, .. } = &scripts.library;
            let compile = |source: &str| loader::compile(&scripts.lua, CONSOLE, source.as_bytes(), console.clone());
            scripts.run(&format!("{CONSOLE}:1"), || {
                console.raw_set("selected", selected)?;
                let function = compile(&format!("return {input}")).or_else(|_| compile(input))?;
                scripts.call(echo, function)
            });
        });
    }

    /// Whether some hook that runs each tic is still alive.
    pub fn is_ticking(&self) -> bool {
        self.host.hooks.borrow().is_ticking()
    }

    /// The names of the game's hooks that scripts have added but that never fire here, sorted.
    pub fn idle_hooks(&self) -> Vec<String> {
        self.host.hooks.borrow().idle()
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        self.host.log.borrow_mut().take()
    }

    /// What scripts have changed since the last call, as it was before. Writing the value that a field already has is
    /// no change.
    pub fn take_journal(&mut self) -> Journal {
        self.host.map_state.borrow_mut().take_journal()
    }

    /// Lends the map to Lua for the length of `body`.
    fn event<T>(&self, map: &mut Map, body: impl FnOnce(&Self) -> T) -> T {
        self.host.budget.begin_event();
        self.host.map_state.borrow_mut().swap_map(map);
        let result = body(self);
        self.host.map_state.borrow_mut().swap_map(map);
        result
    }

    fn run_file(&self, label: &str, source: &[u8]) {
        self.host.hooks.borrow_mut().is_open = true;
        self.run(&format!("{label}:1"), || {
            self.call(&loader::compile(&self.lua, label, source, self.lua.globals())?, ())
        });
        self.host.hooks.borrow_mut().is_open = false;
    }

    /// Returns whether the event has any hooks. One that fails is removed.
    fn fire(&self, event: &Event, arguments: impl IntoLuaMulti + Clone) -> bool {
        let hooks = self.host.hooks.borrow().of(event);
        let has_hooks = !hooks.is_empty();
        for hook in hooks {
            if !self.run(&hook.position, || self.call(&hook.function, arguments.clone())) {
                self.host.hooks.borrow_mut().remove(&hook);
            }
        }
        has_hooks
    }

    /// Gives `body` a fresh budget and logs its error, if it has one. Returns whether it succeeded.
    fn run(&self, position: &str, body: impl FnOnce() -> Result<()>) -> bool {
        self.host.budget.begin_run(position);
        let Err(error) = body() else { return true };
        let message = errors::describe(&self.lua, &self.host.budget, &Value::Error(Box::new(error)));
        self.host.log.borrow_mut().error(&message);
        false
    }

    /// Calls under our own message handler, which sees the stack and runs none of the script's code.
    fn call(&self, function: &Function, arguments: impl IntoLuaMulti) -> Result<()> {
        let (succeeded, error): (bool, Value) =
            self.library.xpcall.call((function, &self.library.describe, arguments))?;
        if succeeded { Ok(()) } else { Err(mlua::Error::runtime(error.to_string()?)) }
    }
}
