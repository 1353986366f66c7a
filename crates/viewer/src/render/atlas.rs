//! Every picture that a map uses, with its mip levels, in the layers of one texture. `shaders/atlas.wgsl` reads it.

use std::{borrow::Cow, cmp::Reverse};

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_geometry::{Look, Paint, Surface, World};
use wadscope_wad::{Picture, TextureId, Textures};

use super::{Art, Gpu};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Source {
    Art(Art),
    Texture(TextureId),
}

impl Source {
    pub(crate) fn of(world: &World, surface: &Surface) -> Self {
        match surface.paint {
            Paint::Texture(id) => Self::Texture(id),
            Paint::Unknown => Self::Art(Art::placeholder(surface.name.as_deref().unwrap_or_default())),
            Paint::Hole => Self::Art(Art::Hole),
            Paint::Sky(sky) => Self::of_sky(world, sky),
            Paint::Fog => Self::Art(Art::White),
        }
    }

    pub(crate) fn of_look(look: Look) -> Self {
        match look {
            Look::Sprite(view) => Self::Texture(view.texture),
            Look::Marker { known } => Self::Art(Art::Marker { known }),
        }
    }

    pub(super) fn of_sky(world: &World, sky: usize) -> Self {
        world.skies()[sky].texture.map_or(Self::Art(Art::Sky), Self::Texture)
    }

    pub(crate) fn picture(self, textures: &Textures) -> Cow<'_, Picture> {
        match self {
            Self::Art(art) => Cow::Owned(art.picture()),
            Self::Texture(id) => textures
                .get(id)
                .map_or_else(|| Cow::Owned(Art::Placeholder(0).picture()), |texture| Cow::Borrowed(&texture.picture)),
        }
    }
}

/// `Picture` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Entry {
    corner: [f32; 2],
    size: [f32; 2],
    page: f32,
    last_level: f32,
    top: u32,
    bottom: u32,
}

const BAND_ROWS: u32 = 256;

/// The pictures, laid out but not yet on the GPU.
pub(super) struct Atlas {
    sources: Vec<Source>,
    indices: FxHashMap<Source, u32>,
    entries: Vec<Entry>,
    page_size: UVec2,
    pub(super) pages: u32,
}

/// One mip level, premultiplied.
struct Level {
    size: UVec2,
    texels: Vec<[u8; 4]>,
}

impl Level {
    fn new(picture: &Picture) -> Self {
        let premultiply = |&[red, green, blue, alpha]: &[u8; 4]| {
            let scale = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
            [scale(red), scale(green), scale(blue), alpha]
        };
        Self { size: picture.size(), texels: picture.pixels().iter().map(premultiply).collect() }
    }

