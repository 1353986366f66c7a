//! Colours that are set on single planes, walls and sprites, as in Doom 64, and the glow of floors and ceilings.

use glam::{DVec3, Vec3};
use wadscope_wad::{PlaneKind, SectorId, TextureId};

use super::{LightLevel, Model, Paint};
use crate::math::{PerPlane, Plane};

const FULL_LIGHT: i32 = 255;

/// Turns a texel into `(texel + add) * multiply`, before any light falls on it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct MaterialColour {
    pub multiply: Vec3,
    pub add: Vec3,
}

impl MaterialColour {
    pub const NONE: Self = Self { multiply: Vec3::ONE, add: Vec3::ZERO };
}

/// A floor or ceiling that lights the walls beside it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PlaneGlow {
    /// The light that it adds at the plane.
    pub colour: Vec3,
    /// How far from the plane that has dwindled to nothing.
    pub reach: f64,
}

impl PlaneGlow {
    /// The UDMF fields of its colour and its reach.
    pub(crate) const KEYS: PerPlane<[&str; 2]> =
        PerPlane { floor: ["floorglowcolor", "floorglowheight"], ceiling: ["ceilingglowcolor", "ceilingglowheight"] };
}

/// A wall's colour changes evenly from one plane down to another.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Gradient {
    pub top: Plane,
    pub bottom: Plane,
    /// Takes the place of [`MaterialColour::multiply`] at the bottom.
    pub bottom_colour: Vec3,
}

/// What a surface has beyond its picture and its sector's light. Few have any of it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SurfaceColours {
    pub material: MaterialColour,
    pub gradient: Option<Gradient>,
    pub floor_glow: Option<(PlaneGlow, Plane)>,
    pub ceiling_glow: Option<(PlaneGlow, Plane)>,
    /// Its picture, or a frame of its animation, has a brightmap.
    pub has_brightmap: bool,
}

impl SurfaceColours {
    pub const NONE: Self = Self {
        material: MaterialColour::NONE,
        gradient: None,
        floor_glow: None,
        ceiling_glow: None,
        has_brightmap: false,
    };

    pub(crate) fn unless_none(self) -> Option<Box<Self>> {
        (self != Self::NONE).then(|| Box::new(self))
    }

    /// What the material colour makes of a texel at a point.
    pub fn colour(&self, texel: Vec3, point: DVec3) -> Vec3 {
        let multiply = self.gradient.map_or(self.material.multiply, |gradient| {
            let [top, bottom] = [gradient.top, gradient.bottom].map(|plane| plane.height_at(point.truncate()));
            let share = (top - point.z) / (top - bottom).max(f64::MIN_POSITIVE);
            self.material.multiply.lerp(gradient.bottom_colour, share.clamp(0.0, 1.0) as f32)
        });
        (texel + self.material.add) * multiply
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SectorColours {
    pub(crate) flats: PerPlane<MaterialColour>,
    /// What multiplies its walls at its floor and at its ceiling.
    pub(crate) walls: PerPlane<Vec3>,
    pub(crate) added_to_walls: Vec3,
    pub(crate) sprites: MaterialColour,
    pub(crate) glows: PerPlane<Option<PlaneGlow>>,
}

impl SectorColours {
    pub(crate) const NONE: Self = Self {
        flats: PerPlane { floor: MaterialColour::NONE, ceiling: MaterialColour::NONE },
        walls: PerPlane { floor: Vec3::ONE, ceiling: Vec3::ONE },
        added_to_walls: Vec3::ZERO,
        sprites: MaterialColour::NONE,
        glows: PerPlane { floor: None, ceiling: None },
    };
}

/// From 0xRRGGBB.
pub(crate) fn colour(rgb: i32) -> Vec3 {
    let [_, red, green, blue] = rgb.to_be_bytes().map(f32::from);
    Vec3::new(red, green, blue) / 255.0
}

impl Model {
    pub(crate) fn sector_colours(&self, sector: SectorId) -> &SectorColours {
        self.effects.sectors[sector].colours.as_deref().unwrap_or(&SectorColours::NONE)
    }

    /// The colour of the sprites in a sector.
    pub fn sprite_colour(&self, sector: SectorId) -> MaterialColour {
        let colours = self.effects.sectors.get(sector).and_then(|effects| effects.colours.as_deref());
        colours.map_or(MaterialColour::NONE, |colours| colours.sprites)
    }

    /// The picture that says how much light each texel of a texture or sprite has of its own.
    pub fn brightmap(&self, texture: TextureId) -> Option<TextureId> {
        self.textures.brightmap(texture).filter(|_| self.rules.has_hardware_effects)
    }

    pub(crate) fn has_brightmap(&self, paint: Paint) -> bool {
        let Paint::Texture(id) = paint else { return false };
        self.textures.has_brightmaps()
            && self.textures.frames(id).chain([id]).any(|frame| self.brightmap(frame).is_some())
    }

    /// Whether a flat is never darkened.
    pub(crate) fn is_fullbright(&self, paint: Paint) -> bool {
        let Paint::Texture(id) = paint else { return false };
        self.rules.has_hardware_effects && self.textures.glow(id).is_some_and(|glow| glow.is_fullbright)
    }

    /// A glowing floor lifts a sprite that stands on it halfway to full light, and one above it less.
    pub(crate) fn with_floor_glow(&self, level: LightLevel, sector: SectorId, feet: DVec3) -> LightLevel {
        let Some(glow) = self.sector_colours(sector).glows.floor else { return level };
        let height = feet.z - self.plane(sector, PlaneKind::Floor).height_at(feet.truncate());
        let closeness = (1.0 - height / glow.reach).clamp(0.0, 1.0);
        let own = level.source.map_or(0, |source| self.map.sectors[source].light.clamp(0, FULL_LIGHT));
        let lacking = (FULL_LIGHT - own - i32::from(level.offset)).max(0);
        level.plus((f64::from(lacking / 2) * closeness) as i32)
    }
}
