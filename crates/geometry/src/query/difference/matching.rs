//! Which element of an old version of a map is which of a new one. Editors renumber freely, so places decide.

use std::{cmp::Reverse, collections::BTreeMap};

use glam::DVec2;
use rustc_hash::FxHashMap;
use wadscope_wad::{Element, Face, LineId, Map, SectorId, ThingId, VertexId};

use super::pairs::{Pairs, Version};

/// Editors round coordinates to three decimals as they save.
const STEPS_PER_UNIT: f64 = 500.0;

#[derive(Clone, Copy)]
pub(super) struct Versions<'a> {
    pub(super) old: &'a Map,
    pub(super) new: &'a Map,
}

impl<'a> Versions<'a> {
    pub(super) fn get(self, version: Version) -> &'a Map {
        if version == Version::Old { self.old } else { self.new }
    }
}

pub(super) struct Matching {
    pub(super) vertices: Pairs<VertexId>,
    pub(super) lines: Pairs<LineId>,
    pub(super) sectors: Pairs<SectorId>,
    pub(super) things: Pairs<ThingId>,
}

impl Matching {
    pub(super) fn of(maps: Versions) -> Self {
        let vertices = match_vertices(maps);
        let lines = match_lines(maps, &vertices);
        let mut matching = Self { vertices, lines, sectors: Pairs::new([], []), things: match_things(maps) };
        matching.sectors = matching.match_sectors(maps);
        matching
    }

    /// The face of an old line that looks the same way as `face` of its new one.
    pub(super) fn old_face(&self, maps: Versions, [old, new]: [LineId; 2], face: Face) -> Face {
        let way = |map: &Map, line| {
            let [start, end] = map.ends(line, Face::Front);
            end - start
        };
        let old_start = self.vertices.in_new(Version::Old, maps.old.lines[old].vertices[0]);
        let [new_start, new_end] = maps.new.lines[new].vertices;
        let is_flipped = match old_start {
            Some(start) if start == new_start => false,
            Some(start) if start == new_end => true,
            _ => way(maps.old, old).dot(way(maps.new, new)) < 0.0,
        };
        if is_flipped { face.other() } else { face }
    }

    /// A sector is the one that most of its walls now face. One with no old wall left is known by its corner.
    fn match_sectors(&self, maps: Versions) -> Pairs<SectorId> {
        let corners = [maps.old, maps.new].map(lowest_corners);
        let mut sectors = Pairs::new(corners[0].keys().copied(), corners[1].keys().copied());
        let mut shared_length = FxHashMap::<_, u64>::default();
        for (old, new) in self.lines.paired() {
            let [start, end] = maps.new.ends(new, Face::Front);
            for (face, facing) in maps.new.lines[new].facings() {
                if let Some(old_sector) = maps.old.lines[old].sector(self.old_face(maps, [old, new], face)) {
                    *shared_length.entry((old_sector, facing.sector)).or_default() += start.distance(end).ceil() as u64;
                }
            }
        }
        let mut candidates: Vec<_> = shared_length.into_iter().collect();
        candidates.sort_unstable_by_key(|(pair, length)| (Reverse(*length), *pair));
        for ((old, new), _) in candidates {
            sectors.join(old, new);
        }
        sectors.join_unique(|version, sector| corners[version as usize].get(&sector).copied());
        sectors
    }
}

fn place(point: DVec2) -> [i64; 2] {
    (point * STEPS_PER_UNIT).round().to_array().map(|steps| steps as i64)
}

/// Of each sector that a line faces. The others are nowhere, and are not compared.
fn lowest_corners(map: &Map) -> BTreeMap<SectorId, [i64; 2]> {
    let mut corners = BTreeMap::new();
    for (id, line) in map.lines.entries() {
        let [start, end] = map.ends(id, Face::Front).map(place);
        for (_, facing) in line.facings() {
            let corner = corners.entry(facing.sector).or_insert(start);
            *corner = start.min(end).min(*corner);
        }
    }
    corners
}