    fn halved(&self) -> Self {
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
    fn paste(&self, page: &mut [[u8; 4]], page_width: u32, corner: UVec2) {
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

fn last_level(size: UVec2) -> u32 {
    size.max_element().ilog2()
}

/// Where a level lies from level 0. `level_of` in the shader does the same.
fn level_offset(size: UVec2, level: u32) -> UVec2 {
    if level == 0 { UVec2::ZERO } else { UVec2::new(size.x + 2, size.y - (size.y >> (level - 1)) + 3 * (level - 1)) }
}

/// The room that all levels and their borders take.
fn block(size: UVec2) -> UVec2 {
    (0..=last_level(size))
        .map(|level| level_offset(size, level) + (size >> level).max(UVec2::ONE) + 2)
        .fold(UVec2::ZERO, UVec2::max)
}

impl Atlas {
    /// No page is larger than `side` by `side`.
    pub(super) fn new(world: &World, side: u32) -> Self {
        let textures = world.textures();
        let mut used: FxHashSet<_> = world
            .all_surfaces()
            .filter_map(|surface| if let Paint::Texture(id) = surface.paint { Some(id) } else { None })
            .collect();
        used.extend(world.sprites().chain(world.skies().iter().filter_map(|sky| sky.texture)));
        used.extend(used.clone().into_iter().flat_map(|id| textures.frames(id)));
        let mut sources: Vec<_> = Art::all().map(Source::Art).chain(used.into_iter().map(Source::Texture)).collect();
        sources.sort_unstable();

        let fit = |mut size: UVec2| {
            while block(size).max_element() > side {
                size = (size / 2).max(UVec2::ONE);
            }
            size
        };
        let sizes: Vec<_> = sources.par_iter().map(|source| fit(source.picture(textures).size())).collect();
        let area: f64 = sizes.iter().map(|size| f64::from(block(*size).element_product())).sum();
        let width = sizes
            .iter()
            .map(|size| block(*size).x)
            .fold((area.sqrt() as u32).min(side / 2), u32::max)
            .next_multiple_of(64)
            .min(side);
        let height = sizes.iter().map(|size| block(*size).y).fold(side / 2, u32::max);

        // Shelves, tallest pictures first.
        let mut order: Vec<_> = (0..sources.len()).collect();
        order.sort_by_key(|index| Reverse(block(sizes[*index]).y));
        let mut entries = vec![Entry::default(); sources.len()];
        let (mut page, mut pen, mut shelf_end, mut used_height) = (0, UVec2::ZERO, 0, 1);
        for index in order {
            let room = block(sizes[index]);
            if pen.x + room.x > width {
                pen = UVec2::new(0, shelf_end);
            }
            if pen.y + room.y > height {
                (page, pen, shelf_end) = (page + 1, UVec2::ZERO, 0);
            }
            let (corner, size) = ((pen + 1).as_vec2().into(), sizes[index].as_vec2().into());
            entries[index] = Entry {
                corner,
                size,
                page: page as f32,
                last_level: last_level(sizes[index]) as f32,
                top: 0,
                bottom: 0,
            };
            shelf_end = shelf_end.max(pen.y + room.y);
            used_height = used_height.max(shelf_end);
            pen.x += room.x;
        }
        let indices: FxHashMap<_, _> = sources.iter().copied().zip(0..).collect();
        for source in (0..world.skies().len()).map(|sky| Source::of_sky(world, sky)).collect::<FxHashSet<_>>() {
            let (picture, entry) = (source.picture(textures), &mut entries[indices[&source] as usize]);
            let (height, rows) = (picture.size().y, picture.size().y.div_ceil(16));
            [entry.top, entry.bottom] =
                [0..rows, height - rows..height].map(|rows| pack_colour(Vec3::from(picture.average(rows)), 255));
        }
        Self { sources, indices, entries, page_size: UVec2::new(width, used_height), pages: page + 1 }
    }

    pub(super) fn index(&self, source: Source) -> Option<u32> {
        self.indices.get(&source).copied()
    }

    /// The table of pictures at a tic. An animation only changes which entry each picture has.
    pub(super) fn entries_at(&self, textures: &Textures, tic: u32) -> Vec<Entry> {
        let entry = |(source, own): (&Source, &Entry)| match source {
            Source::Texture(id) => self
                .index(Source::Texture(textures.frame_at(*id, tic)))
                .map_or(*own, |index| Entry { top: own.top, bottom: own.bottom, ..self.entries[index as usize] }),
            Source::Art(_) => *own,
        };
        self.sources.iter().zip(&self.entries).map(entry).collect()
    }

    pub(super) fn paint(&self, textures: &Textures, page: u32) -> Vec<[u8; 4]> {
        let texels = std::sync::Mutex::new(vec![[0; 4]; self.page_size.element_product() as usize]);
        self.sources.par_iter().zip(&self.entries).filter(|(_, entry)| entry.page as u32 == page).for_each(
            |(source, entry)| {
                let [corner, size] = [entry.corner, entry.size].map(|pair| glam::Vec2::from(pair).as_uvec2());
                let halves = std::iter::successors(Some(Level::new(&source.picture(textures))), |level| {
                    (level.size != UVec2::ONE).then(|| level.halved())
                });
                for (level, number) in halves.skip_while(|level| level.size != size).zip(0..) {
                    let mut texels = texels.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
                    level.paste(&mut texels, self.page_size.x, corner + level_offset(size, number));
                }
            },
        );
        texels.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// `first_page` is page 0, painted.
    pub(super) fn upload(&self, gpu: &Gpu, textures: &Textures, first_page: Vec<[u8; 4]>) -> wgpu::TextureView {
        // OpenGL takes a texture of one layer for a plain one.
        let layers = self.pages.max(if gpu.adapter.get_info().backend == wgpu::Backend::Gl { 2 } else { 1 });
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.texture("atlas", self.page_size.extend(layers), wgpu::TextureFormat::Rgba8Unorm, usage);
        for (texels, page) in
            std::iter::once(first_page).chain((1..self.pages).map(|page| self.paint(textures, page))).zip(0..)
        {
            // In bands, so that the GPU copies one while the next is staged, and their staging memory is used again.
            for (band, number) in texels.chunks((BAND_ROWS * self.page_size.x) as usize).zip(0..) {
                gpu.write_rows(&texture, page, number * BAND_ROWS, band);
                gpu.queue.submit([]);
            }
        }
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }
}

/// For `unpack4x8unorm`.
pub(super) fn pack_colour(colour: Vec3, last: u8) -> u32 {
    let [red, green, blue] = (colour * 255.0).round().to_array().map(|channel| channel as u8);
    u32::from_le_bytes([red, green, blue, last])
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
