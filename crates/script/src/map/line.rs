//! `line_t` and `vertex_t`, which scripts can only read.

use mlua::Result;
use wadscope_wad::{Face, Format, Line, LineId, Map, Name, Slot, VertexId};

use super::{
    MapState, Object,
    field::{FieldKind, FieldValue},
    lists::List,
    units::angle_of_degrees,
};
use crate::errors::not_available;

/// The special that calls a Lua function by name.
const CALL_LUA: i32 = 443;

/// The bits of `flags` from the lowest: each one's constant, and its UDMF field if it has one.
pub(super) const FLAGS: [(&str, Option<&str>); 16] = [
    ("ML_IMPASSIBLE", Some("blocking")),
    ("ML_BLOCKMONSTERS", Some("blockmonsters")),
    ("ML_TWOSIDED", Some("twosided")),
    ("ML_DONTPEGTOP", Some("dontpegtop")),
    ("ML_DONTPEGBOTTOM", Some("dontpegbottom")),
    ("ML_SKEWTD", Some("skewtd")),
    ("ML_NOCLIMB", Some("noclimb")),
    ("ML_NOSKEW", Some("noskew")),
    ("ML_MIDPEG", Some("midpeg")),
    ("ML_MIDSOLID", Some("midsolid")),
    ("ML_WRAPMIDTEX", Some("wrapmidtex")),
    ("ML_NETONLY", Some("netonly")),
    ("ML_NONET", Some("nonet")),
    ("ML_EFFECT6", None),
    ("ML_BOUNCY", Some("bouncy")),
    ("ML_TFERLINE", Some("transfer")),
];

/// The name of the `LinedefExecute` hooks that a line calls.
pub(crate) fn called_function(map: &Map, id: LineId) -> Option<String> {
    map.lines.get(id).filter(|line| line.special == CALL_LUA).and_then(|_| string_argument(map, id, 0))
}

pub(super) fn string_argument(map: &Map, id: LineId, index: usize) -> Option<String> {
    if map.format != Format::Udmf && map.lines[id].special == CALL_LUA && index == 0 {
        // A binary map spells the name across the front side's textures.
        let side = map.side(id, Face::Front).filter(|side| side.texture(Slot::Upper).is_some())?;
        return Some(Slot::ALL.into_iter().filter_map(|slot| side.texture(slot)).map(Name::as_str).collect());
    }
    map.lines[id].fields.text(&format!("stringarg{index}")).map(String::from)
}

fn flags(line: &Line) -> i32 {
    let named = FLAGS.iter().enumerate().filter(|(_, (_, key))| key.is_some_and(|key| line.fields.flag(key)));
    named.fold(line.flags.bits().into(), |flags, (bit, _)| flags | 1 << bit)
}

impl MapState {
    pub(super) fn read_line(&self, id: LineId, name: &str) -> Result<FieldValue> {
        let line = &self.map().lines[id];
        let [start, end] = self.map().ends(id, Face::Front);
        let side = |face| FieldValue::object(line.facing(face).map(|facing| Object::Side(facing.side)));
        let sector = |face| FieldValue::object(line.sector(face).map(Object::Sector));
        let list = |list| FieldValue::Object(Object::List(list));
        Ok(match name {
            "v1" => FieldValue::Object(Object::Vertex(line.vertices[0])),
            "v2" => FieldValue::Object(Object::Vertex(line.vertices[1])),
            "dx" => FieldValue::fixed(end.x - start.x),
            "dy" => FieldValue::fixed(end.y - start.y),
            "angle" => FieldValue::Integer(angle_of_degrees((end - start).to_angle().to_degrees())),
            "alpha" => FieldKind::Scale.read(&line.fields, "alpha"),
            "flags" => FieldValue::Integer(flags(line)),
            "special" => FieldValue::Integer(line.special),
            "tag" => FieldValue::Integer(line.id),
            "taglist" => list(List::LineTags(id)),
            "args" => list(List::Arguments(id)),
            "stringargs" => list(List::StringArguments(id)),
            "sidenum" => list(List::SideNumbers(id)),
            "frontside" => side(Face::Front),
            "backside" => side(Face::Back),
            "frontsector" => sector(Face::Front),
            "backsector" => sector(Face::Back),
            "polyobj" | "slopetype" | "text" | "executordelay" | "callcount" => {
                return Err(not_available(&format!("line_t.{name}")));
            }
            _ => FieldValue::Nil,
        })
    }

    pub(super) fn read_vertex(&self, id: VertexId, name: &str) -> FieldValue {
        let vertex = &self.map().vertices[id];
        match name {
            "x" => FieldValue::fixed(vertex.position.x),
            "y" => FieldValue::fixed(vertex.position.y),
            "floorz" => FieldKind::Offset.read(&vertex.fields, "zfloor"),
            "ceilingz" => FieldKind::Offset.read(&vertex.fields, "zceiling"),
            "floorzset" => FieldValue::Boolean(vertex.fields.number("zfloor").is_some()),
            "ceilingzset" => FieldValue::Boolean(vertex.fields.number("zceiling").is_some()),
            _ => FieldValue::Nil,
        }
    }
}
