//! Which textures one side of a line needs.

use wadscope_wad::{PlaneKind, Slot};

use super::{Engine, Fields, Sector, Segment, Slope, field, shapes::covers};

/// Every wall picture tiles within this width.
const TILE: f64 = 256.0;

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
        let mut side = field("offsetx", (start.dot((end - start).normalize()) + 0.25).rem_euclid(TILE) as i32);
        let Some(far) = self.far else {
            side.adopt("", &self.near.wall.edges(Slot::Middle));
            return side.with("texturemiddle", self.near.wall.texture);
        };
        for level in PlaneKind::BOTH {
            let (key, step) = (["texturebottom", "texturetop"][level as usize], &far.plane(level).step);
            let rise = f64::from(far.plane(level).height - self.near.plane(level).height) * level.inward();
            if self.shows_step(level) {
                side.adopt("", &step.edges(level.slot()));
            }
            if let Some(slope) = self.slope(level).filter(|_| engine == Engine::Risen3d) {
                side.set(key, slope.risen3d_name());
            } else if engine == Engine::Risen3d && self.reversed().is_some_and(|other| other.borrows_texture(level)) {
                side.set(key, self.near.plane(level).step.texture);
            } else if rise > 0.0 || (self.shows_step(level) && !(engine == Engine::Risen3d && self.is_infill(level))) {
                side.set(key, step.texture);
            }
        }
        side
    }

    pub(super) fn reversed(&self) -> Option<Self> {
        Some(Self { ends: [self.ends[1], self.ends[0]], near: self.far?, far: Some(self.near) })
    }

    /// Risen3D draws the wall beside a slope only if the line's front has a middle texture.
    pub(super) fn middle_texture(&self) -> Option<&'static str> {
        let far = self.far?;
        let is_beside_slope = |level: &PlaneKind| {
            let nominal = f64::from(far.plane(*level).height);
            self.ends.iter().any(|end| {
                let above = |height: f64| (far.height_at(*level, *end) - height) * level.inward() > 0.1;
                above(nominal) && above(self.near.height_at(*level, *end))
            })
        };
        PlaneKind::BOTH.into_iter().find(is_beside_slope).map(|level| far.plane(level).step.texture)
    }

    /// The slope that this side defines.
    pub(super) fn slope(&self, level: PlaneKind) -> Option<Slope> {
        self.near.plane(level).slope.filter(|slope| covers(slope.line, self.ends))
    }

    fn shows_step(&self, level: PlaneKind) -> bool {
        if self.near.plane(PlaneKind::Floor).height == self.near.plane(PlaneKind::Ceiling).height {
            return false;
        }
        let Some(far) = self.far.filter(|far| !(far.is_sky(level) && self.near.is_sky(level))) else { return false };
        self.ends
            .iter()
            .any(|end| (far.height_at(level, *end) - self.near.height_at(level, *end)) * level.inward() > 0.1)
    }

    fn is_infill(&self, level: PlaneKind) -> bool {
        self.near.plane(level).slope.is_some() && self.far.is_some_and(|far| far.plane(level).slope.is_some())
    }

    /// A definition takes the slot of the step behind it, so that step's texture goes on the line's other side.
    fn borrows_texture(&self, level: PlaneKind) -> bool {
        self.slope(level).is_some() && self.shows_step(level)
    }
}
