//! How a special changes a sector's light.

use wadscope_wad::SectorId;

use super::{
    Duration,
    light_effects::random_byte,
    srb2::lights::{LightRange, Rhythm},
};

/// A flicker keeps a level for this long.
const FLICKER_TICS: u32 = 4;
/// Out of 256. Hexen's is dark for 1 to 8 tics, and bright for 1 to 32.
const FLICKER_DARK_CHANCE: u32 = 60;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LightAction {
    Fade(LightGoal, Duration),
    Cycle(LightCycle),
    Stop,
}

impl LightAction {
    pub(super) fn set(goal: LightGoal) -> Self {
        Self::Fade(goal, Duration::Tics(0))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LightGoal {
    Of(i32),
    Plus(i32),
    BrightestNeighbour,
    /// Among the neighbours and the sector itself.
    DarkestAround,
    /// That of the line's front sector.
    OfLine,
}

/// Pairs of levels have the bright one first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LightCycle {
    /// Without levels, it goes between the sector's own light and its darkest neighbour's.
    Strobe {
        levels: Option<[i32; 2]>,
        bright_tics: u32,
        dark_tics: u32,
    },
    /// It takes `tics` each way.
    Glow {
        levels: [i32; 2],
        tics: u32,
    },
    Flicker {
        levels: [i32; 2],
    },
    Srb2(Rhythm, LightRange),
}

impl LightCycle {
    /// Fills in the levels that it takes from the map. `darkest` is the lowest light of the sector and its neighbours.
    pub(crate) fn starting_from(self, own: i32, darkest: i32) -> Self {
        match self {
            Self::Strobe { levels: None, bright_tics, dark_tics } => {
                Self::Strobe { levels: Some([own, if darkest == own { 0 } else { darkest }]), bright_tics, dark_tics }
            }
            _ => self,
        }
    }

    /// `age` is the tics since it started.
    pub(crate) fn light_at(self, own: i32, sector: SectorId, age: u32) -> i32 {
        let level = match self {
            Self::Srb2(rhythm, range) => rhythm.light_at(range, own, age, |turn| random_byte(sector, turn)),
            _ if age == 0 => own,
            Self::Strobe { levels: None, .. } => own,
            Self::Strobe { levels: Some([bright, dark]), bright_tics, dark_tics } => {
                // It starts by going dark, unless it is dark already.
                let head_start = if own == dark { dark_tics } else { 0 };
                let period = (u64::from(bright_tics) + u64::from(dark_tics)).max(1);
                if (u64::from(age - 1) + u64::from(head_start)) % period < dark_tics.into() { dark } else { bright }
            }
            Self::Glow { levels, tics } => {
                let [bright, dark] = levels.map(|level| i64::from(level.clamp(0, 255)));
                let tics = i64::from(tics.max(1));
                let way_down = tics - (i64::from(age - 1) % (2 * tics) - tics).abs();
                (bright + (dark - bright) * way_down / tics) as i32
            }
            Self::Flicker { levels: [bright, dark] } => {
                if random_byte(sector, age / FLICKER_TICS) < FLICKER_DARK_CHANCE { dark } else { bright }
            }
        };
        level.clamp(0, 255)
    }
}
