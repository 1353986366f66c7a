//! Finding what the last save changed, off the window's thread.

use std::sync::Arc;

use wadscope_geometry::{Difference, differences};
use wadscope_wad::Map;

use super::jobs::{Jobs, Waker};

/// How the open map differs from an earlier version of its file.
#[derive(Default)]
pub(crate) struct LastSave {
    pub(super) earlier: Option<Arc<Map>>,
    /// In the numbering of the open map.
    pub(crate) differences: Vec<Difference>,
}

pub(super) struct Comparison {
    /// Of the document that was compared.
    pub(super) generation: u64,
    pub(super) last_save: LastSave,
    /// Whether this load has brought the differences, rather than one before it.
    pub(super) is_new: bool,
}

pub(super) struct Comparer(Jobs<Comparison>);

impl Comparer {
    pub(super) fn new(waker: Waker) -> Self {
        Self(Jobs::new(waker))
    }

    /// A load may bring nothing new, as when a node builder rewrites the file just after the editor. The map is then
    /// compared with the `earlier` version again, so that the marks stay.
    pub(super) fn start(&self, generation: u64, map: Map, previous: Map, earlier: Option<Arc<Map>>) {
        self.0.spawn(move |_| {
            let since_previous = differences(&previous, &map);
            let is_new = !since_previous.is_empty();
            let last_save = match earlier {
                _ if is_new => LastSave { earlier: Some(previous.into()), differences: since_previous },
                Some(earlier) => LastSave { differences: differences(&earlier, &map), earlier: Some(earlier) },
                None => LastSave::default(),
            };
            Comparison { generation, last_save, is_new }
        });
    }

    pub(super) fn poll(&self) -> Option<Comparison> {
        self.0.next_report()
    }
}
