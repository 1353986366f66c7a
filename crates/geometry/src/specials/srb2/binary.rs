//! The numbers that only SRB2's binary maps have. Most are one UDMF special with some of its arguments spelt out.

use std::ops::{Range, RangeInclusive};

use glam::IVec2;
use wadscope_wad::{Line, Side, Thing};

use super::LineFlag;

pub(crate) const POLYOBJECT_SETTINGS: i32 = 22;
pub(crate) const GIVE_FRONT_TAG_TO_TAGGED: i32 = 96;
pub(crate) const TAG_FRONT_SECTOR: i32 = 97;
pub(crate) const TAG_BACK_SECTOR: i32 = 98;
pub(crate) const TAG_BOTH_SECTORS: i32 = 99;
/// Linedef executors and their actions.
const EXECUTORS: Range<i32> = 300..500;
pub(crate) const SCROLL_WALL_LEFT: i32 = 500;
pub(crate) const SCROLL_WALL_RIGHT: i32 = 501;
pub(crate) const SCROLL_FRONT_BY_FRONT_OFFSETS: i32 = 505;
pub(crate) const SCROLL_FRONT_BY_BACK_OFFSETS: i32 = 506;
pub(crate) const SCROLL_BACK_BY_FRONT_OFFSETS: i32 = 507;
pub(crate) const SCROLL_BACK_BY_BACK_OFFSETS: i32 = 508;
pub(crate) const SCROLL_FLOOR: i32 = 510;
pub(crate) const SCROLL_CEILING: i32 = 513;
pub(crate) const SCROLL_PLANES: i32 = 516;
pub(crate) const SCROLL_FLOOR_AND_THINGS: i32 = 530;
pub(crate) const SCROLL_CEILING_AND_THINGS: i32 = 533;
pub(crate) const SCROLL_PLANES_AND_THINGS: i32 = 536;
pub(crate) const TRANSFER_FLOOR_LIGHT: i32 = 600;
pub(crate) const TRANSFER_CEILING_LIGHT: i32 = 601;
pub(crate) const BLINK_LIGHT_IN_STEP: i32 = 605;

pub(crate) const SLOPE_FRONT_FLOOR: i32 = 700;
pub(crate) const SLOPE_FRONT_CEILING: i32 = 701;
pub(crate) const SLOPE_FRONT_PLANES: i32 = 702;
pub(crate) const SLOPE_FRONT_FLOOR_BACK_CEILING: i32 = 703;
pub(crate) const SLOPE_FRONT_FLOOR_BY_THINGS: i32 = 704;
pub(crate) const SLOPE_FRONT_CEILING_BY_THINGS: i32 = 705;
pub(crate) const SLOPE_BACK_FLOOR: i32 = 710;
pub(crate) const SLOPE_BACK_CEILING: i32 = 711;
pub(crate) const SLOPE_BACK_PLANES: i32 = 712;
pub(crate) const SLOPE_BACK_FLOOR_FRONT_CEILING: i32 = 713;
pub(crate) const SLOPE_BACK_FLOOR_BY_THINGS: i32 = 714;
pub(crate) const SLOPE_BACK_CEILING_BY_THINGS: i32 = 715;
// Each of these copies the floor, then the ceiling, then both.
pub(crate) const COPY_TAGGED_TO_FRONT: RangeInclusive<i32> = 720..=722;
pub(crate) const COPY_TAGGED_TO_BACK: RangeInclusive<i32> = 723..=725;
pub(crate) const COPY_FRONT_TO_BACK: RangeInclusive<i32> = 730..=732;
pub(crate) const COPY_BACK_TO_FRONT: RangeInclusive<i32> = 733..=735;

/// The tens give the render style, and the units the translucency.
pub(crate) const BLENDED_MIDDLES: RangeInclusive<i32> = 900..=940;
pub(crate) const FOG_MIDDLE: i32 = 909;

