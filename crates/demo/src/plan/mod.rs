//! The demo's sectors as a mapper thinks of them. `wadscope_sketch` works out their lines, and this gives those the
//! textures and specials that each engine needs.

mod sector;
pub(super) mod shapes;
mod side;

use glam::DVec2;
use wadscope_sketch::{Boundary, Sketch};
pub(super) use wadscope_sketch::{Fields, field};
use wadscope_wad::{Face, PlaneKind, SectorId};

pub(super) use self::sector::{Sector, Slope, Wall, edge, wall};
use self::{
    shapes::{Segment, covers},
    side::View,
};

/// SRB2's special that slopes a plane up to the sector across the line, as `$B000000` does.
const SLOPE_TO_NEIGHBOUR: i32 = 700;
const EVERY_SKILL_AND_MODE: [&str; 8] = ["skill1", "skill2", "skill3", "skill4", "skill5", "single", "coop", "dm"];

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

struct Thing {
    kind: i32,
    position: DVec2,
    fields: Fields,
}

pub(super) struct Plan {
    engine: Engine,
    sectors: Vec<Sector>,
    marks: Vec<Mark>,
    things: Vec<Thing>,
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

    /// Returns the thing's fields, for further ones.
    pub(super) fn place(&mut self, kind: i32, position: DVec2) -> &mut Fields {
        let mut fields = Fields::default();
        if self.engine == Engine::Risen3d {
            for flag in EVERY_SKILL_AND_MODE {
                fields.set(flag, true);
            }
        }
        &mut self.things.push_mut(Thing { kind, position, fields }).fields
    }

    pub(super) fn sketch(&self) -> Sketch {
        let mut sketch = Sketch::new(match self.engine {
            // It has Doom's and Boom's specials, and also the fields that turn and light a flat.
            Engine::Risen3d => "zdoomtranslated",
            Engine::Srb2 => "srb2",
        });
        for thing in &self.things {
            sketch.thing(thing.kind, thing.position.round().as_ivec2().into(), &thing.fields.to_string());
        }
        let mut outlines = Vec::new();
        for sector in &self.sectors {
            outlines.push((sketch.add_sector(&self.sector_fields(sector).to_string()), sector.outline.as_slice()));
        }
        let guides: Vec<_> = self.marks.iter().map(|mark| mark.along).collect();
        for boundary in sketch.overlay(&outlines, &guides) {
            self.add_line(&mut sketch, boundary);
        }
        sketch
    }

    fn add_line(&self, sketch: &mut Sketch, boundary: Boundary) {
        let sector = |id: SectorId| &self.sectors[usize::from(id)];
        let front = View { ends: boundary.ends, near: sector(boundary.front), far: boundary.back.map(sector) };
        let back = front.reversed();
        let mut line_fields = field(if back.is_some() { "dontpegtop" } else { "blocking" }, true);
        let mut front_fields = front.side(self.engine);
        match (&back, self.engine) {
            (Some(back), Engine::Risen3d) => {
                if let Some(texture) = front.middle_texture().or(back.middle_texture()) {
                    front_fields.set("texturemiddle", texture);
                }
            }
            (Some(back), Engine::Srb2) => line_fields.merge(&slope_special([&front, back])),
            (None, _) => {}
        }
        for mark in self.marks.iter().filter(|mark| covers(mark.along, boundary.ends)) {
            line_fields.merge(&mark.line);
            front_fields.merge(&mark.front);
        }

        let line = sketch.add_line(boundary.vertices, &line_fields.to_string());
        sketch.add_side(line, Face::Front, boundary.front, &front_fields.to_string());
        if let Some((back, sector)) = back.zip(boundary.back) {
            sketch.add_side(line, Face::Back, sector, &back.side(self.engine).to_string());
        }
    }

    /// SRB2 has no slopes by amount, so those become plane equations.
    fn sector_fields(&self, sector: &Sector) -> Fields {
        let mut fields = sector.fields();
        for kind in PlaneKind::BOTH {
            let has_stated_amount = sector.plane(kind).slope.is_some_and(|slope| !slope.is_automatic);
            if has_stated_amount && self.engine == Engine::Srb2 {
                let gradient = sector.gradient(kind);
                let height = sector.height_at(kind, DVec2::ZERO);
                let equation = field("a", -gradient.x).with("b", -gradient.y).with("c", 1.0).with("d", -height);
                fields.merge(&equation.prefixed(&format!("{}plane_", kind.name())));
            }
        }
        fields
    }
}

/// One argument is for the floor and one for the ceiling: 1 slopes the front's, and 2 the back's.
fn slope_special(views: [&View; 2]) -> Fields {
    let mut line = Fields::default();
    for (kind, key) in PlaneKind::BOTH.into_iter().zip(["arg0", "arg1"]) {
        if let Some(face) = views.iter().position(|view| view.slope(kind).is_some_and(|slope| slope.is_automatic)) {
            line = line.with("special", SLOPE_TO_NEIGHBOUR).with(key, face + 1);
        }
    }
    line
}
