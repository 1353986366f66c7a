//! Choosing the place from which something is seen best.

use glam::{DVec2, DVec3};

use super::{Viewpoint, cast};
use crate::{math::Ray, model::Finish, world::World};

// The places that are tried around a subject.
const SHARES_OF_DISTANCE: [f64; 5] = [1.0, 0.75, 0.55, 0.4, 0.25];
const TURNS_IN_RADIANS: [f64; 14] = [0.35, -0.35, 0.0, 0.7, -0.7, 1.05, -1.05, 1.35, -1.35, 1.9, -1.9, 2.5, -2.5, 3.1];
const RISES: [f64; 3] = [0.3, 0.0, -0.3];
const NEAREST_IDEAL: f64 = 192.0;
const FURTHEST_IDEAL: f64 = 512.0;
/// An eye keeps this far from the floor and the ceiling, where there is room.
const HEADROOM: f64 = 16.0;
/// Rays this far to either side tell whether something near fills the picture.
const GLANCES_IN_RADIANS: [f64; 4] = [-0.6, -0.25, 0.25, 0.6];
/// Where the map has no room, the subject is seen through the back of the ceiling or the floor, from so steep a place.
const CUTAWAY_RISE: f64 = 1.2;
/// That is preferred only to the most cramped of views.
const CUTAWAY_MERIT: f64 = 0.12;

/// Something to look at. Its points lie just off any surface.
pub(super) struct Subject {
    pub(super) centre: DVec3,
    /// More points of it, which should be seen too.
    pub(super) parts: Vec<DVec3>,
    /// The way from which it is seen best.
    pub(super) front: DVec3,
    /// It is not seen from behind at all.
    pub(super) is_wall: bool,
    pub(super) size: f64,
}

impl Subject {
    pub(super) fn best_view(&self, world: &World) -> Viewpoint {
        let ideal = self.size.clamp(NEAREST_IDEAL, FURTHEST_IDEAL);
        let bearing = self.front.truncate().to_angle();
        let place = |turn: f64, rise: f64, distance: f64| {
            self.centre + DVec2::from_angle(bearing + turn).extend(rise) * distance
        };
        let up = if self.front.z < 0.0 { -1.0 } else { 1.0 };

        let cutaways = TURNS_IN_RADIANS.map(|turn| place(turn, CUTAWAY_RISE * up, ideal / 2.0));
        let clear_cutaway =
            cutaways.into_iter().find(|eye| !self.is_behind(*eye) && is_clear(world, *eye, self.centre));
        let mut best_eye = clear_cutaway.unwrap_or(cutaways[0]);
        let mut best_merit = if clear_cutaway.is_some() { CUTAWAY_MERIT } else { 0.0 };
        for share in SHARES_OF_DISTANCE {
            for turn in TURNS_IN_RADIANS {
                // Most places cannot beat the best so far, and cost no ray.
                let promise = share / (1.0 + (turn.abs() - TURNS_IN_RADIANS[0]).abs() / 2.0);
                for rise in RISES {
                    if promise > best_merit
                        && let Some(eye) = within_map(world, place(turn, rise * up, ideal * share))
                        && let merit = promise * self.clearness(world, eye)
                        && merit > best_merit
                    {
                        best_eye = eye;
                        best_merit = merit;
                    }
                }
            }
        }
        Viewpoint::toward(best_eye, self.centre)
    }

    fn is_behind(&self, eye: DVec3) -> bool {
        self.is_wall && self.front.dot(eye - self.centre) <= 0.0
    }

    /// 0 if the centre is hidden, and 1 if all of the subject is seen with nothing near the eye.
    fn clearness(&self, world: &World, eye: DVec3) -> f64 {
        // Surfaces have one side, so only the way back finds the wall or the 3D floor that an eye is behind.
        let sees = |point: DVec3| is_clear(world, eye, point) && is_clear(world, point, eye);
        if self.is_behind(eye) || !sees(self.centre) {
            return 0.0;
        }
        let seen_parts = self.parts.iter().filter(|part| sees(**part)).count();
        let halfway = (self.centre - eye) / 2.0;
        let glance = |turn: f64| eye + DVec2::from_angle(turn).rotate(halfway.truncate()).extend(halfway.z);
        let free_glances = GLANCES_IN_RADIANS.into_iter().filter(|turn| is_clear(world, eye, glance(*turn))).count();
        let share = |count: usize, of: usize| (count + 2) as f64 / (of + 2) as f64;
        share(seen_parts, self.parts.len()) * share(free_glances, GLANCES_IN_RADIANS.len())
    }
}

/// The point, moved up or down into the room of its sector. `None` in the void, or in a closed sector.
fn within_map(world: &World, point: DVec3) -> Option<DVec3> {
    let sector = world.layout().sector_at(point.truncate())?;
    let [floor, ceiling] = world.model.heights_at(sector, point.truncate());
    let margin = HEADROOM.min((ceiling - floor) / 2.0);
    (margin > 1.0).then(|| point.with_z(point.z.max(floor + margin).min(ceiling - margin)))
}

fn is_clear(world: &World, from: DVec3, to: DVec3) -> bool {
    let ray = Ray { origin: from, direction: (to - from).normalize() };
    let hit =
        cast(world, &ray, from.distance(to), |surface, _| matches!(surface.finish, Finish::Opaque | Finish::Masked));
    hit.is_none()
}
