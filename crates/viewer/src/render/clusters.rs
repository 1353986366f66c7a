//! The view cut into boxes, each with the point lights that reach it.

use std::ops::RangeInclusive;

use glam::{DMat4, DVec2, DVec3, IVec2, UVec3};
use wadscope_geometry::{Light, Rect};

use crate::view::camera::{Camera, NEAR, Tile};

/// Columns, rows, and slices by depth.
pub(super) const CLUSTERS: UVec3 = UVec3::new(32, 18, 24);
/// Slices grow with distance: so many of them double the depth, starting from that of the nearest.
pub(super) const SLICES_PER_DOUBLING: f64 = 3.0;
pub(super) const NEAREST_SLICE: f64 = 32.0;

/// A bit for each point light.
pub(super) type LightMask = u128;

/// The mask of each cluster: row by row, and slice by slice.
pub(super) fn bin(lights: &[Light], camera: &Camera, tile: Tile) -> Vec<LightMask> {
    let mut masks = vec![0; CLUSTERS.element_product() as usize];
    let to_view = camera.to_view();
    let to_clip = camera.to_clip(tile);
    // A parallel view has no depth to tell by, so all of it is in the first slice.
    let slices = if camera.is_perspective() { CLUSTERS.z } else { 1 };
    for (index, light) in lights.iter().enumerate() {
        let centre = to_view.transform_point3(light.position - camera.viewpoint.eye);
        let radius = light.radius * camera.stretch.max(1.0);
        for slice in 0..slices {
            let depths = if camera.is_perspective() { depths_of(slice) } else { centre.z..=centre.z };
            let Some(reached) = cells_reached(centre, radius, depths, to_clip) else { continue };
            let first = reached.min.floor().as_ivec2().max(IVec2::ZERO);
            let last = reached.max.floor().as_ivec2().min(CLUSTERS.truncate().as_ivec2() - 1);
            for row in first.y..=last.y {
                let row_start = ((slice * CLUSTERS.y + row as u32) * CLUSTERS.x) as usize;
                for column in first.x..=last.x {
                    masks[row_start + column as usize] |= 1 << index;
                }
            }
        }
    }
    masks
}

fn depths_of(slice: u32) -> RangeInclusive<f64> {
    let start_of = |slice: u32| NEAREST_SLICE * (f64::from(slice) / SLICES_PER_DOUBLING).exp2();
    let near = if slice == 0 { NEAR } else { start_of(slice) };
    let far = if slice + 1 == CLUSTERS.z { f64::MAX } else { start_of(slice + 1) };
    near..=far
}

/// The columns and rows around the part of a sphere, in view space, that lies within `depths`.
fn cells_reached(centre: DVec3, radius: f64, depths: RangeInclusive<f64>, to_clip: DMat4) -> Option<Rect> {
    let near = depths.start().max(centre.z - radius);
    let far = depths.end().min(centre.z + radius);
    if near > far {
        return None;
    }
    let to_widest_cut = centre.z - centre.z.clamp(near, far);
    let cut_radius = (radius.powi(2) - to_widest_cut.powi(2)).max(0.0).sqrt();
    let corners_at = |depth| [-cut_radius, cut_radius].map(|reach| (centre.truncate() + reach).extend(depth));
    let cell_of = |corner| {
        let on_screen = to_clip.project_point3(corner).truncate() * DVec2::new(0.5, -0.5) + 0.5;
        on_screen * CLUSTERS.truncate().as_dvec2()
    };
    Some(Rect::around([near, far].into_iter().flat_map(corners_at).map(cell_of)))
}
