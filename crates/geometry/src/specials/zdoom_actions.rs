//! What the specials of Hexen and ZDoom do, whether a line, a thing or a script runs them. Those that move one plane
//! in one way are rows of `assets/tables/zdoom-movers.tsv`.

use glam::DVec2;
use wadscope_wad::PlaneKind::{self, Ceiling, Floor};

use super::{
    Afterwards, Arrival, Destination, Duration, FlatSource, Heading, LightAction, LightCycle, LightGoal, LineAction,
    Link, PlaneAction, PolyobjectAction, PolyobjectMove, Sectors, StairPath, Stairs, Stop, Teleport, Way,
    mover_rows::MoverRow,
    tables,
    units::{DEGREES_PER_BYTE, TICS_PER_OCTIC, eighths, tics},
    zdoom,
};

const POLYOBJ_ROTATE_LEFT: i32 = 2;
const POLYOBJ_ROTATE_RIGHT: i32 = 3;
const POLYOBJ_MOVE: i32 = 4;
const POLYOBJ_MOVE_TIMES_8: i32 = 6;
const POLYOBJ_DOOR_SWING: i32 = 7;
const POLYOBJ_DOOR_SLIDE: i32 = 8;
const POLYOBJ_OR_MOVE_TO_SPOT: i32 = 59;
const POLYOBJ_MOVE_TO_SPOT: i32 = 86;
const POLYOBJ_STOP: i32 = 87;
const POLYOBJ_MOVE_TO: i32 = 88;
const POLYOBJ_OR_MOVE_TO: i32 = 89;
const POLYOBJ_OR_ROTATE_LEFT: i32 = 90;
const POLYOBJ_OR_ROTATE_RIGHT: i32 = 91;
const POLYOBJ_OR_MOVE: i32 = 92;
const POLYOBJ_OR_MOVE_TIMES_8: i32 = 93;

const DOOR_CLOSE: i32 = 10;
const DOOR_OPEN: i32 = 11;
const DOOR_RAISE: i32 = 12;
const DOOR_CLOSE_WAIT_OPEN: i32 = 249;
const FLOOR_CRUSH_STOP: i32 = 46;
const FLOOR_TRANSFER_TRIGGER: i32 = 235;
const FLOOR_TRANSFER_NUMERIC: i32 = 236;
const FLOOR_AND_CEILING_LOWER_RAISE: i32 = 251;
const CEILING_ONLY_AS_IN_BOOM: i32 = 1998;
const FLOOR_STOP: i32 = 275;
const CEILING_STOP: i32 = 276;

const LIGHT_RAISE_BY_VALUE: i32 = 110;
const LIGHT_LOWER_BY_VALUE: i32 = 111;
const LIGHT_CHANGE_TO_VALUE: i32 = 112;
const LIGHT_FADE: i32 = 113;
const LIGHT_GLOW: i32 = 114;
const LIGHT_FLICKER: i32 = 115;
const LIGHT_STROBE: i32 = 116;
const LIGHT_STOP: i32 = 117;
const LIGHT_STROBE_DOOM: i32 = 232;
const LIGHT_MIN_NEIGHBOR: i32 = 233;
const LIGHT_MAX_NEIGHBOR: i32 = 234;

/// As an angle to turn by, this means for ever.
const ENDLESS_ANGLE: i32 = 255;

pub(crate) fn decode(special: i32, args: [i32; 5]) -> Option<LineAction> {
    listed_mover(special, args)
        .or_else(|| other_mover(special, args))
        .or_else(|| light(special, args).map(|light| LineAction::Light(Sectors::tagged_or_untagged(args[0]), light)))
        .or_else(|| polyobject(special, args).map(|action| LineAction::Polyobject(args[0], action)))
        .or_else(|| teleport(special, args).map(LineAction::Teleport))
        .or_else(|| zdoom::EXITS.contains(&special).then_some(LineAction::Exit))
}

