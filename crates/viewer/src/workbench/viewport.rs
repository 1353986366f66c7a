//! Where the map is seen from, and how it is shown.

use std::{ops::Range, time::Instant};

use glam::{DVec2, DVec3, UVec2};
use wadscope_geometry::{Viewpoint, World};

use super::{held_keys::HeldKeys, overhead::Overhead};
use crate::{
    export::DEFAULT_PICTURE_SIZE,
    view::{
        camera::{Camera, Lens, default_stretch},
        style::{Filter, Shading, Style},
    },
};

const DEGREES_PER_MOUSE_COUNT: f64 = 0.12;

pub(crate) struct Viewport {
    /// Of the 3D view, which keeps its place while the overhead map is shown.
    pub(crate) viewpoint: Viewpoint,
    pub(crate) overhead: Option<Overhead>,
    /// The overhead map shows which sectors a player can get to.
    pub(crate) shades_reach: bool,
    pub(crate) style: Style,
    /// Of the window, in pixels. The panels lie over the picture, so opening one moves nothing.
    pub(crate) size: UVec2,
    /// `None` is that of the map's game.
    stretch: Option<f64>,
}

impl Viewport {
    pub(super) fn new(style: Style, stretch: Option<f64>) -> Self {
        let viewpoint = Viewpoint { eye: DVec3::ZERO, yaw: 0.0, pitch: 0.0 };
        Self { viewpoint, overhead: None, shades_reach: false, style, size: DEFAULT_PICTURE_SIZE, stretch }
    }

    /// The pixel in the middle.
    pub(crate) fn centre(&self) -> DVec2 {
        self.size.as_dvec2() / 2.0
    }

    pub(super) fn camera(&self, world: Option<&World>, fov: f64) -> Camera {
        if let Some(overhead) = &self.overhead {
            return overhead.camera(self.size);
        }
        let stretch = self.stretch.or(world.map(default_stretch)).unwrap_or(1.0);
        Camera { viewpoint: self.viewpoint, lens: Lens::Perspective { fov }, stretch, size: self.size }
    }

    pub(super) fn shown_style(&self, filter: Option<Filter>) -> Style {
        let mut style = self.style;
        style.filter = filter;
        // From above, slopes show only by their shading.
        if self.overhead.is_some() && style.shading == Shading::Textured {
            style.shading = Shading::Relief;
        }
        style
    }

    pub(super) fn toggle_overhead(&mut self, world: &World) {
        self.overhead = self.overhead.is_none().then(|| Overhead::of_whole(world, self.size));
    }

    pub(super) fn centre_overhead_on(&mut self, point: DVec2) {
        if let Some(overhead) = &mut self.overhead {
            overhead.centre = point;
        }
    }

    /// Standing at the point of the overhead map that is under a pixel.
    pub(super) fn standing_under(&self, world: &World, pixel: DVec2) -> Option<Viewpoint> {
        let point = self.overhead?.point(pixel, self.size);
        let eye = Viewpoint::standing_eye(world, point).unwrap_or(point.extend(self.viewpoint.eye.z));
        Some(Viewpoint { eye, pitch: 0.0, ..self.viewpoint })
    }

    /// Flies, through the portals of `world`, or pans the overhead map.
    pub(super) fn steer(&mut self, world: Option<&World>, keys: &HeldKeys, during: &Range<Instant>, speed: f64) {
        if let Some(overhead) = &mut self.overhead {
            return overhead.pan(keys.displacement(during, 1.0));
        }
        let from = self.viewpoint.eye;
        keys.fly(&mut self.viewpoint, during, speed);
        if let Some(world) = world {
            let start = Viewpoint { eye: from, ..self.viewpoint };
            self.viewpoint = start.flown_to(world, self.viewpoint.eye, |kind| self.style.opens(kind));
        }
    }

    /// `counts` is the mouse's own motion, right and down.
    pub(super) fn look(&mut self, counts: DVec2) {
        let degrees = counts * DEGREES_PER_MOUSE_COUNT;
        self.viewpoint.yaw = (self.viewpoint.yaw - degrees.x).rem_euclid(360.0);
        self.viewpoint.pitch = (self.viewpoint.pitch - degrees.y).clamp(-90.0, 90.0);
    }
}
