//! 3D floors: the space between a control sector's floor and ceiling, made solid or liquid in other sectors.

use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot};

use super::{Blend, Model};
use crate::math::{PerPlane, Plane};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Floor3d {
    pub(crate) line: LineId,
    pub(crate) control: SectorId,
    pub(crate) extent: Extent,
    pub(crate) planes: Faces,
    pub(crate) sides: Faces,
    pub(crate) blend: Blend,
    /// Holes in its flats are see-through.
    pub(crate) has_holes: bool,
    pub(crate) is_solid: bool,
    pub(crate) is_fog: bool,
    pub(crate) shadow: Shadow,
    /// Its shadow colours but does not darken.
    pub(crate) tints_only: bool,
    /// Its shadow has the control sector's fog, rather than that of the sector which it lies in.
    pub(crate) has_own_fog: bool,
    /// From within its shadow, the control sector's fog colours the whole view.
    pub(crate) tints_view: bool,
    /// Under the next shadow that ends, the sector's own light returns rather than this one's.
    pub(crate) resets_light: bool,
    pub(crate) side_texture: SideTexture,
}

/// Which of the control sector's planes are a 3D floor's bottom and top.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    FloorToCeiling,
    CeilingToFloor,
    LowerToHigher,
    /// It has no thickness.
    CeilingOnly,
}

/// Which faces of something are drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Faces {
    pub(crate) outer: bool,
    pub(crate) inner: bool,
}

impl Faces {
    pub(crate) const NONE: Self = Self { outer: false, inner: false };
    pub(crate) const OUTER: Self = Self { outer: true, inner: false };
    pub(crate) const INNER: Self = Self { outer: false, inner: true };
    pub(crate) const BOTH: Self = Self { outer: true, inner: true };
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Shadow {
    None,
    /// Its light holds from its top down to the next shadow.
    Below,
    /// Its light ends at its bottom.
    Within,
}

/// Where the sides of a 3D floor get their texture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum SideTexture {
    ControlLine,
    /// Each line of the target has its own line in the control sector, in the same order.
    MatchingLine,
    /// A slot of the line that the side lies on.
    InLevel(Slot),
}

impl Floor3d {
    /// Solid, opaque and seen from outside.
    pub(crate) fn block(line: LineId, control: SectorId) -> Self {
        Self {
            line,
            control,
            extent: Extent::FloorToCeiling,
            planes: Faces::OUTER,
            sides: Faces::OUTER,
            blend: Blend::NONE,
            has_holes: false,
            is_solid: true,
            is_fog: false,
            shadow: Shadow::Below,
            tints_only: false,
            has_own_fog: true,
            tints_view: false,
            resets_light: false,
            side_texture: SideTexture::ControlLine,
        }
    }

    pub(crate) fn invisible(self) -> Self {
        Self { planes: Faces::NONE, sides: Faces::NONE, ..self }
    }
}

/// What other crates may know of a 3D floor in a sector.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Floor3dPlacement {
    pub line: LineId,
    pub control: SectorId,
}

impl Model {
    /// A sector's 3D floors, in the order of their control lines.
    pub fn floors_3d_in(&self, sector: SectorId) -> impl Iterator<Item = Floor3dPlacement> {
        self.floors_3d(sector).map(|floor| Floor3dPlacement { line: floor.line, control: floor.control })
    }

    pub fn is_floor_3d_control(&self, line: LineId) -> bool {
        self.effects.floors_3d.binary_search_by_key(&line, |floor| floor.line).is_ok()
    }

    /// The line whose front gives its texture and edges to the side of a 3D floor that lies `on` another line.
    pub fn floor_3d_texture_line(&self, control: LineId, on: LineId) -> Option<LineId> {
        let held_by = |sector| self.floors_3d(sector).find(|floor| floor.line == control).map(|floor| (floor, sector));
        let (floor, holder) = self.map.lines[on].facings().find_map(|(_, facing)| held_by(facing.sector))?;
        Some(if floor.side_texture == SideTexture::MatchingLine {
            self.matching_line(floor, holder, on)
        } else {
            control
        })
    }

    pub(crate) fn floors_3d(&self, sector: SectorId) -> impl Iterator<Item = &Floor3d> + Clone {
        self.effects.sectors[sector].floors_3d.iter().map(|index| &self.effects.floors_3d[*index as usize])
    }

    /// The control sector's planes that are its bottom and its top.
    pub(crate) fn floor_3d_kinds(&self, floor: &Floor3d) -> PerPlane<PlaneKind> {
        let control = &self.map.sectors[floor.control];
        let is_inverted = control.height(PlaneKind::Floor) > control.height(PlaneKind::Ceiling);
        PerPlane::from_fn(|kind| match floor.extent {
            Extent::CeilingOnly => PlaneKind::Ceiling,
            Extent::CeilingToFloor => kind.other(),
            Extent::LowerToHigher if is_inverted => kind.other(),
            Extent::LowerToHigher | Extent::FloorToCeiling => kind,
        })
    }

    /// Its bottom and its top.
    pub(crate) fn floor_3d_planes(&self, floor: &Floor3d) -> [Plane; 2] {
        let kinds = self.floor_3d_kinds(floor);
        PlaneKind::BOTH.map(|kind| self.plane(floor.control, kinds[kind]))
    }

    /// SRB2 counts on from the control sector's first line as far as `line` is from the holder's first.
    pub(crate) fn matching_line(&self, floor: &Floor3d, holder: SectorId, line: LineId) -> LineId {
        let control_sides = self.layout.sides(floor.control);
        let firsts = control_sides.first().zip(self.layout.sides(holder).first());
        let counted = firsts.map(|((control_first, _), (holder_first, _))| {
            LineId(control_first.0 + line.0.saturating_sub(holder_first.0).min(control_sides.len() as u32))
        });
        let has_front =
            |line: &LineId| self.map.lines.get(*line).is_some_and(|line| line.facing(Face::Front).is_some());
        counted.filter(has_front).unwrap_or(floor.line)
    }
}