fn moved_by(tag: i32) -> Sectors {
    if tag == 0 { Sectors::Behind } else { Sectors::Tagged(tag) }
}

fn listed_mover(special: i32, args: [i32; 5]) -> Option<LineAction> {
    let cells = tables::zdoom_movers().get(&special)?;
    LineAction::of_row(moved_by(args[0]), &MoverRow { cells: &cells[1..], args })
}

fn other_mover(special: i32, args: [i32; 5]) -> Option<LineAction> {
    let sectors = moved_by(args[0]);
    let moving = |action| LineAction::moving(sectors, action);
    Some(match (special, args) {
        (zdoom::GENERIC_FLOOR, _) => moving(generic_plane(Floor, args)),
        (zdoom::GENERIC_CEILING, _) => moving(generic_plane(Ceiling, args)),
        (zdoom::GENERIC_DOOR, _) => return generic_door(args),
        (zdoom::GENERIC_LIFT, _) => moving(generic_lift(args)),
        (zdoom::GENERIC_STAIRS, _) => moving(generic_stairs(args)),
        (FLOOR_AND_CEILING_LOWER_RAISE, [_, floor_speed, ceiling_speed, manner, _]) => {
            let mut actions = PlaneAction::parting(eighths(ceiling_speed), eighths(floor_speed));
            actions.retain(|action| manner != CEILING_ONLY_AS_IN_BOOM || action.plane == Ceiling);
            LineAction::Move(sectors, actions)
        }
        (FLOOR_CRUSH_STOP | FLOOR_STOP, _) => LineAction::Stop(sectors, &[Floor], Stop::ForGood),
        (CEILING_STOP, _) => LineAction::Stop(sectors, &[Ceiling], Stop::ForGood),
        (FLOOR_TRANSFER_TRIGGER, _) => LineAction::CopyFlats(sectors, &[Floor], FlatSource::Line),
        (FLOOR_TRANSFER_NUMERIC, _) => LineAction::CopyFlats(sectors, &[Floor], FlatSource::Neighbour),
        (zdoom::SECTOR_SET_LINK, [control, tag, plane, flags, _]) => link(control, tag, plane, flags),
        _ => return None,
    })
}

fn generic_plane(plane: PlaneKind, [_, speed, distance, target, flags]: [i32; 5]) -> PlaneAction {
    const CHANGES: i32 = 3;
    const LIKE_NEIGHBOUR: i32 = 4;
    const UP: i32 = 8;
    let direction = if flags & UP != 0 { 1.0 } else { -1.0 };
    let destination = match target {
        1 => Destination::Highest(plane),
        2 => Destination::Lowest(plane),
        3 => Destination::Next(plane),
        4 if plane == Floor => Destination::Lowest(Ceiling),
        4 => Destination::Highest(Floor),
        5 => Destination::Own(plane.other()),
        6 => Destination::ShortestTexture,
        _ => Destination::Here,
    };
    let source = if flags & LIKE_NEIGHBOUR != 0 { FlatSource::Neighbour } else { FlatSource::Line };
    PlaneAction {
        direction,
        offset: if destination == Destination::Here { f64::from(distance) * direction } else { 0.0 },
        new_flat: (flags & CHANGES != 0).then_some(source),
        ..PlaneAction::new(plane, destination, eighths(speed))
    }
}

fn generic_door([tag, speed, kind, delay, _]: [i32; 5]) -> Option<LineAction> {
    const KIND: i32 = 63;
    let tag = if kind & zdoom::DOOR_TAG_IS_FOR_LIGHT != 0 { 0 } else { tag };
    let special = *[DOOR_RAISE, DOOR_OPEN, DOOR_CLOSE_WAIT_OPEN, DOOR_CLOSE].get((kind & KIND) as usize)?;
    let delay = if special == DOOR_RAISE { (f64::from(delay) * TICS_PER_OCTIC) as i32 } else { delay };
    listed_mover(special, [tag, speed, delay, 0, 0])
}

