//! What is known of the light on one chunk's surfaces, and on the things in its sector.

use std::sync::{Mutex, PoisonError};

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use wadscope_wad::ThingId;

use super::{
    lit_surface::LitSurface,
    source::{Revision, Source, SourceId, Sources},
    standing::Standing,
};
use crate::{
    model::Paint,
    world::{Chunk, World},
};

/// A source that may reach a chunk.
struct Visitor {
    source: SourceId,
    /// With these at hand, a thing in a wide sector passes over most sources without looking them up.
    position: DVec3,
    radius: f64,
    /// Its exposures have been looked for.
    is_traced: bool,
}

#[derive(Default)]
pub(super) struct LitChunk {
    visitors: Vec<Visitor>,
    /// One for each of the chunk's surfaces, once it has been in sight.
    pub(super) surfaces: Vec<LitSurface>,
    /// A source has come or gone since it was last in sight.
    pub(super) needs_tracing: bool,
    /// Of the lights, when it was last in sight.
    revision: Revision,
    /// The answers that [`Self::light_on`] has given since its lights last changed.
    things: Mutex<FxHashMap<ThingId, (Standing, [Vec3; 2])>>,
}

impl LitChunk {
    pub(super) fn sources(&self) -> impl Iterator<Item = SourceId> {
        self.visitors.iter().map(|visitor| visitor.source)
    }

    pub(super) fn add_source(&mut self, id: SourceId, source: &Source) {
        self.visitors.push(Visitor { source: id, position: source.position, radius: source.radius, is_traced: false });
        self.needs_tracing = true;
    }

    /// Forgets the sources that are no more. Returns whether any is left.
    pub(super) fn keep_only(&mut self, sources: &Sources) -> bool {
        self.visitors.retain(|visitor| sources.contains_key(&visitor.source));
        self.needs_tracing = true;
        !self.visitors.is_empty()
    }

    pub(super) fn forget_surfaces(&mut self) {
        self.surfaces.clear();
        self.visitors.iter_mut().for_each(|visitor| visitor.is_traced = false);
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
        for visitor in self.visitors.iter_mut().filter(|visitor| !visitor.is_traced) {
            visitor.is_traced = true;
            let source = &sources[&visitor.source];
            for (surface, lit) in surfaces.iter().zip(&mut self.surfaces) {
                if !matches!(surface.paint, Paint::Sky(_) | Paint::Fog)
                    && let Some(exposure) = source.exposure(world, surface)
                {
                    lit.expose(visitor.source, exposure);
                }
            }
        }
        self.surfaces.iter_mut().for_each(LitSurface::measure);
        self.needs_tracing = false;
    }

    pub(super) fn light_on(&self, world: &World, thing: &Standing, sources: &Sources, now: Revision) -> [Vec3; 2] {
        let light_at = |sample: DVec3| {
            let in_range = |visitor: &&Visitor| visitor.position.distance_squared(sample) < visitor.radius.powi(2);
            let visitors = self.visitors.iter().filter(in_range);
            visitors.map(|visitor| thing.light_at(sample, &sources[&visitor.source], world)).sum::<Vec3>()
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
