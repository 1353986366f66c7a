//! Where a teleporter leads, and what it does to whoever it takes.

use glam::IVec3;

use super::{
    srb2,
    things::{ThingRole, ThingTable},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Teleport {
    pub(crate) to: Arrival,
    pub(crate) heading: Heading,
    pub(crate) keeps_speed: bool,
    /// Over the floor.
    pub(crate) keeps_height: bool,
    /// The player does not stand stunned on arrival.
    pub(crate) is_silent: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Arrival {
    /// A destination with this id in a sector with this tag. An id of 0 matches any, and then the tag must match.
    Thing {
        id: i32,
        sector_tag: i32,
    },
    /// In front of another line, or if `is_reversed` behind it.
    Line {
        id: i32,
        is_reversed: bool,
    },
    Offset(IVec3),
}

/// Which way a player faces afterwards.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Heading {
    OfDestination,
    Kept,
    /// Crossing the line squarely comes out facing as the destination does.
    Relative,
    /// Boom turns by the same angle, but the wrong way round.
    AsInBoom,
}

impl Teleport {
    pub(super) fn plain(to: Arrival) -> Self {
        Self { to, heading: Heading::OfDestination, keeps_speed: false, keeps_height: false, is_silent: false }
    }

    pub(super) fn silent(to: Arrival, heading: Heading) -> Self {
        Self { to, heading, keeps_speed: true, keeps_height: true, is_silent: true }
    }

    pub(super) fn to_line(id: i32, is_reversed: bool) -> Self {
        Self::silent(Arrival::Line { id, is_reversed }, Heading::Relative)
    }
}

impl ThingTable {
    pub(crate) fn is_teleport_destination(self, editor_number: i32) -> bool {
        match self {
            Self::Srb2 => editor_number == srb2::thing::TELEPORT_DESTINATION,
            _ => self.role(editor_number) == Some(ThingRole::TeleportDestination),
        }
    }
}
