//! What is known of the light on one chunk's surfaces, and on the things in its sector.

use std::sync::{Mutex, PoisonError};

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use wadscope_wad::ThingId;

use super::{
    lit_surface::LitSurface,
    lit_thing::LitThing,
    source::{Revision, Source, SourceId, Sources},
};
use crate::{
    model::Paint,
    world::{Chunk, World},
};

/// A source that may reach a chunk.
struct NearbySource {
    id: SourceId,
    /// With these at hand, a thing in a wide sector passes over most sources without looking them up.
    position: DVec3,
    radius: f64,
    /// Its exposures have been looked for.
    is_traced: bool,
}

#[derive(Default)]
pub(super) struct LitChunk {
    nearby: Vec<NearbySource>,
    /// One for each of the chunk's surfaces, once it has been in sight.
    pub(super) surfaces: Vec<LitSurface>,
    /// A source has come or gone since it was last in sight.
    pub(super) needs_tracing: bool,
    /// Of the lights, when it was last in sight.
    revision: Revision,
    /// The answers that [`Self::light_on`] has given since its lights last changed.
    things: Mutex<FxHashMap<ThingId, (LitThing, [Vec3; 2])>>,
}

impl LitChunk {
    pub(super) fn sources(&self) -> impl Iterator<Item = SourceId> {
        self.nearby.iter().map(|near| near.id)
    }

    pub(super) fn add_source(&mut self, id: SourceId, source: &Source) {
        self.nearby.push(NearbySource { id, position: source.position, radius: source.radius, is_traced: false });
        self.needs_tracing = true;
    }

    /// Forgets the sources that are no more. Returns whether any is left.
    pub(super) fn keep_only(&mut self, sources: &Sources) -> bool {
        self.nearby.retain(|near| sources.contains_key(&near.id));
        self.needs_tracing = true;
        !self.nearby.is_empty()
    }

    pub(super) fn forget_surfaces(&mut self) {
        self.surfaces.clear();
        self.nearby.iter_mut().for_each(|near| near.is_traced = false);
        self.needs_tracing = true;
    }

    /// Notices what has become of its lights. So one that flickers out of sight costs nothing.
    pub(super) fn catch_up(&mut self, sources: &Sources, now: Revision) {
        let since = std::mem::replace(&mut self.revision, now);
        if self.needs_tracing || (since != now && self.sources().any(|source| sources[&source].changed > since)) {
            self.surfaces.iter_mut().for_each(|surface| surface.catch_up(sources, since));
            self.things = Mutex::default();
        }
    }

    /// Finds what each new source can see of the surfaces.
    pub(super) fn trace(&mut self, world: &World, chunk: Chunk, sources: &Sources) {
        let surfaces = world.surfaces(chunk);
        self.surfaces.resize_with(surfaces.len(), LitSurface::default);
        for near in self.nearby.iter_mut().filter(|near| !near.is_traced) {
            near.is_traced = true;
            let source = &sources[&near.id];
            for (surface, lit) in surfaces.iter().zip(&mut self.surfaces) {
                if !matches!(surface.paint, Paint::Sky(_) | Paint::Fog)
                    && let Some(exposure) = source.exposure(world, surface)
                {
                    lit.expose(near.id, exposure);
                }
            }
        }
        self.surfaces.iter_mut().for_each(LitSurface::measure);
        self.needs_tracing = false;
    }

    pub(super) fn light_on(&self, world: &World, thing: &LitThing, sources: &Sources, now: Revision) -> [Vec3; 2] {
        let light_at = |sample: DVec3| {
            let in_range = |near: &&NearbySource| near.position.distance_squared(sample) < near.radius.powi(2);
            let nearby = self.nearby.iter().filter(in_range);
            nearby.map(|near| thing.light_at(sample, &sources[&near.id], world)).sum::<Vec3>()
        };
        let mut answers = self.things.lock().unwrap_or_else(PoisonError::into_inner);
        match answers.get(&thing.thing) {
            Some((asked, light)) if asked == thing && self.revision == now => *light,
            _ => {
                let light = thing.samples().map(light_at);
                answers.insert(thing.thing, (*thing, light));
                light
            }
        }
    }
}
