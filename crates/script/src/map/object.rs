//! What a script's reference into the map can point at.

use std::fmt;

use wadscope_wad::{EdgeSlot, LineId, PlaneKind, SectorId, SideId, ThingId, VertexId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Object {
    Overlay(SideId, EdgeSlot),
    Side(SideId),
    Line(LineId),
    Sector(SectorId),
    Vertex(VertexId),
    Thing(ThingId),
    /// There are no nodes here, so each sector has one.
    Subsector(SectorId),
    Slope(SectorPlane),
    SlopeVector(SectorPlane, SlopeVector),
    Floor3d(Floor3dId),
    Polyobject(PolyobjectId),
    List(List),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SectorPlane {
    pub(super) sector: SectorId,
    pub(super) kind: PlaneKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum SlopeVector {
    Origin,
    Direction,
    Normal,
}

/// In the game, each sector that a control line reaches has a 3D floor of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Floor3dId {
    pub(super) target: SectorId,
    pub(super) index: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PolyobjectId(pub(super) usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum List {
    Sides,
    Lines,
    Sectors,
    Vertices,
    Things,
    Polyobjects,
    Arguments(Owner),
    StringArguments(Owner),
    Tags(Owner),
    SideNumbers(LineId),
    SectorLines(SectorId),
    PolyobjectLines(PolyobjectId),
    PolyobjectVertices(PolyobjectId),
}

/// Something that has tags and, unless it is a sector, arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    Line(LineId),
    Sector(SectorId),
    Thing(ThingId),
}

impl List {
    pub(super) const GLOBALS: [Self; 6] =
        [Self::Sides, Self::Lines, Self::Sectors, Self::Vertices, Self::Things, Self::Polyobjects];
}

impl Object {
    /// Its place in its global list, for those that have one.
    pub(super) fn index(self) -> Option<usize> {
        match self {
            Self::Side(id) => Some(id.into()),
            Self::Line(id) => Some(id.into()),
            Self::Sector(id) => Some(id.into()),
            Self::Vertex(id) => Some(id.into()),
            Self::Thing(id) => Some(id.into()),
            Self::Polyobject(id) => Some(id.0),
            _ => None,
        }
    }

    /// As `userdataType` gives it.
    pub(super) fn type_name(self) -> &'static str {
        match self {
            Self::Overlay(..) => "side_t.overlay",
            Self::Side(_) => "side_t",
            Self::Line(_) => "line_t",
            Self::Sector(_) => "sector_t",
            Self::Vertex(_) => "vertex_t",
            Self::Thing(_) => "mapthing_t",
            Self::Subsector(_) => "subsector_t",
            Self::Slope(_) => "slope_t",
            Self::SlopeVector(_, SlopeVector::Direction) => "vector2_t",
            Self::SlopeVector(..) => "vector3_t",
            Self::Floor3d(_) => "ffloor_t",
            Self::Polyobject(_) => "polyobj_t",
            Self::List(List::Arguments(Owner::Line(_))) => "line_t.args",
            Self::List(List::Arguments(_)) => "mapthing.args",
            Self::List(List::StringArguments(Owner::Line(_))) => "line_t.stringargs",
            Self::List(List::StringArguments(_)) => "mapthing.stringargs",
            Self::List(List::Tags(Owner::Sector(_))) => "sector_t.taglist",
            Self::List(List::Tags(_)) => "taglist",
            Self::List(List::SideNumbers(_)) => "line_t.sidenum",
            Self::List(List::SectorLines(_)) => "sector_t.lines",
            Self::List(List::PolyobjectLines(_)) => "polyobj_t.lines",
            Self::List(List::PolyobjectVertices(_)) => "polyobj_t.vertices",
            Self::List(_) => "unknown",
        }
    }
}

impl From<Owner> for Object {
    fn from(owner: Owner) -> Self {
        match owner {
            Owner::Line(id) => Self::Line(id),
            Owner::Sector(id) => Self::Sector(id),
            Owner::Thing(id) => Self::Thing(id),
        }
    }
}

/// As a script would spell it.
impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Overlay(side, slot) => write!(f, "sides[{side}].edge_{}", slot.name()),
            Self::Side(id) => write!(f, "sides[{id}]"),
            Self::Line(id) => write!(f, "lines[{id}]"),
            Self::Sector(id) => write!(f, "sectors[{id}]"),
            Self::Vertex(id) => write!(f, "vertexes[{id}]"),
            Self::Thing(id) => write!(f, "mapthings[{id}]"),
            Self::Subsector(id) => write!(f, "a subsector of sectors[{id}]"),
            Self::Slope(SectorPlane { sector, kind: PlaneKind::Floor }) => write!(f, "sectors[{sector}].f_slope"),
            Self::Slope(SectorPlane { sector, kind: PlaneKind::Ceiling }) => write!(f, "sectors[{sector}].c_slope"),
            Self::SlopeVector(plane, SlopeVector::Origin) => write!(f, "{}.o", Self::Slope(plane)),
            Self::SlopeVector(plane, SlopeVector::Direction) => write!(f, "{}.d", Self::Slope(plane)),
            Self::SlopeVector(plane, SlopeVector::Normal) => write!(f, "{}.normal", Self::Slope(plane)),
            Self::Floor3d(id) => write!(f, "sectors[{}].ffloors[{}]", id.target, id.index),
            Self::Polyobject(id) => write!(f, "polyobjects[{}]", id.0),
            Self::List(list) => list.fmt(f),
        }
    }
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Sides => f.write_str("sides"),
            Self::Lines => f.write_str("lines"),
            Self::Sectors => f.write_str("sectors"),
            Self::Vertices => f.write_str("vertexes"),
            Self::Things => f.write_str("mapthings"),
            Self::Polyobjects => f.write_str("polyobjects"),
            Self::Arguments(owner) => write!(f, "{}.args", Object::from(owner)),
            Self::StringArguments(owner) => write!(f, "{}.stringargs", Object::from(owner)),
            Self::Tags(owner) => write!(f, "{}.taglist", Object::from(owner)),
            Self::SideNumbers(id) => write!(f, "lines[{id}].sidenum"),
            Self::SectorLines(id) => write!(f, "sectors[{id}].lines"),
            Self::PolyobjectLines(id) => write!(f, "polyobjects[{}].lines", id.0),
            Self::PolyobjectVertices(id) => write!(f, "polyobjects[{}].vertices", id.0),
        }
    }
}
