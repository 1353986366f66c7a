//! Point lights and their shadows, as a lightmap for each surface that they fall on.
//!
//! A pixel then pays one lookup, however many lights there are. Nothing here depends on an eye, and nothing is worked
//! out until it is in sight, nor again until it changes. `docs/lights.md` gives the steps.

mod bearings;
mod coverage;
mod exposure;
mod falloff;
mod grid;
mod lightmap;
mod lit_chunk;
mod lit_surface;
mod lit_thing;
mod occluders;
mod source;
mod sum;

use std::hash::{Hash, Hasher};

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHasher};

pub use self::lightmap::Lightmap;
use self::{
    lit_chunk::LitChunk,
    lit_thing::LitThing,
    source::{History, Lights, Place, Revision, Source, SourceId, Sources, largest_radius},
};
use crate::{
    limits,
    model::{PointLight, Surface},
    query::polyobject_chunks,
    world::{Billboard, Chunk, World},
};

/// Map units from one texel to the next, unless that would take too many.
const FINEST_SPACING: f64 = 4.0;
const COARSEST_SPACING: f64 = 4096.0;
/// When so many texels have been made, the lightmaps are counted. If they hold as many, those out of sight are dropped.
const MOST_TEXELS_KEPT: usize = 4 * Lightmaps::MOST_TEXELS_IN_SIGHT;
/// Where more texels in sight are reached by a light, counting each light apart, all are made coarser.
const MOST_TEXELS_SUMMED: f64 = (1 << 28) as f64;

/// The point light on a [`World`]. It must always be given the same one, and be told of the chunks that are rebuilt.
#[derive(Default)]
pub struct Lightmaps {
    /// As they were last given.
    lights: Vec<PointLight>,
    /// Some sources are new, or have been dropped while their lights are still there.
    is_unsettled: bool,
    sources: Sources,
    places: FxHashMap<Place, SourceId>,
    sources_made: u64,
    /// How often the lights have changed.
    revision: Revision,
    chunks: FxHashMap<Chunk, Box<LitChunk>>,
    /// A hash of what is solid in each lit chunk that has been rebuilt. One that only scrolls moves no shadow.
    shapes: FxHashMap<Chunk, u64>,
    in_sight: Vec<Chunk>,
    /// How often the spacing of all texels has been doubled.
    coarseness: i32,
    texels_made: usize,
    version: u64,
}

impl Lightmaps {
    /// Where the lightmaps in sight would have more texels than this, all are made coarser.
    pub const MOST_TEXELS_IN_SIGHT: usize = 1 << 22;

    /// Takes the lights of the next frame, in any order.
    pub fn set_lights(&mut self, world: &World, lights: impl Iterator<Item = PointLight>) {
        let is_sound = |light: &PointLight| {
            light.radius.max(light.largest_radius) > 0.0 && light.position.is_finite() && light.colour.is_finite()
        };
        let lights: Vec<_> = lights.filter(is_sound).collect();
        if lights != self.lights || self.is_unsettled {
            self.change_lights(world, lights);
        }
    }

    fn change_lights(&mut self, world: &World, lights: Vec<PointLight>) {
        self.revision.0 += 1;
        let mut by_place = FxHashMap::<Place, Lights>::with_capacity_and_hasher(lights.len(), Default::default());
        for light in &lights {
            by_place.entry(Place::of(light)).or_default().push(*light);
        }
        let mut gone = Vec::new();
        for (place, id) in &self.places {
            let source = self.sources.get_mut(id).expect("every place has a source");
            let Some(lights) = by_place.get(place).filter(|lights| largest_radius(lights) <= source.radius) else {
                gone.push(*id);
                continue;
            };
            if *lights != source.lights {
                source.lights.clone_from(lights);
                source.history = History::Changing;
                source.changed = self.revision;
            } else if source.history == History::New {
                source.history = History::Still;
            }
            by_place.remove(place);
        }
        self.drop_sources(&gone);
        self.is_unsettled = false;
        let mut room = limits::LIGHT_STEPS.saturating_sub(self.sources.values().map(|source| source.steps).sum());
        for place in lights.iter().map(Place::of) {
            let Some(lights) = by_place.remove(&place).filter(|_| room > 0) else { continue };
            let source = Source::new(world, lights);
            room = room.saturating_sub(source.steps);
            self.add_source(place, source);
        }
        self.lights = lights;
    }

    fn add_source(&mut self, place: Place, source: Source) {
        let id = SourceId(self.sources_made);
        self.sources_made += 1;
        source.chunks.iter().for_each(|chunk| self.chunks.entry(*chunk).or_default().add_source(id, &source));
        self.places.insert(place, id);
        self.sources.insert(id, source);
        self.is_unsettled = true;
    }

    fn drop_sources(&mut self, ids: &[SourceId]) {
        let mut visited = Vec::new();
        for id in ids {
            if let Some(source) = self.sources.remove(id) {
                self.places.remove(&Place::of(&source.lights[0]));
                visited.extend(source.chunks);
                self.is_unsettled = true;
            }
        }
        visited.sort_unstable();
        visited.dedup();
        for chunk in visited {
            if self.chunks.get_mut(&chunk).is_some_and(|lit| !lit.keep_only(&self.sources)) {
                self.chunks.remove(&chunk);
                self.shapes.remove(&chunk);
            }
        }
    }

