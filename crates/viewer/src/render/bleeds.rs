//! Flats that bleed over holes, and those that go on to a horizon.
//!
//! Each corner of the hole is moved toward the eye until it meets the flat's plane. That polygon covers the same pixels,
//! and is textured and lit as a part of the flat. It keeps the depth of the hole, so it hides nothing in front of that.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use wadscope_geometry::{EndlessFlat, Surface};

use crate::render::mesh::Vertex;

/// An endless flat ends this many times further off than the wall that it is seen through.
const FURTHEST_RATIO: f64 = 16384.0;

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

    /// Turns points of a horizon's opening into vertices. They must lie on the flat's side of the eye.
    pub(super) fn toward(endless: EndlessFlat<'_>, flat_record: u32, eye: DVec3) -> impl Fn(&DVec3) -> Self {
        let vertex_on_flat = Vertex::on(endless.flat, flat_record);
        let to_flat = (endless.height - eye.z).abs().max(FURTHEST_RATIO.recip());
        move |on_opening| {
            let distance_ratio = (to_flat / (on_opening.z - eye.z).abs()).min(FURTHEST_RATIO);
            Self {
                on_flat: vertex_on_flat(&eye.lerp(*on_opening, distance_ratio)),
                on_hole: on_opening.as_vec3().into(),
                distance_ratio: distance_ratio as f32,
            }
        }
    }
}
