//! The five kinds of light, and the `object` blocks that attach them to actors.

use glam::{DVec3, Vec3};

use super::{Mistake, Tokens, block};
use crate::{
    Name, limits,
    units::{SPRITE_NAME_LENGTH, TICS_PER_SECOND},
};

const LARGEST_SIZE: f64 = 1024.0;
/// The game keeps a random light's interval as an angle, and then counts that in tics.
const TICS_PER_RANDOM_INTERVAL: f64 = 360.0;
/// The game keeps a sector light's scale as a byte, and then counts that in eighths.
const SIZE_PER_LEVEL_AND_SCALE: f64 = 255.0 / 8.0;

/// A light as GLDEFS defines it. It reaches twice as far as its size.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct LightDef {
    pub kind: LightKind,
    /// From 0 to 1.
    pub colour: Vec3,
    /// It multiplies the colour.
    pub intensity: f32,
    pub size: f64,
    /// The second size of a light that changes.
    pub other_size: f64,
    /// From the actor's feet: forward, to its left, and up.
    pub offset: DVec3,
    /// The inner and outer angles of its cone, in degrees from the way that the actor faces.
    pub spot: Option<[f64; 2]>,
    pub flags: LightFlags,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum LightKind {
    Steady,
    /// It swings between its sizes as a sine wave does, with this period.
    Pulse {
        tics: f64,
    },
    /// On each tic it has the smaller of its sizes by this chance, and otherwise the larger.
    Flicker {
        chance: f64,
    },
    /// It takes a random size between its two, and keeps it for so long.
    RandomFlicker {
        tics: f64,
    },
    /// Its size is its sector's light level times this, and at most 255.
    Sector {
        size_per_level: f64,
    },
}

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct LightFlags: u8 {
        const SUBTRACTIVE = 1;
        const ADDITIVE = 1 << 1;
        /// It is dimmer on a surface that it strikes at a slant.
        const ATTENUATE = 1 << 2;
        const NO_SHADOW_MAP = 1 << 3;
        const DONT_LIGHT_SELF = 1 << 4;
        const DONT_LIGHT_ACTORS = 1 << 5;
        const DONT_LIGHT_OTHERS = 1 << 6;
        const DONT_LIGHT_MAP = 1 << 7;
    }
}

impl LightFlags {
    fn named(keyword: &str) -> Option<Self> {
        Some(match keyword {
            "SUBTRACTIVE" => Self::SUBTRACTIVE,
            "ADDITIVE" => Self::ADDITIVE,
            "ATTENUATE" => Self::ATTENUATE,
            "NOSHADOWMAP" => Self::NO_SHADOW_MAP,
            "DONTLIGHTSELF" => Self::DONT_LIGHT_SELF,
            "DONTLIGHTACTORS" => Self::DONT_LIGHT_ACTORS,
            "DONTLIGHTOTHERS" => Self::DONT_LIGHT_OTHERS,
            "DONTLIGHTMAP" => Self::DONT_LIGHT_MAP,
            // The game reads this one and does nothing with it.
            "HALO" => Self::empty(),
            _ => return None,
        })
    }
}

impl LightKind {
    pub(super) fn headed_by(keyword: &str) -> Option<Self> {
        Some(match keyword {
            "POINTLIGHT" => Self::Steady,
            "PULSELIGHT" => Self::Pulse { tics: 0.0 },
            "FLICKERLIGHT" => Self::Flicker { chance: 0.0 },
            "FLICKERLIGHT2" => Self::RandomFlicker { tics: 0.0 },
            "SECTORLIGHT" => Self::Sector { size_per_level: 1.0 },
            _ => return None,
        })
    }
}

pub(super) fn light(tokens: &mut Tokens, kind: LightKind, size_factor: f64) -> Result<LightDef, Mistake> {
    let mut light = LightDef {
        kind,
        colour: Vec3::ZERO,
        intensity: 1.0,
        size: 0.0,
        other_size: 0.0,
        offset: DVec3::ZERO,
        spot: None,
        flags: LightFlags::empty(),
    };
    block(tokens, |tokens, property| {
        let mut number = || tokens.number().map(|number| number.clamp(-limits::COORDINATE, limits::COORDINATE));
        match (property.keyword().as_str(), &mut light.kind) {
            ("COLOR", _) => light.colour = DVec3::new(number()?, number()?, number()?).as_vec3().saturate(),
            ("INTENSITY", _) => light.intensity = number()?.max(0.0) as f32,
            ("SIZE", _) => light.size = number()?.clamp(1.0, LARGEST_SIZE),
            ("SECONDARYSIZE", _) => light.other_size = number()?.clamp(1.0, LARGEST_SIZE),
            ("OFFSET", _) => {
                let [forward, up, right] = [number()?, number()?, number()?];
                light.offset = DVec3::new(forward, -right, up);
            }
            ("SPOT", _) => light.spot = Some([number()?, number()?]),
            ("INTERVAL", LightKind::Pulse { tics }) => *tics = number()?.max(0.0) * TICS_PER_SECOND,
            ("INTERVAL", LightKind::RandomFlicker { tics }) => *tics = number()?.max(0.0) * TICS_PER_RANDOM_INTERVAL,
            ("CHANCE", LightKind::Flicker { chance }) => *chance = number()?.clamp(0.0, 1.0),
            ("SCALE", LightKind::Sector { size_per_level }) => {
                *size_per_level = number()?.max(0.0) * SIZE_PER_LEVEL_AND_SCALE;
            }
            (keyword, _) => {
                let flag = LightFlags::named(keyword).ok_or_else(|| property.unknown())?;
                light.flags.set(flag, number()? != 0.0);
            }
        }
        Ok(())
    })?;
    if light.flags.contains(LightFlags::ATTENUATE) {
        let factor = size_factor.clamp(0.0, LARGEST_SIZE);
        light.size *= factor;
        light.other_size *= factor;
    }
    Ok(light)
}

/// The body of an `object`: each sprite, or sprite and frame, with the name of its light.
pub(super) fn attachments(tokens: &mut Tokens) -> Result<Vec<(Name, Name)>, Mistake> {
    let mut attachments = Vec::new();
    block(tokens, |tokens, property| {
        if !property.is("frame") {
            return Err(property.unknown());
        }
        let frame = tokens.name()?;
        // `TROOA0` is the frame `TROOA`. With any other rotation the game takes the whole sprite.
        let is_one_frame = frame.as_bytes().get(SPRITE_NAME_LENGTH + 1).is_none_or(|rotation| *rotation == b'0');
        let frame: String = frame.chars().take(SPRITE_NAME_LENGTH + usize::from(is_one_frame)).collect();
        block(tokens, |tokens, property| {
            if !property.is("light") {
                return Err(property.unknown());
            }
            attachments.push((Name::new(&frame), tokens.name()?));
            Ok(())
        })
    })?;
    Ok(attachments)
}
