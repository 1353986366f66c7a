//! How a special moves a polyobject, or changes its look.

use glam::DVec2;

use super::Duration;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum PolyobjectAction {
    Move(PolyobjectMove),
    Stop,
    /// It goes this far for each unit that the floor or the ceiling of the line's front sector rises.
    FollowHeights {
        slide: DVec2,
        degrees: f64,
    },
    Follow(Route),
    /// `None` leaves that as it is.
    Show {
        shown: Option<bool>,
        solid: Option<bool>,
    },
    Fade {
        alpha: f64,
        is_relative: bool,
        duration: Duration,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PolyobjectMove {
    pub(crate) way: Way,
    /// Map units or degrees a tic. A negative one goes the other way.
    pub(crate) speed: f64,
    /// A door waits for this many tics, and comes back.
    pub(crate) wait: Option<u32>,
    /// It starts even if the polyobject is moving, and adds to that motion.
    pub(crate) overrides: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Way {
    Slide(DVec2),
    /// Degrees anticlockwise; infinite for ever.
    Turn(f64),
    ToPoint(DVec2),
    /// By its id.
    ToThing(i32),
}

/// A journey along a sequence of SRB2's waypoints.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Route {
    pub(crate) sequence: i32,
    pub(crate) speed: f64,
    pub(crate) end: RouteEnd,
    pub(crate) is_reversed: bool,
    /// It does what `end` says every time, and not just once.
    pub(crate) loops: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum RouteEnd {
    Stop,
    /// On to the first waypoint.
    Wrap,
    ComeBack,
}
