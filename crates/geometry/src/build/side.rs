//! Turns panels on one face of a line into surfaces.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot, VertexId};

use super::{
    Dye,
    panel::{Panel, Rail},
    rooms::Band,
};
use crate::{
    Finish, LightLevel, Lighting, Origin, Paint, Part, Plane, Rule, Surface, World,
    dialect::{self, Placement, Walls},
    limits,
    polygon::{Polygon, facing, ring},
    surface::Mapping,
};

/// A vertex with more lines than this gets no seams; finding them would take the square of that.
const SEAM_LINES: usize = 32;
const GLOW_HEIGHT: f64 = 64.0;

pub(super) struct Side<'a> {
    pub(super) world: &'a World,
    pub(super) line: LineId,
    pub(super) face: Face,
    /// The sector that it is seen from.
    pub(super) near: SectorId,
    pub(super) ends: [DVec2; 2],
    pub(super) walls: Walls<'a>,
    pub(super) control: Option<LineId>,
    is_shifted: bool,
    bands: SmallVec<[Band; 2]>,
    surfaces: &'a mut Vec<Surface>,
    room_until: usize,
}

/// Everything about a wall but its outline.
#[derive(Clone, Copy)]
pub(super) struct Coat<'a> {
    pub(super) part: Part,
    pub(super) dye: Dye<'a>,
    pub(super) rule: Rule,
    pub(super) named_by: Option<(Face, Slot)>,
    pub(super) finish: Finish,
    pub(super) is_solid: bool,
    pub(super) placement: Placement,
    /// Where the picture's first row lies.
    pub(super) peg: Rail,
    pub(super) copies: u32,
    /// Replaces the light of the sector and its bands.
    pub(super) lighting: Option<Lighting>,
}

impl<'a> Coat<'a> {
    pub(super) fn opaque(part: Part, dye: Dye<'a>, placement: Placement, peg: Rail) -> Self {
        let rule = if dye.paint == Paint::Hole { Rule::Missing } else { Rule::Own };
        Self {
            part,
            dye,
            rule,
            named_by: None,
            finish: Finish::Opaque,
            is_solid: true,
            placement,
            peg,
            copies: 0,
            lighting: None,
        }
    }

    /// Makes it `count` copies that hang from `anchor`, or stand on it, and returns the panel that they fill.
    /// The vertical offset moves them up; a negative scale flips each copy in its place.
    pub(super) fn stack(&mut self, anchor: Rail, hangs: bool, count: impl FnOnce(Rail, f64) -> f64) -> Panel {
        let scale = self.placement.scale.y.abs();
        let anchor = anchor.raised(self.placement.offset.y * self.dye.offset_unit().y / scale);
        let height = self.dye.size().y / scale;
        let count = count(anchor, height).clamp(1.0, limits::COPIES);
        let (bottom, top) =
            if hangs { (anchor.raised(-count * height), anchor) } else { (anchor, anchor.raised(count * height)) };
        (self.copies, self.placement.offset.y) = (count as u32, 0.0);
        self.peg = if self.placement.scale.y < 0.0 { bottom } else { top };
        let bound = 4.0 * wadscope_wad::limits::COORDINATE;
        Panel::between(bottom, top).above(Rail::level(-bound)).below(Rail::level(bound))
    }
}

pub(crate) fn seam_lines(world: &World, vertex: VertexId) -> &[LineId] {
    Some(world.layout.lines_at(vertex)).filter(|lines| lines.len() <= SEAM_LINES).unwrap_or_default()
}

impl<'a> Side<'a> {
    pub(super) fn new(
        world: &'a World,
        line: LineId,
        face: Face,
        near: SectorId,
        shift: DVec2,
        surfaces: &'a mut Vec<Surface>,
    ) -> Self {
        Self {
            world,
            line,
            face,
            near,
            ends: world.map.ends(line, face).map(|end| end + shift),
            walls: dialect::walls(world, line, face),
            control: None,
            is_shifted: shift != DVec2::ZERO,
            bands: world.bands(near),
            room_until: surfaces.len() + limits::SURFACES_PER_SIDE,
            surfaces,
        }
    }

    pub(super) fn rail(&self, plane: &Plane) -> Rail {
        Rail::along(plane, self.ends)
    }

    pub(super) fn shell(&self, sector: SectorId, level: PlaneKind) -> Rail {
        self.rail(&self.world.shell(sector, level))
    }

    pub(super) fn nominal(&self, sector: SectorId, level: PlaneKind) -> Rail {
        Rail::level(self.world.map.sectors[sector].height(level))
    }

