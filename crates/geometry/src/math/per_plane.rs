use std::ops::{Index, IndexMut};

use wadscope_wad::PlaneKind;

/// One value for a floor and one for a ceiling, or for the bottom and the top of something.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct PerPlane<T> {
    pub(crate) floor: T,
    pub(crate) ceiling: T,
}

impl<T> PerPlane<T> {
    pub(crate) fn from_fn(mut value: impl FnMut(PlaneKind) -> T) -> Self {
        Self { floor: value(PlaneKind::Floor), ceiling: value(PlaneKind::Ceiling) }
    }

    pub(crate) fn map<U>(self, mut change: impl FnMut(T) -> U) -> PerPlane<U> {
        PerPlane { floor: change(self.floor), ceiling: change(self.ceiling) }
    }
}

impl<T> Index<PlaneKind> for PerPlane<T> {
    type Output = T;

    fn index(&self, kind: PlaneKind) -> &T {
        match kind {
            PlaneKind::Floor => &self.floor,
            PlaneKind::Ceiling => &self.ceiling,
        }
    }
}

impl<T> IndexMut<PlaneKind> for PerPlane<T> {
    fn index_mut(&mut self, kind: PlaneKind) -> &mut T {
        match kind {
            PlaneKind::Floor => &mut self.floor,
            PlaneKind::Ceiling => &mut self.ceiling,
        }
    }
}
