//! What each thing is, where it is at a tic, and how it looks there.

mod billboard;
mod filter;
mod index;
mod kind;
mod lights;
mod models;
mod overhang;
mod position;
mod recolouring;
mod scripted;

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use wadscope_wad::{ActorDef, ActorFlags, Actors, Journal, SectorId, TextureId, ThingId};

pub(super) use self::index::ThingIndex;
pub use self::{
    billboard::{Billboard, Look},
    filter::{Mode, ThingFilter},
    models::ModelId,
    overhang::Overhang,
    recolouring::Recolouring,
};
use self::{index::MOST_NEIGHBOURS, kind::ThingKind};
use super::World;
use crate::{dialect::Source, model::Model, specials::srb2::items::Pattern};

/// A world's things, at the tic that its simulation has reached.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Things<'a> {
    pub(super) model: &'a Model,
    pub(super) authored: &'a Journal,
    pub(super) index: &'a ThingIndex,
}

impl World {
    /// Changes what the editor numbers stand for, as SRB2's Lua does while it loads.
    pub fn redefine_things(&mut self, change: impl FnOnce(&mut Actors)) {
        change(&mut self.things.actors);
        self.things.fill(Source::of(&self.model, &self.authored));
    }
}

impl<'a> Things<'a> {
    pub(crate) fn kind(&self, thing: ThingId) -> &'a ThingKind {
        self.index.kind(thing)
    }

    fn pattern(&self, thing: ThingId) -> Option<&'a Pattern> {
        self.index.patterns.get(&thing)
    }

    /// Whether it stands for a row or circle of items, which may lie far from it.
    pub fn is_pattern(&self, thing: ThingId) -> bool {
        self.pattern(thing).is_some()
    }

    /// Whether it is turned over. A circle is the same either way up.
    fn is_flipped(&self, thing: ThingId) -> bool {
        self.model.rules.things.is_flipped(&self.model.map.things[thing])
            && !self.pattern(thing).is_some_and(Pattern::is_circle)
    }

    /// Every kind of thing that the game and the project define.
    pub fn actors(&self) -> &'a Actors {
        &self.index.actors
    }

    /// With the style that the thing's own fields give it. `None` if nothing has its editor number.
    pub fn definition(&self, thing: ThingId) -> Option<&'a ActorDef> {
        let kind = self.kind(thing);
        kind.is_known.then_some(&kind.actor)
    }

    /// What editors call it, or else its class.
    pub fn name(&self, thing: ThingId) -> Option<&'a str> {
        self.definition(thing).map(|actor| actor.title.unwrap_or(&actor.class))
    }

    /// The sector that a thing is seen in; `None` in the void.
    pub fn sector(&self, thing: ThingId) -> Option<SectorId> {
        self.index.placed[thing].sector
    }

    /// The other sectors that a thing's picture reaches into; `None` if they are too many to list.
    pub(crate) fn neighbours(&self, thing: ThingId) -> Option<&'a [SectorId]> {
        Some(&self.index.placed[thing].neighbours[..])
            .filter(|sectors| sectors.len() <= MOST_NEIGHBOURS && !self.is_pattern(thing))
    }

    /// Every sprite that the map's things can show.
    pub fn sprites(&self) -> impl Iterator<Item = TextureId> + use<'a> {
        self.index.kinds.iter().flat_map(ThingKind::sprites)
    }

    /// It grows whenever there may be new [sprites](Self::sprites).
    pub fn revision(&self) -> usize {
        self.index.kinds.len()
    }

    /// Why its definition or its model could not be read.
    pub fn flaw(&self, thing: ThingId) -> Option<&'a str> {
        let kind = self.kind(thing);
        kind.actor.flaw.as_deref().or(kind.model_flaw.as_deref())
    }

    /// Whether any thing moves, or changes its picture or its light, as tics pass.
    pub(super) fn ever_change(&self) -> bool {
        let things = &self.model.map.things;
        self.index.kinds.iter().any(ThingKind::ever_changes)
            || things.entries().any(|(id, thing)| self.model.rules.things.height(thing) != 0.0 && self.falls(id))
    }

    /// The last thing of an editor number. Doom starts the player at the last start; earlier ones are voodoo dolls.
    pub(crate) fn last_of(&self, editor_number: i32) -> Option<ThingId> {
        let mut things = self.model.map.things.entries();
        things.rfind(|(_, thing)| self.model.rules.things.editor_number(thing) == editor_number).map(|(id, _)| id)
    }

    /// The tics since it came into the map.
    fn age(&self, thing: ThingId) -> u32 {
        self.model.scrolled_tics.saturating_sub(self.index.placed[thing].born_at)
    }

    /// The index of the frame that a thing shows; `None` once its states have ended.
    ///
    /// The games cut the first frame short at random, so that a row of torches does not flicker in step.
    fn frame(&self, thing: ThingId, kind: &ThingKind) -> Option<usize> {
        let ActorDef { animation, flags, .. } = &kind.actor;
        let cut = if flags.contains(ActorFlags::SYNCHRONIZED) { 0.0 } else { noise(thing) };
        animation.index_at(self.age(thing).saturating_add((cut * f64::from(animation.first_tics())) as u32))
    }
}

/// From 0 up to 1. It stands in for the games' random numbers, and is the same on every run.
fn noise(seed: impl Hash) -> f64 {
    let hash = FxBuildHasher.hash_one(FxBuildHasher.hash_one(seed));
    f64::from(hash as u16) / (f64::from(u16::MAX) + 1.0)
}
