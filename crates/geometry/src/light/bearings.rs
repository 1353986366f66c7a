//! The directions of the compass in which a polygon lies from a light. Two that share none cannot shade each other.

use glam::{DVec2, DVec3};

const FULL_TURN: f64 = u64::BITS as f64;
const HALF_TURN: f64 = FULL_TURN / 2.0;
const QUARTER_TURN: f64 = FULL_TURN / 4.0;

/// A bit for each 64th of the way round.
#[derive(Clone, Copy)]
pub(super) struct Bearings(u64);

impl Bearings {
    const ALL: Self = Self(u64::MAX);

    /// Of a convex polygon, from the origin.
    pub(super) fn of(corners: &[DVec3]) -> Self {
        let first = bearing(corners[0].truncate());
        let mut least = 0.0;
        let mut most = 0.0;
        for corner in corners {
            let mut turned = bearing(corner.truncate()) - first;
            if turned.is_nan() {
                return Self::ALL;
            }
            if turned.abs() > HALF_TURN {
                turned -= FULL_TURN.copysign(turned);
            }
            least = turned.min(least);
            most = turned.max(most);
        }
        // Only a polygon that passes over or under the origin spans half a turn.
        if most - least > HALF_TURN - 1.0 {
            return Self::ALL;
        }
        let [start, end] = [least, most].map(|turned| (first + turned + FULL_TURN) as u32);
        Self((u64::MAX >> (u64::BITS - 1 - (end - start))).rotate_left(start))
    }

    pub(super) fn overlap(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Grows with the angle, and is half a turn more for the opposite direction. It is much cheaper than the angle.
fn bearing(direction: DVec2) -> f64 {
    let across = QUARTER_TURN * (1.0 - direction.x / (direction.x.abs() + direction.y.abs()));
    if direction.y < 0.0 { FULL_TURN - across } else { across }
}
