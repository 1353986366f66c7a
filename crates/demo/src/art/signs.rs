//! The labels under the gallery's exhibits.

use glam::{DVec2, dvec2};

use super::{
    Picture, paint,
    palette::{GOLD, SAND, SLATE},
};

/// Texels to a map unit.
pub(crate) const SIGN_SCALE: u32 = 2;
/// Blocks of glyphs, each under a line that names them.
const FONT: &str = include_str!("../../../../assets/demo/font.txt");
/// A glyph, with the gap that follows it.
const GLYPH: DVec2 = dvec2(6.0, 7.0);

fn is_inked(letter: u8, column: usize, row: usize) -> bool {
    let lines: Vec<_> = FONT.lines().map(str::as_bytes).collect();
    lines.split(|line| line.is_empty()).any(|block| {
        let start = block[0].iter().position(|name| *name == letter && letter != b' ');
        start.is_some_and(|start| block[1 + row].get(start + column) == Some(&b'#'))
    })
}

pub(crate) fn sign(words: &str) -> Picture {
    let size = dvec2(128.0, 20.0) * f64::from(SIGN_SCALE);
    let text = dvec2(GLYPH.x * words.len() as f64 - 1.0, GLYPH.y);
    let dot = dvec2(((size.x - 12.0) / text.x).floor().min(3.0), 3.0);
    paint(size.x as u32, size.y as u32, |at| {
        let place = (at - ((size - text * dot) / 2.0).floor()) / dot;
        let is_text = place.min_element() >= 0.0 && place.cmplt(text).all();
        let letter = || words.as_bytes()[(place.x / GLYPH.x) as usize];
        match at.min(size - at).min_element() {
            ..2.0 => GOLD.shade(0.55),
            _ if is_text && is_inked(letter(), (place.x % GLYPH.x) as usize, place.y as usize) => SAND.shade(1.0),
            _ => SLATE.shade(0.12),
        }
    })
}
