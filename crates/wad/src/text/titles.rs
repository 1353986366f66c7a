//! The titles that maps get by a key, from ZDoom's LANGUAGE or from the `[STRINGS]` of a DeHackEd patch.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{
    Tokens,
    dehacked::{self, Statement},
};
use crate::{Archive, Name, Stack, limits};

/// Where a title starts with this, the rest is a key.
pub(super) const KEY_MARK: char = '$';
const ENGLISH: [&str; 5] = ["DEFAULT", "EN", "ENU", "*", "~"];

/// A project's English texts. The base game's are left out, since its titles are not those of the project's maps.
#[derive(Default)]
pub(super) struct Strings(FxHashMap<Name, String>);

impl Strings {
    fn read(stack: &Stack) -> Self {
        let texts = |name| {
            let lumps = stack.own().iter().flat_map(move |archive: &Archive| archive.definitions(name));
            lumps.filter_map(|lump| lump.text().ok())
        };
        let mut strings = Self::default();
        for text in texts("LANGUAGE") {
            if strings.add_spreadsheet(&text).is_none() {
                strings.add_language(&text);
            }
        }
        texts("DEHACKED").for_each(|text| strings.add_patch(&text));
        strings
    }

    /// `written` is the title in MAPINFO. Like the game, this shows a key that has no text as it is.
    pub(super) fn title(strings: &OnceLock<Self>, stack: &Stack, map: &Name, written: Option<&str>) -> Option<String> {
        let key = match written {
            Some(written) => written.strip_prefix(KEY_MARK)?.into(),
            None => stock_key(map)?,
        };
        match strings.get_or_init(|| Self::read(stack)).0.get(&Name::new(&key)) {
            Some(text) => Some(without_number(text, map).into()),
            None => written.map(|_| key),
        }
    }

    fn add(&mut self, key: &str, text: &str) {
        if self.0.len() < limits::DEFINITIONS && !text.is_empty() {
            self.0.insert(Name::new(key), text.chars().take(2 * limits::TITLE_CHARACTERS).collect());
        }
    }

    /// `[enu default]`, and then lines like `KEY = "one " "text";`.
    fn add_language(&mut self, text: &str) {
        let mut tokens = Tokens::new(text).with_strings_across_lines();
        let mut is_english = false;
        let mut is_in_heading = false;
        while let Some(word) = tokens.next() {
            if word.text.starts_with('[') && !word.quoted {
                is_in_heading = true;
                is_english = false;
            }
            if is_in_heading {
                is_english |= ENGLISH.contains(&Name::new(word.text.trim_matches(['[', ']'])).as_str());
                is_in_heading = !word.text.ends_with(']');
                continue;
            }
            let mut text = String::new();
            while !tokens.eat_semicolon()
                && let Some(part) = tokens.next_if(|part| part.quoted)
            {
                text += part.text;
            }
            if is_english {
                self.add(word.text, &text.replace("\\\"", "\""));
            }
        }
    }

    /// LANGUAGE as comma-separated values. `None` if its first row does not name the two columns that count.
    fn add_spreadsheet(&mut self, text: &str) -> Option<()> {
        let mut rest = text;
        let heading = take_row(&mut rest);
        let column = |name: &str| heading.iter().position(|cell| cell.trim().eq_ignore_ascii_case(name));
        let keys = column("identifier")?;
        let texts = column("default")?;
        while !rest.is_empty() {
            let row = take_row(&mut rest);
            if let (Some(key), Some(text)) = (row.get(keys), row.get(texts)) {
                self.add(key.trim(), text);
            }
        }
        Some(())
    }

    fn add_patch(&mut self, text: &str) {
        let mut is_in_strings = false;
        for (_, statement) in dehacked::statements(text) {
            match statement {
                Statement::Heading(heading) if heading.starts_with('[') => {
                    is_in_strings = Name::new(heading).starts_with("[STRINGS]");
                }
                Statement::Field { key, value } if is_in_strings => self.add(&key, value),
                _ => {}
            }
        }
    }
}

/// Between quotes, commas and line ends are text, and two quotes are one.
fn take_row(rest: &mut &str) -> Vec<String> {
    let mut cells = Vec::new();
    let mut cell = String::new();
    let mut is_quoted = false;
    let mut characters = rest.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' if is_quoted && characters.as_str().starts_with('"') => cell.extend(characters.next()),
            '"' => is_quoted = !is_quoted,
            ',' if !is_quoted => cells.push(std::mem::take(&mut cell)),
            '\n' if !is_quoted => break,
            _ => cell.push(character),
        }
    }
    *rest = characters.as_str();
    cells.push(cell);
    cells
}

/// The key under which Doom keeps the title of one of its own maps.
fn stock_key(map: &Name) -> Option<String> {
    match map.as_bytes() {
        [b'E', _, b'M', _] => Some(format!("HUSTR_{map}")),
        _ => Some(format!("HUSTR_{}", map_number(map)?)),
    }
}

fn map_number(map: &Name) -> Option<u32> {
    map.strip_prefix("MAP")?.parse().ok()
}

/// Doom's texts start as in `level 7: ` or `E1M1: `.
fn without_number<'a>(text: &'a str, map: &Name) -> &'a str {
    let end_of_prefix = map_number(map).map_or_else(|| format!("{map}: "), |number| format!("{number}: "));
    text.split_once(&end_of_prefix).map_or(text, |(_, title)| title)
}

/// Drops ZDoom's changes of colour, `\cX` and `\c[Name]`.
pub(super) fn without_colours(title: &str) -> String {
    let mut parts = title.split("\\c");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |title, part| {
        let named = part.strip_prefix('[').and_then(|name| name.split_once(']'));
        title + named.map_or(part.get(1..).unwrap_or(part), |(_, rest)| rest)
    })
}
