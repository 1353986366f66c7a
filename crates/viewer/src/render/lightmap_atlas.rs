//! The lightmaps in sight, in one texture.
//!
//! A lightmap that changes is written afresh under the last one, so a frame uploads one strip however many surfaces
//! a stream of bolts lights. When the texture is full, it starts again from the top with those that are in sight.

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};
use glam::{DVec4, UVec2, UVec3, Vec2};
use rustc_hash::FxHashMap;
use wadscope_geometry::{Chunk, Lightmap, Lightmaps};

use crate::render::{Gpu, gpu::GrowingBuffer, surface_buffers::SurfaceBuffers};

/// Not a power of two, whose rows would compete for the same lines of a processor's cache.
const WIDTH: u32 = Lightmap::LONGEST_SIDE + 32;
const LEAST_HEIGHT: u32 = 256;
/// Rows are never quite full, so this leaves as much again.
const MOST_HEIGHT: u32 = 2 * Lightmaps::MOST_TEXELS_IN_SIGHT as u32 / WIDTH;
/// The top row stays dark, for the surfaces that have no lightmap.
const FIRST_ROW: u32 = 1;

/// `Lightmap` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LightmapRecord {
    /// From a point of the map to the texture.
    mapping: [[f32; 4]; 2],
    /// The centres of its first and last texels.
    bounds: [[f32; 2]; 2],
    surface: u32,
    /// How many records there are.
    count: u32,
    padding: [u32; 2],
}

/// A surface, by its place in its chunk.
type SurfaceKey = (Chunk, usize);

struct Placement {
    version: u64,
    corner: UVec2,
}

pub(super) struct LightmapAtlas {
    texture: wgpu::Texture,
    /// In the order of their surfaces' records.
    records: GrowingBuffer,
    uploaded_records: Vec<LightmapRecord>,
    placements: FxHashMap<SurfaceKey, Placement>,
    next_row: u32,
    /// The texels on their way to the texture. It is kept for its memory.
    strip: Vec<[u8; 4]>,
    bound: Option<(wgpu::Texture, wgpu::Buffer, wgpu::BindGroup)>,
}

