//! The fixed-size records of Doom and Hexen maps. Indices are unsigned: real maps reach 64,000 lines.

use glam::DVec2;

use super::{
    Format, Line, LineFlags, Map, Sector, Side, Thing, Vertex,
    link::{LineReferences, link},
    within_limit,
};
use crate::{Name, Problem, archive::DAMAGED, bytes::Reader, error::Cause, limits};

const NO_SIDE: u16 = 0xFFFF;
const VERTEX_SIZE: usize = 4;
const SIDE_SIZE: usize = 30;
const SECTOR_SIZE: usize = 26;

/// The records that differ between the two formats.
struct Layout {
    line_size: usize,
    thing_size: usize,
    thing: fn(&mut Reader) -> Option<Thing>,
}

const DOOM: Layout = Layout { line_size: 14, thing_size: 10, thing: doom_thing };
const HEXEN: Layout = Layout { line_size: 16, thing_size: 20, thing: hexen_thing };

pub(super) fn read(format: Format, lump: impl Fn(&str) -> Result<Vec<u8>, Cause>) -> Result<Map, Cause> {
    let layout = if format == Format::Hexen { HEXEN } else { DOOM };
    let mut tables = Tables { lump, problems: Vec::new() };
    let (lines, references): (Vec<_>, Vec<_>) =
        tables.records("LINEDEFS", layout.line_size, limits::LINES, |record| line(record, format))?;
    let (sides, side_sectors): (Vec<_>, Vec<_>) = tables.records("SIDEDEFS", SIDE_SIZE, limits::SIDES, side)?;
    let mut map = Map {
        format,
        lines: lines.into(),
        sides: sides.into(),
        vertices: tables.records("VERTEXES", VERTEX_SIZE, limits::VERTICES, vertex)?,
        sectors: tables.records("SECTORS", SECTOR_SIZE, limits::SECTORS, sector)?,
        things: tables.records("THINGS", layout.thing_size, limits::THINGS, layout.thing)?,
        ..Map::default()
    };
    map.problems = tables.problems;
    link(&mut map, &references, &side_sectors);
    Ok(map)
}

struct Tables<F> {
    lump: F,
    problems: Vec<Problem>,
}

impl<F: Fn(&str) -> Result<Vec<u8>, Cause>> Tables<F> {
    fn records<T, List: FromIterator<T>>(
        &mut self,
        name: &str,
        size: usize,
        limit: usize,
        record: impl Fn(&mut Reader) -> Option<T>,
    ) -> Result<List, Cause> {
        let bytes = (self.lump)(name)?;
        within_limit(name, bytes.len() / size, limit)?;
        if bytes.len() % size != 0 {
            self.problems.push(DAMAGED.found(format!("{name} ends in the middle of a record, which is left out")));
        }
        Ok(bytes.chunks_exact(size).filter_map(|chunk| record(&mut Reader::new(chunk))).collect())
    }
}

fn point(record: &mut Reader) -> Option<DVec2> {
    Some(DVec2::new(record.i16()?.into(), record.i16()?.into()))
}

fn vertex(record: &mut Reader) -> Option<Vertex> {
    Some(Vertex { position: point(record)?, ..Vertex::default() })
}

fn texture(record: &mut Reader) -> Option<Option<Name>> {
    Some(Name::of_texture(&record.name()?))
}

fn args(record: &mut Reader) -> Option<[i32; 5]> {
    Some(record.array()?.map(i32::from))
}

fn line(record: &mut Reader, format: Format) -> Option<(Line, LineReferences)> {
    let vertices = [record.u16()?, record.u16()?].map(|index| Some(index.into()));
    let flags = LineFlags::from_bits_retain(record.u16()?);
    let line = if format == Format::Hexen {
        Line { flags, special: record.u8()?.into(), args: args(record)?, ..Line::default() }
    } else {
        Line { flags, special: record.u16()?.into(), id: record.u16()?.into(), ..Line::default() }
    };
    let sides = [record.u16()?, record.u16()?].map(|index| (index != NO_SIDE).then_some(index.into()));
    Some((line, LineReferences { vertices, sides }))
}

fn side(record: &mut Reader) -> Option<(Side, Option<i64>)> {
    let offset = point(record)?;
    let upper = texture(record)?;
    let lower = texture(record)?;
    let middle = texture(record)?;
    Some((Side { offset, textures: [upper, middle, lower], ..Side::default() }, Some(record.u16()?.into())))
}

fn sector(record: &mut Reader) -> Option<Sector> {
    Some(Sector {
        heights: point(record)?.into(),
        flats: [texture(record)?, texture(record)?],
        light: record.i16()?.into(),
        special: record.u16()?.into(),
        id: record.u16()?.into(),
        ..Sector::default()
    })
}

fn doom_thing(record: &mut Reader) -> Option<Thing> {
    Some(Thing {
        position: point(record)?,
        angle: record.i16()?.into(),
        kind: record.u16()?.into(),
        bits: record.u16()?,
        ..Thing::default()
    })
}

fn hexen_thing(record: &mut Reader) -> Option<Thing> {
    Some(Thing {
        id: record.u16()?.into(),
        position: point(record)?,
        height: record.i16()?.into(),
        angle: record.i16()?.into(),
        kind: record.u16()?.into(),
        bits: record.u16()?,
        special: record.u8()?.into(),
        args: args(record)?,
        ..Thing::default()
    })
}
