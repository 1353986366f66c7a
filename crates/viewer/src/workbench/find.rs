//! Finding lines, sectors and things.

use rustc_hash::FxHashMap;
use wadscope_geometry::{Links, World, line_special_name, sector_type_name};
use wadscope_wad::{Map, Name, PlaneKind, Side, Slot};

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
            Self::Number => text.parse().map(|index| by_number(world.map(), index)).unwrap_or_default(),
            Self::Tag => text.parse().map(|tag| by_tag(world, tag)).unwrap_or_default(),
            Self::Texture => by_texture(world.map(), &text),
            Self::Special => by_special(world, &text),
        }
    }
}

fn by_number(map: &Map, number: u32) -> Vec<Target> {
    let index = number as usize;
    let candidates = [Target::line(index.into()), Target::sector(index.into()), Target::Thing(index.into())];
    candidates.into_iter().filter(|target| target.exists(map)).collect()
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

fn by_texture(map: &Map, text: &str) -> Vec<Target> {
    let matches = |name: &Name| name.contains(text);
    let has_texture = |side: &Side| {
        let walls = Slot::ALL.into_iter().filter_map(|slot| side.texture(slot));
        let edges = side.edges().map(|(.., name)| name);
        walls.chain(edges).any(matches)
    };
    let lines = map.lines.entries().filter_map(|(id, line)| {
        let (face, _) = line.facings().find(|(_, facing)| has_texture(&map.sides[facing.side]))?;
        Some(Target::side(id, face))
    });
    let sectors = map.sectors.entries().filter_map(|(id, sector)| {
        let plane_kind = PlaneKind::BOTH.into_iter().find(|kind| sector.flat(*kind).is_some_and(matches))?;
        Some(Target::Sector { sector: id, plane_kind, control: None })
    });
    lines.chain(sectors).collect()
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
