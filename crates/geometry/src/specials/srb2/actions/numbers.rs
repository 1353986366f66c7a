//! The numbers and flags of SRB2's movers and linedef executors, as UDMF maps have them.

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

pub(super) const EXECUTORS: std::ops::Range<i32> = 400..500;
pub(super) const SET_HEIGHTS: i32 = 400;
pub(super) const COPY_LIGHT: i32 = 402;
pub(super) const MOVE_TO_FRONT_SECTOR: i32 = 403;
pub(super) const MOVE_BY_DISTANCE: i32 = 405;
pub(super) const SET_FLATS: i32 = 408;
pub(super) const STOP_PLANES: i32 = 411;
pub(super) const TELEPORT: i32 = 412;
pub(crate) const START_FLICKER: i32 = 416;
pub(crate) const START_PULSE: i32 = 417;
pub(crate) const START_BLINK: i32 = 418;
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
    pub(crate) const CONTINUOUS: i32 = 0;
    pub(crate) const ONCE: i32 = 1;
    pub(crate) const ON_ENTRY: i32 = 2;
    pub(crate) const ON_ENTRY_AND_EXIT: i32 = 3;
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
// Bits of the fifth argument of `FOLLOW_WAYPOINTS`.
pub(super) const ROUTE_REVERSED: i32 = 1;
pub(super) const ROUTE_LOOPS: i32 = 2;
// Its fourth.
pub(super) const ROUTE_WRAPS: i32 = 1;
pub(super) const ROUTE_COMES_BACK: i32 = 2;
// The second and third arguments of `SHOW_POLYOBJECT`. 0 changes nothing.
pub(super) const SWITCH_ON: i32 = 1;
pub(super) const SWITCH_OFF: i32 = 2;
