//! Point lights, binned twice: by the sectors that each can get into, and by the clusters of the view that it reaches.
//! A pixel works only through the lights that are in both its sector and its cluster.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, UVec3};
use rustc_hash::FxHashMap;
use wadscope_geometry::{Light, Rect, Surface, Visibility, World};
use wadscope_wad::SectorId;

use crate::{
    render::{
        Gpu,
        clusters::{self, CLUSTERS, LightMask},
    },
    view::camera::{Camera, Tile},
};

/// Of more, the nearest are used.
pub(super) const MOST_POINT_LIGHTS: usize = LightMask::BITS as usize;
/// So many of the nearest are tested for whether they can be seen.
const MOST_CANDIDATES: usize = 16 * MOST_POINT_LIGHTS;

/// `PointLight` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct PointLightRecord {
    from_eye: [f32; 3],
    inverse_radius_squared: f32,
    colour: [f32; 3],
    padding: f32,
}

pub(super) struct PointLights {
    pub(super) buffer: wgpu::Buffer,
    pub(super) clusters: wgpu::Texture,
    lights: Vec<Light>,
    by_sector: FxHashMap<SectorId, LightMask>,
}

impl PointLights {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let bytes = MOST_POINT_LIGHTS * size_of::<PointLightRecord>();
        let stacked_slices = UVec3::new(CLUSTERS.x, CLUSTERS.y * CLUSTERS.z, 1);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        Self {
            buffer: gpu.buffer("point lights", wgpu::BufferUsages::UNIFORM, bytes),
            clusters: gpu.texture("clusters", stacked_slices, wgpu::TextureFormat::Rgba32Uint, usage),
            lights: Vec::new(),
            by_sector: FxHashMap::default(),
        }
    }

    /// Takes the nearest of the lights that get into a sector in sight.
    pub(super) fn select(
        &mut self,
        world: &World,
        visibility: &Visibility,
        eye: DVec3,
        lights: impl Iterator<Item = Light>,
    ) {
        let distance_to_rim = |light: &Light| light.position.distance(eye) - light.radius;
        let mut candidates: Vec<_> = lights.filter(|light| light.radius > 0.0).collect();
        candidates.sort_by(|a, b| distance_to_rim(a).total_cmp(&distance_to_rim(b)));
        self.lights.clear();
        self.by_sector.clear();
        for light in candidates.into_iter().take(MOST_CANDIDATES) {
            if self.lights.len() == MOST_POINT_LIGHTS {
                break;
            }
            let sectors = light.sectors_reached(world.model());
            if sectors.iter().any(|sector| visibility.sees(world.sector_chunk(*sector))) {
                for sector in sectors {
                    *self.by_sector.entry(sector).or_default() |= 1 << self.lights.len();
                }
                self.lights.push(light);
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lights.is_empty()
    }

    pub(super) fn may_reach(&self, surface: &Surface) -> bool {
        let Some(mask) = self.by_sector.get(&surface.lighting.room) else { return false };
        let bounds = Rect::around(surface.points().iter().map(|point| point.truncate()));
        let is_in_range = |light: &Light| {
            let in_front = surface.normal.dot(light.position - surface.points()[0]);
            let centre = light.position.truncate();
            let from_bounds = centre.distance(centre.clamp(bounds.min, bounds.max));
            (0.0..light.radius).contains(&in_front) && from_bounds < light.radius
        };
        self.lights.iter().enumerate().any(|(index, light)| mask >> index & 1 != 0 && is_in_range(light))
    }

    /// `sector_masks` has a [`LightMask`] for each of the map's `sectors`.
    pub(super) fn upload(&self, gpu: &Gpu, sector_masks: &wgpu::Buffer, sectors: usize, camera: &Camera, tile: Tile) {
        if self.lights.is_empty() {
            return;
        }
        let mut masks: Vec<LightMask> = vec![0; sectors];
        for (sector, mask) in &self.by_sector {
            masks[usize::from(*sector)] = *mask;
        }
        gpu.write(sector_masks, 0, &masks);

        let record = |light: &Light| PointLightRecord {
            from_eye: (light.position - camera.viewpoint.eye).as_vec3().into(),
            inverse_radius_squared: light.radius.powi(-2) as f32,
            colour: light.colour.into(),
            padding: 0.0,
        };
        gpu.write(&self.buffer, 0, &self.lights.iter().map(record).collect::<Vec<_>>());
        gpu.write_texels(&self.clusters, UVec3::ZERO, CLUSTERS.x, &clusters::bin(&self.lights, camera, tile));
    }
}
