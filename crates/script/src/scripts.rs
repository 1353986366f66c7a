//! The scripts of one map, and the events that run them.

use std::{rc::Rc, sync::Arc};

use mlua::{IntoLuaMulti, Lua, Result, Value};
use wadscope_wad::{Face, Format, Journal, LineId, Map, ScriptFile, SectorId, SideId, SocBlock, Textures};

use crate::{
    LogEntry, Strictness, Structures, errors,
    hooks::Event,
    host::Host,
    library::{self, Library},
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

    pub fn with_strictness(self, strictness: Strictness) -> Self {
        self.host.strictness.set(strictness);
        self
    }

    /// Without them, scripts find no slope, 3D floor or polyobject in the map. Give them before any script runs.
    pub fn with_structures(self, structures: Structures) -> Self {
        self.host.map_state.borrow_mut().structures = structures;
        self
    }

    /// Runs a file of the user's. Messages call it by its name, without its folders.
    pub fn load(&mut self, map: &mut Map, file: &ScriptFile) {
        self.host.archive.take();
        self.loading_event(map, |scripts| scripts.run_file(loader::file_name(&file.path), &file.source));
    }

    /// Runs an archive's `init.lua`, which loads the rest with `dofile`; without one, each file in turn.
    pub fn load_archive(&mut self, map: &mut Map, files: &[ScriptFile]) {
        let init = files.iter().find(|file| file.path.eq_ignore_ascii_case("init.lua"));
        self.host.archive.replace(files.to_vec());
        self.loading_event(map, |scripts| {
            for file in init.map_or(files, std::slice::from_ref) {
                scripts.run_file(loader::archive_label(&file.path), &file.source);
            }
        });
    }

    /// Takes in an archive's free slots, level headers, objects and states. The game does so after running its Lua.
    pub fn load_soc(&mut self, map: &mut Map, blocks: &[SocBlock]) {
        self.loading_event(map, |scripts| {
            scripts.run("SOC:1", || {
                blocks.iter().try_for_each(|block| {
                    let lines = scripts.lua.create_sequence_from(block.lines.iter().map(String::as_str))?;
                    let arguments = (block.kind.as_str(), block.subject.as_str(), lines);
                    library::call(&scripts.lua, &scripts.library.read_soc_block, arguments)
                })
            })
        });
    }

    /// What scripts have written into `mobjinfo` and `states`. Each is a `file.lua:LINE` and a block of a SOC, as
    /// [`wadscope_wad::Actors::add_scripted`] takes them.
    pub fn definitions(&mut self) -> Vec<[String; 2]> {
        let mut blocks = Vec::new();
        self.host.budget.begin_event();
        self.run("SOC:1", || self.library.written_blocks.call(()).map(|written: Vec<[String; 2]>| blocks = written));
        blocks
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
            scripts.run("leveltime:1", || scripts.library.read_only.raw_set("leveltime", scripts.level_time));
        });
    }

    /// Fires the `LinedefExecute` hooks that a line of special 443 names. Returns whether there were any.
    pub fn execute_line(&mut self, map: &mut Map, line: LineId) -> bool {
        let Some(name) = map::called_function(map, line) else { return false };
        let sector = map.lines[line].sector(Face::Front).map(Object::Sector);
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
            let compile = |source: &str| {
                loader::compile(&scripts.lua, &scripts.host, CONSOLE, source.as_bytes(), console.clone())
            };
            scripts.run(&format!("{CONSOLE}:1"), || {
                console.raw_set("selected", selected)?;
                let function = compile(&format!("return {input}")).or_else(|_| compile(input))?;
                library::call(&scripts.lua, echo, function)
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

    /// What scripts have printed, been warned of and failed on since the last call.
    pub fn take_log(&mut self) -> Vec<LogEntry> {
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
        // The key is there from the start, so setting it takes no memory and cannot fail.
        _ = self.library.read_only.raw_set("udmf", map.format == Format::Udmf);
        self.host.map_state.borrow_mut().swap_map(map);
        let result = body(self);
        self.host.map_state.borrow_mut().swap_map(map);
        result
    }

    fn loading_event<T>(&self, map: &mut Map, body: impl FnOnce(&Self) -> T) {
        self.host.is_before_level.set(true);
        self.event(map, body);
        self.host.is_before_level.set(false);
    }

    fn run_file(&self, label: &str, source: &[u8]) {
        self.run(&format!("{label}:1"), || loader::run_file(&self.lua, &self.host, label, source).map(drop));
    }

    /// Returns whether the event has any hooks. One that fails is removed.
    fn fire(&self, event: &Event, arguments: impl IntoLuaMulti + Clone) -> bool {
        let hooks = self.host.hooks.borrow().of(event);
        let has_hooks = !hooks.is_empty();
        for hook in hooks {
            if !self.run(&hook.position, || library::call(&self.lua, &hook.function, arguments.clone())) {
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
}
