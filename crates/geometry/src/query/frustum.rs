//! A view, and the windows through which it sees.
//!
//! Windows are ranges of bearing and of elevation around the eye rather than rectangles on the screen, so they need no
//! clipping and hold at any pitch.

use glam::{DVec2, DVec3};

use crate::math::{
    HeightLine, PerPlane, Rect,
    polygon::{nearest_on_segment, turn},
};

/// How near to a line an eye has to be to stand in it.
pub(super) const DOORWAY: f64 = 2.0;
/// Widens every window a little, for the rounding of the rasteriser.
const SLACK: f64 = 1e-4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frustum {
    pub eye: DVec3,
    /// In radians: anticlockwise from east, and up from the horizon.
    pub yaw: f64,
    pub pitch: f64,
    /// The tangents of half the horizontal and vertical fields of view.
    pub spread: DVec2,
    /// Heights are multiplied by this before the pitch and the spread apply.
    pub stretch: f64,
}

/// Bearings run from -2 (behind, by the right) through 0 (ahead) to 2; elevations are tangents.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Window {
    pub(super) low: DVec2,
    pub(super) high: DVec2,
}

impl Window {
    pub(super) const SHUT: Self = Self { low: DVec2::INFINITY, high: DVec2::NEG_INFINITY };

    pub(super) fn within(self, other: Self) -> Option<Self> {
        let both = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
        both.low.cmple(both.high).all().then_some(both)
    }

    pub(super) fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// Rises with the angle, as `atan2` does, for one division.
fn bearing(ahead_and_left: DVec2) -> f64 {
    let side = ahead_and_left.y / ahead_and_left.abs().element_sum();
    if ahead_and_left.x >= 0.0 { side } else { 2f64.copysign(ahead_and_left.y) - side }
}

impl Frustum {
    /// The smallest window around the frustum.
    pub(super) fn window(&self) -> Window {
        let tilt = DVec2::from_angle(self.pitch);
        let mut window = Window::SHUT;
        for (across, up) in [0.0, 1.0].into_iter().flat_map(|across| [(across, -1.0), (across, 1.0)]) {
            let DVec2 { x: ahead, y: rise } = tilt.rotate(DVec2::new(1.0, up * self.spread.y));
            let ground = DVec2::new(ahead, across * self.spread.x);
            // Once the view takes in the zenith or the nadir, it looks every way at once.
            let is_ahead = ahead > 1e-6;
            let bearing = if is_ahead { bearing(ground) } else { 2.0 };
            let elevation = if is_ahead { rise / ground.length() } else { f64::MAX.copysign(rise) };
            window =
                window.joined(Window { low: DVec2::new(-bearing, elevation), high: DVec2::new(bearing, elevation) });
            if !is_ahead && across > 0.0 {
                let corner = DVec2::new(0.0, rise / ground.length());
                window = window.joined(Window { low: corner, high: corner });
            }
        }
        let unstretch = DVec2::new(1.0, self.stretch.recip());
        Window { low: window.low * unstretch - SLACK, high: window.high * unstretch + SLACK }
    }

    /// The smallest window around a part of the picture, which runs from -1 to 1, rightward and upward.
    pub(super) fn window_on(&self, bounds: Rect) -> Window {
        let tilt = DVec2::from_angle(self.pitch);
        let mut window = Window::SHUT;
        // Along the top and the bottom, elevation is furthest from level at the column nearest the middle.
        for across in [bounds.min.x, 0f64.clamp(bounds.min.x, bounds.max.x), bounds.max.x] {
            for up in [bounds.min.y, bounds.max.y] {
                let DVec2 { x: ahead, y: rise } = tilt.rotate(DVec2::new(1.0, up * self.spread.y));
                if ahead <= 1e-6 {
                    return self.window();
                }
                let ground = DVec2::new(ahead, -across * self.spread.x);
                let direction = DVec2::new(bearing(ground), rise / ground.length() / self.stretch);
                window = window.joined(Window { low: direction - SLACK, high: direction + SLACK });
            }
        }
        window
    }

    /// A point as its place on the picture times its distance ahead, and that distance.
    pub(super) fn to_view(self) -> impl Fn(DVec3) -> DVec3 + Copy + use<> {
        let to_local = self.to_local();
        let untilt = DVec2::from_angle(-self.pitch);
        move |point| {
            let DVec2 { x: ahead, y: left } = to_local(point.truncate());
            let DVec2 { x: distance, y: up } = untilt.rotate(DVec2::new(ahead, (point.z - self.eye.z) * self.stretch));
            (DVec2::new(-left, up) / self.spread).extend(distance)
        }
    }

    /// A point on the map as the distances ahead of the eye and to its left.
    pub(super) fn to_local(self) -> impl Fn(DVec2) -> DVec2 + Copy + use<> {
        let eye = self.eye.truncate();
        let unturn = DVec2::from_angle(-self.yaw);
        move |point| unturn.rotate(point - eye)
    }
}

/// A line that faces the eye.
pub(super) struct LineInView {
    bearings: [f64; 2],
    pub(super) nearest: f64,
    pub(super) furthest: f64,
}

impl LineInView {
    /// `ends` are relative to the eye.
    pub(super) fn new(ends: [DVec2; 2], window: Window) -> Option<Self> {
        Self::with_doorway(ends, window, DOORWAY)
    }

    /// Nearer to the line than `doorway`, the eye counts as standing in it, and sees all around through it.
    pub(super) fn with_doorway(ends: [DVec2; 2], window: Window, doorway: f64) -> Option<Self> {
        let faces_eye = turn(ends, DVec2::ZERO) < 0.0;
        let [left, right] = ends.map(bearing);
        let wraps = right > left;
        let misses = if wraps {
            right > window.high.x && left < window.low.x
        } else {
            right - SLACK > window.high.x || left + SLACK < window.low.x
        };
        let nearest = nearest_on_segment(ends, DVec2::ZERO).length_squared();
        if nearest < doorway * doorway {
            return Some(Self {
                bearings: [-2.0, 2.0],
                nearest: 0.0,
                furthest: ends[0].length().max(ends[1].length()),
            });
        }
        // A line that passes behind the eye covers both ends of the range of bearings.
        let bearings = match (wraps, left < window.low.x, right > window.high.x) {
            (false, ..) => [right - SLACK, left + SLACK],
            (true, true, _) => [right - SLACK, 2.0],
            (true, _, true) => [-2.0, left + SLACK],
            (true, ..) => [-2.0, 2.0],
        };
        (faces_eye && !misses).then(|| Self {
            bearings,
            nearest: nearest.sqrt(),
            furthest: ends[0].length_squared().max(ends[1].length_squared()).sqrt(),
        })
    }

    /// What is left of `window` between a bottom and a top on the line.
    pub(super) fn through(&self, window: Window, limits: PerPlane<HeightLine>, eye: f64) -> Option<Window> {
        if self.nearest == 0.0 {
            return Some(window);
        }
        let low = limits.floor.lowest() - eye;
        let high = limits.ceiling.highest() - eye;
        let low = low / if low < 0.0 { self.nearest } else { self.furthest };
        let high = high / if high > 0.0 { self.nearest } else { self.furthest };
        window.within(Window {
            low: DVec2::new(self.bearings[0], low - SLACK),
            high: DVec2::new(self.bearings[1], high + SLACK),
        })
    }
}