impl LightmapAtlas {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            texture: texture(gpu, UVec2::splat(FIRST_ROW)),
            records: GrowingBuffer::new(gpu, "lightmaps", wgpu::BufferUsages::STORAGE),
            uploaded_records: Vec::new(),
            placements: FxHashMap::default(),
            next_row: FIRST_ROW,
            strip: Vec::new(),
            bound: None,
        }
    }

    pub(super) fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
        let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let records = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: true },
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let entries = &[entry(0, wgpu::ShaderStages::VERTEX, records), entry(1, wgpu::ShaderStages::FRAGMENT, texture)];
        gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
    }

    pub(super) fn bind_group(&mut self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> &wgpu::BindGroup {
        self.bound.take_if(|(texture, records, _)| *texture != self.texture || *records != self.records.buffer);
        let (.., bind_group) = self.bound.get_or_insert_with(|| {
            let view = self.texture.create_view(&Default::default());
            let resources = [self.records.buffer.as_entire_binding(), wgpu::BindingResource::TextureView(&view)];
            (self.texture.clone(), self.records.buffer.clone(), gpu.bind(layout, &resources))
        });
        bind_group
    }

    /// Whether the surface with this record has a lightmap.
    pub(super) fn lights(&self, surface: u32) -> bool {
        self.uploaded_records.binary_search_by_key(&surface, |record| record.surface).is_ok()
    }

    /// Uploads the lightmaps in sight that it does not have yet.
    pub(super) fn show(&mut self, gpu: &Gpu, lightmaps: &Lightmaps, surfaces: &SurfaceBuffers) {
        let shown: Vec<_> = lightmaps.in_sight().map(|(chunk, index, lightmap)| ((chunk, index), lightmap)).collect();
        let is_missing = |(key, lightmap): &&(SurfaceKey, &Lightmap)| {
            self.placements.get(key).is_none_or(|placement| placement.version != lightmap.version())
        };
        let mut strip = Strip::of(shown.iter().filter(is_missing).copied());
        if self.next_row + strip.size.y > self.texture.height() {
            strip = Strip::of(shown.iter().copied());
            self.start_again(gpu, strip.size.y);
        }
        self.upload(gpu, &strip);

        let size = UVec2::new(self.texture.width(), self.texture.height()).as_vec2();
        let record = |(key @ (chunk, index), lightmap): &(SurfaceKey, &Lightmap)| {
            let surface = surfaces.start_of(*chunk).record + *index as u32;
            Some(LightmapRecord::new(lightmap, surface, self.placements.get(key)?.corner, size))
        };
        let mut records: Vec<_> = shown.iter().filter_map(record).collect();
        records.sort_unstable_by_key(|record| record.surface);
        // A search for a surface without a lightmap must end somewhere.
        records.push(LightmapRecord { surface: u32::MAX, ..Zeroable::zeroed() });
        records[0].count = records.len() as u32;
        if bytemuck::cast_slice::<_, u8>(&records) != bytemuck::cast_slice::<_, u8>(&self.uploaded_records) {
            self.records.fill(gpu, &records);
            self.uploaded_records = records;
        }
    }

    /// Empties the texture, and makes it large enough that `rows` leave room to spare.
    fn start_again(&mut self, gpu: &Gpu, rows: u32) {
        let most = MOST_HEIGHT.min(gpu.device.limits().max_texture_dimension_2d);
        let height = (2 * rows).next_power_of_two().clamp(LEAST_HEIGHT, most);
        if height > self.texture.height() {
            self.texture = texture(gpu, UVec2::new(WIDTH, height));
        }
        self.placements.clear();
        self.next_row = FIRST_ROW;
    }

    /// What does not fit stays unlit.
    fn upload(&mut self, gpu: &Gpu, strip: &Strip) {
        let width = strip.size.x as usize;
        let rows = strip.size.y.min(self.texture.height() - self.next_row);
        if rows == 0 {
            return;
        }
        let area = width * rows as usize;
        self.strip.resize(area.max(self.strip.len()), [0; 4]);
        for (key, lightmap, corner) in strip.lightmaps.iter().filter(|(_, map, corner)| corner.y + map.size().y <= rows)
        {
            let strip_rows = self.strip.chunks_exact_mut(width).skip(corner.y as usize);
            for (strip_row, row) in strip_rows.zip(lightmap.texels().chunks_exact(lightmap.size().x as usize)) {
                strip_row[corner.x as usize..][..row.len()].copy_from_slice(row);
            }
            let placement = Placement { version: lightmap.version(), corner: corner + UVec2::Y * self.next_row };
            self.placements.insert(*key, placement);
        }
        gpu.write_texels(&self.texture, UVec3::Y * self.next_row, strip.size.x, &self.strip[..area]);
        self.next_row += rows;
    }
}

fn texture(gpu: &Gpu, size: UVec2) -> wgpu::Texture {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    gpu.texture("lightmaps", size.extend(1), wgpu::TextureFormat::Rgba8Unorm, usage)
}

impl LightmapRecord {
    fn new(lightmap: &Lightmap, surface: u32, corner: UVec2, texture_size: Vec2) -> Self {
        let first = corner.as_vec2() + 0.5;
        let last = first + (lightmap.size() - 1).as_vec2();
        let mapping = lightmap.mapping();
        let in_texture =
            |axis: usize| (mapping[axis] + DVec4::W * f64::from(first[axis])).as_vec4() / texture_size[axis];
        Self {
            mapping: [0, 1].map(|axis| in_texture(axis).into()),
            bounds: [first, last].map(|centre| (centre / texture_size).into()),
            surface,
            ..Zeroable::zeroed()
        }
    }
}

/// Lightmaps side by side in rows, tallest first.
struct Strip<'a> {
    lightmaps: Vec<(SurfaceKey, &'a Lightmap, UVec2)>,
    size: UVec2,
}

impl<'a> Strip<'a> {
    fn of(lightmaps: impl Iterator<Item = (SurfaceKey, &'a Lightmap)>) -> Self {
        let mut lightmaps: Vec<_> = lightmaps.map(|(key, lightmap)| (key, lightmap, UVec2::ZERO)).collect();
        lightmaps.sort_by_key(|(_, lightmap, _)| Reverse(lightmap.size().y));
        let mut size = UVec2::ZERO;
        let mut next = UVec2::ZERO;
        for (_, lightmap, corner) in &mut lightmaps {
            if next.x + lightmap.size().x > WIDTH {
                next = UVec2::new(0, size.y);
            }
            *corner = next;
            size = size.max(next + lightmap.size());
            next.x += lightmap.size().x;
        }
        Self { lightmaps, size }
    }
}
