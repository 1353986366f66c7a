//! The map as its author saved it. Members carry what every format has; the rest of UDMF is in `fields`.

use std::sync::Arc;

use glam::DVec2;
use thin_vec::ThinVec;

use super::{Edge, EdgeSlot, Fields, LineId, SectorId, SideId, Table, ThingId, VertexId};
use crate::{Game, Name, Port, Problem, Reasons, acs::Program};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Doom,
    Hexen,
    Udmf,
}

impl Format {
    pub fn name(self) -> &'static str {
        ["doom", "hexen", "udmf"][self as usize]
    }
}

/// Every id in a map that has been read is in range: lines with bad references have lost their sides.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Map {
    pub name: Name,
    pub format: Format,
    /// In lower case; empty for binary maps.
    pub namespace: String,
    pub game: Game,
    /// `None` is the game's own engine.
    pub port: Option<Port>,
    pub reasons: Reasons,
    /// It has a BEHAVIOR of its own that is not empty, whether or not that can be read.
    pub has_acs: bool,
    /// Its scripts, with those of its libraries and of LOADACS.
    pub acs: Option<Arc<Program>>,
    pub vertices: Table<VertexId, Vertex>,
    pub lines: Table<LineId, Line>,
    pub sides: Table<SideId, Side>,
    pub sectors: Table<SectorId, Sector>,
    pub things: Table<ThingId, Thing>,
    /// What was wrong with the tables as they were read.
    pub problems: Vec<Problem>,
}

impl Map {
    /// A line's ends, left to right as seen from `face`.
    #[inline]
    pub fn ends(&self, line: LineId, face: Face) -> [DVec2; 2] {
        self.lines[line].vertices_from(face).map(|vertex| self.vertices[vertex].position)
    }

    /// The arguments of a line's or thing's special, with a script's number for the name that `arg0str` gives.
    pub fn special_arguments(&self, special: i32, args: [i32; 5], fields: &Fields) -> [i32; 5] {
        self.acs.as_ref().map_or(args, |program| program.arguments(special, args, fields))
    }

    pub fn midpoint(&self, line: LineId) -> DVec2 {
        let [left, right] = self.ends(line, Face::Front);
        left.midpoint(right)
    }

    #[inline]
    pub fn side(&self, line: LineId, face: Face) -> Option<&Side> {
        self.lines[line].facing(face).map(|facing| &self.sides[facing.side])
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    pub position: DVec2,
    pub fields: Fields,
}

/// One of the two sides of a line. The front is on the right of the way from its first vertex to its second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    Front,
    Back,
}

impl Face {
    pub const BOTH: [Self; 2] = [Self::Front, Self::Back];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn name(self) -> &'static str {
        ["front", "back"][self as usize]
    }
}

/// What lies on one face of a line. Node builders let several lines share a side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Facing {
    pub side: SideId,
    pub sector: SectorId,
}

bitflags::bitflags! {
    /// The flags that mean the same in every format.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct LineFlags: u16 {
        const BLOCKING = 1;
        const BLOCK_MONSTERS = 1 << 1;
        const TWO_SIDED = 1 << 2;
        const UPPER_UNPEGGED = 1 << 3;
        const LOWER_UNPEGGED = 1 << 4;
    }
}

impl LineFlags {
    pub(super) const KEYS: [(&str, Self); 5] = [
        ("blocking", Self::BLOCKING),
        ("blockmonsters", Self::BLOCK_MONSTERS),
        ("twosided", Self::TWO_SIDED),
        ("dontpegtop", Self::UPPER_UNPEGGED),
        ("dontpegbottom", Self::LOWER_UNPEGGED),
    ];
}

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Line {
    pub vertices: [VertexId; 2],
    pub(super) facings: [Option<Facing>; 2],
    /// In a binary map, all sixteen bits; their meaning past the named ones depends on the game.
    pub flags: LineFlags,
    pub special: i32,
    /// The tag of a Doom-format line, or UDMF's `id`; 0 for none.
    pub id: i32,
    pub args: [i32; 5],
    pub fields: Fields,
}

impl Line {
    #[inline]
    pub fn facing(&self, face: Face) -> Option<Facing> {
        self.facings[face as usize]
    }

    #[inline]
    pub fn sector(&self, face: Face) -> Option<SectorId> {
        self.facing(face).map(|facing| facing.sector)
    }

    #[inline]
    pub fn facings(&self) -> impl Iterator<Item = (Face, Facing)> + use<> {
        Face::BOTH.into_iter().zip(self.facings).filter_map(|(face, facing)| Some((face, facing?)))
    }

    pub fn is_two_sided(&self) -> bool {
        self.facings.iter().all(Option::is_some)
    }

