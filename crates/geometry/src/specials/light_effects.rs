//! Sectors whose light changes.

use wadscope_wad::SectorId;

use super::{
    boom::sector,
    srb2::lights::{LightRange, Rhythm},
};

const STROBE_BRIGHT_TICS: u32 = 5;
const FAST_STROBE_DARK_TICS: u32 = 15;
const SLOW_STROBE_DARK_TICS: u32 = 35;
const GLOW_STEP: i32 = 8;
const FIRE_STEP: i32 = 16;
/// Random effects keep a level for this long.
const TICS_PER_CHANCE: u32 = 4;
/// Out of 256.
const BLINK_CHANCE: u32 = 32;

/// Light effects, as functions of the tic so that any moment can be shown. `low` is the dim level.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LightEffect {
    Blink { low: i32 },
    Strobe { low: i32, dark_tics: u32, in_step: bool },
    Glow { low: i32 },
    Fire { low: i32 },
    Srb2(Rhythm, LightRange),
}

impl LightEffect {
    /// `darkest` is the lowest light of the sector and its neighbours.
    pub(crate) fn of_type(doom_type: i32, own: i32, darkest: i32) -> Option<Self> {
        let low = if darkest == own { 0 } else { darkest };
        Some(match doom_type {
            sector::BLINK_AT_RANDOM => Self::Blink { low: darkest },
            sector::STROBE_FAST | sector::STROBE_FAST_AND_DAMAGE => {
                Self::Strobe { low, dark_tics: FAST_STROBE_DARK_TICS, in_step: false }
            }
            sector::STROBE_SLOW => Self::Strobe { low, dark_tics: SLOW_STROBE_DARK_TICS, in_step: false },
            sector::STROBE_SLOW_IN_STEP => Self::Strobe { low, dark_tics: SLOW_STROBE_DARK_TICS, in_step: true },
            sector::STROBE_FAST_IN_STEP => Self::Strobe { low, dark_tics: FAST_STROBE_DARK_TICS, in_step: true },
            sector::GLOW => Self::Glow { low: darkest },
            sector::FIRE_FLICKER => Self::Fire { low: darkest.saturating_add(FIRE_STEP) },
            _ => return None,
        })
    }

    /// At tic 0, Doom's effects leave a sector its `own` light.
    pub(crate) fn light_at(self, own: i32, sector: SectorId, tic: u32) -> i32 {
        let own = own.clamp(0, 255);
        let chance = random_byte(sector, tic / TICS_PER_CHANCE);
        match self {
            Self::Srb2(rhythm, range) => rhythm.light_at(range, own, tic, |turn| random_byte(sector, turn)),
            _ if tic == 0 => own,
            Self::Blink { low } if chance < BLINK_CHANCE => low,
            Self::Blink { .. } => own,
            Self::Strobe { low, dark_tics, in_step } => {
                let phase = if in_step { 0 } else { random_byte(sector, 0) % 8 };
                if tic.wrapping_add(phase) % (dark_tics + STROBE_BRIGHT_TICS) < STROBE_BRIGHT_TICS { own } else { low }
            }
            Self::Glow { low } => {
                let steps_down = (own - low.max(0)) / GLOW_STEP;
                let half_period = steps_down.max(1);
                let phase = (tic % (2 * half_period as u32)) as i32;
                let steps = half_period - (phase - half_period).abs();
                own - GLOW_STEP * steps.min(steps_down)
            }
            Self::Fire { low } => (own - FIRE_STEP * (chance % 4) as i32).max(low.min(own)),
        }
    }
}

/// A hash stands in for Doom's table of random numbers.
pub(super) fn random_byte(sector: SectorId, turn: u32) -> u32 {
    (sector.0.wrapping_mul(0x9E37_79B9) ^ turn.wrapping_mul(0x85EB_CA6B)).wrapping_mul(0xC2B2_AE35) >> 24
}
