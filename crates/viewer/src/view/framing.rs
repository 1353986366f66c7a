//! Parallel views of a whole map, with little around it.

use std::cell::LazyCell;

use glam::{DVec2, DVec3, UVec2};
use wadscope_geometry::{Origin, Paint, Reach, Rect, Surface, Viewpoint, World};
use wadscope_wad::{SectorId, Table};

use super::camera::{Camera, Lens};

/// Around the map, in map units.
const MARGIN: f64 = 32.0;
/// In pixels. It must not add a row to a picture.
const ROUNDING_ERROR: f64 = 1e-6;
/// A part of the map that no player gets to is left out of the frame if it is less than this share of the largest.
const SMALLEST_SHARE: f64 = 0.05;
/// The pitch at which a cube's three faces look the same.
const ISOMETRIC_PITCH: f64 = -35.264;
/// The view from the south-east is taken only if it shows the map this much larger than that from the south-west.
const WORTH_TURNING: f64 = 1.15;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Overview {
    /// North is up.
    Top,
    Isometric,
}

/// What decides the size of a picture, and what follows from it.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    Exactly(UVec2),
    /// It takes the shape of the map.
    Within(UVec2),
    PixelsPerUnit(f64),
}

impl Camera {
    pub(crate) fn whole_map(world: &World, overview: Overview, stretch: f64, extent: Extent) -> Self {
        let is_framed = framed_sectors(world);
        let from = |yaw, pitch| {
            let viewpoint = Viewpoint { eye: DVec3::ZERO, yaw, pitch };
            let unframed = Self { viewpoint, lens: Lens::Parallel { pixels_per_unit: 1.0 }, stretch, size: UVec2::ONE };
            unframed.framing(world, &is_framed, extent)
        };
        if overview == Overview::Top {
            return from(90.0, -90.0).0;
        }
        let (south_west, scale) = from(45.0, ISOMETRIC_PITCH);
        let (south_east, other_scale) = from(135.0, ISOMETRIC_PITCH);
        let is_worth_turning = matches!(extent, Extent::Exactly(_)) && other_scale > scale * WORTH_TURNING;
        if is_worth_turning { south_east } else { south_west }
    }

    /// Also returns its pixels per unit.
    fn framing(mut self, world: &World, is_framed: &Table<SectorId, bool>, extent: Extent) -> (Self, f64) {
        let to_view = self.to_view();
        let vantage = self.vantage();
        let counts = |surface: &&Surface| {
            let sector = match surface.origin {
                Origin::Wall { line, face, .. } => world.map().lines[line].sector(face),
                Origin::Flat { sector, .. } => Some(sector),
            };
            !matches!(surface.paint, Paint::Sky(_))
                && surface.is_seen_from(vantage)
                && sector.is_some_and(|sector| is_framed[sector])
        };
        let points = world.all_surfaces().filter(counts).flat_map(|surface| surface.points());
        let outline = Rect::around(points.map(|point| to_view.transform_point3(*point).truncate()));
        let frame = if outline.is_empty() { Rect::around([DVec2::ZERO]) } else { outline }.grown(MARGIN);

        let bounds = world.layout().bounds();
        let middle = if bounds.is_empty() { DVec2::ZERO } else { bounds.centre() };
        let depth = to_view.transform_point3(middle.extend(0.0)).z;
        self.viewpoint.eye = to_view.inverse().transform_point3(frame.centre().extend(depth));
        let pixels_per_unit = match extent {
            Extent::Exactly(size) | Extent::Within(size) => (size.as_dvec2() / frame.size()).min_element(),
            Extent::PixelsPerUnit(scale) => scale,
        };
        let own_size = (frame.size() * pixels_per_unit - ROUNDING_ERROR).ceil().as_uvec2();
        self.size = match extent {
            Extent::Exactly(size) => size,
            Extent::Within(size) => own_size.min(size),
            Extent::PixelsPerUnit(_) => own_size,
        };
        self.lens = Lens::Parallel { pixels_per_unit };
        (self, pixels_per_unit)
    }
}

/// All but the control sectors and closets that stand apart, often far from the rest.
fn framed_sectors(world: &World) -> Table<SectorId, bool> {
    let parts = joined_parts(world);
    let area_of = |part: &[SectorId]| part.iter().map(|sector| world.layout().area(*sector)).sum::<f64>();
    let largest = parts.iter().map(|part| area_of(part)).fold(0.0, f64::max);
    let reach = LazyCell::new(|| Reach::of(world));
    let mut is_framed = world.map().sectors.parallel(|_| false);
    for part in parts {
        if area_of(&part) >= largest * SMALLEST_SHARE || part.iter().any(|sector| reach.is_reached(*sector)) {
            part.into_iter().for_each(|sector| is_framed[sector] = true);
        }
    }
    is_framed
}

/// The groups of sectors that two-sided lines join.
fn joined_parts(world: &World) -> Vec<Vec<SectorId>> {
    let map = world.map();
    let mut is_taken = map.sectors.parallel(|_| false);
    let mut take = |sector: &SectorId| !std::mem::replace(&mut is_taken[*sector], true);
    let mut parts = Vec::new();
    for first in map.sectors.ids() {
        let mut waiting = Vec::from_iter(Some(first).filter(&mut take));
        let mut part = Vec::new();
        while let Some(sector) = waiting.pop() {
            part.push(sector);
            let beyond =
                world.layout().sides(sector).iter().filter_map(|(line, face)| map.lines[*line].sector(face.other()));
            waiting.extend(beyond.filter(&mut take));
        }
        parts.extend(Some(part).filter(|part| !part.is_empty()));
    }
    parts
}
