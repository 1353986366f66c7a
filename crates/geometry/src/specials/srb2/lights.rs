//! SRB2's pulsing, flickering and blinking lights, as functions of the tic so that any moment can be shown.

use super::{
    BLINK_LIGHT, FLICKER_LIGHT, PULSE_LIGHT,
    actions::numbers::{START_BLINK, START_FLICKER, START_PULSE},
    blink,
};

/// The levels that an effect moves between.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct LightRange {
    pub(crate) first: i32,
    /// `None` for the sector's own.
    pub(crate) second: Option<i32>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Rhythm {
    /// A quarter of `speed` is added or taken each tic.
    Pulse {
        speed: i32,
    },
    /// A quarter of `interval` is the tics between changes.
    Flicker {
        interval: i32,
    },
    Blink {
        dark_tics: i32,
        bright_tics: i32,
        in_step: bool,
    },
}

/// The effect of a line that acts as the map loads, or of an executor. `settings` are the arguments after the tag.
pub(crate) fn decode(special: i32, settings: [i32; 5]) -> Option<(Rhythm, LightRange)> {
    let range = |first, uses_own: bool, second| LightRange { first, second: (!uses_own).then_some(second) };
    Some(match (special, settings) {
        (PULSE_LIGHT | START_PULSE, [speed, first, uses_own, second, _]) => {
            (Rhythm::Pulse { speed }, range(first, uses_own != 0, second))
        }
        (FLICKER_LIGHT | START_FLICKER, [interval, first, uses_own, second, _]) => {
            (Rhythm::Flicker { interval }, range(first, uses_own != 0, second))
        }
        (BLINK_LIGHT | START_BLINK, [dark_tics, bright_tics, first, flags, second]) => {
            let rhythm = Rhythm::Blink { dark_tics, bright_tics, in_step: flags & blink::IN_STEP != 0 };
            (rhythm, range(first, flags & blink::USES_OWN_LIGHT != 0, second))
        }
        _ => return None,
    })
}

const FLICKER_STEP: i32 = 16;
/// A flicker is worked out from its last turn at full brightness, which is looked for this far back.
const FLICKER_MEMORY: u32 = 32;

#[derive(Clone, Copy)]
struct Limits {
    low: i32,
    high: i32,
}

impl Limits {
    fn widened(self) -> Self {
        Self { low: (self.low - 1).max(0), high: (self.high + 1).min(255) }
    }

    fn clamp(self, level: i32) -> i32 {
        level.clamp(self.low, self.high)
    }
}

impl Rhythm {
    /// `random` gives a byte for each turn.
    pub(crate) fn light_at(self, range: LightRange, own: i32, tic: u32, random: impl Fn(u32) -> u32) -> i32 {
        let first = range.first.clamp(0, 255);
        let second = range.second.unwrap_or(own).clamp(0, 255);
        let limits = Limits { low: first.min(second), high: first.max(second) };
        match self {
            Self::Pulse { speed } => pulse(limits, own, speed / 4, tic),
            Self::Flicker { interval } => flicker(limits, own, tic / (interval / 4).max(1) as u32, random),
            Self::Blink { dark_tics, bright_tics, in_step } => {
                let limits = if limits.low == limits.high { Limits { low: 0, ..limits } } else { limits };
                let delay = if in_step { 1 } else { 1 + random(0) % 8 };
                let Some(since_first_change) = tic.checked_sub(delay) else { return limits.clamp(own) };
                let dark = Phase::new(limits.low, dark_tics);
                let bright = Phase::new(limits.high, bright_tics);
                let [first, second] = if limits.clamp(own) == limits.low { [bright, dark] } else { [dark, bright] };
                let in_cycle = u64::from(since_first_change) % (first.tics + second.tics);
                if in_cycle < first.tics { first.level } else { second.level }
            }
        }
    }
}

/// One half of a blink.
struct Phase {
    level: i32,
    tics: u64,
}

impl Phase {
    /// One of no length never ends.
    fn new(level: i32, tics: i32) -> Self {
        Self { level, tics: if tics > 0 { tics as u64 } else { u32::MAX.into() } }
    }
}