    /// Left to right as seen from `face`.
    #[inline]
    pub fn vertices_from(&self, face: Face) -> [VertexId; 2] {
        [self.vertices[face as usize], self.vertices[face.other() as usize]]
    }

    /// One of the flag bits of a binary map.
    pub fn bit(&self, number: u32) -> bool {
        self.flags.bits() >> number & 1 != 0
    }

    pub fn tags(&self) -> impl Iterator<Item = i32> {
        tags(self.id, &self.fields)
    }
}

fn tags(id: i32, fields: &Fields) -> impl Iterator<Item = i32> {
    std::iter::once(id).chain(fields.more_ids()).filter(|tag| *tag != 0)
}

/// One of a side's three textures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Upper,
    Middle,
    Lower,
}

impl Slot {
    pub const ALL: [Self; 3] = [Self::Upper, Self::Middle, Self::Lower];

    pub fn name(self) -> &'static str {
        ["upper", "middle", "lower"][self as usize]
    }

    /// The UDMF field that holds its texture.
    pub fn key(self) -> &'static str {
        ["texturetop", "texturemiddle", "texturebottom"][self as usize]
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Side {
    /// `None` where the map names a sector that it does not have.
    pub sector: Option<SectorId>,
    pub offset: DVec2,
    pub(super) textures: [Option<Name>; 3],
    pub(super) edges: ThinVec<(EdgeSlot, Edge)>,
    pub fields: Fields,
}

impl Side {
    #[inline]
    pub fn texture(&self, slot: Slot) -> Option<&Name> {
        self.textures[slot as usize].as_ref()
    }

    pub fn set_texture(&mut self, slot: Slot, name: Option<Name>) {
        self.textures[slot as usize] = name;
    }

    #[inline]
    pub fn edge(&self, slot: EdgeSlot) -> &Edge {
        static UNSET: Edge = Edge::DEFAULT;
        self.edges.iter().find(|(held, _)| *held == slot).map_or(&UNSET, |(_, edge)| edge)
    }

    pub fn edge_mut(&mut self, slot: EdgeSlot) -> &mut Edge {
        let index = self.edges.binary_search_by_key(&slot, |(held, _)| *held).unwrap_or_else(|index| {
            self.edges.reserve_exact(1);
            self.edges.insert(index, (slot, Edge::DEFAULT));
            index
        });
        &mut self.edges[index].1
    }

    /// The edges that have a texture, in drawing order.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = (EdgeSlot, &Edge, &Name)> {
        self.edges.iter().filter_map(|(slot, edge)| Some((*slot, edge, edge.texture.as_ref()?)))
    }
}

/// A sector's floor or its ceiling.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlaneKind {
    Floor,
    Ceiling,
}

impl PlaneKind {
    pub const BOTH: [Self; 2] = [Self::Floor, Self::Ceiling];

    pub fn name(self) -> &'static str {
        ["floor", "ceiling"][self as usize]
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The way into the room: up from a floor, down from a ceiling.
    pub fn inward(self) -> f64 {
        [1.0, -1.0][self as usize]
    }

    /// The wall texture that covers a step in this plane.
    pub fn slot(self) -> Slot {
        [Slot::Lower, Slot::Upper][self as usize]
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Sector {
    pub(super) heights: [f64; 2],
    pub(super) flats: [Option<Name>; 2],
    pub light: i32,
    pub special: i32,
    /// The tag; 0 for none.
    pub id: i32,
    pub fields: Fields,
}

impl Sector {
    /// The height stored in the sector, before any slope.
    pub fn height(&self, kind: PlaneKind) -> f64 {
        self.heights[kind as usize]
    }

    pub fn set_height(&mut self, kind: PlaneKind, height: f64) {
        self.heights[kind as usize] = height;
    }

    pub fn flat(&self, kind: PlaneKind) -> Option<&Name> {
        self.flats[kind as usize].as_ref()
    }

    pub fn set_flat(&mut self, kind: PlaneKind, name: Option<Name>) {
        self.flats[kind as usize] = name;
    }

    pub fn tags(&self) -> impl Iterator<Item = i32> {
        tags(self.id, &self.fields)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Thing {
    pub position: DVec2,
    pub height: f64,
    /// In degrees; 0 is east.
    pub angle: i32,
    pub kind: i32,
    pub id: i32,
    /// The flags of a binary map; in UDMF they are fields.
    pub bits: u16,
    pub special: i32,
    pub args: [i32; 5],
    pub fields: Fields,
}

impl Thing {
    pub fn tags(&self) -> impl Iterator<Item = i32> {
        tags(self.id, &self.fields)
    }
}
