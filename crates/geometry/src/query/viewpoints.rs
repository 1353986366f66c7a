//! Good places to put a camera.

use glam::{DVec2, DVec3};
use wadscope_wad::{LineId, PlaneKind, Problem, SectorId, ThingId};

use super::vantage::Subject;
use crate::{
    model::{Origin, Paint, Part, Surface},
    specials::things::PLAYER_1_START,
    world::World,
};

/// Eyes keep this far from a ceiling, and a spot on a plane is looked at this far off it.
const CLEARANCE: f64 = 4.0;
/// A sector is no roomier for being higher than this.
const USEFUL_HEIGHT: f64 = 128.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Viewpoint {
    pub eye: DVec3,
    /// In degrees: anticlockwise from east, and up from the horizon.
    pub yaw: f64,
    pub pitch: f64,
}

impl Viewpoint {
    pub fn toward(eye: DVec3, target: DVec3) -> Self {
        let way = target - eye;
        Self {
            eye,
            yaw: way.truncate().to_angle().to_degrees(),
            pitch: way.z.atan2(way.truncate().length()).to_degrees(),
        }
    }

    pub fn forward(&self) -> DVec3 {
        let (sin, cos) = self.pitch.to_radians().sin_cos();
        (self.heading() * cos).extend(sin)
    }

    pub fn heading(&self) -> DVec2 {
        DVec2::from_angle(self.yaw.to_radians())
    }

    pub fn right(&self) -> DVec2 {
        -self.heading().perp()
    }
}

impl Viewpoint {
    /// Player 1's eyes; failing those another player's, or the middle of the roomiest sector.
    pub fn at_start(world: &World) -> Self {
        let things = world.things();
        let kinds = [PLAYER_1_START].iter().chain(world.rules().things.other_starts);
        let mut starts = kinds.filter_map(|kind| things.last_of(*kind));
        if let Some((thing, sector)) = starts.find_map(|thing| Some((thing, things.sector(thing)?))) {
            let eye = eye_above(world, sector, things.position(thing));
            return Self { eye, yaw: world.map().things[thing].angle.into(), pitch: 0.0 };
        }
        let layout = world.layout();
        let volume = |sector: &SectorId| {
            let [floor, ceiling] = PlaneKind::BOTH.map(|kind| world.map().sectors[*sector].height(kind));
            layout.area(*sector) * (ceiling - floor).clamp(0.0, USEFUL_HEIGHT)
        };
        let roomiest = world.map().sectors.ids().max_by(|a, b| volume(a).total_cmp(&volume(b)));
        let spot = roomiest.map_or(DVec2::ZERO, |sector| layout.interior_point(sector));
        let middle = if layout.bounds().is_empty() { spot } else { layout.bounds().centre() };
        Self {
            eye: Self::standing_eye(world, spot).unwrap_or(spot.extend(world.rules().player.eye_height)),
            yaw: (middle - spot).to_angle().to_degrees(),
            pitch: 0.0,
        }
    }

    /// The eyes of someone who stands on the floor at a point.
    pub fn standing_eye(world: &World, point: DVec2) -> Option<DVec3> {
        let sector = world.layout().sector_at(point)?;
        Some(eye_above(world, sector, world.model.plane(sector, PlaneKind::Floor).point_at(point)))
    }

    pub fn of_line(world: &World, line: LineId) -> Self {
        match most_telling_wall(world, line) {
            Some(wall) => Self::of_wall(world, wall),
            None => {
                let sector = world.map().lines[line].facings().next().map(|(_, facing)| facing.sector);
                Self::of_spot(world, world.map().midpoint(line), sector, PlaneKind::Floor)
            }
        }
    }

    pub fn of_wall(world: &World, wall: &Surface) -> Self {
        /// The corners themselves are hidden by the walls that meet there.
        const TOWARD_CORNERS: f64 = 0.7;
        let centre = wall.points().iter().sum::<DVec3>() / wall.points().len() as f64;
        let parts = wall.points().iter().map(|corner| centre.lerp(*corner, TOWARD_CORNERS) + wall.normal);
        let subject = Subject {
            centre: centre + wall.normal,
            parts: parts.collect(),
            front: wall.normal,
            is_wall: true,
            size: wall.points().iter().map(|corner| 2.0 * corner.distance(centre)).fold(0.0, f64::max),
        };
        subject.best_view(world)
    }

