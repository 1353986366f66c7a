//! Text from a file stays text wherever it goes.

use std::fmt::Display;

const LONGEST_STEM: usize = 64;

/// With control characters and overrides of the writing direction spelt out, so that they steer no terminal.
pub(crate) fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        let sets_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || sets_direction {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// "1 line" or "3 lines".
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A map's name as part of a file's name: it can hold no folder and no surprise.
pub(crate) fn file_stem(name: &str) -> String {
    let harmless = |character: char| if character.is_ascii_alphanumeric() { character } else { '_' };
    let stem: String = name.chars().take(LONGEST_STEM).map(harmless).collect();
    if stem.is_empty() { "map".into() } else { stem }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_name_cannot_leave_its_folder() {
        assert_eq!(file_stem("../E1\\M1\n"), "___E1_M1_");
    }
}
