//! Every picture that a map shows, with its mip levels, in the pages of one array texture. `shaders/atlas.wgsl`
//! reads it.
//!
//! A picture is put into spare room when it is first needed. When there is none, the texture is replaced by a larger
//! one, and the GPU copies the old into it. So a picture never moves.

mod mipmaps;
mod spare_room;
mod table;

use std::{cmp::Reverse, collections::BTreeSet};

use glam::UVec3;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use wadscope_geometry::World;
use wadscope_wad::{Picture, Textures};

pub(super) use self::table::PictureTable;
use self::{
    mipmaps::{block_size, paint_block, size_that_fits},
    spare_room::SpareRoom,
    table::Placement,
};
use crate::{render::Gpu, view::pictures::PictureSource};

/// No page is wider or taller than this, which is wgpu's default limit.
pub(super) const LARGEST_SIDE: u32 = 8192;
/// Pictures are painted and uploaded in batches of about so many texels, so that they are never all in memory twice.
const TEXELS_PER_BATCH: u32 = 1 << 20;

pub(super) struct Atlas {
    pub(super) table: PictureTable,
    pub(super) texture: wgpu::Texture,
    spare_room: SpareRoom,
    requested: Requested,
}

impl Atlas {
    pub(super) fn new(gpu: &Gpu, largest_side: u32) -> Self {
        Self {
            table: PictureTable::default(),
            texture: create_texture(gpu, UVec3::ONE),
            spare_room: SpareRoom::new(largest_side),
            requested: Requested::default(),
        }
    }

    /// Appends those of `sources` that it lacks.
    pub(super) fn add(&mut self, gpu: &Gpu, world: &World, sources: impl Iterator<Item = PictureSource>) {
        let textures = world.textures();
        let mut missing = self.requested.add(textures, sources);
        missing.retain(|source| !self.table.contains(*source));
        if missing.is_empty() {
            return;
        }
        let largest_side = self.spare_room.largest_side();
        let with_size = |source: PictureSource| (source, size_that_fits(source.size(textures), largest_side));
        let mut missing: Vec<_> = missing.into_par_iter().map(with_size).collect();
        missing.sort_by_key(|(_, size)| Reverse(size.y));

        // All are placed before any is painted, so that the texture is replaced once at most.
        let extent_before = self.spare_room.extent();
        let first_new = self.table.len();
        for (source, size) in missing {
            let corner = self.spare_room.allocate(block_size(size));
            self.table.push(source, Placement { corner, size });
        }
        if first_new == 0 || self.spare_room.extent() != extent_before {
            let larger = create_texture(gpu, self.spare_room.extent());
            if first_new > 0 {
                gpu.copy_layers(&self.texture, &larger, extent_before.z);
            }
            self.texture = larger;
        }
        self.paint(gpu, world, &self.table.pictures()[first_new..]);
    }

    fn paint(&self, gpu: &Gpu, world: &World, mut pictures: &[(PictureSource, Placement)]) {
        loop {
            let mut texels = 0;
            let count = pictures.iter().position(|(_, placement)| {
                let is_full = texels > TEXELS_PER_BATCH;
                texels += placement.size.element_product();
                is_full
            });
            let (batch, rest) = pictures.split_at(count.unwrap_or(pictures.len()));
            batch.par_iter().for_each(|(source, placement)| self.upload(gpu, *placement, &source.as_drawn(world)));
            if rest.is_empty() {
                return;
            }
            gpu.flush_uploads();
            pictures = rest;
        }
    }

    /// Replaces a picture with another of the same size.
    pub(super) fn repaint(&self, gpu: &Gpu, source: PictureSource, picture: &Picture) {
        self.table.placement(source).into_iter().for_each(|placement| self.upload(gpu, placement, picture));
    }

    /// Replaces a picture's largest level with a texture of the same size.
    pub(super) fn copy_in(&self, gpu: &Gpu, source: PictureSource, from: &wgpu::Texture) {
        if let Some(placement) = self.table.placement(source) {
            gpu.paste(from, &self.texture, placement.inside_border());
        }
    }

    fn upload(&self, gpu: &Gpu, placement: Placement, picture: &Picture) {
        let texels = paint_block(picture, placement.size);
        gpu.write_texels(&self.texture, placement.corner, block_size(placement.size).x, &texels);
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
