//! Sectors whose light changes.

use wadscope_wad::SectorId;

use super::{
    boom::sector,
    srb2::lights::{LightRange, Rhythm},
    zdoom,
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
/// A phased light rises for [`PHASE_STEPS`] tics of each cycle, falls for as many, and rests for the others.
const PHASE_CYCLE: u32 = 64;
const PHASE_STEPS: i32 = 12;
/// What a phased light rests at, unless it is part of a sequence.
const PHASED_BASE: i32 = 48;

/// Light effects, as functions of the tic so that any moment can be shown. `low` is the dim level.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LightEffect {
    Blink {
        low: i32,
    },
    Strobe {
        low: i32,
        dark_tics: u32,
        in_step: bool,
    },
    Glow {
        low: i32,
    },
    Fire {
        low: i32,
    },
    /// Its phase counts down, from this on the first tic.
    Phased {
        low: i32,
        phase: u32,
    },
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

    /// The types that Hexen and ZDoom add.
    pub(crate) fn of_zdoom_type(zdoom_type: i32, own: i32, darkest: i32) -> Option<Self> {
        match zdoom_type {
            // Its light level only says where in the cycle it starts.
            zdoom::sector::PHASED_LIGHT => {
                Some(Self::Phased { low: PHASED_BASE, phase: PHASE_CYCLE - 1 - own.cast_unsigned() % PHASE_CYCLE })
            }
            zdoom::sector::LAVA_FLOWING_EAST | zdoom::sector::STRIFE_STROBE_AND_DAMAGE => {
                Self::of_type(sector::STROBE_FAST, own, darkest)
            }
            _ => None,
        }
    }

    /// For the sector at `index` in a sequence, along which one cycle is spread.
    pub(crate) fn in_sequence(low: i32, index: usize, length: usize) -> Self {
        Self::Phased { low: low.clamp(0, 255), phase: ((length - index - 1) * PHASE_CYCLE as usize / length) as u32 }
    }

    /// At tic 0, Doom's effects leave a sector its `own` light.
    pub(crate) fn light_at(self, own: i32, sector: SectorId, tic: u32) -> i32 {
        let own = own.clamp(0, 255);
        let chance = random_byte(sector, tic / TICS_PER_CHANCE);
        match self {
            Self::Srb2(rhythm, range) => rhythm.light_at(range, own, tic, |turn| random_byte(sector, turn)),
            Self::Phased { low, phase } => {
                let phase = ((phase + 1).wrapping_sub(tic) % PHASE_CYCLE) as i32;
                let steps = phase.min(2 * PHASE_STEPS - 1 - phase).max(0);
                low + (255 - low) * steps / PHASE_STEPS
            }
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
