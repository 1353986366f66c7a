//! Which textures one side of a line needs.

use wadscope_wad::{PlaneKind, Slot};

use super::{Engine, Fields, Sector, Segment, Slope, field, shapes::covers};

/// Every wall picture tiles within this width.
const TILE: f64 = 256.0;
/// A smaller difference in height is only rounding.
const LEAST_STEP: f64 = 0.1;

/// A line, as seen from the sector on its right.
pub(super) struct View<'a> {
    pub(super) ends: Segment,
    pub(super) near: &'a Sector,
    pub(super) far: Option<&'a Sector>,
}

impl View<'_> {
    pub(super) fn side(&self, engine: Engine) -> Fields {
        // Measured from the map's origin, the pictures of lines in a row join up.
        let [start, end] = self.ends;
        let along = start.dot((end - start).normalize());
        let mut side = field("offsetx", (along + 0.25).rem_euclid(TILE) as i32);
        let Some(far) = self.far else {
            side.merge(&self.near.wall.edges(Slot::Middle));
            return side.with("texturemiddle", self.near.wall.texture);
        };
        for kind in PlaneKind::BOTH {
            if self.shows_step(kind) {
                side.merge(&far.plane(kind).step.edges(kind.slot()));
            }
            if let Some(texture) = self.step_texture(far, kind, engine) {
                side.set(kind.slot().key(), texture);
            }
        }
        side
    }

    /// What goes in the upper or lower slot. Risen3D keeps a slope's definition there.
    fn step_texture(&self, far: &Sector, kind: PlaneKind, engine: Engine) -> Option<String> {
        let mut needs_texture = self.shows_step(kind);
        if engine == Engine::Risen3d {
            if let Some(slope) = self.slope(kind) {
                return Some(slope.risen3d_name());
            }
            if self.reversed().is_some_and(|other| other.borrows_texture(kind)) {
                return Some(self.near.plane(kind).step.texture.into());
            }
            needs_texture &= !self.is_infill(kind);
        }
        let nominal_rise = f64::from(far.plane(kind).height - self.near.plane(kind).height) * kind.inward();
        (nominal_rise > 0.0 || needs_texture).then(|| far.plane(kind).step.texture.into())
    }

    pub(super) fn reversed(&self) -> Option<Self> {
        Some(Self { ends: [self.ends[1], self.ends[0]], near: self.far?, far: Some(self.near) })
    }

    /// Risen3D draws the wall beside a slope only if the line's front has a middle texture.
    pub(super) fn middle_texture(&self) -> Option<&'static str> {
        let far = self.far?;
        let is_beside_slope = |kind: &PlaneKind| {
            let nominal = f64::from(far.plane(*kind).height);
            self.ends.iter().any(|end| {
                let passes = |height: f64| (far.height_at(*kind, *end) - height) * kind.inward() > LEAST_STEP;
                passes(nominal) && passes(self.near.height_at(*kind, *end))
            })
        };
        PlaneKind::BOTH.into_iter().find(is_beside_slope).map(|kind| far.plane(kind).step.texture)
    }

    /// The slope that this side defines.
    pub(super) fn slope(&self, kind: PlaneKind) -> Option<Slope> {
        self.near.plane(kind).slope.filter(|slope| covers(slope.line, self.ends))
    }

    fn shows_step(&self, kind: PlaneKind) -> bool {
        let Some(far) = self.far else { return false };
        let is_closed = self.near.plane(PlaneKind::Floor).height == self.near.plane(PlaneKind::Ceiling).height;
        let is_between_skies = far.is_sky(kind) && self.near.is_sky(kind);
        let rise = |end| (far.height_at(kind, end) - self.near.height_at(kind, end)) * kind.inward();
        !is_closed && !is_between_skies && self.ends.iter().any(|end| rise(*end) > LEAST_STEP)
    }

    fn is_infill(&self, kind: PlaneKind) -> bool {
        self.near.plane(kind).slope.is_some() && self.far.is_some_and(|far| far.plane(kind).slope.is_some())
    }

    /// A definition takes the slot of the step behind it, so that step's texture goes on the line's other side.
    fn borrows_texture(&self, kind: PlaneKind) -> bool {
        self.slope(kind).is_some() && self.shows_step(kind)
    }
}
