//! From any colour to the nearest in a palette.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Palette;

/// A colour that the palette lacks is looked up by this many bits of each channel, as ZDoom does.
const BITS: u32 = 5;

pub(super) struct NearestColours {
    /// Where a palette has a colour twice, the first.
    exact: FxHashMap<[u8; 3], u8>,
    cells: Vec<OnceLock<u8>>,
}

impl NearestColours {
    pub(super) fn new(colours: &[[u8; 3]; Palette::SIZE]) -> Self {
        let exact = (0..=u8::MAX).rev().map(|index| (colours[usize::from(index)], index)).collect();
        Self { exact, cells: vec![OnceLock::new(); 1 << (3 * BITS)] }
    }

    pub(super) fn index_of(&self, colour: [u8; 3], colours: &[[u8; 3]; Palette::SIZE]) -> u8 {
        if let Some(index) = self.exact.get(&colour) {
            return *index;
        }
        let dropped = u8::BITS - BITS;
        let coarse = colour.map(|channel| channel >> dropped);
        let cell = coarse.iter().fold(0, |cell, channel| cell << BITS | usize::from(*channel));
        *self.cells[cell].get_or_init(|| {
            let middle = coarse.map(|channel| channel << dropped | 1 << (dropped - 1));
            let distance = |index: &u8| -> u32 {
                let pairs = colours[usize::from(*index)].into_iter().zip(middle);
                pairs.map(|(own, wanted)| u32::from(own.abs_diff(wanted)).pow(2)).sum()
            };
            (0..=u8::MAX).min_by_key(distance).unwrap_or_default()
        })
    }
}
