//! Where a special would take each sector. The movers and the checks both ask here.

use rustc_hash::FxHashSet;
use wadscope_wad::{
    Face, LineId, Map,
    PlaneKind::{self, Ceiling, Floor},
    SectorId, Textures, Usage,
};

use super::{
    Destination, FlatSource, LineAction, Pace, PlaneAction, Sectors, Specials, StairPath, Stairs, Tags, zdoom,
};
use crate::{layout::Layout, limits, math::PerPlane};

/// One plane's part in an action. Distances are upward from where it is now.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PlaneMove {
    pub(crate) sector: SectorId,
    /// With this sector's own speed.
    pub(crate) action: PlaneAction,
    pub(crate) outward: f64,
    /// Where it comes back to, if it does.
    pub(crate) back: f64,
    /// The distance at which the plane opposite stops it, unless that moves too.
    limit: Option<f64>,
    /// Doom moves a plane at once when its destination lies the other way than it was told to go.
    pub(crate) is_instant: bool,
    /// The sector whose flat it takes.
    pub(crate) flat_from: Option<SectorId>,
}

impl PlaneMove {
    /// How far the floor and the ceiling have moved when the plane has moved `by`.
    pub(crate) fn shifts(&self, by: f64) -> PerPlane<f64> {
        PerPlane::from_fn(|kind| if self.action.moves(kind) { by } else { 0.0 })
    }

