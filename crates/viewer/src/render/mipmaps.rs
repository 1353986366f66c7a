//! A picture's mip levels, and how they lie beside each other in the atlas.

use glam::UVec2;
use wadscope_wad::Picture;

/// One mip level, premultiplied.
pub(super) struct MipLevel {
    pub(super) size: UVec2,
    texels: Vec<[u8; 4]>,
}

impl MipLevel {
    pub(super) fn new(picture: &Picture) -> Self {
        let premultiply = |&[red, green, blue, alpha]: &[u8; 4]| {
            let scale = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
            [scale(red), scale(green), scale(blue), alpha]
        };
        Self { size: picture.size(), texels: picture.pixels().iter().map(premultiply).collect() }
    }

    pub(super) fn halved(&self) -> Self {
        let size = (self.size / 2).max(UVec2::ONE);
        let pair = |index: u32, axis: usize| {
            let first = index * self.size[axis] / size[axis];
            [first, (first + 1).min(self.size[axis] - 1)].map(|index| index as usize)
        };
        let columns: Vec<_> = (0..size.x).map(|x| pair(x, 0)).collect();
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        for [upper, lower] in (0..size.y).map(|y| pair(y, 1).map(|row| self.row(row))) {
            texels.extend(
                columns.iter().map(|&[left, right]| mean([upper[left], upper[right], lower[left], lower[right]])),
            );
        }
        Self { size, texels }
    }

    fn row(&self, y: usize) -> &[[u8; 4]] {
        &self.texels[y * self.size.x as usize..][..self.size.x as usize]
    }

    /// Copies it to `corner` of a page, with a border of one wrapped texel.
    pub(super) fn paste(&self, page: &mut [[u8; 4]], page_width: u32, corner: UVec2) {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        for y in 0..height + 2 {
            let row = self.row((y + height - 1) % height);
            let target =
                &mut page[(corner.y as usize + y - 1) * page_width as usize + corner.x as usize - 1..][..width + 2];
            target[1..=width].copy_from_slice(row);
            (target[0], target[width + 1]) = (row[width - 1], row[0]);
        }
    }
}

/// Two channels at a time, each with room to carry.
fn mean(texels: [[u8; 4]; 4]) -> [u8; 4] {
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

/// Where a level lies from level 0. `level_of` in the shader does the same.
pub(super) fn level_offset(size: UVec2, level: u32) -> UVec2 {
    if level == 0 { UVec2::ZERO } else { UVec2::new(size.x + 2, size.y - (size.y >> (level - 1)) + 3 * (level - 1)) }
}

/// The room that all levels and their borders take.
pub(super) fn block(size: UVec2) -> UVec2 {
    (0..=last_level(size))
        .map(|level| level_offset(size, level) + (size >> level).max(UVec2::ONE) + 2)
        .fold(UVec2::ZERO, UVec2::max)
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
                .map(|level| (level_offset(size, level), (size >> level).max(UVec2::ONE) + 2))
                .collect();
            for (index, (corner, room)) in levels.iter().enumerate() {
                assert!((corner + room).cmple(block(size)).all());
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