/// Of each vertex that a line ends at. The others are a node builder's, and are not compared.
fn neighbours(map: &Map) -> BTreeMap<VertexId, Vec<VertexId>> {
    let mut neighbours = BTreeMap::<_, Vec<_>>::new();
    for [start, end] in map.lines.iter().map(|line| line.vertices) {
        neighbours.entry(start).or_default().push(end);
        neighbours.entry(end).or_default().push(start);
    }
    neighbours
}

/// By place. A vertex that has moved is known by the neighbours that have not.
fn match_vertices(maps: Versions) -> Pairs<VertexId> {
    let neighbours = [maps.old, maps.new].map(neighbours);
    let mut vertices = Pairs::new(neighbours[0].keys().copied(), neighbours[1].keys().copied());
    let place_of = |version, vertex: VertexId| place(maps.get(version).vertices[vertex].position);
    let places_around = |version: Version, vertex| {
        let mut places: Vec<_> =
            neighbours[version as usize][&vertex].iter().map(|id| place_of(version, *id)).collect();
        places.sort_unstable();
        places
    };
    vertices.join_unique(|version, vertex| Some(place_of(version, vertex)));
    vertices.join_by(|version, vertex| Some((place_of(version, vertex), places_around(version, vertex))));
    vertices.join_by(|version, vertex| Some(place_of(version, vertex)));

    let anchors = [Version::Old, Version::New].map(|version| {
        let anchors_of = |vertex| {
            let around = &neighbours[version as usize][&vertex];
            let mut paired: Vec<_> = around.iter().filter_map(|id| vertices.in_new(version, *id)).collect();
            paired.sort_unstable();
            (!paired.is_empty()).then_some((vertex, (around.len(), paired)))
        };
        vertices.singles(version).filter_map(anchors_of).collect::<FxHashMap<_, _>>()
    });
    vertices.join_unique(|version, vertex| anchors[version as usize].get(&vertex));
    vertices
}

/// By their ends, either way round.
fn match_lines(maps: Versions, vertices: &Pairs<VertexId>) -> Pairs<LineId> {
    let mut lines = Pairs::new(maps.old.lines.ids(), maps.new.lines.ids());
    let places = |version, line| maps.get(version).ends(line, Face::Front).map(place);
    lines.join_unique(|version, line| Some(places(version, line)));
    // Lines that lie on each other are told apart by what they hold.
    lines.join_by(|version, line| {
        let map = maps.get(version);
        let sides = map.lines[line]
            .facings()
            .flat_map(|(_, facing)| [Element::Side(facing.side), Element::Sector(facing.sector)]);
        let contents: Vec<_> = sides.chain([Element::Line(line)]).map(|element| contents(map, element, &[])).collect();
        Some((places(version, line), contents))
    });
    lines.join_by(|version, line| Some(unordered(places(version, line))));
    lines.join_by(|version, line| {
        let [start, end] = maps.get(version).lines[line].vertices.map(|vertex| vertices.in_new(version, vertex));
        Some(unordered([start?, end?]))
    });
    lines
}

/// By place. A thing that has moved is known by its other fields, if no other such thing has them.
fn match_things(maps: Versions) -> Pairs<ThingId> {
    let mut things = Pairs::new(maps.old.things.ids(), maps.new.things.ids());
    let place_of = |version, thing: ThingId| place(maps.get(version).things[thing].position);
    let place_and_type =
        |version, thing: ThingId| Some((place_of(version, thing), maps.get(version).things[thing].kind));
    let settings = |version, thing| contents(maps.get(version), Element::Thing(thing), &["x", "y"]);
    things.join_unique(place_and_type);
    things.join_by(|version, thing| Some((place_of(version, thing), settings(version, thing))));
    things.join_by(place_and_type);
    things.join_by(|version, thing| Some(place_of(version, thing)));
    things.join_unique(|version, thing| Some(settings(version, thing)));
    things
}

fn unordered<T: Ord + Copy>([a, b]: [T; 2]) -> [T; 2] {
    [a.min(b), a.max(b)]
}

/// An element's fields, in a form that can be hashed.
fn contents(map: &Map, element: Element, left_out: &[&str]) -> String {
    let fields = map.fields_of(element).into_iter().filter(|(key, _)| !left_out.contains(&key.as_str()));
    fields.map(|(key, value)| format!("{key}={value};")).collect()
}
