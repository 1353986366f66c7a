//! The editor numbers that SRB2's Lua writes into `mobjinfo`, found without running it.

use super::ProjectDefinitions;

/// The most words and signs that the index in `mobjinfo[...]` is taken to have.
const LONGEST_INDEX: usize = 16;

pub(super) fn scan(text: &str, project: &mut ProjectDefinitions) {
    // SRB2 takes C's line comments as well as Lua's.
    let code = text.lines().filter_map(|line| line.split("--").next()?.split("//").next());
    let mut words = code.flat_map(words_and_signs).peekable();
    while let Some(word) = words.next() {
        match word {
            "doomednum" => {
                // The rest of `["doomednum"]`.
                let mut rest = words.clone().skip_while(|sign| matches!(*sign, "\"" | "'" | "]")).peekable();
                if rest.next() == Some("=") && rest.peek() != Some(&"=") {
                    assign(rest, project);
                }
            }
            // In a table without keys, the editor number comes first.
            "mobjinfo" if words.peek() == Some(&"[") => {
                let mut rest = words.clone();
                let has_index = rest.by_ref().take(LONGEST_INDEX).any(|sign| sign == "]");
                let is_table = has_index && rest.next() == Some("=") && rest.next() == Some("{");
                if is_table && rest.peek().is_some_and(|first| first.parse::<i32>().is_ok()) {
                    assign(rest, project);
                }
            }
            _ => {}
        }
    }
}

/// Reads the value after `=`. Anything but a plain number is only known once the script runs.
fn assign<'a>(mut value: impl Iterator<Item = &'a str>, project: &mut ProjectDefinitions) {
    let first = value.next().unwrap_or_default();
    let second = value.next().unwrap_or_default();
    let is_operator = matches!(second, "+" | "-" | "*" | "/" | "%" | "^" | "|" | "&" | "<" | ">" | "." | "and" | "or");
    match first.parse() {
        Ok(number) if !is_operator => project.define(number),
        _ if (first, second) == ("-", "1") => {}
        _ => project.lacks_numbers = true,
    }
}

/// Each name or number whole, and each other character but white space by itself.
fn words_and_signs(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let word_length = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len());
        let (word, after) = rest.split_at(word_length.max(first.len_utf8()));
        rest = after;
        Some(word)
    })
}
