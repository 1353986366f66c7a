//! Point lights, and sectors whose light changes.

use glam::{DVec3, Vec3};
use wadscope_wad::{PlaneKind, SectorId};

use crate::{World, build::Rail, polygon::nearest_on_segment};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Light {
    pub position: DVec3,
    /// It lights nothing further away.
    pub radius: f64,
    pub colour: Vec3,
}

impl World {
    /// The sectors that a light can get into: its own, and those that openings within its radius lead to.
    pub fn sectors_lit_by(&self, light: &Light) -> Vec<SectorId> {
        let centre = light.position.truncate();
        let mut lit: Vec<_> = self.sector_at(centre).into_iter().collect();
        let mut is_lit: rustc_hash::FxHashSet<_> = lit.iter().copied().collect();
        let mut next = 0;
        while let Some(&sector) = lit.get(next) {
            next += 1;
            for &(line, face) in self.sides_of(sector) {
                let ends = self.map.ends(line, face);
                let distance = nearest_on_segment(ends, centre).distance(centre);
                if distance >= light.radius {
                    continue;
                }
                let limits = PlaneKind::BOTH.map(|level| Rail::along(&self.shell(sector, level), ends));
                let Some((far, [bottom, top])) = self.opening(line, face, limits) else { continue };
                let rise = (bottom.0[0].min(bottom.0[1]) - light.position.z)
                    .max(light.position.z - top.0[0].max(top.0[1]))
                    .max(0.0);
                if distance.hypot(rise) < light.radius && is_lit.insert(far) {
                    lit.push(far);
                }
            }
        }
        lit
    }
}

/// Doom's light effects, as functions of the tic so that any moment can be shown. `low` is the dim level.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Flicker {
    Blink { low: i32 },
    Strobe { low: i32, dark_tics: u32, in_step: bool },
    Glow { low: i32 },
    Fire { low: i32 },
}

const STROBE_BRIGHT_TICS: u32 = 5;
const GLOW_STEP: i32 = 8;

impl Flicker {
    pub(crate) fn of_type(kind: i32, own: i32, darkest_neighbour: i32) -> Option<Self> {
        let low = darkest_neighbour;
        let strobe = |dark_tics, in_step| Self::Strobe { low: if low == own { 0 } else { low }, dark_tics, in_step };
        Some(match kind {
            1 => Self::Blink { low },
            2 | 4 => strobe(15, false),
            3 => strobe(35, false),
            8 => Self::Glow { low },
            12 => strobe(35, true),
            13 => strobe(15, true),
            17 => Self::Fire { low: low.saturating_add(16) },
            _ => return None,
        })
    }

    pub(super) fn level(self, own: i32, sector: SectorId, tic: u32) -> i32 {
        let own = own.clamp(0, 255);
        // A hash stands in for Doom's table of random numbers.
        let chance = |turn: u32| {
            (sector.0.wrapping_mul(0x9E37_79B9) ^ turn.wrapping_mul(0x85EB_CA6B)).wrapping_mul(0xC2B2_AE35) >> 24
        };
        match self {
            _ if tic == 0 => own,
            Self::Blink { low } if chance(tic / 4) < 32 => low,
            Self::Strobe { low, dark_tics, in_step } => {
                let phase = if in_step { 0 } else { chance(0) % 8 };
                if tic.wrapping_add(phase) % (dark_tics + STROBE_BRIGHT_TICS) < STROBE_BRIGHT_TICS { own } else { low }
            }
            Self::Glow { low } => {
                let steps = ((own - low.max(0)) / GLOW_STEP).max(1);
                own - GLOW_STEP
                    * (steps - ((tic % (2 * steps as u32)) as i32 - steps).abs()).min((own - low.max(0)) / GLOW_STEP)
            }
            Self::Fire { low } => (own - 16 * (chance(tic / 4) % 4) as i32).max(low.min(own)),
            Self::Blink { .. } => own,
        }
    }
}
