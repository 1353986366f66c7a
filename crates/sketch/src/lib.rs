//! Small UDMF maps for tests and benchmarks, drawn room by room. This is no part of the program.
//!
//! ```
//! use wadscope_sketch::{Sketch, rectangle};
//!
//! let mut sketch = Sketch::new("doom");
//! sketch.room(&rectangle([0, 0], [64, 64]), 0, 128);
//! let step = sketch.room(&rectangle([64, 0], [128, 64]), 16, 128);
//! sketch.sector(step, "lightlevel = 96;");
//! assert!(sketch.textmap().contains("twosided = true;"));
//! ```

mod landscape;
mod pictures;

use glam::DVec2;
use rustc_hash::FxHashMap;
use wadscope_wad::{Archive, LineId, SectorId, Stack, write_wad};

pub use self::{landscape::landscape, pictures::COLOURS};

/// Freedoom's two games, where Debian installs them.
pub const FREEDOOM: [&str; 2] = ["/usr/share/games/doom/freedoom1.wad", "/usr/share/games/doom/freedoom2.wad"];

pub fn point<T: Into<f64>>([x, y]: [T; 2]) -> DVec2 {
    DVec2::new(x.into(), y.into())
}

pub fn rectangle([left, bottom]: [i32; 2], [right, top]: [i32; 2]) -> [DVec2; 4] {
    [[left, bottom], [left, top], [right, top], [right, bottom]].map(point)
}

struct Line {
    vertices: [usize; 2],
    fields: String,
    /// The front's sector and fields, then the back's.
    sides: Vec<(SectorId, String)>,
}

/// Fields are given as UDMF text. A later one replaces an earlier one, or a default.
#[derive(Default)]
pub struct Sketch {
    namespace: String,
    vertices: Vec<(DVec2, String)>,
    vertex_at: FxHashMap<[u64; 2], usize>,
    lines: Vec<Line>,
    line_between: FxHashMap<[usize; 2], usize>,
    sectors: Vec<String>,
    things: Vec<String>,
    lumps: Vec<(String, Vec<u8>)>,
}

impl Sketch {
    pub fn new(namespace: &str) -> Self {
        Self { namespace: namespace.into(), ..Self::default() }
    }

    /// Rooms that share two corners share the line between them. The outline may run either way.
    pub fn room(&mut self, outline: &[DVec2], floor: i32, ceiling: i32) -> SectorId {
        let sector = SectorId::from(self.sectors.len());
        let flats = r#"texturefloor = "FLOOR"; textureceiling = "CEIL"; lightlevel = 255;"#;
        self.sectors.push(format!("heightfloor = {floor}; heightceiling = {ceiling}; {flats}"));
        self.enclose(sector, outline, true);
        sector
    }

    /// A room inside another.
    pub fn island(&mut self, host: SectorId, outline: &[DVec2], floor: i32, ceiling: i32) -> SectorId {
        let sector = self.room(outline, floor, ceiling);
        self.enclose(host, outline, false);
        sector
    }

    /// Gives a sector the inner or the outer sides of an outline.
    pub fn enclose(&mut self, sector: SectorId, outline: &[DVec2], inner: bool) {
        let edges = || outline.iter().zip(outline.iter().cycle().skip(1));
        let is_clockwise = edges().map(|(from, to)| (from - outline[0]).perp_dot(to - outline[0])).sum::<f64>() < 0.0;
        edges().for_each(|(from, to)| {
            _ = self.wall(sector, if is_clockwise == inner { [*from, *to] } else { [*to, *from] })
        });
    }

    /// One side of a line, with the sector on the right of the way between its ends.
    pub fn wall(&mut self, sector: SectorId, ends: [DVec2; 2]) -> LineId {
        let vertices = ends.map(|end| self.vertex_index(end));
        let index = *self
            .line_between
            .entry([vertices[0].min(vertices[1]), vertices[0].max(vertices[1])])
            .or_insert_with(|| {
                self.lines.push(Line { vertices, fields: String::new(), sides: Vec::new() });
                self.lines.len() - 1
            });
        self.lines[index].sides.push((sector, String::new()));
        index.into()
    }

