//! The numbers of Sonic Robo Blast 2, as its UDMF maps have them.

pub(crate) mod actions;
pub(crate) mod binary;
pub(crate) mod fof;
pub(crate) mod items;
pub(crate) mod lights;

use wadscope_wad::{Face, PlaneKind};

pub(crate) const SECTOR_PORTAL: i32 = 6;
pub(crate) const ALIGN_FLATS: i32 = 7;
pub(crate) const POLYOBJECT_FIRST_LINE: i32 = 20;
pub(crate) const LINE_PORTAL: i32 = 40;
pub(crate) const HORIZON: i32 = 41;
pub(crate) const FAKE_FLOOR: i32 = 63;
pub(crate) const SCROLL_WALL: i32 = 500;
pub(crate) const SCROLL_TAGGED_WALLS: i32 = 502;
pub(crate) const SCROLL_PLANES: i32 = 510;
pub(crate) const TRANSFER_PLANE_LIGHT: i32 = 600;
pub(crate) const PULSE_LIGHT: i32 = 602;
pub(crate) const FLICKER_LIGHT: i32 = 603;
pub(crate) const BLINK_LIGHT: i32 = 604;
pub(crate) const COLORMAP: i32 = 606;
pub(crate) const SLOPE_TO_LINE: i32 = 700;
pub(crate) const SLOPE_THROUGH_THINGS: i32 = 704;
pub(crate) const COPY_SLOPE: i32 = 720;
pub(crate) const WAVING_POLYOBJECT: i32 = 30;
pub(crate) const MOVE_SLOPE_VERTEX: i32 = 799;

/// Whether a tag reaches every sector or line. Tags have 16 bits, and a binary map's are read without a sign.
pub(crate) fn is_global_tag(tag: i32) -> bool {
    tag as i16 == -1
}

/// Bits of the fifth argument of `BLINK_LIGHT`.
pub(crate) mod blink {
    pub(crate) const USES_OWN_LIGHT: i32 = 1;
    pub(crate) const IN_STEP: i32 = 2;
}

/// The argument that says which planes a special acts on.
pub(crate) mod planes {
    pub(crate) const FLOOR: i32 = 0;
    pub(crate) const CEILING: i32 = 1;
    pub(crate) const BOTH: i32 = 2;
}

pub(crate) fn planes_named_by(argument: i32) -> &'static [PlaneKind] {
    match argument {
        planes::FLOOR => &[PlaneKind::Floor],
        planes::CEILING => &[PlaneKind::Ceiling],
        _ => &PlaneKind::BOTH,
    }
}

/// The argument that says which sides of a line a special acts on.
pub(crate) mod faces {
    pub(crate) const FRONT: i32 = 0;
    pub(crate) const BACK: i32 = 1;
    pub(crate) const BOTH: i32 = 2;
}

pub(crate) fn faces_named_by(argument: i32) -> &'static [Face] {
    match argument {
        faces::FRONT => &[Face::Front],
        faces::BACK => &[Face::Back],
        _ => &Face::BOTH,
    }
}

/// The arguments of the scrollers.
pub(crate) mod scroll {
    /// The third of `SCROLL_PLANES`.
    pub(crate) const THINGS_ONLY: i32 = 2;
    /// Bits of the last argument: it is accelerated, or else displaced, by the front sector's heights.
    pub(crate) const BY_HEIGHTS: i32 = 1 | 2;
    pub(crate) const ACCELERATIVE: i32 = 1;
}

/// The arguments of `SLOPE_TO_LINE`.
pub(crate) mod slope {
    // The first is for the floor, and the second for the ceiling.
    pub(crate) const NEITHER: i32 = 0;
    pub(crate) const FRONT: i32 = 1;
    pub(crate) const BACK: i32 = 2;
    // Bits of the third. The first is also one of the last argument of `SLOPE_THROUGH_THINGS`.
    pub(crate) const DYNAMIC: i32 = 2;
    pub(crate) const COPY_TO_OTHER_SIDE: i32 = 4;

    // Bits of the last argument of `COPY_SLOPE`.
    pub(crate) const FLOOR_TO_BACK: i32 = 1;
    pub(crate) const FLOOR_TO_FRONT: i32 = 2;
    pub(crate) const CEILING_TO_BACK: i32 = 4;
    pub(crate) const CEILING_TO_FRONT: i32 = 8;
}

/// Bits of the fourth argument of `POLYOBJECT_FIRST_LINE`.
pub(crate) mod polyobject {
    pub(crate) const NO_INNER_SIDES: i32 = 1;
    pub(crate) const INTANGIBLE: i32 = 2;
    pub(crate) const NO_PLANES: i32 = 8;
    pub(crate) const SPLAT: i32 = 64;
}

pub(crate) mod thing {
    pub(crate) const MATCH_START: i32 = 33;
    pub(crate) const RED_TEAM_START: i32 = 34;
    pub(crate) const BLUE_TEAM_START: i32 = 35;
    pub(crate) const SLOPE_VERTEX: i32 = 750;
    pub(crate) const TELEPORT_DESTINATION: i32 = 751;
    pub(crate) const WAYPOINT: i32 = 753;
    pub(crate) const POLYOBJECT_ANCHOR: i32 = 760;
    pub(crate) const POLYOBJECT_SPAWN: i32 = 761;
    pub(crate) const POLYOBJECT_CRUSHING_SPAWN: i32 = 762;
    pub(crate) const SKYBOX_VIEWPOINT: i32 = 780;
    pub(crate) const HOOPS: &[i32] = &[1705, 1713];
}

/// SRB2's own line flags, by their bits in a binary map.
#[derive(Debug, Clone, Copy)]
pub(crate) enum LineFlag {
    SkewSteps = 5,
    NoClimb = 6,
    NoSkew = 7,
    PegMiddle = 8,
    SolidMiddle = 9,
    WrapMiddle = 10,
    NetOnly = 11,
    NoNet = 12,
    Effect6 = 13,
    Bouncy = 14,
    Transfer = 15,
}

impl LineFlag {
    pub(crate) fn udmf_key(self) -> &'static str {
        match self {
            Self::SkewSteps => "skewtd",
            Self::NoClimb => "noclimb",
            Self::NoSkew => "noskew",
            Self::PegMiddle => "midpeg",
            Self::SolidMiddle => "midsolid",
            Self::WrapMiddle => "wrapmidtex",
            Self::NetOnly => "netonly",
            Self::NoNet => "nonet",
            Self::Effect6 => "effect6",
            Self::Bouncy => "bouncy",
            Self::Transfer => "transfer",
        }
    }
}

pub(super) const FLAG_BIT_NAMES: &str =
    "skewtd noclimb noskew midpeg midsolid wrapmidtex netonly nonet effect6 bouncy transfer";
