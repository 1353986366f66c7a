//! When SRB2's linedef executors run.

use wadscope_wad::{Line, Map, Sector};

use super::{Call, binary, numbers::*};
use crate::specials::{Firing, Numbering, Specials, units::tics};

pub(super) fn firing(Call { special, args: [first, calls, repeats, ..] }: Call) -> Option<Firing> {
    Some(match (special, first) {
        (TRIGGER_AT_START, _) => Firing::AtStart,
        (TRIGGER, firing::CONTINUOUS) => Firing::Continuous,
        (TRIGGER, firing::ONCE) => Firing::Once,
        (TRIGGER, firing::ON_ENTRY) => Firing::OnEntry,
        (TRIGGER, _) => Firing::OnEntryAndExit,
        (TRIGGER_AFTER_CALLS, _) => Firing::AfterCalls { calls: tics(calls), repeats: repeats != 0 },
        (TRIGGER..TRIGGER_AT_START, _) => Firing::OnCondition,
        _ => return None,
    })
}

/// A sector in which a player sets off the triggers of a tag.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SectorTrigger {
    pub(crate) tag: i32,
    /// The player must stand on the floor, or on the 3D floor that the sector controls.
    pub(crate) needs_touch: bool,
}

impl Specials {
    pub(crate) fn sector_trigger(self, sector: &Sector) -> Option<SectorTrigger> {
        let trigger = match self.numbering {
            // The second of the type's four digits of 4 bits: all players, or any; anywhere, or on the floor.
            Numbering::Srb2Binary => match sector.special >> 4 & 15 {
                digit @ 2..=5 => SectorTrigger { tag: sector.id, needs_touch: digit % 2 == 1 },
                _ => return None,
            },
            Numbering::Srb2Udmf if sector.fields.text("triggerer") != Some("Mobj") => SectorTrigger {
                tag: sector.fields.integer("triggertag")?,
                needs_touch: sector.fields.flag("triggerline_plane"),
            },
            _ => return None,
        };
        (trigger.tag != 0).then_some(trigger)
    }

    /// Whether a trigger in the same sector runs this line.
    pub(crate) fn is_executed(self, line: &Line) -> bool {
        self.is_srb2() && EXECUTORS.contains(&line.special)
    }

    /// The tics between an executor's trigger and its action.
    pub(crate) fn executor_delay(self, map: &Map, line: &Line) -> u32 {
        match self.numbering {
            Numbering::Srb2Binary => binary::delay(map, line),
            _ => tics(line.fields.integer("executordelay").unwrap_or(0)),
        }
    }
}
