//! One map on the GPU: its surfaces, its pictures, and the small tables that change with time.
//!
//! It starts empty, and each frame adds what it shows. So the first frame of a map waits for nothing that it cannot see.

use anyhow::Result;
use rustc_hash::FxHashMap;
use wadscope_geometry::{
    Appearance, Billboard, Chunk, Lightmaps, Origin, Paint, PointLight, Sky, Surface, World, pictures_used,
};
use wadscope_wad::{PlaneKind, TextureId};

use crate::{
    render::{
        Frame, Gpu,
        atlas::{Atlas, LARGEST_SIDE},
        gpu::GrowingBuffer,
        lightmap_atlas::LightmapAtlas,
        live_pictures::CameraTarget,
        models::ModelBuffers,
        pipelines::Layouts,
        plan::Plan,
        sky,
        surface_buffers::SurfaceBuffers,
    },
    view::{art::Art, pictures::PictureSource, style::Layer},
};

pub(crate) struct GpuScene {
    pub(super) atlas: Atlas,
    pub(super) surfaces: SurfaceBuffers,
    pub(super) models: ModelBuffers,
    /// That of the things whose models it has.
    things_revision: usize,
    /// The atlas has every picture that the map names, and every sprite of its things.
    is_preloaded: bool,
    pub(super) lightmaps: Lightmaps,
    pub(super) lightmap_atlas: LightmapAtlas,
    pub(super) has_sky: bool,
    /// The rule that its pictures were painted by.
    has_solid_texels: bool,
    /// The light level of each sector at the tic that is shown.
    light_levels: Vec<f32>,
    light_level_buffer: wgpu::Buffer,
    picture_buffer: GrowingBuffer,
    skies: Vec<Sky>,
    sky_buffer: GrowingBuffer,
    bound: Option<(Replaceable, wgpu::BindGroup)>,
    shown_tic: Option<u32>,
    /// The tic that each moving picture shows; `None` for its still one.
    pub(super) painted_tics: FxHashMap<TextureId, Option<u32>>,
    pub(super) camera_targets: FxHashMap<TextureId, CameraTarget>,
}

/// The resources that are replaced by larger ones as a scene grows. Each replacement needs a new bind group.
#[derive(PartialEq)]
struct Replaceable {
    atlas: wgpu::Texture,
    pictures: wgpu::Buffer,
    surfaces: wgpu::Buffer,
    colours: wgpu::Buffer,
    skies: wgpu::Buffer,
}

impl GpuScene {
    pub(crate) fn new(gpu: &Gpu, world: &World) -> Self {
        const STORAGE: wgpu::BufferUsages = wgpu::BufferUsages::STORAGE;
        let sectors = world.map().sectors.len();
        Self {
            surfaces: SurfaceBuffers::new(gpu, world),
            atlas: Atlas::new(gpu, LARGEST_SIDE),
            models: ModelBuffers::new(gpu, world.things()),
            things_revision: world.things().revision(),
            is_preloaded: false,
            lightmaps: Lightmaps::default(),
            lightmap_atlas: LightmapAtlas::new(gpu),
            has_sky: world.model().has_sky(),
            has_solid_texels: world.rules().has_solid_texels,
            light_levels: Vec::new(),
            light_level_buffer: gpu.buffer("sectors' light levels", STORAGE, sectors * size_of::<f32>()),
            picture_buffer: GrowingBuffer::new(gpu, "pictures", STORAGE),
            skies: Vec::new(),
            sky_buffer: GrowingBuffer::new(gpu, "skies", STORAGE),
            bound: None,
            shown_tic: None,
            painted_tics: FxHashMap::default(),
            camera_targets: FxHashMap::default(),
        }
    }

    pub(crate) fn picture_count(&self) -> usize {
        self.atlas.table.len()
    }

    /// Drops what has changed in a world since the last call.
    pub(crate) fn follow(&mut self, gpu: &Gpu, world: &mut World) {
        let mut changed = world.take_rebuilt();
        if self.has_solid_texels != world.rules().has_solid_texels {
            *self = Self::new(gpu, world);
            return;
        }
        if self.things_revision != world.things().revision() {
            self.things_revision = world.things().revision();
            self.models = ModelBuffers::new(gpu, world.things());
            self.is_preloaded = false;
        }
        if changed.is_empty() {
            return;
        }
        changed.sort_unstable();
        changed.dedup();
        self.surfaces.forget(&changed);
        self.lightmaps.forget(world, &changed);
        self.has_sky = self.has_sky || changed.iter().flat_map(|chunk| world.surfaces(*chunk)).any(Surface::is_sky);
        self.shown_tic = None;
    }

    /// Adds the pictures of the whole map, so that no later frame stops for one. This is for after the first frame.
    pub(crate) fn preload_pictures(&mut self, gpu: &Gpu, world: &World) {
        if std::mem::replace(&mut self.is_preloaded, true) {
            return;
        }
        let names = pictures_used(world.map(), world.info());
        let textures = names.iter().filter_map(|(usage, name)| world.textures().find(*usage, name));
        let worn = textures.map(|texture| PictureSource::Texture(texture.id));
        let sprites =
            world.things().pictures().map(|(sprite, recolouring)| PictureSource::of_skin(Some(sprite), recolouring));
        self.add_pictures(gpu, world, Art::all().map(PictureSource::Art).chain(worn).chain(sprites));
        gpu.queue.submit([]);
    }

