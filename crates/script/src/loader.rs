//! From a script's bytes to a Lua function.

use std::rc::Rc;

use mlua::{Error, Function, Lua, Result, Table, Value, chunk::ChunkMode};

use crate::{arguments::Argument, errors, host::Host, library, translate};

/// Lua cuts a longer chunk name short.
const LONGEST_LABEL: usize = 59;

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What messages call a file of an archive: its path, since names repeat across folders, unless that is too long.
pub(crate) fn archive_label(path: &str) -> &str {
    if path.len() <= LONGEST_LABEL { path } else { file_name(path) }
}

pub(crate) fn compile(lua: &Lua, label: &str, source: &[u8], environment: Table) -> Result<Function> {
    let source = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
    let translated =
        translate(source).map_err(|error| Error::runtime(format!("{label}:{}: {}", error.line, error.message)))?;
    let chunk = lua.load(translated).set_name(format!("@{label}")).set_mode(ChunkMode::Text);
    let chunk = chunk.set_environment(environment).into_function().map_err(|error| {
        // Lua gives no position when the translation is nested too deeply for it.
        let cause = errors::cause(&error);
        let is_placed = cause == errors::OUT_OF_MEMORY || errors::split_position(&cause).is_some();
        if is_placed { error } else { Error::runtime(format!("{label}:1: the script is nested too deeply ({cause})")) }
    })?;
    chunk.call(library::operators(lua)?)
}

/// `loadfile`, which sees only the `Lua/` folder of the archive being loaded.
pub(crate) fn load_file(lua: &Lua, host: &Rc<Host>, name: Value) -> Result<Function> {
    let path = format!("Lua/{}", Argument::new(&name, "dofile").short_text()?);
    let archive = host.archive.borrow();
    if archive.is_empty() {
        return Err(Error::runtime("dofile and loadfile work only while an archive's scripts load"));
    }
    let file = archive.get(&path.to_ascii_lowercase());
    let file = file.ok_or_else(|| Error::runtime(format!("the archive has no script {path}")))?;
    host.budget.charge(lua, file.source.len() as u64)?;
    compile(lua, archive_label(&file.path), &file.source, lua.globals())
}
