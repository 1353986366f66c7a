//! What each field of a UDMF block sets.

use super::{EdgeSlot, Fields, Line, LineFlags, Sector, Side, Slot, Thing, Value, Vertex, link::LineReferences};
use crate::{Name, limits};

/// What a field should have held.
pub(super) type Expected = &'static str;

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
    if fields.len() >= limits::BLOCK_FIELDS {
        return Err("no more than 128 fields in a block");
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

pub(super) fn set_vertex(vertex: &mut Vertex, key: &str, value: &Value) -> Result<(), Expected> {
    match key {
        "x" => vertex.position.x = coordinate(value)?,
        "y" => vertex.position.y = coordinate(value)?,
        _ => keep(&mut vertex.fields, key, value)?,
    }
    Ok(())
}

pub(super) fn set_line(
    line: &mut Line,
    references: &mut LineReferences,
    key: &str,
    value: &Value,
) -> Result<(), Expected> {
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

pub(super) fn set_side(side: &mut Side, sector: &mut Option<i64>, key: &str, value: &Value) -> Result<(), Expected> {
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

pub(super) fn set_sector(sector: &mut Sector, unlit: &mut bool, key: &str, value: &Value) -> Result<(), Expected> {
    match key {
        "heightfloor" => sector.heights[0] = coordinate(value)?,
        "heightceiling" => sector.heights[1] = coordinate(value)?,
        "texturefloor" => sector.flats[0] = texture(value)?,
        "textureceiling" => sector.flats[1] = texture(value)?,
        "lightlevel" => {
            sector.light = integer(value)?;
            *unlit = false;
        }
        "special" => sector.special = integer(value)?,
        "id" => sector.id = tag(value)?,
        _ => keep(&mut sector.fields, key, value)?,
    }
    Ok(())
}

pub(super) fn set_thing(thing: &mut Thing, key: &str, value: &Value) -> Result<(), Expected> {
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
