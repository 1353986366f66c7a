//! The functions of `string` that could run or allocate without bound, rewritten to charge_steps as they go.

use std::{cell::Cell, ops::Range, rc::Rc};

use mlua::{Error, Function, IntoLuaMulti, Lua, LuaString, MultiValue, Result, Table, Value};

use super::pattern::{Capture, Matcher};
use crate::{
    arguments::{Argument, is_truthy},
    host::Host,
    limits,
};

pub(super) fn install(lua: &Lua, host: &Rc<Host>) -> Result<()> {
    let string: Table = lua.globals().get("string")?;
    string.set("rep", host.function(lua, repeat)?)?;
    string.set("find", host.function(lua, find)?)?;
    string.set("match", host.function(lua, first_match)?)?;
    string.set("gmatch", host.function(lua, each_match)?)?;
    string.set("gsub", host.function(lua, substitute)?)
}

fn repeat(lua: &Lua, host: &Rc<Host>, (text, count): (Value, Value)) -> Result<LuaString> {
    let text = Argument::new(&text, "string.rep").string(lua)?.as_bytes();
    let count = Argument::new(&count, "string.rep").integer()?.max(0) as usize;
    host.budget.charge_for_string(lua, text.len().saturating_mul(count))?;
    lua.create_string(text.repeat(count))
}

struct Search {
    subject: LuaString,
    pattern: LuaString,
}

impl Search {
    fn new(lua: &Lua, function: &str, subject: &Value, pattern: &Value) -> Result<Self> {
        Ok(Self {
            subject: Argument::new(subject, function).string(lua)?,
            pattern: Argument::new(pattern, function).string(lua)?,
        })
    }

    fn run<T>(&self, lua: &Lua, host: &Host, body: impl FnOnce(&mut Matcher, &[u8]) -> Result<T>) -> Result<T> {
        let subject = self.subject.as_bytes();
        let pattern = self.pattern.as_bytes();
        body(&mut Matcher::new(&subject, &pattern, &|steps| host.budget.charge(lua, steps)), &subject)
    }
}

/// From a position that counts from 1, or back from the end, to an offset.
fn start_offset(position: Argument, subject: &[u8]) -> Result<usize> {
    Ok(match position.integer_or(1)? {
        back @ ..0 => subject.len().saturating_sub(back.unsigned_abs() as usize),
        position => (position as usize).saturating_sub(1).min(subject.len()),
    })
}

fn capture_value(lua: &Lua, subject: &[u8], capture: &Capture) -> Result<Value> {
    match capture {
        Capture::Text(range) => lua.create_string(&subject[range.clone()]).map(Value::String),
        Capture::Position(offset) => Ok(Value::Integer(*offset as i64 + 1)),
        Capture::Open(_) => Err(Error::runtime("malformed pattern: a capture lacks its ')'")),
    }
}

fn capture_values(lua: &Lua, subject: &[u8], captures: &[Capture]) -> Result<MultiValue> {
    captures.iter().map(|capture| capture_value(lua, subject, capture)).collect()
}

/// A pattern with no captures captures the whole match.
fn captures_or_whole(matcher: &Matcher, whole: &Range<usize>) -> Vec<Capture> {
    if matcher.captures.is_empty() { vec![Capture::Text(whole.clone())] } else { matcher.captures.clone() }
}

/// Where to search on from. An empty match is stepped over, or it would be found for ever.
fn after(found: &Range<usize>) -> usize {
    found.end + usize::from(found.is_empty())
}

fn find(
    lua: &Lua,
    host: &Rc<Host>,
    (subject, pattern, start, plain): (Value, Value, Value, Value),
) -> Result<MultiValue> {
    Search::new(lua, "string.find", &subject, &pattern)?.run(lua, host, |matcher, subject| {
        let start = start_offset(Argument::new(&start, "string.find"), subject)?;
        let found = if is_truthy(&plain) { matcher.find_plain(start)? } else { matcher.find(start)? };
        match found {
            Some(found) => {
                (found.start + 1, found.end, capture_values(lua, subject, &matcher.captures)?).into_lua_multi(lua)
            }
            None => Value::Nil.into_lua_multi(lua),
        }
    })
}

fn first_match(lua: &Lua, host: &Rc<Host>, (subject, pattern, start): (Value, Value, Value)) -> Result<MultiValue> {
    Search::new(lua, "string.match", &subject, &pattern)?.run(lua, host, |matcher, subject| {
        match matcher.find(start_offset(Argument::new(&start, "string.match"), subject)?)? {
            Some(found) => capture_values(lua, subject, &captures_or_whole(matcher, &found)),
            None => Value::Nil.into_lua_multi(lua),
        }
    })
}

