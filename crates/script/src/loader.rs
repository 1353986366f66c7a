//! From a script's bytes to a Lua function.

use std::rc::Rc;

use mlua::{Error, Function, Lua, MultiValue, Result, Table, Value, chunk::ChunkMode};
use wadscope_wad::ScriptFile;

use crate::{arguments::Argument, dialect::Translation, errors, host::Host, library};

/// Lua cuts a longer chunk name short.
const LONGEST_LABEL: usize = 59;

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What messages call a file of an archive: its path, since names repeat across folders, unless that is too long.
pub(crate) fn archive_label(path: &str) -> &str {
    if path.len() <= LONGEST_LABEL { path } else { file_name(path) }
}

pub(crate) fn compile(lua: &Lua, host: &Host, label: &str, source: &[u8], environment: Table) -> Result<Function> {
    let source = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
    let translation = Translation::of(source)
        .map_err(|error| Error::runtime(format!("{label}:{}: {}", error.line, error.message)))?;
    for fault in &translation.faults_in_game {
        host.tolerate_at(&format!("{label}:{}", fault.line), &fault.message)?;
    }
    let chunk = lua.load(translation.chunk).set_name(format!("@{label}")).set_mode(ChunkMode::Text);
    let chunk = chunk.set_environment(environment).into_function().map_err(|error| {
        // Lua gives no position when the translation is nested too deeply for it.
        let cause = errors::cause(&error);
        let is_placed = cause == errors::OUT_OF_MEMORY || errors::split_position(&cause).is_some();
        if is_placed { error } else { Error::runtime(format!("{label}:1: the script is nested too deeply ({cause})")) }
    })?;
    chunk.call(library::operators(lua)?)
}

/// Compiles a file and runs its own code.
pub(crate) fn run_file(lua: &Lua, host: &Host, label: &str, source: &[u8]) -> Result<MultiValue> {
    let function = compile(lua, host, label, source, lua.globals())?;
    let was_loading = host.is_loading.replace(true);
    let results = library::call(lua, &function, ());
    host.is_loading.set(was_loading);
    results
}

/// `loadfile`.
pub(crate) fn load_file(lua: &Lua, host: &Rc<Host>, name: Value) -> Result<Function> {
    let file = find_file(lua, host, Argument::new(&name, "loadfile"))?;
    compile(lua, host, archive_label(&file.path), &file.source, lua.globals())
}

/// `dofile`. As in the game, an error in the file is reported and its caller goes on.
pub(crate) fn do_file(lua: &Lua, host: &Rc<Host>, name: Value) -> Result<MultiValue> {
    let file = find_file(lua, host, Argument::new(&name, "dofile"))?;
    run_file(lua, host, archive_label(&file.path), &file.source).or_else(|error| {
        let message = errors::describe(lua, &host.budget, &Value::Error(Box::new(error)));
        if host.budget.stop_reason().is_some() {
            return Err(Error::runtime(message));
        }
        host.log.borrow_mut().error(&message);
        Ok(MultiValue::new())
    })
}

/// A file under the archive's `Lua/`. The game takes the first whose path starts so, and scripts leave out `.lua`.
fn find_file(lua: &Lua, host: &Host, name: Argument) -> Result<ScriptFile> {
    let path = format!("Lua/{}", name.short_text()?);
    let archive = host.archive.borrow();
    if archive.is_empty() {
        return Err(Error::runtime(format!("{} works only for the scripts of an archive", name.name)));
    }
    let starts_so =
        |file: &&ScriptFile| file.path.get(..path.len()).is_some_and(|start| start.eq_ignore_ascii_case(&path));
    let exact = archive.iter().find(|file| file.path.eq_ignore_ascii_case(&path));
    let file = exact.or_else(|| archive.iter().find(starts_so));
    host.budget.charge(lua, (archive.len() + file.map_or(0, |file| file.source.len())) as u64)?;
    file.cloned().ok_or_else(|| Error::runtime(format!("the archive has no script {path}")))
}
