//! One map on the GPU: its surfaces, its pictures, and the small tables that change with time.

use anyhow::Result;
use rustc_hash::FxHashMap;
use wadscope_geometry::{Appearance, Chunk, Lightmaps, Paint, PointLight, Sky, Surface, World};
use wadscope_wad::TextureId;

use crate::{
    render::{
        Frame, Gpu,
        atlas::{Atlas, AtlasOptions, AtlasPlan},
        gpu::GrowingBuffer,
        lightmap_atlas::LightmapAtlas,
        live_pictures::CameraTarget,
        models::ModelBuffers,
        pipelines::Layouts,
        sky,
        surface_buffers::{MapMesh, SurfaceBuffers},
    },
    view::{art::Art, pictures::PictureSource, style::Layer},
};

/// All that can be made ready without a GPU, and so while one is starting.
pub(crate) struct PreparedScene {
    atlas: AtlasPlan,
    mesh: MapMesh,
    things_revision: usize,
}

impl PreparedScene {
    pub(crate) fn new(world: &World) -> Self {
        Self::with_options(world, AtlasOptions::CHANGING)
    }

    /// For a world that will not change again, and so needs no spare room in its atlas.
    pub(crate) fn for_a_still(world: &World) -> Self {
        Self::with_options(world, AtlasOptions::STILL)
    }

    pub(super) fn with_options(world: &World, options: AtlasOptions) -> Self {
        let sources = Art::all().map(PictureSource::Art).chain(pictures_needed(world, world.all_surfaces()));
        let atlas = AtlasPlan::new(world.textures(), sources, options);
        Self { mesh: MapMesh::new(world, &atlas.table), atlas, things_revision: world.things().revision() }
    }
}

/// The textures of `surfaces`, and the pictures of every thing and sky.
fn pictures_needed<'a>(
    world: &'a World,
    surfaces: impl Iterator<Item = &'a Surface>,
) -> impl Iterator<Item = PictureSource> {
    let worn = surfaces.filter_map(|surface| if let Paint::Texture(id) = surface.paint { Some(id) } else { None });
    let skies = world.model().skies().iter().map(PictureSource::of_sky);
    let sprites =
        world.things().pictures().map(|(sprite, recolouring)| PictureSource::of_skin(Some(sprite), recolouring));
    worn.map(PictureSource::Texture).chain(sprites).chain(skies)
}

fn is_sky(surface: &Surface) -> bool {
    matches!(surface.paint, Paint::Sky(_))
}

pub(crate) struct GpuScene {
    pub(super) atlas: Atlas,
    pub(super) surfaces: SurfaceBuffers,
    pub(super) models: ModelBuffers,
    /// That of the things whose pictures are in the atlas.
    things_revision: usize,
    pub(super) lightmaps: Lightmaps,
    pub(super) lightmap_atlas: LightmapAtlas,
    pub(super) has_sky: bool,
    /// The rule that its pictures were painted by.
    pub(super) has_solid_texels: bool,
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
    skies: wgpu::Buffer,
}

impl GpuScene {
    pub(super) fn new(gpu: &Gpu, world: &World, prepared: PreparedScene) -> Result<Self> {
        const STORAGE: wgpu::BufferUsages = wgpu::BufferUsages::STORAGE;
        let sectors = world.map().sectors.len();
        let mut scene = Self {
            surfaces: SurfaceBuffers::new(gpu, world, &prepared.atlas.table, prepared.mesh)?,
            atlas: Atlas::new(gpu, world, prepared.atlas),
            models: ModelBuffers::new(gpu, world.things()),
            things_revision: prepared.things_revision,
            lightmaps: Lightmaps::default(),
            lightmap_atlas: LightmapAtlas::new(gpu),
            has_sky: world.all_surfaces().any(is_sky),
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
        };
        scene.update_skies(gpu, world);
        gpu.health().map(|()| scene)
    }

    pub(crate) fn picture_count(&self) -> usize {
        self.atlas.table.len()
    }

    /// Rewrites the chunks that changed, and appends the pictures that they are the first to show.
    pub(super) fn update(&mut self, gpu: &Gpu, world: &World, mut changed: Vec<Chunk>) -> Result<()> {
        let revision = world.things().revision();
        if std::mem::replace(&mut self.things_revision, revision) != revision {
            self.models = ModelBuffers::new(gpu, world.things());
        } else if changed.is_empty() {
            return Ok(());
        }
        changed.sort_unstable();
        changed.dedup();
        let changed_surfaces = || changed.iter().flat_map(|chunk| world.surfaces(*chunk));
        self.atlas.add(gpu, world, pictures_needed(world, changed_surfaces()));
        self.surfaces.update(gpu, world, &self.atlas.table, &changed)?;
        self.lightmaps.forget(world, &changed);
        self.has_sky = self.has_sky || changed_surfaces().any(is_sky);
        self.update_skies(gpu, world);
        self.shown_tic = None;
        gpu.health()
    }

    fn update_skies(&mut self, gpu: &Gpu, world: &World) {
        if self.skies != world.model().skies() {
            self.skies = world.model().skies().to_vec();
            self.sky_buffer.fill(gpu, &sky::records(world, &self.atlas.table));
        }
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
                // It is only ever replaced together with the surfaces.
                self.surfaces.colours.as_entire_binding(),
            ];
            let bind_group = gpu.bind(&layouts.scene, &resources);
            (current, bind_group)
        });
        bind_group
    }
}
