//! Where a special would take each sector. The movers and the checks both ask here.

use rustc_hash::FxHashSet;
use wadscope_wad::{Face, LineId, Map, PlaneKind, SectorId, Textures, Usage};

use super::{Afterwards, Destination, LineAction, Specials, Tags};
use crate::{layout::Layout, math::PerPlane};

/// One sector's part in a line's action. Distances are upward from where its plane is now.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PlaneMove {
    pub(crate) sector: SectorId,
    pub(crate) action: LineAction,
    pub(crate) outward: f64,
    /// Where it comes back to, if it does.
    pub(crate) back: f64,
    /// Doom moves a plane at once when its destination lies the other way than it was told to go.
    pub(crate) is_instant: bool,
}

impl PlaneMove {
    /// How far the floor and the ceiling have moved when the plane has moved `by`.
    pub(crate) fn shifts(&self, by: f64) -> PerPlane<f64> {
        PerPlane::from_fn(|kind| if kind == self.action.plane || self.action.is_elevator { by } else { 0.0 })
    }

    /// The shifts at both ends of its way.
    pub(crate) fn stops(&self) -> [PerPlane<f64>; 2] {
        [self.shifts(self.outward), self.shifts(self.back)]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct MovePlanner<'a> {
    pub(crate) map: &'a Map,
    pub(crate) layout: &'a Layout,
    pub(crate) textures: &'a Textures,
    pub(crate) specials: Specials,
    pub(crate) tags: &'a Tags,
}

impl MovePlanner<'_> {
    /// The moves that a line's special starts.
    pub(crate) fn moves(&self, id: LineId) -> Vec<PlaneMove> {
        let line = &self.map.lines[id];
        let Some(action) = self.specials.action(line.special) else { return Vec::new() };
        let behind = line.sector(Face::Back);
        let targets = if action.is_manual() { behind.as_slice() } else { self.tags.sectors(self.specials.tag(line)) };
        let mut taken = FxHashSet::default();
        let mut moves = Vec::new();
        for &sector in targets {
            if !taken.insert(sector) {
                continue;
            }
            match action.destination {
                Destination::Stairs { any_flat } => moves.extend(self.stairs(action, sector, any_flat, &mut taken)),
                Destination::Donut => moves.extend(self.donut(action, sector).into_iter().flatten()),
                _ => moves.push(self.single_move(action, id, sector)),
            }
        }
        moves
    }

    pub(crate) fn movable_sectors(&self) -> FxHashSet<SectorId> {
        let mut asked = FxHashSet::default();
        let mut sectors = FxHashSet::default();
        for (id, line) in self.map.lines.entries() {
            let Some(action) = self.specials.action(line.special) else { continue };
            let spreads = matches!(action.destination, Destination::Stairs { .. } | Destination::Donut);
            if action.is_manual() {
                sectors.extend(line.sector(Face::Back));
            } else if asked.insert((spreads, self.specials.tag(line))) {
                sectors.extend(self.moves(id).iter().map(|plane_move| plane_move.sector));
            }
        }
        sectors
    }

    fn height(&self, sector: SectorId, kind: PlaneKind) -> f64 {
        self.map.sectors[sector].height(kind)
    }

    fn neighbouring_heights(&self, sector: SectorId, kind: PlaneKind) -> impl Iterator<Item = f64> {
        self.layout.neighbours(self.map, sector).map(move |other| self.height(other, kind))
    }

    fn move_to(&self, action: LineAction, sector: SectorId, height: f64) -> PlaneMove {
        PlaneMove { sector, action, outward: height - self.height(sector, action.plane), back: 0.0, is_instant: false }
    }