pub(crate) mod fof {
    pub(crate) const SOLID: i32 = 100;
    pub(crate) const SOLID_SHADOWLESS: i32 = 101;
    pub(crate) const SOLID_TRANSLUCENT: i32 = 102;
    pub(crate) const SOLID_SIDES_ONLY: i32 = 103;
    pub(crate) const SOLID_NO_SIDES: i32 = 104;
    pub(crate) const SOLID_INVISIBLE: i32 = 105;
    pub(crate) const WATER: i32 = 120;
    pub(crate) const WATER_TRANSLUCENT: i32 = 121;
    pub(crate) const WATER_NO_SIDES: i32 = 122;
    pub(crate) const WATER_TRANSLUCENT_NO_SIDES: i32 = 123;
    pub(crate) const GOO: i32 = 124;
    pub(crate) const GOO_NO_SIDES: i32 = 125;
    pub(crate) const PLATFORM: i32 = 140;
    pub(crate) const PLATFORM_TRANSLUCENT: i32 = 141;
    pub(crate) const PLATFORM_TRANSLUCENT_NO_SIDES: i32 = 142;
    pub(crate) const REVERSE_PLATFORM: i32 = 143;
    pub(crate) const REVERSE_PLATFORM_TRANSLUCENT: i32 = 144;
    pub(crate) const REVERSE_PLATFORM_TRANSLUCENT_NO_SIDES: i32 = 145;
    pub(crate) const WALLS_ONLY: i32 = 146;
    pub(crate) const FIRST_BOBBING: i32 = 150;
    pub(crate) const BOBBING_UPWARD: i32 = 152;
    pub(crate) const LAST_BOBBING: i32 = 153;
    pub(crate) const FIRST_CRUMBLING: i32 = 170;
    pub(crate) const CRUMBLING_PLATFORM: i32 = 172;
    pub(crate) const CRUMBLING_PLATFORM_TRANSLUCENT: i32 = 174;
    pub(crate) const CRUMBLING_PLATFORM_TRANSLUCENT_FOR_GOOD: i32 = 175;
    pub(crate) const LAST_CRUMBLING: i32 = 180;
    pub(crate) const RISING: i32 = 190;
    pub(crate) const RISING_SHADOWLESS: i32 = 191;
    pub(crate) const RISING_TRANSLUCENT: i32 = 192;
    pub(crate) const RISING_INVISIBLE: i32 = 193;
    pub(crate) const RISING_PLATFORM: i32 = 194;
    pub(crate) const RISING_PLATFORM_TRANSLUCENT: i32 = 195;
    pub(crate) const LIGHT_BLOCK: i32 = 200;
    pub(crate) const HALF_LIGHT_BLOCK: i32 = 201;
    pub(crate) const INTANGIBLE: i32 = 220;
    pub(crate) const INTANGIBLE_TRANSLUCENT: i32 = 221;
    pub(crate) const INTANGIBLE_SIDES_ONLY: i32 = 222;
    pub(crate) const ITEM_BLOCK: i32 = 250;
    pub(crate) const SHATTERING: i32 = 252;
    pub(crate) const SHATTERING_TRANSLUCENT: i32 = 253;
    pub(crate) const SPIN_BUSTABLE_TRANSLUCENT: i32 = 256;
    pub(crate) const LASER: i32 = 258;
    pub(crate) const CUSTOM: i32 = 259;

    /// Those whose front upper texture spells an alpha.
    pub(crate) const TRANSLUCENT: &[i32] = &[
        SOLID_TRANSLUCENT,
        WATER_TRANSLUCENT,
        WATER_TRANSLUCENT_NO_SIDES,
        GOO,
        GOO_NO_SIDES,
        PLATFORM_TRANSLUCENT,
        PLATFORM_TRANSLUCENT_NO_SIDES,
        REVERSE_PLATFORM_TRANSLUCENT,
        REVERSE_PLATFORM_TRANSLUCENT_NO_SIDES,
        CRUMBLING_PLATFORM_TRANSLUCENT,
        CRUMBLING_PLATFORM_TRANSLUCENT_FOR_GOOD,
        RISING_TRANSLUCENT,
        RISING_PLATFORM_TRANSLUCENT,
        INTANGIBLE_TRANSLUCENT,
        SHATTERING_TRANSLUCENT,
        SPIN_BUSTABLE_TRANSLUCENT,
        LASER,
    ];
}

/// A thing's type keeps its editor number in this many low bits, and a parameter in the rest.
pub(crate) const THING_NUMBER_BITS: u32 = 12;
/// A thing's flags take this many low bits, and its height the rest.
pub(crate) const THING_FLAG_BITS: u32 = 4;
pub(crate) const THING_FLIPPED: u16 = 2;
pub(crate) const THING_SPECIAL: u16 = 4;

pub(crate) fn editor_number(thing: &Thing) -> i32 {
    thing.kind & ((1 << THING_NUMBER_BITS) - 1)
}

pub(crate) fn has(line: &Line, flag: LineFlag) -> bool {
    line.bit(flag as u32)
}

/// `value` if `on`.
pub(crate) fn when(on: bool, value: i32) -> i32 {
    if on { value } else { 0 }
}

/// A line's length as the game estimates it.
pub(crate) fn rough_length(vector: IVec2) -> i32 {
    let extent = vector.abs();
    extent.max_element() + extent.min_element() / 2
}

/// Whether a special's texture slots hold text or numbers.
pub(crate) fn takes_text(special: i32) -> bool {
    const SETTINGS: &[i32] = &[4, 9, 14, 15, fof::CUSTOM, super::COLORMAP];
    const CHARACTER_AND_COLOUR_TRIGGERS: RangeInclusive<i32> = 331..=336;
    /// They name music, sounds, states, powers, things, functions or colours.
    const NAMING_ACTIONS: &[i32] = &[413, 414, 425, 434, 442, 443, 447, 455, 459, 461, 463];
    SETTINGS.contains(&special) || CHARACTER_AND_COLOUR_TRIGGERS.contains(&special) || NAMING_ACTIONS.contains(&special)
}

/// A side's x offset, with the repeat count of its middle texture taken out of its top four bits.
#[derive(Clone, Copy)]
pub(crate) struct PackedOffset {
    pub(crate) repeat_count: i32,
    pub(crate) offset: f64,
}

impl PackedOffset {
    pub(crate) fn of(line: &Line, side: &Side) -> Option<Self> {
        let is_packed = line.is_two_sided() && has(line, LineFlag::WrapMiddle) && !EXECUTORS.contains(&line.special);
        let bits = side.offset.x as i32 & 0xFFFF;
        is_packed.then_some(Self { repeat_count: bits >> 12, offset: f64::from(bits & 0x7FF) })
    }
}
