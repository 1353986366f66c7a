use wadscope_wad::{Face, LineId, ThingId};

use crate::{specials::acs, world::World};

/// Who set a special off, and where.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Activator {
    pub line: Option<LineId>,
    /// The face of the line that it came from.
    pub face: Face,
    /// The walker, or in flight the camera. Only a player is teleported.
    pub is_player: bool,
    /// The thing that a script has made its activator.
    pub(super) thing: Option<ThingId>,
}

impl Activator {
    /// The map itself, as it starts.
    pub const MAP: Self = Self { line: None, face: Face::Front, is_player: false, thing: None };
    pub const PLAYER: Self = Self { is_player: true, ..Self::MAP };

    pub fn at(self, line: LineId, face: Face) -> Self {
        Self { line: Some(line), face, ..self }
    }
}

/// One of ZDoom's specials that has been set off, and that the simulation leaves to its owner: a script's, say.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Triggered {
    pub special: i32,
    pub args: [i32; 5],
    pub activator: Activator,
}

impl Triggered {
    pub(super) fn of_line(world: &World, line: LineId, activator: Activator) -> Option<Self> {
        let (special, args) = world.invocation_of(line)?;
        acs::is_for_the_machine(special).then_some(Self { special, args, activator })
    }
}