fn each_match(lua: &Lua, host: &Rc<Host>, (subject, pattern): (Value, Value)) -> Result<Function> {
    let mut search = Search::new(lua, "string.gmatch", &subject, &pattern)?;
    let start = Cell::new(0);
    // Here a leading `^` is an ordinary character.
    if search.pattern.as_bytes().starts_with(b"^") {
        search.pattern = lua.create_string([b"%", &*search.pattern.as_bytes()].concat())?;
    }
    host.function(lua, move |lua, host, ()| {
        search.run(lua, host, |matcher, subject| {
            let Some(found) = matcher.find(start.get())? else { return Ok(MultiValue::new()) };
            start.set(after(&found));
            capture_values(lua, subject, &captures_or_whole(matcher, &found))
        })
    })
}

fn substitute(
    lua: &Lua,
    host: &Rc<Host>,
    (subject, pattern, replacement, most): (Value, Value, Value, Value),
) -> Result<(LuaString, i32)> {
    let most = Argument::new(&most, "string.gsub").integer_or(i32::MAX)?;
    let replacement = match replacement {
        Value::Table(_) | Value::Function(_) => replacement,
        template => Value::String(Argument::new(&template, "string.gsub").string(lua)?),
    };
    Search::new(lua, "string.gsub", &subject, &pattern)?.run(lua, host, |matcher, subject| {
        let most = if matcher.is_anchored() { most.min(1) } else { most };
        let mut output = Vec::new();
        let mut copied = 0;
        let mut start = 0;
        let mut count = 0;
        while count < most
            && let Some(found) = matcher.find(start)?
        {
            let replaced = replace(lua, host, &replacement, subject, &found, &captures_or_whole(matcher, &found))?;
            matcher.charge_steps(replacement.as_string().map_or(0, |template| template.as_bytes().len()))?;
            output.extend(&subject[copied..found.start]);
            output.extend(replaced);
            check_length(lua, host, &output)?;
            copied = found.end;
            start = after(&found);
            count += 1;
        }
        output.extend(&subject[copied..]);
        host.budget.charge_for_string(lua, output.len())?;
        Ok((lua.create_string(output)?, count))
    })
}

/// A buffer in Rust is not part of Lua's counted memory.
pub(super) fn check_length(lua: &Lua, host: &Host, buffer: &[u8]) -> Result<()> {
    if buffer.len() > limits::STRING_BYTES { host.budget.charge_for_string(lua, buffer.len()) } else { Ok(()) }
}

fn replace(
    lua: &Lua,
    host: &Host,
    replacement: &Value,
    subject: &[u8],
    found: &Range<usize>,
    captures: &[Capture],
) -> Result<Vec<u8>> {
    let whole = &subject[found.clone()];
    let value: Value = match replacement {
        Value::Table(table) => table.get(capture_value(lua, subject, &captures[0])?)?,
        Value::Function(function) => function.call(capture_values(lua, subject, captures)?)?,
        template => {
            let template = Argument::new(template, "string.gsub").string(lua)?;
            return expand_template(lua, host, &template.as_bytes(), subject, whole, captures);
        }
    };
    Ok(if is_truthy(&value) {
        Argument::new(&value, "string.gsub").string(lua)?.as_bytes().to_vec()
    } else {
        whole.to_vec()
    })
}

/// Replaces `%0` with the whole match, and `%1` to `%9` with the captures.
fn expand_template(
    lua: &Lua,
    host: &Host,
    template: &[u8],
    subject: &[u8],
    whole: &[u8],
    captures: &[Capture],
) -> Result<Vec<u8>> {
    let mut output = Vec::new();
    let mut bytes = template.iter().copied();
    while let Some(byte) = bytes.next() {
        let escaped = if byte == b'%' { bytes.next() } else { None };
        match escaped {
            Some(b'0') => output.extend(whole),
            Some(digit @ b'1'..=b'9') => match captures.get(usize::from(digit - b'1')) {
                Some(Capture::Text(range)) => output.extend(&subject[range.clone()]),
                Some(Capture::Position(offset)) => output.extend((offset + 1).to_string().bytes()),
                _ => return Err(Error::runtime(format!("%{} names no finished capture", char::from(digit)))),
            },
            _ => output.push(escaped.unwrap_or(byte)),
        }
        check_length(lua, host, &output)?;
    }
    Ok(output)
}
