//! From the items of a TEXTMAP to the map model.

use super::{
    EdgeSlot, Fields, Format, Line, LineFlags, Map, Sector, Side, SideId, Slot, Thing, Value, Vertex,
    link::{LineReferences, link},
    too_many,
    udmf_syntax::{Item, Items},
};
use crate::{Check, Name, bytes::without_bom, error::Cause, limits};

const SYNTAX: Check = Check::error("udmf-syntax");
const BAD_VALUE: Check = Check::warning("bad-value");
const EDGE_BAD_VALUE: Check = Check::warning("edge-bad-value");

/// What a field should have held.
type Expected = &'static str;

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Outside,
    Vertex,
    Line,
    Side,
    Sector,
    Thing,
    Unknown,
}

#[derive(Default)]
struct Builder {
    map: Map,
    lines: Vec<LineReferences>,
    side_sectors: Vec<Option<i64>>,
    /// For each sector, whether it gave no light level. The default depends on the namespace, which may come last.
    unlit: Vec<bool>,
    /// Problems of sides, by their place in the map's list, which are tied to lines once those are linked.
    side_problems: Vec<(usize, SideId)>,
}

pub(super) fn read(bytes: &[u8]) -> Result<Map, Cause> {
    let text = String::from_utf8_lossy(without_bom(bytes));
    let (mut items, mut builder) = (Items::new(&text), Builder::default());
    let (mut block, mut lowered, mut mistakes) = (Block::Outside, String::new(), 0);
    while let Some(item) = items.next() {
        let problem = match item {
            Item::Open(name) => {
                block = builder.open(lower_case(name, &mut lowered))?;
                continue;
            }
            Item::Close => {
                block = Block::Outside;
                continue;
            }
            Item::Field(key, value) => {
                let key = lower_case(key, &mut lowered);
                let Err(expected) = builder.set(block, key, &value) else { continue };
                let check = if block == Block::Side && key.starts_with("edge_") { EDGE_BAD_VALUE } else { BAD_VALUE };
                check.found(format!("{key} = {value} is ignored")).remedy(format!("write {expected}"))
            }
            Item::Mistake(expected) => SYNTAX.found(format!("expected {expected}")),
        };
        mistakes += 1;
        if mistakes <= limits::MISTAKES {
            builder.report(block, problem, items.line());
        }
    }
    if block != Block::Outside {
        builder.report(block, SYNTAX.found("the text ends inside a block"), items.line());
    }
    if mistakes > limits::MISTAKES {
        let more = format!("TEXTMAP has {} more mistakes", mistakes - limits::MISTAKES);
        builder.map.problems.push(BAD_VALUE.found(more));
    }
    Ok(builder.finish())
}

fn lower_case<'a>(word: &'a str, buffer: &'a mut String) -> &'a str {
    if !word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return word;
    }
    word.clone_into(buffer);
    buffer.make_ascii_lowercase();
    buffer
}

impl Builder {
    fn open(&mut self, name: &str) -> Result<Block, Cause> {
        let map = &mut self.map;
        let (block, index): (_, usize) = match name {
            "vertex" => (Block::Vertex, map.vertices.push(Vertex::default()).into()),
            "thing" => (Block::Thing, map.things.push(Thing::default()).into()),
            "linedef" => {
                self.lines.push(LineReferences::default());
                (Block::Line, map.lines.push(Line::default()).into())
            }
            "sidedef" => {
                self.side_sectors.push(None);
                (Block::Side, map.sides.push(Side::default()).into())
            }
            "sector" => {
                self.unlit.push(true);
                (Block::Sector, map.sectors.push(Sector::default()).into())
            }
            _ => (Block::Unknown, 0),
        };
        if index >= limits::MAP_ENTRIES { Err(too_many(&format!("{name} blocks"))) } else { Ok(block) }
    }

    fn set(&mut self, block: Block, key: &str, value: &Value) -> Result<(), Expected> {
        fn last<T>(items: &mut [T]) -> &mut T {
            items.last_mut().expect("opening a block adds its entry")
        }
        let map = &mut self.map;
        match (block, value) {
            (Block::Vertex, _) => set_vertex(last(&mut map.vertices), key, value),
            (Block::Line, _) => set_line(last(&mut map.lines), last(&mut self.lines), key, value),
            (Block::Side, _) => set_side(last(&mut map.sides), last(&mut self.side_sectors), key, value),
            (Block::Sector, _) => set_sector(last(&mut map.sectors), last(&mut self.unlit), key, value),
            (Block::Thing, _) => set_thing(last(&mut map.things), key, value),
            (Block::Outside, Value::Text(name)) if key == "namespace" => {
                map.namespace = name.to_ascii_lowercase();
                Ok(())
            }
            (Block::Outside | Block::Unknown, _) => Ok(()),
        }
    }

    fn report(&mut self, block: Block, mut problem: crate::Problem, text_line: usize) {
        let map = &mut self.map;
        problem.message = format!("TEXTMAP line {text_line}: {}", problem.message);
        match block {
            Block::Line => problem.lines.extend(map.lines.ids().next_back()),
            Block::Sector => problem.sectors.extend(map.sectors.ids().next_back()),
            Block::Thing => problem.things.extend(map.things.ids().next_back()),
            Block::Side => {
                self.side_problems.extend(map.sides.ids().next_back().map(|side| (map.problems.len(), side)))
            }
            _ => {}
        }
        map.problems.push(problem);
    }

