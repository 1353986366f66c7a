//! The ways of making a slope that SRB2 and ZDoom share.

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, VertexId};

use super::Lowering;
use crate::{Plane, SlopeSource, polygon::turn};

impl Lowering<'_> {
    /// UDMF's `floorplane_a` to `ceilingplane_d`: the plane where `ax + by + cz + d = 0`.
    pub(super) fn slope_by_equations(&mut self) {
        const KEYS: [[&str; 4]; 2] = [
            ["floorplane_a", "floorplane_b", "floorplane_c", "floorplane_d"],
            ["ceilingplane_a", "ceilingplane_b", "ceilingplane_c", "ceilingplane_d"],
        ];
        for (id, sector) in self.map.sectors.entries().filter(|(_, sector)| !sector.fields.is_empty()) {
            for level in PlaneKind::BOTH {
                if let [Some(a), Some(b), Some(c), Some(d)] = KEYS[level as usize].map(|key| sector.fields.number(key))
                {
                    self.slope(
                        id,
                        level,
                        Plane::with_normal(DVec3::Z * -d / c, DVec3::new(a, b, c)),
                        SlopeSource::Equation,
                    );
                }
            }
        }
    }

    /// Triangular sectors whose corners have heights, from UDMF's `zfloor` and `zceiling` or else from `placed`.
    pub(super) fn slope_by_vertices(&mut self, placed: impl Fn(DVec2, PlaneKind) -> Option<f64>) {
        let map = self.map;
        for (id, sector) in map.sectors.entries() {
            let &[a, b, c] = self.layout.sides(id) else { continue };
            let corners: [VertexId; 3] = [a, b, c].map(|(line, face)| map.lines[line].vertices_from(face)[0]);
            for (level, key) in PlaneKind::BOTH.into_iter().zip(["zfloor", "zceiling"]) {
                let heights = corners.map(|corner| {
                    map.vertices[corner].fields.number(key).or_else(|| placed(map.vertices[corner].position, level))
                });
                if heights.iter().any(Option::is_some) {
                    let points = [0, 1, 2].map(|index| {
                        map.vertices[corners[index]].position.extend(heights[index].unwrap_or(sector.height(level)))
                    });
                    self.slope(id, level, Plane::through(points), SlopeSource::VertexHeights);
                }
            }
        }
    }

    /// Tilts the sector on one face of a line, so that it meets the other sector there and keeps its own height at
    /// its furthest vertex. `which` is 1 for the front and 2 for the back. Returns the tilted sector and the other.
    pub(super) fn slope_to_line(&mut self, line: LineId, which: i32, level: PlaneKind) -> Option<(SectorId, SectorId)> {
        let map = self.map;
        let face = *Face::BOTH.get(usize::try_from(which).ok()?.checked_sub(1)?)?;
        let (own, other) = (map.lines[line].sector(face)?, map.lines[line].sector(face.other())?);
        let ends = map.ends(line, face);
        let corners = self.afford(self.layout.sides(own)).iter().flat_map(|(line, face)| map.ends(*line, *face));
        let furthest = corners.max_by(|a, b| turn(ends, *a).abs().total_cmp(&turn(ends, *b).abs()))?;
        // SRB2 takes only that vertex's distance, and rises toward the sector's side of the line wherever it lies.
        let behind = map.dialect() == wadscope_wad::Dialect::Srb2 && turn(ends, furthest) > 0.0;
        let furthest = if behind { 2.0 * ends[0] - furthest } else { furthest };
        let [near, far] = [other, own].map(|sector| map.sectors[sector].height(level));
        self.slope(
            own,
            level,
            Plane::through([ends[0].extend(near), ends[1].extend(near), furthest.extend(far)]),
            SlopeSource::Line(line),
        );
        Some((own, other))
    }

    pub(super) fn copy_plane(&mut self, line: Option<LineId>, from: SectorId, to: SectorId, level: PlaneKind) {
        if from != to {
            self.slope(to, level, Some(self.plane(from, level)), SlopeSource::Copy { line, from });
        }
    }

    /// SRB2's line 720 and ZDoom's `Plane_Copy`. SRB2 is `gentle`: it copies only slopes, and only onto level planes.
    pub(super) fn copy_planes_by_line(&mut self, id: LineId, args: [i32; 5], gentle: bool) {
        let sectors = Face::BOTH.map(|face| self.map.lines[id].sector(face));
        let copy = |lowering: &mut Self, sources: &[SectorId], to: Option<SectorId>, level| {
            let from = sources.iter().find(|from| !gentle || lowering.is_sloped(**from, level));
            if let (Some(from), Some(to)) = (from, to.filter(|to| !gentle || !lowering.is_sloped(*to, level))) {
                lowering.copy_plane(Some(id), *from, to, level);
            }
        };
        for (index, tag) in args[..4].iter().enumerate() {
            copy(self, &self.tagged(*tag), sectors[index / 2], PlaneKind::BOTH[index % 2]);
        }
        for bit in (0..4).filter(|bit| args[4] >> bit & 1 != 0) {
            copy(self, sectors[bit % 2].as_slice(), sectors[1 - bit % 2], PlaneKind::BOTH[bit / 2]);
        }
    }
}
