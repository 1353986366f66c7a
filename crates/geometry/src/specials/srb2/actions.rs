//! What SRB2's movers and linedef executors do.

use glam::{DVec2, IVec3};
use wadscope_wad::{
    Face, Line, Map,
    PlaneKind::{self, Ceiling, Floor},
    Sector, Thing,
};

use super::{
    binary_actions, blink, fof, is_global_tag,
    lights::{LightRange, Rhythm},
    planes,
};
use crate::specials::{
    Afterwards, Arrival, Destination, Duration, Firing, FlatSource, Floor3dAction, Heading, LightAction, LightCycle,
    LightGoal, LineAction, Link, Numbering, Pace, PlaneAction, PolyobjectAction, PolyobjectMove, Route, RouteEnd,
    Sectors, Specials, Stop, Teleport, TextureCopy, Way,
};

pub(super) const DISPLACE_POLYOBJECT: i32 = 31;
pub(super) const TURN_POLYOBJECT_BY_HEIGHTS: i32 = 32;
pub(super) const LOWER_FLOOR_AT_START: i32 = 50;
pub(super) const RAISE_CEILING_AT_START: i32 = 51;
pub(super) const FALL_FOR_EVER: i32 = 52;
pub(super) const EASED_MOVER: i32 = 53;
pub(super) const STEADY_MOVER: i32 = 56;
pub(super) const PLATFORM: i32 = 60;
pub(super) const CRUSHER: i32 = 61;
pub(super) const BLINKING_FOF: i32 = 64;
pub(super) const DISPLACE_PLANES: i32 = 66;

pub(super) const TRIGGER: i32 = 300;
pub(super) const TRIGGER_AFTER_CALLS: i32 = 321;
pub(super) const TRIGGER_AT_START: i32 = 399;

const EXECUTORS: std::ops::Range<i32> = 400..500;
pub(super) const SET_HEIGHTS: i32 = 400;
pub(super) const COPY_LIGHT: i32 = 402;
pub(super) const MOVE_TO_FRONT_SECTOR: i32 = 403;
pub(super) const MOVE_BY_DISTANCE: i32 = 405;
pub(super) const SET_FLATS: i32 = 408;
pub(super) const STOP_PLANES: i32 = 411;
pub(super) const TELEPORT: i32 = 412;
pub(super) const START_FLICKER: i32 = 416;
pub(super) const START_PULSE: i32 = 417;
pub(super) const START_BLINK: i32 = 418;
pub(super) const FADE_LIGHT: i32 = 420;
pub(super) const STOP_LIGHT: i32 = 421;
pub(super) const START_PLATFORM: i32 = 428;
pub(super) const CRUSH_ONCE: i32 = 429;
pub(super) const SET_TEXTURES: i32 = 439;
pub(super) const CALL_LUA: i32 = 443;
pub(super) const SHOW_FOF: i32 = 445;
pub(crate) const SET_COLORMAP: i32 = 447;
pub(super) const CALL_TRIGGERS: i32 = 450;
pub(super) const CALL_RANDOM_TRIGGERS: i32 = 451;
pub(super) const SET_FOF_ALPHA: i32 = 452;
pub(super) const FADE_FOF: i32 = 453;
pub(crate) const FADE_COLORMAP: i32 = 455;
pub(super) const SET_LIGHT: i32 = 467;
pub(super) const SLIDING_DOOR: i32 = 480;
pub(super) const SWINGING_DOOR: i32 = 481;
pub(super) const MOVE_POLYOBJECT: i32 = 482;
pub(super) const TURN_POLYOBJECT: i32 = 484;
pub(super) const FOLLOW_WAYPOINTS: i32 = 488;
pub(super) const SHOW_POLYOBJECT: i32 = 489;
pub(super) const SET_POLYOBJECT_ALPHA: i32 = 491;
pub(super) const FADE_POLYOBJECT: i32 = 492;

/// The first argument of most triggers.
pub(super) mod firing {
    pub(in super::super) const CONTINUOUS: i32 = 0;
    pub(in super::super) const ONCE: i32 = 1;
    pub(in super::super) const ON_ENTRY: i32 = 2;
    pub(in super::super) const ON_ENTRY_AND_EXIT: i32 = 3;
}