    fn finish(self) -> Map {
        let mut map = Map { format: Format::Udmf, ..self.map };
        let default_light = if map.namespace == "srb2" { 255 } else { 160 };
        for (sector, _) in map.sectors.iter_mut().zip(self.unlit).filter(|(_, unlit)| *unlit) {
            sector.light = default_light;
        }
        link(&mut map, &self.lines, &self.side_sectors);
        for (index, side) in self.side_problems {
            let users = map.lines.entries().filter(|(_, line)| line.facings().any(|(_, facing)| facing.side == side));
            map.problems[index].lines.extend(users.map(|(id, _)| id));
        }
        map
    }
}

fn integer(value: &Value) -> Result<i32, Expected> {
    value.integer().ok_or("a whole number")
}

fn coordinate(value: &Value) -> Result<f64, Expected> {
    value.number().filter(|number| number.abs() <= limits::COORDINATE).ok_or("a number from -1000000 to 1000000")
}

fn texture(value: &Value) -> Result<Option<Name>, Expected> {
    match value {
        Value::Text(name) => Ok(Name::of_texture(name)),
        _ => Err("a name in quotes"),
    }
}

/// Editors write -1 for "no tag" as well as 0.
fn tag(value: &Value) -> Result<i32, Expected> {
    integer(value).map(|tag| if tag == -1 { 0 } else { tag })
}

fn keep(fields: &mut Fields, key: &str, value: &Value) -> Result<(), Expected> {
    if fields.is_full() {
        return Err("no more than 256 fields in a block");
    }
    fields.set(key, value.clone());
    Ok(())
}

fn set_arg(args: &mut [i32; 5], fields: &mut Fields, key: &str, value: &Value) -> Result<(), Expected> {
    match key.as_bytes() {
        [b'a', b'r', b'g', digit @ b'0'..=b'4'] => integer(value).map(|arg| args[usize::from(digit - b'0')] = arg),
        _ => keep(fields, key, value),
    }
}

fn set_vertex(vertex: &mut Vertex, key: &str, value: &Value) -> Result<(), Expected> {
    match key {
        "x" => vertex.position.x = coordinate(value)?,
        "y" => vertex.position.y = coordinate(value)?,
        _ => keep(&mut vertex.fields, key, value)?,
    }
    Ok(())
}

fn set_line(line: &mut Line, references: &mut LineReferences, key: &str, value: &Value) -> Result<(), Expected> {
    let side = || integer(value).map(|index| (index != -1).then_some(index.into()));
    match key {
        "v1" => references.vertices[0] = Some(integer(value)?.into()),
        "v2" => references.vertices[1] = Some(integer(value)?.into()),
        "sidefront" => references.sides[0] = side()?,
        "sideback" => references.sides[1] = side()?,
        "special" => line.special = integer(value)?,
        "id" => line.id = tag(value)?,
        _ => match (LineFlags::KEYS.iter().find(|(name, _)| *name == key), value) {
            (Some((_, flag)), Value::Flag(on)) => line.flags.set(*flag, *on),
            (Some(_), _) => return Err("true or false"),
            (None, _) => set_arg(&mut line.args, &mut line.fields, key, value)?,
        },
    }
    Ok(())
}

fn set_side(side: &mut Side, sector: &mut Option<i64>, key: &str, value: &Value) -> Result<(), Expected> {
    match key {
        "sector" => *sector = Some(integer(value)?.into()),
        "offsetx" => side.offset.x = coordinate(value)?,
        "offsety" => side.offset.y = coordinate(value)?,
        "texturetop" => side.set_texture(Slot::Upper, texture(value)?),
        "texturemiddle" => side.set_texture(Slot::Middle, texture(value)?),
        "texturebottom" => side.set_texture(Slot::Lower, texture(value)?),
        _ => match EdgeSlot::of_key(key) {
            Some((slot, setting)) => side.edge_mut(slot).set(setting, value)?,
            None => keep(&mut side.fields, key, value)?,
        },
    }
    Ok(())
}

fn set_sector(sector: &mut Sector, unlit: &mut bool, key: &str, value: &Value) -> Result<(), Expected> {
    match key {
        "heightfloor" => sector.heights[0] = coordinate(value)?,
        "heightceiling" => sector.heights[1] = coordinate(value)?,
        "texturefloor" => sector.flats[0] = texture(value)?,
        "textureceiling" => sector.flats[1] = texture(value)?,
        "lightlevel" => (sector.light, *unlit) = (integer(value)?, false),
        "special" => sector.special = integer(value)?,
        "id" => sector.id = tag(value)?,
        _ => keep(&mut sector.fields, key, value)?,
    }
    Ok(())
}

fn set_thing(thing: &mut Thing, key: &str, value: &Value) -> Result<(), Expected> {
    match key {
        "x" => thing.position.x = coordinate(value)?,
        "y" => thing.position.y = coordinate(value)?,
        "height" => thing.height = coordinate(value)?,
        "angle" => thing.angle = integer(value)?,
        "type" => thing.kind = integer(value)?,
        "id" => thing.id = tag(value)?,
        "special" => thing.special = integer(value)?,
        _ => set_arg(&mut thing.args, &mut thing.fields, key, value)?,
    }
    Ok(())
}
