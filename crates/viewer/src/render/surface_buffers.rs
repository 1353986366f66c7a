//! A map's vertices and surface records on the GPU.
//!
//! A chunk that changes is written afresh into spare room at the end of the buffers, so an update is one write however
//! scattered the chunks are. When that room is used up, the chunks that live in it are packed again.

use anyhow::{Result, ensure};
use wadscope_geometry::{Chunk, World};

use crate::render::{
    Gpu,
    atlas::PictureTable,
    colours::ColourRecord,
    mesh::{Mesh, Offsets, SurfaceRecord, Vertex, lay_out},
};

/// Between these, the spare room is four times the map.
const LEAST_SPARE: Offsets = Offsets { vertex: 1 << 12, record: 1 << 10, colours: 1 << 8 };
const MOST_SPARE: Offsets = Offsets { vertex: 1 << 17, record: 1 << 15, colours: 1 << 15 };

/// A larger map is meshed and uploaded in batches of so many chunks, so that it is never in memory three times over.
const CHUNKS_PER_BATCH: usize = 1 << 16;

/// A map's surfaces, laid out but not yet on the GPU.
pub(super) struct MapMesh {
    chunk_starts: Vec<Offsets>,
    end: Offsets,
    first_batch: Vec<Mesh>,
}

impl MapMesh {
    pub(super) fn new(world: &World, pictures: &PictureTable) -> Self {
        let chunks: Vec<_> = world.chunks().collect();
        let mut chunk_starts = vec![Offsets::default(); chunks.len()];
        let end = lay_out(world, &chunks, Offsets::default(), &mut chunk_starts);
        let first_batch = Mesh::build(world, pictures, &chunks[..chunks.len().min(CHUNKS_PER_BATCH)], &chunk_starts);
        Self { chunk_starts, end, first_batch }
    }
}

pub(super) struct SurfaceBuffers {
    pub(super) vertices: wgpu::Buffer,
    pub(super) records: wgpu::Buffer,
    pub(super) colours: wgpu::Buffer,
    chunk_starts: Vec<Offsets>,
    spare_start: Offsets,
    next_free: Offsets,
    capacity: Offsets,
    /// The chunks that live in the spare room, in order.
    moved: Vec<Chunk>,
}

impl SurfaceBuffers {
    pub(super) fn new(gpu: &Gpu, world: &World, pictures: &PictureTable, mesh: MapMesh) -> Result<Self> {
        let MapMesh { chunk_starts, end, first_batch } = mesh;
        let capacity = Offsets {
            vertex: end.vertex + (LEAST_SPARE.vertex + 4 * end.vertex).min(MOST_SPARE.vertex),
            record: end.record + (LEAST_SPARE.record + 4 * end.record).min(MOST_SPARE.record),
            colours: end.colours + (LEAST_SPARE.colours + 4 * end.colours).min(MOST_SPARE.colours),
        };
        let vertex_bytes = capacity.vertex as usize * size_of::<Vertex>();
        let record_bytes = capacity.record as usize * size_of::<SurfaceRecord>();
        let colour_bytes = capacity.colours as usize * size_of::<ColourRecord>();
        let limits = gpu.device.limits();
        ensure!(
            vertex_bytes as u64 <= limits.max_buffer_size
                && record_bytes.max(colour_bytes) as u64 <= limits.max_storage_buffer_binding_size,
            "{} has {} surfaces, more than the graphics adapter's buffers hold",
            world.map().name,
            end.record
        );
        let buffers = Self {
            vertices: gpu.buffer("vertices", wgpu::BufferUsages::VERTEX, vertex_bytes),
            records: gpu.buffer("surfaces", wgpu::BufferUsages::STORAGE, record_bytes),
            colours: gpu.buffer("colours", wgpu::BufferUsages::STORAGE, colour_bytes),
            chunk_starts,
            spare_start: end,
            next_free: end,
            capacity,
            moved: Vec::new(),
        };
        buffers.write(gpu, first_batch);
        let rest: Vec<_> = world.chunks().skip(CHUNKS_PER_BATCH).collect();
        for batch in rest.chunks(CHUNKS_PER_BATCH) {
            gpu.queue.submit([]);
            let parts = Mesh::build(world, pictures, batch, &buffers.chunk_starts);
            // That frees the staging buffers of the batch before.
            gpu.wait()?;
            buffers.write(gpu, parts);
        }
        Ok(buffers)
    }

    pub(super) fn start_of(&self, chunk: Chunk) -> Offsets {
        self.chunk_starts[chunk.index()]
    }

    /// `changed` must be in order, with each chunk once.
    pub(super) fn update(
        &mut self,
        gpu: &Gpu,
        world: &World,
        pictures: &PictureTable,
        changed: &[Chunk],
    ) -> Result<()> {
        let mut moved = std::mem::take(&mut self.moved);
        moved.extend(changed);
        // A stable sort merges two runs in linear time.
        moved.sort();
        moved.dedup();
        if self.try_write_at(self.next_free, gpu, world, pictures, changed)
            || self.try_write_at(self.spare_start, gpu, world, pictures, &moved)
        {
            self.moved = moved;
        } else {
            *self = Self::new(gpu, world, pictures, MapMesh::new(world, pictures))?;
        }
        Ok(())
    }

    /// Returns whether the chunks fit. If not, they are left without a place.
    fn try_write_at(
        &mut self,
        start: Offsets,
        gpu: &Gpu,
        world: &World,
        pictures: &PictureTable,
        chunks: &[Chunk],
    ) -> bool {
        let end = lay_out(world, chunks, start, &mut self.chunk_starts);
        let fits = end.vertex <= self.capacity.vertex
            && end.record <= self.capacity.record
            && end.colours <= self.capacity.colours;
        if fits {
            self.write(gpu, Mesh::build(world, pictures, chunks, &self.chunk_starts));
            self.next_free = end;
        }
        fits
    }

    fn write(&self, gpu: &Gpu, parts: Vec<Mesh>) {
        for mesh in parts {
            gpu.write(&self.vertices, mesh.start.vertex as usize, &mesh.vertices);
            gpu.write(&self.records, mesh.start.record as usize, &mesh.records);
            gpu.write(&self.colours, mesh.start.colours as usize, &mesh.colours);
        }
    }
}
