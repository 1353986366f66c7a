//! A sector as a mapper thinks of it: an outline, two planes, and the looks of the walls that it makes.

use glam::{DVec2, dvec2};
use wadscope_wad::{PlaneKind, Slot};

use super::{Fields, Segment, field};

const SKY: &str = "F_SKY1";
/// Doom lights no floor by its tilt, so slopes get a light level of their own, as if the sun stood this way.
const SUN: DVec2 = dvec2(-0.8, -0.6);
/// The most light that a slope gains or loses by that.
const SUNLIGHT: f64 = 56.0;

/// A texture, with the edge textures along its top and bottom.
#[derive(Clone, Default)]
pub(crate) struct Wall {
    pub(super) texture: &'static str,
    top_edge: Fields,
    bottom_edge: Fields,
}

pub(crate) fn wall(texture: &'static str) -> Wall {
    Wall { texture, ..Wall::default() }
}

pub(crate) fn edge(texture: &str) -> Fields {
    field("texture", texture)
}

impl Wall {
    pub(crate) fn top(mut self, edge: Fields) -> Self {
        self.top_edge = edge;
        self
    }

    pub(crate) fn bottom(mut self, edge: Fields) -> Self {
        self.bottom_edge = edge;
        self
    }

    /// The fields that put its edges on one part of a side.
    pub(crate) fn edges(&self, part: Slot) -> Fields {
        let [top, bottom] = match part {
            Slot::Upper => ["top_upper", "top_lower"],
            Slot::Middle => ["top_upper", "bottom_lower"],
            Slot::Lower => ["bottom_upper", "bottom_lower"],
        };
        let mut fields = self.top_edge.prefixed(&format!("edge_{top}_"));
        fields.merge(&self.bottom_edge.prefixed(&format!("edge_{bottom}_")));
        fields
    }
}

/// How a plane leaves its nominal height: a floor rises, and a ceiling sinks.
#[derive(Clone, Copy)]
pub(crate) struct Slope {
    pub(super) line: Segment,
    /// Otherwise the corner opposite the line moves.
    pub(super) lifts_line: bool,
    pub(super) amount: i32,
    /// The map does not state the amount, and the engine takes it from a neighbour.
    pub(super) is_automatic: bool,
}

impl Slope {
    pub(crate) fn of_line(line: Segment, amount: i32) -> Self {
        Self { line, lifts_line: true, amount, is_automatic: false }
    }

    pub(crate) fn of_apex(opposite: Segment, amount: i32) -> Self {
        Self { lifts_line: false, ..Self::of_line(opposite, amount) }
    }

    pub(crate) fn automatic(self) -> Self {
        Self { is_automatic: true, ..self }
    }

    pub(super) fn risen3d_name(&self) -> String {
        let letter = if self.lifts_line { 'B' } else { 'A' };
        let amount = if self.is_automatic { 0 } else { self.amount };
        format!("${letter}{amount:06}")
    }
}

#[derive(Clone, Default)]
pub(crate) struct Plane {
    pub(super) height: i32,
    flat: &'static str,
    pub(super) slope: Option<Slope>,
    /// The step that its neighbours see, where this plane lies further into the room than theirs.
    pub(super) step: Wall,
}

#[derive(Clone, Default)]
pub(crate) struct Sector {
    pub(super) outline: Vec<DVec2>,
    floor: Plane,
    ceiling: Plane,
    /// Of its one-sided lines.
    pub(super) wall: Wall,
    fields: Fields,
}

impl Sector {
    /// One like this, in another place.
    pub(crate) fn at(&self, outline: impl IntoIterator<Item = DVec2>) -> Self {
        Self { outline: outline.into_iter().collect(), ..self.clone() }
    }

    pub(crate) fn floor(mut self, height: i32, flat: &'static str) -> Self {
        self.floor.height = height;
        self.floor.flat = flat;
        self
    }

    pub(crate) fn ceiling(mut self, height: i32, flat: &'static str) -> Self {
        self.ceiling.height = height;
        self.ceiling.flat = flat;
        self
    }

    pub(crate) fn sky(self, height: i32) -> Self {
        self.ceiling(height, SKY)
    }

    pub(crate) fn sloped(mut self, kind: PlaneKind, slope: Slope) -> Self {
        match kind {
            PlaneKind::Floor => self.floor.slope = Some(slope),
            PlaneKind::Ceiling => self.ceiling.slope = Some(slope),
        }
        self
    }

    pub(crate) fn walls(self, wall: Wall) -> Self {
        Self { wall, ..self }
    }

    /// The wall under its floor.
    pub(crate) fn riser(mut self, wall: Wall) -> Self {
        self.floor.step = wall;
        self
    }

    /// The wall over its ceiling.
    pub(crate) fn lintel(mut self, wall: Wall) -> Self {
        self.ceiling.step = wall;
        self
    }

    pub(crate) fn light(self, level: i32) -> Self {
        self.with("lightlevel", level)
    }

    pub(crate) fn with(mut self, key: &str, value: impl std::fmt::Debug) -> Self {
        self.fields.set(key, value);
        self
    }

    /// Lightens or darkens a sloped floor by the way that it faces.
    pub(crate) fn sunlit(self) -> Self {
        let downhill = -self.gradient(PlaneKind::Floor);
        let light = SUNLIGHT * downhill.dot(SUN) / (1.0 + downhill.length_squared()).sqrt();
        self.with("lightfloor", light.round() as i32)
    }

    pub(super) fn plane(&self, kind: PlaneKind) -> &Plane {
        match kind {
            PlaneKind::Floor => &self.floor,
            PlaneKind::Ceiling => &self.ceiling,
        }
    }

    pub(super) fn is_sky(&self, kind: PlaneKind) -> bool {
        self.plane(kind).flat == SKY
    }

    pub(super) fn height_at(&self, kind: PlaneKind, point: DVec2) -> f64 {
        let plane = self.plane(kind);
        let lift = plane.slope.map_or(0.0, |Slope { line: [start, end], lifts_line, amount, .. }| {
            let from_line = |point: DVec2| (end - start).perp_dot(point - start);
            let depths = self.outline.iter().copied().map(from_line);
            let share = from_line(point) / depths.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(1.0);
            f64::from(amount) * if lifts_line { 1.0 - share } else { share }
        });
        f64::from(plane.height) + lift * kind.inward()
    }

    pub(super) fn gradient(&self, kind: PlaneKind) -> DVec2 {
        dvec2(self.height_at(kind, DVec2::X), self.height_at(kind, DVec2::Y)) - self.height_at(kind, DVec2::ZERO)
    }

    pub(super) fn fields(&self) -> Fields {
        let mut fields = self.fields.clone();
        for kind in PlaneKind::BOTH {
            fields.set(&format!("height{}", kind.name()), self.plane(kind).height);
            fields.set(&format!("texture{}", kind.name()), self.plane(kind).flat);
        }
        fields
    }
}
