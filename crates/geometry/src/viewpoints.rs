//! Good places to put a camera.

use glam::{DVec2, DVec3};
use wadscope_wad::{Game, LineId, PlaneKind, Problem, SectorId, ThingId};

use crate::{Finish, Origin, Paint, Part, Ray, Surface, World, dialect};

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

impl World {
    pub(crate) fn eye_height(&self) -> f64 {
        if self.map.game == Game::Srb2 { 36.0 } else { 41.0 }
    }

    /// The start of player 1. Doom uses the last one; the earlier ones are voodoo dolls.
    pub(crate) fn player_start(&self) -> Option<ThingId> {
        self.last_thing(1)
    }

    /// Another player's start, or one for a deathmatch or one of SRB2's matches.
    pub(crate) fn other_start(&self) -> Option<ThingId> {
        let kinds: &[i32] = if self.map.game == Game::Srb2 { &[2, 33, 34, 35] } else { &[2, 3, 4, 11] };
        kinds.iter().find_map(|kind| self.last_thing(*kind))
    }

    fn last_thing(&self, kind: i32) -> Option<ThingId> {
        self.map
            .things
            .entries()
            .rfind(|(_, thing)| dialect::srb2_thing_kind(&self.map, thing) == kind)
            .map(|(id, _)| id)
    }

    /// Player 1's eyes; failing those another player's, or the middle of the roomiest sector.
    pub fn start(&self) -> Viewpoint {
        let mut starts = self.player_start().into_iter().chain(self.other_start());
        if let Some((thing, sector)) = starts.find_map(|thing| Some((thing, self.thing_sector(thing)?))) {
            return Viewpoint {
                eye: self.eye_above(sector, self.thing_position(thing)),
                yaw: self.map.things[thing].angle.into(),
                pitch: 0.0,
            };
        }
        let room = |sector: &SectorId| {
            let [floor, ceiling] = PlaneKind::BOTH.map(|level| self.map.sectors[*sector].height(level));
            self.area(*sector) * (ceiling - floor).clamp(0.0, 128.0)
        };
        let heart = self
            .map
            .sectors
            .ids()
            .max_by(|a, b| room(a).total_cmp(&room(b)))
            .map_or(DVec2::ZERO, |sector| self.heart(sector));
        let middle = if self.bounds().is_empty() { heart } else { self.bounds().centre() };
        Viewpoint {
            eye: self.standing_at(heart).unwrap_or(heart.extend(self.eye_height())),
            yaw: (middle - heart).to_angle().to_degrees(),
            pitch: 0.0,
        }
    }

    /// The eyes of someone who stands on the floor at a point.
    pub fn standing_at(&self, point: DVec2) -> Option<DVec3> {
        self.sector_at(point).map(|sector| self.eye_above(sector, self.plane(sector, PlaneKind::Floor).lift(point)))
    }

    fn eye_above(&self, sector: SectorId, feet: DVec3) -> DVec3 {
        let ceiling = self.plane(sector, PlaneKind::Ceiling).height_at(feet.truncate());
        feet.with_z((feet.z + self.eye_height()).min((ceiling - 4.0).max(feet.z.midpoint(ceiling))))
    }

    pub fn view_of_line(&self, line: LineId) -> Viewpoint {
        let walls = self
            .surfaces(self.line_chunk(line))
            .iter()
            .filter(|surface| !matches!(surface.origin, Origin::Wall { part: Part::Sky, .. }));
        let worth = |surface: &&Surface| (surface.paint == Paint::Hole, surface.area() as u64);
        match walls.max_by_key(worth) {
            Some(wall) => {
                let points = wall.points();
                let centre = points.iter().sum::<DVec3>() / points.len() as f64;
                self.view_of(centre + wall.normal, wall.normal.truncate().to_angle(), wall.area().sqrt())
            }
            None => self.view_of_spot(
                self.map.midpoint(line),
                self.map.lines[line].facings().next().map(|(_, facing)| facing.sector),
                PlaneKind::Floor,
            ),
        }
    }

    pub fn view_of_sector(&self, sector: SectorId, level: PlaneKind) -> Viewpoint {
        self.view_of_spot(self.heart(sector), Some(sector), level)
    }

    pub fn view_of_thing(&self, thing: ThingId) -> Viewpoint {
        self.view_of(
            self.thing_position(thing) + DVec3::Z * 24.0,
            f64::from(self.map.things[thing].angle).to_radians(),
            64.0,
        )
    }

    /// `None` for a problem of the files rather than of a place.
    pub fn view_of_problem(&self, problem: &Problem) -> Option<Viewpoint> {
        let has_hole =
            |line: &&LineId| self.surfaces(self.line_chunk(**line)).iter().any(|surface| surface.paint == Paint::Hole);
        let sector = problem.sectors.first().copied();
        Some(match (problem.things.first(), problem.lines.iter().find(has_hole), problem.lines.first(), problem.at) {
            (Some(thing), ..) => self.view_of_thing(*thing),
            (_, Some(line), ..) => self.view_of_line(*line),
            (_, _, Some(line), at) if at.is_none_or(|at| at == self.map.midpoint(*line)) => self.view_of_line(*line),
            (.., Some(at)) => self.view_of_spot(at, sector, PlaneKind::Floor),
            _ => self.view_of_sector(sector?, PlaneKind::Floor),
        })
    }

    fn view_of_spot(&self, spot: DVec2, sector: Option<SectorId>, level: PlaneKind) -> Viewpoint {
        let sector = sector.or_else(|| self.sector_at(spot));
        let height = sector.map_or(0.0, |sector| self.plane(sector, level).height_at(spot) + 4.0 * level.inward());
        let inward =
            sector.map(|sector| self.heart(sector) - spot).and_then(DVec2::try_normalize).unwrap_or(DVec2::NEG_Y);
        self.view_of((spot + inward).extend(height), inward.to_angle(), 128.0)
    }

    /// Tries places around `target`, best first, for one inside the map with a clear line to it.
    fn view_of(&self, target: DVec3, from_radians: f64, size: f64) -> Viewpoint {
        let best = (1.5 * size).clamp(160.0, 640.0);
        let turns = [0.4, -0.4, 0.0, 0.9, -0.9, 1.4, -1.4, 2.0, -2.0, 2.6, -2.6, 3.1];
        let places = [1.0, 0.6, 0.35, 0.15].into_iter().flat_map(|share| {
            turns.into_iter().flat_map(move |turn| {
                [0.4, 0.15, -0.25]
                    .map(|rise| target + DVec2::from_angle(from_radians + turn).extend(rise) * best * share)
            })
        });
        let is_clear = |eye: &DVec3| {
            let ray = Ray { origin: *eye, direction: (target - *eye).normalize() };
            self.room_at(*eye).is_some()
                && self.cast(&ray, eye.distance(target), |surface, _| surface.finish == Finish::Opaque).is_none()
        };
        let overhead = target + DVec2::from_angle(from_radians).extend(2.0) * best / 2.0;
        Viewpoint::toward(places.into_iter().find(is_clear).unwrap_or(overhead), target)
    }
}
