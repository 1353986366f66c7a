//! Every picture that a map uses, with its mip levels, in the layers of one texture. `shaders/atlas.wgsl` reads it.

use std::{
    borrow::Cow,
    cmp::Reverse,
    sync::{Mutex, PoisonError},
};

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_geometry::{Look, Paint, Surface, World};
use wadscope_wad::{Picture, TextureId, Textures};

use super::{
    Art, Gpu,
    mipmaps::{MipLevel, block, last_level, level_offset},
};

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

/// A row of pictures across a page.
struct Shelf {
    page: u32,
    top: u32,
    height: u32,
    pictures: Vec<usize>,
}

/// The pictures, laid out but not yet on the GPU.
pub(super) struct Atlas {
    sources: Vec<Source>,
    indices: FxHashMap<Source, u32>,
    entries: Vec<Entry>,
    shelves: Vec<Shelf>,
    page_size: UVec2,
    pub(super) pages: u32,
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
        let (mut shelves, mut pen) = (Vec::<Shelf>::new(), width);
        for index in order {
            let room = block(sizes[index]);
            if pen + room.x > width {
                let (page, top) = shelves.last().map_or((0, 0), |last| (last.page, last.top + last.height));
                let (page, top) = if top + room.y > height { (page + 1, 0) } else { (page, top) };
                shelves.push(Shelf { page, top, height: room.y, pictures: Vec::new() });
                pen = 0;
            }
            let shelf = shelves.last_mut().expect("the first picture opens one");
            entries[index] = Entry {
                corner: (UVec2::new(pen, shelf.top) + 1).as_vec2().into(),
                size: sizes[index].as_vec2().into(),
                page: shelf.page as f32,
                last_level: last_level(sizes[index]) as f32,
                ..Entry::default()
            };
            shelf.pictures.push(index);
            pen += room.x;
        }
        let page_size = UVec2::new(width, shelves.iter().map(|shelf| shelf.top + shelf.height).fold(1, u32::max));
        let pages = shelves.last().map_or(0, |last| last.page) + 1;
        let indices: FxHashMap<_, _> = sources.iter().copied().zip(0..).collect();
        for source in (0..world.skies().len()).map(|sky| Source::of_sky(world, sky)).collect::<FxHashSet<_>>() {
            let (picture, entry) = (source.picture(textures), &mut entries[indices[&source] as usize]);
            let (height, rows) = (picture.size().y, picture.size().y.div_ceil(16));
            [entry.top, entry.bottom] =
                [0..rows, height - rows..height].map(|rows| pack_colour(Vec3::from(picture.average(rows)), 255));
        }
        Self { sources, indices, entries, shelves, page_size, pages }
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

    fn paint(&self, textures: &Textures, shelf: &Shelf, texels: &mut Vec<[u8; 4]>) {
        texels.clear();
        texels.resize((self.page_size.x * shelf.height) as usize, [0; 4]);
        let texels = Mutex::new(texels);
        shelf.pictures.par_iter().for_each(|&index| {
            let entry = &self.entries[index];
            let [corner, size] = [entry.corner, entry.size].map(|pair| glam::Vec2::from(pair).as_uvec2());
            let halves = std::iter::successors(Some(MipLevel::new(&self.sources[index].picture(textures))), |level| {
                (level.size != UVec2::ONE).then(|| level.halved())
            });
            let levels: Vec<_> = halves.skip_while(|level| level.size != size).collect();
            let mut texels = texels.lock().unwrap_or_else(PoisonError::into_inner);
            for (level, number) in levels.iter().zip(0..) {
                level.paste(&mut texels, self.page_size.x, corner - UVec2::Y * shelf.top + level_offset(size, number));
            }
        });
    }

    pub(super) fn upload(&self, gpu: &Gpu, textures: &Textures) -> wgpu::TextureView {
        // OpenGL takes a texture of one layer for a plain one.
        let layers = self.pages.max(if gpu.adapter.get_info().backend == wgpu::Backend::Gl { 2 } else { 1 });
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.texture("atlas", self.page_size.extend(layers), wgpu::TextureFormat::Rgba8Unorm, usage);
        // Shelf by shelf through the same memory: fresh memory costs more than the painting does.
        let mut texels = Vec::new();
        for shelf in &self.shelves {
            self.paint(textures, shelf, &mut texels);
            // A failure is kept, for the caller to ask about.
            _ = gpu.wait();
            gpu.write_rows(&texture, shelf.page, shelf.top, &texels);
            gpu.queue.submit([]);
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
