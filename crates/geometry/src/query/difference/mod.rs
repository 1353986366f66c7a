//! What has changed between two versions of a map.

mod matching;
mod pairs;

use std::cell::LazyCell;

use glam::DVec2;
use rustc_hash::FxHashMap;
use wadscope_wad::{Element, Face, FieldChange, LineId, Map, Value};

use self::{
    matching::{Matching, Versions},
    pairs::Version,
};
use crate::layout::Layout;

/// An element that was added, removed or changed.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// `None` if it was added.
    pub old: Option<Element>,
    /// `None` if it was removed.
    pub new: Option<Element>,
    /// Where it is, or where it was if it is gone.
    pub at: DVec2,
    /// For a side, the face of the new version's line that it is on. Several lines may share one side.
    pub face: Option<(LineId, Face)>,
    /// Empty unless it is in both versions.
    pub fields: Vec<FieldChange>,
}

impl Difference {
    /// As the newest version that has it numbers it.
    pub fn element(&self) -> Element {
        self.new.or(self.old).expect("a difference is of an element that some version has")
    }

    /// "added", "removed" or "changed".
    pub fn verb(&self) -> &'static str {
        match (self.old, self.new) {
            (None, _) => "added",
            (_, None) => "removed",
            _ => "changed",
        }
    }
}

/// Sectors, lines, sides, things and vertices, in that order. They are matched by place, so renumbering is no change,
/// and fields go by their UDMF names, so the two may be in different formats. A line's sides come and go with it, and
/// are not listed besides.
pub fn differences(old: &Map, new: &Map) -> Vec<Difference> {
    let maps = Versions { old, new };
    let matching = Matching::of(maps);
    let old_layout = LazyCell::new(|| Layout::new(old));
    let new_layout = LazyCell::new(|| Layout::new(new));
    let place = |version: Version, element: Element| match element {
        Element::Sector(sector) if version == Version::Old => old_layout.interior_point(sector),
        Element::Sector(sector) => new_layout.interior_point(sector),
        Element::Line(line) => maps.get(version).midpoint(line),
        Element::Thing(thing) => maps.get(version).things[thing].position,
        Element::Vertex(vertex) => maps.get(version).vertices[vertex].position,
        _ => DVec2::ZERO,
    };
    let compare = |pair: [Option<Element>; 2]| {
        let fields = changed_fields(maps, &matching, pair)?;
        let at = pair[1].map(|element| place(Version::New, element)).or_else(|| Some(place(Version::Old, pair[0]?)))?;
        Some(Difference { old: pair[0], new: pair[1], at, face: None, fields })
    };

    let mut found = Vec::new();
    found.extend(matching.sectors.all().filter_map(|pair| compare(pair.map(|id| id.map(Element::Sector)))));
    found.extend(matching.lines.all().filter_map(|pair| compare(pair.map(|id| id.map(Element::Line)))));
    for (old_line, line) in matching.lines.paired() {
        found.extend(Face::BOTH.into_iter().filter_map(|face| {
            let old_face = matching.old_face(maps, [old_line, line], face);
            let facings = [old.lines[old_line].facing(old_face), new.lines[line].facing(face)];
            let pair = facings.map(|facing| Some(Element::Side(facing?.side)));
            let fields = changed_fields(maps, &matching, pair)?;
            Some(Difference { old: pair[0], new: pair[1], at: new.midpoint(line), face: Some((line, face)), fields })
        }));
    }
    found.extend(matching.things.all().filter_map(|pair| compare(pair.map(|id| id.map(Element::Thing)))));
    found.extend(matching.vertices.all().filter_map(|pair| compare(pair.map(|id| id.map(Element::Vertex)))));
    found
}

/// The numbers that one version of a map has for the sides and sectors of an earlier one.
pub struct Renumbering(FxHashMap<Element, Element>);

impl Renumbering {
    pub fn between(old: &Map, new: &Map) -> Self {
        let maps = Versions { old, new };
        let matching = Matching::of(maps);
        let mut numbers = FxHashMap::default();
        numbers.extend(matching.sectors.paired().map(|(old, new)| (Element::Sector(old), Element::Sector(new))));
        for (old_line, line) in matching.lines.paired() {
            numbers.extend(new.lines[line].facings().filter_map(|(face, facing)| {
                let old_facing = old.lines[old_line].facing(matching.old_face(maps, [old_line, line], face))?;
                Some((Element::Side(old_facing.side), Element::Side(facing.side)))
            }));
        }
        Self(numbers)
    }

    /// `None` if the new version no longer has it.
    pub fn of(&self, old: Element) -> Option<Element> {
        self.0.get(&old).copied()
    }
}

/// `None` if there is no difference.
fn changed_fields(maps: Versions, matching: &Matching, pair: [Option<Element>; 2]) -> Option<Vec<FieldChange>> {
    let [Some(old), Some(new)] = pair else { return pair.iter().any(Option::is_some).then(Vec::new) };
    let mut fields = maps.new.changes_since(new, maps.old, old);
    match (old, new) {
        (Element::Line(old), Element::Line(line))
            if matching.old_face(maps, [old, line], Face::Front) == Face::Back =>
        {
            fields.push(FieldChange::new(new, "flipped", Some(Value::Flag(false)), Some(Value::Flag(true))));
        }
        (Element::Side(old), Element::Side(side)) => {
            let sectors = [maps.old.sides[old].sector, maps.new.sides[side].sector];
            if sectors[0].and_then(|sector| matching.sectors.in_new(Version::Old, sector)) != sectors[1] {
                let [before, after] = sectors.map(|sector| sector.map(|sector| Value::Integer(sector.0 as i32)));
                fields.push(FieldChange::new(new, "sector", before, after));
            }
        }
        _ => {}
    }
    (!fields.is_empty()).then_some(fields)
}
