//! The connected pieces of sectors. Mappers join far-apart rooms into one sector, to carry sound or to share heights,
//! and a player in one of them is not in the other.

use glam::DVec2;
use rustc_hash::FxHashMap;
use wadscope_wad::{Face, LineId, SectorId, Table};

use crate::{
    math::{BoxTree, Rect, polygon::turn},
    model::Model,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RegionId(u32);

impl From<usize> for RegionId {
    fn from(index: usize) -> Self {
        Self(index as u32)
    }
}

impl From<RegionId> for usize {
    fn from(id: RegionId) -> usize {
        id.0 as usize
    }
}

/// Each sector's first region has the sector's own number.
pub(crate) struct Regions {
    pub(super) sectors: Table<RegionId, SectorId>,
    /// Only the sectors that are in pieces.
    split: FxHashMap<SectorId, Pieces>,
    sides_of_pieces: FxHashMap<RegionId, Vec<(LineId, Face)>>,
    /// By line and face.
    of_sides: Table<LineId, [Option<RegionId>; 2]>,
}

struct Pieces {
    regions: Vec<RegionId>,
    /// For each point of the sector's shape.
    of_points: Vec<RegionId>,
    triangles: BoxTree,
}

impl Regions {
    pub(super) fn new(model: &Model) -> Self {
        let whole = |sector: SectorId| RegionId(sector.0);
        let mut regions = Self {
            sectors: model.map.sectors.ids().collect(),
            split: FxHashMap::default(),
            sides_of_pieces: FxHashMap::default(),
            of_sides: model.map.lines.parallel(|line| Face::BOTH.map(|face| line.sector(face).map(whole))),
        };
        // Two pieces take two triangles of three points each.
        let may_be_split = |sector: &SectorId| model.layout.shapes[*sector].points.len() >= 6;
        model.map.sectors.ids().filter(may_be_split).for_each(|sector| regions.split(model, sector));
        regions
    }

    fn split(&mut self, model: &Model, sector: SectorId) {
        let shape = &model.layout.shapes[sector];
        let leaders = piece_leaders(shape.points.len(), &shape.triangles);
        if leaders.iter().all(|leader| *leader == 0) || !shape.is_sound {
            return;
        }
        let triangles = BoxTree::new((0..shape.triangles.len()).map(|triangle| Rect::around(shape.corners(triangle))));
        let mut pieces = Pieces { regions: Vec::new(), of_points: Vec::with_capacity(leaders.len()), triangles };
        for (point, leader) in leaders.into_iter().enumerate() {
            if leader == point {
                pieces.regions.push(if point == 0 { RegionId(sector.0) } else { self.sectors.push(sector) });
            }
            let region =
                if leader == point { pieces.regions[pieces.regions.len() - 1] } else { pieces.of_points[leader] };
            pieces.of_points.push(region);
        }
        let key = |point: DVec2| (point + 0.0).to_array().map(f64::to_bits);
        let by_place: FxHashMap<_, _> =
            shape.points.iter().map(|point| key(*point)).zip(pieces.of_points.clone()).collect();
        self.sides_of_pieces.extend(pieces.regions.iter().map(|region| (*region, Vec::new())));
        self.split.insert(sector, pieces);
        for &(line, face) in model.layout.sides(sector) {
            let [start, _] = model.map.ends(line, face);
            let region = by_place.get(&key(start)).copied().unwrap_or_else(|| self.at(model, sector, start));
            self.of_sides[line][face as usize] = Some(region);
            self.sides_of_pieces.entry(region).or_default().push((line, face));
        }
    }

    pub(crate) fn of_side(&self, line: LineId, face: Face) -> Option<RegionId> {
        self.of_sides[line][face as usize]
    }

    pub(crate) fn beside(&self, line: LineId) -> impl Iterator<Item = RegionId> + use<> {
        self.of_sides[line].into_iter().flatten()
    }

    pub(crate) fn of_sector(&self, sector: SectorId) -> impl Iterator<Item = RegionId> {
        let others = self.split.get(&sector).into_iter().flat_map(|pieces| &pieces.regions[1..]).copied();
        [RegionId(sector.0)].into_iter().chain(others)
    }

    /// The piece of a sector that a point is in.
    pub(crate) fn at(&self, model: &Model, sector: SectorId, point: DVec2) -> RegionId {
        let shape = &model.layout.shapes[sector];
        let piece = self.split.get(&sector).and_then(|pieces| {
            let holds = |triangle: &usize| {
                let [a, b, c] = shape.corners(*triangle);
                [[a, b], [b, c], [c, a]].iter().all(|edge| turn(*edge, point) >= -1e-7)
            };
            let [corner, ..] = shape.triangles[pieces.triangles.find(|rect| rect.contains(point)).find(holds)?];
            Some(pieces.of_points[corner as usize])
        });
        piece.unwrap_or(RegionId(sector.0))
    }

    /// The region whose floor is seen at a point.
    pub(crate) fn around(&self, model: &Model, point: DVec2) -> Option<RegionId> {
        model.layout.sector_at(point).map(|sector| self.at(model, sector, point))
    }

    pub(crate) fn sides<'a>(&'a self, model: &'a Model, region: RegionId) -> &'a [(LineId, Face)] {
        self.sides_of_pieces.get(&region).map_or_else(|| model.layout.sides(self.sectors[region]), Vec::as_slice)
    }
}

/// For each point, the lowest-numbered point that triangles join it to.
fn piece_leaders(points: usize, triangles: &[[u32; 3]]) -> Vec<usize> {
    let mut leaders: Vec<_> = (0..points).collect();
    let leader_of = |leaders: &mut [usize], mut point: usize| {
        while leaders[point] != point {
            leaders[point] = leaders[leaders[point]];
            point = leaders[point];
        }
        point
    };
    for triangle in triangles {
        let joined = triangle.map(|corner| leader_of(&mut leaders, corner as usize));
        let lowest = joined.into_iter().fold(usize::MAX, usize::min);
        joined.into_iter().for_each(|leader| leaders[leader] = lowest);
    }
    (0..points).map(|point| leader_of(&mut leaders, point)).collect()
}
