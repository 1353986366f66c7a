//! Turns whatever Lua raises into one line that starts with the script's file and line.

use mlua::{Error, Function, Lua, Result, Value, debug::Debug};

use crate::{budget::Budget, dialect::without_generated_prefixes, log::shortened};

/// The chunk name of our own Lua code, whose lines mean nothing to a script's author.
pub(crate) const LIBRARY: &str = "[library]";

/// What Lua raises when an allocation fails.
pub(crate) const OUT_OF_MEMORY: &str = "not enough memory";

const FUNCTION_PREFIXES: [&str; 6] = ["P_", "G_", "R_", "S_", "M_", "EV_"];

/// Our own frames are never this many deep, and looking at a frame costs its depth.
const FRAMES_SEARCHED: usize = 32;

pub(crate) fn not_available(name: &str) -> Error {
    Error::runtime(format!("{name} is not available in wadscope"))
}

/// `file.lua:LINE` of the innermost frame that belongs to a script.
pub(crate) fn script_position(lua: &Lua) -> Option<String> {
    inspect_script_frame(lua, |_, file, line| format!("{file}:{line}"))
}

/// The function of that frame.
pub(crate) fn script_function(lua: &Lua) -> Option<Function> {
    inspect_script_frame(lua, |frame, _, _| frame.function())
}

fn inspect_script_frame<T>(lua: &Lua, inspect: impl Fn(&Debug, &str, usize) -> T) -> Option<T> {
    let if_of_script = |frame: &Debug| {
        let file = frame.source().short_src.filter(|file| file != LIBRARY)?;
        Some(inspect(frame, &file, frame.current_line()?))
    };
    (0..FRAMES_SEARCHED).map_while(|level| lua.inspect_stack(level, if_of_script)).flatten().next()
}

/// The message handler of a script's own `pcall`. Errors of ours become strings; the script's stay as they are.
pub(crate) fn for_script(lua: &Lua, budget: &Budget, error: Value) -> Result<Value> {
    let is_ours =
        error.is_error() || error.as_string().is_some_and(|text| text.as_bytes().starts_with(LIBRARY.as_bytes()));
    if is_ours { lua.create_string(describe(lua, budget, &error)).map(Value::String) } else { Ok(error) }
}

/// Call it before the stack unwinds, if possible, so that it finds the line.
pub(crate) fn describe(lua: &Lua, budget: &Budget, error: &Value) -> String {
    let text = match error {
        Value::Error(error) => cause(error),
        Value::String(text) => shortened(&text.as_bytes()),
        Value::Integer(number) => number.to_string(),
        other => format!("a {} value was raised as an error", other.type_name()),
    };
    if text == OUT_OF_MEMORY {
        budget.stop_for_memory();
    }
    budget.stop_reason().unwrap_or_else(|| match split_position(&text) {
        Some((position, message)) if !position.starts_with(LIBRARY) => format!("{position}: {}", reworded(message)),
        split => format!("{}: {}", budget.position(lua), reworded(split.map_or(&text, |(_, message)| message))),
    })
}

/// The message alone, without the tracebacks that mlua puts around it.
pub(crate) fn cause(error: &Error) -> String {
    match error {
        Error::CallbackError { cause: inner, .. } => cause(inner),
        Error::MemoryError(_) => OUT_OF_MEMORY.into(),
        Error::RuntimeError(message) | Error::SyntaxError { message, .. } => {
            shortened(message.split("\nstack traceback:").next().unwrap_or_default().as_bytes())
        }
        Error::BadArgument { pos, cause: inner, .. } => format!("bad argument #{pos}: {}", cause(inner)),
        other => other.to_string(),
    }
}

/// Splits `file.lua:12: message` after the line number.
pub(crate) fn split_position(text: &str) -> Option<(&str, &str)> {
    let (position, message) = text.split_once(": ")?;
    position.rsplit_once(':')?.1.parse::<u32>().ok().map(|_| (position, message))
}

/// The game's globals that we lack read as nil, so that a script can test for them or pass them to a hook that never
/// fires. Only their use is an error.
fn reworded(message: &str) -> String {
    let message = without_generated_prefixes(message);
    let Some((_, variable)) = message.split_once(" a nil value (") else { return message };
    let Some((scope, name)) = variable.strip_suffix("')").and_then(|variable| variable.split_once(" '")) else {
        return message;
    };
    // Add-ons often copy the game's functions to locals of the same names.
    let is_games_function = FUNCTION_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && scope != "field";
    if scope == "global" || is_games_function {
        return format!("{name} is not available in wadscope, or is misspelt");
    }
    message
}
