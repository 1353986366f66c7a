//! One model for Doom, Hexen and UDMF maps, the readers that fill it, and writing changes back.

mod assignment;
mod binary;
mod edge;
mod element;
mod fields;
mod flag_bits;
mod ids;
mod journal;
mod link;
mod listing;
mod model;
mod patch;
mod record;
mod udmf;
mod udmf_fields;
mod udmf_syntax;
mod udmf_writing;

pub(crate) use self::patch::patched_lumps;
pub use self::{
    assignment::Assignment,
    edge::{Edge, EdgeSlot, RenderStyle},
    fields::{Fields, Value},
    ids::{LineId, SectorId, SideId, Table, ThingId, VertexId},
    journal::Journal,
    model::{Face, Facing, Format, Line, LineFlags, Map, PlaneKind, Sector, Side, Slot, Thing, Vertex},
    record::{Element, FieldChange, Record},
};
use crate::{Name, archive::Lump, error::Cause, limits};

const BINARY_TABLES: &[&str] =
    &["THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP"];
const SCRIPT_LUMPS: &[&str] = &["BEHAVIOR", "SCRIPTS"];
/// An ACS lump with no scripts is just its header and two counts.
const EMPTY_ACS_SIZE: u64 = 32;

/// Each map marker among `lumps`, with the lumps that belong to it.
pub(crate) fn markers(lumps: &[Lump]) -> impl Iterator<Item = (&Name, &[Lump])> {
    let is_table = |lump: &Lump| BINARY_TABLES.iter().chain(SCRIPT_LUMPS).any(|name| lump.name.as_str() == *name);
    lumps.iter().enumerate().filter_map(move |(index, marker)| {
        let rest = &lumps[index + 1..];
        let count = match rest.first()? {
            _ if is_table(marker) => return None,
            first if first.name.as_str() == "TEXTMAP" => {
                1 + rest[1..].iter().take_while(|lump| !matches!(lump.name.as_str(), "ENDMAP" | "TEXTMAP")).count()
            }
            _ => rest.iter().take_while(|lump| is_table(lump)).count(),
        };
        let holds_lines = rest[..count].iter().any(|lump| matches!(lump.name.as_str(), "TEXTMAP" | "LINEDEFS"));
        holds_lines.then(|| (&marker.name, &rest[..count]))
    })
}

/// Whether a lump of a map is part of its geometry, or was built from that.
pub(crate) fn holds_geometry(lump: &str) -> bool {
    BINARY_TABLES.contains(&lump) || matches!(lump, "TEXTMAP" | "ZNODES" | "ENDMAP") || lump.starts_with("GL_")
}

pub(crate) fn read(name: &Name, lumps: &[Lump]) -> Result<Map, Cause> {
    let find = |name: &str| lumps.iter().find(|lump| lump.name.as_str() == name);
    let bytes = |name: &str| match find(name) {
        Some(lump) => lump.read_up_to(limits::LUMP_BYTES).map_err(|cause| format!("{name}: {cause}")),
        None => Err(format!("its {name} lump is missing")),
    };
    let mut map = if find("TEXTMAP").is_some() {
        udmf::read(&bytes("TEXTMAP")?)?
    } else {
        let format = if find("BEHAVIOR").is_some() { Format::Hexen } else { Format::Doom };
        let has_no_things = find("THINGS").is_none();
        binary::read(format, |name| if name == "THINGS" && has_no_things { Ok(Vec::new()) } else { bytes(name) })?
    };
    map.has_acs = find("BEHAVIOR").is_some_and(|lump| lump.size > EMPTY_ACS_SIZE);
    map.name = name.clone();
    Ok(map)
}

fn within_limit(what: &str, count: usize, limit: usize) -> Result<(), Cause> {
    if count > limit { Err(format!("it has more {what} than the limit of {limit}")) } else { Ok(()) }
}
