//! The ways of making a slope that SRB2 and ZDoom share.

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId};

use super::Lowering;
use crate::{
    math::{PerPlane, Plane, polygon::turn},
    model::SlopeSource,
};

const EQUATION_KEYS: PerPlane<[&str; 4]> = PerPlane {
    floor: ["floorplane_a", "floorplane_b", "floorplane_c", "floorplane_d"],
    ceiling: ["ceilingplane_a", "ceilingplane_b", "ceilingplane_c", "ceilingplane_d"],
};
const VERTEX_HEIGHT_KEYS: PerPlane<&str> = PerPlane { floor: "zfloor", ceiling: "zceiling" };

/// Where a sector that is tilted about a line has its own height.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pivot {
    FurthestVertex,
    /// As far from the line as that vertex, but always on the sector's side of it.
    FurthestDistance,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CopyRule {
    Always,
    OntoLevelPlanes,
    SlopesOntoLevelPlanes,
}

/// The face that an argument names: 1 is the front, and 2 the back.
pub(super) fn face_named_by(argument: i32) -> Option<Face> {
    match argument {
        1 => Some(Face::Front),
        2 => Some(Face::Back),
        _ => None,
    }
}

impl Lowering<'_> {
    /// UDMF's `floorplane_a` to `ceilingplane_d`: the plane where `ax + by + cz + d = 0`.
    pub(super) fn slope_by_equations(&mut self) {
        for (id, sector) in self.map.sectors.entries().filter(|(_, sector)| !sector.fields.is_empty()) {
            for kind in PlaneKind::BOTH {
                if let [Some(a), Some(b), Some(c), Some(d)] = EQUATION_KEYS[kind].map(|key| sector.fields.number(key)) {
                    let plane = Plane::with_normal(DVec3::Z * -d / c, DVec3::new(a, b, c));
                    self.add_slope(id, kind, move |_| Some((plane?, SlopeSource::Equation)));
                }
            }
        }
    }

    /// Triangular sectors whose corners have heights, from UDMF's `zfloor` and `zceiling` or else from `placed`.
    pub(super) fn slope_by_vertices(&mut self, placed: impl Fn(DVec2, PlaneKind) -> Option<f64>) {
        let map = self.map;
        for sector in map.sectors.ids() {
            let &[a, b, c] = self.source.layout.sides(sector) else { continue };
            let vertices = [a, b, c].map(|(line, face)| &map.vertices[map.lines[line].vertices_from(face)[0]]);
            for kind in PlaneKind::BOTH {
                let corners = vertices.map(|vertex| {
                    let height = vertex.fields.number(VERTEX_HEIGHT_KEYS[kind]);
                    (vertex.position, height.or_else(|| placed(vertex.position, kind)))
                });
                if corners.iter().any(|(_, height)| height.is_some()) {
                    self.add_slope(sector, kind, move |view| {
                        let nominal = view.height(sector, kind);
                        let points = corners.map(|(position, height)| position.extend(height.unwrap_or(nominal)));
                        Some((Plane::through(points)?, SlopeSource::VertexHeights))
                    });
                }
            }
        }
    }

    /// Tilts the sector on one face of a line, so that it meets the other sector there. Returns the tilted sector and
    /// the other.
    pub(super) fn slope_to_line(
        &mut self,
        line: LineId,
        face: Face,
        kind: PlaneKind,
        pivot: Pivot,
    ) -> Option<(SectorId, SectorId)> {
        let map = self.map;
        let tilted = map.lines[line].sector(face)?;
        let other = map.lines[line].sector(face.other())?;
        let ends = map.ends(line, face);
        let sides = self.within_reach_limit(self.source.layout.sides(tilted));
        let corners = sides.iter().flat_map(|(line, face)| map.ends(*line, *face));
        let mut furthest = corners.max_by(|a, b| turn(ends, *a).abs().total_cmp(&turn(ends, *b).abs()))?;
        if pivot == Pivot::FurthestDistance && turn(ends, furthest) > 0.0 {
            furthest = 2.0 * ends[0] - furthest;
        }
        self.add_slope(tilted, kind, move |view| {
            let [left, right] = ends.map(|end| end.extend(view.height(other, kind)));
            let plane = Plane::through([left, right, furthest.extend(view.height(tilted, kind))])?;
            Some((plane, SlopeSource::Line(line)))
        });
        Some((tilted, other))
    }

    /// Gives a sector the plane of the first of `sources` that the rule allows.
    pub(super) fn copy_plane(
        &mut self,
        line: Option<LineId>,
        sources: Vec<SectorId>,
        to: SectorId,
        kind: PlaneKind,
        rule: CopyRule,
    ) {
        if sources.is_empty() {
            return;
        }
        self.add_slope(to, kind, move |view| {
            if rule != CopyRule::Always && view.slope(to, kind).is_some() {
                return None;
            }
            let is_allowed =
                |from: &SectorId| rule != CopyRule::SlopesOntoLevelPlanes || view.slope(*from, kind).is_some();
            let from = sources.iter().copied().find(is_allowed).filter(|from| *from != to)?;
            Some((view.plane(from, kind), SlopeSource::Copy { line, from }))
        });
    }

    /// SRB2's and ZDoom's line that copies planes. Four arguments are tags to copy from. The bits of the last copy
    /// across the line.
    pub(super) fn copy_planes_by_line(&mut self, id: LineId, args: [i32; 5], rule: CopyRule) {
        use {Face::*, PlaneKind::*};
        let line = &self.map.lines[id];
        let by_tag = [(Front, Floor), (Front, Ceiling), (Back, Floor), (Back, Ceiling)];
        for ((face, kind), tag) in by_tag.into_iter().zip(args) {
            if let Some(to) = line.sector(face) {
                self.copy_plane(Some(id), self.tagged_sectors(tag), to, kind, rule);
            }
        }
        let across = [(Front, Floor), (Back, Floor), (Front, Ceiling), (Back, Ceiling)];
        for ((face, kind), bit) in across.into_iter().zip(0..) {
            if let Some(to) = line.sector(face.other()).filter(|_| args[4] >> bit & 1 != 0) {
                self.copy_plane(Some(id), Vec::from_iter(line.sector(face)), to, kind, rule);
            }
        }
    }
}