    /// Adds all that a plan's views may show.
    pub(super) fn add_in_sight(&mut self, gpu: &Gpu, world: &World, frame: &Frame, plan: &Plan) -> Result<()> {
        let mut chunks: Vec<_> = plan.chunks().collect();
        world.build_surfaces(chunks.iter().copied());
        let surfaces = plan.chunks().flat_map(|chunk| world.surfaces(chunk));
        surfaces.for_each(|surface| chunks.extend(chunks_shown_on(world, surface, frame)));

        let mut pictures: Vec<_> = world.model().skies().iter().map(PictureSource::of_sky).collect();
        for view in plan.views.iter().filter(|_| !self.is_preloaded && !frame.style.hides(Layer::Things)) {
            let billboards = view.visibility.billboards(world, view.camera.vantage(), frame.style.things);
            billboards.for_each(|billboard| pictures.extend(self.pictures_of(&billboard)));
        }
        self.add(gpu, world, &chunks, pictures)?;
        if self.skies != world.model().skies() {
            self.skies = world.model().skies().to_vec();
            self.sky_buffer.fill(gpu, &sky::records(world, &self.atlas.table));
        }
        Ok(())
    }

    /// Adds some chunks with their pictures, and some other pictures.
    pub(crate) fn add(
        &mut self,
        gpu: &Gpu,
        world: &World,
        chunks: &[Chunk],
        pictures: Vec<PictureSource>,
    ) -> Result<()> {
        let missing: Vec<_> = chunks.iter().filter(|chunk| !self.surfaces.holds(**chunk)).collect();
        let worn =
            missing.iter().flat_map(|chunk| world.surfaces(**chunk)).map(|surface| PictureSource::of(world, surface));
        self.add_pictures(gpu, world, worn.chain(pictures));
        self.surfaces.add(gpu, world, &self.atlas.table, chunks)
    }

    fn add_pictures(&mut self, gpu: &Gpu, world: &World, sources: impl Iterator<Item = PictureSource>) {
        let count_before = self.picture_count();
        self.atlas.add(gpu, world, sources);
        if self.picture_count() > count_before {
            self.shown_tic = None;
        }
    }

    /// Its sprite, and the skins of its model.
    fn pictures_of(&self, billboard: &Billboard) -> impl Iterator<Item = PictureSource> {
        let meshes = billboard.model.into_iter().flat_map(|model| self.models.meshes(model));
        let skins = meshes.map(|(_, skin)| PictureSource::of_skin(*skin, billboard.recolouring));
        skins.chain([PictureSource::of_billboard(billboard)])
    }

    /// Sets the two tables through which pictures and lights change over time. No geometry is touched.
    pub(crate) fn show_tic(&mut self, gpu: &Gpu, appearance: Appearance) {
        if self.shown_tic.replace(appearance.tic) == Some(appearance.tic) {
            return;
        }
        self.picture_buffer.fill(gpu, &self.atlas.table.records(appearance));
        let mut levels: Vec<_> = appearance.world.map().sectors.iter().map(|sector| sector.light as f32).collect();
        for (sector, level) in appearance.changing_lights() {
            levels[usize::from(sector)] = level as f32;
        }
        if levels != self.light_levels {
            gpu.write(&self.light_level_buffer, 0, &levels);
            self.light_levels = levels;
        }
    }

    /// Works out the point light on the chunks that a frame shows, in all of its views.
    pub(super) fn light(&mut self, gpu: &Gpu, world: &World, frame: &Frame, in_sight: impl Iterator<Item = Chunk>) {
        let shows_shadows = !frame.style.hides(Layer::Shadows);
        let as_shown = |mut light: PointLight| {
            light.casts_shadows &= shows_shadows;
            light
        };
        let lights = frame.simulation.point_lights(world, frame.fraction).take_while(|_| !frame.style.full_bright);
        let is_present =
            |light: &PointLight| light.carrier.is_none_or(|id| world.things().is_admitted(id, frame.style.things));
        self.lightmaps.set_lights(world, lights.filter(is_present).map(as_shown));
        self.lightmaps.prepare(world, in_sight);
        self.lightmap_atlas.show(gpu, &self.lightmaps, &self.surfaces);
    }

    pub(super) fn bind_group(&mut self, gpu: &Gpu, layouts: &Layouts) -> &wgpu::BindGroup {
        let current = Replaceable {
            atlas: self.atlas.texture.clone(),
            pictures: self.picture_buffer.buffer.clone(),
            surfaces: self.surfaces.records.clone(),
            colours: self.surfaces.colours.clone(),
            skies: self.sky_buffer.buffer.clone(),
        };
        self.bound.take_if(|(bound, _)| *bound != current);
        let (_, bind_group) = self.bound.get_or_insert_with(|| {
            let atlas = self.atlas.view();
            let resources = [
                current.pictures.as_entire_binding(),
                self.light_level_buffer.as_entire_binding(),
                wgpu::BindingResource::TextureView(&atlas),
                current.surfaces.as_entire_binding(),
                current.skies.as_entire_binding(),
                current.colours.as_entire_binding(),
            ];
            let bind_group = gpu.bind(&layouts.scene, &resources);
            (current, bind_group)
        });
        bind_group
    }
}

/// A hole or a horizon shows a flat whose own chunk may be out of sight.
fn chunks_shown_on(world: &World, surface: &Surface, frame: &Frame) -> impl Iterator<Item = Chunk> {
    let mut flats = [None; 3];
    if surface.paint == Paint::Hole {
        flats[0] = world.flat_bleeding_over(surface);
    }
    if world.model().has_portals() {
        let endless = |kind| Some(world.endless_flat(surface, kind, frame.camera.viewpoint.eye)?.flat);
        flats[1..].copy_from_slice(&PlaneKind::BOTH.map(endless));
    }
    flats.into_iter().flatten().filter_map(|flat| match flat.origin {
        Origin::Flat { sector, .. } => Some(world.sector_chunk(sector)),
        Origin::Wall { .. } => None,
    })
}
