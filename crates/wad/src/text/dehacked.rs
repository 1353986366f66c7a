//! The lines of a DeHackEd patch, and whether they change sizes, keys or what moves sectors.

use std::ops::RangeInclusive;

use super::ProjectDefinitions;
use crate::Name;

/// The fields that decide what a thing is and where it fits.
const PHYSICAL_FIELDS: [&str; 5] = ["ID #", "WIDTH", "HEIGHT", "BITS", "MBF21 BITS"];
/// Code pointers with which a thing can move sectors or end the map.
const MAP_ACTIONS: [&str; 3] = ["LINEEFFECT", "KEENDIE", "BOSSDEATH"];

// Doom's six keys, in the numbers that DeHackEd uses. The game tells a key by its sprite alone.
const KEY_THINGS: RangeInclusive<i32> = 48..=53;
const KEY_SPRITES: RangeInclusive<i32> = 62..=67;
const KEY_FRAMES: RangeInclusive<i32> = 828..=839;
const KEY_EDITOR_NUMBERS: [i32; 6] = [5, 6, 13, 38, 39, 40];

/// A line of a patch that is neither blank nor a comment.
pub(crate) enum Statement<'a> {
    /// Such as `Thing 12 (Imp)` or `[SPRITES]`.
    Heading(&'a str),
    /// The key has single spaces. The value keeps any `#`, since in a string that starts no comment.
    Field { key: Name, value: &'a str },
}

/// Each with the number of its line.
pub(crate) fn statements(text: &str) -> impl Iterator<Item = (usize, Statement<'_>)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| Some((number, statement(line)?)))
}

fn statement(line: &str) -> Option<Statement<'_>> {
    let code = without_comment(line);
    // `ID #` is the one key with a `#` in it.
    let is_field = code.contains('=') || code.eq_ignore_ascii_case("id");
    let Some((key, value)) = line.split_once('=').filter(|_| is_field) else {
        return (!code.is_empty()).then_some(Statement::Heading(code));
    };
    let key = Name::new(&key.split_whitespace().collect::<Vec<_>>().join(" "));
    Some(Statement::Field { key, value: value.trim() })
}

pub(crate) fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

/// A heading's first word, and the numbers after it.
pub(crate) fn kind_and_numbers(heading: &str) -> (Name, [Option<i32>; 2]) {
    let mut words = heading.split(|c: char| c.is_whitespace() || c == '(').filter(|word| !word.is_empty());
    let kind = Name::new(words.next().unwrap_or_default());
    (kind, std::array::from_fn(|_| words.next()?.parse().ok()))
}

pub(super) fn scan(text: &str, project: &mut ProjectDefinitions) {
    let mut thing = None;
    for (_, statement) in statements(text) {
        match statement {
            Statement::Heading(heading) => match kind_and_numbers(heading) {
                (kind, _) if kind.as_str() == "INCLUDE" && names_patch(heading) => project.miss_a_file(),
                (kind, [number, _]) => thing = number.filter(|_| kind.as_str() == "THING"),
            },
            Statement::Field { key, value } => {
                let first_word = without_comment(value).split_whitespace().next().unwrap_or_default();
                scan_field(thing, &key, &Name::new(first_word), project);
            }
        }
    }
}

/// Boom's `INCLUDE [NOTEXT] file` names a file outside the archives.
fn names_patch(heading: &str) -> bool {
    let heading = Name::new(heading);
    heading.contains(".DEH") || heading.contains(".BEX")
}

/// `thing` is the number in the heading, if the field is a thing's.
fn scan_field(thing: Option<i32>, key: &str, value: &str, project: &mut ProjectDefinitions) {
    if let Some(thing) = thing.filter(|_| PHYSICAL_FIELDS.contains(&key)) {
        project.alters_stock_things = true;
        project.alters_locks |= KEY_THINGS.contains(&thing);
    }
    project.has_scripts |= MAP_ACTIONS.contains(&value.trim_start_matches("A_"));
    let Ok(number) = value.parse() else { return };
    project.alters_locks |= leads_to_key(key, number);
    if key == "ID #" {
        project.define(number);
    }
}

/// Whether a field with this value may turn a thing into a key, make it leave one, or take a key's editor number.
fn leads_to_key(field: &str, value: i32) -> bool {
    match field {
        "ID #" => KEY_EDITOR_NUMBERS.contains(&value),
        "SPRITE NUMBER" => KEY_SPRITES.contains(&value),
        // The last two name the thing that `Spawn` and `SpawnObject` make.
        "DROPPED ITEM" | "UNKNOWN 1" | "ARGS1" => KEY_THINGS.contains(&value),
        _ => field.ends_with(" FRAME") && KEY_FRAMES.contains(&value),
    }
}
