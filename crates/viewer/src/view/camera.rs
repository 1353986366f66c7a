//! From the map to the screen and back.

use std::{fmt, str::FromStr};

use glam::{DMat4, DVec2, DVec3, DVec4, UVec2};
use wadscope_geometry::{Frustum, Ray, Viewpoint, World};
use wadscope_wad::limits;

/// Nothing nearer to the eye is drawn.
pub(crate) const NEAR: f64 = 1.0;
/// How far a parallel view reaches before and behind its centre.
const PARALLEL_DEPTH: f64 = 131_072.0;
/// So far back that every ray of a parallel view seems to come from there.
const PARALLEL_VANTAGE: f64 = 1e9;
/// Pixels count down the picture, and view space counts up.
const FLIP_Y: DVec2 = DVec2::new(1.0, -1.0);
pub(crate) const DEFAULT_FOV: f64 = 90.0;
pub(crate) const FOV_RANGE: std::ops::RangeInclusive<f64> = 1.0..=170.0;

pub(crate) fn default_stretch(world: &World) -> f64 {
    world.rules().pixel_aspect
}

/// A viewpoint as `X,Y,Z,YAW,PITCH`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pose(pub(crate) Viewpoint);

/// `N` finite numbers between commas.
pub(crate) fn numbers<const N: usize>(text: &str, form: &str) -> Result<[f64; N], String> {
    let parse = |word: &str| word.trim().parse().ok().filter(|number: &f64| number.abs() <= 8.0 * limits::COORDINATE);
    let parsed: Option<Vec<f64>> = text.split(',').map(parse).collect();
    parsed
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("expected {form}, each a number within 8000000 of zero"))
}

impl FromStr for Pose {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let [x, y, z, yaw, pitch] = numbers(text, "X,Y,Z,YAW,PITCH")?;
        Ok(Self(Viewpoint { eye: DVec3::new(x, y, z), yaw, pitch: pitch.clamp(-90.0, 90.0) }))
    }
}

impl fmt::Display for Pose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Viewpoint { eye, yaw, pitch } = self.0;
        // Adding zero turns -0 into 0.
        let rounded = |number: f64| (number * 1000.0).round() / 1000.0 + 0.0;
        let [x, y, z] = eye.to_array().map(rounded);
        let yaw = rounded(yaw.rem_euclid(360.0));
        let pitch = rounded(pitch);
        write!(f, "{x},{y},{z},{yaw},{pitch}")
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Lens {
    /// The horizontal field of view, in degrees.
    Perspective { fov: f64 },
    /// The viewpoint's eye is the middle of the picture.
    Parallel { pixels_per_unit: f64 },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Camera {
    pub(crate) viewpoint: Viewpoint,
    pub(crate) lens: Lens,
    /// Heights are multiplied by this.
    pub(crate) stretch: f64,
    /// Of the whole picture, in pixels.
    pub(crate) size: UVec2,
}

/// A part of a camera's picture, in pixels from its top left.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Tile {
    pub(crate) corner: UVec2,
    pub(crate) size: UVec2,
}

impl Camera {
    pub(crate) fn whole(&self) -> Tile {
        Tile { corner: UVec2::ZERO, size: self.size }
    }

    /// The pitch in stretched space that looks at what the viewpoint looks at.
    fn pitch(&self) -> f64 {
        let (sin, cos) = self.viewpoint.pitch.to_radians().sin_cos();
        (sin * self.stretch).atan2(cos)
    }

    /// From a point relative to the eye to its distances right, up and ahead.
    pub(crate) fn to_view(self) -> DMat4 {
        let (sin, cos) = self.pitch().sin_cos();
        let heading = self.viewpoint.heading();
        let right = self.viewpoint.right().extend(0.0);
        let up = (heading * -sin).extend(cos * self.stretch);
        let ahead = (heading * cos).extend(sin * self.stretch);
        DMat4::from_cols(right.extend(0.0), up.extend(0.0), ahead.extend(0.0), DVec4::W).transpose()
    }

    pub(crate) fn is_perspective(&self) -> bool {
        matches!(self.lens, Lens::Perspective { .. })
    }

    /// Pixels per unit: at a distance of 1, for a perspective.
    fn focal_length(&self) -> f64 {
        match self.lens {
            Lens::Perspective { fov } => f64::from(self.size.x) / 2.0 / (fov.to_radians() / 2.0).tan(),
            Lens::Parallel { pixels_per_unit } => pixels_per_unit,
        }
    }

