//! The numbers of Hexen and ZDoom, under ZDoom's names.

use wadscope_wad::{Line, Slot};

pub(crate) const POLYOBJ_START_LINE: i32 = 1;
pub(crate) const POLYOBJ_EXPLICIT_LINE: i32 = 5;
pub(crate) const LINE_HORIZON: i32 = 9;
pub(crate) const TRANSFER_WALL_LIGHT: i32 = 16;
pub(crate) const EXTRA_FLOOR_LIGHT_ONLY: i32 = 50;
pub(crate) const SECTOR_SET_LINK: i32 = 51;
pub(crate) const SECTOR_SET_PORTAL: i32 = 57;
pub(crate) const SECTOR_COPY_SCROLLER: i32 = 58;
pub(crate) const SCROLL_TEXTURE_LEFT: i32 = 100;
pub(crate) const SCROLL_TEXTURE_RIGHT: i32 = 101;
pub(crate) const SCROLL_TEXTURE_UP: i32 = 102;
pub(crate) const SCROLL_TEXTURE_DOWN: i32 = 103;
pub(crate) const LINE_SET_PORTAL_TARGET: i32 = 107;
pub(crate) const PLANE_COPY: i32 = 118;
pub(crate) const LINE_SET_IDENTIFICATION: i32 = 121;
pub(crate) const LINE_SET_PORTAL: i32 = 156;
pub(crate) const SECTOR_SET_3D_FLOOR: i32 = 160;
pub(crate) const PLANE_ALIGN: i32 = 181;
pub(crate) const LINE_MIRROR: i32 = 182;
pub(crate) const STATIC_INIT: i32 = 190;
pub(crate) const TRANSLUCENT_LINE: i32 = 208;
pub(crate) const TRANSFER_HEIGHTS: i32 = 209;
pub(crate) const TRANSFER_FLOOR_LIGHT: i32 = 210;
pub(crate) const TRANSFER_CEILING_LIGHT: i32 = 211;
pub(crate) const TELEPORT_LINE: i32 = 215;
pub(crate) const SCROLL_TEXTURE_BOTH: i32 = 221;
pub(crate) const SCROLL_TEXTURE_MODEL: i32 = 222;
pub(crate) const SCROLL_FLOOR: i32 = 223;
pub(crate) const SCROLL_CEILING: i32 = 224;
pub(crate) const SCROLL_TEXTURE_OFFSETS: i32 = 225;
pub(crate) const LINE_QUICK_PORTAL: i32 = 301;

pub(crate) const DOOR_LOCKED_RAISE: i32 = 13;
pub(crate) const DOOR_ANIMATED: i32 = 14;
pub(crate) const TELEPORT_ZOMBIE_CHANGER: i32 = 39;
pub(crate) const TELEPORT: i32 = 70;
pub(crate) const TELEPORT_NO_FOG: i32 = 71;
pub(crate) const ACS_LOCKED_EXECUTE: i32 = 83;
pub(crate) const ACS_LOCKED_EXECUTE_DOOR: i32 = 85;
pub(crate) const TELEPORT_NO_STOP: i32 = 154;
pub(super) const GENERIC_FLOOR: i32 = 200;
pub(super) const GENERIC_CEILING: i32 = 201;
pub(crate) const GENERIC_DOOR: i32 = 202;
/// A bit of `Generic_Door`'s kind.
pub(super) const DOOR_TAG_IS_FOR_LIGHT: i32 = 128;
pub(super) const GENERIC_LIFT: i32 = 203;
pub(super) const GENERIC_STAIRS: i32 = 204;
pub(super) const CEILING_CRUSH_AND_RAISE_DIST: i32 = 168;
pub(super) const CEILING_CRUSH_AND_RAISE_SILENT_DIST: i32 = 104;
/// `Teleport_NewMap`, `Teleport_EndGame`, `Exit_Normal` and `Exit_Secret`.
pub(crate) const EXITS: &[i32] = &[74, 75, 243, 244];
/// They move things other than their activator, or move a thing to a map spot.
pub(crate) const MOVERS_OF_THINGS: &[i32] = &[76, 77, 78, super::acs::THING_MOVE];
pub(crate) const PORTALS: &[i32] = &[SECTOR_SET_PORTAL, LINE_SET_PORTAL, LINE_QUICK_PORTAL];

/// The second argument of `Static_Init`.
pub(crate) const INIT_COLOUR: i32 = 1;
pub(crate) const INIT_TRANSFER_SKY: i32 = 255;

/// The locks that ZDoom defines itself. Those from 1 to 6 ask for one key each.
pub(super) mod lock {
    pub(crate) const ANY_KEY: i32 = 100;
    pub(crate) const EVERY_KEY: i32 = 101;
    /// Added to a lock, this lets a card stand for the skull of its colour, and the skull for the card.
    pub(crate) const SKULL_IS_CARD: i32 = 128;
}

/// The second argument of `Transfer_Heights`.
pub(crate) mod transfer_heights {
    pub(crate) const FLOOR_ONLY: i32 = 2;
    pub(crate) const CLIPPED: i32 = 4;
    pub(crate) const NOT_DRAWN: i32 = 16;
    pub(crate) const KEEP_LIGHT: i32 = 32;
}

/// The second argument of `Transfer_WallLight`.
pub(crate) mod wall_light {
    pub(crate) const FRONT: i32 = 1;
    pub(crate) const BACK: i32 = 2;
    pub(crate) const NO_FAKE_CONTRAST: i32 = 4;
}

