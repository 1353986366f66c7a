//! Every picture that a map shows, with its mip levels, in the pages of one array texture. `shaders/atlas.wgsl`
//! reads it.
//!
//! The pictures that are known at the start are packed tightly, on shelves. One that comes later is put into spare
//! room. When there is none, the texture is replaced by a larger one, and the GPU copies the old into it. So a
//! picture never moves.

mod mipmaps;
mod shelves;
mod spare_room;
mod table;

use std::{
    cmp::Reverse,
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use glam::{UVec2, UVec3};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use wadscope_geometry::World;
use wadscope_wad::{Picture, Textures};

pub(super) use self::table::PictureTable;
use self::{
    mipmaps::{MipChain, Texel, block_size, size_that_fits},
    shelves::{Shelf, Shelving},
    spare_room::SpareRoom,
    table::Placement,
};
use crate::{render::Gpu, view::pictures::PictureSource};

#[derive(Debug, Clone, Copy)]
pub(super) struct AtlasOptions {
    /// No page is wider or taller than this.
    pub(super) largest_side: u32,
    /// Left free from the start, at the bottom of each page.
    pub(super) spare_rows: u32,
}

impl AtlasOptions {
    /// The side is wgpu's default limit.
    pub(super) const STILL: Self = Self { largest_side: 8192, spare_rows: 0 };
    /// Room for a row of Doom's wall textures with their mip levels.
    pub(super) const CHANGING: Self = Self { spare_rows: 160, ..Self::STILL };
}

/// The first pictures, laid out but not yet on the GPU.
pub(super) struct AtlasPlan {
    pub(super) table: PictureTable,
    shelves: Vec<Shelf>,
    spare_room: SpareRoom,
    requested: Requested,
}

impl AtlasPlan {
    pub(super) fn new(
        textures: &Textures,
        sources: impl Iterator<Item = PictureSource>,
        options: AtlasOptions,
    ) -> Self {
        let mut requested = Requested::default();
        let sources = requested.add(textures, sources);
        let stored_size =
            |source: &PictureSource| size_that_fits(source.picture(textures).size(), options.largest_side);
        let sizes: Vec<_> = sources.par_iter().map(stored_size).collect();
        let shelving = Shelving::new(&sizes, options.largest_side);
        let mut table = PictureTable::default();
        for (source, placement) in sources.into_iter().zip(&shelving.placements) {
            table.push(source, *placement);
        }
        let spare_room = SpareRoom::new(shelving.width, &shelving.filled_rows(), options);
        Self { table, shelves: shelving.shelves, spare_room, requested }
    }

    fn paint(&self, world: &World, shelf: &Shelf, texels: &mut Vec<Texel>) {
        let width = self.spare_room.extent().x;
        texels.clear();
        texels.resize((width * shelf.height) as usize, Texel::default());
        let texels = Mutex::new(texels);
        shelf.pictures.par_iter().for_each(|&index| {
            let (source, placement) = self.table.get(index);
            let levels = MipChain::new(&source.as_drawn(world), placement.size);
            let mut texels = texels.lock().unwrap_or_else(PoisonError::into_inner);
            levels.paste(&mut texels, width, UVec2::new(placement.corner.x, 0));
        });
    }
}

pub(super) struct Atlas {
    pub(super) table: PictureTable,
    pub(super) texture: wgpu::Texture,
    spare_room: SpareRoom,
    requested: Requested,
}

impl Atlas {
    pub(super) fn new(gpu: &Gpu, world: &World, plan: AtlasPlan) -> Self {
        let texture = create_texture(gpu, plan.spare_room.extent());
        // Shelf by shelf through the same memory: fresh memory costs more than the painting does.
        let mut texels = Vec::new();
        for shelf in &plan.shelves {
            plan.paint(world, shelf, &mut texels);
            // A failure is kept, for the caller to ask about.
            _ = gpu.wait();
            gpu.write_texels(&texture, UVec3::new(0, shelf.top, shelf.page), texture.width(), &texels);
            gpu.queue.submit([]);
        }
        Self { table: plan.table, texture, spare_room: plan.spare_room, requested: plan.requested }
    }

    /// Appends those of `sources` that it lacks.
    pub(super) fn add(&mut self, gpu: &Gpu, world: &World, sources: impl Iterator<Item = PictureSource>) {
        let textures = world.textures();
        let mut missing = self.requested.add(textures, sources);
        missing.retain(|source| !self.table.contains(*source));
        missing.sort_by_key(|source| Reverse(source.picture(textures).size().y));

        // All are placed before any is painted, so that the texture is replaced once at most.
        let extent_before = self.spare_room.extent();
        let first_new = self.table.len();
        for source in missing {
            let size = size_that_fits(source.picture(textures).size(), self.spare_room.largest_side());
            let corner = self.spare_room.allocate(block_size(size));
            self.table.push(source, Placement { corner, size });
        }
        if self.spare_room.extent() != extent_before {
            let larger = create_texture(gpu, self.spare_room.extent());
            gpu.copy_layers(&self.texture, &larger, extent_before.z);
            self.texture = larger;
        }
        for index in first_new..self.table.len() {
            let (source, placement) = self.table.get(index);
            self.paint(gpu, placement, &source.as_drawn(world));
        }
    }

    /// Replaces a picture with another of the same size.
    pub(super) fn repaint(&self, gpu: &Gpu, source: PictureSource, picture: &Picture) {
        self.table.placement(source).into_iter().for_each(|placement| self.paint(gpu, placement, picture));
    }

    /// Replaces a picture's largest level with a texture of the same size.
    pub(super) fn copy_in(&self, gpu: &Gpu, source: PictureSource, from: &wgpu::Texture) {
        if let Some(placement) = self.table.placement(source) {
            gpu.paste(from, &self.texture, placement.inside_border());
        }
    }

    fn paint(&self, gpu: &Gpu, placement: Placement, picture: &Picture) {
        let block = block_size(placement.size);
        let mut texels = vec![Texel::default(); block.element_product() as usize];
        MipChain::new(picture, placement.size).paste(&mut texels, block.x, UVec2::ZERO);
        gpu.write_texels(&self.texture, placement.corner, block.x, &texels);
    }

    pub(super) fn view(&self) -> wgpu::TextureView {
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        self.texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }
}

/// The pictures that have been asked for. Each has brought all the frames of its animation with it.
#[derive(Default)]
struct Requested(FxHashSet<PictureSource>);

impl Requested {
    /// Returns the sources that are asked for the first time, with their frames and brightmaps: each once, and in order.
    fn add(&mut self, textures: &Textures, sources: impl Iterator<Item = PictureSource>) -> Vec<PictureSource> {
        let mut with_frames = BTreeSet::new();
        for source in sources.filter(|source| self.0.insert(*source)) {
            with_frames.insert(source);
            if let PictureSource::Texture(id) = source {
                let brightmaps = textures.frames(id).chain([id]).filter_map(|frame| textures.brightmap(frame));
                with_frames.extend(textures.frames(id).chain(brightmaps).map(PictureSource::Texture));
            }
        }
        with_frames.into_iter().collect()
    }
}

/// The `z` of `extent` is the number of pages.
fn create_texture(gpu: &Gpu, mut extent: UVec3) -> wgpu::Texture {
    // On OpenGL, wgpu takes one layer for a plain texture, and six square ones for a cube.
    if gpu.is_opengl() && (extent.z == 1 || extent.z.is_multiple_of(6)) {
        extent.z += 1;
    }
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::COPY_SRC;
    gpu.texture("atlas", extent, wgpu::TextureFormat::Rgba8Unorm, usage)
}
