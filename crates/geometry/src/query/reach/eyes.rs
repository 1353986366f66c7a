//! The heights at which players' eyes can be.

use std::ops::Range;

use glam::DVec2;
use wadscope_wad::{Face, PlaneKind, SectorId};

use super::{Reach, flood::Flood, passage::Travel, regions::RegionId};
use crate::{
    limits,
    math::{PerPlane, Plane, Rect},
    model::{Model, rules::Agility},
};

/// A jump lifts the eyes this far.
const JUMP_HEIGHT: f64 = 36.0;
/// The places in a region at which a player is tried.
const MOST_PLACES: usize = 64;

/// The eyes of players who can get to where a flood did.
#[derive(Clone)]
pub(crate) struct Eyes<'a> {
    pub(super) model: &'a Model,
    pub(super) reach: &'a Reach,
    pub(super) flood: &'a Flood,
    /// Only eyes between these heights count.
    heights: Range<f64>,
    /// For a sector whose floor is known to be at one place, how far that is from where it rests.
    floor_shift: &'a dyn Fn(SectorId) -> Option<f64>,
}

impl Reach {
    pub(crate) fn eyes<'a>(&'a self, model: &'a Model, flood: &'a Flood) -> Eyes<'a> {
        Eyes { model, reach: self, flood, heights: f64::MIN..f64::MAX, floor_shift: &|_| None }
    }
}

impl<'a> Eyes<'a> {
    pub(crate) fn on_floors(self, floor_shift: &'a dyn Fn(SectorId) -> Option<f64>) -> Self {
        Self { floor_shift, ..self }
    }

    pub(crate) fn between(&self, heights: Range<f64>) -> Self {
        Self { heights, ..*self }
    }

    /// Whether one of them can be in a region, between two heights.
    pub(super) fn can_be_at(&self, region: RegionId, heights: Range<f64>) -> bool {
        let Some(eyes) = self.eye_heights(region) else { return false };
        let overlaps = |lowest: f64| {
            let highest = eyes.ceiling.max(lowest);
            lowest.max(heights.start).max(self.heights.start) <= highest.min(heights.end).min(self.heights.end)
        };
        let eye_height = self.model.rules.player.eye_height;
        overlaps(eyes.floor) && self.raised_footing(region).is_none_or(|footing| overlaps(footing + eye_height))
    }

    fn travel(&self, sector: SectorId) -> Travel {
        let travel = self.flood.travel[sector];
        (self.floor_shift)(sector).map_or(travel, |shift| Travel {
            floor_down: -shift,
            floor_up: shift,
            is_free: false,
            ..travel
        })
    }

    /// Players stand on the highest floor that they touch. If that keeps them off a region's own floor, as it does in
    /// a narrow slot, this is the lowest that their feet get.
    fn raised_footing(&self, region: RegionId) -> Option<f64> {
        let model = self.model;
        let regions = &self.reach.regions;
        let sector = regions.sectors[region];
        let floor_at = |sector: SectorId, at: DVec2| match self.travel(sector) {
            travel if travel.is_free && sector != regions.sectors[region] => f64::MIN,
            travel => model.plane(sector, PlaneKind::Floor).height_at(at) - travel.floor_down,
        };
        let footing = |at: DVec2| {
            let body = Rect::around([at]).grown(model.rules.player.radius - 0.5);
            let near = model.layout.lines_in(body).take(limits::LINES_NEARBY);
            let touched = near.filter(|line| body.touches_segment(model.map.ends(*line, Face::Front)));
            let beside = touched.flat_map(|line| model.map.lines[line].facings()).map(|(_, facing)| facing.sector);
            beside.map(|other| floor_at(other, at)).fold(floor_at(sector, at), f64::max)
        };
        let shape = &model.layout.shapes[sector];
        let triangles = (0..shape.triangles.len()).map(|triangle| shape.corners(triangle));
        let middle = |[a, b, c]: [DVec2; 3]| (a + b + c) / 3.0;
        let own = triangles
            .take(limits::LINES_NEARBY)
            .filter(|corners| regions.at(model, sector, middle(*corners)) == region);
        let places = own.flat_map(|[a, b, c]| [middle([a, b, c]), a.midpoint(b), b.midpoint(c), c.midpoint(a)]);
        let mut lowest = None::<f64>;
        for (count, at) in places.enumerate() {
            let footing = footing(at);
            if footing <= floor_at(sector, at) || count > MOST_PLACES {
                return None;
            }
            lowest = Some(lowest.map_or(footing, |lowest| lowest.min(footing)));
        }
        lowest
    }

    /// The lowest and the highest that a player's eyes get in a region.
    fn eye_heights(&self, region: RegionId) -> Option<PerPlane<f64>> {
        self.flood.routes[region]?;
        let model = self.model;
        let player = model.rules.player;
        let sector = self.reach.regions.sectors[region];
        let travel = self.travel(sector);
        let corners = model.layout.shapes[sector].bounds.corners();
        let heights = |plane: Plane| corners.map(|corner| plane.height_at(corner)).into_iter();
        let highest = |plane: Plane| heights(plane).fold(f64::MIN, f64::max);
        let [floor, ceiling] = PlaneKind::BOTH.map(|kind| model.plane(sector, kind));
        let lowest = heights(floor).fold(f64::MAX, f64::min) - travel.floor_down + player.eye_height;
        let under_ceiling = highest(ceiling) + travel.ceiling_up - player.height + player.eye_height;
        let solids = model.floors_3d(sector).filter(|floor| floor.is_solid);
        let tops = solids.map(|solid| model.floor_3d_planes(solid)).map(|[_, top]| highest(top));
        let ground = tops.fold(highest(floor) + travel.floor_up, f64::max);
        let above_ground = match player.agility {
            _ if self.reach.mechanisms.can_fly => f64::INFINITY,
            Agility::Walks => player.eye_height,
            Agility::Jumps | Agility::Flies => player.eye_height + JUMP_HEIGHT,
        };
        Some(PerPlane { floor: lowest, ceiling: (ground + above_ground).min(under_ceiling).max(lowest) })
    }
}