/// The line flags that `Line_SetIdentification` and `TranslucentLine` carry in Hexen's format.
pub(crate) mod more_flags {
    pub(crate) const CLIP_MIDDLE: i32 = 8;
    pub(crate) const WRAP_MIDDLE: i32 = 16;
    pub(crate) const SOLID_MIDDLE: i32 = 32;
}

/// The arguments of the scrollers of flats and of `Scroll_Texture_Model`.
pub(crate) mod scroll {
    // Bits of the second.
    pub(crate) const DISPLACEMENT: i32 = 1;
    pub(crate) const ACCELERATIVE: i32 = 2;
    pub(crate) const BY_LINE_VECTOR: i32 = 4;
    /// The third.
    pub(crate) const THINGS_ONLY: i32 = 1;
    // Bits of the second argument of `Sector_CopyScroller`.
    pub(crate) const COPY_CEILING: i32 = 1;
    pub(crate) const COPY_FLOOR: i32 = 2;
    /// A bit of the fields `scrollfloormode` and `scrollceilingmode`.
    pub(crate) const MODE_TEXTURES: i32 = 1;
}

/// The arguments of `Sector_Set3DFloor`.
pub(crate) mod floor_3d {
    // The second: a type in the low two bits, and flags.
    pub(crate) const TYPE_MASK: i32 = 3;
    pub(crate) const VAVOOM: i32 = 0;
    pub(crate) const SOLID: i32 = 1;
    pub(crate) const SWIMMABLE: i32 = 2;
    pub(crate) const RENDER_INSIDE: i32 = 4;
    pub(crate) const LAST_ARGUMENT_IS_LINE_ID: i32 = 8;

    // The third.
    pub(crate) const NO_LIGHT_EFFECT: i32 = 1;
    pub(crate) const LIGHT_ONLY_INSIDE: i32 = 2;
    pub(crate) const FOG: i32 = 4;
    pub(crate) const THIN: i32 = 8;
    pub(crate) const USE_UPPER_TEXTURE: i32 = 16;
    pub(crate) const USE_LOWER_TEXTURE: i32 = 32;
    pub(crate) const ADDITIVE: i32 = 64;
    pub(crate) const FOG_ON_WALLS: i32 = 512;
    pub(crate) const RESET_LIGHT: i32 = 1024;
}

pub(crate) mod sector {
    pub(crate) const TYPE_BITS: u32 = 8;
    pub(crate) const SECRET_FLAG: i32 = 1 << 10;
    pub(crate) const SECOND_SKY: i32 = 200;
    /// Doom's type 1 is ZDoom's 65, and so on.
    pub(crate) const DOOM_TYPES_OFFSET: i32 = 64;
    /// The steps of Hexen's stairs have these in turn.
    pub(crate) const STAIRS: [i32; 2] = [26, 27];

    pub(crate) const PHASED_LIGHT: i32 = 1;
    pub(crate) const LIGHT_SEQUENCE_START: i32 = 2;
    pub(crate) const LIGHT_SEQUENCE_STEPS: [i32; 2] = [3, 4];
    /// It strobes too.
    pub(crate) const LAVA_FLOWING_EAST: i32 = 84;
    pub(crate) const OUTSIDE_FOG: i32 = 87;
    pub(crate) const STRIFE_STROBE_AND_DAMAGE: i32 = 104;
    pub(crate) const SCROLL: std::ops::RangeInclusive<i32> = 201..=224;
    pub(crate) const CARRY_EAST: std::ops::RangeInclusive<i32> = 225..=229;
}

pub(crate) mod thing {
    pub(crate) const SECRET_TRIGGER: i32 = 9046;
    pub(crate) const COLOUR_SETTER: i32 = 9038;
    pub(crate) const FADE_SETTER: i32 = 9039;

    /// Each anchor is followed by three kinds of spawn spot.
    pub(crate) const HEXEN_POLYOBJECT_ANCHOR: i32 = 3000;
    pub(crate) const POLYOBJECT_ANCHOR: i32 = 9300;

    // Each of these acts on the floor, and the number after it on the ceiling.
    pub(crate) const VAVOOM_SLOPE: i32 = 1500;
    pub(crate) const VERTEX_HEIGHT: i32 = 1504;
    pub(crate) const SLOPE_TO_LINE: i32 = 9500;
    pub(crate) const SET_SLOPE: i32 = 9502;
    pub(crate) const COPY_PLANE: i32 = 9510;
}

pub(super) const FLAG_BIT_NAMES: &str = "secret blocksound dontdraw mapped repeatspecial activation1 activation2 \
    activation4 monsteractivate blockplayers blockeverything";

/// In Hexen's format, a 3D floor may keep the rest of its tag in its last argument.
pub(crate) fn has_tag_high_byte(line: &Line) -> bool {
    line.special == SECTOR_SET_3D_FLOOR && line.args[1] & floor_3d::LAST_ARGUMENT_IS_LINE_ID == 0
}

/// Whether a slot of the line's front may hold a colour, an alpha or the name of a table.
pub(super) fn holds_data(special: i32, slot: Slot) -> bool {
    matches!(
        (special, slot),
        (STATIC_INIT | TRANSFER_HEIGHTS, _) | (SECTOR_SET_3D_FLOOR, Slot::Upper) | (TRANSLUCENT_LINE, Slot::Middle)
    )
}
