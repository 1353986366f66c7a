//! SRB2's 3D floors, which it calls FOFs, in UDMF's numbers. The arguments of most are the tag, the alpha, the blend
//! mode, and two sets of flags.

use std::ops::RangeInclusive;

pub(crate) const ALL: RangeInclusive<i32> = 100..=299;

pub(crate) const SOLID: i32 = 100;
pub(crate) const WATER: i32 = 120;
pub(crate) const AIR_BOBBING: i32 = 150;
pub(crate) const WATER_BOBBING: i32 = 160;
pub(crate) const CRUMBLING: i32 = 170;
pub(crate) const RISING: i32 = 190;
pub(crate) const LIGHT_BLOCK: i32 = 200;
pub(crate) const FOG_BLOCK: i32 = 202;
pub(crate) const INTANGIBLE: i32 = 220;
pub(crate) const INVISIBLE_INTANGIBLE: i32 = 223;
pub(crate) const ITEM_BLOCK: i32 = 250;
pub(crate) const THWOMP: i32 = 251;
pub(crate) const BUSTABLE: i32 = 254;
pub(crate) const QUICKSAND: i32 = 257;
pub(crate) const LASER: i32 = 258;
pub(crate) const CUSTOM: i32 = 259;

/// The fourth argument of `SOLID`, `RISING` and `INTANGIBLE`.
pub(crate) mod appearance {
    pub(crate) const NO_PLANES: i32 = 1;
    pub(crate) const NO_SIDES: i32 = 2;
    /// `INTANGIBLE` reads this the other way round.
    pub(crate) const INSIDES: i32 = 4;
    pub(crate) const ONLY_INSIDES: i32 = 8;
    pub(crate) const NO_SHADOW: i32 = 16;
    /// Its flats have holes.
    pub(crate) const SPLAT: i32 = 32;
}

/// The fourth argument of `WATER`.
pub(crate) mod water {
    pub(crate) const NO_SIDES: i32 = 1;
    pub(crate) const DOUBLE_SHADOW: i32 = 2;
    pub(crate) const COLORMAP_ONLY: i32 = 4;
    pub(crate) const SPLAT: i32 = 32;
}

pub(crate) mod crumbling {
    // The fourth argument.
    pub(crate) const PASSABLE_FROM_BELOW: i32 = 2;
    /// From above, from below or from the side.
    pub(crate) const PASSABLE: i32 = 1 | 2 | 4;
    // The fifth.
    pub(crate) const NO_SHADOW: i32 = 1;
    pub(crate) const SPLAT: i32 = 16;
}

/// A bit of the second argument.
pub(crate) const ITEM_BLOCK_INVISIBLE: i32 = 2;
/// A bit of the fifth argument.
pub(crate) const BUSTABLE_SPLAT: i32 = 8;
/// A bit of the fourth argument.
pub(crate) const LASER_SPLAT: i32 = 2;

/// The fourth argument of `CUSTOM`.
pub(crate) mod custom {
    pub(crate) const EXISTS: i32 = 0x1;
    pub(crate) const BLOCKS_PLAYER: i32 = 0x2;
    pub(crate) const SIDES: i32 = 0x8;
    pub(crate) const PLANES: i32 = 0x10;
    pub(crate) const NO_SHADOW: i32 = 0x40;
    pub(crate) const BOTH_FACES_OF_PLANES: i32 = 0x400;
    pub(crate) const TRANSLUCENT: i32 = 0x1000;
    pub(crate) const FOG: i32 = 0x2000;
    pub(crate) const INNER_PLANES_ONLY: i32 = 0x4000;
    pub(crate) const BOTH_FACES_OF_SIDES: i32 = 0x8000;
    pub(crate) const INNER_SIDES_ONLY: i32 = 0x1_0000;
    pub(crate) const DOUBLE_SHADOW: i32 = 0x2_0000;
    pub(crate) const COLORMAP_ONLY: i32 = 0x1000_0000;
    pub(crate) const SPLAT: i32 = 0x4000_0000;
}
