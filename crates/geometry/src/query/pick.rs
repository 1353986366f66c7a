//! Rays against what is drawn.

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, LineId, Map, ThingId, limits};

use crate::{
    math::{
        Ray,
        polygon::{nearest_on_segment, ring, turn},
    },
    model::{Origin, Part, Surface},
    world::{Appearance, Billboard, Chunk, Look, World},
};

/// Hits nearer together than this are on one wall, where the edge drawn last is on top.
const SAME_WALL: f64 = 1e-5;

#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Hit<'a> {
    pub surface: &'a Surface,
    pub distance: f64,
}

/// Finds what is seen along a ray at one moment. Like sight, it passes through the gaps of a grating.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Picker<'a>(Appearance<'a>);

impl<'a> Picker<'a> {
    pub fn new(appearance: Appearance<'a>) -> Self {
        Self(appearance)
    }

    pub(super) fn world(&self) -> &'a World {
        self.0.world
    }

    /// The nearest of the surfaces that are `shown`.
    pub fn surface(&self, ray: &Ray, shown: impl Fn(&Surface) -> bool) -> Option<Hit<'a>> {
        let Self(appearance) = self;
        let stops = |surface: &Surface, point| shown(surface) && appearance.covers(surface, point);
        cast(appearance.world, ray, 8.0 * limits::COORDINATE, stops)
    }

    /// The nearest of `billboards`, and how far away it is. `right` is the view's right-hand direction.
    pub fn thing(
        &self,
        billboards: impl Iterator<Item = Billboard>,
        ray: &Ray,
        right: DVec2,
    ) -> Option<(ThingId, f64)> {
        let Self(appearance) = self;
        let hit = |billboard: Billboard| {
            let [right, up] = billboard.axes_for(right);
            let normal = up.cross(right);
            let distance = normal.dot(billboard.foot - ray.origin) / normal.dot(ray.direction);
            let from_foot = ray.at(distance) - billboard.foot;
            let from_corner = DVec2::new(right.dot(from_foot) + billboard.left, billboard.size.y - up.dot(from_foot));
            let uv = from_corner / billboard.size;
            let is_within = distance > 0.0 && uv.min_element() >= 0.0 && uv.max_element() < 1.0;
            let is_covered = || match billboard.look {
                Look::Sprite(view) if billboard.is_upside_down => appearance.sprite_covers(view, uv.with_y(1.0 - uv.y)),
                Look::Sprite(view) => appearance.sprite_covers(view, uv),
                Look::Marker { .. } => true,
            };
            (is_within && is_covered()).then_some((billboard.thing, distance))
        };
        billboards.filter_map(hit).min_by(|(_, a), (_, b)| a.total_cmp(b))
    }
}

/// The face of a line that a point lies on, and how far from the line it is.
pub fn nearest_face(map: &Map, line: LineId, point: DVec2) -> (Face, f64) {
    let ends = map.ends(line, Face::Front);
    let is_behind = turn(ends, point) > 0.0 && map.lines[line].facing(Face::Back).is_some();
    (if is_behind { Face::Back } else { Face::Front }, nearest_on_segment(ends, point).distance(point))
}

/// The nearest surface within `reach` that faces the ray and `stops` it at the point where they meet.
pub(crate) fn cast<'a>(
    world: &'a World,
    ray: &Ray,
    reach: f64,
    stops: impl Fn(&Surface, DVec3) -> bool,
) -> Option<Hit<'a>> {
    let layout = world.layout();
    let path = [ray.origin.truncate(), ray.at(reach).truncate()];
    let sectors = layout.sectors_where(|rect| rect.touches_segment(path)).map(|sector| world.sector_chunk(sector));
    let lines = layout.lines_where(|rect| rect.touches_segment(path)).map(|line| world.line_chunk(line));
    let mut nearest: Option<Hit> = None;
    for surface in sectors.chain(lines).chain(polyobject_chunks(world)).flat_map(|chunk| world.surfaces(chunk)) {
        let approach = surface.normal.dot(ray.direction);
        let distance = surface.normal.dot(surface.points[0] - ray.origin) / approach;
        let is_edge = matches!(surface.origin, Origin::Wall { part: Part::Edge(_), .. });
        let limit = nearest.map_or(reach, |hit| hit.distance + if is_edge { SAME_WALL } else { 0.0 });
        if approach < 0.0
            && (0.0..=limit).contains(&distance)
            && is_within_outline(world, surface, ray.at(distance))
            && stops(surface, ray.at(distance))
        {
            nearest = Some(Hit { surface, distance });
        }
    }
    nearest
}

/// These lie away from their lines, so the trees of the layout cannot find them.
pub(crate) fn polyobject_chunks(world: &World) -> impl Iterator<Item = Chunk> {
    world.model.effects.polyobjects.iter().flat_map(|object| &object.lines).map(|line| world.line_chunk(*line))
}

/// `point` must lie in the surface's plane.
fn is_within_outline(world: &World, surface: &Surface, point: DVec3) -> bool {
    if let (Origin::Flat { sector, .. }, Some(_)) = (surface.origin, &surface.mesh) {
        return world.layout().shapes[sector].contains(point.truncate());
    }
    ring(&surface.points).all(|(from, to)| (to - from).cross(point - from).dot(surface.normal) >= -1e-6)
}
