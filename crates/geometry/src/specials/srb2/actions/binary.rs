//! The movers and executors of binary SRB2 maps, as their UDMF twins. They spell their arguments with the line's
//! length, its flags, its offsets and its front sector.

use glam::IVec2;
use wadscope_wad::{Face, Line, LineFlags, Map, PlaneKind, Sector};

use super::{Call, numbers::*};
use crate::specials::srb2::{
    LineFlag,
    binary::{
        fof::{BOBBING_UPWARD, LAST_BOBBING, RISING_PLATFORM_TRANSLUCENT},
        has, rough_length, when,
    },
    blink, faces, fof, planes,
};

// The numbers that only binary maps have. Runs of three are for both planes, the floor and the ceiling, or likewise.
const EASED_CEILING_MOVER: i32 = 55;
const STEADY_CEILING_MOVER: i32 = 58;
const SLOW_PLATFORM: i32 = 59;
const RISING_CRUSHER: i32 = 62;
const DISPLACE_BOTH_PLANES: i32 = 68;
const TRIGGER_EACH_TIME: i32 = 301;
const TRIGGER_ONCE: i32 = 302;
const TRIGGER_AFTER_CALLS_EACH_TIME: i32 = 322;
const SET_CEILING_HEIGHT: i32 = 401;
const MOVE_CEILING_TO_FRONT_SECTOR: i32 = 404;
const MOVE_CEILING_BY_DISTANCE: i32 = 407;
const START_BLINK_IN_STEP: i32 = 419;
const CRUSH_FLOOR_ONCE: i32 = 430;
const CRUSH_BOTH_ONCE: i32 = 431;
const MOVE_POLYOBJECT_OVERRIDING: i32 = 483;
const TURN_POLYOBJECT_LEFT: i32 = 486;
const TURN_POLYOBJECT_LEFT_OVERRIDING: i32 = 487;
const SHOW_POLYOBJECT_AGAIN: i32 = 490;

/// The parts of a line that stand in for arguments.
struct BinaryLine<'a> {
    line: &'a Line,
    tag: i32,
    front: &'a Sector,
    back: Option<&'a Sector>,
    vector: IVec2,
    offset: IVec2,
    back_offset: Option<IVec2>,
}

pub(super) fn renumber(map: &Map, line: &Line) -> Option<Call> {
    let [start, end] = line.vertices.map(|vertex| map.vertices[vertex].position);
    let sector = |face| line.sector(face).map(|sector| &map.sectors[sector]);
    let offset = |face| line.facing(face).map(|facing| map.sides[facing.side].offset.as_ivec2());
    let binary = BinaryLine {
        line,
        tag: line.id,
        front: sector(Face::Front)?,
        back: sector(Face::Back),
        vector: (end - start).as_ivec2(),
        offset: offset(Face::Front)?,
        back_offset: offset(Face::Back),
    };
    binary.mover().or_else(|| binary.trigger()).or_else(|| binary.polyobject()).or_else(|| binary.look())
}

pub(super) fn delay(map: &Map, line: &Line) -> u32 {
    let back = line.sector(Face::Back).filter(|_| line.flags.contains(LineFlags::UPPER_UNPEGGED));
    back.map_or(0.0, |back| PlaneKind::BOTH.iter().map(|kind| map.sectors[back].height(*kind)).sum()) as u32
}

