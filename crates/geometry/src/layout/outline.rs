//! A sector's boundary as closed loops, whatever state its lines are in.

use std::cmp::Ordering;

use glam::DVec2;
use wadscope_wad::{Face, LineId, Map};

use crate::math::polygon::turn;

/// With more loose ends than this, each is only compared with that many others.
const NEAREST_OF: usize = 256;

pub(super) struct Outline {
    /// Each has the sector on its left. As many leave every point as arrive at it.
    pub(super) edges: Vec<[DVec2; 2]>,
    pub(super) loose_ends: Vec<DVec2>,
}

impl Outline {
    pub(super) fn new(map: &Map, sides: &[(LineId, Face)]) -> Self {
        // A line with the same sector on both sides bounds nothing. That leaves a self-referencing sector without
        // ground of its own, and the floor around it without a hole, which is how Doom shows it.
        let bounds = |line: LineId| map.lines[line].sector(Face::Front) != map.lines[line].sector(Face::Back);
        let mut edges: Vec<_> =
            sides.iter().filter(|(line, _)| bounds(*line)).map(|(line, face)| map.ends(*line, face.other())).collect();

        // Points are matched by place, so that vertices which were never merged still join.
        let sorted = |end: usize| {
            let mut points: smallvec::SmallVec<[DVec2; 8]> = edges.iter().map(|edge| edge[end]).collect();
            points.sort_unstable_by(order);
            points
        };
        let starts = sorted(0);
        let ends = sorted(1);
        let mut open_starts = surplus(&starts, &ends);
        let open_ends = surplus(&ends, &starts);
        let loose_ends = [open_ends.as_slice(), &open_starts].concat();
        for end in open_ends.into_iter().rev() {
            let candidates = open_starts.len().saturating_sub(NEAREST_OF)..open_starts.len();
            let distance = |index: &usize| open_starts[*index].distance_squared(end);
            if let Some(nearest) = candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                edges.push([end, open_starts.remove(nearest)]);
            }
        }
        Self { edges, loose_ends }
    }

    /// By the shoelace formula: holes count against it.
    pub(super) fn area(&self) -> f64 {
        self.edges.iter().map(|edge| turn(*edge, self.edges[0][0]) / 2.0).sum()
    }
}

fn order(a: &DVec2, b: &DVec2) -> Ordering {
    (a.x, a.y).partial_cmp(&(b.x, b.y)).unwrap_or(Ordering::Equal)
}

/// What is left of `these` when each of `those` has cancelled one equal point. Both are sorted.
fn surplus(these: &[DVec2], those: &[DVec2]) -> Vec<DVec2> {
    let mut those = those.iter().peekable();
    let unmatched = |point: &&DVec2| {
        while those.next_if(|other| order(other, point).is_lt()).is_some() {}
        those.next_if(|other| other == point).is_none()
    };
    these.iter().filter(unmatched).copied().collect()
}
