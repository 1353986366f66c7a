//! SRB2's SOC files: blocks of `Key = Value` lines under a heading such as `Level 1`.

use super::LevelInfo;
use crate::Name;

pub(super) struct Block<'a> {
    pub(super) kind: Name,
    pub(super) subject: &'a str,
    pub(super) line: usize,
    pub(super) entries: Vec<(&'a str, &'a str)>,
}

impl<'a> Block<'a> {
    pub(super) fn get(&self, key: &str) -> Option<&'a str> {
        self.entries.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| *value)
    }
}

pub(super) fn blocks(text: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::<Block>::new();
    for (index, line) in text.lines().enumerate() {
        let line = line.split('#').next().unwrap_or_default().trim();
        match (line.split_once('='), line.split_once(char::is_whitespace), blocks.last_mut()) {
            (Some((key, value)), _, Some(block)) => block.entries.push((key.trim(), value.trim())),
            (None, Some((kind, subject)), _) => {
                blocks.push(Block {
                    kind: Name::new(kind),
                    subject: subject.trim(),
                    line: index + 1,
                    entries: Vec::new(),
                });
            }
            _ => {}
        }
    }
    blocks
}

/// Maps 1 to 99 are `MAP01` to `MAP99`; then come `MAPA0` (100) to `MAPZZ` (1035).
pub(super) fn map_number(code: &str) -> Option<u32> {
    match *code.as_bytes() {
        [letter, second] if letter.is_ascii_alphabetic() => {
            Some(100 + 36 * u32::from(letter.to_ascii_uppercase() - b'A') + char::from(second).to_digit(36)?)
        }
        _ => code.parse().ok(),
    }
}

/// Adds what the level headers in `text` say about map `number`.
pub(super) fn level_header(text: &str, number: u32, info: &mut LevelInfo, mistakes: &mut Vec<super::Mistake>) {
    for block in
        blocks(text).iter().filter(|block| block.kind.as_str() == "LEVEL" && map_number(block.subject) == Some(number))
    {
        if let Some(name) = block.get("LevelName") {
            let act = block.get("Act").filter(|act| *act != "0");
            info.title = Some(act.map_or(name.into(), |act| format!("{name} {act}")));
        }
        match block.get("SkyNum").map(str::parse::<u32>) {
            Some(Ok(sky)) => info.sky = Some(Name::new(&format!("SKY{sky}"))),
            Some(Err(_)) => super::note(mistakes, (block.line, "the level's SkyNum is not a number".into())),
            None => {}
        }
        if let Some(palette @ 1..) = block.get("Palette").and_then(|palette| palette.parse::<u32>().ok()) {
            info.palette = Some(Name::new(&format!("PAL{:04}", palette - 1)));
        }
    }
}