    pub fn of_sector(world: &World, sector: SectorId, kind: PlaneKind) -> Self {
        Self::of_spot(world, world.layout().interior_point(sector), Some(sector), kind)
    }

    pub fn of_thing(world: &World, thing: ThingId) -> Self {
        const CHEST_HEIGHT: f64 = 24.0;
        const THING_SIZE: f64 = 64.0;
        let feet = world.things().position(thing);
        let heading = DVec2::from_angle(f64::from(world.map().things[thing].angle).to_radians());
        let subject = Subject {
            centre: feet + DVec3::Z * CHEST_HEIGHT,
            parts: vec![feet + DVec3::Z * CLEARANCE],
            front: heading.extend(0.0),
            is_wall: false,
            size: THING_SIZE,
        };
        subject.best_view(world)
    }

    /// Of the floor at a point.
    pub fn of_place(world: &World, place: DVec2) -> Self {
        Self::of_spot(world, place, None, PlaneKind::Floor)
    }

    /// `None` for a problem of the files rather than of a place.
    pub fn of_problem(world: &World, problem: &Problem) -> Option<Self> {
        if let Some(thing) = problem.things.first() {
            return Some(Self::of_thing(world, *thing));
        }
        if let Some(wall) = problem.lines.iter().find_map(|line| world.faulty_wall(*line)) {
            return Some(Self::of_wall(world, wall));
        }
        let sector = problem.sectors.first().copied();
        let kind = sector.map_or(PlaneKind::Floor, |sector| problem.plane_in(sector));
        let is_the_place = |line: &&LineId| problem.at.is_none_or(|at| at == world.map().midpoint(**line));
        if let Some(line) = problem.lines.first().filter(is_the_place).filter(|_| kind == PlaneKind::Floor) {
            return Some(Self::of_line(world, *line));
        }
        match problem.at {
            Some(at) => Some(Self::of_spot(world, at, sector, kind)),
            None => Some(Self::of_sector(world, sector?, kind)),
        }
    }

    fn of_spot(world: &World, spot: DVec2, sector: Option<SectorId>, kind: PlaneKind) -> Self {
        const SPOT_SIZE: f64 = 128.0;
        let sector = sector.or_else(|| world.layout().sector_at(spot));
        let height =
            sector.map_or(0.0, |sector| world.model.plane(sector, kind).height_at(spot) + CLEARANCE * kind.inward());
        let inward = sector.and_then(|sector| (world.layout().interior_point(sector) - spot).try_normalize());
        let inward = inward.unwrap_or(DVec2::NEG_Y);
        let subject = Subject {
            centre: (spot + inward).extend(height),
            parts: Vec::new(),
            front: inward.extend(kind.inward()),
            is_wall: false,
            size: SPOT_SIZE,
        };
        subject.best_view(world)
    }
}

impl World {
    /// The largest wall of a line that is a hole, or else the largest whose picture the files lack.
    pub fn faulty_wall(&self, line: LineId) -> Option<&Surface> {
        most_telling_wall(self, line).filter(|wall| matches!(wall.paint, Paint::Hole | Paint::Unknown))
    }
}

fn most_telling_wall(world: &World, line: LineId) -> Option<&Surface> {
    let is_wall = |surface: &&Surface| matches!(surface.origin, Origin::Wall { part, .. } if part != Part::Sky);
    let interest = |wall: &&Surface| (wall.paint == Paint::Hole, wall.paint == Paint::Unknown, wall.area() as u64);
    world.surfaces(world.line_chunk(line)).iter().filter(is_wall).max_by_key(interest)
}

fn eye_above(world: &World, sector: SectorId, feet: DVec3) -> DVec3 {
    let ceiling = world.model.plane(sector, PlaneKind::Ceiling).height_at(feet.truncate());
    let highest = (ceiling - CLEARANCE).max(feet.z.midpoint(ceiling));
    feet.with_z((feet.z + world.rules().player.eye_height).min(highest))
}
