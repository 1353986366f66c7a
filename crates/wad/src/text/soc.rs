//! SRB2's SOC files: blocks of `Key = Value` lines under a heading such as `Level 1`.

use super::{LevelInfo, Mistake, note};
use crate::{Name, limits};

/// These start a block even where the blank line before them was forgotten.
const HEADINGS: &[&str] = &["LEVEL", "OBJECT", "THING", "MOBJ", "STATE", "FRAME", "FREESLOT", "MAINCFG"];
const LETTERS_AND_DIGITS: u32 = 36;
/// `MAPZZ`.
pub(super) const LAST_MAP: u32 = 1035;

pub(crate) struct Block<'a> {
    pub(crate) kind: Name,
    pub(crate) subject: &'a str,
    /// That of its heading.
    pub(crate) line: usize,
    /// Each line after the heading, with its number.
    lines: Vec<(usize, &'a str)>,
}

impl<'a> Block<'a> {
    fn entry(&self, key: &str) -> Option<(usize, &'a str)> {
        self.lines.iter().rev().find_map(|(number, line)| {
            let (name, value) = line.split_once('=')?;
            name.trim_end().eq_ignore_ascii_case(key).then(|| (*number, value.trim_start()))
        })
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = &'a str> {
        self.lines.iter().map(|(_, line)| *line)
    }

    pub(super) fn get(&self, key: &str) -> Option<&'a str> {
        self.entry(key).map(|(_, value)| value)
    }

    fn number<T: std::str::FromStr>(&self, key: &str, mistakes: &mut Vec<Mistake>) -> Option<T> {
        let (line, value) = self.entry(key)?;
        value.parse().map_err(|_| note(mistakes, Mistake::new(line, format!("{key} is not a number")))).ok()
    }
}

pub(crate) fn for_each_block<'a>(text: &'a str, mut visit: impl FnMut(&Block<'a>)) {
    let mut block = Block { kind: Name::default(), subject: "", line: 1, lines: Vec::new() };
    let mut follows_blank = true;
    for (number, whole) in (1..).zip(text.lines()) {
        let line = whole.split('#').next().unwrap_or_default().trim();
        if line.is_empty() || line.starts_with("//") {
            follows_blank |= whole.trim().is_empty();
            continue;
        }
        let (kind, subject) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_heading = follows_blank || HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(kind));
        if is_heading && !line.contains('=') {
            visit(&block);
            block.kind = Name::new(kind);
            block.subject = subject.trim();
            block.line = number;
            block.lines.clear();
        } else if block.lines.len() < limits::SOC_BLOCK_LINES {
            block.lines.push((number, line));
        }
        follows_blank = false;
    }
    visit(&block);
}

/// Maps 1 to 99 are `MAP01` to `MAP99`; then come `MAPA0` (100) to `MAPZZ` (1035).
pub(super) fn map_number(code: &str) -> Option<u32> {
    match *code.as_bytes() {
        [letter, second] if letter.is_ascii_alphabetic() => {
            let first = u32::from(letter.to_ascii_uppercase() - b'A');
            Some(100 + LETTERS_AND_DIGITS * first + char::from(second).to_digit(LETTERS_AND_DIGITS)?)
        }
        _ => code.parse().ok(),
    }
}

/// Adds what a `Level` block says about its map.
pub(super) fn level_header(block: &Block, info: &mut LevelInfo, mistakes: &mut Vec<Mistake>) {
    for (line, _) in block.lines.iter().filter(|(_, line)| !line.contains('=')) {
        note(mistakes, Mistake::new(*line, "the line should read `Key = Value`"));
    }
    if let Some(name) = block.get("LevelName") {
        let act = block.get("Act").filter(|act| *act != "0");
        info.set_title(&act.map_or(name.into(), |act| format!("{name} {act}")));
    }
    if let Some(sky) = block.number::<u32>("SkyNum", mistakes) {
        info.sky = Some(Name::new(&format!("SKY{sky}")));
    }
    let all_axes = block.number("SkyboxScale", mistakes);
    for (key, scale) in ["SkyboxScaleX", "SkyboxScaleY", "SkyboxScaleZ"].into_iter().zip(&mut info.skies.skybox_scale) {
        *scale = block.number(key, mistakes).or(all_axes).unwrap_or(*scale);
    }
    if let Some(palette @ 1..) = block.number::<u32>("Palette", mistakes) {
        info.palette = Some(Name::new(&format!("PAL{:04}", palette - 1)));
    }
}
