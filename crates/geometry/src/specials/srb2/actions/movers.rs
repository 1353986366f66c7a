//! The specials that move SRB2's floors, ceilings and FOFs.

use wadscope_wad::{
    Face, Line,
    PlaneKind::{self, Ceiling, Floor},
};

use super::{Call, numbers::*, tagged};
use crate::specials::{
    Afterwards, Destination, FlatSource, LineAction, Link, Pace, PlaneAction, Sectors, Stop,
    srb2::{fof, planes, planes_named_by},
    units::{eighths, quarters, tics},
};

/// How far a FOF that floats on water dips under a player.
const FLOATING_DIP: f64 = 8.0;
/// A crusher stops this far above the floor.
const CRUSHER_GAP: f64 = 1.0;

pub(super) fn decode(Call { special, args }: Call, line: &Line, is_binary: bool) -> Option<LineAction> {
    let sectors = tagged(args[0]);
    let each_plane = |action: &dyn Fn(PlaneKind) -> PlaneAction| {
        LineAction::Move(sectors, planes_named_by(args[1]).iter().copied().map(action).collect())
    };
    let like_front_sector = |plane, speed, takes_flat: i32| PlaneAction {
        new_flat: (takes_flat != 0).then_some(FlatSource::Line),
        ..plane_action(plane, Destination::OfLine(Face::Front, plane), speed)
    };
    Some(match (special, args) {
        (LOWER_FLOOR_AT_START, _) if is_binary => {
            LineAction::moving(sectors, plane_action(Floor, Destination::Lowest(Floor), f64::INFINITY))
        }
        (RAISE_CEILING_AT_START, _) if is_binary => {
            LineAction::moving(sectors, plane_action(Ceiling, Destination::Highest(Ceiling), f64::INFINITY))
        }
        (FALL_FOR_EVER, [speed, rises, ..]) => {
            // It starts again when its trailing plane has passed the back sector's leading one.
            let plane = if rises != 0 { Floor } else { Ceiling };
            let face = if line.is_two_sided() { Face::Back } else { Face::Front };
            let fall = PlaneAction::new(plane, Destination::OfLine(face, plane.other()), f64::from(speed).abs());
            let fall = PlaneAction { is_elevator: true, pace: Pace::Looping, afterwards: Afterwards::Cycle, ..fall };
            LineAction::moving(Sectors::Front, fall)
        }
        (EASED_MOVER | STEADY_MOVER, [_, _, speed, return_speed, delay, wait, _]) if line.is_two_sided() => {
            each_plane(&|plane| PlaneAction {
                return_speed: Some(quarters(return_speed)),
                pace: if special == EASED_MOVER { Pace::Eased } else { Pace::Overshooting },
                afterwards: Afterwards::Cycle,
                delay: tics(delay),
                wait: tics(wait),
                ..PlaneAction::new(plane, Destination::BetweenLineSectors, quarters(speed))
            })
        }
        (PLATFORM | START_PLATFORM, _) => LineAction::moving(sectors, platform(args)),
        (CRUSHER, _) => LineAction::moving(sectors, crusher(args)),
        (CRUSH_ONCE, _) => LineAction::moving(sectors, crush_once(args)),
        (DISPLACE_PLANES, [_, planes, factor, ..]) => {
            let factor_of =
                |kind| if planes_named_by(planes).contains(&kind) { f64::from(factor) / 256.0 } else { 0.0 };
            LineAction::Link(
                sectors,
                Link { control: Sectors::Front, plane: Floor, factors: PlaneKind::BOTH.map(factor_of) },
            )
        }
        (fof::AIR_BOBBING, [_, distance, flags, ..]) => weighted(Destination::Here, -f64::from(distance), 1.0, flags)?,
        (fof::WATER_BOBBING, _) => weighted(Destination::Here, -FLOATING_DIP, 1.0, 0)?,
        (fof::RISING, [.., speed, flags]) => weighted(Destination::BetweenCeilings, 0.0, quarters(speed), flags)?,
        (SET_HEIGHTS, [_, _, takes_flat, ..]) => {
            each_plane(&|plane| like_front_sector(plane, f64::INFINITY, takes_flat))
        }
        (MOVE_TO_FRONT_SECTOR, [_, planes, speed, executors, takes_flat, ..]) => each_plane(&|plane| PlaneAction {
            then_executes: if plane == planes_named_by(planes)[0] { executors } else { 0 },
            ..like_front_sector(plane, eighths(speed), takes_flat)
        }),
        (MOVE_BY_DISTANCE, [_, _, distance, speed, is_instant, ..]) => each_plane(&|plane| PlaneAction {
            offset: distance.into(),
            ..plane_action(plane, Destination::Here, if is_instant != 0 { f64::INFINITY } else { eighths(speed) })
        }),
        (STOP_PLANES, _) => LineAction::Stop(sectors, &PlaneKind::BOTH, Stop::ForGood),
        _ => return None,
    })
}

fn plane_action(plane: PlaneKind, destination: Destination, speed: f64) -> PlaneAction {
    PlaneAction { pace: Pace::Overshooting, ..PlaneAction::new(plane, destination, speed) }
}

fn platform([_, speed, delay, wait, starts_down, ..]: [i32; 7]) -> PlaneAction {
    PlaneAction {
        is_elevator: true,
        direction: if starts_down != 0 { -1.0 } else { 1.0 },
        pace: Pace::EasedPlatform,
        afterwards: Afterwards::Cycle,
        delay: tics(delay),
        wait: tics(wait),
        ..PlaneAction::new(Floor, Destination::BetweenNextFloors, quarters(speed))
    }
}

fn crusher([_, starts_up, down, up, ..]: [i32; 7]) -> PlaneAction {
    let (destination, speeds) = match starts_up {
        0 => (Destination::Own(Floor), [down, up]),
        _ => (Destination::BetweenFloorAndHighestCeiling, [up, down]),
    };
    PlaneAction {
        offset: CRUSHER_GAP,
        return_speed: Some(quarters(speeds[1])),
        afterwards: Afterwards::Cycle,
        ..plane_action(Ceiling, destination, quarters(speeds[0]))
    }
}

fn crush_once([_, planes, speed, return_speed, ..]: [i32; 7]) -> PlaneAction {
    let (plane, destination, offset) = match planes {
        planes::FLOOR => (Floor, Destination::OfLine(Face::Front, Ceiling), 0.0),
        planes::CEILING => (Ceiling, Destination::Own(Floor), CRUSHER_GAP),
        _ => (Floor, Destination::ClosePillar, 0.0),
    };
    PlaneAction {
        offset,
        return_speed: Some(quarters(return_speed)),
        afterwards: Afterwards::Return,
        ..plane_action(plane, destination, quarters(speed))
    }
}

/// A FOF that moves while a player stands on it. The walker cannot spin dash.
fn weighted(destination: Destination, offset: f64, speed: f64, flags: i32) -> Option<LineAction> {
    let action = PlaneAction {
        is_elevator: true,
        direction: if flags & WEIGHT_REVERSED != 0 { -1.0 } else { 1.0 },
        offset,
        return_speed: Some(speed / 2.0),
        pace: Pace::Weighted,
        afterwards: Afterwards::Cycle,
        ..PlaneAction::new(Ceiling, destination, speed)
    };
    (flags & WEIGHT_NEEDS_SPIN_DASH == 0).then(|| LineAction::moving(Sectors::Front, action))
}