/// It starts upward. A step that would reach a limit is not taken; the light rests for that tic, and turns round.
fn pulse(mut limits: Limits, own: i32, step: i32, tic: u32) -> i32 {
    let mut step = step.min((limits.high - limits.low) / 2);
    while step < 1 {
        limits = limits.widened();
        step = (limits.high - limits.low) / 2;
    }
    let mut level = limits.clamp(own);
    let mut tics_left = tic;
    let mut legs_done = 0;
    loop {
        let is_rising = legs_done % 2 == 0;
        let room = if is_rising { limits.high - level } else { level - limits.low };
        let steps = ((room - 1).max(0) / step) as u32;
        // From the third leg on, all are of one length.
        if legs_done == 2 {
            tics_left %= 2 * (steps + 1);
        }
        level += tics_left.min(steps) as i32 * if is_rising { step } else { -step };
        if tics_left <= steps {
            return level;
        }
        tics_left -= steps + 1;
        legs_done += 1;
    }
}

/// Each turn drops from the top by a random amount, or to the bottom if the last level had no room for that amount.
fn flicker(limits: Limits, own: i32, turn: u32, random: impl Fn(u32) -> u32) -> i32 {
    let limits = if limits.low == limits.high { limits.widened() } else { limits };
    let drop_at = |turn: u32| (random(turn) % 4) as i32 * FLICKER_STEP;
    let earliest = turn.saturating_sub(FLICKER_MEMORY) + 1;
    let start = (earliest..=turn).rfind(|turn| drop_at(*turn) == 0).unwrap_or(earliest);
    let next = |level: i32, drop: i32| if level - drop < limits.low { limits.low } else { limits.high - drop };
    (start..=turn).map(drop_at).fold(limits.clamp(own), next)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn levels(rhythm: Rhythm, first: i32, second: Option<i32>, own: i32, tics: u32) -> Vec<i32> {
        // Drops of 16, 32, 48 and 0, in turn.
        (0..tics).map(|tic| rhythm.light_at(LightRange { first, second }, own, tic, |turn| turn)).collect()
    }

    #[test]
    fn a_pulse_equals_one_that_is_run_tic_by_tic() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let low = random.i32(0..200);
            let high = random.i32(low + 2..256);
            let own = random.i32(0..256);
            let step = random.i32(1..=(high - low) / 2);
            let mut level = own.clamp(low, high);
            let mut change = step;
            for actual in levels(Rhythm::Pulse { speed: 4 * step }, high, Some(low), own, 700) {
                assert_eq!(actual, level);
                let overshoots = if change > 0 { level + change >= high } else { level + change <= low };
                if overshoots {
                    change = -change;
                } else {
                    level += change;
                }
            }
        }
    }

    #[test]
    fn a_pulse_with_no_speed_or_no_range_still_ends() {
        for level in [0, 100, 255] {
            let seen = levels(Rhythm::Pulse { speed: i32::MIN }, level, None, level, 9);
            assert!(seen.iter().all(|seen| (seen - level).abs() <= 2), "{seen:?}");
        }
    }

    #[test]
    fn a_blink_starts_with_the_level_that_the_sector_does_not_have() {
        let blink = |dark_tics| Rhythm::Blink { dark_tics, bright_tics: 1, in_step: true };
        assert_eq!(levels(blink(3), 50, None, 200, 7), [200, 50, 50, 50, 200, 50, 50]);
        assert_eq!(levels(blink(3), 200, None, 50, 7), [50, 200, 50, 50, 50, 200, 50]);
        assert_eq!(levels(blink(0), 200, None, 200, 4), [200, 0, 0, 0]);
    }

    #[test]
    fn a_flicker_falls_to_its_lower_level_when_it_has_no_room() {
        let seen = levels(Rhythm::Flicker { interval: 8 }, 150, None, 200, 12);
        assert_eq!(seen, [200, 200, 184, 184, 168, 168, 150, 150, 200, 200, 184, 184]);
    }
}