    /// Forgets what depended on chunks that have been rebuilt. [`Self::set_lights`] must follow.
    pub fn forget(&mut self, world: &World, rebuilt: &[Chunk]) {
        if self.sources.is_empty() {
            return;
        }
        let mut polyobjects: Vec<_> = polyobject_chunks(world).collect();
        polyobjects.sort_unstable();
        let mut disturbed = Vec::new();
        for chunk in rebuilt {
            let surfaces = world.surfaces(*chunk);
            let mut has_moved = true;
            if let Some(lit) = self.chunks.get_mut(chunk) {
                lit.forget_surfaces();
                let shape = hash_of_solids(surfaces);
                has_moved = self.shapes.insert(*chunk, shape) != Some(shape);
                disturbed.extend(lit.sources().filter(|_| has_moved));
            }
            if has_moved && polyobjects.binary_search(chunk).is_ok() {
                disturbed
                    .extend(self.sources.iter().filter(|(_, source)| source.may_reach(surfaces)).map(|(id, _)| *id));
            }
        }
        self.drop_sources(&disturbed);
    }

    /// Brings the lightmaps of the chunks in sight up to date. A chunk may be named more than once.
    pub fn prepare(&mut self, world: &World, in_sight: impl Iterator<Item = Chunk>) {
        self.in_sight.clear();
        if !self.chunks.is_empty() {
            let mut shown: Vec<_> = in_sight.filter_map(|chunk| self.chunks.remove_entry(&chunk)).collect();
            self.update(world, &mut shown);
            self.in_sight.extend(shown.iter().map(|(chunk, _)| *chunk));
            self.chunks.extend(shown);
        }
    }

    fn update(&mut self, world: &World, shown: &mut [(Chunk, Box<LitChunk>)]) {
        let sources = &self.sources;
        shown.iter_mut().for_each(|(_, lit)| lit.catch_up(sources, self.revision));
        let untraced: Vec<_> = shown.iter_mut().filter(|(_, lit)| lit.needs_tracing).collect();
        untraced.into_par_iter().for_each(|(chunk, lit)| lit.trace(world, *chunk, sources));

        self.coarseness = coarseness_for(shown, self.coarseness);
        self.version += 1;
        let mut stale = Vec::new();
        for (chunk, lit) in shown {
            for (surface, lit) in world.surfaces(*chunk).iter().zip(&mut lit.surfaces) {
                if let Some(grid) = lit.grid(spacing_of(self.coarseness)).filter(|grid| !lit.is_up_to_date(*grid)) {
                    self.texels_made += grid.texels();
                    stale.push((surface, grid, lit));
                }
            }
        }
        stale.into_par_iter().for_each(|(surface, grid, lit)| lit.shade(surface, grid, sources, self.version));
        self.trim_those_out_of_sight();
    }

    fn trim_those_out_of_sight(&mut self) {
        if self.texels_made < MOST_TEXELS_KEPT {
            return;
        }
        self.texels_made = 0;
        let lightmaps = self.chunks.values().flat_map(|lit| &lit.surfaces).flat_map(|lit| &lit.lightmap);
        if lightmaps.map(|lightmap| lightmap.texels().len()).sum::<usize>() >= MOST_TEXELS_KEPT {
            self.chunks.values_mut().for_each(|lit| lit.forget_surfaces());
        }
    }

    /// Whether no light reaches any of the chunks that were last prepared.
    pub fn is_dark(&self) -> bool {
        self.in_sight.is_empty()
    }

    /// The lightmaps of the chunks that were last prepared, each with the place of its surface in its chunk.
    pub fn in_sight(&self) -> impl Iterator<Item = (Chunk, usize, &Lightmap)> {
        let chunks = self.in_sight.iter().filter_map(|chunk| self.chunks.get_key_value(chunk));
        chunks.flat_map(|(chunk, lit)| {
            lit.surfaces.iter().enumerate().filter_map(|(index, lit)| Some((*chunk, index, lit.lightmap.as_ref()?)))
        })
    }

    /// The light on the lower and on the upper half of a thing, whichever side it is seen from.
    pub fn on_billboard(&self, world: &World, billboard: &Billboard) -> [Vec3; 2] {
        let lit = self.chunks.get(&world.sector_chunk(billboard.lighting.room));
        lit.map_or([Vec3::ZERO; 2], |lit| lit.light_on(world, &LitThing::of(billboard), &self.sources, self.revision))
    }
}

fn hash_of_solids(surfaces: &[Surface]) -> u64 {
    let mut hasher = FxHasher::default();
    for point in surfaces.iter().filter(|surface| surface.casts_shadows()).flat_map(|surface| surface.points()) {
        point.to_array().map(f64::to_bits).hash(&mut hasher);
    }
    hasher.finish()
}

fn spacing_of(coarseness: i32) -> f64 {
    FINEST_SPACING * f64::from(1 << coarseness)
}

/// The least at which the lightmaps fit. It falls only when there is room to spare, so it does not go to and fro.
fn coarseness_for(shown: &[(Chunk, Box<LitChunk>)], present: i32) -> i32 {
    let surfaces = || shown.iter().flat_map(|(_, lit)| &lit.surfaces);
    let summed_area: f64 = surfaces().map(|lit| lit.summed_area).sum();
    let fits = |coarseness: i32| {
        let spacing = spacing_of(coarseness);
        let texels: usize = surfaces().filter_map(|lit| lit.grid(spacing)).map(|grid| grid.texels()).sum();
        let fullness = (texels as f64 / Lightmaps::MOST_TEXELS_IN_SIGHT as f64)
            .max(summed_area / spacing.powi(2) / MOST_TEXELS_SUMMED);
        fullness <= if coarseness < present { 0.5 } else { 1.0 }
    };
    (0..).find(|coarseness| fits(*coarseness) || spacing_of(*coarseness) >= COARSEST_SPACING).unwrap_or(present)
}
