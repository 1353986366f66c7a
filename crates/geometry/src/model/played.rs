//! Which of a map's effects play has changed. They outlast lowering the specials again, and end with a reset.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use wadscope_wad::{LineId, SectorId};

use super::{Blend, MapEffects, ScrollTarget, Scrolling};
use crate::specials::LightCycle;

#[derive(Default)]
pub(crate) struct Played {
    /// Indices into [`MapEffects::polyobjects`].
    pub(crate) polyobjects: BTreeSet<usize>,
    /// Indices into [`MapEffects::floors_3d`].
    pub(crate) floors_3d: BTreeSet<usize>,
    pub(crate) colormaps: BTreeSet<SectorId>,
    pub(crate) blends: BTreeMap<LineId, Blend>,
    /// These take the place of the steady scrollers.
    pub(crate) scrollers: FxHashMap<ScrollTarget, Scrolling>,
    /// These take the place of the sectors' own light effects.
    pub(crate) lights: BTreeMap<SectorId, PlayedLight>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum PlayedLight {
    Steady,
    Cycling { cycle: LightCycle, since_tic: u32 },
}

impl Played {
    /// Whether any surface is built otherwise because of it.
    pub(crate) fn changes_surfaces(&self) -> bool {
        !(self.polyobjects.is_empty()
            && self.floors_3d.is_empty()
            && self.colormaps.is_empty()
            && self.blends.is_empty()
            && self.scrollers.is_empty())
    }
}

impl MapEffects {
    /// Takes over all that play had changed in `old`, which was lowered from the same map before an edit.
    pub(crate) fn keep_play_of(&mut self, old: &mut Self) {
        let mut played = std::mem::take(&mut old.played);
        played.polyobjects.retain(|&index| {
            let before = &old.polyobjects[index];
            let same = self.polyobjects.get_mut(index).filter(|object| object.lines == before.lines);
            same.map(|object| object.clone_from(before)).is_some()
        });
        played.floors_3d.retain(|&index| {
            let before = &old.floors_3d[index];
            let same = self.floors_3d.get_mut(index).filter(|floor| floor.line == before.line);
            same.map(|floor| floor.clone_from(before)).is_some()
        });
        for &sector in &played.colormaps {
            self.recolour(sector, |_| *old.colormap_of(sector));
        }
        for (line, blend) in &played.blends {
            self.line_mut(*line).blend = Some(*blend);
        }
        self.played = played;
    }
}
