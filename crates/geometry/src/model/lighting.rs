//! Sector light, and the other kinds of light.

use glam::{DVec3, Vec3};
use wadscope_wad::SectorId;

use crate::math::Plane;

/// How a light level and a distance become a row of the game's colormap.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct LightCurve {
    /// Light levels are rounded down to a multiple of this.
    pub step: f32,
    /// The row of level 0, far away.
    pub darkest_row: f32,
}

impl LightCurve {
    /// Row 0 shows colours as they are stored, and each further row takes an equal share of them away.
    pub const ROWS: f32 = 32.0;
    pub const LEVELS_PER_ROW: f32 = 4.0;
    /// Divided by a distance, this is how many rows brighter a surface is than far away.
    pub const NEARNESS: f32 = 1280.0;
    pub const MOST_ROWS_GAINED: f32 = 23.5;

    /// `distance` is measured along the direction of view.
    pub fn row(&self, level: i32, distance: f32) -> f32 {
        let level = (level.clamp(0, 255) as f32 / self.step).floor() * self.step;
        let gained = (Self::NEARNESS / distance).min(Self::MOST_ROWS_GAINED);
        (self.darkest_row - level / Self::LEVELS_PER_ROW - gained).clamp(0.0, Self::ROWS - 1.0)
    }
}

/// A point light.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Light {
    pub position: DVec3,
    /// It lights nothing further away.
    pub radius: f64,
    pub colour: Vec3,
}

/// An index into a map's tints.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TintId(pub(crate) u32);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lighting {
    pub level: LightLevel,
    pub(crate) tint: TintId,
    /// The sector whose air it is in, for dynamic lights.
    pub room: SectorId,
}

/// The light of `source`, which may blink, plus `offset`; without a source, just `offset`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LightLevel {
    pub source: Option<SectorId>,
    pub offset: i16,
}

impl LightLevel {
    pub(crate) fn of(sector: SectorId) -> Self {
        Self { source: Some(sector), offset: 0 }
    }

    pub(crate) fn plus(self, offset: i32) -> Self {
        Self { offset: offset.saturating_add(self.offset.into()).clamp(-512, 512) as i16, ..self }
    }

    pub(crate) fn fixed(level: i32) -> Self {
        Self { source: None, offset: 0 }.plus(level)
    }
}

/// The light that a liquid throws on the walls above it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Glow {
    pub colour: Vec3,
    pub liquid: Plane,
}

impl Glow {
    /// How far up a wall it reaches.
    pub const HEIGHT: f64 = 64.0;
}
