//! Whether a player can see a spot. Sight is the same both ways, so this looks out from the spot for a player's eyes.

use std::ops::Range;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;
use wadscope_wad::{Face, LineId, Slot, Table};

use super::{
    Eyes,
    flood::Flood,
    mechanisms::Mechanisms,
    passage::Passages,
    regions::{RegionId, Regions},
};
use crate::{
    math::polygon::{crossing, turn},
    model::{Finish, Model, Origin, Part},
    query::frustum::{DOORWAY, LineInView, Window},
    world::World,
};

/// A look that takes more steps than this is taken to have found an eye.
const MOST_STEPS: usize = 20_000;
/// A wall that is seen more nearly edge-on than this is not seen. As a bearing, 1 is a right angle.
const WIDEST_BEARING: f64 = 0.95;
/// The rays of a fan.
const RAYS: u32 = 96;

/// Something to look at.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) region: RegionId,
    pub(crate) position: DVec3,
    /// The way that it faces; `None` if it can be seen from all around.
    pub(crate) normal: Option<DVec2>,
}

impl Eyes<'_> {
    /// False only if none of them can see the spot. It floods through openings, as the renderer does.
    pub(crate) fn may_see(&self, spot: Spot) -> bool {
        let model = self.model;
        let regions = &self.reach.regions;
        let passages = Passages { model, travel: &self.flood.travel };
        let unturn = spot.normal.map_or(DVec2::X, |normal| normal.with_y(-normal.y));
        let to_local = |point: DVec2| unturn.rotate(point - spot.position.truncate());
        let doorway = if spot.normal.is_some() { 0.0 } else { DOORWAY };
        let widest = DVec2::new(if spot.normal.is_some() { WIDEST_BEARING } else { 2.0 }, f64::MAX);
        let mut windows = FxHashMap::from_iter([(spot.region, Window { low: -widest, high: widest })]);
        let mut pending = vec![(spot.region, 0.0)];
        let mut steps = 0;
        while let Some((region, nearest)) = pending.pop() {
            let sides = regions.sides(model, region);
            steps += sides.len();
            if steps > MOST_STEPS || self.is_watched_from_anywhere(region) {
                return true;
            }
            let window = windows[&region];
            let mut furthest = 0.0;
            for &(line, face) in sides {
                let ends = model.map.ends(line, face).map(to_local);
                let Some(seen) = LineInView::with_doorway(ends, window, doorway) else { continue };
                furthest = seen.furthest.max(furthest);
                if let Some(far) = regions.of_side(line, face.other())
                    && let Some(opening) = passages.widest_opening(line, face)
                    && let Some(beyond) = seen.through(window, opening, spot.position.z)
                {
                    let known = windows.entry(far).or_insert(Window::SHUT);
                    if known.joined(beyond) != *known {
                        *known = known.joined(beyond);
                        pending.push((far, seen.nearest));
                    }
                }
            }
            if self.has_eye_in(region, spot, window.low.y..window.high.y, nearest..furthest) {
                return true;
            }
        }
        false
    }

    /// True only if one of them does see the spot, from within `range`. It follows a fan of single rays, which `phase`
    /// turns by a share of the angle between two.
    pub(crate) fn surely_see(&self, spot: Spot, range: f64, phase: f64) -> bool {
        let half_angle = std::f64::consts::FRAC_PI_2 * if spot.normal.is_some() { WIDEST_BEARING } else { 2.0 };
        (0..RAYS).any(|ray| {
            let share = (f64::from(ray) + phase) / f64::from(RAYS);
            let direction = DVec2::from_angle((2.0 * share - 1.0) * half_angle).rotate(spot.normal.unwrap_or(DVec2::X));
            self.see_along(spot, direction, range)
        })
    }

    fn see_along(&self, spot: Spot, direction: DVec2, range: f64) -> bool {
        let model = self.model;
        let regions = &self.reach.regions;
        let passages = Passages { model, travel: &self.flood.travel };
        let origin = spot.position.truncate();
        let path = [origin, origin + direction * range];
        let mut region = spot.region;
        let mut entry = 0.0;
        let mut slopes = f64::MIN..f64::MAX;
        let mut steps = 0;
        while !slopes.is_empty() && steps < MOST_STEPS / 8 {
            let sides = regions.sides(model, region);
            steps += sides.len();
            let exits = sides.iter().filter_map(|&(line, face)| {
                let ends = model.map.ends(line, face);
                let distance = crossing(path, ends)? * range;
                (turn(ends, origin) < 0.0 && distance >= entry).then_some((distance, line, face))
            });
            let exit = exits.min_by(|a, b| a.0.total_cmp(&b.0));
            let distances = entry..exit.map_or(range, |(distance, ..)| distance);
            if self.is_watched_from_anywhere(region) || self.has_eye_in(region, spot, slopes.clone(), distances) {
                return true;
            }
            let Some((distance, line, face)) = exit else { return false };
            let Some((far, opening)) = regions.of_side(line, face.other()).zip(passages.widest_opening(line, face))
            else {
                return false;
            };
            let fills_opening =
                |wall: &Range<f64>| wall.start <= opening.floor.lowest() && wall.end >= opening.ceiling.highest();
            if self.reach.false_walls.get(&(line, face.other())).is_some_and(fills_opening) {
                return false;
            }
            let slope_to = |height: f64| (height - spot.position.z) / distance;
            slopes =
                slopes.start.max(slope_to(opening.floor.lowest()))..slopes.end.min(slope_to(opening.ceiling.highest()));
            region = far;
            entry = distance;
        }
        false
    }

    /// A camera may look any way, and sight does not follow the lines of sectors that lie on each other.
    fn is_watched_from_anywhere(&self, region: RegionId) -> bool {
        let mechanisms = &self.reach.mechanisms;
        let mut overlapped = mechanisms.overlaps.get(&region).into_iter().flatten();
        mechanisms.cameras.contains(&region)
            || (self.flood.routes[region].is_none() && overlapped.any(|other| self.flood.routes[*other].is_some()))
    }

    /// Whether there can be an eye in a region, between two slopes and two distances from a spot.
    fn has_eye_in(&self, region: RegionId, spot: Spot, slopes: Range<f64>, distances: Range<f64>) -> bool {
        let distances = [distances.start.max(self.model.rules.player.radius), distances.end];
        let [lowest, highest] =
            [slopes.start, slopes.end].map(|slope| distances.map(|far| spot.position.z + slope * far));
        distances[0] <= distances[1] && self.can_be_at(region, lowest[0].min(lowest[1])..highest[0].max(highest[1]))
    }
}

