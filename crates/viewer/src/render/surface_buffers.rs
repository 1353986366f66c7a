//! The vertices and surface records of the chunks that have been in sight.
//!
//! A chunk is written at the end of the buffers when it is first seen, and again when it is seen after a change. So a
//! frame makes one write however scattered its new chunks are. Full buffers grow, unless they mostly hold what has
//! changed since. Then they start again from nothing.

use anyhow::{Result, ensure};
use wadscope_geometry::{Chunk, World};

use crate::render::{
    Gpu,
    atlas::PictureTable,
    colours::ColourRecord,
    mesh::{Mesh, Offsets, SurfaceRecord, Vertex, lay_out},
};

/// A buffer that grows gets at least this much room to spare.
const SPARE_BYTES: usize = 1 << 18;
/// Chunks are meshed and uploaded in batches of so many, so that they are never all in memory three times over.
const CHUNKS_PER_BATCH: usize = 1 << 13;

pub(super) struct SurfaceBuffers {
    pub(super) vertices: wgpu::Buffer,
    pub(super) records: wgpu::Buffer,
    pub(super) colours: wgpu::Buffer,
    is_held: Vec<bool>,
    /// Only those of the chunks that are held mean anything.
    chunk_starts: Vec<Offsets>,
    next_free: Offsets,
}

impl SurfaceBuffers {
    pub(super) fn new(gpu: &Gpu, world: &World) -> Self {
        use wgpu::BufferUsages as Usages;
        Self {
            vertices: gpu.buffer("vertices", Usages::VERTEX | Usages::COPY_SRC, 0),
            records: gpu.buffer("surfaces", Usages::STORAGE | Usages::COPY_SRC, size_of::<SurfaceRecord>()),
            colours: gpu.buffer("colours", Usages::STORAGE | Usages::COPY_SRC, size_of::<ColourRecord>()),
            is_held: vec![false; world.chunks().len()],
            chunk_starts: vec![Offsets::default(); world.chunks().len()],
            next_free: Offsets::default(),
        }
    }

    pub(super) fn holds(&self, chunk: Chunk) -> bool {
        self.is_held[chunk.index()]
    }

    pub(super) fn start_of(&self, chunk: Chunk) -> Offsets {
        debug_assert!(self.holds(chunk));
        self.chunk_starts[chunk.index()]
    }

    pub(super) fn forget(&mut self, changed: &[Chunk]) {
        changed.iter().for_each(|chunk| self.is_held[chunk.index()] = false);
    }

    /// Afterwards it holds all of `wanted`, whose pictures must be in the table. It may drop any other chunk.
    pub(super) fn add(&mut self, gpu: &Gpu, world: &World, pictures: &PictureTable, wanted: &[Chunk]) -> Result<()> {
        let mut missing = self.place(world, wanted);
        let is_full = self.bytes_used().into_iter().any(|(buffer, used)| used as u64 > buffer.size());
        if is_full && self.is_mostly_stale(world) {
            self.is_held.fill(false);
            self.next_free = Offsets::default();
            missing = self.place(world, wanted);
        }
        self.grow(gpu, world)?;
        for (index, batch) in missing.chunks(CHUNKS_PER_BATCH).enumerate() {
            let meshes = Mesh::build(world, pictures, batch, &self.chunk_starts);
            if index > 0 {
                gpu.flush_uploads();
            }
            for mesh in meshes {
                gpu.write(&self.vertices, mesh.start.vertex as usize, &mesh.vertices);
                gpu.write(&self.records, mesh.start.record as usize, &mesh.records);
                gpu.write(&self.colours, mesh.start.colours as usize, &mesh.colours);
            }
        }
        Ok(())
    }

    /// Gives a place to each chunk that has none, even past the end of the buffers. Returns those chunks, in order.
    fn place(&mut self, world: &World, wanted: &[Chunk]) -> Vec<Chunk> {
        let is_new = |chunk: &Chunk| !std::mem::replace(&mut self.is_held[chunk.index()], true);
        let missing: Vec<_> = wanted.iter().copied().filter(is_new).collect();
        self.next_free = lay_out(world, &missing, self.next_free, &mut self.chunk_starts);
        missing
    }

    fn bytes_used(&self) -> [(&wgpu::Buffer, usize); 3] {
        [
            (&self.vertices, self.next_free.vertex as usize * size_of::<Vertex>()),
            (&self.records, self.next_free.record as usize * size_of::<SurfaceRecord>()),
            (&self.colours, self.next_free.colours as usize * size_of::<ColourRecord>()),
        ]
    }

    fn is_mostly_stale(&self, world: &World) -> bool {
        let surfaces = world.chunks().filter(|chunk| self.holds(*chunk)).flat_map(|chunk| world.surfaces(chunk));
        surfaces.fold(Offsets::default(), Offsets::after).vertex < self.next_free.vertex / 2
    }

    /// Each growth costs a copy, so it is in proportion to the size. That keeps the cost of all copies linear.
    fn grow(&mut self, gpu: &Gpu, world: &World) -> Result<()> {
        let limits = gpu.device.limits();
        let grown = |(buffer, used): (&wgpu::Buffer, usize)| {
            if used as u64 <= buffer.size() {
                return Ok(buffer.clone());
            }
            let is_bound = buffer.usage().contains(wgpu::BufferUsages::STORAGE);
            let most = if is_bound { limits.max_storage_buffer_binding_size } else { limits.max_buffer_size } as usize;
            ensure!(used <= most, "{} has more surfaces than the graphics adapter's buffers hold", world.map().name);
            let wanted = (used + SPARE_BYTES).max(buffer.size() as usize * 3 / 2);
            Ok(gpu.enlarged("surfaces", buffer, wanted.min(most) & !(wgpu::COPY_BUFFER_ALIGNMENT as usize - 1)))
        };
        let [vertices, records, colours] = self.bytes_used().map(grown);
        self.vertices = vertices?;
        self.records = records?;
        self.colours = colours?;
        Ok(())
    }
}
