//! Colours as ZDoom's text lumps spell them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

static X11_NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    include_str!("../../../../assets/tables/x11-colours.tsv").lines().filter_map(|row| row.split_once('\t')).collect()
});

/// Red, green and blue from `80 80 ff`, `8080ff`, `#8080ff`, `#88f` or one of X11's names.
pub fn parse_colour(text: &str) -> Option<[u8; 3]> {
    let text = text.trim();
    let name = text.to_ascii_lowercase().replace(' ', "").replace("grey", "gray");
    let text = X11_NAMES.get(name.as_str()).copied().unwrap_or(text);
    let digits = text.strip_prefix('#').unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace()) {
        return None;
    }
    let is_one_word = !digits.contains(char::is_whitespace);
    let channels = match (text.starts_with('#'), digits.len()) {
        (_, 6) if is_one_word => [&digits[..2], &digits[2..4], &digits[4..]],
        (true, 3) if is_one_word => [&digits[..1], &digits[1..2], &digits[2..]],
        (true, _) => return None,
        (false, _) => {
            let mut words = digits.split_ascii_whitespace();
            std::array::from_fn(|_| words.next().unwrap_or("0"))
        }
    };
    let [red, green, blue] = channels.map(channel);
    Some([red?, green?, blue?])
}

/// A single digit is doubled, and those after the second are dropped.
fn channel(digits: &str) -> Option<u8> {
    match digits.get(..2) {
        Some(pair) => u8::from_str_radix(pair, 16).ok(),
        None => u8::from_str_radix(digits, 16).ok().map(|digit| digit * 0x11),
    }
}
