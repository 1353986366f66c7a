//! A place that light shines from. It lasts, and its shadows with it, until it or something solid near it moves.

use std::sync::OnceLock;

use glam::{DVec2, DVec3, Vec3, Vec4};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wadscope_wad::{SectorId, ThingId};

use super::{
    exposure::Exposure,
    falloff::{self, ConeEdge},
    occluders::{Corners, Occluders, distance_to_box_around},
};
use crate::{
    limits,
    math::polygon::nearest_on_segment,
    model::{Light, PointLight, Surface},
    query::polyobject_chunks,
    world::{Chunk, World},
};

/// None is used twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SourceId(pub(super) u64);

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
    pub(super) position: DVec3,
    /// No light of it gets further.
    pub(super) radius: f64,
    /// All that it may light, or be shaded by.
    pub(super) chunks: Vec<Chunk>,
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
        let sides = sectors.iter().flat_map(|sector| world.layout().sides(*sector));
        let is_in_range =
            |ends: [DVec2; 2]| nearest_on_segment(ends, centre).distance_squared(centre) < radius * radius;
        let lines = sides.filter(|(line, face)| is_in_range(world.map().ends(*line, *face)));
        let mut chunks: Vec<_> = sectors.iter().map(|sector| world.sector_chunk(*sector)).collect();
        chunks.extend(lines.map(|(line, _)| world.line_chunk(*line)));
        let mut source = Self {
            lights,
            history: History::New,
            position,
            radius,
            chunks: Vec::new(),
            sectors,
            occluders: OnceLock::new(),
        };
        chunks.extend(polyobject_chunks(world).filter(|chunk| source.may_reach(world.surfaces(*chunk))));
        chunks.sort_unstable();
        chunks.dedup();
        source.chunks = chunks;
        source
    }

    pub(super) fn may_reach(&self, surfaces: &[Surface]) -> bool {
        surfaces.iter().any(|surface| {
            let corners: Corners = surface.points.iter().map(|point| *point - self.position).collect();
            distance_to_box_around(&corners) < self.radius
        })
    }

    fn occluders(&self, world: &World) -> &Occluders {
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

    /// The light on the part of a thing around `centre`. That is shaded as a card of `size` would be, which faces the
    /// light.
    pub(super) fn light_on_thing(&self, world: &World, thing: ThingId, centre: DVec3, size: DVec2) -> Vec3 {
        let from_light = centre - self.position;
        if from_light.length_squared() >= self.radius * self.radius {
            return Vec3::ZERO;
        }
        let occluders = self.occluders(world);
        let sideways = (from_light.truncate().perp().normalize_or(DVec2::X) * size.x / 2.0).extend(0.0);
        let upward = DVec3::Z * size.y / 2.0;
        let card = [-sideways - upward, sideways - upward, sideways + upward, upward - sideways];
        let mut lit_area = 0.0;
        occluders.cut(card.iter().map(|corner| from_light + *corner).collect(), |piece| lit_area += area(piece));

        let distance_squared = Vec4::splat(from_light.length_squared() as f32);
        let unshaded = |light: &PointLight| {
            let in_beam = light.cone.map_or(Vec4::ONE, |cone| {
                ConeEdge::of(&cone).share(Vec4::splat(cone.direction.dot(from_light.normalize_or_zero()) as f32))
            });
            let radius = light.radius.min(occluders.reach);
            light.colour * (falloff::by_distance(distance_squared, radius.powi(-2) as f32) * in_beam).x
        };
        let falls_on_it =
            |light: &&PointLight| light.radius > 0.0 && light.lights_things && light.spared_thing != Some(thing);
        let total: Vec3 = self.lights.iter().filter(falls_on_it).map(unshaded).sum();
        total * (lit_area / size.element_product()) as f32
    }
}

pub(super) fn largest_radius(lights: &[PointLight]) -> f64 {
    lights.iter().map(|light| light.radius.max(light.largest_radius)).fold(0.0, f64::max).min(limits::LIGHT_RADIUS)
}

fn area(corners: &[DVec3]) -> f64 {
    let fan = corners[1..].array_windows().map(|[from, to]| (*from - corners[0]).cross(*to - corners[0]));
    fan.sum::<DVec3>().length() / 2.0
}
