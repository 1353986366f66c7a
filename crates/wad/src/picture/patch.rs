//! Doom's picture format: columns of posts of palette indices.

use glam::{IVec2, UVec2};

use super::{Canvas, Palette, Picture};
use crate::{bytes::Reader, error::Cause};

const END_OF_COLUMN: u8 = 255;
/// The size and the origin.
const HEADER_SIZE: usize = 8;

pub(super) struct Header<'a> {
    bytes: &'a [u8],
    size: UVec2,
    origin: IVec2,
    columns: &'a [[u8; 4]],
}

impl<'a> Header<'a> {
    /// `None` unless every column starts inside the lump, which is the only signature that the format has.
    pub(super) fn read(bytes: &'a [u8]) -> Option<Self> {
        let mut reader = Reader::new(bytes);
        let size = UVec2::new(reader.u16()?.into(), reader.u16()?.into());
        let origin = IVec2::new(reader.i16()?.into(), reader.i16()?.into());
        let (columns, _) = reader.take(size.x as usize * 4)?.as_chunks();
        let data = HEADER_SIZE + size_of_val(columns)..bytes.len();
        let plausible = columns.iter().all(|offset| data.contains(&(u32::from_le_bytes(*offset) as usize)));
        (plausible && size.min_element() > 0).then_some(Self { bytes, size, origin, columns })
    }

    /// Whether some column starts right after the table of columns, as every known tool writes them.
    pub(super) fn is_gapless(&self) -> bool {
        let table_end = HEADER_SIZE + size_of_val(self.columns);
        self.columns.iter().any(|offset| u32::from_le_bytes(*offset) as usize == table_end)
    }

    pub(super) fn decode(&self, palette: &Palette, canvas: Canvas) -> Result<Picture, Cause> {
        let mut picture = Picture { origin: Some(self.origin), ..canvas(self.size)? };
        for (x, offset) in self.columns.iter().enumerate() {
            // A column that is cut short keeps the posts that it has.
            self.column(u32::from_le_bytes(*offset) as usize, |y, index| {
                picture.pixels[y * self.size.x as usize + x] = palette.colour(index);
            });
        }
        Ok(picture)
    }

    fn column(&self, offset: usize, mut plot: impl FnMut(usize, u8)) -> Option<()> {
        let height = self.size.y as usize;
        let mut reader = Reader::at(self.bytes, offset)?;
        let mut previous_start = None;
        // Posts may overlap, so a hostile column could go on far past its height.
        let mut budget = 2 * height + 256;
        loop {
            let delta = usize::from(reader.u8().filter(|delta| *delta != END_OF_COLUMN)?);
            // In pictures over 254 rows, a start that does not advance counts from the post before.
            let start = previous_start.filter(|previous| delta <= *previous).unwrap_or(0) + delta;
            previous_start = Some(start);
            let length = usize::from(reader.u8()?);
            budget = budget.checked_sub(length + 1)?;
            let _padding = reader.u8()?;
            (start..height).zip(reader.take(length)?).for_each(|(y, index)| plot(y, *index));
            let _padding = reader.u8()?;
        }
    }
}
