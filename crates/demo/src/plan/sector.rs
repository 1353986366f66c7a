//! A sector as a mapper thinks of it: an outline, two planes, and the looks of the walls that it makes.

use glam::{DVec2, dvec2};
use wadscope_wad::{PlaneKind, Slot};

use super::{Fields, Segment, field};

const SKY: &str = "F_SKY1";
/// Doom lights no floor by its tilt, so slopes get a light level of their own, as if the sun stood this way.
const SUN: DVec2 = dvec2(-0.8, -0.6);

/// A texture, with the edge textures along its top and bottom.
#[derive(Clone, Default)]
pub(crate) struct Wall {
    pub(super) texture: &'static str,
    edges: [Option<Fields>; 2],
}

pub(crate) fn wall(texture: &'static str) -> Wall {
    Wall { texture, ..Wall::default() }
}

pub(crate) fn edge(texture: &str) -> Fields {
    field("texture", texture)
}

impl Wall {
    pub(crate) fn top(mut self, edge: Fields) -> Self {
        self.edges[0] = Some(edge);
        self
    }

    pub(crate) fn bottom(mut self, edge: Fields) -> Self {
        self.edges[1] = Some(edge);
        self
    }

    /// The fields that put its edges on one part of a side.
    pub(crate) fn edges(&self, part: Slot) -> Fields {
        let names = match part {
            Slot::Upper => ["top_upper", "top_lower"],
            Slot::Middle => ["top_upper", "bottom_lower"],
            Slot::Lower => ["bottom_upper", "bottom_lower"],
        };
        let mut fields = Fields::default();
        for (name, edge) in names.into_iter().zip(&self.edges) {
            edge.iter().for_each(|edge| fields.adopt(&format!("edge_{name}_"), edge));
        }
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
        format!("${}{:06}", if self.lifts_line { 'B' } else { 'A' }, if self.is_automatic { 0 } else { self.amount })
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
    planes: [Plane; 2],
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
        (self.planes[0].height, self.planes[0].flat) = (height, flat);
        self
    }

    pub(crate) fn ceiling(mut self, height: i32, flat: &'static str) -> Self {
        (self.planes[1].height, self.planes[1].flat) = (height, flat);
        self
    }

    pub(crate) fn sky(self, height: i32) -> Self {
        self.ceiling(height, SKY)
    }

    pub(crate) fn sloped(mut self, level: PlaneKind, slope: Slope) -> Self {
        self.planes[level as usize].slope = Some(slope);
        self
    }

    pub(crate) fn walls(self, wall: Wall) -> Self {
        Self { wall, ..self }
    }

    /// The wall under its floor.
    pub(crate) fn riser(mut self, wall: Wall) -> Self {
        self.planes[0].step = wall;
        self
    }

    /// The wall over its ceiling.
    pub(crate) fn lintel(mut self, wall: Wall) -> Self {
        self.planes[1].step = wall;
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
        let light = 56.0 * downhill.dot(SUN) / (1.0 + downhill.length_squared()).sqrt();
        self.with("lightfloor", light.round() as i32)
    }

    pub(super) fn plane(&self, level: PlaneKind) -> &Plane {
        &self.planes[level as usize]
    }

    pub(super) fn is_sky(&self, level: PlaneKind) -> bool {
        self.plane(level).flat == SKY
    }

    pub(super) fn height_at(&self, level: PlaneKind, point: DVec2) -> f64 {
        let plane = self.plane(level);
        let lift = plane.slope.map_or(0.0, |Slope { line: [start, end], lifts_line, amount, .. }| {
            let from_line = |point: DVec2| (end - start).perp_dot(point - start);
            let depths = self.outline.iter().copied().map(from_line);
            let share = from_line(point) / depths.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(1.0);
            f64::from(amount) * if lifts_line { 1.0 - share } else { share }
        });
        f64::from(plane.height) + lift * level.inward()
    }

    pub(super) fn gradient(&self, level: PlaneKind) -> DVec2 {
        dvec2(self.height_at(level, DVec2::X), self.height_at(level, DVec2::Y)) - self.height_at(level, DVec2::ZERO)
    }

    pub(super) fn fields(&self) -> Fields {
        let mut fields = self.fields.clone();
        for level in PlaneKind::BOTH {
            fields.set(&format!("height{}", level.name()), self.plane(level).height);
            fields.set(&format!("texture{}", level.name()), self.plane(level).flat);
        }
        fields
    }
}
