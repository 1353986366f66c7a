//! The map from straight above.

use glam::{DVec2, DVec3, UVec2};
use wadscope_geometry::{Viewpoint, World};

use crate::view::camera::{Camera, Lens};

/// Pixels a second, by the keys.
const PAN_SPEED: f64 = 900.0;
/// The whole map, with this many units around it, fills this share of the window.
const MARGIN: f64 = 32.0;
const FILLED_SHARE: f64 = 0.85;
/// North is up, but rows of pixels count downwards.
const FLIP_Y: DVec2 = DVec2::new(1.0, -1.0);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Overhead {
    pub(crate) centre: DVec2,
    pub(crate) pixels_per_unit: f64,
}

impl Overhead {
    pub(super) fn of_whole(world: &World, size: UVec2) -> Self {
        let bounds = world.layout().bounds();
        if bounds.is_empty() {
            return Self { centre: DVec2::ZERO, pixels_per_unit: 1.0 };
        }
        Self {
            centre: bounds.centre(),
            pixels_per_unit: FILLED_SHARE * (size.as_dvec2() / bounds.grown(MARGIN).size()).min_element(),
        }
    }

    pub(super) fn camera(&self, size: UVec2) -> Camera {
        Camera {
            viewpoint: Viewpoint { eye: self.centre.extend(0.0), yaw: 90.0, pitch: -90.0 },
            lens: Lens::Parallel { pixels_per_unit: self.pixels_per_unit },
            stretch: 1.0,
            size,
        }
    }

    /// The point under a pixel.
    pub(crate) fn point(&self, pixel: DVec2, size: UVec2) -> DVec2 {
        self.centre + (pixel - size.as_dvec2() / 2.0) * FLIP_Y / self.pixels_per_unit
    }

    pub(crate) fn pixel(&self, point: DVec2, size: UVec2) -> DVec2 {
        size.as_dvec2() / 2.0 + (point - self.centre) * FLIP_Y * self.pixels_per_unit
    }

    pub(super) fn drag(&mut self, pixels: DVec2) {
        self.centre -= pixels * FLIP_Y / self.pixels_per_unit;
    }

    /// What is under `pixel` stays there.
    pub(super) fn zoom(&mut self, factor: f64, pixel: DVec2, size: UVec2) {
        let fixed = self.point(pixel, size);
        self.pixels_per_unit = (self.pixels_per_unit * factor).clamp(1e-4, 64.0);
        self.centre += fixed - self.point(pixel, size);
    }

    /// `seconds` are those for which the keys for right, ahead and up were held.
    pub(super) fn pan(&mut self, seconds: DVec3) {
        self.centre += seconds.truncate() * PAN_SPEED / self.pixels_per_unit;
    }
}