    /// Adds a panel, cut wherever the light changes.
    pub(super) fn add(&mut self, panel: &Panel, coat: &Coat) {
        let mut lighting = coat.lighting.unwrap_or(self.world.own_lighting(self.near));
        if self.bands.is_empty() || coat.lighting.is_some() || matches!(coat.dye.paint, Paint::Sky(_)) {
            return self.push(panel, coat, lighting);
        }
        let mut rest = panel.clone();
        for index in 0..self.bands.len() {
            let band = self.bands[index];
            let top = self.rail(&band.top);
            let above = rest.above(top);
            if band.lighting != lighting && !rest.is_empty() {
                self.push(&above, coat, lighting);
                rest = if above == rest { Panel::default() } else { rest.below(top) };
            }
            lighting = band.lighting;
        }
        self.push(&rest, coat, lighting);
    }

    fn push(&mut self, panel: &Panel, coat: &Coat, lighting: Lighting) {
        if panel.is_empty() || self.surfaces.len() >= self.room_until {
            return;
        }
        let level = match coat.placement.light {
            (level, true) => LightLevel::fixed(level),
            (offset, false) => lighting.level.plus(offset + self.walls.contrast()),
        };
        let glow = self.world.glow(self.near).filter(|glow| {
            let liquid = self.rail(&glow.liquid);
            coat.part != Part::Sky
                && panel.reach(liquid, 1.0) > 0.0
                && panel.reach(liquid.raised(GLOW_HEIGHT), -1.0) > 0.0
        });
        let scroll =
            self.world.scenery.line(self.line).scroll[self.face as usize] * coat.dye.offset_unit() / coat.dye.size();
        let surface = Surface {
            origin: Origin::Wall { line: self.line, face: self.face, part: coat.part },
            control: self.control,
            rule: coat.rule,
            named_by: coat.named_by,
            paint: coat.dye.paint,
            name: coat.dye.name.cloned(),
            finish: coat.finish,
            lighting: Lighting { level, ..lighting },
            glow: glow.map(Box::new),
            is_solid: coat.is_solid,
            normal: facing(self.ends).extend(0.0),
            points: self.points(panel, coat.finish == Finish::Opaque && !self.is_shifted),
            mesh: None,
            mapping: self.mapping(coat),
            copies: coat.copies,
            scroll: (if coat.copies > 0 { scroll.with_y(0.0) } else { scroll }).as_vec2(),
        };
        self.surfaces.push(surface);
    }

    fn mapping(&self, coat: &Coat) -> Mapping {
        let [left, right] = self.ends;
        let (length, Placement { scale, offset, .. }) = (left.distance(right), coat.placement);
        let along = (right - left) / length;
        let distance = along.extend(0.0).extend(-along.dot(left));
        let [peg_left, peg_right] = coat.peg.0;
        let depth = distance * (peg_right - peg_left) / length + DVec3::NEG_Z.extend(peg_left);
        let (offset, size) = (offset * coat.dye.offset_unit(), coat.dye.size());
        Mapping {
            u: (distance * scale.x + DVec3::ZERO.extend(offset.x)) / size.x,
            v: (depth * scale.y + DVec3::ZERO.extend(offset.y)) / size.y,
        }
    }

    /// With `seamed`, the upright edges gain a point wherever a neighbouring wall has a corner. A corner that
    /// only touches an edge would let single pixels of the background through.
    fn points(&self, panel: &Panel, seamed: bool) -> Polygon {
        let [left, right] = self.ends;
        let place =
            |point: DVec2| (if point.x == 1.0 { right } else { left + (right - left) * point.x }).extend(point.y);
        let vertices = self.world.map.lines[self.line].vertices_from(self.face);
        let mut points = Polygon::new();
        for (from, to) in ring(&panel.0) {
            points.push(place(from));
            if seamed && from.x == to.x && (from.x == 0.0 || from.x == 1.0) {
                for height in &self.seams(vertices[from.x as usize], from.y, to.y) {
                    points.push(place(from.with_y(*height)));
                }
            }
        }
        points
    }

    /// The heights of the planes at a vertex that lie strictly between two others, in order from `from`.
    fn seams(&self, vertex: VertexId, from: f64, to: f64) -> SmallVec<[f64; 4]> {
        let world = self.world;
        let at = world.map.vertices[vertex].position;
        let (mut heights, mut seen) = (SmallVec::<[f64; 4]>::new(), SmallVec::<[SectorId; 8]>::new());
        let mut offer = |plane: Plane| {
            let height = plane.height_at(at);
            if (height - from) * (to - height) > 0.0 {
                heights.push(height);
            }
        };
        for line in seam_lines(world, vertex) {
            for face in Face::BOTH {
                let Some(sector) = world.map.lines[*line].sector(face).filter(|sector| !seen.contains(sector)) else {
                    continue;
                };
                seen.push(sector);
                PlaneKind::BOTH.into_iter().for_each(|level| offer(world.plane(sector, level)));
                world.slabs(sector).take(8).flat_map(|slab| world.slab_planes(slab)).for_each(&mut offer);
            }
        }
        heights.sort_unstable_by(|a, b| (a - from).abs().total_cmp(&(b - from).abs()));
        heights.dedup();
        heights
    }
}
