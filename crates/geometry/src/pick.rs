//! Rays against the drawn triangles.

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, LineId, limits};

use crate::{
    Chunk, Finish, Origin, Paint, Part, Surface, World,
    polygon::{nearest_on_segment, ring, turn},
};

/// Hits nearer together than this are on one wall, where the edge drawn last is on top.
const SAME_WALL: f64 = 1e-5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ray {
    pub origin: DVec3,
    /// Of length 1.
    pub direction: DVec3,
}

impl Ray {
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }
}

#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Hit<'a> {
    pub surface: &'a Surface,
    pub distance: f64,
}

impl World {
    /// The nearest of the `shown` surfaces that is visible along a ray: it passes through the gaps of a grating.
    pub fn pick(&self, ray: &Ray, shown: impl Fn(&Surface) -> bool) -> Option<Hit<'_>> {
        self.cast(ray, 8.0 * limits::COORDINATE, |surface, point| shown(surface) && self.is_painted(surface, point))
    }

    /// The face of a line that a point lies on, and how far from the line it is.
    pub fn approach(&self, line: LineId, point: DVec2) -> (Face, f64) {
        let ends = self.map.ends(line, Face::Front);
        let is_behind = turn(ends, point) > 0.0 && self.map.lines[line].facing(Face::Back).is_some();
        (if is_behind { Face::Back } else { Face::Front }, nearest_on_segment(ends, point).distance(point))
    }

    pub(crate) fn cast(&self, ray: &Ray, reach: f64, stops: impl Fn(&Surface, DVec3) -> bool) -> Option<Hit<'_>> {
        let path = [ray.origin.truncate(), ray.at(reach).truncate()];
        let sectors = self.layout.sectors_in(|rect| rect.touches_segment(path)).map(|sector| self.sector_chunk(sector));
        let lines = self.layout.lines_in(|rect| rect.touches_segment(path)).map(|line| self.line_chunk(line));
        let mut nearest: Option<Hit> = None;
        for surface in sectors.chain(lines).chain(self.polyobject_chunks()).flat_map(|chunk| self.surfaces(chunk)) {
            let approach = surface.normal.dot(ray.direction);
            let distance = surface.normal.dot(surface.points[0] - ray.origin) / approach;
            let is_edge = matches!(surface.origin, Origin::Wall { part: Part::Edge(_), .. });
            let limit = nearest.map_or(reach, |hit| hit.distance + if is_edge { SAME_WALL } else { 0.0 });
            if approach < 0.0
                && (0.0..=limit).contains(&distance)
                && self.covers(surface, ray.at(distance))
                && stops(surface, ray.at(distance))
            {
                nearest = Some(Hit { surface, distance });
            }
        }
        nearest
    }

    /// These lie away from their lines, so the trees of the layout cannot find them.
    pub(crate) fn polyobject_chunks(&self) -> impl Iterator<Item = Chunk> {
        self.scenery.polyobjects.iter().flat_map(|object| &object.lines).map(|line| self.line_chunk(*line))
    }

    /// `point` must lie in the surface's plane.
    fn covers(&self, surface: &Surface, point: DVec3) -> bool {
        if let (Origin::Flat { sector, .. }, Some(_)) = (surface.origin, &surface.mesh) {
            return self.layout.shapes[sector].contains(point.truncate());
        }
        ring(&surface.points).all(|(from, to)| (to - from).cross(point - from).dot(surface.normal) >= -1e-6)
    }

    fn is_painted(&self, surface: &Surface, point: DVec3) -> bool {
        match (surface.finish, surface.paint) {
            (Finish::Opaque, _) => true,
            (Finish::Decal(blend) | Finish::Blended(blend), _) if blend.alpha == 0.0 => false,
            (_, Paint::Texture(id)) => self.is_inked(id, surface.uv(point)),
            _ => true,
        }
    }

    pub(crate) fn is_inked(&self, texture: wadscope_wad::TextureId, uv: DVec2) -> bool {
        self.textures.get(texture).is_none_or(|texture| {
            texture.picture.pixel((uv.fract_gl() * texture.picture.size().as_dvec2()).as_ivec2())[3] > 16
        })
    }
}
