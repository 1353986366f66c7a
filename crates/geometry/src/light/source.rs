//! A place that light shines from. It lasts, and its shadows with it, until it or something solid near it moves.

use std::sync::OnceLock;

use glam::{DVec2, DVec3, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wadscope_wad::SectorId;

use super::{
    exposure::Exposure,
    occluders::{Corners, Occluders, distance_to_box_around},
};
use crate::{
    limits,
    math::polygon::nearest_on_segment,
    model::{Light, PointLight, Surface},
    query::polyobject_chunks,
    world::{Chunk, World},
};

/// A step is a look at one line. Lighting a chunk takes many, and trying one chunk's shadow on another far less.
const STEPS_PER_CHUNK: usize = 32;
const CHUNK_PAIRS_PER_STEP: usize = 64;

/// None is used twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SourceId(pub(super) u64);

/// Counts the changes of the lights.
#[derive(Default, Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Revision(pub(super) u64);

pub(super) type Sources = FxHashMap<SourceId, Source>;

/// Nearly always one.
pub(super) type Lights = SmallVec<[PointLight; 1]>;

/// What the lights of one source have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    position_bits: [u64; 3],
    casts_shadows: bool,
}

impl Place {
    pub(super) fn of(light: &PointLight) -> Self {
        Self { position_bits: light.position.to_array().map(f64::to_bits), casts_shadows: light.casts_shadows }
    }
}

/// Only the light of still sources is worth keeping apart from the rest.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum History {
    /// It was not there a frame ago, and so may be a light that moves.
    New,
    Still,
    /// Its lights pulse, flicker or fade.
    Changing,
}

pub(super) struct Source {
    pub(super) lights: Lights,
    pub(super) history: History,
    /// When its lights last changed their size or colour.
    pub(super) changed: Revision,
    pub(super) position: DVec3,
    /// No light of it gets further.
    pub(super) radius: f64,
    /// All that it may light, or be shaded by.
    pub(super) chunks: Vec<Chunk>,
    /// Roughly what it costs, against [`limits::LIGHT_STEPS`].
    pub(super) steps: usize,
    /// Those that it can get into, in order.
    sectors: Vec<SectorId>,
    /// These are found when something that it lights first comes into sight.
    occluders: OnceLock<Occluders>,
}

impl Source {
    pub(super) fn new(world: &World, lights: Lights) -> Self {
        let radius = largest_radius(&lights);
        let position = lights[0].position;
        let centre = position.truncate();
        let mut sectors = Light { position, radius, colour: Vec3::ZERO }.sectors_reached(world.model());
        sectors.sort_unstable();
        let sides = || sectors.iter().flat_map(|sector| world.layout().sides(*sector));
        let is_in_range =
            |ends: [DVec2; 2]| nearest_on_segment(ends, centre).distance_squared(centre) < radius * radius;
        let lines = sides().filter(|(line, face)| is_in_range(world.map().ends(*line, *face)));
        let mut chunks: Vec<_> = sectors.iter().map(|sector| world.sector_chunk(*sector)).collect();
        chunks.extend(lines.map(|(line, _)| world.line_chunk(*line)));
        let polyobjects = polyobject_chunks(world);
        chunks.extend(polyobjects.filter(|chunk| may_reach(position, radius, world.surfaces(*chunk))));
        chunks.sort_unstable();
        chunks.dedup();
        let looked_at = sides().count() + polyobject_chunks(world).count();
        Self {
            lights,
            history: History::New,
            changed: Revision::default(),
            position,
            radius,
            steps: looked_at + chunks.len() * (STEPS_PER_CHUNK + chunks.len() / CHUNK_PAIRS_PER_STEP),
            chunks,
            sectors,
            occluders: OnceLock::new(),
        }
    }

    pub(super) fn may_reach(&self, surfaces: &[Surface]) -> bool {
        may_reach(self.position, self.radius, surfaces)
    }

    pub(super) fn occluders(&self, world: &World) -> &Occluders {
        self.occluders.get_or_init(|| {
            let chunks = if self.lights[0].casts_shadows { &self.chunks[..] } else { &[] };
            Occluders::new(self.position, self.radius, chunks.iter().flat_map(|chunk| world.surfaces(*chunk)))
        })
    }

    pub(super) fn exposure(&self, world: &World, surface: &Surface) -> Option<Exposure> {
        // Without shadows, only this keeps the light out of a sealed room.
        let is_reached = self.lights[0].casts_shadows || self.sectors.binary_search(&surface.lighting.room).is_ok();
        is_reached.then(|| Exposure::of(surface, self.position, self.occluders(world)))?
    }
}

fn may_reach(position: DVec3, radius: f64, surfaces: &[Surface]) -> bool {
    surfaces.iter().any(|surface| {
        let corners: Corners = surface.points.iter().map(|point| *point - position).collect();
        distance_to_box_around(&corners) < radius
    })
}

pub(super) fn largest_radius(lights: &[PointLight]) -> f64 {
    lights.iter().map(|light| light.radius.max(light.largest_radius)).fold(0.0, f64::max).min(limits::LIGHT_RADIUS)
}
