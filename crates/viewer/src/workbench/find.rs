//! Finding lines, sectors and things.

use std::str::FromStr;

use rustc_hash::FxHashMap;
use wadscope_geometry::{Links, Part, World, line_special_name, sector_type_name};
use wadscope_wad::{LineId, Map, Name, PlaneKind, SectorId, SideId, Slot, ThingId, VertexId};

use super::target::Target;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FindBy {
    Number,
    Tag,
    Texture,
    /// A line's special, a sector's type or a thing's, by its number or its name.
    Special,
}

impl FindBy {
    pub(crate) const ALL: [Self; 4] = [Self::Number, Self::Tag, Self::Texture, Self::Special];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Tag => "tag",
            Self::Texture => "texture",
            Self::Special => "special",
        }
    }

    /// Letter case never matters, and part of a name is enough.
    pub(crate) fn find(self, world: &World, query: &str) -> Vec<Target> {
        let text = query.trim().to_ascii_uppercase();
        if text.is_empty() {
            return Vec::new();
        }
        match self {
            Self::Number => by_number(world.map(), &text),
            Self::Tag => number_after(&text, &["TAG", "ID"]).map(|tag| by_tag(world, tag)).unwrap_or_default(),
            Self::Texture => by_texture(world.map(), &text),
            Self::Special => by_special(world, &text),
        }
    }
}

/// The number in "26", or in "LINE 26" or "LINE #26" if that is one of `words`.
fn number_after<Number: FromStr>(text: &str, words: &[&str]) -> Option<Number> {
    let (word, number) = text.split_at(text.find(|letter: char| !letter.is_ascii_alphabetic())?);
    number.trim_start_matches([' ', '#', ':']).parse().ok().filter(|_| word.is_empty() || words.contains(&word))
}

fn by_number(map: &Map, text: &str) -> Vec<Target> {
    let mut found = Vec::new();
    found.extend(number_after(text, &["LINE", "LINEDEF"]).map(|line| Target::line(LineId(line))));
    found.extend(number_after(text, &["SECTOR"]).map(|sector| Target::sector(SectorId(sector))));
    found.extend(number_after(text, &["THING"]).map(|thing| Target::Thing(ThingId(thing))));
    found.retain(|target| target.exists(map));
    // These lead to lines, so a bare number would list other lines than the one of that number.
    if text.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        let side = number_after(text, &["SIDE", "SIDEDEF"]).map(SideId);
        let vertex = number_after(text, &["VERTEX"]).map(VertexId);
        for (id, line) in map.lines.entries() {
            let faces = line.facings().filter(|(_, facing)| Some(facing.side) == side);
            found.extend(faces.map(|(face, _)| Target::side(id, face)));
            found.extend(vertex.filter(|vertex| line.vertices.contains(vertex)).map(|_| Target::line(id)));
        }
    }
    found
}

/// What has the tag, and the lines that act on it.
fn by_tag(world: &World, tag: i32) -> Vec<Target> {
    let map = world.map();
    let tagged = Links::with_tag(world.model(), tag);
    let mut lines =
        tagged.sectors.first().map(|sector| Links::to_sector(world.model(), *sector).lines).unwrap_or_default();
    lines.retain(|line| map.lines[*line].args[0] == tag);
    lines.extend(tagged.lines);
    lines.sort_unstable();
    lines.dedup();
    let things = map.things.entries().filter(|(_, thing)| thing.tags().any(|own| own == tag));

    let mut found: Vec<_> = tagged.sectors.into_iter().map(Target::sector).collect();
    found.extend(lines.into_iter().map(Target::line));
    found.extend(things.map(|(id, _)| Target::Thing(id)));
    found
}

/// Each slot by itself, so that a change to all that was found replaces this texture and no other.
fn by_texture(map: &Map, text: &str) -> Vec<Target> {
    let matches = |name: &Name| name.contains(text);
    let mut found = Vec::new();
    for (line, data) in map.lines.entries() {
        for (face, facing) in data.facings() {
            let side = &map.sides[facing.side];
            let walls = Slot::ALL.into_iter().filter(|slot| side.texture(*slot).is_some_and(matches)).map(Part::Wall);
            let edges = side.edges().filter(|(.., name)| matches(name)).map(|(slot, ..)| Part::Edge(slot));
            found.extend(walls.chain(edges).map(|part| Target::Line { line, face, part: Some(part), control: None }));
        }
    }
    for (sector, data) in map.sectors.entries() {
        let planes = PlaneKind::BOTH.into_iter().filter(|kind| data.flat(*kind).is_some_and(matches));
        found.extend(planes.map(|plane_kind| Target::Sector { sector, plane_kind, control: None }));
    }
    found
}

fn by_special(world: &World, text: &str) -> Vec<Target> {
    let map = world.map();
    let mut found = Vec::new();

    let mut specials = TypeMatcher::new(text);
    for (id, line) in map.lines.entries() {
        if specials.matches(line.special, || line_special_name(map, line.special)) {
            found.push(Target::line(id));
        }
    }
    let mut sector_types = TypeMatcher::new(text);
    for (id, sector) in map.sectors.entries() {
        if sector_types.matches(sector.special, || sector_type_name(map, sector.special)) {
            found.push(Target::sector(id));
        }
    }
    let mut thing_types = TypeMatcher::new(text);
    for (id, thing) in map.things.entries() {
        if thing_types.matches(thing.kind, || world.things().name(id).map(String::from)) {
            found.push(Target::Thing(id));
        }
    }
    found
}

/// Compares a query with the numbers of one table, or with their names, looking each name up once.
struct TypeMatcher<'a> {
    text: &'a str,
    known: FxHashMap<i32, bool>,
}

impl<'a> TypeMatcher<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, known: FxHashMap::default() }
    }

    fn matches(&mut self, number: i32, name: impl FnOnce() -> Option<String>) -> bool {
        let compare = || match self.text.parse::<i32>() {
            Ok(wanted) => wanted == number,
            Err(_) => name().is_some_and(|name| name.to_ascii_uppercase().contains(self.text)),
        };
        number != 0 && *self.known.entry(number).or_insert_with(compare)
    }
}
