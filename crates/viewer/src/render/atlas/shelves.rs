//! Packs many pictures at once, tallest first, in rows. A whole row is then painted and uploaded in one go.

use std::cmp::Reverse;

use glam::{UVec2, UVec3};

use super::{mipmaps::block_size, table::Placement};

/// A row of this many texels is as long as an upload wants it, and needs no padding.
const WIDTH_STEP: u32 = 64;

/// A row of pictures across a page.
pub(super) struct Shelf {
    pub(super) page: u32,
    pub(super) top: u32,
    pub(super) height: u32,
    pub(super) pictures: Vec<usize>,
}

impl Shelf {
    fn bottom(&self) -> u32 {
        self.top + self.height
    }
}

pub(super) struct Shelving {
    pub(super) width: u32,
    pub(super) shelves: Vec<Shelf>,
    /// For each of the sizes that were packed.
    pub(super) placements: Vec<Placement>,
}

impl Shelving {
    pub(super) fn new(sizes: &[UVec2], largest_side: u32) -> Self {
        let blocks: Vec<_> = sizes.iter().copied().map(block_size).collect();
        let largest_block = blocks.iter().copied().fold(UVec2::ZERO, UVec2::max);
        let area: f64 = blocks.iter().map(|block| f64::from(block.element_product())).sum();
        // All pages have one size, so smaller ones waste less on the last.
        let usual_side = largest_side / 2;
        let square_side = (area.sqrt() as u32).min(usual_side);
        let width = square_side.max(largest_block.x).next_multiple_of(WIDTH_STEP).min(largest_side);
        let page_height = usual_side.max(largest_block.y);

        let mut tallest_first: Vec<_> = (0..sizes.len()).collect();
        tallest_first.sort_by_key(|index| Reverse(blocks[*index].y));
        let mut shelving = Self { width, shelves: Vec::new(), placements: vec![Placement::default(); sizes.len()] };
        let mut next_x = width;
        for index in tallest_first {
            if next_x + blocks[index].x > width {
                shelving.add_shelf(blocks[index].y, page_height);
                next_x = 0;
            }
            let shelf = shelving.shelves.last_mut().expect("the first picture adds one");
            shelf.pictures.push(index);
            let corner = UVec3::new(next_x, shelf.top, shelf.page);
            shelving.placements[index] = Placement { corner, size: sizes[index] };
            next_x += blocks[index].x;
        }
        shelving
    }

    fn add_shelf(&mut self, height: u32, page_height: u32) {
        let mut shelf = Shelf { page: 0, top: 0, height, pictures: Vec::new() };
        match self.shelves.last() {
            Some(last) if last.bottom() + height > page_height => shelf.page = last.page + 1,
            Some(last) => {
                shelf.page = last.page;
                shelf.top = last.bottom();
            }
            None => {}
        }
        self.shelves.push(shelf);
    }

    /// For each page, how far down its shelves reach.
    pub(super) fn filled_rows(&self) -> Vec<u32> {
        let pages = self.shelves.chunk_by(|upper, lower| upper.page == lower.page);
        pages.filter_map(<[Shelf]>::last).map(Shelf::bottom).collect()
    }
}
