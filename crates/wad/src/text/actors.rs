//! The editor numbers, replacements and keys in ZDoom's DECORATE and ZScript.

use super::{ProjectDefinitions, Sources, Tokens};

/// The key classes that neither start nor end with `Key`.
const DOOM_KEYS: [&str; 6] = ["BLUECARD", "YELLOWCARD", "REDCARD", "BLUESKULL", "YELLOWSKULL", "REDSKULL"];

pub(super) fn scan(text: &str, sources: &mut Sources, project: &mut ProjectDefinitions) {
    // These part words here. In the other text lumps they are letters, or start a comment.
    let text = text.replace([':', ';', '(', ')'], " ");
    let mut tokens = Tokens::new(&text);
    // Between `actor` and its `{`, the only number is the editor number.
    let mut is_in_heading = false;
    while let Some(token) = tokens.next() {
        project.alters_locks |= may_name_key(token.text);
        match token.keyword().as_str() {
            "ACTOR" if tokens.depth == 0 => {
                is_in_heading = true;
                // A name may be all digits.
                tokens.next_if(|name| name.text.parse::<i32>().is_ok());
            }
            "{" => is_in_heading = false,
            "REPLACES" => project.alters_stock_things = true,
            // The older syntax has the number among the properties.
            "DOOMEDNUM" => tokens.number().into_iter().for_each(|number| project.define(number as i32)),
            "#INCLUDE" => sources.include(&mut tokens).unwrap_or_else(|_| project.miss_a_file()),
            word if is_in_heading => word.parse().into_iter().for_each(|number| project.define(number)),
            _ => {}
        }
    }
    // After a brace that is never closed, no heading is recognised.
    project.lacks_numbers |= tokens.depth > 0;
}

/// An actor that inherits from a key, gives one or drops one has to name its class.
fn may_name_key(word: &str) -> bool {
    let word = word.to_ascii_uppercase();
    let is_one_word = !word.contains(' ');
    is_one_word && (word.starts_with("KEY") || word.ends_with("KEY") || DOOM_KEYS.contains(&word.as_str()))
}
