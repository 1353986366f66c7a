//! Good places to put a camera.

use glam::{DVec2, DVec3};
use wadscope_wad::{LineId, PlaneKind, Problem, SectorId, ThingId};

use super::cast;
use crate::{
    math::Ray,
    model::{Finish, Origin, Paint, Part, Surface},
    specials::things::PLAYER_1_START,
    world::World,
};

/// Eyes keep this far from a ceiling, and a spot on a plane is looked at this far off it.
const CLEARANCE: f64 = 4.0;
/// A sector is no roomier for being higher than this.
const USEFUL_HEIGHT: f64 = 128.0;

// The places that are tried around something to look at, best first.
const SHARES_OF_DISTANCE: [f64; 4] = [1.0, 0.6, 0.35, 0.15];
const TURNS_IN_RADIANS: [f64; 12] = [0.4, -0.4, 0.0, 0.9, -0.9, 1.4, -1.4, 2.0, -2.0, 2.6, -2.6, 3.1];
const RISES: [f64; 3] = [0.4, 0.15, -0.25];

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
        let is_wall = |surface: &&Surface| !matches!(surface.origin, Origin::Wall { part: Part::Sky, .. });
        let interest = |surface: &&Surface| (surface.paint == Paint::Hole, surface.area() as u64);
        let Some(wall) = world.surfaces(world.line_chunk(line)).iter().filter(is_wall).max_by_key(interest) else {
            let sector = world.map().lines[line].facings().next().map(|(_, facing)| facing.sector);
            return Self::of_spot(world, world.map().midpoint(line), sector, PlaneKind::Floor);
        };
        let centre = wall.points().iter().sum::<DVec3>() / wall.points().len() as f64;
        Self::with_clear_view(world, centre + wall.normal, wall.normal.truncate().to_angle(), wall.area().sqrt())
    }

    pub fn of_sector(world: &World, sector: SectorId, kind: PlaneKind) -> Self {
        Self::of_spot(world, world.layout().interior_point(sector), Some(sector), kind)
    }

    pub fn of_thing(world: &World, thing: ThingId) -> Self {
        const CHEST_HEIGHT: f64 = 24.0;
        const THING_SIZE: f64 = 64.0;
        let chest = world.things().position(thing) + DVec3::Z * CHEST_HEIGHT;
        Self::with_clear_view(world, chest, f64::from(world.map().things[thing].angle).to_radians(), THING_SIZE)
    }

    /// `None` for a problem of the files rather than of a place.
    pub fn of_problem(world: &World, problem: &Problem) -> Option<Self> {
        if let Some(thing) = problem.things.first() {
            return Some(Self::of_thing(world, *thing));
        }
        let has_hole = |line: &&LineId| {
            world.surfaces(world.line_chunk(**line)).iter().any(|surface| surface.paint == Paint::Hole)
        };
        let is_the_place = |line: &&LineId| problem.at.is_none_or(|at| at == world.map().midpoint(**line));
        if let Some(line) = problem.lines.iter().find(has_hole).or(problem.lines.first().filter(is_the_place)) {
            return Some(Self::of_line(world, *line));
        }
        let sector = problem.sectors.first().copied();
        match problem.at {
            Some(at) => Some(Self::of_spot(world, at, sector, PlaneKind::Floor)),
            None => Some(Self::of_sector(world, sector?, PlaneKind::Floor)),
        }
    }

    fn of_spot(world: &World, spot: DVec2, sector: Option<SectorId>, kind: PlaneKind) -> Self {
        const SPOT_SIZE: f64 = 128.0;
        let sector = sector.or_else(|| world.layout().sector_at(spot));
        let height =
            sector.map_or(0.0, |sector| world.model.plane(sector, kind).height_at(spot) + CLEARANCE * kind.inward());
        let inward = sector.and_then(|sector| (world.layout().interior_point(sector) - spot).try_normalize());
        let inward = inward.unwrap_or(DVec2::NEG_Y);
        Self::with_clear_view(world, (spot + inward).extend(height), inward.to_angle(), SPOT_SIZE)
    }

    /// Looks for a place inside the map with a clear line to `target`, and failing that looks down from above.
    fn with_clear_view(world: &World, target: DVec3, from_radians: f64, size: f64) -> Self {
        let distance = (1.5 * size).clamp(160.0, 640.0);
        let place = |turn: f64, rise: f64, share: f64| {
            target + DVec2::from_angle(from_radians + turn).extend(rise) * distance * share
        };
        let mut places = SHARES_OF_DISTANCE.into_iter().flat_map(|share| {
            TURNS_IN_RADIANS.into_iter().flat_map(move |turn| RISES.map(|rise| place(turn, rise, share)))
        });
        let is_clear = |eye: &DVec3| {
            let ray = Ray { origin: *eye, direction: (target - *eye).normalize() };
            world.model.sector_around(*eye).is_some()
                && cast(world, &ray, eye.distance(target), |surface, _| surface.finish == Finish::Opaque).is_none()
        };
        Self::toward(places.find(is_clear).unwrap_or(place(0.0, 2.0, 0.5)), target)
    }
}

fn eye_above(world: &World, sector: SectorId, feet: DVec3) -> DVec3 {
    let ceiling = world.model.plane(sector, PlaneKind::Ceiling).height_at(feet.truncate());
    let highest = (ceiling - CLEARANCE).max(feet.z.midpoint(ceiling));
    feet.with_z((feet.z + world.rules().player.eye_height).min(highest))
}