impl BinaryLine<'_> {
    fn has(&self, flag: LineFlag) -> bool {
        has(self.line, flag)
    }

    fn no_climb(&self) -> bool {
        self.has(LineFlag::NoClimb)
    }

    fn blocks_enemies(&self) -> bool {
        self.line.flags.contains(LineFlags::BLOCK_MONSTERS)
    }

    fn is_lower_unpegged(&self) -> bool {
        self.line.flags.contains(LineFlags::LOWER_UNPEGGED)
    }

    fn length(&self) -> i32 {
        self.vector.as_dvec2().length() as i32
    }

    fn front_height(&self, kind: PlaneKind) -> i32 {
        self.front.height(kind) as i32
    }

    fn fade_flags(&self) -> i32 {
        when(self.has(LineFlag::PegMiddle), RELATIVE) | when(self.has(LineFlag::SolidMiddle), IN_TICS)
    }

    /// Down and up.
    fn crusher_speeds(&self, is_steady: bool) -> [i32; 2] {
        let is_steady = is_steady || self.has(LineFlag::SolidMiddle);
        if is_steady { [self.vector.x.abs(); 2] } else { [self.length() / 2, self.length() / 8] }
    }

    fn mover(&self) -> Option<Call> {
        let Self { tag, vector, offset, .. } = *self;
        let special = self.line.special;
        let length = rough_length(vector);
        let no_climb = i32::from(self.no_climb());
        let both_floor_or_ceiling =
            |first: i32| [planes::BOTH, planes::FLOOR, planes::CEILING][(special - first) as usize];
        Some(match special {
            LOWER_FLOOR_AT_START | RAISE_CEILING_AT_START | STOP_PLANES => Call::new(special, [tag]),
            FALL_FOR_EVER => Call::new(special, [length, no_climb]),
            EASED_MOVER..=EASED_CEILING_MOVER => {
                Call::new(EASED_MOVER, [tag, both_floor_or_ceiling(EASED_MOVER), length, length, offset.y, offset.x])
            }
            STEADY_MOVER..=STEADY_CEILING_MOVER => Call::new(
                STEADY_MOVER,
                [tag, both_floor_or_ceiling(STEADY_MOVER), vector.x, vector.y, offset.y, offset.x],
            ),
            SLOW_PLATFORM => Call::new(PLATFORM, [tag, 8, offset.y, offset.x, no_climb]),
            PLATFORM | START_PLATFORM => Call::new(special, [tag, length, offset.y, offset.x, no_climb]),
            CRUSHER | RISING_CRUSHER => {
                let [down, up] = self.crusher_speeds(false);
                Call::new(CRUSHER, [tag, special - CRUSHER, down, up])
            }
            CRUSH_ONCE..=CRUSH_BOTH_ONCE => {
                let [down, up] = self.crusher_speeds(special == CRUSH_FLOOR_ONCE);
                let planes = [planes::CEILING, planes::FLOOR, planes::BOTH][(special - CRUSH_ONCE) as usize];
                Call::new(CRUSH_ONCE, [tag, planes, down, up])
            }
            DISPLACE_PLANES..=DISPLACE_BOTH_PLANES => Call::new(
                DISPLACE_PLANES,
                [tag, special - DISPLACE_PLANES, if self.no_climb() { -length } else { length }],
            ),
            fof::AIR_BOBBING..=LAST_BOBBING => {
                let distance = if special == fof::AIR_BOBBING { 16 } else { length };
                let flags =
                    when(special == BOBBING_UPWARD, WEIGHT_REVERSED) | when(self.no_climb(), WEIGHT_NEEDS_SPIN_DASH);
                Call::new(fof::AIR_BOBBING, [tag, distance, flags])
            }
            fof::WATER_BOBBING => Call::new(special, [tag]),
            fof::RISING..=RISING_PLATFORM_TRANSLUCENT => {
                let flags =
                    when(self.blocks_enemies(), WEIGHT_REVERSED) | when(self.no_climb(), WEIGHT_NEEDS_SPIN_DASH);
                Call::new(fof::RISING, [tag, 0, 0, 0, 0, length, flags])
            }
            SET_HEIGHTS | SET_CEILING_HEIGHT => Call::new(SET_HEIGHTS, [tag, special - SET_HEIGHTS, 1 - no_climb]),
            MOVE_TO_FRONT_SECTOR | MOVE_CEILING_TO_FRONT_SECTOR => {
                let executors = when(self.blocks_enemies(), offset.x);
                Call::new(MOVE_TO_FRONT_SECTOR, [tag, special - MOVE_TO_FRONT_SECTOR, length, executors, no_climb])
            }
            MOVE_BY_DISTANCE | MOVE_CEILING_BY_DISTANCE => {
                let planes = if special == MOVE_BY_DISTANCE { planes::FLOOR } else { planes::CEILING };
                Call::new(MOVE_BY_DISTANCE, [tag, planes, offset.y, offset.x, no_climb])
            }
            TELEPORT => {
                let flags = when(self.blocks_enemies(), TELEPORT_SILENTLY)
                    | when(self.no_climb(), TELEPORT_KEEPS_ANGLE)
                    | when(self.has(LineFlag::SolidMiddle), TELEPORT_KEEPS_SPEED)
                    | when(self.has(LineFlag::PegMiddle), TELEPORT_BY_OFFSET);
                Call::new(special, [tag, flags, offset.x, offset.y, self.front_height(PlaneKind::Ceiling)])
            }
            _ => return None,
        })
    }

    fn trigger(&self) -> Option<Call> {
        let special = self.line.special;
        Some(match special {
            TRIGGER => Call::new(TRIGGER, [firing::CONTINUOUS]),
            TRIGGER_EACH_TIME if self.has(LineFlag::Bouncy) => Call::new(TRIGGER, [firing::ON_ENTRY_AND_EXIT]),
            TRIGGER_EACH_TIME => Call::new(TRIGGER, [firing::ON_ENTRY]),
            TRIGGER_ONCE => Call::new(TRIGGER, [firing::ONCE]),
            TRIGGER_AFTER_CALLS | TRIGGER_AFTER_CALLS_EACH_TIME => {
                Call::new(TRIGGER_AFTER_CALLS, [0, self.offset.x, self.no_climb().into()])
            }
            TRIGGER..=TRIGGER_AT_START | CALL_LUA => Call::new(special, []),
            CALL_TRIGGERS => Call::new(special, [self.tag]),
            CALL_RANDOM_TRIGGERS => Call::new(special, self.offset.to_array()),
            _ => return None,
        })
    }

    fn polyobject(&self) -> Option<Call> {
        let Self { tag, offset, back_offset, .. } = *self;
        let special = self.line.special;
        let or = |value: i32, default| if value == 0 { default } else { value };
        let tenths = or(offset.x, self.front_height(PlaneKind::Floor)) / if self.is_lower_unpegged() { 1 } else { 100 };
        Some(match special {
            DISPLACE_POLYOBJECT => Call::new(special, [tag, self.length()]),
            TURN_POLYOBJECT_BY_HEIGHTS => Call::new(special, [tag, or(offset.x, 128), or(offset.y, 90)]),
            SLIDING_DOOR | SWINGING_DOOR => {
                Call::new(special, [tag, offset.x, offset.y, back_offset.unwrap_or_default().x])
            }
            MOVE_POLYOBJECT | MOVE_POLYOBJECT_OVERRIDING => {
                Call::new(MOVE_POLYOBJECT, [tag, offset.x, offset.y, special - MOVE_POLYOBJECT])
            }
            TURN_POLYOBJECT..=TURN_POLYOBJECT_LEFT_OVERRIDING => {
                let degrees = or(offset.y, 360) * if special < TURN_POLYOBJECT_LEFT { -1 } else { 1 };
                let flags = when(offset.y == 360, TURN_FOR_EVER) | when(special % 2 == 1, TURN_OVERRIDES);
                Call::new(TURN_POLYOBJECT, [tag, offset.x, degrees, flags])
            }
            FOLLOW_WAYPOINTS => {
                let end = if self.has(LineFlag::PegMiddle) {
                    ROUTE_WRAPS
                } else {
                    when(self.has(LineFlag::NoSkew), ROUTE_COMES_BACK)
                };
                let flags = when(self.has(LineFlag::SkewSteps), ROUTE_REVERSED)
                    | when(self.has(LineFlag::SolidMiddle), ROUTE_LOOPS);
                Call::new(special, [tag, offset.x, offset.y, end, flags])
            }
            SHOW_POLYOBJECT | SHOW_POLYOBJECT_AGAIN => {
                let switch = if special == SHOW_POLYOBJECT { SWITCH_OFF } else { SWITCH_ON };
                Call::new(SHOW_POLYOBJECT, [tag, switch, when(!self.no_climb(), switch)])
            }
            SET_POLYOBJECT_ALPHA => Call::new(special, [tag, tenths, self.fade_flags()]),
            FADE_POLYOBJECT => Call::new(special, [tag, tenths, self.fade_speed(), self.fade_flags()]),
            _ => return None,
        })
    }

    fn fade_speed(&self) -> i32 {
        self.back_offset.filter(|_| self.offset.y == 0).unwrap_or(self.offset).y.abs()
    }

    fn look(&self) -> Option<Call> {
        let Self { tag, vector, offset, back_offset, .. } = *self;
        let special = self.line.special;
        let length = rough_length(vector);
        let second_light = self.back.filter(|_| self.no_climb()).map(|back| back.light);
        let flags = self.fade_flags();
        Some(match special {
            BLINKING_FOF => {
                let [line_tag, control_tag] = if self.blocks_enemies() { [0, tag] } else { [tag, self.front.id] };
                Call::new(special, [line_tag, control_tag, vector.x, vector.y, self.front_height(PlaneKind::Floor)])
            }
            COPY_LIGHT | STOP_LIGHT => Call::new(special, [tag]),
            SET_LIGHT => Call::new(special, [tag, offset.x, 0, flags]),
            START_FLICKER | START_PULSE => Call::new(
                special,
                [tag, length, self.front.light, second_light.is_none().into(), second_light.unwrap_or(0)],
            ),
            START_BLINK | START_BLINK_IN_STEP => {
                let flags =
                    when(second_light.is_none(), blink::USES_OWN_LIGHT) | when(special != START_BLINK, blink::IN_STEP);
                Call::new(
                    START_BLINK,
                    [tag, vector.x.abs(), vector.y.abs(), self.front.light, flags, second_light.unwrap_or(0)],
                )
            }
            FADE_LIGHT if self.is_lower_unpegged() => {
                Call::new(special, [tag, offset.x, self.fade_speed(), flags & IN_TICS])
            }
            FADE_LIGHT => Call::new(special, [tag, self.front.light, length, flags & IN_TICS]),
            SET_FLATS => match (self.no_climb(), self.has(LineFlag::SolidMiddle)) {
                (true, true) => return None,
                (true, false) => Call::new(special, [tag, planes::CEILING]),
                (false, true) => Call::new(special, [tag, planes::FLOOR]),
                (false, false) => Call::new(special, [tag, planes::BOTH]),
            },
            SET_TEXTURES => {
                Call::new(special, [tag, faces::BOTH, self.no_climb().into(), self.has(LineFlag::Effect6).into()])
            }
            SET_COLORMAP => Call::new(special, [tag, 0, flags]),
            FADE_COLORMAP => {
                let speed = self.fade_speed();
                Call::new(
                    special,
                    [tag, 0, if flags & IN_TICS != 0 { speed } else { (255 + speed) / speed.max(1) }, flags],
                )
            }
            SHOW_FOF => Call::new(special, [offset.x, offset.y, self.no_climb().into()]),
            SET_FOF_ALPHA => Call::new(special, [offset.x, offset.y, back_offset.map_or(length, |back| back.x), flags]),
            FADE_FOF => {
                let IVec2 { x: alpha, y: speed } = back_offset.unwrap_or(vector.with_y(vector.y.abs()));
                Call::new(
                    special,
                    [offset.x, offset.y, alpha, speed, flags | when(self.blocks_enemies(), FADE_KEEPS_EXISTING)],
                )
            }
            _ => return None,
        })
    }
}
