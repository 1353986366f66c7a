//! Drawing as in an editor: a later outline covers earlier ones, and lines are split wherever a vertex lies on them.

use glam::DVec2;
use rustc_hash::FxHashSet;
use wadscope_wad::{SectorId, VertexId};

use crate::{
    Sketch,
    shapes::{NEAR, Segment, encloses, lies_on, sides},
    tables::unordered,
};

/// How far from a line its sector is looked for.
const PROBE_DISTANCE: f64 = 0.25;
/// Vertices are written to a thousandth of a unit: fine enough that the sides of a turned trapezium stay parallel.
const STEPS_PER_UNIT: f64 = 1000.0;

/// Where a line belongs: between two sectors, or between one and the void.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Boundary {
    pub vertices: [VertexId; 2],
    /// Before rounding.
    pub ends: Segment,
    pub front: SectorId,
    pub back: Option<SectorId>,
}

impl Sketch {
    /// Adds the vertices of `outlines`, which may touch or lie inside each other but not cross. Returns the lines that
    /// they need, for [`Self::add_line`]. Those along one of `guides` point its way, and are split at its ends.
    ///
    /// The time grows with the square of the number of corners.
    pub fn overlay(&mut self, outlines: &[(SectorId, &[DVec2])], guides: &[Segment]) -> Vec<Boundary> {
        let outline_sides = outlines.iter().flat_map(|(_, outline)| sides(outline));
        let segments: Vec<_> = guides.iter().copied().chain(outline_sides).collect();
        let corners = distinct_ends(&segments);
        let rounded = |corner: DVec2| (corner * STEPS_PER_UNIT).round() / STEPS_PER_UNIT + 0.0;
        let vertices: Vec<_> = corners.iter().map(|corner| self.shared_vertex(rounded(*corner))).collect();

        let sector_right_of = |[start, end]: [usize; 2]| {
            let left = (corners[end] - corners[start]).normalize().perp();
            let probe = corners[start].midpoint(corners[end]) - left * PROBE_DISTANCE;
            outlines.iter().rfind(|(_, outline)| encloses(outline, probe)).map(|(sector, _)| *sector)
        };
        let boundary = |[start, end]: [usize; 2]| {
            let piece = if sector_right_of([start, end]).is_some() { [start, end] } else { [end, start] };
            let front = sector_right_of(piece)?;
            let back = sector_right_of([piece[1], piece[0]]);
            let is_covered = back == Some(front);
            (!is_covered).then(|| Boundary {
                vertices: piece.map(|corner| vertices[corner]),
                ends: piece.map(|corner| corners[corner]),
                front,
                back,
            })
        };
        pieces(&segments, &corners).into_iter().filter_map(boundary).collect()
    }
}

fn distinct_ends(segments: &[Segment]) -> Vec<DVec2> {
    let mut corners = Vec::<DVec2>::new();
    for end in segments.as_flattened() {
        if corners.iter().all(|corner| corner.distance(*end) >= NEAR) {
            corners.push(*end);
        }
    }
    corners
}

/// Every segment, cut at every corner on it. Where segments overlap, the first gives the piece its direction.
fn pieces(segments: &[Segment], corners: &[DVec2]) -> Vec<[usize; 2]> {
    let mut pieces = Vec::new();
    let mut seen = FxHashSet::default();
    for segment in segments {
        let from_start = |corner: &usize| corners[*corner].distance(segment[0]);
        let mut stops: Vec<_> = (0..corners.len()).filter(|corner| lies_on(*segment, corners[*corner])).collect();
        stops.sort_by(|a, b| from_start(a).total_cmp(&from_start(b)));
        pieces.extend(stops.array_windows().copied().filter(|piece| seen.insert(unordered(*piece))));
    }
    pieces
}
