//! The line specials that move floors and ceilings, from `assets/tables/movers.tsv`.

use wadscope_wad::{Dialect, Game, Map, PlaneKind};

use super::generalised;
use crate::tables;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    Walk,
    Switch,
    Gunshot,
    /// A door that is pushed: it acts on the sector behind the line.
    Manual,
}

impl Trigger {
    pub(super) const ALL: [(Self, char); 4] =
        [(Self::Walk, 'W'), (Self::Switch, 'S'), (Self::Gunshot, 'G'), (Self::Manual, 'D')];
}

/// Where a plane goes. Heights are those of the neighbouring sectors, unless they are the sector's own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Lowest(PlaneKind),
    Highest(PlaneKind),
    Next(PlaneKind),
    Own(PlaneKind),
    Here,
    ShortestTexture,
    LineFloor,
    Stairs { any_flat: bool },
    Donut,
    Perpetual,
    Toggle,
    Stop,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Then {
    Stay,
    Return,
    Cycle,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Special {
    pub(super) trigger: Trigger,
    pub(super) repeats: bool,
    pub(super) level: PlaneKind,
    /// The ceiling keeps its distance from the floor.
    pub(super) is_elevator: bool,
    /// 1 is up, -1 down.
    pub(super) direction: f64,
    pub(super) goal: Goal,
    pub(super) offset: f64,
    /// Map units a tic.
    pub(super) speed: f64,
    pub(super) then: Then,
    pub(super) wait: u32,
}

impl Special {
    pub(crate) fn of(map: &Map, number: i32) -> Option<Self> {
        // Heretic shares only Doom's first specials.
        if number == 0 || map.dialect() != Dialect::Boom || (map.game == Game::Heretic && number >= 99) {
            return None;
        }
        tables::movers().get(&number).map_or_else(|| generalised::decode(number), |row| Self::from_row(row))
    }

    fn from_row(row: &[&str]) -> Option<Self> {
        let &[trigger, plane, direction, goal, offset, speed, then, wait] = row else { return None };
        let level = if goal.ends_with("ceiling") { PlaneKind::Ceiling } else { PlaneKind::Floor };
        Some(Self {
            trigger: Trigger::ALL.iter().find(|(_, letter)| trigger.starts_with(*letter))?.0,
            repeats: trigger.ends_with('R'),
            level: if plane == "ceiling" { PlaneKind::Ceiling } else { PlaneKind::Floor },
            is_elevator: plane == "both",
            direction: if direction == "up" { 1.0 } else { -1.0 },
            goal: match goal.split('_').next()? {
                "lowest" => Goal::Lowest(level),
                "highest" => Goal::Highest(level),
                "next" => Goal::Next(level),
                "own" => Goal::Own(level),
                "here" => Goal::Here,
                "shortest" => Goal::ShortestTexture,
                "line" => Goal::LineFloor,
                "stairs" => Goal::Stairs { any_flat: false },
                "donut" => Goal::Donut,
                "perpetual" => Goal::Perpetual,
                "toggle" => Goal::Toggle,
                "stop" => Goal::Stop,
                _ => return None,
            },
            offset: offset.parse().ok()?,
            speed: speed.parse().ok()?,
            then: [("stay", Then::Stay), ("return", Then::Return), ("cycle", Then::Cycle)]
                .iter()
                .find(|(name, _)| *name == then)?
                .1,
            wait: wait.parse().ok()?,
        })
    }

    pub(crate) fn is_manual(&self) -> bool {
        self.trigger == Trigger::Manual
    }

    /// For the generalised specials, which are too many to name in a table.
    pub(crate) fn describe(&self) -> String {
        let goal = match self.goal {
            Goal::Lowest(level) => format!("to the lowest {}", level.name()),
            Goal::Highest(level) => format!("to the highest {}", level.name()),
            Goal::Next(level) => format!("to the next {}", level.name()),
            Goal::Own(level) => format!("to its own {}", level.name()),
            Goal::ShortestTexture => "by its shortest texture".into(),
            Goal::Stairs { .. } => format!("as stairs of {}", self.offset.abs()),
            Goal::Perpetual => "and down without end".into(),
            _ => format!("by {}", self.offset.abs()),
        };
        let then = ["", ", waits and returns", ", again and again"][self.then as usize];
        let (letter, times) = (Trigger::ALL[self.trigger as usize].1, if self.repeats { 'R' } else { '1' });
        let way = if self.direction > 0.0 { "up" } else { "down" };
        format!(
            "{letter}{times} generalised: the {} moves {way} {goal} at speed {}{then}",
            self.level.name(),
            self.speed
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_the_table_is_understood() {
        assert!(tables::movers().len() > 150);
        for (number, row) in tables::movers() {
            assert!(Special::from_row(row).is_some(), "special {number}: {row:?}");
        }
    }
}
