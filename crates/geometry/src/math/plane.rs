use glam::{DVec2, DVec3};
use wadscope_wad::limits;

/// Heights are rounded to the games' fixed-point step, so that planes which meet agree to the last bit.
const STEPS_PER_UNIT: f64 = 65536.0;
const STEEPEST: f64 = 1e5;

/// A floor or ceiling: a height for every point of the map.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plane {
    anchor: DVec3,
    gradient: DVec2,
    /// A corner that lies a hair off the plane and keeps its own height.
    pin: Option<DVec3>,
}

impl Plane {
    pub(crate) fn level(height: f64) -> Self {
        Self { anchor: DVec3::Z * height, gradient: DVec2::ZERO, pin: None }
    }

    /// `None` if the plane is upright, or as good as.
    pub(crate) fn with_normal(anchor: DVec3, normal: DVec3) -> Option<Self> {
        let gradient = -normal.truncate() / normal.z;
        (gradient.length() < STEEPEST && anchor.is_finite()).then_some(Self { anchor, gradient, pin: None })
    }

    pub(crate) fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        Self::with_normal(a, (b - a).cross(c - a))
    }

    pub(crate) fn pinned(self, corner: DVec3) -> Self {
        Self { pin: Some(corner), ..self }
    }

    pub(crate) fn raised(self, by: f64) -> Self {
        Self { anchor: self.anchor + DVec3::Z * by, pin: self.pin.map(|pin| pin + DVec3::Z * by), ..self }
    }

    pub fn height_at(&self, point: DVec2) -> f64 {
        let height = match self.pin {
            Some(pin) if pin.truncate() == point => pin.z,
            _ => self.anchor.z + self.gradient.dot(point - self.anchor.truncate()),
        };
        let bound = 4.0 * limits::COORDINATE;
        (height.clamp(-bound, bound) * STEPS_PER_UNIT).round_ties_even() / STEPS_PER_UNIT + 0.0
    }

    /// The point of the plane that lies over a point of the map.
    pub(crate) fn point_at(&self, point: DVec2) -> DVec3 {
        point.extend(self.height_at(point))
    }

    /// The rise per unit, pointing uphill.
    pub fn gradient(&self) -> DVec2 {
        self.gradient
    }

    pub fn is_level(&self) -> bool {
        self.gradient == DVec2::ZERO
    }

    /// From the horizontal.
    pub fn degrees(&self) -> f64 {
        self.gradient.length().atan().to_degrees()
    }

    pub(crate) fn upward_normal(&self) -> DVec3 {
        (-self.gradient).extend(1.0).normalize()
    }
}
