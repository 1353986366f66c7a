//! Point lights, binned twice: by the sectors that each can get into, and by the boxes of the view that it reaches.
//! A pixel works only through the lights that are in both its sector and its box.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, IVec2, UVec3};
use rustc_hash::FxHashMap;
use wadscope_geometry::{Light, Rect, Surface, Visibility, World};
use wadscope_wad::SectorId;

use super::Gpu;
use crate::view::camera::{Camera, Tile};

/// One for each bit of a mask. Of more, the nearest are used. This and the next three are also in `shaders/light.wgsl`.
const MOST: usize = 128;
/// Columns, rows and slices.
pub(super) const CLUSTERS: UVec3 = UVec3::new(32, 18, 24);
const SLICES_PER_DOUBLING: f64 = 3.0;
const NEAREST_SLICE: f64 = 32.0;

type Mask = u128;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Lamp {
    position: [f32; 3],
    per_radius_squared: f32,
    colour: [f32; 4],
}

pub(super) struct Lamps {
    pub(super) buffer: wgpu::Buffer,
    pub(super) clusters: wgpu::Texture,
    lights: Vec<Light>,
    rooms: FxHashMap<SectorId, Mask>,
}

impl Lamps {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        Self {
            buffer: gpu.buffer("lamps", wgpu::BufferUsages::UNIFORM, MOST * size_of::<Lamp>()),
            clusters: gpu.texture(
                "clusters",
                UVec3::new(CLUSTERS.x, CLUSTERS.y * CLUSTERS.z, 1),
                wgpu::TextureFormat::Rgba32Uint,
                usage,
            ),
            lights: Vec::new(),
            rooms: FxHashMap::default(),
        }
    }

    /// Takes the nearest of the lights that get into a sector in sight.
    pub(super) fn gather(
        &mut self,
        world: &World,
        visibility: &Visibility,
        eye: DVec3,
        lights: impl Iterator<Item = Light>,
    ) {
        let mut lights: Vec<_> = lights.filter(|light| light.radius > 0.0).collect();
        lights.sort_by(|a, b| (a.position.distance(eye) - a.radius).total_cmp(&(b.position.distance(eye) - b.radius)));
        self.lights.clear();
        self.rooms.clear();
        for light in lights.into_iter().take(16 * MOST) {
            let rooms = world.sectors_lit_by(&light);
            if self.lights.len() < MOST && rooms.iter().any(|room| visibility.sees(world.sector_chunk(*room))) {
                rooms.into_iter().for_each(|room| *self.rooms.entry(room).or_default() |= 1 << self.lights.len());
                self.lights.push(light);
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lights.is_empty()
    }

    /// Whether any light may fall on a surface.
    pub(super) fn reach(&self, surface: &Surface) -> bool {
        let Some(mask) = self.rooms.get(&surface.lighting.room) else { return false };
        let bounds = Rect::around(surface.points().iter().map(|point| point.truncate()));
        self.lights.iter().enumerate().any(|(index, light)| {
            let (height, centre) =
                (surface.normal.dot(light.position - surface.points()[0]), light.position.truncate());
            mask >> index & 1 != 0
                && (0.0..light.radius).contains(&height)
                && centre.distance(centre.clamp(bounds.min, bounds.max)) < light.radius
        })
    }

    pub(super) fn upload(&self, gpu: &Gpu, sector_lamps: &wgpu::Buffer, sectors: usize, camera: &Camera, tile: Tile) {
        if self.lights.is_empty() {
            return;
        }
        let mut masks = vec![0; sectors];
        self.rooms.iter().for_each(|(room, mask)| masks[usize::from(*room)] = *mask);
        gpu.write::<Mask>(sector_lamps, 0, &masks);

        let eye = camera.viewpoint.eye;
        let lamp = |light: &Light| Lamp {
            position: (light.position - eye).as_vec3().into(),
            per_radius_squared: light.radius.powi(-2) as f32,
            colour: light.colour.extend(0.0).into(),
        };
        gpu.write(&self.buffer, 0, &self.lights.iter().map(lamp).collect::<Vec<_>>());
        gpu.write_rows(&self.clusters, 0, 0, &self.bin(camera, tile));
    }

    fn bin(&self, camera: &Camera, tile: Tile) -> Vec<Mask> {
        let mut clusters = vec![0; CLUSTERS.element_product() as usize];
        let (to_view, to_clip, grid) = (camera.to_view(), camera.to_clip(tile), CLUSTERS.truncate().as_dvec2());
        let slice_start = |slice: u32| NEAREST_SLICE * (f64::from(slice) / SLICES_PER_DOUBLING).exp2();
        for (index, light) in self.lights.iter().enumerate() {
            let (centre, radius) = (
                to_view.transform_point3(light.position - camera.viewpoint.eye),
                light.radius * camera.stretch.max(1.0),
            );
            for slice in 0..CLUSTERS.z {
                // A parallel view has no depth to tell by, so all of it is in the first slice.
                let [near, far] = match (camera.frustum(), slice) {
                    (None, 0) => [centre.z; 2],
                    (None, _) => break,
                    (_, 0) => [1.0, slice_start(1)],
                    _ => [slice_start(slice), if slice + 1 == CLUSTERS.z { f64::MAX } else { slice_start(slice + 1) }],
                };
                let depths = [near.max(centre.z - radius), far.min(centre.z + radius)];
                if depths[0] > depths[1] {
                    continue;
                }
                let across = (radius.powi(2) - (centre.z - centre.z.clamp(near, far)).powi(2)).max(0.0).sqrt();
                let corners = depths
                    .into_iter()
                    .flat_map(|depth| [-across, across].map(|reach| (centre.truncate() + reach).extend(depth)));
                let seen =
                    Rect::around(corners.map(|corner| {
                        (to_clip.project_point3(corner).truncate() * DVec2::new(0.5, -0.5) + 0.5) * grid
                    }));
                let (first, last) = (
                    seen.min.floor().as_ivec2().max(IVec2::ZERO),
                    seen.max.floor().as_ivec2().min(grid.as_ivec2() - 1),
                );
                for row in first.y..=last.y {
                    let start = ((slice * CLUSTERS.y + row as u32) * CLUSTERS.x) as usize;
                    (first.x..=last.x).for_each(|column| clusters[start + column as usize] |= 1 << index);
                }
            }
        }
        clusters
    }
}
