//! A picture's mip levels, and how they lie beside each other in the atlas.

use glam::UVec2;
use wadscope_wad::Picture;

/// Premultiplied RGBA.
type Texel = [u8; 4];

/// A [`block_size`] with a picture's levels, from that of `size` down to one texel.
pub(super) fn paint_block(picture: &Picture, size: UVec2) -> Vec<Texel> {
    let block = block_size(size);
    let mut texels = vec![Texel::default(); block.element_product() as usize];
    let next = |level: &MipLevel| (level.size != UVec2::ONE).then(|| level.halved());
    let levels = std::iter::successors(Some(MipLevel::new(picture)), next);
    for (level, number) in levels.skip_while(|level| level.size != size).zip(0..) {
        level.paste(&mut texels, block.x, level_offset(size, number));
    }
    texels
}

struct MipLevel {
    size: UVec2,
    texels: Vec<Texel>,
}

impl MipLevel {
    fn new(picture: &Picture) -> Self {
        let premultiply = |&[red, green, blue, alpha]: &[u8; 4]| {
            let scale = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
            [scale(red), scale(green), scale(blue), alpha]
        };
        Self { size: picture.size(), texels: picture.pixels().iter().map(premultiply).collect() }
    }

    fn halved(&self) -> Self {
        let size = (self.size / 2).max(UVec2::ONE);
        let columns: Vec<_> = source_pairs(self.size.x, size.x).collect();
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        for rows in source_pairs(self.size.y, size.y) {
            let [upper, lower] = rows.map(|y| self.row(y));
            let texel = |&[left, right]: &[usize; 2]| mean([upper[left], upper[right], lower[left], lower[right]]);
            texels.extend(columns.iter().map(texel));
        }
        Self { size, texels }
    }

    fn row(&self, y: usize) -> &[Texel] {
        &self.texels[y * self.size.x as usize..][..self.size.x as usize]
    }

    /// Copies it, in a border of one wrapped texel, to `corner` of an image that is `image_width` wide.
    fn paste(&self, image: &mut [Texel], image_width: u32, corner: UVec2) {
        let width = self.size.x as usize;
        let height = self.size.y as usize;
        for y in 0..height + 2 {
            let row = self.row((y + height - 1) % height);
            let start = (corner.y as usize + y) * image_width as usize + corner.x as usize;
            let target = &mut image[start..][..width + 2];
            target[0] = row[width - 1];
            target[1..=width].copy_from_slice(row);
            target[width + 1] = row[0];
        }
    }
}

/// For each row or column of a smaller level, the two that it is the mean of.
fn source_pairs(length: u32, smaller_length: u32) -> impl Iterator<Item = [usize; 2]> {
    (0..smaller_length).map(move |index| {
        let first = index * length / smaller_length;
        [first as usize, (first + 1).min(length - 1) as usize]
    })
}

/// Two channels at a time, each with room to carry.
fn mean(texels: [Texel; 4]) -> Texel {
    const ALTERNATE: u32 = 0x00FF_00FF;
    let half = |shift: u32| {
        let sum: u32 = texels.iter().map(|texel| u32::from_le_bytes(*texel) >> shift & ALTERNATE).sum();
        ((sum + 0x0002_0002) >> 2 & ALTERNATE) << shift
    };
    (half(0) | half(8)).to_le_bytes()
}

pub(super) fn last_level(size: UVec2) -> u32 {
    size.max_element().ilog2()
}

/// Where a level lies from level 0. `mip_level` in the shader does the same.
fn level_offset(size: UVec2, level: u32) -> UVec2 {
    let Some(levels_above) = level.checked_sub(1) else { return UVec2::ZERO };
    // Each level above has two rows of border, and may have been rounded up to one row.
    UVec2::new(size.x + 2, size.y - (size.y >> levels_above) + 3 * levels_above)
}

fn size_with_border(size: UVec2, level: u32) -> UVec2 {
    (size >> level).max(UVec2::ONE) + 2
}

/// The room that all levels and their borders take.
pub(super) fn block_size(size: UVec2) -> UVec2 {
    let far_corner = |level| level_offset(size, level) + size_with_border(size, level);
    (0..=last_level(size)).map(far_corner).fold(UVec2::ZERO, UVec2::max)
}

/// The size of the largest level whose block fits a page of `page_side`.
pub(super) fn size_that_fits(mut size: UVec2, page_side: u32) -> UVec2 {
    while block_size(size).max_element() > page_side {
        size = (size / 2).max(UVec2::ONE);
    }
    size
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_channel_of_a_mean_spills_into_the_next() {
        assert_eq!(mean([[255, 0, 255, 1], [255, 0, 255, 2], [255, 1, 0, 3], [255, 0, 0, 255]]), [255, 0, 128, 65]);
    }

    #[test]
    fn levels_and_their_borders_never_overlap() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let size = UVec2::new(random.u32(1..600), random.u32(1..600));
            let levels: Vec<_> = (0..=last_level(size))
                .map(|level| (level_offset(size, level), size_with_border(size, level)))
                .collect();
            for (index, (corner, room)) in levels.iter().enumerate() {
                assert!((corner + room).cmple(block_size(size)).all());
                for (other, other_room) in &levels[..index] {
                    assert!(
                        corner.cmpge(other + other_room).any() || other.cmpge(corner + room).any(),
                        "{size}: level {index} overlaps"
                    );
                }
            }
        }
    }
}
