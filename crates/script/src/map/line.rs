//! `line_t` and `vertex_t`, which scripts can only read.

use glam::{DVec2, IVec2};
use wadscope_wad::{Face, Format, Line, LineFlags, LineId, Map, Name, Slot, VertexId};

use super::{
    MapState,
    field::{FieldKind, FieldValue, flag_bits, to_16_bits},
    object::{List, Object, Owner},
};
use crate::math::{angle, fixed};

/// The special that calls a Lua function by name.
const CALL_LUA: i32 = 443;

/// The UDMF field of each `ML_` flag, from the lowest. `-` is one that only binary maps have.
const FLAGS: &str = "blocking blockmonsters twosided dontpegtop dontpegbottom skewtd noclimb noskew midpeg midsolid \
    wrapmidtex netonly nonet - bouncy transfer clipmidtex";

/// The name of the `LinedefExecute` hooks that a line calls.
pub(crate) fn called_function(map: &Map, id: LineId) -> Option<String> {
    map.lines.get(id).filter(|line| line.special == CALL_LUA).and_then(|_| string_argument(map, Owner::Line(id), 0))
}

pub(super) fn string_argument(map: &Map, owner: Owner, index: usize) -> Option<String> {
    let fields = match owner {
        Owner::Line(id) if map.format != Format::Udmf && map.lines[id].special == CALL_LUA && index == 0 => {
            // A binary map spells the name across the front side's textures.
            let side = map.side(id, Face::Front).filter(|side| side.texture(Slot::Upper).is_some())?;
            return Some(Slot::ALL.into_iter().filter_map(|slot| side.texture(slot)).map(Name::as_str).collect());
        }
        Owner::Line(id) => &map.lines[id].fields,
        Owner::Thing(id) => &map.things[id].fields,
        Owner::Sector(_) => return None,
    };
    fields.text(&format!("stringarg{index}")).map(String::from)
}

fn flags(line: &Line) -> i32 {
    let mut stored = line.flags;
    if !line.is_two_sided() {
        stored.remove(LineFlags::TWO_SIDED);
    }
    i32::from(stored.bits()) | flag_bits(&line.fields, FLAGS)
}

fn slope_type(delta: IVec2) -> &'static str {
    match (delta.x, delta.y) {
        (0, _) => "vertical",
        (_, 0) => "horizontal",
        (x, y) if (x > 0) == (y > 0) => "positive",
        _ => "negative",
    }
}

impl MapState {
    /// Where the game has it, which for a polyobject's is not where it was drawn.
    pub(super) fn vertex_position(&self, id: VertexId) -> DVec2 {
        self.map().vertices[id].position + self.structures.vertex_shifts.get(&id).copied().unwrap_or_default()
    }

    /// The `text` of a line and of its front side, which only binary maps have.
    pub(super) fn line_text(&self, id: LineId) -> FieldValue {
        let text = called_function(self.map(), id).filter(|_| self.map().format != Format::Udmf);
        text.map_or(FieldValue::Nil, FieldValue::Text)
    }

    pub(super) fn read_line(&self, id: LineId, name: &str) -> FieldValue {
        let line = &self.map().lines[id];
        let [start, end] = self.map().ends(id, Face::Front);
        let delta = IVec2::from((end - start).to_array().map(fixed::from_units));
        let side = |face| FieldValue::object(line.facing(face).map(|facing| Object::Side(facing.side)));
        let sector = |face| FieldValue::object(line.sector(face).map(Object::Sector));
        let list = |list| FieldValue::Object(Object::List(list));
        match name {
            "v1" => FieldValue::Object(Object::Vertex(line.vertices[0])),
            "v2" => FieldValue::Object(Object::Vertex(line.vertices[1])),
            "dx" => FieldValue::Integer(delta.x),
            "dy" => FieldValue::Integer(delta.y),
            "angle" => FieldValue::Integer(angle::direction(delta.x, delta.y)),
            "slopetype" => FieldValue::Text(slope_type(delta).into()),
            "alpha" => FieldKind::Scale.read(&line.fields, name),
            "executordelay" => FieldValue::Integer(line.fields.integer(name).unwrap_or(0)),
            "callcount" => FieldValue::Integer(0),
            "flags" => FieldValue::Integer(flags(line)),
            "special" => FieldValue::Integer(line.special),
            "tag" => FieldValue::Integer(to_16_bits(line.id)),
            "text" => self.line_text(id),
            "taglist" => list(List::Tags(Owner::Line(id))),
            "args" => list(List::Arguments(Owner::Line(id))),
            "stringargs" => list(List::StringArguments(Owner::Line(id))),
            "sidenum" => list(List::SideNumbers(id)),
            "frontside" => side(Face::Front),
            "backside" => side(Face::Back),
            "frontsector" => sector(Face::Front),
            "backsector" => sector(Face::Back),
            "polyobj" => FieldValue::object(self.structures.line_polyobjects.get(&id).copied().map(Object::Polyobject)),
            _ => FieldValue::Nil,
        }
    }

    pub(super) fn read_vertex(&self, id: VertexId, name: &str) -> FieldValue {
        let fields = &self.map().vertices[id].fields;
        match name {
            "x" => FieldValue::fixed(self.vertex_position(id).x),
            "y" => FieldValue::fixed(self.vertex_position(id).y),
            "floorz" => FieldKind::Offset.read(fields, "zfloor"),
            "ceilingz" => FieldKind::Offset.read(fields, "zceiling"),
            "floorzset" => FieldValue::Boolean(fields.number("zfloor").is_some()),
            "ceilingzset" => FieldValue::Boolean(fields.number("zceiling").is_some()),
            _ => FieldValue::Nil,
        }
    }
}
