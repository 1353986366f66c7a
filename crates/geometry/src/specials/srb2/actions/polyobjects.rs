//! The specials that move, show and fade SRB2's polyobjects, and the waypoints that they follow.

use glam::DVec2;
use wadscope_wad::Thing;

use super::{Call, duration, numbers::*};
use crate::specials::{
    Duration, Numbering, PolyobjectAction, PolyobjectMove, Route, RouteEnd, Specials, Way,
    srb2::{binary, thing::WAYPOINT},
    units::{eighths, tics},
};

/// A polyobject's translucency counts in these, from opaque to invisible.
const TENTHS: f64 = 10.0;

/// `along` is the direction of the line.
pub(super) fn decode(Call { special, args }: Call, along: DVec2) -> Option<PolyobjectAction> {
    let moving = |way, speed, wait, overrides| {
        PolyobjectAction::Move(PolyobjectMove { way, speed: f64::from(speed) / 8.0, wait, overrides })
    };
    let slide = |distance| Way::Slide(along * f64::from(distance));
    let fade = |tenths: i32, flags: i32, duration| {
        let is_relative = flags & RELATIVE != 0;
        let alpha = if is_relative { 0.0 } else { 1.0 } - f64::from(tenths) / TENTHS;
        PolyobjectAction::Fade { alpha, is_relative, duration }
    };
    let switch = |argument| (argument != 0).then_some(argument == SWITCH_ON);
    Some(match (special, args) {
        (DISPLACE_POLYOBJECT, [_, speed, ..]) => {
            PolyobjectAction::FollowHeights { slide: along * f64::from(speed) / 256.0, degrees: 0.0 }
        }
        (TURN_POLYOBJECT_BY_HEIGHTS, [_, distance, degrees, ..]) if distance != 0 => {
            PolyobjectAction::FollowHeights { slide: DVec2::ZERO, degrees: f64::from(degrees) / f64::from(distance) }
        }
        (SLIDING_DOOR, [_, speed, distance, wait, ..]) => moving(slide(distance), speed, Some(tics(wait)), false),
        (SWINGING_DOOR, [_, speed, degrees, wait, ..]) => {
            moving(Way::Turn(degrees.into()), speed, Some(tics(wait)), false)
        }
        (MOVE_POLYOBJECT, [_, speed, distance, overrides, ..]) => moving(slide(distance), speed, None, overrides != 0),
        (TURN_POLYOBJECT, [_, speed, degrees, flags, ..]) => {
            let degrees = f64::from(degrees);
            let degrees = if flags & TURN_FOR_EVER != 0 { f64::INFINITY.copysign(degrees) } else { degrees };
            moving(Way::Turn(degrees), speed, None, flags & TURN_OVERRIDES != 0)
        }
        (FOLLOW_WAYPOINTS, _) => PolyobjectAction::Follow(route(args)),
        (SHOW_POLYOBJECT, [_, shown, solid, ..]) => {
            PolyobjectAction::Show { shown: switch(shown), solid: switch(solid) }
        }
        (SET_POLYOBJECT_ALPHA, [_, tenths, flags, ..]) => fade(tenths, flags, Duration::Tics(0)),
        (FADE_POLYOBJECT, [_, tenths, speed, flags, ..]) => fade(tenths, flags, duration(speed, flags, 1.0 / 256.0)),
        _ => return None,
    })
}

fn route([_, speed, sequence, end, flags, ..]: [i32; 7]) -> Route {
    let end = match end {
        ROUTE_WRAPS => RouteEnd::Wrap,
        ROUTE_COMES_BACK => RouteEnd::ComeBack,
        _ => RouteEnd::Stop,
    };
    Route {
        sequence,
        speed: eighths(speed),
        end,
        is_reversed: flags & ROUTE_REVERSED != 0,
        loops: flags & ROUTE_LOOPS != 0,
    }
}

impl Specials {
    /// The sequence that a thing is a waypoint of, and its place in it.
    pub(crate) fn waypoint(self, thing: &Thing) -> Option<[i32; 2]> {
        match self.numbering {
            Numbering::Srb2Binary if binary::editor_number(thing) == WAYPOINT => {
                Some([thing.angle >> 8, thing.angle & 255])
            }
            Numbering::Srb2Udmf if thing.kind == WAYPOINT => Some([thing.args[0], thing.args[1]]),
            _ => None,
        }
    }
}
