//! What is asked of the renderer, and what that cost.

use glam::DVec3;
use wadscope_geometry::{Appearance, Sight, Simulation, World};

use crate::view::{camera::Camera, style::Style};

/// One picture to draw of a world.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) camera: Camera,
    pub(crate) style: Style,
    pub(crate) simulation: &'a Simulation,
    /// How far the time is from the last tic to the present one.
    pub(crate) fraction: f64,
    /// Triangles to tint, each with a premultiplied colour.
    pub(crate) highlights: &'a [([DVec3; 3], [u8; 4])],
    /// Only tests switch this off.
    pub(crate) culls: bool,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(camera: Camera, style: Style, simulation: &'a Simulation) -> Self {
        Self { camera, style, simulation, fraction: 1.0, highlights: &[], culls: true }
    }

    pub(crate) fn appearance<'w>(&self, world: &'w World) -> Appearance<'w> {
        self.simulation.appearance(world, self.fraction)
    }

    pub(crate) fn sight(&self) -> Sight {
        match self.camera.frustum().filter(|_| self.culls) {
            None => Sight::Everything,
            Some(frustum) if self.style.opens_walls() => Sight::Frustum(frustum),
            Some(frustum) => Sight::Unobstructed(frustum),
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) triangles: usize,
    pub(crate) draw_calls: usize,
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.triangles += other.triangles;
        self.draw_calls += other.draw_calls;
    }
}
