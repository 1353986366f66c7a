//! The free parts of the atlas, and how it grows when none of them will do.

use glam::{UVec2, UVec3};
use guillotiere::{SimpleAtlasAllocator, size2};

/// Its width is no power of two, whose rows would compete for the same lines of a processor's cache.
const FIRST_PAGE: UVec2 = UVec2::new(592, 320);

/// A rectangle of one page that was wholly free when it was added.
struct Region {
    /// `z` is the page.
    corner: UVec3,
    allocator: SimpleAtlasAllocator,
}

impl Region {
    fn allocate(&mut self, size: UVec2) -> Option<UVec3> {
        let rectangle = self.allocator.allocate(size2(size.x as i32, size.y as i32))?;
        Some(self.corner + UVec3::new(rectangle.min.x as u32, rectangle.min.y as u32, 0))
    }
}

pub(super) struct SpareRoom {
    page_size: UVec2,
    pages: u32,
    largest_side: u32,
    regions: Vec<Region>,
}

impl SpareRoom {
    pub(super) fn new(largest_side: u32) -> Self {
        let page_size = FIRST_PAGE.min(UVec2::splat(largest_side));
        let mut room = Self { page_size, pages: 1, largest_side, regions: Vec::new() };
        room.add_region(UVec3::ZERO, page_size);
        room
    }

    /// The width and height of a page, and the number of pages.
    pub(super) fn extent(&self) -> UVec3 {
        self.page_size.extend(self.pages)
    }

    pub(super) fn largest_side(&self) -> u32 {
        self.largest_side
    }

    /// Returns the corner of a free rectangle, with its page as `z`. Neither side may be over the largest.
    pub(super) fn allocate(&mut self, size: UVec2) -> UVec3 {
        loop {
            if let Some(corner) = self.regions.iter_mut().find_map(|region| region.allocate(size)) {
                return corner;
            }
            self.grow_for(size);
        }
    }

    /// Each growth costs a copy, so it is in proportion to the size. That keeps the cost of all copies linear.
    fn grow_for(&mut self, size: UVec2) {
        let width = self.page_size.x.max(size.x);
        let taller = self.page_size.y + size.y.max(self.page_size.y / 2);
        let wider = (self.page_size.x + size.x.max(self.page_size.x / 2)).min(self.largest_side);
        if taller <= self.largest_side {
            self.enlarge_pages(UVec2::new(width, taller));
        } else if wider > self.page_size.x {
            self.enlarge_pages(UVec2::new(wider, self.page_size.y));
        } else {
            self.enlarge_pages(self.page_size.max(size));
            self.add_region(UVec3::Z * self.pages, self.page_size);
            self.pages += 1;
        }
    }

    fn enlarge_pages(&mut self, size: UVec2) {
        let before = std::mem::replace(&mut self.page_size, size);
        for page in 0..self.pages {
            self.add_region(UVec3::new(before.x, 0, page), UVec2::new(size.x - before.x, before.y));
            self.add_region(UVec3::new(0, before.y, page), UVec2::new(size.x, size.y - before.y));
        }
    }

    fn add_region(&mut self, corner: UVec3, size: UVec2) {
        if size.min_element() > 0 {
            let allocator = SimpleAtlasAllocator::new(size2(size.x as i32, size.y as i32));
            self.regions.push(Region { corner, allocator });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_overlaps_or_leaves_its_page_however_it_grows() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..40 {
            let mut room = SpareRoom::new(512);
            let mut taken: Vec<(UVec3, UVec3)> = Vec::new();
            for _ in 0..80 {
                let most = if random.u8(..10) == 0 { 512 } else { 100 };
                let size = UVec2::new(random.u32(1..=most), random.u32(1..=most));
                let start = room.allocate(size);
                let end = start + size.extend(1);
                assert!(end.cmple(room.extent()).all() && room.page_size.max_element() <= 512);
                for (other_start, other_end) in &taken {
                    assert!(start.cmpge(*other_end).any() || other_start.cmpge(end).any(), "{size} at {start}");
                }
                taken.push((start, end));
            }
        }
    }
}
