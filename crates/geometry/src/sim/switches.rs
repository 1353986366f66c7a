//! Switches change their texture when they are used.

use std::collections::BTreeMap;

use wadscope_wad::{Face, LineId, Slot};

use crate::world::World;

/// A switch that can be used again pops back after this long.
const BUTTON_TICS: u32 = 35;

#[derive(Default)]
pub(super) struct Switches {
    /// Those whose textures are still to change.
    flipped: Vec<LineId>,
    /// The tics until each button pops back.
    pressed: BTreeMap<LineId, u32>,
}

impl Switches {
    pub(super) fn is_busy(&self) -> bool {
        !self.pressed.is_empty()
    }

    pub(super) fn flip(&mut self, line: LineId, pops_back: bool) {
        if !pops_back || self.pressed.insert(line, BUTTON_TICS).is_none() {
            self.flipped.push(line);
        }
    }

    pub(super) fn step(&mut self) {
        self.pressed.retain(|line, tics| {
            *tics -= 1;
            self.flipped.extend((*tics == 0).then_some(*line));
            *tics > 0
        });
    }

    /// The first of the front's upper, middle and lower texture that is a switch becomes its other half.
    pub(super) fn settle(&mut self, world: &mut World) {
        for line in self.flipped.drain(..) {
            let Some(front) = world.map().lines[line].facing(Face::Front) else { continue };
            let other_half =
                |slot| Some((slot, world.textures().switched(world.map().sides[front.side].texture(slot)?)?));
            if let Some((slot, name)) = Slot::ALL.into_iter().find_map(other_half) {
                world.play_with(|map, journal| journal.side_mut(map, front.side).set_texture(slot, Some(name)));
            }
        }
    }
}