fn generic_lift([_, speed, delay, target, rise_in_8s]: [i32; 5]) -> PlaneAction {
    let (destination, direction, offset) = match target {
        1 => (Destination::Lowest(Floor), -1.0, 0.0),
        2 => (Destination::Next(Floor), -1.0, 0.0),
        3 => (Destination::Lowest(Ceiling), -1.0, 0.0),
        4 => (Destination::Perpetual, -1.0, 0.0),
        _ => (Destination::Here, 1.0, f64::from(rise_in_8s) * 8.0),
    };
    PlaneAction {
        direction,
        offset,
        afterwards: if destination == Destination::Perpetual { Afterwards::Cycle } else { Afterwards::Return },
        wait: (f64::from(delay) * TICS_PER_OCTIC) as u32,
        ..PlaneAction::new(Floor, destination, eighths(speed))
    }
}

fn generic_stairs([_, speed, step, flags, reset]: [i32; 5]) -> PlaneAction {
    const UP: i32 = 1;
    const ANY_FLAT: i32 = 2;
    let direction = if flags & UP != 0 { 1.0 } else { -1.0 };
    let path = if flags & ANY_FLAT != 0 { StairPath::AnyFlat } else { StairPath::SameFlat };
    let stairs = Destination::Stairs(Stairs { path, reset: tics(reset), ..Stairs::default() });
    PlaneAction { direction, offset: f64::from(step) * direction, ..PlaneAction::new(Floor, stairs, eighths(speed)) }
}

fn link(control_tag: i32, tag: i32, plane: i32, flags: i32) -> LineAction {
    // For the floor, and for the ceiling: the bit that links it, and the bit that sends it the other way.
    const BITS: [[i32; 2]; 2] = [[1, 4], [2, 8]];
    let factors = BITS.map(|[linked, mirrored]| match (flags & linked != 0, flags & mirrored != 0) {
        (false, _) => 0.0,
        (true, false) => 1.0,
        (true, true) => -1.0,
    });
    let control = if control_tag == 0 { Sectors::Front } else { Sectors::Tagged(control_tag) };
    LineAction::Link(Sectors::Tagged(tag), Link { control, plane: if plane == 0 { Floor } else { Ceiling }, factors })
}

fn light(special: i32, args: [i32; 5]) -> Option<LightAction> {
    let strobe = |levels, bright, dark| {
        LightAction::Cycle(LightCycle::Strobe { levels, bright_tics: tics(bright), dark_tics: tics(dark) })
    };
    Some(match (special, args) {
        (LIGHT_RAISE_BY_VALUE, [_, amount, ..]) => LightAction::set(LightGoal::Plus(amount)),
        (LIGHT_LOWER_BY_VALUE, [_, amount, ..]) => LightAction::set(LightGoal::Plus(amount.saturating_neg())),
        (LIGHT_CHANGE_TO_VALUE, [_, ..0, ..]) | (LIGHT_MAX_NEIGHBOR, _) => {
            LightAction::set(LightGoal::BrightestNeighbour)
        }
        (LIGHT_CHANGE_TO_VALUE, [_, level, ..]) => LightAction::set(LightGoal::Of(level)),
        (LIGHT_MIN_NEIGHBOR, _) => LightAction::set(LightGoal::DarkestAround),
        (LIGHT_FADE, [_, level, time, ..]) => LightAction::Fade(LightGoal::Of(level), Duration::Tics(tics(time))),
        (LIGHT_GLOW, [_, first, second, time, _]) => {
            LightAction::Cycle(LightCycle::Glow { levels: [first.max(second), first.min(second)], tics: tics(time) })
        }
        (LIGHT_FLICKER, [_, upper, lower, ..]) => LightAction::Cycle(LightCycle::Flicker { levels: [upper, lower] }),
        (LIGHT_STROBE, [_, upper, lower, bright, dark]) => strobe(Some([upper, lower]), bright, dark),
        (LIGHT_STROBE_DOOM, [_, bright, dark, ..]) => strobe(None, bright, dark),
        (LIGHT_STOP, _) => LightAction::Stop,
        _ => return None,
    })
}

