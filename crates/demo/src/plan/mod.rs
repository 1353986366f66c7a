//! A small map builder: sectors are drawn as polygons, and it works out the vertices, lines and sides of a TEXTMAP.

mod fields;
mod sector;
pub(super) mod shapes;
mod side;

use std::collections::BTreeSet;

use glam::DVec2;
use wadscope_wad::PlaneKind;

pub(super) use self::{
    fields::{Fields, field},
    sector::{Sector, Slope, Wall, edge, wall},
};
use self::{
    shapes::{NEAR, Segment, covers, encloses, lies_on, sides},
    side::View,
};

/// It decides how slopes are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Engine {
    Risen3d,
    Srb2,
}

/// Extra fields for the lines along a segment, and for their fronts, which face to its right.
struct Mark {
    along: Segment,
    line: Fields,
    front: Fields,
}

pub(super) struct Plan {
    engine: Engine,
    sectors: Vec<Sector>,
    marks: Vec<Mark>,
    things: Vec<Fields>,
}

impl Plan {
    pub(super) fn new(engine: Engine) -> Self {
        Self { engine, sectors: Vec::new(), marks: Vec::new(), things: Vec::new() }
    }

    /// It covers those drawn before it. Outlines may touch or lie inside each other, but not cross.
    pub(super) fn draw(&mut self, sector: Sector) {
        self.sectors.push(sector);
    }

    pub(super) fn mark(&mut self, along: Segment, line: Fields, front: Fields) {
        self.marks.push(Mark { along, line, front });
    }

    /// Returns the thing, for further fields.
    pub(super) fn place(&mut self, kind: i32, at: DVec2) -> &mut Fields {
        let mut thing = field("type", kind).with("x", at.x.round()).with("y", at.y.round());
        if self.engine == Engine::Risen3d {
            for flag in ["skill1", "skill2", "skill3", "skill4", "skill5", "single", "coop", "dm"] {
                thing.set(flag, true);
            }
        }
        self.things.push_mut(thing)
    }

    pub(super) fn textmap(&self) -> String {
        let vertices = self.vertices();
        let (mut lines, mut sides) = (Vec::new(), Vec::new());
        for indices in self.pieces(&vertices) {
            lines.extend(self.line(indices, &vertices, &mut sides));
        }
        // Fine enough that the sides of a turned trapezium stay parallel.
        let rounded = |number: f64| (number * 1000.0).round() / 1000.0 + 0.0;
        let vertices = vertices.iter().map(|at| field("x", rounded(at.x)).with("y", rounded(at.y))).collect();
        let sectors = self.sectors.iter().map(|sector| self.sector(sector)).collect();
        let tables: [(_, &Vec<_>); 5] = [
            ("thing", &self.things),
            ("vertex", &vertices),
            ("linedef", &lines),
            ("sidedef", &sides),
            ("sector", &sectors),
        ];
        // This namespace has Doom's and Boom's specials, and also the fields that turn and light a flat.
        let namespace = if self.engine == Engine::Risen3d { "zdoomtranslated" } else { "srb2" };
        let blocks = tables.iter().flat_map(|(kind, table)| table.iter().map(move |block| format!("{kind}{block}\n")));
        format!("namespace=\"{namespace}\";\n{}", blocks.collect::<String>())
    }

    fn segments(&self) -> impl Iterator<Item = Segment> {
        let outlines = self.sectors.iter().flat_map(|sector| sides(&sector.outline));
        self.marks.iter().map(|mark| mark.along).chain(outlines)
    }

    fn vertices(&self) -> Vec<DVec2> {
        let mut vertices = Vec::<DVec2>::new();
        for end in self.segments().flatten() {
            if vertices.iter().all(|vertex| vertex.distance(end) >= NEAR) {
                vertices.push(end);
            }
        }
        vertices
    }

    /// Every segment, cut at every vertex on it. Marks come first, so their lines point their way.
    fn pieces(&self, vertices: &[DVec2]) -> Vec<[usize; 2]> {
        let (mut pieces, mut seen) = (Vec::new(), BTreeSet::new());
        for segment in self.segments() {
            let mut stops: Vec<_> = (0..vertices.len()).filter(|index| lies_on(segment, vertices[*index])).collect();
            stops.sort_by(|a, b| vertices[*a].distance(segment[0]).total_cmp(&vertices[*b].distance(segment[0])));
            pieces.extend(stops.array_windows().filter(|[a, b]| seen.insert((*a.min(b), *a.max(b)))));
        }
        pieces
    }

    fn sector_right_of(&self, [start, end]: Segment) -> Option<usize> {
        let probe = start.midpoint(end) - (end - start).normalize().perp() * 0.25;
        self.sectors.iter().rposition(|sector| encloses(&sector.outline, probe))
    }

    /// Adds the line's sides to `sides`. `None` if a later sector has covered it.
    fn line(&self, [v1, v2]: [usize; 2], vertices: &[DVec2], sides: &mut Vec<Fields>) -> Option<Fields> {
        let ends = [vertices[v1], vertices[v2]];
        let (near, far) = match (self.sector_right_of(ends), self.sector_right_of([ends[1], ends[0]])) {
            (None, Some(_)) => return self.line([v2, v1], vertices, sides),
            (near, far) => (near.filter(|_| near != far)?, far),
        };
        let front = View { ends, near: &self.sectors[near], far: far.map(|far| &self.sectors[far]) };
        let mut line = field("v1", v1).with("v2", v2).with("sidefront", sides.len());
        let mut front_side = front.side(self.engine).with("sector", near);
        let mut back_side = None;
        if let Some((back, far)) = front.reversed().zip(far) {
            line = line.with("sideback", sides.len() + 1).with("twosided", true).with("dontpegtop", true);
            back_side = Some(back.side(self.engine).with("sector", far));
            match (self.engine, front.middle_texture().or(back.middle_texture())) {
                (Engine::Risen3d, Some(texture)) => front_side.set("texturemiddle", texture),
                (Engine::Risen3d, None) => {}
                (Engine::Srb2, _) => line.adopt("", &slope_special([&front, &back])),
            }
        } else {
            line.set("blocking", true);
        }
        for mark in self.marks.iter().filter(|mark| covers(mark.along, ends)) {
            line.adopt("", &mark.line);
            front_side.adopt("", &mark.front);
        }
        sides.extend([front_side].into_iter().chain(back_side));
        Some(line)
    }

    /// SRB2 has no slopes by amount, so those become plane equations.
    fn sector(&self, sector: &Sector) -> Fields {
        let mut fields = sector.fields();
        let is_fixed = |level: &PlaneKind| sector.plane(*level).slope.is_some_and(|slope| !slope.is_automatic);
        for level in PlaneKind::BOTH.into_iter().filter(is_fixed).filter(|_| self.engine == Engine::Srb2) {
            let (gradient, height) = (sector.gradient(level), sector.height_at(level, DVec2::ZERO));
            let equation = field("a", -gradient.x).with("b", -gradient.y).with("c", 1.0).with("d", -height);
            fields.adopt(&format!("{}plane_", level.name()), &equation);
        }
        fields
    }
}

/// SRB2's line 700 slopes a plane up to the sector across the line, as `$B000000` does.
fn slope_special(views: [&View; 2]) -> Fields {
    let mut line = Fields::default();
    for (level, key) in PlaneKind::BOTH.into_iter().zip(["arg0", "arg1"]) {
        if let Some(face) = views.iter().position(|view| view.slope(level).is_some_and(|slope| slope.is_automatic)) {
            line = line.with("special", 700).with(key, face + 1);
        }
    }
    line
}
