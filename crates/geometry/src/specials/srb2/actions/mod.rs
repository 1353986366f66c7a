//! What SRB2's movers and linedef executors do. Those of a binary map are first renumbered as their UDMF twins.

mod binary;
mod looks;
mod movers;
pub(crate) mod numbers;
mod polyobjects;
mod triggers;

use glam::IVec3;
use wadscope_wad::{Face, Line, Map};

use self::numbers::*;
use super::is_global_tag;
use crate::specials::{Arrival, Duration, Heading, LineAction, Numbering, Sectors, Specials, Teleport, units::tics};

/// A special in UDMF's numbering.
#[derive(Clone, Copy)]
struct Call {
    special: i32,
    args: [i32; 7],
}

impl Call {
    fn new<const N: usize>(special: i32, args: [i32; N]) -> Self {
        Self { special, args: std::array::from_fn(|index| args.get(index).copied().unwrap_or(0)) }
    }

    fn of_udmf(line: &Line) -> Self {
        let [a, b, c, d, e] = line.args;
        let [f, g] = ["arg5", "arg6"].map(|key| line.fields.integer(key).unwrap_or(0));
        Self::new(line.special, [a, b, c, d, e, f, g])
    }
}

pub(in super::super) fn decode(specials: Specials, map: &Map, line: &Line) -> Option<LineAction> {
    line.facing(Face::Front)?;
    let is_binary = specials.numbering == Numbering::Srb2Binary;
    let call = if is_binary { binary::renumber(map, line)? } else { Call::of_udmf(line) };
    let [start, end] = line.vertices.map(|vertex| map.vertices[vertex].position);
    let along = (end - start).normalize_or_zero();
    movers::decode(call, line, is_binary)
        .or_else(|| triggers::firing(call).map(LineAction::Execute))
        .or_else(|| looks::light(call).map(|light| LineAction::Light(tagged(call.args[0]), light)))
        .or_else(|| polyobjects::decode(call, along).map(|action| LineAction::Polyobject(call.args[0], action)))
        .or_else(|| looks::floor_3d(call))
        .or_else(|| looks::pictures_or_colormap(call))
        .or_else(|| teleport_or_call(call, is_binary))
}

/// Here 0 is a tag like any other, and -1 reaches every sector.
fn tagged(tag: i32) -> Sectors {
    if is_global_tag(tag) { Sectors::All } else { Sectors::tagged_or_untagged(tag) }
}

fn duration(amount: i32, flags: i32, units_per_step: f64) -> Duration {
    if flags & IN_TICS != 0 {
        Duration::Tics(tics(amount))
    } else {
        Duration::Speed(f64::from(amount) * units_per_step)
    }
}

pub(in super::super) fn acts_at_start(special: i32) -> bool {
    special < TRIGGER || special == TRIGGER_AT_START
}

fn teleport_or_call(Call { special, args }: Call, is_binary: bool) -> Option<LineAction> {
    Some(match (special, args) {
        (TELEPORT, _) => LineAction::Teleport(teleport(args, is_binary)),
        (CALL_TRIGGERS, [tag, ..]) => LineAction::CallTriggers([tag; 2]),
        (CALL_RANDOM_TRIGGERS, [first, second, ..]) => LineAction::CallTriggers([first.min(second), first.max(second)]),
        (CALL_LUA, _) => LineAction::CallHook,
        _ => return None,
    })
}

fn teleport([tag, flags, x, y, z, ..]: [i32; 7], is_binary: bool) -> Teleport {
    if flags & TELEPORT_BY_OFFSET != 0 {
        return Teleport::silent(Arrival::Offset(IVec3::new(x, y, z)), Heading::Kept);
    }
    // A binary thing has no tag, and a destination takes its sector's.
    let to =
        if is_binary { Arrival::Thing { id: 0, sector_tag: tag } } else { Arrival::Thing { id: tag, sector_tag: 0 } };
    Teleport {
        heading: if flags & TELEPORT_KEEPS_ANGLE != 0 { Heading::Kept } else { Heading::OfDestination },
        keeps_speed: flags & TELEPORT_KEEPS_SPEED != 0,
        keeps_height: false,
        is_silent: flags & TELEPORT_SILENTLY != 0,
        to,
    }
}
