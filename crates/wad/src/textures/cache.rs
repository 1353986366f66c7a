//! The pictures that one map has decoded.

use std::sync::OnceLock;

use super::{Texture, TextureId};

const PAGE_SIZE: usize = 256;

type Slot = OnceLock<Option<Box<Texture>>>;

/// A slot for each entry of the catalogue. A map uses few of them, so they are made a page at a time.
pub(super) struct Cache(Vec<OnceLock<Box<[Slot; PAGE_SIZE]>>>);

impl Cache {
    pub(super) fn new(entry_count: usize) -> Self {
        Self((0..entry_count.div_ceil(PAGE_SIZE)).map(|_| OnceLock::new()).collect())
    }

    pub(super) fn get_or_decode(&self, id: TextureId, decode: impl FnOnce() -> Option<Texture>) -> Option<&Texture> {
        let index = id.0 as usize;
        let page = self.0[index / PAGE_SIZE].get_or_init(|| Box::new([const { OnceLock::new() }; PAGE_SIZE]));
        page[index % PAGE_SIZE].get_or_init(|| decode().map(Box::new)).as_deref()
    }
}
