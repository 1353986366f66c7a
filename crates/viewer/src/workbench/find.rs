//! Finding lines, sectors and things.

use rustc_hash::FxHashMap;
use wadscope_geometry::{World, line_special_name, sector_type_name};
use wadscope_wad::{Name, PlaneKind, Slot};

use super::Target;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum By {
    Number,
    Tag,
    Texture,
    /// A line's special, a sector's type or a thing's, by its number or its name.
    Special,
}

impl By {
    pub(crate) const ALL: [Self; 4] = [Self::Number, Self::Tag, Self::Texture, Self::Special];

    pub(crate) fn name(self) -> &'static str {
        ["number", "tag", "texture", "special"][self as usize]
    }

    /// Letter case never matters, and part of a name is enough.
    pub(crate) fn find(self, world: &World, query: &str) -> Vec<Target> {
        let (map, text) = (world.map(), query.trim().to_ascii_uppercase());
        let number = text.parse::<i32>().ok();
        let mut found = Vec::new();
        match (self, number) {
            _ if text.is_empty() => {}
            (Self::Number, Some(number @ 0..)) => {
                let index = number as usize;
                found.extend([Target::line(index.into()), Target::sector(index.into()), Target::Thing(index.into())]);
                found.retain(|target| target.exists(map));
            }
            (Self::Tag, Some(tag)) => {
                let tagged = world.tagged(tag);
                let mut lines: Vec<_> =
                    tagged.sectors.first().map(|sector| world.lines_acting_on(*sector)).unwrap_or_default();
                lines.retain(|line| map.lines[*line].args[0] == tag);
                lines.extend(tagged.lines);
                lines.sort_unstable();
                lines.dedup();
                found.extend(tagged.sectors.into_iter().map(Target::sector).chain(lines.into_iter().map(Target::line)));
                found.extend(
                    map.things
                        .entries()
                        .filter(|(_, thing)| thing.tags().any(|own| own == tag))
                        .map(|(id, _)| Target::Thing(id)),
                );
            }
            (Self::Texture, _) => {
                let matches = |name: &Name| name.contains(&text);
                for (line, data) in map.lines.entries() {
                    let shows = data.facings().find(|(_, facing)| {
                        let side = &map.sides[facing.side];
                        Slot::ALL
                            .into_iter()
                            .filter_map(|slot| side.texture(slot))
                            .chain(side.edges().map(|(.., name)| name))
                            .any(matches)
                    });
                    found.extend(shows.map(|(face, _)| Target::side(line, face)));
                }
                for (sector, data) in map.sectors.entries() {
                    let level = PlaneKind::BOTH.into_iter().find(|level| data.flat(*level).is_some_and(matches));
                    found.extend(level.map(|level| Target::Sector { sector, level, control: None }));
                }
            }
            (Self::Special, _) => {
                // Each kind's name is looked up once.
                let mut known = FxHashMap::default();
                let mut is_wanted = |table: u8, kind: i32, name: &dyn Fn() -> Option<String>| {
                    let by_name = || name().is_some_and(|name| name.to_ascii_uppercase().contains(&text));
                    kind != 0
                        && *known
                            .entry((table, kind))
                            .or_insert_with(|| number.map_or_else(by_name, |number| number == kind))
                };
                let lines = map
                    .lines
                    .entries()
                    .filter(|(_, line)| is_wanted(0, line.special, &|| line_special_name(map, line.special)));
                found.extend(lines.map(|(id, _)| Target::line(id)));
                let sectors = map
                    .sectors
                    .entries()
                    .filter(|(_, sector)| is_wanted(1, sector.special, &|| sector_type_name(map, sector.special)));
                found.extend(sectors.map(|(id, _)| Target::sector(id)));
                let things = map
                    .things
                    .entries()
                    .filter(|(id, thing)| is_wanted(2, thing.kind, &|| world.thing_name(*id).map(String::from)));
                found.extend(things.map(|(id, _)| Target::Thing(id)));
            }
            _ => {}
        }
        found
    }
}
