//! The arguments of portals, and the things that take part in them.

/// The second argument of ZDoom's `Sector_SetPortal` and of SRB2's sector portal, which both took from Eternity.
pub(crate) mod sector_type {
    /// Between two lines.
    pub(crate) const ANCHORED: i32 = 0;
    pub(crate) const COPIED: i32 = 1;
    pub(crate) const SKYBOX: i32 = 2;
    pub(crate) const FIXED_PLANE: i32 = 3;
    pub(crate) const HORIZON: i32 = 4;
    pub(crate) const COPIED_TO_LINE: i32 = 5;
    /// Anchored, and a player can pass.
    pub(crate) const LINKED: i32 = 6;
    // SRB2's own.
    pub(crate) const TO_SECTOR: i32 = 7;
    pub(crate) const TO_THING: i32 = 8;
}

/// The third.
pub(crate) mod sector_planes {
    pub(crate) const FLOOR: i32 = 0;
    pub(crate) const CEILING: i32 = 1;
}

/// The fourth, for an anchored portal: this line is at the place that is seen.
pub(crate) const FAR_ANCHOR: i32 = 1;

/// The third argument of `Line_SetPortal`.
pub(crate) mod line_type {
    pub(crate) const VISUAL: i32 = 0;
    pub(crate) const LINKED: i32 = 3;
    /// A linked pair that shares one id. The first argument is 0 on one line and 1 on the other.
    pub(crate) const ETERNITY: i32 = 4;
}

/// The fourth.
pub(crate) mod line_alignment {
    pub(crate) const FLOORS: i32 = 1;
    pub(crate) const CEILINGS: i32 = 2;
}

/// ZDoom's editor numbers.
pub(crate) mod thing {
    pub(crate) const SECURITY_CAMERA: i32 = 9025;
    pub(crate) const AIMING_CAMERA: i32 = 9073;
    /// It stands in the upper room, and opens its floor.
    pub(crate) const UPPER_STACK: i32 = 9077;
    pub(crate) const LOWER_STACK: i32 = 9078;
    pub(crate) const SKY_VIEWPOINT: i32 = 9080;
    pub(crate) const SKY_PICKER: i32 = 9081;
    /// The viewpoint of a `Sector_SetPortal` skybox.
    pub(crate) const ETERNITY_SKY_VIEWPOINT: i32 = 9083;
}

/// Bits of a sky picker's second argument.
pub(crate) mod picker {
    pub(crate) const NOT_FLOOR: i32 = 1;
    pub(crate) const NOT_CEILING: i32 = 2;
}
