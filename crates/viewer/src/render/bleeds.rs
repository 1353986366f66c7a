//! Flats that bleed over holes.
//!
//! Each corner of the hole is moved toward the eye until it meets the flat's plane. That polygon covers the same pixels,
//! and is textured and lit as a part of the flat. It keeps the depth of the hole, so it hides nothing in front of that.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use wadscope_geometry::Surface;

use crate::render::mesh::Vertex;

/// What `bleed_vertex` takes in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct BleedVertex {
    on_flat: Vertex,
    on_hole: [f32; 3],
    /// The distance to the flat over the distance to the hole.
    distance_ratio: f32,
}

impl BleedVertex {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Uint32, 3 => Float32x3, 4 => Float32],
    };

    /// The triangles of a hole. `flat` has the record `flat_record`, and must be seen from `eye`.
    pub(super) fn over(hole: &Surface, flat: &Surface, flat_record: u32, eye: DVec3) -> impl Iterator<Item = Self> {
        let height_over_flat = |point: DVec3| flat.normal.dot(point - flat.points()[0]);
        let eye_height = height_over_flat(eye);
        let vertex_on_flat = Vertex::on(flat, flat_record);
        hole.corners().flatten().map(move |on_hole| {
            let distance_ratio = eye_height / (eye_height - height_over_flat(on_hole).min(0.0));
            Self {
                on_flat: vertex_on_flat(&on_hole.lerp(eye, 1.0 - distance_ratio)),
                on_hole: on_hole.as_vec3().into(),
                distance_ratio: distance_ratio as f32,
            }
        })
    }
}