    /// From view space to the clip space of a tile. Depth is reversed, and a perspective has no far plane.
    pub(crate) fn to_clip(self, tile: Tile) -> DMat4 {
        let scale = 2.0 * self.focal_length() / tile.size.as_dvec2();
        let twice_tile_centre = (2 * tile.corner + tile.size).as_dvec2();
        let shift = (self.size.as_dvec2() - twice_tile_centre) / tile.size.as_dvec2() * FLIP_Y;
        let per_x = DVec4::X * scale.x;
        let per_y = DVec4::Y * scale.y;
        match self.lens {
            Lens::Perspective { .. } => DMat4::from_cols(per_x, per_y, shift.extend(0.0).extend(1.0), DVec4::Z * NEAR),
            Lens::Parallel { .. } => {
                DMat4::from_cols(per_x, per_y, DVec4::Z * -0.5 / PARALLEL_DEPTH, shift.extend(0.5).extend(1.0))
            }
        }
    }

    pub(crate) fn frustum(&self) -> Option<Frustum> {
        let spread = self.size.as_dvec2() / 2.0 / self.focal_length();
        let frustum = Frustum {
            eye: self.viewpoint.eye,
            yaw: self.viewpoint.yaw.to_radians(),
            pitch: self.pitch(),
            spread,
            stretch: self.stretch,
        };
        self.is_perspective().then_some(frustum)
    }

    /// Where sight comes from: for a parallel view, very far back.
    pub(crate) fn vantage(&self) -> DVec3 {
        let behind_eye = if self.is_perspective() { 0.0 } else { PARALLEL_VANTAGE };
        self.viewpoint.eye - self.viewpoint.forward() * behind_eye
    }

    /// The ray through a point of the picture.
    pub(crate) fn ray(&self, pixel: DVec2) -> Ray {
        let offset = (pixel - self.size.as_dvec2() / 2.0) * FLIP_Y / self.focal_length();
        let to_world = |view: DVec3| self.to_view().inverse().transform_vector3(view);
        match self.lens {
            Lens::Perspective { .. } => {
                Ray { origin: self.viewpoint.eye, direction: to_world(offset.extend(1.0)).normalize() }
            }
            Lens::Parallel { .. } => Ray {
                origin: self.viewpoint.eye + to_world(offset.extend(-PARALLEL_DEPTH)),
                direction: to_world(DVec3::Z).normalize(),
            },
        }
    }

    /// Where the visible part of a segment lies in the picture.
    pub(crate) fn project(&self, ends: [DVec3; 2]) -> Option<[DVec2; 2]> {
        let mut ends = ends.map(|end| self.to_view().transform_point3(end - self.viewpoint.eye));
        if self.is_perspective() {
            let [from, to] = ends;
            if from.z < NEAR && to.z < NEAR {
                return None;
            }
            let on_near_plane = from.lerp(to, (NEAR - from.z) / (to.z - from.z));
            ends = ends.map(|end| if end.z < NEAR { on_near_plane } else { end }).map(|end| end / end.z);
        }
        let centre = self.size.as_dvec2() / 2.0;
        Some(ends.map(|end| centre + end.truncate() * FLIP_Y * self.focal_length()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_leads_back_to_its_pixel() {
        let mut random = fastrand::Rng::with_seed(7);
        for round in 0..200 {
            let viewpoint = Viewpoint {
                eye: DVec3::splat(random.f64() * 3e4),
                yaw: random.f64() * 360.0,
                pitch: random.f64() * 180.0 - 90.0,
            };
            let lens = if round % 2 == 0 {
                Lens::Perspective { fov: 30.0 + random.f64() * 120.0 }
            } else {
                Lens::Parallel { pixels_per_unit: 0.25 }
            };
            let camera = Camera {
                viewpoint,
                lens,
                stretch: 1.2,
                size: UVec2::new(random.u32(100..3000), random.u32(100..2000)),
            };
            let pixel = DVec2::new(random.f64(), random.f64()) * camera.size.as_dvec2();
            let [back, _] = camera.project([camera.ray(pixel).at(500.0); 2]).unwrap();
            assert!(back.distance(pixel) < 1e-4, "{camera:?}: {pixel} came back as {back}");
        }
    }

    #[test]
    fn stretch_makes_a_unit_taller_than_wide() {
        let viewpoint = Viewpoint { eye: DVec3::ZERO, yaw: 0.0, pitch: 0.0 };
        let camera =
            Camera { viewpoint, lens: Lens::Perspective { fov: 90.0 }, stretch: 1.2, size: UVec2::new(640, 400) };
        let [pixel, _] = camera.project([DVec3::new(320.0, -100.0, 100.0); 2]).unwrap();
        assert!(pixel.distance(DVec2::new(420.0, 80.0)) < 1e-9, "{pixel}");
    }
}