    /// The shifts at both ends of its way.
    pub(crate) fn stops(&self) -> [PerPlane<f64>; 2] {
        let is_past = |by: f64, limit: f64| (by - limit) * self.action.plane.inward() > 0.0;
        [self.outward, self.back].map(|by| self.shifts(self.limit.filter(|limit| is_past(by, *limit)).unwrap_or(by)))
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
    /// `line` is the one that was set off, if any was.
    pub(crate) fn sectors(&self, sectors: Sectors, line: Option<LineId>) -> Vec<SectorId> {
        let beside = |face| Vec::from_iter(line.and_then(|line| self.map.lines[line].sector(face)));
        match sectors {
            Sectors::Tagged(tag) => self.tags.sectors(tag).into(),
            Sectors::Untagged => self.map.sectors.ids().filter(|id| self.map.sectors[*id].id == 0).collect(),
            Sectors::All => self.map.sectors.ids().collect(),
            Sectors::Front => beside(Face::Front),
            Sectors::Behind => beside(Face::Back),
        }
    }

    /// The sectors that an action is aimed at.
    pub(crate) fn targets(&self, action: &LineAction, line: Option<LineId>) -> Vec<SectorId> {
        action.sectors().map(|sectors| self.sectors(sectors, line)).unwrap_or_default()
    }

    /// The sectors that an action changes. Stairs and donuts reach past their targets.
    pub(crate) fn affected(&self, action: &LineAction, line: Option<LineId>) -> Vec<SectorId> {
        match action.spreads() {
            true => self.moves(action, line).iter().map(|plan| plan.sector).collect(),
            false => self.targets(action, line),
        }
    }

    /// Whether [`Self::sectors`] would give `sector`.
    pub(crate) fn includes(&self, sectors: Sectors, line: Option<LineId>, sector: SectorId) -> bool {
        match sectors {
            Sectors::Tagged(tag) => self.tags.sectors(tag).binary_search(&sector).is_ok(),
            Sectors::Untagged => self.map.sectors[sector].id == 0,
            Sectors::All => true,
            Sectors::Front | Sectors::Behind => self.sectors(sectors, line) == [sector],
        }
    }

    /// The moves that an action starts.
    pub(crate) fn moves(&self, action: &LineAction, line: Option<LineId>) -> Vec<PlaneMove> {
        let LineAction::Move(sectors, actions) = action else { return Vec::new() };
        let mut taken = FxHashSet::default();
        let mut moves = Vec::new();
        for sector in self.sectors(*sectors, line) {
            if !taken.insert(sector) {
                continue;
            }
            for &action in actions {
                match action.destination {
                    Destination::Stairs(stairs) => moves.extend(self.stairs(action, stairs, sector, &mut taken)),
                    Destination::Donut => moves.extend(self.donut(action, sector).into_iter().flatten()),
                    Destination::ClosePillar | Destination::OpenPillar { .. } => {
                        moves.extend(self.pillar(action, sector).into_iter().flatten());
                    }
                    _ => moves.extend(self.single_move(action, line, sector)),
                }
            }
        }
        if actions.len() > 1 {
            moves.iter_mut().for_each(|plan| plan.limit = None);
        }
        moves
    }

    pub(crate) fn movable_sectors(&self) -> FxHashSet<SectorId> {
        let mut asked = FxHashSet::default();
        let mut movable = FxHashSet::default();
        let mut steps = 0;
        for (id, line) in self.map.lines.entries() {
            let Some(action) = self.specials.action(self.map, line) else { continue };
            let LineAction::Move(sectors, _) = action else { continue };
            let is_new =
                matches!(sectors, Sectors::Front | Sectors::Behind) || asked.insert((action.spreads(), sectors));
            if !is_new || steps > limits::SPECIAL_REACH {
                continue;
            }
            let moved = self.affected(&action, Some(id));
            steps += moved.len();
            movable.extend(moved);
        }
        movable
    }

    /// The sector whose flat a plane takes when it is at `height`.
    pub(crate) fn flat_source(
        &self,
        source: FlatSource,
        line: Option<LineId>,
        (sector, kind): (SectorId, PlaneKind),
        height: f64,
    ) -> Option<SectorId> {
        match source {
            FlatSource::Line => self.map.lines[line?].sector(Face::Front),
            FlatSource::Neighbour => self.neighbours(sector).find(|other| self.height(*other, kind) == height),
        }
    }

    fn height(&self, sector: SectorId, kind: PlaneKind) -> f64 {
        self.map.sectors[sector].height(kind)
    }

    fn neighbours(&self, sector: SectorId) -> impl Iterator<Item = SectorId> {
        self.layout.neighbours(self.map, sector)
    }

    fn neighbouring_heights(&self, sector: SectorId, kind: PlaneKind) -> impl Iterator<Item = f64> {
        self.neighbours(sector).map(move |other| self.height(other, kind))
    }

    fn lowest(&self, sector: SectorId, kind: PlaneKind) -> Option<f64> {
        self.neighbouring_heights(sector, kind).reduce(f64::min)
    }

    fn highest(&self, sector: SectorId, kind: PlaneKind) -> Option<f64> {
        self.neighbouring_heights(sector, kind).reduce(f64::max)
    }

    /// The nearest neighbouring height past `from`, or `from` if there is none.
    fn next(&self, sector: SectorId, kind: PlaneKind, from: f64, direction: f64) -> f64 {
        let steps = self.neighbouring_heights(sector, kind).map(|height| (height - from) * direction);
        from + steps.filter(|step| *step > 0.0).reduce(f64::min).unwrap_or(0.0) * direction
    }

    fn move_to(&self, action: PlaneAction, sector: SectorId, height: f64) -> PlaneMove {
        let outward = height - self.height(sector, action.plane);
        PlaneMove { sector, action, outward, back: 0.0, limit: None, is_instant: false, flat_from: None }
    }

    fn single_move(&self, action: PlaneAction, line: Option<LineId>, sector: SectorId) -> Option<PlaneMove> {
        let here = self.height(sector, action.plane);
        let room = self.height(sector, action.plane.other()) - here;
        let [goal, home] = self.ends(action, line, sector)?;
        let mut plan = PlaneMove { back: home - here, ..self.move_to(action, sector, goal) };
        plan.limit = (action.stops_at_opposite() && room * action.plane.inward() >= 0.0).then_some(room);
        plan.flat_from =
            action.new_flat.and_then(|source| self.flat_source(source, line, (sector, action.plane), goal));
        let goes_the_other_way = plan.outward * action.direction < 0.0;
        match (action.pace, action.destination) {
            (Pace::Weighted, _) if action.direction < 0.0 => std::mem::swap(&mut plan.outward, &mut plan.back),
            (Pace::Waggle { .. }, _) => plan.back = -plan.outward,
            (_, Destination::Toggle) => plan.is_instant = true,
            (Pace::Weighted, _) | (_, Destination::OfLine(..) | Destination::Perpetual) => {}
            _ if goes_the_other_way && action.is_lift() => plan.outward = 0.0,
            _ => plan.is_instant = goes_the_other_way,
        }
        // A door closes to its floor, wherever it started.
        if action.is_closing_door() {
            plan.back = room;
        }
        Some(plan)
    }

    /// The height that a plane goes to, and the one that it would come back to.
    fn ends(&self, action: PlaneAction, line: Option<LineId>, sector: SectorId) -> Option<[f64; 2]> {
        let PlaneAction { plane, direction, offset, .. } = action;
        let here = self.height(sector, plane);
        let opposite = self.height(sector, plane.other());
        let lowest = |kind| self.lowest(sector, kind).unwrap_or(here);
        let highest = |kind| self.highest(sector, kind).unwrap_or(here);
        let of_line = |face, kind| Some(self.height(self.map.lines[line?].sector(face)?, kind));
        let goal = match action.destination {
            Destination::Perpetual => return Some([(lowest(Floor) + offset).min(here), highest(Floor).max(here)]),
            Destination::BetweenLineSectors => {
                return Some([of_line(Face::Front, plane)?, of_line(Face::Back, plane)?]);
            }
            Destination::BetweenNextFloors => {
                let first = self.next(sector, Floor, here, direction);
                return Some([first, self.next(sector, Floor, first, -direction)]);
            }
            Destination::BetweenFloorAndHighestCeiling => return Some([highest(Ceiling), opposite + offset]),
            Destination::BetweenCeilings => return Some([highest(Ceiling), lowest(Ceiling)]),
            Destination::HighestOtherFloor if highest(Floor) == here => return Some([here; 2]),
            Destination::HighestOtherFloor => highest(Floor),
            Destination::Lowest(Floor) => lowest(Floor).min(here),
            Destination::Lowest(kind) if plane == Floor => lowest(kind).min(opposite),
            Destination::Lowest(kind) => lowest(kind),
            Destination::Highest(kind) => highest(kind),
            Destination::Next(kind) => self.next(sector, kind, here, direction),
            Destination::Own(kind) => self.height(sector, kind),
            Destination::Absolute => 0.0,
            Destination::ShortestTexture => here + self.shortest_texture(sector, plane) * direction,
            Destination::OfLine(face, kind) => of_line(face, kind)?,
            Destination::Toggle => opposite,
            Destination::Here
            | Destination::Stairs(_)
            | Destination::Donut
            | Destination::ClosePillar
            | Destination::OpenPillar { .. } => here,
        };
        Some([goal + offset, here])
    }

    fn shortest_texture(&self, sector: SectorId, kind: PlaneKind) -> f64 {
        let lines = self.layout.sides(sector).iter().filter(|(line, _)| self.map.lines[*line].is_two_sided());
        let names = lines.flat_map(|(line, _)| Face::BOTH.map(|face| self.map.side(*line, face)?.texture(kind.slot())));
        names.filter_map(|name| Some(self.textures.find(Usage::Wall, name?)?.size.y)).reduce(f64::min).unwrap_or(0.0)
    }

    fn stairs(
        &self,
        action: PlaneAction,
        stairs: Stairs,
        first: SectorId,
        taken: &mut FxHashSet<SectorId>,
    ) -> Vec<PlaneMove> {
        let mut moves = Vec::new();
        let mut height = self.height(first, Floor);
        let mut step = Some(first);
        while let Some(sector) = step {
            height += action.offset;
            let mut plan = self.move_to(action, sector, height);
            if stairs.in_step && action.offset != 0.0 {
                plan.action.speed *= (plan.outward / action.offset).abs();
            }
            moves.push(plan);
            step = self.next_steps(stairs.path, sector).find(|next| taken.insert(*next));
        }
        moves
    }

    fn next_steps(&self, path: StairPath, step: SectorId) -> impl Iterator<Item = SectorId> {
        let flat = |sector: SectorId| self.map.sectors[sector].flat(Floor);
        let kind = |sector: SectorId| self.specials.zdoom_sector_type(self.map.sectors[sector].special);
        let [first_type, second_type] = zdoom::sector::STAIRS;
        let next_type = if kind(step) == Some(first_type) { second_type } else { first_type };
        self.layout.sides(step).iter().filter_map(move |&(line, face)| {
            let next = self.map.lines[line].sector(face.other())?;
            let follows = match path {
                StairPath::SameFlat => face == Face::Front && flat(next) == flat(step),
                StairPath::AnyFlat => face == Face::Front,
                StairPath::ByType => kind(next) == Some(next_type),
            };
            follows.then_some(next)
        })
    }

    /// The pillar and the ring around it both go to the floor outside the ring, whose flat the ring takes.
    fn donut(&self, action: PlaneAction, pillar: SectorId) -> Option<[PlaneMove; 2]> {
        let ring = self.neighbours(pillar).next()?;
        let outside = self.neighbours(ring).find(|other| *other != pillar)?;
        let height = self.height(outside, Floor);
        let of_ring = PlaneAction { speed: action.return_speed.unwrap_or(action.speed), ..action };
        let ring_move = PlaneMove { flat_from: Some(outside), ..self.move_to(of_ring, ring, height) };
        Some([self.move_to(action, pillar, height), ring_move])
    }

    /// The plane with further to go has the full speed, so that both arrive together.
    fn pillar(&self, action: PlaneAction, sector: SectorId) -> Option<[PlaneMove; 2]> {
        let [floor, ceiling] = PlaneKind::BOTH.map(|kind| self.height(sector, kind));
        let goals = match action.destination {
            Destination::OpenPillar { ceiling_rise } if floor == ceiling => {
                let lowest = self.lowest(sector, Floor).unwrap_or(floor).min(floor);
                let highest = self.highest(sector, Ceiling).unwrap_or(ceiling);
                PerPlane {
                    floor: if action.offset == 0.0 { lowest } else { floor - action.offset },
                    ceiling: if ceiling_rise == 0.0 { highest } else { ceiling + ceiling_rise },
                }
            }
            Destination::ClosePillar if floor != ceiling => {
                let meeting = if action.offset == 0.0 { floor.midpoint(ceiling) } else { floor + action.offset };
                PerPlane::from_fn(|_| meeting)
            }
            _ => return None,
        };
        let mut plans =
            PlaneKind::BOTH.map(|plane| self.move_to(PlaneAction { plane, ..action }, sector, goals[plane]));
        let furthest = plans[0].outward.abs().max(plans[1].outward.abs());
        for plan in plans.iter_mut().filter(|plan| plan.outward != 0.0) {
            plan.action.speed *= plan.outward.abs() / furthest;
        }
        Some(plans)
    }
}
