//! DeHackEd patches. None is applied, so this only tells whether one would show.

/// The keys that give a thing another number, sprite, place or style.
const VISIBLE_KEYS: [&str; 4] = ["ID #", "Initial frame", "Sprite number", "Bits"];

/// Many patches, Freedoom's among them, change only texts, par times and how monsters fight.
pub(super) fn changes_looks(text: &str) -> bool {
    text.lines().any(|line| {
        let key = line.split_once('=').map_or(line, |(key, _)| key);
        let words = key.split_whitespace().collect::<Vec<_>>().join(" ");
        let renames_sprites =
            words.get(.."[SPRITES]".len()).is_some_and(|start| start.eq_ignore_ascii_case("[SPRITES]"));
        renames_sprites || (line.contains('=') && VISIBLE_KEYS.iter().any(|key| words.eq_ignore_ascii_case(key)))
    })
}