/// Bits of the flags of the specials that set or fade a value.
pub(super) const RELATIVE: i32 = 1;
pub(super) const IN_TICS: i32 = 4;
pub(super) const FADE_KEEPS_EXISTING: i32 = 1 << 5;
// Bits of the second argument of `TELEPORT`.
pub(super) const TELEPORT_SILENTLY: i32 = 1;
pub(super) const TELEPORT_KEEPS_ANGLE: i32 = 2;
pub(super) const TELEPORT_KEEPS_SPEED: i32 = 4;
pub(super) const TELEPORT_BY_OFFSET: i32 = 8;
// Bits of the fourth argument of `TURN_POLYOBJECT`.
pub(super) const TURN_FOR_EVER: i32 = 4;
pub(super) const TURN_OVERRIDES: i32 = 8;
// Bits of the flags of the FOFs that answer to a player's weight.
pub(super) const WEIGHT_REVERSED: i32 = 1;
pub(super) const WEIGHT_NEEDS_SPIN_DASH: i32 = 2;

/// How far a FOF that floats on water dips under a player.
const FLOATING_DIP: f64 = 8.0;
/// A crusher stops this far above the floor.
const CRUSHER_GAP: f64 = 1.0;
/// A polyobject's translucency counts in these, from opaque to invisible.
const TENTHS: f64 = 10.0;

/// A special in UDMF's numbering.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) special: i32,
    pub(super) args: [i32; 7],
}

impl Call {
    pub(super) fn new<const N: usize>(special: i32, args: [i32; N]) -> Self {
        Self { special, args: std::array::from_fn(|index| args.get(index).copied().unwrap_or(0)) }
    }

    fn of_udmf(line: &Line) -> Self {
        let [a, b, c, d, e] = line.args;
        let [f, g] = ["arg5", "arg6"].map(|key| line.fields.integer(key).unwrap_or(0));
        Self::new(line.special, [a, b, c, d, e, f, g])
    }
}

pub(in super::super) fn acts_at_start(special: i32) -> bool {
    special < TRIGGER || special == TRIGGER_AT_START
}

pub(in super::super) fn decode(specials: Specials, map: &Map, line: &Line) -> Option<LineAction> {
    line.facing(Face::Front)?;
    let is_binary = specials.numbering == Numbering::Srb2Binary;
    let call = if is_binary { binary_actions::renumber(map, line)? } else { Call::of_udmf(line) };
    let [start, end] = line.vertices.map(|vertex| map.vertices[vertex].position);
    let along = (end - start).normalize_or_zero();
    mover(call, line, is_binary)
        .or_else(|| trigger(call).map(LineAction::Execute))
        .or_else(|| light(call).map(|light| LineAction::Light(tagged(call.args[0]), light)))
        .or_else(|| polyobject(call, along).map(|action| LineAction::Polyobject(call.args[0], action)))
        .or_else(|| floor_3d(call))
        .or_else(|| other(call, is_binary))
}

/// Here 0 is a tag like any other, and -1 reaches every sector.
fn tagged(tag: i32) -> Sectors {
    if is_global_tag(tag) { Sectors::All } else { Sectors::tagged_or_untagged(tag) }
}

fn planes_named_by(argument: i32) -> &'static [PlaneKind] {
    match argument {
        planes::FLOOR => &[Floor],
        planes::CEILING => &[Ceiling],
        _ => &PlaneKind::BOTH,
    }
}

fn tics(argument: i32) -> u32 {
    argument.max(0) as u32
}

fn quarters(speed: i32) -> f64 {
    f64::from(speed).abs() / 4.0
}

fn eighths(speed: i32) -> f64 {
    f64::from(speed).abs() / 8.0
}

fn plane_action(plane: PlaneKind, destination: Destination, speed: f64) -> PlaneAction {
    PlaneAction { pace: Pace::Overshooting, ..PlaneAction::new(plane, destination, speed) }
}