/// The heights of each opaque middle texture on a two-sided line. A player may walk through one, but not see through it.
pub(super) type FalseWalls = FxHashMap<(LineId, Face), Range<f64>>;

pub(super) fn false_walls(world: &World) -> FalseWalls {
    let two_sided = world.map().lines.entries().filter(|(_, line)| line.is_two_sided());
    let surfaces = two_sided.flat_map(|(line, _)| world.surfaces(world.line_chunk(line)));
    let opaque = surfaces.filter(|surface| surface.finish == Finish::Opaque && surface.control.is_none());
    let middles = opaque.filter_map(|surface| {
        let Origin::Wall { line, face, part: Part::Wall(Slot::Middle) } = surface.origin else { return None };
        let heights = surface.points().iter().map(|point| point.z);
        Some(((line, face), heights.clone().fold(f64::MAX, f64::min)..heights.fold(f64::MIN, f64::max)))
    });
    middles.collect()
}

pub(super) fn exposed_regions(
    model: &Model,
    regions: &Regions,
    mechanisms: &Mechanisms,
    flood: &Flood,
) -> Table<RegionId, bool> {
    let passages = Passages { model, travel: &flood.travel };
    let mut exposed = flood.routes.parallel(Option::is_some);
    mechanisms.cameras.iter().for_each(|region| exposed[*region] = true);
    let mut pending: Vec<_> = exposed.ids().filter(|region| exposed[*region]).collect();
    while let Some(region) = pending.pop() {
        for &(line, face) in regions.sides(model, region) {
            if let Some(far) = regions.of_side(line, face.other())
                && !exposed[far]
                && passages.widest_opening(line, face).is_some()
            {
                exposed[far] = true;
                pending.push(far);
            }
        }
        for other in mechanisms.overlaps.get(&region).into_iter().flatten() {
            if !std::mem::replace(&mut exposed[*other], true) {
                pending.push(*other);
            }
        }
    }
    exposed
}
