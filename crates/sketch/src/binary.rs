//! The records of Doom's and Hexen's map formats. A number that does not fit loses its high bits.

use glam::DVec2;
use wadscope_wad::{Face, Fields, Line, Map, Name, PlaneKind, Sector, Side, Slot, Thing};

type Tables = Vec<(&'static str, Vec<u8>)>;

const NO_SIDE: i32 = 0xFFFF;
/// A thing's flags when none are given: it appears on every skill, and in Hexen also in every mode of play.
const DOOM_THING_FLAGS: i32 = 0x0007;
const HEXEN_THING_FLAGS: i32 = 0x0707;

pub(crate) fn doom_tables(map: &Map) -> Tables {
    tables(map, doom_thing, doom_action)
}

pub(crate) fn hexen_tables(map: &Map, behavior: Vec<u8>) -> Tables {
    let mut tables = tables(map, hexen_thing, |line| hexen_action(line.special, line.args));
    tables.push(("BEHAVIOR", behavior));
    tables
}

fn tables(map: &Map, thing: fn(&Thing) -> Vec<u8>, action: fn(&Line) -> Vec<u8>) -> Tables {
    vec![
        ("THINGS", map.things.iter().flat_map(thing).collect()),
        ("LINEDEFS", map.lines.iter().flat_map(|each| line(each, action(each))).collect()),
        ("SIDEDEFS", map.sides.iter().flat_map(side).collect()),
        ("VERTEXES", map.vertices.iter().flat_map(|vertex| point(vertex.position)).collect()),
        ("SECTORS", map.sectors.iter().flat_map(sector).collect()),
    ]
}

fn shorts<const N: usize>(values: [i32; N]) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u16).to_le_bytes()).collect()
}

fn point(at: DVec2) -> Vec<u8> {
    shorts(at.as_ivec2().to_array())
}

fn name(name: Option<&Name>) -> Vec<u8> {
    name.map_or("-", Name::as_str).bytes().chain([0; 8]).take(8).collect()
}

fn flags(fields: &Fields) -> Option<i32> {
    fields.integer("flags")
}

fn doom_action(line: &Line) -> Vec<u8> {
    shorts([line.special, line.id])
}

fn hexen_action(special: i32, args: [i32; 5]) -> Vec<u8> {
    [special].into_iter().chain(args).map(|number| number as u8).collect()
}

fn line(line: &Line, action: Vec<u8>) -> Vec<u8> {
    let vertices = line.vertices.map(|vertex| vertex.0 as i32);
    let flags = i32::from(line.flags.bits()) | flags(&line.fields).unwrap_or(0);
    let sides = Face::BOTH.map(|face| line.facing(face).map_or(NO_SIDE, |facing| facing.side.0 as i32));
    [shorts(vertices), shorts([flags]), action, shorts(sides)].concat()
}

fn side(side: &Side) -> Vec<u8> {
    let textures = [Slot::Upper, Slot::Lower, Slot::Middle].map(|slot| name(side.texture(slot)));
    let sector = side.sector.map_or(-1, |sector| sector.0 as i32);
    [point(side.offset), textures.concat(), shorts([sector])].concat()
}

fn sector(sector: &Sector) -> Vec<u8> {
    let heights = PlaneKind::BOTH.map(|kind| sector.height(kind) as i32);
    let flats = PlaneKind::BOTH.map(|kind| name(sector.flat(kind)));
    [shorts(heights), flats.concat(), shorts([sector.light, sector.special, sector.id])].concat()
}

fn doom_thing(thing: &Thing) -> Vec<u8> {
    let flags = flags(&thing.fields).unwrap_or(DOOM_THING_FLAGS);
    [point(thing.position), shorts([thing.angle, thing.kind, flags])].concat()
}

fn hexen_thing(thing: &Thing) -> Vec<u8> {
    let flags = flags(&thing.fields).unwrap_or(HEXEN_THING_FLAGS);
    let numbers = shorts([thing.height as i32, thing.angle, thing.kind, flags]);
    [shorts([thing.id]), point(thing.position), numbers, hexen_action(thing.special, thing.args)].concat()
}