fn polyobject(special: i32, [_, speed, third, fourth, fifth]: [i32; 5]) -> Option<PolyobjectAction> {
    let degrees = f64::from(third) * DEGREES_PER_BYTE;
    let slide = |distance: f64| Way::Slide(DVec2::from_angle(degrees.to_radians()) * distance);
    let turn = match third {
        0 => 360.0,
        ENDLESS_ANGLE => f64::INFINITY,
        _ => degrees,
    };
    let way = match special {
        POLYOBJ_STOP => return Some(PolyobjectAction::Stop),
        POLYOBJ_ROTATE_LEFT | POLYOBJ_OR_ROTATE_LEFT => Way::Turn(turn),
        POLYOBJ_ROTATE_RIGHT | POLYOBJ_OR_ROTATE_RIGHT => Way::Turn(-turn),
        POLYOBJ_DOOR_SWING => Way::Turn(degrees),
        POLYOBJ_MOVE | POLYOBJ_OR_MOVE | POLYOBJ_DOOR_SLIDE => slide(fourth.into()),
        POLYOBJ_MOVE_TIMES_8 | POLYOBJ_OR_MOVE_TIMES_8 => slide(f64::from(fourth) * 8.0),
        POLYOBJ_MOVE_TO | POLYOBJ_OR_MOVE_TO => Way::ToPoint(DVec2::new(third.into(), fourth.into())),
        POLYOBJ_MOVE_TO_SPOT | POLYOBJ_OR_MOVE_TO_SPOT => Way::ToThing(third),
        _ => return None,
    };
    let wait = match special {
        POLYOBJ_DOOR_SWING => Some(fourth),
        POLYOBJ_DOOR_SLIDE => Some(fifth),
        _ => None,
    };
    let units = if matches!(way, Way::Turn(_)) { DEGREES_PER_BYTE } else { 1.0 };
    Some(PolyobjectAction::Move(PolyobjectMove {
        way,
        speed: f64::from(speed) / 8.0 * units,
        // A door with a negative delay stays open.
        wait: wait.and_then(|wait| wait.try_into().ok()),
        overrides: matches!(special, POLYOBJ_OR_MOVE_TO_SPOT | POLYOBJ_OR_MOVE_TO..=POLYOBJ_OR_MOVE_TIMES_8),
    }))
}

fn teleport(special: i32, args: [i32; 5]) -> Option<Teleport> {
    Some(match (special, args) {
        (zdoom::TELEPORT | zdoom::TELEPORT_ZOMBIE_CHANGER, [id, sector_tag, ..]) => {
            Teleport::plain(Arrival::Thing { id, sector_tag })
        }
        (zdoom::TELEPORT_NO_STOP, [id, sector_tag, ..]) => {
            Teleport { keeps_speed: true, ..Teleport::plain(Arrival::Thing { id, sector_tag }) }
        }
        (zdoom::TELEPORT_NO_FOG, [id, angle, sector_tag, keeps_height, _]) => {
            let heading = match angle {
                0 => Heading::Kept,
                2 => Heading::AsInBoom,
                3 => Heading::Relative,
                _ => Heading::OfDestination,
            };
            let silent = Teleport::silent(Arrival::Thing { id, sector_tag }, heading);
            Teleport { keeps_speed: heading != Heading::OfDestination, keeps_height: keeps_height != 0, ..silent }
        }
        (zdoom::TELEPORT_LINE, [_, id, is_reversed, ..]) if id != 0 => Teleport::to_line(id, is_reversed != 0),
        _ => return None,
    })
}

/// A line with one of these acts as the map loads.
pub(super) fn acts_at_start(special: i32, args: [i32; 5]) -> bool {
    matches!((special, args), (zdoom::SECTOR_SET_LINK, [0, ..]))
}
