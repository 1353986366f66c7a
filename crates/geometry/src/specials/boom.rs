//! The numbers of Doom, Boom, MBF and Heretic. Those that move sectors are rows of `assets/tables/movers.tsv`.

use wadscope_wad::Slot;

pub(crate) const SCROLL_WALL_LEFT: i32 = 48;
pub(crate) const SCROLL_WALL_RIGHT: i32 = 85;
pub(crate) const TRANSFER_FLOOR_LIGHT: i32 = 213;
pub(crate) const TRANSFER_HEIGHTS: i32 = 242;
pub(crate) const SCROLL_CEILING: i32 = 250;
pub(crate) const SCROLL_FLOOR: i32 = 251;
pub(crate) const SCROLL_FLOOR_AND_THINGS: i32 = 253;
pub(crate) const SCROLL_WALLS_LIKE_LINE: i32 = 254;
pub(crate) const SCROLL_WALL_BY_OFFSETS: i32 = 255;
pub(crate) const TRANSLUCENT_LINE: i32 = 260;
pub(crate) const TRANSFER_CEILING_LIGHT: i32 = 261;
pub(crate) const TRANSFER_SKY_MIRRORED: i32 = 271;
pub(crate) const TRANSFER_SKY: i32 = 272;
pub(crate) const SCROLL_TAGGED_WALLS_BY_OFFSETS: i32 = 1024;
pub(crate) const DISPLACE_TAGGED_WALLS_BY_OFFSETS: i32 = 1025;
pub(crate) const ACCELERATE_TAGGED_WALLS_BY_OFFSETS: i32 = 1026;
/// Each of these is the five scrollers from [`SCROLL_CEILING`] on, driven by the heights of the line's front sector.
pub(crate) const DISPLACEMENT_SCROLLERS: std::ops::RangeInclusive<i32> = 245..=249;
pub(crate) const ACCELERATIVE_SCROLLERS: std::ops::RangeInclusive<i32> = 214..=218;

pub(crate) const EXITS: &[i32] = &[11, 51, 52, 124, 197, 198];
/// To a destination in the tagged sector.
pub(crate) const TELEPORTS: &[i32] = &[39, 97, 174, 195, 207, 208, 209, 210];
pub(crate) const MONSTER_TELEPORTS: &[i32] = &[125, 126, 268, 269];
/// To the other line of the same tag.
pub(crate) const LINE_TELEPORTS: &[i32] = &[243, 244, 262, 263];
pub(crate) const BLUE_DOORS: &[i32] = &[26, 32, 99, 133];
pub(crate) const YELLOW_DOORS: &[i32] = &[27, 34, 136, 137];
pub(crate) const RED_DOORS: &[i32] = &[28, 33, 134, 135];
pub(super) const RAISE_CEILING_AND_LOWER_FLOOR: i32 = 151;
/// They raise the ceiling. Whether they lower the floor too depends on the port, or on the ceiling being busy.
pub(crate) const MAY_LOWER_FLOOR_TOO: &[i32] = &[40, RAISE_CEILING_AND_LOWER_FLOOR, 166, 186];
/// The sectors with these tags move when the last boss, or Commander Keen, has died.
pub(crate) const BOSS_TAGS: [i32; 2] = [666, 667];
/// The death of their bosses ends them.
pub(crate) const MAPS_ENDED_BY_BOSSES: &[&str] = &["E2M8", "E3M8"];

pub(crate) mod heretic {
    pub(crate) const SECRET_EXIT: i32 = 105;
    /// Heretic shares only the specials before this with Doom.
    pub(crate) const FIRST_OWN_SPECIAL: i32 = 99;
    pub(crate) const SCROLL_WALL_RIGHT: i32 = 99;

    // Sector types.
    pub(crate) const LAVA_FLOWING_EAST: i32 = 4;
    pub(crate) const CARRY_EAST: std::ops::RangeInclusive<i32> = 20..=24;
}

pub(crate) mod sector {
    /// Boom keeps Doom's types in this many low bits.
    pub(crate) const TYPE_BITS: u32 = 5;

    pub(crate) const BLINK_AT_RANDOM: i32 = 1;
    pub(crate) const STROBE_FAST: i32 = 2;
    pub(crate) const STROBE_SLOW: i32 = 3;
    pub(crate) const STROBE_FAST_AND_DAMAGE: i32 = 4;
    pub(crate) const GLOW: i32 = 8;
    pub(crate) const SECRET: i32 = 9;
    pub(crate) const SECRET_FLAG: i32 = 1 << 7;
    pub(crate) const DAMAGE_AND_EXIT: i32 = 11;
    pub(crate) const DOOR_OPENS_IN_5_MINUTES: i32 = 14;
    /// MBF21's flag that turns the two damage bits into ways of killing, two of which end the map.
    pub(crate) const DEATH_FLAG: i32 = 1 << 12;
    pub(crate) const STROBE_SLOW_IN_STEP: i32 = 12;
    pub(crate) const STROBE_FAST_IN_STEP: i32 = 13;
    pub(crate) const FIRE_FLICKER: i32 = 17;
    /// ZDoom's own types 1 to 4 follow this one.
    pub(crate) const LAST_BEFORE_PHASED_LIGHT: i32 = 20;
    pub(crate) const ZDOOM_PHASED_LIGHT: std::ops::RangeInclusive<i32> = 21..=24;
}

pub(super) const FLAG_BIT_NAMES: &str =
    "secret blocksound dontdraw mapped passuse midtex3d reserved blocklandmonsters blockplayers";

/// Whether a slot of the line's front may name a colormap or a translucency table.
pub(super) fn holds_data(special: i32, slot: Slot) -> bool {
    matches!((special, slot), (TRANSFER_HEIGHTS, _) | (TRANSLUCENT_LINE, Slot::Middle))
}
