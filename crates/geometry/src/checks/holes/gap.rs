//! A part of a side that has no texture, and whether eyes can see it.

use glam::DVec2;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot};

use super::movers::Position;
use crate::{
    math::{HeightLine, PerPlane, polygon::facing},
    model::{Model, Origin, Part, Rule},
    query::{Eyes, RegionId, Spot},
    world::World,
};

/// A lower gap than this is lost among the pixels around it.
pub(super) const LEAST_HEIGHT: f64 = 1.0;
/// Through a narrower gap in an upper or lower slot, the game shows what lies behind, and nobody notices.
const LEAST_WIDTH: f64 = 4.0;
/// From further than this many times its size, a gap is a pixel or two on Doom's screen.
const RANGE_PER_SIZE: f64 = 64.0;
/// The places of a gap that are looked for, along it and up it.
const SAMPLES: [DVec2; 5] =
    [DVec2::splat(0.5), DVec2::new(0.1, 0.1), DVec2::new(0.9, 0.9), DVec2::new(0.1, 0.9), DVec2::new(0.9, 0.1)];

/// With the sectors beside it at one position.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) line: LineId,
    pub(super) face: Face,
    pub(super) slot: Slot,
    pub(super) near: SectorId,
    pub(super) limits: PerPlane<HeightLine>,
    pub(super) uncovered_by: Option<Position>,
}

pub(super) fn kind_of(slot: Slot) -> Option<PlaneKind> {
    PlaneKind::BOTH.into_iter().find(|kind| kind.slot() == slot)
}

/// What the builder has painted as a hole. What lies beyond a fake floor is part of that trick, and is left out.
pub(super) fn gap_at_rest(world: &World, line: LineId, face: Face, slot: Slot) -> Option<Gap> {
    let origin = Origin::Wall { line, face, part: Part::Wall(slot) };
    let surfaces = world.surfaces(world.line_chunk(line)).iter();
    let mut holes = surfaces.filter(|surface| surface.origin == origin && surface.rule == Rule::Missing).peekable();
    let near = holes.peek()?.lighting.room;
    let (bottom, top) = holes
        .flat_map(|hole| hole.points())
        .fold((f64::MAX, f64::MIN), |(bottom, top), point| (bottom.min(point.z), top.max(point.z)));
    let mut limits = PerPlane { floor: bottom, ceiling: top }.map(HeightLine::level);
    if let Some(kind) = kind_of(slot)
        && let Some(surface) = world.model.fake_surface(near, kind)
    {
        let surface = HeightLine::along(&surface, world.map().ends(line, face));
        limits[kind] = if kind == PlaneKind::Floor { limits[kind].max(surface) } else { limits[kind].min(surface) };
    }
    Gap { line, face, slot, near, limits, uncovered_by: None }.if_open()
}

impl Gap {
    pub(super) fn if_open(self) -> Option<Self> {
        let PerPlane { floor, ceiling } = self.limits;
        ((ceiling.left - floor.left).max(ceiling.right - floor.right) >= LEAST_HEIGHT).then_some(self)
    }

    fn spots(&self, model: &Model, region: RegionId) -> impl Iterator<Item = Spot> {
        let [left, right] = model.map.ends(self.line, self.face);
        let normal = facing([left, right]);
        SAMPLES.into_iter().map(move |sample| {
            let bottom = self.limits.floor.at(sample.x);
            let height = bottom + (self.limits.ceiling.at(sample.x) - bottom) * sample.y;
            let place = left.lerp(right, sample.x) + normal / 16.0;
            Spot { region, position: place.extend(height), normal: Some(normal) }
        })
    }

    pub(super) fn may_be_seen_by(&self, model: &Model, region: RegionId, eyes: &Eyes) -> bool {
        self.spots(model, region).any(|spot| eyes.may_see(spot))
    }

    /// A gap that no flat can cover gets the benefit of the doubt. The others are so common that they need proof.
    pub(super) fn is_seen_by(&self, model: &Model, region: RegionId, eyes: &Eyes) -> bool {
        let [left, right] = model.map.ends(self.line, self.face);
        let size = left.distance(right).min(self.limits.ceiling.highest() - self.limits.floor.lowest());
        let phases = (0..SAMPLES.len()).map(|index| (index as f64 + 0.5) / SAMPLES.len() as f64);
        let needs_proof = self.slot != Slot::Middle && model.rules.flats.bleeds;
        if needs_proof && left.distance(right) < LEAST_WIDTH {
            return false;
        }
        self.spots(model, region).zip(phases).any(|(spot, phase)| {
            eyes.may_see(spot) && (!needs_proof || eyes.surely_see(spot, size * RANGE_PER_SIZE, phase))
        })
    }

    /// The heights of the eyes for which the flat behind it does not cover it.
    pub(super) fn unbled_eye_heights(&self, model: &Model) -> std::ops::Range<f64> {
        // An eye that is level with a flat does not see it.
        match kind_of(self.slot).filter(|_| model.rules.flats.bleeds) {
            Some(PlaneKind::Floor) => f64::MIN..self.limits.ceiling.highest(),
            Some(PlaneKind::Ceiling) => self.limits.floor.lowest()..f64::MAX,
            None => f64::MIN..f64::MAX,
        }
    }
}
