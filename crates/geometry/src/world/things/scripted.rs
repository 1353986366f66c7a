//! The things that scripts spawn, change and remove. A thing keeps its number for good: a removed one is only marked,
//! and the next one to be spawned may take the place of an earlier spawned one.

use wadscope_wad::{ActorStyle, Name, Thing, ThingId, Value};

use super::index::{ActorRef, KindKey};
use crate::{dialect::Source, limits, world::World};

impl World {
    /// The height of `thing` is from zero. `None` if there is no such class, or no room for more things.
    pub(crate) fn spawn_thing(&mut self, class: &Name, mut thing: Thing) -> Option<ThingId> {
        let model = &mut self.model;
        let index = &mut self.things;
        let is_full = model.map.things.len() - self.originals.thing_count >= limits::SPAWNED_THINGS;
        if is_full && index.vacant.is_empty() {
            return None;
        }
        thing.fields.set("absolutez", Value::Flag(true));
        let key = KindKey::plain(index.class_named(class)?);
        let mut placed = index.place_anew(Source::of(model, &self.authored), &thing, key);
        placed.born_at = model.scrolled_tics;
        placed.is_spawned = true;
        let id = match index.vacant.pop() {
            Some(id) => {
                model.map.things[id] = thing;
                index.placed[id] = placed;
                id
            }
            None => {
                index.placed.push(placed);
                model.map.things.push(thing)
            }
        };
        index.note_light(id);
        Some(id)
    }

    pub(crate) fn remove_thing(&mut self, id: ThingId) {
        let placed = &mut self.things.placed[id];
        if !std::mem::replace(&mut placed.is_removed, true) && placed.is_spawned {
            self.things.vacant.push(id);
        }
    }

    pub(crate) fn script_thing(&mut self, id: ThingId, change: impl FnOnce(&mut Thing)) {
        self.keep_original(id);
        change(&mut self.model.map.things[id]);
        self.place_again(id, self.things.placed[id].key);
    }

    pub(crate) fn set_thing_dormant(&mut self, id: ThingId, is_dormant: bool) {
        self.keep_original(id);
        self.place_again(id, KindKey { is_dormant, ..self.things.placed[id].key });
    }

    pub(crate) fn set_thing_style(&mut self, id: ThingId, style: ActorStyle) {
        self.keep_original(id);
        self.place_again(id, KindKey { style: Some(style), ..self.things.placed[id].key });
    }

    fn keep_original(&mut self, id: ThingId) {
        if !self.things.placed[id].is_spawned {
            self.originals.things.entry(id).or_insert_with(|| self.model.map.things[id].clone());
        }
    }

    fn place_again(&mut self, id: ThingId, key: KindKey) {
        let model = &self.model;
        let mut placed = self.things.place_anew(Source::of(model, &self.authored), &model.map.things[id], key);
        let old = &self.things.placed[id];
        // Its animation starts again when it is switched.
        placed.born_at = if key.is_dormant == old.key.is_dormant { old.born_at } else { model.scrolled_tics };
        placed.is_spawned = old.is_spawned;
        placed.is_removed = old.is_removed;
        placed.bridge = old.bridge;
        self.things.placed[id] = placed;
        self.things.note_light(id);
    }

    pub(in crate::world) fn rewind_things(&mut self) {
        for id in self.model.map.things.ids() {
            match self.things.placed[id].key.actor {
                ActorRef::Class(_) => self.remove_thing(id),
                ActorRef::EditorNumber(_) => self.things.placed[id].is_removed = false,
            }
        }
        for (id, thing) in std::mem::take(&mut self.originals.things) {
            let key = KindKey::of(&self.model.rules, &thing);
            self.model.map.things[id] = thing;
            self.place_again(id, key);
            self.things.placed[id].born_at = 0;
        }
    }
}
