//! One map on the GPU.
//!
//! Its surfaces lie in static buffers. A chunk that changes is written afresh into spare room at their end, so an
//! update is one write however scattered the chunks are. When that room is used up, it is packed again.

use anyhow::{Result, ensure};
use wadscope_geometry::{Chunk, Paint, World};

use super::{
    Gpu,
    atlas::Atlas,
    mesh::{Mesh, Place, Record, Vertex},
    pipelines::Layouts,
};

/// wgpu's default limit on the side of a texture.
pub(super) const PAGE_SIDE: u32 = 8192;
const SPARE: Place = Place { vertex: 1 << 17, record: 1 << 15 };

/// All that can be made ready without a GPU, and so while one is starting.
pub(crate) struct PreparedScene {
    atlas: Atlas,
    places: Vec<Place>,
    end: Place,
    parts: Vec<(Place, Mesh)>,
}

impl PreparedScene {
    pub(crate) fn new(world: &World) -> Self {
        Self::with_page_side(world, PAGE_SIDE)
    }

    pub(super) fn with_page_side(world: &World, side: u32) -> Self {
        let (atlas, chunks) = (Atlas::new(world, side), world.chunks().collect::<Vec<_>>());
        let mut places = vec![Place::default(); chunks.len()];
        // Record 0 is the sky behind everything.
        let end = Mesh::place(world, &chunks, Place { vertex: 0, record: 1 }, &mut places);
        let parts = Mesh::build(world, &atlas, &chunks, &places);
        Self { parts: parts.expect("the atlas was made for these surfaces"), atlas, places, end }
    }
}

pub(crate) struct GpuScene {
    pub(super) atlas: Atlas,
    pub(super) places: Vec<Place>,
    pub(super) vertices: wgpu::Buffer,
    pub(super) sector_lamps: wgpu::Buffer,
    pub(super) bind_group: wgpu::BindGroup,
    pub(super) has_sky: bool,
    /// The level of each sector at the tic that was last shown.
    pub(super) sector_lights: Vec<f32>,
    records: wgpu::Buffer,
    pictures: wgpu::Buffer,
    light_buffer: wgpu::Buffer,
    /// Where the spare room starts, its first free place, and its end.
    spare: [Place; 3],
    /// The chunks that live in the spare room.
    moved: Vec<Chunk>,
    tic: Option<u32>,
}

impl GpuScene {
    pub(super) fn new(gpu: &Gpu, layouts: &Layouts, world: &World, prepared: PreparedScene) -> Result<Self> {
        use wgpu::BufferUsages as Usage;
        let PreparedScene { atlas, places, end, parts } = prepared;
        let spare = Place {
            vertex: end.vertex + SPARE.vertex.min(4096 + 4 * end.vertex),
            record: end.record + SPARE.record.min(1024 + 4 * end.record),
        };
        let (vertex_bytes, record_bytes) =
            (spare.vertex as usize * size_of::<Vertex>(), spare.record as usize * size_of::<Record>());
        let limits = gpu.device.limits();
        ensure!(
            vertex_bytes as u64 <= limits.max_buffer_size
                && record_bytes as u64 <= limits.max_storage_buffer_binding_size,
            "{} has {} surfaces, more than the graphics adapter's buffers hold",
            world.map().name,
            end.record
        );
        let sectors = world.map().sectors.len();
        let (vertices, records) =
            (gpu.buffer("vertices", Usage::VERTEX, vertex_bytes), gpu.buffer("surfaces", Usage::STORAGE, record_bytes));
        let pictures = gpu.buffer("pictures", Usage::STORAGE, size_of_val(&*atlas.entries_at(world.textures(), 0)));
        let (light_buffer, sector_lamps) = (
            gpu.buffer("sector lights", Usage::STORAGE, 4 * sectors),
            gpu.buffer("sector lamps", Usage::STORAGE, 16 * sectors),
        );
        let atlas_view = atlas.upload(gpu, world.textures());
        let resources = [
            pictures.as_entire_binding(),
            light_buffer.as_entire_binding(),
            sector_lamps.as_entire_binding(),
            wgpu::BindingResource::TextureView(&atlas_view),
            records.as_entire_binding(),
        ];
        let bind_group = gpu.bind(&layouts.stage, &resources);
        gpu.write(&records, 0, Record::of_sky(world, &atlas, 0).as_slice());
        let has_sky = world.all_surfaces().any(|surface| matches!(surface.paint, Paint::Sky(_)));
        let stage = Self {
            atlas,
            places,
            vertices,
            sector_lamps,
            bind_group,
            has_sky,
            sector_lights: Vec::new(),
            records,
            pictures,
            light_buffer,
            spare: [end, end, spare],
            moved: Vec::new(),
            tic: None,
        };
        stage.write(gpu, parts);
        gpu.health().map(|()| stage)
    }

    fn write(&self, gpu: &Gpu, parts: Vec<(Place, Mesh)>) {
        for (place, mesh) in parts {
            gpu.write(&self.vertices, place.vertex as usize, &mesh.vertices);
            gpu.write(&self.records, place.record as usize, &mesh.records);
        }
    }

    /// Rewrites the chunks that changed. Returns false if the stage has to be made anew, for want of room or of a
    /// picture.
    pub(super) fn update(&mut self, gpu: &Gpu, world: &World, mut changed: Vec<Chunk>) -> bool {
        if changed.is_empty() {
            return true;
        }
        changed.sort_unstable();
        changed.dedup();
        self.moved.extend(&changed);
        self.moved.sort();
        self.moved.dedup();
        let [start, free, end] = self.spare;
        for (chunks, from) in [(&changed, free), (&self.moved, start)] {
            let next = Mesh::place(world, chunks, from, &mut self.places);
            if next.vertex <= end.vertex && next.record <= end.record {
                let Some(parts) = Mesh::build(world, &self.atlas, chunks, &self.places) else { return false };
                self.write(gpu, parts);
                (self.spare[1], self.tic) = (next, None);
                return true;
            }
        }
        false
    }

    /// Sets the two tables through which pictures and lights change over time. No geometry is touched.
    pub(super) fn show_tic(&mut self, gpu: &Gpu, world: &World, tic: u32) {
        if self.tic.replace(tic) == Some(tic) {
            return;
        }
        gpu.write(&self.pictures, 0, &self.atlas.entries_at(world.textures(), tic));
        let mut lights: Vec<_> = world.map().sectors.iter().map(|sector| sector.light as f32).collect();
        for (sector, level) in world.flickers(tic) {
            lights[usize::from(sector)] = level as f32;
        }
        if lights != self.sector_lights {
            gpu.write(&self.light_buffer, 0, &lights);
            self.sector_lights = lights;
        }
    }
}
