//! Moving through portals.

use glam::{DAffine3, DVec2, DVec3};
use wadscope_wad::{Face, PlaneKind, SectorId};

use super::{PortalView, Viewpoint};
use crate::{
    math::{
        Rect,
        polygon::{crossing, turn},
    },
    model::{Model, Portal, PortalKind},
    world::World,
};

/// A move that goes into a portal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Crossing {
    /// How much of the move lies before it, from 0 to 1.
    pub(crate) share: f64,
    pub(crate) transform: DAffine3,
    kind: PortalKind,
    /// A body can go through. Otherwise it is only a picture.
    pub(crate) is_passable: bool,
}

/// The first portal that a straight move goes into.
pub(crate) fn first_crossing(world: &World, path: [DVec3; 2]) -> Option<Crossing> {
    if world.model.effects.portals.is_empty() {
        return None;
    }
    let planes = PlaneKind::BOTH.into_iter().filter_map(|kind| plane_crossing(world, path, kind));
    line_crossings(world, path).chain(planes).min_by(|a, b| a.share.total_cmp(&b.share))
}

fn line_crossings(world: &World, [start, end]: [DVec3; 2]) -> impl Iterator<Item = Crossing> {
    let model = &world.model;
    let path = [start.truncate(), end.truncate()];
    model.layout.lines_in(Rect::around(path)).filter_map(move |line| {
        let Portal::Line { from, to, aligned, is_passable } = model.effects.portals.on_line(line)? else { return None };
        let ends = model.map.ends(line, Face::Front);
        let share = crossing(path, ends).filter(|_| turn(ends, path[0]) < 0.0)?;
        let point = start.lerp(end, share);
        let front = model.map.lines[line].sector(Face::Front)?;
        let [floor, ceiling] = model.heights_at(front, point.truncate());
        let transform = world.line_portal_transform(from, to, aligned);
        (floor..=ceiling).contains(&point.z).then_some(Crossing {
            share,
            transform,
            kind: PortalKind::Line,
            is_passable,
        })
    })
}

fn plane_crossing(world: &World, path @ [start, end]: [DVec3; 2], kind: PlaneKind) -> Option<Crossing> {
    let model = &world.model;
    path.into_iter().filter_map(|point| model.layout.sector_at(point.truncate())).find_map(|sector| {
        let (portal, _) = model.effects.portals.on_plane(sector, kind)?;
        let Portal::Plane { transform, is_passable } = model.effects.portals.get(portal) else { return None };
        let plane = model.plane(sector, kind);
        let [before, after] = path.map(|point| (point.z - plane.height_at(point.truncate())) * kind.inward());
        let share = before / (before - after);
        let is_crossed = before >= 0.0 && after < 0.0;
        (is_crossed && model.layout.sector_at(start.lerp(end, share).truncate()) == Some(sector)).then_some(Crossing {
            share,
            transform,
            kind: PortalKind::Plane,
            is_passable,
        })
    })
}

/// The height of a floor or ceiling or, if a body can pass that, of the one that stops it beyond.
pub(crate) fn solid_height(model: &Model, sector: SectorId, kind: PlaneKind, at: DVec2) -> f64 {
    let portals = &model.effects.portals;
    let beyond = |&(sector, at): &(SectorId, DVec2)| {
        let (portal, _) = portals.on_plane(sector, kind)?;
        let Portal::Plane { transform, is_passable: true } = portals.get(portal) else { return None };
        let there = transform.transform_point3(at.extend(0.0)).truncate();
        Some((model.layout.sector_at(there)?, there))
    };
    let storeys = std::iter::successors(Some((sector, at)), beyond).take(PortalView::DEEPEST);
    let (sector, at) = storeys.last().unwrap_or((sector, at));
    model.plane(sector, kind).height_at(at)
}

impl Viewpoint {
    /// Flies the eye straight to `target`, through a portal on the way if its kind `opens`. A camera has no body, so it
    /// also goes through those that are only pictures.
    pub fn flown_to(self, world: &World, target: DVec3, opens: impl Fn(PortalKind) -> bool) -> Self {
        let moved = Self { eye: target, ..self };
        let crossing = first_crossing(world, [self.eye, target]).filter(|crossing| opens(crossing.kind));
        crossing.map_or(moved, |crossing| moved.transformed(crossing.transform))
    }

    fn transformed(self, transform: DAffine3) -> Self {
        let heading = transform.transform_vector3(self.heading().extend(0.0));
        Self { eye: transform.transform_point3(self.eye), yaw: heading.truncate().to_angle().to_degrees(), ..self }
    }
}
