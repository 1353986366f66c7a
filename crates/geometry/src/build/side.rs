//! Turns polygons on one face of a line into surfaces.

use glam::DVec2;
use smallvec::SmallVec;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot, VertexId};

use super::{material::WallMaterial, wall_polygon::WallPolygon, wall_settings::WallSettings};
use crate::{
    limits,
    math::{
        HeightLine, PerPlane, Plane,
        polygon::{Polygon, facing, ring},
    },
    model::{Finish, LightBands, Lighting, Model, Origin, Paint, Part, Surface},
};

/// A vertex with more lines than this gets no seams; finding them would take the square of that.
const SEAM_LINES: usize = 32;
/// Only this many of a sector's 3D floors get seams.
const SEAM_FLOORS_3D: usize = 8;

pub(super) struct SideBuilder<'a> {
    pub(super) model: &'a Model,
    pub(super) line: LineId,
    pub(super) face: Face,
    /// The sector that it is seen from.
    pub(super) near: SectorId,
    pub(super) ends: [DVec2; 2],
    pub(super) settings: WallSettings<'a>,
    pub(super) control: Option<LineId>,
    is_shifted: bool,
    pub(super) bands: LightBands,
    surfaces: &'a mut Vec<Surface>,
    most_surfaces: usize,
}

/// The lines whose walls have a seam wherever a plane meets this vertex.
pub(crate) fn seam_lines(model: &Model, vertex: VertexId) -> &[LineId] {
    Some(model.layout.lines_at(vertex)).filter(|lines| lines.len() <= SEAM_LINES).unwrap_or_default()
}

impl<'a> SideBuilder<'a> {
    pub(super) fn new(
        model: &'a Model,
        line: LineId,
        face: Face,
        near: SectorId,
        surfaces: &'a mut Vec<Surface>,
    ) -> Self {
        Self {
            model,
            line,
            face,
            near,
            ends: model.line_ends(line, face),
            settings: WallSettings::of(model, line, face),
            control: None,
            is_shifted: model.is_polyobject(line),
            bands: model.light_bands(near),
            most_surfaces: surfaces.len() + limits::SURFACES_PER_SIDE,
            surfaces,
        }
    }

    pub(super) fn along(&self, plane: &Plane) -> HeightLine {
        HeightLine::along(plane, self.ends)
    }

    pub(super) fn bound(&self, sector: SectorId, kind: PlaneKind) -> HeightLine {
        self.along(&self.model.bounding_plane(sector, kind))
    }

    pub(super) fn bounds(&self, sector: SectorId) -> PerPlane<HeightLine> {
        self.model.bounds_along(sector, self.ends)
    }

    /// A sector's heights before any slope.
    pub(super) fn nominals(&self, sector: SectorId) -> PerPlane<HeightLine> {
        PerPlane::from_fn(|kind| HeightLine::level(self.model.map.sectors[sector].height(kind)))
    }

    /// Tilts the line that a texture hangs from, about its left end, to follow the plane that the side names.
    pub(super) fn skewed(&self, peg: HeightLine, slot: Slot) -> HeightLine {
        let Some((sector, kind)) = self.settings.skew(slot) else { return peg };
        let plane = self.along(&self.model.plane(sector, kind));
        HeightLine { right: peg.right + plane.right - plane.left, ..peg }
    }

    /// Adds a polygon, cut wherever the light changes.
    pub(super) fn add(&mut self, polygon: &WallPolygon, material: &WallMaterial) {
        let mut lighting = material.lighting.unwrap_or(self.model.own_lighting(self.near));
        if self.bands.is_empty() || material.lighting.is_some() || matches!(material.texture.paint, Paint::Sky(_)) {
            return self.push(polygon, material, lighting);
        }
        let mut rest = polygon.clone();
        for index in 0..self.bands.len() {
            let band = self.bands[index];
            let top = self.along(&band.top);
            let above = rest.above(top);
            if band.lighting != lighting && !rest.is_empty() {
                self.push(&above, material, lighting);
                rest = if above == rest { WallPolygon::default() } else { rest.below(top) };
            }
            lighting = band.lighting;
        }
        self.push(&rest, material, lighting);
    }

    fn push(&mut self, polygon: &WallPolygon, material: &WallMaterial, lighting: Lighting) {
        if polygon.is_empty() || self.surfaces.len() >= self.most_surfaces {
            return;
        }
        let texture = &material.texture;
        let level = self.light_level(material.placement.light, &lighting);
        let scroll = material.placement.scroll * texture.offset_unit(material.placement.scale) / texture.size();
        let surface = Surface {
            origin: Origin::Wall { line: self.line, face: self.face, part: material.part },
            control: self.control,
            rule: material.rule,
            named_by: material.named_by,
            paint: texture.paint,
            name: texture.name.cloned(),
            finish: material.finish,
            lighting: Lighting { level, ..lighting },
            glow: self.liquid_glow_on(polygon).filter(|_| material.part != Part::Sky).map(Box::new),
            colours: self.colours(polygon, material),
            is_solid: material.is_solid,
            normal: facing(self.ends).extend(0.0),
            points: self.points(polygon, material.finish),
            mesh: None,
            mapping: material.mapping(self.ends),
            copies: material.copies,
            scroll: scroll.as_vec2(),
        };
        self.surfaces.push(surface);
    }

    /// The upright edges of an opaque wall gain a point wherever a neighbouring wall has a corner. A corner that only
    /// touches an edge would let single pixels of the background through.
    fn points(&self, polygon: &WallPolygon, finish: Finish) -> Polygon {
        let [left, right] = self.ends;
        let in_space =
            |point: DVec2| (if point.x == 1.0 { right } else { left + (right - left) * point.x }).extend(point.y);
        let has_seams = finish == Finish::Opaque && !self.is_shifted;
        let vertices = self.model.map.lines[self.line].vertices_from(self.face);
        let mut points = Polygon::new();
        for (from, to) in ring(polygon.points()) {
            points.push(in_space(from));
            if has_seams && from.x == to.x && (from.x == 0.0 || from.x == 1.0) {
                for height in &self.seams(vertices[from.x as usize], from.y, to.y) {
                    points.push(in_space(from.with_y(*height)));
                }
            }
        }
        points
    }

    /// The heights of the planes at a vertex that lie strictly between two others, in order from `from`.
    fn seams(&self, vertex: VertexId, from: f64, to: f64) -> SmallVec<[f64; 4]> {
        let model = self.model;
        let at = model.map.vertices[vertex].position;
        let mut heights = SmallVec::<[f64; 4]>::new();
        let mut offer = |plane: Plane| {
            let height = plane.height_at(at);
            if (height - from) * (to - height) > 0.0 {
                heights.push(height);
            }
        };
        let mut seen = SmallVec::<[SectorId; 8]>::new();
        for line in seam_lines(model, vertex) {
            for face in Face::BOTH {
                let Some(sector) = model.map.lines[*line].sector(face).filter(|sector| !seen.contains(sector)) else {
                    continue;
                };
                seen.push(sector);
                PlaneKind::BOTH.into_iter().for_each(|kind| offer(model.plane(sector, kind)));
                for floor in model.floors_3d(sector).take(SEAM_FLOORS_3D) {
                    model.floor_3d_planes(floor).into_iter().for_each(&mut offer);
                }
            }
        }
        heights.sort_unstable_by(|a, b| (a - from).abs().total_cmp(&(b - from).abs()));
        heights.dedup();
        heights
    }
}
