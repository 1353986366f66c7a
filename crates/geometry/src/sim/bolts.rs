//! The plasma bolt.

use glam::{DVec3, Vec3};
use wadscope_wad::PlaneKind;

use super::body::{Touched, crossings};
use crate::{
    math::Ray,
    model::{Light, Model, Origin, Paint},
    query::{cast, first_crossing},
    specials::Touch,
    world::World,
};

const SPEED: f64 = 25.0;
const BURST_TICS: u32 = 20;
/// A bolt in the void never meets anything.
const LIFE_TICS: u32 = 700;
/// A burst stands off its surface, or it would light it only at a grazing angle.
const STAND_OFF: f64 = 10.0;
/// Just enough to be clearly on one side of a surface.
const TOUCHING: f64 = 0.01;
const RADIUS: f64 = 128.0;
const BURST_RADIUS: f64 = 176.0;
const BURST_STRENGTH: f64 = 1.6;
const BLUE: Vec3 = Vec3::new(0.35, 0.62, 1.5);

#[derive(Debug, Clone, PartialEq)]
pub struct Bolt {
    direction: DVec3,
    position: DVec3,
    /// At the last tic.
    last_position: DVec3,
    age: u32,
    burst_at: Option<u32>,
}

impl Bolt {
    pub(super) fn new(ray: Ray) -> Self {
        Self { direction: ray.direction, position: ray.origin, last_position: ray.origin, age: 0, burst_at: None }
    }

    pub fn position(&self, fraction: f64) -> DVec3 {
        self.last_position.lerp(self.position, fraction)
    }

    pub fn direction(&self) -> DVec3 {
        self.direction
    }

    /// How far its burst has got, from 0 to 1; `None` while it flies.
    pub fn burst(&self, fraction: f64) -> Option<f64> {
        let tics = f64::from(self.age - self.burst_at?) + fraction - 1.0;
        (tics >= 0.0).then(|| tics / f64::from(BURST_TICS))
    }

    pub(super) fn light(&self, fraction: f64) -> Light {
        let burst = self.burst(fraction);
        let radius = if burst.is_some() { BURST_RADIUS } else { RADIUS };
        let strength = burst.map_or(1.0, |burst| BURST_STRENGTH * (1.0 - burst).powi(2));
        Light { position: self.position(fraction), radius, colour: BLUE * strength as f32 }
    }

    /// Returns whether it still exists. The lines that it crosses or hits are added to `touched`.
    pub(super) fn step(&mut self, world: &World, touched: &mut Vec<Touched>) -> bool {
        self.age += 1;
        self.last_position = self.position;
        if let Some(burst_at) = self.burst_at {
            return self.age - burst_at < BURST_TICS;
        }
        let ray = Ray { origin: self.position, direction: self.direction };
        let hit = cast(world, &ray, SPEED, |surface, _| surface.is_solid);
        let reach = hit.map_or(SPEED, |hit| hit.distance + TOUCHING);
        if let Some(portal) = first_crossing(world, [ray.origin, ray.at(reach)]).filter(|portal| portal.is_passable) {
            let beyond = Ray { origin: ray.at(portal.share * reach + TOUCHING), ..ray }.transformed(portal.transform);
            self.last_position = portal.transform.transform_point3(self.last_position);
            self.position = beyond.origin;
            self.direction = beyond.direction;
            return self.age < LIFE_TICS;
        }
        let Some(hit) = hit else {
            self.position = ray.at(SPEED);
            touched.extend(self.lines_crossed(&world.model));
            return self.age < LIFE_TICS && !has_left_by_the_sky(&world.model, self.position);
        };
        let point = ray.at(hit.distance);
        // In a tight corner, standing off one surface would put it behind the next.
        let off = Ray { origin: point - self.direction * TOUCHING, direction: hit.surface.normal };
        let clearance = cast(world, &off, 2.0 * STAND_OFF, |surface, _| surface.is_solid)
            .map_or(STAND_OFF, |next| next.distance / 2.0);
        self.position = off.at(clearance);
        self.burst_at = Some(self.age);
        touched.extend(self.lines_crossed(&world.model));
        if let Origin::Wall { line, face, .. } = hit.surface.origin {
            touched.push((line, face, Touch::Shot));
        }
        !matches!(hit.surface.paint, Paint::Sky(_))
    }

    fn lines_crossed(&self, model: &Model) -> impl Iterator<Item = Touched> {
        crossings(model, [self.last_position, self.position].map(DVec3::truncate), Touch::ShotAcross)
    }
}

/// The sky is drawn far beyond a sector's ceiling, but a bolt vanishes at the ceiling itself.
fn has_left_by_the_sky(model: &Model, point: DVec3) -> bool {
    model.layout.sector_at(point.truncate()).is_some_and(|sector| {
        PlaneKind::BOTH.into_iter().any(|kind| {
            let beyond = (model.plane(sector, kind).height_at(point.truncate()) - point.z) * kind.inward();
            model.is_sky(sector, kind) && beyond > 0.0 && beyond <= SPEED
        })
    })
}
