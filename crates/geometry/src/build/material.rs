//! Everything about a wall but its outline.

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, PlaneKind, Slot};

use super::{texture_ref::TextureRef, wall_polygon::WallPolygon, wall_settings::Placement};
use crate::{
    limits,
    math::HeightLine,
    model::{Finish, Lighting, Mapping, Paint, Part, Rule},
};

#[derive(Clone, Copy)]
pub(super) struct WallMaterial<'a> {
    pub(super) part: Part,
    pub(super) texture: TextureRef<'a>,
    pub(super) rule: Rule,
    pub(super) named_by: Option<(Face, Slot)>,
    pub(super) finish: Finish,
    pub(super) is_solid: bool,
    pub(super) placement: Placement,
    /// Where the picture's first row lies.
    pub(super) peg: HeightLine,
    /// 0 if it tiles without end.
    pub(super) copies: u32,
    /// Replaces the light of the sector and its bands.
    pub(super) lighting: Option<Lighting>,
}

impl<'a> WallMaterial<'a> {
    pub(super) fn opaque(part: Part, texture: TextureRef<'a>, placement: Placement, peg: HeightLine) -> Self {
        Self {
            part,
            texture,
            rule: if texture.paint == Paint::Hole { Rule::Missing } else { Rule::Own },
            named_by: None,
            finish: Finish::Opaque,
            is_solid: true,
            placement,
            peg,
            copies: 0,
            lighting: None,
        }
    }

    /// The height of one copy, in map units.
    pub(super) fn copy_height(&self) -> f64 {
        self.texture.size().y / self.placement.scale.y.abs()
    }

    /// Where a stack of copies starts: the vertical offset moves it up from its peg.
    pub(super) fn stack_start(&self) -> HeightLine {
        let scale = self.placement.scale;
        self.peg.raised(self.placement.offset.y * self.texture.offset_unit(scale).y / scale.y.abs())
    }

    /// Makes it `count` copies that stand on the peg as on a floor, or hang from it as from a ceiling. Returns the
    /// polygon that they fill. A negative scale flips each copy in its place.
    pub(super) fn stack(&mut self, from: PlaneKind, count: f64) -> WallPolygon {
        let count = count.clamp(1.0, limits::COPIES);
        let start = self.stack_start();
        let end = start.raised(count * self.copy_height() * from.inward());
        let bottom = start.min(end);
        let top = start.max(end);
        self.copies = count as u32;
        self.placement.offset.y = 0.0;
        self.peg = if self.placement.scale.y < 0.0 { bottom } else { top };
        let bound = 4.0 * wadscope_wad::limits::COORDINATE;
        WallPolygon::between(bottom, top).above(HeightLine::level(-bound)).below(HeightLine::level(bound))
    }

    /// The part of a wall that its stack of copies covers.
    pub(super) fn covered_part(&self, wall: &WallPolygon) -> WallPolygon {
        let other_end = self.peg.raised(-f64::from(self.copies) * self.texture.size().y / self.placement.scale.y);
        wall.above(self.peg.min(other_end)).below(self.peg.max(other_end))
    }

    pub(super) fn mapping(&self, [left, right]: [DVec2; 2]) -> Mapping {
        let length = left.distance(right);
        let along = (right - left) / length;
        let from_left = along.extend(0.0).extend(-along.dot(left));
        let below_peg = from_left * (self.peg.right - self.peg.left) / length + DVec3::NEG_Z.extend(self.peg.left);
        let scale = self.placement.scale;
        let offset = self.placement.offset * self.texture.offset_unit(scale);
        let size = self.texture.size();
        Mapping {
            u: (from_left * scale.x + DVec3::ZERO.extend(offset.x)) / size.x,
            v: (below_peg * scale.y + DVec3::ZERO.extend(offset.y)) / size.y,
        }
    }
}
