//! The places that the movers which a player can set off take each sector to.

use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_wad::{LineId, SectorId};

use crate::{
    math::PerPlane,
    query::{Effect, Reach},
};

/// The movers of one sector that are tried.
const MOST_MOVERS: usize = 16;

/// Where an effect has taken its sectors.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) effect: usize,
    pub(super) line: LineId,
    /// An index into [`Stops::shifts`].
    pub(super) stop: usize,
}

/// One sector's part in an effect.
#[derive(Clone, Copy)]
pub(super) struct Stops {
    pub(super) effect: usize,
    pub(super) line: LineId,
    shifts: [PerPlane<f64>; 2],
    pub(super) is_for_good: bool,
}

#[derive(Default)]
pub(super) struct Movers {
    stops: FxHashMap<SectorId, Vec<Stops>>,
    /// By anyone, monsters and voodoo dolls included.
    raised: FxHashSet<SectorId>,
}

impl Movers {
    pub(super) fn new(reach: &Reach) -> Self {
        let mut movers = Self::default();
        let mut is_pending = reach.flood.is_set_off.clone();
        for mechanism in reach.mechanisms.all.iter().filter(|mechanism| reach.can_activate(mechanism.line)) {
            let effect = mechanism.effect;
            let Effect::Moves(moves) = &reach.mechanisms.effects[effect] else { continue };
            if !std::mem::take(&mut is_pending[effect]) {
                continue;
            }
            for plan in moves {
                let is_for_good = plan.action.stops_for_good();
                let stops = movers.stops.entry(plan.sector).or_default();
                // A pillar has one move for each plane.
                if let Some(same) = stops.last_mut().filter(|stops| stops.effect == effect) {
                    for (shifts, more) in same.shifts.iter_mut().zip(plan.stops()) {
                        shifts[plan.action.plane] = more[plan.action.plane];
                    }
                } else if stops.len() < MOST_MOVERS {
                    stops.push(Stops { effect, line: mechanism.line, shifts: plan.stops(), is_for_good });
                }
            }
        }
        for effect in &reach.mechanisms.effects {
            let Effect::Moves(moves) = effect else { continue };
            movers
                .raised
                .extend(moves.iter().filter(|plan| plan.shifts(plan.outward).floor > 0.0).map(|plan| plan.sector));
        }
        movers
    }

    pub(super) fn stops_of(&self, sector: SectorId) -> &[Stops] {
        self.stops.get(&sector).map_or(&[], Vec::as_slice)
    }

    /// `None` if the effect does not move the sector.
    pub(super) fn shifts_at(&self, position: Position, sector: SectorId) -> Option<PerPlane<f64>> {
        let stops = self.stops_of(sector).iter().find(|stops| stops.effect == position.effect)?;
        Some(stops.shifts[position.stop])
    }

    pub(super) fn can_raise(&self, sector: SectorId) -> bool {
        self.raised.contains(&sector)
    }
}