fn mover(Call { special, args }: Call, line: &Line, is_binary: bool) -> Option<LineAction> {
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

fn trigger(Call { special, args: [first, calls, repeats, ..] }: Call) -> Option<Firing> {
    Some(match (special, first) {
        (TRIGGER_AT_START, _) => Firing::AtStart,
        (TRIGGER, firing::CONTINUOUS) => Firing::Continuous,
        (TRIGGER, firing::ONCE) => Firing::Once,
        (TRIGGER, firing::ON_ENTRY) => Firing::OnEntry,
        (TRIGGER, _) => Firing::OnEntryAndExit,
        (TRIGGER_AFTER_CALLS, _) => Firing::AfterCalls { calls: tics(calls), repeats: repeats != 0 },
        (TRIGGER..TRIGGER_AT_START, _) => Firing::OnCondition,
        _ => return None,
    })
}

fn duration(amount: i32, flags: i32, units_per_step: f64) -> Duration {
    if flags & IN_TICS != 0 {
        Duration::Tics(tics(amount))
    } else {
        Duration::Speed(f64::from(amount) * units_per_step)
    }
}

fn light(Call { special, args }: Call) -> Option<LightAction> {
    const SECTOR_LIGHT: i32 = 0;
    const LEAVES_SECTOR_LIGHT: i32 = 1;
    let cycle = |rhythm, first, uses_own: bool, second| {
        LightAction::Cycle(LightCycle::Srb2(rhythm, LightRange { first, second: (!uses_own).then_some(second) }))
    };
    let level = |level, flags: i32| if flags & RELATIVE != 0 { LightGoal::Plus(level) } else { LightGoal::Of(level) };
    Some(match (special, args) {
        (COPY_LIGHT, [_, flags, ..]) if flags & LEAVES_SECTOR_LIGHT == 0 => {
            LightAction::Fade(LightGoal::OfLine, Duration::Tics(0))
        }
        (SET_LIGHT, [_, value, SECTOR_LIGHT, flags, ..]) => LightAction::Fade(level(value, flags), Duration::Tics(0)),
        (FADE_LIGHT, [_, value, speed, flags, ..]) => {
            LightAction::Fade(level(value, flags), duration(speed, flags, 1.0))
        }
        (START_FLICKER, [_, interval, first, own, second, ..]) => {
            cycle(Rhythm::Flicker { interval }, first, own != 0, second)
        }
        (START_PULSE, [_, speed, first, own, second, ..]) => cycle(Rhythm::Pulse { speed }, first, own != 0, second),
        (START_BLINK, [_, dark_tics, bright_tics, first, flags, second, _]) => {
            let rhythm = Rhythm::Blink { dark_tics, bright_tics, in_step: flags & blink::IN_STEP != 0 };
            cycle(rhythm, first, flags & blink::USES_OWN_LIGHT != 0, second)
        }
        (STOP_LIGHT, _) => LightAction::Stop,
        _ => return None,
    })
}

/// `along` is the direction of the line.
fn polyobject(Call { special, args }: Call, along: DVec2) -> Option<PolyobjectAction> {
    let moving = |way, speed, wait, overrides| {
        PolyobjectAction::Move(PolyobjectMove { way, speed: f64::from(speed) / 8.0, wait, overrides })
    };
    let slide = |distance| Way::Slide(along * f64::from(distance));
    let fade = |tenths: i32, flags: i32, duration| {
        let is_relative = flags & RELATIVE != 0;
        let alpha = if is_relative { 0.0 } else { 1.0 } - f64::from(tenths) / TENTHS;
        PolyobjectAction::Fade { alpha, is_relative, duration }
    };
    // Of `SHOW_POLYOBJECT`: no change, add or remove.
    let switch = |argument| (argument != 0).then_some(argument == 1);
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
    const REVERSED: i32 = 1;
    const LOOPS: i32 = 2;
    let end = match end {
        1 => RouteEnd::Wrap,
        2 => RouteEnd::ComeBack,
        _ => RouteEnd::Stop,
    };
    Route { sequence, speed: eighths(speed), end, is_reversed: flags & REVERSED != 0, loops: flags & LOOPS != 0 }
}

fn floor_3d(Call { special, args }: Call) -> Option<LineAction> {
    const OPAQUE: f64 = 255.0;
    let fade = |alpha: i32, flags: i32, duration, vanishes| Floor3dAction::Fade {
        alpha: f64::from(alpha) / OPAQUE,
        is_relative: flags & RELATIVE != 0,
        duration,
        vanishes,
    };
    let action = match (special, args) {
        (BLINKING_FOF, [line_tag, control_tag, shown, hidden, delay, ..]) => {
            let [shown, hidden, delay] = [shown, hidden, delay].map(i32::unsigned_abs);
            return Some(LineAction::BlinkFloors3d { line_tag, control_tag, shown, hidden, delay });
        }
        (SHOW_FOF, [_, _, shown, ..]) => Floor3dAction::Show(shown != 0),
        (SET_FOF_ALPHA, [_, _, alpha, flags, ..]) => fade(alpha, flags, Duration::Tics(0), false),
        (FADE_FOF, [_, _, alpha, speed, flags, ..]) => {
            fade(alpha, flags, duration(speed, flags, 1.0 / OPAQUE), flags & FADE_KEEPS_EXISTING == 0)
        }
        _ => return None,
    };
    Some(LineAction::Floor3d { holders: tagged(args[0]), control_tag: args[1], action })
}

fn other(Call { special, args }: Call, is_binary: bool) -> Option<LineAction> {
    let colormap = |source_tag, tics| LineAction::Colormap { sectors: tagged(args[0]), source_tag, tics };
    Some(match (special, args) {
        (SET_FLATS, [tag, planes, ..]) => LineAction::CopyFlats(tagged(tag), planes_named_by(planes), FlatSource::Line),
        (SET_TEXTURES, [tag, sides, only_present, back_from_back, ..]) => {
            let faces = match sides {
                0 => &[Face::Front][..],
                1 => &[Face::Back],
                _ => &Face::BOTH,
            };
            let copy = TextureCopy { faces, only_present: only_present != 0, back_from_back: back_from_back != 0 };
            LineAction::CopyTextures(tag, copy)
        }
        (SET_COLORMAP, [_, source_tag, flags, ..]) if flags & RELATIVE == 0 => colormap(source_tag, 0),
        (FADE_COLORMAP, [_, source_tag, time, flags, ..]) if flags & RELATIVE == 0 => colormap(source_tag, tics(time)),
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

/// A sector in which a player sets off the triggers of a tag.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SectorTrigger {
    pub(crate) tag: i32,
    /// The player must stand on the floor, or on the 3D floor that the sector controls.
    pub(crate) needs_touch: bool,
}

impl Specials {
    pub(crate) fn sector_trigger(self, sector: &Sector) -> Option<SectorTrigger> {
        let trigger = match self.numbering {
            // The second of the type's four digits of 4 bits: all players, or any; anywhere, or on the floor.
            Numbering::Srb2Binary => match sector.special >> 4 & 15 {
                digit @ 2..=5 => SectorTrigger { tag: sector.id, needs_touch: digit % 2 == 1 },
                _ => return None,
            },
            Numbering::Srb2Udmf if sector.fields.text("triggerer") != Some("Mobj") => SectorTrigger {
                tag: sector.fields.integer("triggertag")?,
                needs_touch: sector.fields.flag("triggerline_plane"),
            },
            _ => return None,
        };
        (trigger.tag != 0).then_some(trigger)
    }

    /// Whether a trigger in the same sector runs this line.
    pub(crate) fn is_executed(self, line: &Line) -> bool {
        self.is_srb2() && EXECUTORS.contains(&line.special)
    }

    /// The tics between an executor's trigger and its action.
    pub(crate) fn executor_delay(self, map: &Map, line: &Line) -> u32 {
        match self.numbering {
            Numbering::Srb2Binary => binary_actions::delay(map, line),
            _ => tics(line.fields.integer("executordelay").unwrap_or(0)),
        }
    }

    /// The sequence that a thing is a waypoint of, and its place in it.
    pub(crate) fn waypoint(self, thing: &Thing) -> Option<[i32; 2]> {
        const WAYPOINT: i32 = 753;
        match self.numbering {
            Numbering::Srb2Binary if thing.kind & ((1 << super::binary::THING_NUMBER_BITS) - 1) == WAYPOINT => {
                Some([thing.angle >> 8, thing.angle & 255])
            }
            Numbering::Srb2Udmf if thing.kind == WAYPOINT => Some([thing.args[0], thing.args[1]]),
            _ => None,
        }
    }
}