    fn single_move(&self, action: LineAction, line: LineId, sector: SectorId) -> PlaneMove {
        let here = self.height(sector, action.plane);
        let opposite = self.height(sector, action.plane.other());
        let height = self.destination_height(action, line, sector) + action.offset;
        // Boom stops a plane at the one opposite.
        let is_past_opposite = |height: f64| (height - opposite) * action.plane.inward() > 0.0;
        let is_stopped = !action.is_elevator && is_past_opposite(height) && !is_past_opposite(here);
        let mut plane_move = self.move_to(action, sector, if is_stopped { opposite } else { height });
        match action.destination {
            Destination::Perpetual => {
                plane_move.back = self.neighbouring_heights(sector, PlaneKind::Floor).fold(here, f64::max) - here;
            }
            Destination::LineFloor => {}
            Destination::Toggle => plane_move.is_instant = true,
            _ => plane_move.is_instant = plane_move.outward * action.direction < 0.0,
        }
        // A door closes to its floor, wherever it started.
        if action.plane == PlaneKind::Ceiling && action.afterwards == Afterwards::Return && action.direction > 0.0 {
            plane_move.back = opposite - here;
        }
        plane_move
    }

    fn destination_height(&self, action: LineAction, line: LineId, sector: SectorId) -> f64 {
        let here = self.height(sector, action.plane);
        let opposite = self.height(sector, action.plane.other());
        let lowest = |kind| self.neighbouring_heights(sector, kind).reduce(f64::min).unwrap_or(here);
        match action.destination {
            Destination::Lowest(PlaneKind::Floor) | Destination::Perpetual => lowest(PlaneKind::Floor).min(here),
            Destination::Lowest(kind) if action.plane == PlaneKind::Floor => lowest(kind).min(opposite),
            Destination::Lowest(kind) => lowest(kind),
            Destination::Highest(kind) => self.neighbouring_heights(sector, kind).reduce(f64::max).unwrap_or(here),
            Destination::Next(kind) => {
                let steps = self.neighbouring_heights(sector, kind).map(|height| (height - here) * action.direction);
                here + steps.filter(|step| *step > 0.0).reduce(f64::min).unwrap_or(0.0) * action.direction
            }
            Destination::Own(kind) => self.height(sector, kind),
            Destination::ShortestTexture => here + self.shortest_texture(sector, action.plane) * action.direction,
            Destination::LineFloor => {
                self.map.lines[line].sector(Face::Front).map_or(here, |front| self.height(front, PlaneKind::Floor))
            }
            Destination::Toggle => opposite,
            Destination::Here | Destination::Stop | Destination::Stairs { .. } | Destination::Donut => here,
        }
    }

    fn shortest_texture(&self, sector: SectorId, kind: PlaneKind) -> f64 {
        let lines = self.layout.sides(sector).iter().filter(|(line, _)| self.map.lines[*line].is_two_sided());
        let names = lines.flat_map(|(line, _)| Face::BOTH.map(|face| self.map.side(*line, face)?.texture(kind.slot())));
        names.filter_map(|name| Some(self.textures.find(Usage::Wall, name?)?.size.y)).reduce(f64::min).unwrap_or(0.0)
    }

    /// Each step is the sector behind a line that faces the step before and has the same flat.
    fn stairs(
        &self,
        action: LineAction,
        first: SectorId,
        any_flat: bool,
        taken: &mut FxHashSet<SectorId>,
    ) -> Vec<PlaneMove> {
        let flat = |sector: SectorId| self.map.sectors[sector].flat(PlaneKind::Floor);
        let mut moves = Vec::new();
        let mut height = self.height(first, PlaneKind::Floor);
        let mut step = Some(first);
        while let Some(sector) = step {
            height += action.offset;
            moves.push(self.move_to(action, sector, height));
            let fronts = self.layout.sides(sector).iter().filter(|(_, face)| *face == Face::Front);
            let mut behind = fronts.filter_map(|(line, _)| self.map.lines[*line].sector(Face::Back));
            step = behind.find(|next| (any_flat || flat(*next) == flat(first)) && taken.insert(*next));
        }
        moves
    }

    /// The pillar and the ring around it both go to the floor outside the ring.
    fn donut(&self, action: LineAction, pillar: SectorId) -> Option<[PlaneMove; 2]> {
        let ring = self.layout.neighbours(self.map, pillar).next()?;
        let outside = self.layout.neighbours(self.map, ring).find(|other| *other != pillar)?;
        Some([pillar, ring].map(|sector| self.move_to(action, sector, self.height(outside, PlaneKind::Floor))))
    }
}
