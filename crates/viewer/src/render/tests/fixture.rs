//! What the tests of pictures share.

use std::{io::Cursor, path::Path};

use glam::{DVec3, UVec2};
use image::{ImageFormat, RgbImage, Rgba, RgbaImage};
use wadscope_geometry::{Controls, Simulation, Viewpoint, World};
use wadscope_sketch::{COLOURS, Sketch, rectangle};
use wadscope_wad::SectorId;

use crate::{
    render::{Frame, Gpu, GpuScene, RenderTarget, Renderer, atlas::Atlas},
    scene::resources::{Resources, Sources},
    view::{
        camera::{Camera, Lens},
        style::{Layer, Style},
    },
};

const SIZE: UVec2 = UVec2::new(256, 144);
pub(super) const ROOM: SectorId = SectorId(0);
pub(super) const EAST_WALL: [[i32; 2]; 2] = [[256, 0], [256, 256]];

pub(super) fn gpu(backends: wgpu::Backends) -> Gpu {
    let flags = wgpu::InstanceFlags::empty();
    let descriptor =
        wgpu::InstanceDescriptor { backends, flags, ..wgpu::InstanceDescriptor::new_without_display_handle() };
    let adapter = pollster::block_on(wgpu::Instance::new(descriptor).request_adapter(&Default::default()));
    Gpu::start(adapter.unwrap()).unwrap()
}

pub(super) fn open(path: &Path) -> Resources {
    Resources::open(&Sources { files: vec![path.into()], ..Sources::default() }).unwrap()
}

pub(super) fn load(resources: &Resources, map: Option<&str>) -> World {
    resources.load(&resources.stack.choose_map(map).unwrap(), |_| ()).unwrap().world
}

/// A map on the GPU, and all that its next picture depends on.
pub(super) struct Fixture {
    pub(super) renderer: Renderer,
    pub(super) world: World,
    pub(super) scene: GpuScene,
    pub(super) simulation: Simulation,
    pub(super) camera: Camera,
    pub(super) style: Style,
    pub(super) culls: bool,
}

impl Fixture {
    pub(super) fn new(gpu: &Gpu, resources: &Resources, map: Option<&str>) -> Self {
        let world = load(resources, map);
        let renderer = Renderer::new(gpu.clone());
        let scene = GpuScene::new(gpu, &world);
        let lens = Lens::Perspective { fov: 90.0 };
        let camera = Camera { viewpoint: Viewpoint::at_start(&world), lens, stretch: 1.0, size: SIZE };
        Self { renderer, world, scene, simulation: Simulation::default(), camera, style: Style::default(), culls: true }
    }

    /// Looks east across a [`room`].
    pub(super) fn of(gpu: &Gpu, sketch: &Sketch) -> Self {
        let mut fixture = Self::new(gpu, &Resources::new(sketch.stack(), Sources::default()), None);
        fixture.style.hide(Layer::Things);
        fixture.camera.viewpoint = Viewpoint { eye: DVec3::new(16.0, 128.0, 64.0), yaw: 0.0, pitch: 0.0 };
        fixture
    }

    pub(super) fn demo(gpu: &Gpu, map: &str) -> Self {
        Self::new(gpu, &Resources::open(&Sources::default()).unwrap(), Some(map))
    }

    /// With atlas pages of at most this size.
    pub(super) fn upload_afresh(&mut self, largest_side: u32) {
        self.scene = GpuScene::new(&self.renderer.gpu, &self.world);
        self.scene.atlas = Atlas::new(&self.renderer.gpu, largest_side);
    }

    /// Runs tics, and has the scene follow each.
    pub(super) fn run(&mut self, tics: u32) {
        for _ in 0..tics {
            self.simulation.step(&mut self.world, &Controls::default());
            self.scene.follow(&self.renderer.gpu, &mut self.world);
        }
    }

    pub(super) fn picture(&mut self) -> RgbImage {
        self.scene.follow(&self.renderer.gpu, &mut self.world);
        let frame = Frame { culls: self.culls, ..Frame::new(self.camera, self.style, &self.simulation) };
        self.renderer.capture(&mut self.scene, &self.world, &frame).unwrap()
    }

    pub(super) fn colour_at(&mut self, point: [f64; 3]) -> [u8; 3] {
        let [pixel, _] = self.camera.project([point.into(); 2]).unwrap();
        self.picture().get_pixel(pixel.x as u32, pixel.y as u32).0
    }

    pub(super) fn draw_calls(&mut self) -> usize {
        let frame = Frame::new(self.camera, self.style, &self.simulation);
        let target = RenderTarget::new(&self.renderer.gpu, SIZE);
        self.renderer.draw(&mut self.scene, &self.world, &frame, self.camera.whole(), &target.0).unwrap().draw_calls
    }
}

/// 256 units square and 128 high.
pub(super) fn room(namespace: &str, light: u8) -> Sketch {
    let mut sketch = Sketch::new(namespace);
    sketch.room(&rectangle([0, 0], [256, 256]), 0, 128);
    sketch.sector(ROOM, &format!("lightlevel = {light};"));
    sketch
}

/// Adds a texture of 64 x 64 texels.
pub(super) fn add_texture(sketch: &mut Sketch, name: &str, texel: impl Fn(u32, u32) -> [u8; 4]) {
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_fn(64, 64, |x, y| Rgba(texel(x, y))).write_to(&mut png, ImageFormat::Png).unwrap();
    sketch.lump("TX_START", []);
    sketch.lump(name, png.into_inner());
    sketch.lump("TX_END", []);
}

/// A texture that tells where on it a pixel is: red grows to the right, and green downward, by 4 for each texel.
pub(super) fn add_gradient(sketch: &mut Sketch, name: &str) {
    add_texture(sketch, name, |x, y| [4 * x as u8, 4 * y as u8, 0, 255]);
}

pub(super) fn colour(name: &str) -> [u8; 3] {
    COLOURS.into_iter().find(|(own, _)| *own == name).unwrap().1
}

pub(super) fn is_alike(a: [u8; 3], b: [u8; 3]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 2)
}

#[track_caller]
pub(super) fn assert_colour(actual: [u8; 3], expected: [u8; 3]) {
    assert!(is_alike(actual, expected), "{actual:?} is not {expected:?}");
}

/// How many pixels differ by more than rounding.
pub(super) fn differences(a: &RgbImage, b: &RgbImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| !is_alike(a.0, b.0)).count()
}
