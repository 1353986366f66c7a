//! The line specials that move floors and ceilings, from `assets/tables/movers.tsv`.

use wadscope_wad::PlaneKind;

use super::{generalised, tables};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Trigger {
    Walk,
    Switch,
    Gunshot,
    /// A door that is pushed: it acts on the sector behind the line.
    Manual,
}

impl Trigger {
    /// In the order of a generalised special's bits.
    pub(super) const ALL: [Self; 4] = [Self::Walk, Self::Switch, Self::Gunshot, Self::Manual];

    /// From a name that starts as editors abbreviate a trigger, such as "WR lift".
    pub(super) fn of_name(name: &str) -> Option<Self> {
        let mut letters = name.chars();
        let first = letters.next()?;
        Self::ALL
            .into_iter()
            .find(|trigger| trigger.letter() == first)
            .filter(|_| matches!(letters.next(), Some('1' | 'R')))
    }

    /// As editors abbreviate it.
    fn letter(self) -> char {
        ['W', 'S', 'G', 'D'][self as usize]
    }
}

/// Where a plane goes. Heights are those of the neighbouring sectors, unless they are the sector's own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Destination {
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
pub(crate) enum Afterwards {
    Stay,
    Return,
    Cycle,
}

/// What a line does to floors and ceilings.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct LineAction {
    pub(crate) trigger: Trigger,
    pub(crate) repeats: bool,
    pub(crate) plane: PlaneKind,
    /// The ceiling keeps its distance from the floor.
    pub(crate) is_elevator: bool,
    /// 1 is up, -1 down.
    pub(crate) direction: f64,
    pub(crate) destination: Destination,
    pub(crate) offset: f64,
    /// Map units a tic.
    pub(crate) speed: f64,
    pub(crate) afterwards: Afterwards,
    /// Tics at each end of its way.
    pub(crate) wait: u32,
}

impl LineAction {
    /// One of Doom's or Boom's specials.
    pub(super) fn of(special: i32) -> Option<Self> {
        tables::movers().get(&special).map_or_else(|| generalised::decode(special), |row| Self::from_row(row))
    }

    fn from_row(row: &[&str]) -> Option<Self> {
        let &[trigger, moved, direction, destination, offset, speed, afterwards, wait] = row else { return None };
        let kind = if destination.ends_with("ceiling") { PlaneKind::Ceiling } else { PlaneKind::Floor };
        Some(Self {
            trigger: Trigger::of_name(trigger)?,
            repeats: trigger.ends_with('R'),
            plane: if moved == "ceiling" { PlaneKind::Ceiling } else { PlaneKind::Floor },
            is_elevator: moved == "both",
            direction: if direction == "up" { 1.0 } else { -1.0 },
            destination: match destination.split('_').next()? {
                "lowest" => Destination::Lowest(kind),
                "highest" => Destination::Highest(kind),
                "next" => Destination::Next(kind),
                "own" => Destination::Own(kind),
                "here" => Destination::Here,
                "shortest" => Destination::ShortestTexture,
                "line" => Destination::LineFloor,
                "stairs" => Destination::Stairs { any_flat: false },
                "donut" => Destination::Donut,
                "perpetual" => Destination::Perpetual,
                "toggle" => Destination::Toggle,
                "stop" => Destination::Stop,
                _ => return None,
            },
            offset: offset.parse().ok()?,
            speed: speed.parse().ok()?,
            afterwards: match afterwards {
                "stay" => Afterwards::Stay,
                "return" => Afterwards::Return,
                "cycle" => Afterwards::Cycle,
                _ => return None,
            },
            wait: wait.parse().ok()?,
        })
    }

    /// Two lines with this action and one tag may still do different things.
    pub(crate) fn depends_on_its_line(&self) -> bool {
        self.is_manual() || self.destination == Destination::LineFloor
    }

    pub(crate) fn is_manual(&self) -> bool {
        self.trigger == Trigger::Manual
    }

    /// For the generalised specials, which are too many to name in a table.
    pub(crate) fn describe(&self) -> String {
        let destination = match self.destination {
            Destination::Lowest(kind) => format!("to the lowest {}", kind.name()),
            Destination::Highest(kind) => format!("to the highest {}", kind.name()),
            Destination::Next(kind) => format!("to the next {}", kind.name()),
            Destination::Own(kind) => format!("to its own {}", kind.name()),
            Destination::ShortestTexture => "by its shortest texture".into(),
            Destination::Stairs { .. } => format!("as stairs of {}", self.offset.abs()),
            Destination::Perpetual => "and down without end".into(),
            _ => format!("by {}", self.offset.abs()),
        };
        let afterwards = ["", ", waits and returns", ", again and again"][self.afterwards as usize];
        let letter = self.trigger.letter();
        let times = if self.repeats { 'R' } else { '1' };
        let way = if self.direction > 0.0 { "up" } else { "down" };
        format!(
            "{letter}{times} generalised: the {} moves {way} {destination} at speed {}{afterwards}",
            self.plane.name(),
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
            assert!(LineAction::from_row(row).is_some(), "special {number}: {row:?}");
        }
    }
}
