//! Reads a row of `assets/tables/movers.tsv` or of one of its kin, whose headers explain the columns.

use wadscope_wad::{Face, PlaneKind};

use super::{Afterwards, Destination, FlatSource, Pace, PlaneAction, StairPath, Stairs, units::TICS_PER_SECOND};

/// The cells of a row after its trigger or name, with the arguments of the special that it describes.
pub(super) struct MoverRow<'a> {
    pub(super) cells: &'a [&'a str],
    pub(super) args: [i32; 5],
}

impl MoverRow<'_> {
    pub(super) fn plane(&self) -> PlaneKind {
        if self.cells.first() == Some(&"ceiling") { PlaneKind::Ceiling } else { PlaneKind::Floor }
    }

    /// It halts a lift or a crusher, rather than moving anything.
    pub(super) fn is_stop(&self) -> bool {
        self.cells.get(2) == Some(&"stop")
    }

    pub(super) fn action(&self) -> Option<PlaneAction> {
        let &[moved, direction, destination, offset, speed, afterwards, wait, ..] = self.cells else { return None };
        let is_negated = self.option("negated").is_some_and(|flag| flag != 0.0);
        let wait = self.value(wait)? as u32;
        Some(PlaneAction {
            is_elevator: moved == "both",
            direction: match direction {
                "up" => 1.0,
                "down" => -1.0,
                "either" => 0.0,
                _ => return None,
            },
            offset: self.value(offset)? * if is_negated { -1.0 } else { 1.0 },
            return_speed: self.option("back").map(f64::abs),
            pace: match self.option("waggle") {
                Some(start_turns) => Pace::Waggle { start_turns, tics: (f64::from(wait) * TICS_PER_SECOND) as u32 },
                None => Pace::Steady,
            },
            afterwards: match afterwards {
                "stay" => Afterwards::Stay,
                "return?" if wait == 0 => Afterwards::Stay,
                "return" | "return?" => Afterwards::Return,
                "cycle" => Afterwards::Cycle,
                _ => return None,
            },
            delay: self.tics("delay"),
            wait,
            new_flat: self.new_flat(),
            changes_flat_first: self.has("line_flat"),
            ..PlaneAction::new(self.plane(), self.destination(destination)?, self.value(speed)?.abs())
        })
    }

    fn destination(&self, name: &str) -> Option<Destination> {
        let kind = if name.ends_with("ceiling") { PlaneKind::Ceiling } else { PlaneKind::Floor };
        let stairs = |path| {
            let in_step = self.has("in_step");
            Destination::Stairs(Stairs { path, in_step, pause: self.tics("pause"), reset: self.tics("reset") })
        };
        Some(match name {
            "lowest_floor" | "lowest_ceiling" => Destination::Lowest(kind),
            "highest_floor" | "highest_ceiling" => Destination::Highest(kind),
            "highest_other_floor" if self.option("always") == Some(1.0) => Destination::Highest(kind),
            "highest_other_floor" => Destination::HighestOtherFloor,
            "next_floor" | "next_ceiling" => Destination::Next(kind),
            "own_floor" | "own_ceiling" => Destination::Own(kind),
            "here" => Destination::Here,
            "absolute" => Destination::Absolute,
            "shortest_texture" => Destination::ShortestTexture,
            "line_floor" => Destination::OfLine(Face::Front, kind),
            "stairs" => stairs(StairPath::SameFlat),
            "stairs_by_type" => stairs(StairPath::ByType),
            "donut" => Destination::Donut,
            "perpetual" => Destination::Perpetual,
            "toggle" => Destination::Toggle,
            "close_pillar" => Destination::ClosePillar,
            "open_pillar" => Destination::OpenPillar { ceiling_rise: self.option("ceiling")? },
            _ => return None,
        })
    }

    fn new_flat(&self) -> Option<FlatSource> {
        match self.option("change").map(|change| change as i32) {
            Some(1 | 3 | 5) => Some(FlatSource::Line),
            Some(2 | 4 | 6) => Some(FlatSource::Neighbour),
            _ if self.has("line_flat") => Some(FlatSource::Line),
            _ => self.has("neighbour_flat").then_some(FlatSource::Neighbour),
        }
    }

    fn options(&self) -> impl Iterator<Item = &str> {
        self.cells.get(7).into_iter().flat_map(|options| options.split(' '))
    }

    fn has(&self, name: &str) -> bool {
        self.options().any(|option| option == name)
    }

    fn option(&self, name: &str) -> Option<f64> {
        self.value(self.options().find_map(|option| option.strip_prefix(name)?.strip_prefix('='))?)
    }

    fn tics(&self, name: &str) -> u32 {
        self.option(name).unwrap_or(0.0) as u32
    }

    /// A number such as `-4` or `inf`, or an argument with at most one operation, such as `a1/8`.
    fn value(&self, term: &str) -> Option<f64> {
        let Some(rest) = term.strip_prefix('a') else { return term.parse().ok() };
        let (index, operation) = rest.split_at_checked(1)?;
        let argument = f64::from(*self.args.get(index.parse::<usize>().ok()?)?);
        let Some((operator, operand)) = operation.split_at_checked(1) else { return Some(argument) };
        let operand: f64 = operand.parse().ok()?;
        match operator {
            "*" => Some(argument * operand),
            "/" => Some(argument / operand),
            "-" => Some(argument - operand),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::specials::tables;

    #[test]
    fn every_row_and_option_of_the_tables_is_understood() {
        const FLAGS: [&str; 3] = ["in_step", "line_flat", "neighbour_flat"];
        const VALUES: [&str; 9] =
            ["always", "back", "ceiling", "change", "delay", "negated", "pause", "reset", "waggle"];
        for table in [tables::movers(), tables::heretic_movers(), tables::zdoom_movers()] {
            assert!(!table.is_empty());
            for (number, cells) in table {
                let row = MoverRow { cells: &cells[1..], args: [1; 5] };
                assert!(row.is_stop() || row.action().is_some(), "special {number}: {cells:?}");
                for option in row.options() {
                    let name = option.split_once('=').map(|(name, _)| name);
                    let is_known = name.is_some_and(|name| VALUES.contains(&name) && row.option(name).is_some());
                    assert!(is_known || FLAGS.contains(&option), "special {number}: {option}");
                }
            }
        }
    }
}
