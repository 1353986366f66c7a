//! Sector light, and the other kinds of light.

use glam::{DVec3, Vec3};
use wadscope_wad::SectorId;

use crate::math::Plane;

/// A point light.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Light {
    pub position: DVec3,
    /// It lights nothing further away.
    pub radius: f64,
    pub colour: Vec3,
}

/// An index into a map's tints.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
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

/// The light that a liquid throws on the walls above it, in Risen3D.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Glow {
    pub colour: Vec3,
    pub liquid: Plane,
}

impl Glow {
    /// How far up a wall it reaches.
    pub const HEIGHT: f64 = 64.0;
}
