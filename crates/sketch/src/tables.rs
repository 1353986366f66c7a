//! A map's tables. Nothing here checks that they make sense, so flawed maps can be built too.

use glam::DVec2;
use rustc_hash::FxHashMap;
use wadscope_wad::{Face, LineId, SectorId, Table, VertexId};

pub(crate) struct Vertex {
    pub(crate) position: DVec2,
    pub(crate) fields: String,
}

pub(crate) struct Line {
    pub(crate) vertices: [VertexId; 2],
    pub(crate) fields: String,
    pub(crate) sides: Vec<Side>,
    /// Its sides have the texture `WALL` wherever they may need one.
    pub(crate) has_plain_textures: bool,
}

pub(crate) struct Side {
    pub(crate) face: Face,
    pub(crate) sector: SectorId,
    pub(crate) fields: String,
}

/// Fields are given as UDMF text. A later one replaces an earlier one, or a default.
#[derive(Default)]
pub struct Sketch {
    pub(crate) namespace: String,
    pub(crate) vertices: Table<VertexId, Vertex>,
    pub(crate) lines: Table<LineId, Line>,
    pub(crate) sectors: Table<SectorId, String>,
    pub(crate) things: Vec<String>,
    pub(crate) lumps: Vec<(String, Vec<u8>)>,
    pub(crate) behavior: Option<Vec<u8>>,
    /// The first vertex at each place.
    vertex_at: FxHashMap<[u64; 2], VertexId>,
    /// The first line between each two vertices, the lower of them first.
    line_between: FxHashMap<[VertexId; 2], LineId>,
}

impl Sketch {
    pub fn new(namespace: &str) -> Self {
        Self { namespace: namespace.into(), ..Self::default() }
    }

    /// A new vertex, even where there is one already.
    pub fn add_vertex(&mut self, position: DVec2, fields: &str) -> VertexId {
        let vertex = self.vertices.push(Vertex { position, fields: fields.into() });
        self.vertex_at.entry(place(position)).or_insert(vertex);
        vertex
    }

    /// A new line with no sides, even where there is one already.
    pub fn add_line(&mut self, vertices: [VertexId; 2], fields: &str) -> LineId {
        let line = Line { vertices, fields: fields.into(), sides: Vec::new(), has_plain_textures: false };
        let line = self.lines.push(line);
        self.line_between.entry(unordered(vertices)).or_insert(line);
        line
    }

    pub fn add_side(&mut self, line: LineId, face: Face, sector: SectorId, fields: &str) {
        self.lines[line].sides.push(Side { face, sector, fields: fields.into() });
    }

    /// A new sector with no lines.
    pub fn add_sector(&mut self, fields: &str) -> SectorId {
        self.sectors.push(fields.into())
    }

    pub fn thing(&mut self, kind: i32, [x, y]: [i32; 2], fields: &str) {
        self.things.push(format!("type = {kind}; x = {x}.0; y = {y}.0; {fields}"));
    }

    /// Adds fields to the vertex at a corner.
    pub fn vertex(&mut self, at: [i32; 2], fields: &str) {
        let vertex = self.shared_vertex(crate::point(at));
        self.vertices[vertex].fields += fields;
    }

    /// Adds fields to the line between two corners.
    pub fn line<T: Into<f64>>(&mut self, ends: [[T; 2]; 2], fields: &str) -> LineId {
        let vertices = ends.map(|end| self.shared_vertex(crate::point(end)));
        let line = self.find_line(vertices).expect("a line joins the corners");
        self.lines[line].fields += fields;
        line
    }

    /// Adds fields to the side of that line which faces `sector`.
    pub fn side<T: Into<f64>>(&mut self, ends: [[T; 2]; 2], sector: SectorId, fields: &str) -> LineId {
        let line = self.line(ends, "");
        let side = self.lines[line].sides.iter_mut().find(|side| side.sector == sector);
        side.expect("the line bounds the sector").fields += fields;
        line
    }

    /// Adds fields to a sector.
    pub fn sector(&mut self, sector: SectorId, fields: &str) {
        self.sectors[sector] += fields;
    }

    /// Gives the map compiled scripts, unless it is written in Doom's format.
    pub fn behavior(&mut self, lump: Vec<u8>) {
        self.behavior = Some(lump);
    }

    /// Adds a lump to the WAD, after the map.
    pub fn lump(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.lumps.push((name.into(), bytes.into()));
    }

    /// The vertex at `position`, which is added if there is none.
    pub(crate) fn shared_vertex(&mut self, position: DVec2) -> VertexId {
        match self.vertex_at.get(&place(position)) {
            Some(vertex) => *vertex,
            None => self.add_vertex(position, ""),
        }
    }

    pub(crate) fn find_line(&self, vertices: [VertexId; 2]) -> Option<LineId> {
        self.line_between.get(&unordered(vertices)).copied()
    }
}

fn place(position: DVec2) -> [u64; 2] {
    // Adding zero turns -0 into 0.
    (position + 0.0).to_array().map(f64::to_bits)
}

pub(crate) fn unordered<T: Ord + Copy>([a, b]: [T; 2]) -> [T; 2] {
    [a.min(b), a.max(b)]
}
