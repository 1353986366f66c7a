//! A class with its ancestors: the properties that they add up to, and the states that it goes through.

use super::{
    ActorDef, ActorFlags, ActorFrame, Animation, ThingCategory,
    body::{Action, Body, Scope, Target},
};
use crate::{Name, limits};

/// A state: the place of its class in the lineage, and its index there.
type StateId = (usize, usize);

/// The class itself comes first. Each has its name.
pub(super) struct Lineage<'a>(pub(super) Vec<(Name, &'a Body)>);

impl Lineage<'_> {
    /// Also returns the classes that it may put in its own place, the likeliest first.
    pub(super) fn definition(&self) -> (ActorDef, Vec<Name>) {
        let mut actor = ActorDef::default();
        self.0.iter().rev().for_each(|(_, body)| body.properties.apply_to(&mut actor));
        actor.lineage = self.0.iter().map(|(name, _)| name.clone()).collect();
        // A flaw in an ancestor does no harm to a class that has its own states.
        let needed = self.0.iter().position(|(_, body)| body.labels.contains_key(&Name::new("Spawn")));
        actor.flaw =
            self.0.iter().take(needed.map_or(usize::MAX, |index| index + 1)).find_map(|(_, body)| body.flaw.clone());
        let mut spawned = Vec::new();
        if actor.flaw.is_none() {
            actor.animation = self.animation("Spawn", &mut spawned).unwrap_or_default();
            actor.dormant_animation = self.animation("Inactive", &mut Vec::new());
        }
        if actor.flags.intersects(ActorFlags::ISMONSTER | ActorFlags::COUNTKILL) {
            actor.category = ThingCategory::Monster;
        } else if actor.category == ThingCategory::Other && actor.has_sprite() {
            actor.category = ThingCategory::Decoration;
        } else if actor.category == ThingCategory::Other && !spawned.is_empty() {
            actor.category = ThingCategory::Effect;
        }
        if actor.is_a("RandomSpawner") {
            spawned = self.drops();
        } else if actor.animation.timing().0.is_some() {
            // It keeps giving them off.
            spawned.clear();
        }
        (actor, spawned)
    }

    fn drops(&self) -> Vec<Name> {
        let lists = self.0.iter().map(|(_, body)| &body.properties.drops);
        let mut drops = lists.into_iter().find(|drops| !drops.is_empty()).cloned().unwrap_or_default();
        drops.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        drops.into_iter().map(|(class, _)| class).collect()
    }

    /// `None` if no class has the label.
    fn animation(&self, label: &str, spawned: &mut Vec<Name>) -> Option<Animation> {
        let label = Name::new(label);
        self.0.iter().find(|(_, body)| body.labels.contains_key(&label))?;
        let first = self.find(0, &Target::Label { scope: Scope::Own, label, offset: 0 });
        let mut sprite = Name::default();
        let mut letter = 'A';
        // The state that a thing starts in does not run its action that first time, unless it says `NoDelay`.
        let enter = |&((class, index), is_first): &(StateId, bool), animation: &mut Animation| {
            let state = self.0[class].1.states.get(index)?;
            sprite = state.sprite.clone().unwrap_or(sprite.clone());
            letter = state.letter.unwrap_or(letter);
            let jump = match state.action.as_ref().filter(|_| !is_first || state.has_no_delay) {
                Some(Action::Jump(target)) => self.find(class, target),
                Some(Action::Skip(count)) => Some((class, index.saturating_add(*count))),
                Some(Action::Spawn(name)) => {
                    spawned.push(name.clone());
                    None
                }
                None => None,
            };
            if jump.is_none() {
                let frame =
                    ActorFrame { lights: state.lights.clone(), ..ActorFrame::new(&sprite, letter, state.is_bright) };
                animation.add(frame, state.tics);
            }
            Some((jump.or_else(|| self.find(class, &state.next))?, false))
        };
        let has_action =
            |(class, index): StateId| self.0[class].1.states.get(index).is_some_and(|s| s.action.is_some());
        Some(Animation::follow(first.map(|state| (state, has_action(state))), enter))
    }

    /// The state that a target leads to, as seen from one of the classes.
    fn find<'t>(&'t self, mut class: usize, mut target: &'t Target) -> Option<StateId> {
        let mut offsets = 0usize;
        // A label may lead straight to another, and those may form a circle.
        for _ in 0..limits::ANCESTORS {
            let (scope, label, offset) = match target {
                Target::Stop => return None,
                Target::State(index) => return Some((class, index.saturating_add(offsets))),
                Target::Label { scope, label, offset } => (scope, label, offset),
            };
            let start = match scope {
                Scope::Own => class,
                Scope::Parent => class + 1,
                Scope::Class(name) => self.0.iter().position(|(other, _)| other == name)?,
                Scope::Thing => 0,
            };
            let mut classes = self.0.iter().enumerate().skip(start);
            (class, target) = classes.find_map(|(index, (_, body))| Some((index, body.labels.get(label)?)))?;
            offsets = offsets.saturating_add(*offset);
        }
        None
    }
}
