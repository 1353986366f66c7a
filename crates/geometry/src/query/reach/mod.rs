//! Where a player can get to, and what can be seen from there.
//!
//! A flood runs from every start through the lines that a player can cross. The specials that it comes to widen the
//! heights that sectors can have, or lead to other sectors, and the flood goes on. Wherever the rules of a game or a
//! special are not known, it errs toward reaching too much.

mod eyes;
mod flood;
mod mechanisms;
mod passage;
mod regions;
mod sight;

use glam::DVec2;
use wadscope_wad::{LineId, SectorId, Table};

pub(crate) use self::{
    eyes::Eyes,
    flood::{Flood, Rules},
    mechanisms::{Effect, Mechanism, PlacedKey},
    regions::RegionId,
    sight::Spot,
};
use self::{flood::Route, mechanisms::Mechanisms, passage::Passages, regions::Regions};
use crate::{model::Model, world::World};

/// The sectors of a map that a player can get to, with every key.
#[non_exhaustive]
pub struct Reach {
    pub(crate) regions: Regions,
    pub(crate) mechanisms: Mechanisms,
    pub(crate) flood: Flood,
    /// Those that openings join to a reached region or to a camera. No other can be in sight.
    exposed: Table<RegionId, bool>,
    false_walls: sight::FalseWalls,
}

impl Reach {
    pub fn of(world: &World) -> Self {
        world.build_surfaces(world.chunks());
        let regions = Regions::new(&world.model);
        let mechanisms = Mechanisms::find(world, &regions);
        let flood = Flood::run(world, &regions, &mechanisms, &Rules::WITH_EVERY_KEY);
        let exposed = sight::exposed_regions(&world.model, &regions, &mechanisms, &flood);
        Self { regions, mechanisms, flood, exposed, false_walls: sight::false_walls(world) }
    }

    /// Whether any piece of a sector is.
    pub fn is_reached(&self, sector: SectorId) -> bool {
        self.regions.of_sector(sector).any(|region| self.flood.routes[region].is_some())
    }

    /// How a sector is reached, or that it is not, in a mapper's words.
    pub fn describe(&self, sector: SectorId) -> String {
        let mover = self.flood.travel[sector].first_moved_by;
        let moved = mover.map_or(String::new(), |line| format!("; line {line} moves it"));
        match self.regions.of_sector(sector).find_map(|region| self.flood.routes[region]) {
            None if self.regions.of_sector(sector).any(|region| self.exposed[region]) => {
                "not reached, but open to view".into()
            }
            None => "not reached, and sealed from view".into(),
            Some(Route::Assumed) => "taken as reached: the map has no start, or too many specials to follow".into(),
            Some(Route::Start(thing)) => format!("reached: a player starts here, at thing {thing}"),
            Some(Route::Landing(thing)) => format!("taken as reached: something may bring a player to thing {thing}"),
            Some(Route::Step { from, line }) => format!("reached from sector {from}, across line {line}{moved}"),
            Some(Route::Leap { from, line }) => {
                format!("reached by a leap from sector {from}, across line {line}{moved}")
            }
            Some(Route::Overlap(host)) => format!("reached from sector {host}, in which it lies"),
            Some(Route::Teleport(line)) => format!("reached by the teleporter or portal of line {line}"),
        }
    }

    /// Whether a region could be in sight. [`Self::eyes`] know better, and take longer.
    pub(crate) fn is_exposed(&self, region: RegionId) -> bool {
        self.exposed[region]
    }

    /// Whether a player can set a line off.
    pub(crate) fn can_activate(&self, line: LineId) -> bool {
        self.mechanisms.index_of(line).is_some_and(|index| self.flood.is_within_reach[index])
    }

    /// The most height that a sector ever has at a point; `None` if it may get any.
    pub(crate) fn most_headroom(&self, model: &Model, sector: SectorId, at: DVec2) -> Option<f64> {
        let span = Passages { model, travel: &self.flood.travel }.span(sector, at);
        (!self.flood.travel[sector].is_free).then_some(span.highest_ceiling - span.lowest_floor)
    }

    /// The same map, flooded under other rules.
    pub(crate) fn flood_under(&self, world: &World, rules: &Rules) -> Flood {
        Flood::run(world, &self.regions, &self.mechanisms, rules)
    }
}
