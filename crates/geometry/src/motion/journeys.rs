//! Where a special would take each sector. The movers and the headroom check both ask here.

use rustc_hash::FxHashSet;
use wadscope_wad::{Face, LineId, Map, PlaneKind, SectorId, Textures, Usage};

use super::specials::{Goal, Special, Then};
use crate::{
    dialect::{Tags, sector_tag},
    layout::Layout,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Journey {
    pub(crate) sector: SectorId,
    pub(super) special: Special,
    /// How far it goes, and where it then comes back to, both from where it is now.
    pub(super) legs: [f64; 2],
    /// Doom moves a plane at once when its goal lies the other way than it was told to go.
    pub(super) is_instant: bool,
}

impl Journey {
    /// How far the floor and the ceiling have moved when the plane has moved `by`.
    pub(super) fn shifts(&self, by: f64) -> [f64; 2] {
        PlaneKind::BOTH.map(|level| if level == self.special.level || self.special.is_elevator { by } else { 0.0 })
    }

    pub(crate) fn stops(&self) -> impl Iterator<Item = [f64; 2]> {
        self.legs.into_iter().map(|leg| self.shifts(leg))
    }
}

struct Planner<'a> {
    map: &'a Map,
    layout: &'a Layout,
    textures: Option<&'a Textures>,
    line: LineId,
    special: Special,
}

/// The journeys that a line's special starts. Without `textures`, the length of some is a guess.
pub(crate) fn journeys(
    map: &Map,
    layout: &Layout,
    tags: &Tags,
    textures: Option<&Textures>,
    line: LineId,
) -> Vec<Journey> {
    let Some(special) = Special::of(map, map.lines[line].special) else { return Vec::new() };
    let behind = map.lines[line].sector(Face::Back);
    let targets = if special.is_manual() { behind.as_slice() } else { tags.sectors(sector_tag(map, &map.lines[line])) };
    let planner = Planner { map, layout, textures, line, special };
    let (mut taken, mut journeys) = (FxHashSet::default(), Vec::new());
    for &sector in targets {
        if !taken.insert(sector) {
            continue;
        }
        match special.goal {
            Goal::Stairs { any_flat } => planner.stairs(sector, any_flat, &mut taken, &mut journeys),
            Goal::Donut => journeys.extend(planner.donut(sector).into_iter().flatten()),
            _ => journeys.push(planner.plain(sector)),
        }
    }
    journeys
}

pub(crate) fn movable_sectors(map: &Map, layout: &Layout, tags: &Tags) -> FxHashSet<SectorId> {
    let (mut asked, mut sectors) = (FxHashSet::default(), FxHashSet::default());
    for (id, line) in map.lines.entries() {
        let Some(special) = Special::of(map, line.special) else { continue };
        let spreads = matches!(special.goal, Goal::Stairs { .. } | Goal::Donut);
        if special.is_manual() {
            sectors.extend(line.sector(Face::Back));
        } else if asked.insert((spreads, sector_tag(map, line))) {
            sectors.extend(journeys(map, layout, tags, None, id).iter().map(|journey| journey.sector));
        }
    }
    sectors
}

impl Planner<'_> {
    fn height(&self, sector: SectorId, level: PlaneKind) -> f64 {
        self.map.sectors[sector].height(level)
    }

    fn around(&self, sector: SectorId, level: PlaneKind) -> impl Iterator<Item = f64> {
        self.layout.neighbours(self.map, sector).map(move |other| self.height(other, level))
    }

    fn to(&self, sector: SectorId, goal: f64) -> Journey {
        Journey {
            sector,
            special: self.special,
            legs: [goal - self.height(sector, self.special.level), 0.0],
            is_instant: false,
        }
    }

    fn plain(&self, sector: SectorId) -> Journey {
        let Special { level, direction, offset, goal, .. } = self.special;
        let (here, opposite) = (self.height(sector, level), self.height(sector, level.other()));
        let lowest = |of| self.around(sector, of).reduce(f64::min).unwrap_or(here);
        let highest = |of| self.around(sector, of).reduce(f64::max).unwrap_or(here);
        let height = match goal {
            Goal::Lowest(PlaneKind::Floor) | Goal::Perpetual => lowest(PlaneKind::Floor).min(here),
            Goal::Lowest(of) if level == PlaneKind::Floor => lowest(of).min(opposite),
            Goal::Lowest(of) => lowest(of),
            Goal::Highest(of) => highest(of),
            Goal::Next(of) => self
                .around(sector, of)
                .map(|height| (height - here) * direction)
                .filter(|step| *step > 0.0)
                .reduce(f64::min)
                .map_or(here, |step| here + step * direction),
            Goal::Own(of) => self.height(sector, of),
            Goal::ShortestTexture => here + self.shortest_texture(sector) * direction,
            Goal::LineFloor => {
                self.map.lines[self.line].sector(Face::Front).map_or(here, |front| self.height(front, PlaneKind::Floor))
            }
            Goal::Toggle => opposite,
            Goal::Here | Goal::Stop | Goal::Stairs { .. } | Goal::Donut => here,
        } + offset;
        // Boom stops a plane at the one opposite.
        let passes = !self.special.is_elevator
            && (height - opposite) * level.inward() > 0.0
            && (here - opposite) * level.inward() <= 0.0;
        let mut journey = self.to(sector, if passes { opposite } else { height });
        match goal {
            Goal::Perpetual => journey.legs[1] = highest(PlaneKind::Floor).max(here) - here,
            Goal::LineFloor => {}
            _ => journey.is_instant = goal == Goal::Toggle || journey.legs[0] * direction < 0.0,
        }
        // A door closes to its floor, wherever it started.
        if level == PlaneKind::Ceiling && self.special.then == Then::Return && direction > 0.0 {
            journey.legs[1] = opposite - here;
        }
        journey
    }

    fn shortest_texture(&self, sector: SectorId) -> f64 {
        let sides = self.layout.sides(sector).iter().filter(|(line, _)| self.map.lines[*line].is_two_sided());
        let names = sides.flat_map(|(line, _)| {
            Face::BOTH.map(|face| self.map.side(*line, face)?.texture(self.special.level.slot()))
        });
        names.filter_map(|name| Some(self.textures?.find(Usage::Wall, name?)?.size.y)).reduce(f64::min).unwrap_or(0.0)
    }

    /// Each step is the sector behind a line that faces the step before and has the same flat.
    fn stairs(&self, first: SectorId, any_flat: bool, taken: &mut FxHashSet<SectorId>, journeys: &mut Vec<Journey>) {
        let flat = |sector: SectorId| self.map.sectors[sector].flat(PlaneKind::Floor);
        let (mut step, mut height) = (Some(first), self.height(first, PlaneKind::Floor));
        while let Some(sector) = step {
            height += self.special.offset;
            journeys.push(self.to(sector, height));
            let mut behind = self
                .layout
                .sides(sector)
                .iter()
                .filter(|(_, face)| *face == Face::Front)
                .filter_map(|(line, _)| self.map.lines[*line].sector(Face::Back));
            step = behind.find(|next| (any_flat || flat(*next) == flat(first)) && taken.insert(*next));
        }
    }

    /// The pillar and the ring around it both go to the floor outside the ring.
    fn donut(&self, pillar: SectorId) -> Option<[Journey; 2]> {
        let ring = self.layout.neighbours(self.map, pillar).next()?;
        let outside = self.layout.neighbours(self.map, ring).find(|other| *other != pillar)?;
        Some([pillar, ring].map(|sector| self.to(sector, self.height(outside, PlaneKind::Floor))))
    }
}