    fn vertex_index(&mut self, at: DVec2) -> usize {
        *self.vertex_at.entry((at + 0.0).to_array().map(f64::to_bits)).or_insert_with(|| {
            self.vertices.push((at, String::new()));
            self.vertices.len() - 1
        })
    }

    /// Adds fields to the line between two corners.
    pub fn line<T: Into<f64>>(&mut self, ends: [[T; 2]; 2], fields: &str) -> LineId {
        let [from, to] = ends.map(|end| self.vertex_index(point(end)));
        let index = self.line_between[&[from.min(to), from.max(to)]];
        self.lines[index].fields += fields;
        index.into()
    }

    /// Adds fields to the side of that line which faces `sector`.
    pub fn side<T: Into<f64>>(&mut self, ends: [[T; 2]; 2], sector: SectorId, fields: &str) -> LineId {
        let line = self.line(ends, "");
        let side = self.lines[usize::from(line)].sides.iter_mut().find(|(own, _)| *own == sector);
        side.expect("the line bounds the sector").1 += fields;
        line
    }

    pub fn sector(&mut self, sector: SectorId, fields: &str) {
        self.sectors[usize::from(sector)] += fields;
    }

    pub fn vertex(&mut self, at: [i32; 2], fields: &str) {
        let index = self.vertex_index(point(at));
        self.vertices[index].1 += fields;
    }

    pub fn thing(&mut self, kind: i32, [x, y]: [i32; 2], fields: &str) {
        self.things.push(format!("type = {kind}; x = {x}.0; y = {y}.0; {fields}"));
    }

    /// A small room far from everything, whose first line has `fields`.
    pub fn control(&mut self, floor: i32, ceiling: i32, fields: &str) -> (SectorId, LineId) {
        let x = -8192 - 32 * self.sectors.len() as i32;
        let sector = self.room(&rectangle([x, 0], [x + 16, 16]), floor, ceiling);
        (sector, self.line([[x, 0], [x, 16]], fields))
    }

    pub fn lump(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.lumps.push((name.into(), bytes.into()));
    }

    pub fn textmap(&self) -> String {
        let mut text = format!("namespace = \"{}\";\n", self.namespace);
        let mut block = |kind: &str, fields: &str| text += &format!("{kind} {{ {fields} }}\n");
        self.things.iter().for_each(|fields| block("thing", fields));
        self.vertices
            .iter()
            .for_each(|(at, fields)| block("vertex", &format!("x = {:?}; y = {:?}; {fields}", at.x, at.y)));
        let mut next_side = 0;
        for Line { vertices: [from, to], fields, sides } in &self.lines {
            let (back, textures) = match sides.len() {
                1 => (String::new(), r#"texturemiddle = "WALL";"#),
                _ => (
                    format!("sideback = {}; twosided = true;", next_side + 1),
                    r#"texturetop = "WALL"; texturebottom = "WALL";"#,
                ),
            };
            block("linedef", &format!("v1 = {from}; v2 = {to}; sidefront = {next_side}; {back} {fields}"));
            sides
                .iter()
                .for_each(|(sector, fields)| block("sidedef", &format!("sector = {sector}; {textures} {fields}")));
            next_side += sides.len();
        }
        self.sectors.iter().for_each(|fields| block("sector", fields));
        text
    }

    /// The map as MAP01, with a picture for each of [`COLOURS`].
    pub fn wad(&self) -> Vec<u8> {
        let named = |name: &str, bytes| (name.to_owned(), bytes);
        let mut lumps =
            vec![named("MAP01", Vec::new()), named("TEXTMAP", self.textmap().into()), named("ENDMAP", Vec::new())];
        lumps.extend(self.lumps.iter().cloned().chain([named("TX_START", Vec::new())]));
        lumps.extend(COLOURS.map(|(name, colour)| named(name, pictures::png(name, colour))));
        lumps.push(named("TX_END", Vec::new()));
        write_wad(&lumps)
    }

    pub fn stack(&self) -> Stack {
        Stack::new(Archive::from_bytes("sketch", self.wad()).expect("a sketch is a sound WAD"))
    }
}
