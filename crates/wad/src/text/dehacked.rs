//! What a DeHackEd patch means for checking a map: whether it changes sizes, keys or what moves sectors.

use std::ops::RangeInclusive;

use super::ProjectDefinitions;

/// The fields that decide what a thing is and where it fits.
const PHYSICAL_FIELDS: [&str; 5] = ["id #", "width", "height", "bits", "mbf21 bits"];
/// Code pointers with which a thing can move sectors or end the map.
const MAP_ACTIONS: [&str; 3] = ["lineeffect", "keendie", "bossdeath"];

// Doom's six keys, in the numbers that DeHackEd uses. The game tells a key by its sprite alone.
const KEY_THINGS: RangeInclusive<i32> = 48..=53;
const KEY_SPRITES: RangeInclusive<i32> = 62..=67;
const KEY_FRAMES: RangeInclusive<i32> = 828..=839;
const KEY_EDITOR_NUMBERS: [i32; 6] = [5, 6, 13, 38, 39, 40];

/// A line of a patch, in lower case and with single spaces.
enum Statement {
    /// Such as `Thing 12 (Imp)` or `[SPRITES]`.
    Heading(String),
    Field {
        name: String,
        value: String,
    },
}

fn statements(text: &str) -> impl Iterator<Item = Statement> {
    let tidy = |words: &str| words.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(move |line| match line.split_once('=') {
        Some((name, value)) => Statement::Field { name: tidy(name), value: tidy(value) },
        None => Statement::Heading(tidy(line)),
    })
}

pub(super) fn scan(text: &str, project: &mut ProjectDefinitions) {
    let mut thing = None;
    for statement in statements(text) {
        match statement {
            Statement::Heading(heading) if is_include(&heading) => project.miss_a_file(),
            Statement::Heading(heading) => {
                thing = heading.strip_prefix("thing ").and_then(|rest| first_word(rest).parse::<i32>().ok());
            }
            Statement::Field { name, value } => scan_field(thing, &name, first_word(&value), project),
        }
    }
}

/// Boom's `INCLUDE [NOTEXT] file` names a file outside the archives.
fn is_include(heading: &str) -> bool {
    heading.starts_with("include ") && (heading.contains(".deh") || heading.contains(".bex"))
}

/// `thing` is the number in the heading, if the field is a thing's.
fn scan_field(thing: Option<i32>, name: &str, value: &str, project: &mut ProjectDefinitions) {
    if let Some(thing) = thing.filter(|_| PHYSICAL_FIELDS.contains(&name)) {
        project.alters_stock_things = true;
        project.alters_locks |= KEY_THINGS.contains(&thing);
    }
    project.has_scripts |= MAP_ACTIONS.contains(&value.trim_start_matches("a_"));
    let Ok(number) = value.parse() else { return };
    project.alters_locks |= leads_to_key(name, number);
    if name == "id #" {
        project.define(number);
    }
}

/// A comment may follow a value.
fn first_word(text: &str) -> &str {
    text.split([' ', '#']).next().unwrap_or_default()
}

/// Whether a field with this value may turn a thing into a key, make it leave one, or take a key's editor number.
fn leads_to_key(field: &str, value: i32) -> bool {
    match field {
        "id #" => KEY_EDITOR_NUMBERS.contains(&value),
        "sprite number" => KEY_SPRITES.contains(&value),
        // The last two name the thing that `Spawn` and `SpawnObject` make.
        "dropped item" | "unknown 1" | "args1" => KEY_THINGS.contains(&value),
        _ => field.ends_with(" frame") && KEY_FRAMES.contains(&value),
    }
}
