//! A sloped plane, with what made it.

use wadscope_wad::{LineId, PlaneKind, SectorId, ThingId, VertexId};

use crate::{math::Plane, specials::risen3d::Definition};

#[derive(Debug, Clone, PartialEq)]
pub struct Slope {
    /// Relative to the sector's nominal height, so that it rides along when that moves.
    pub(crate) shape: Plane,
    pub source: SlopeSource,
}

impl Slope {
    /// The plane of a floor or ceiling at its `nominal` height, with its slope if it has one.
    pub(crate) fn plane(slope: Option<&Self>, nominal: f64) -> Plane {
        slope.map_or(Plane::level(nominal), |slope| slope.shape.raised(nominal))
    }
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum SlopeSource {
    /// A `$A` or `$B` name. `taken_from` gave the amount, if the name's is zero.
    Risen3d {
        line: LineId,
        definition: Definition,
        amount: f64,
        raised: Vec<VertexId>,
        taken_from: Option<SectorId>,
    },
    /// A line special tilts the plane to meet the sector behind that line.
    Line(LineId),
    /// The plane passes through things, which a line may name.
    Things {
        line: Option<LineId>,
        things: Vec<ThingId>,
    },
    VertexHeights,
    Equation,
    Copy {
        line: Option<LineId>,
        from: SectorId,
    },
}

impl SlopeSource {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Risen3d { .. } => "risen3d",
            Self::Line(_) => "line",
            Self::Things { .. } => "things",
            Self::VertexHeights => "vertices",
            Self::Equation => "equation",
            Self::Copy { .. } => "copy",
        }
    }

    pub fn line(&self) -> Option<LineId> {
        match *self {
            Self::Risen3d { line, .. } | Self::Line(line) => Some(line),
            Self::Things { line, .. } | Self::Copy { line, .. } => line,
            Self::VertexHeights | Self::Equation => None,
        }
    }

    /// Why the plane slopes, in a mapper's words.
    pub fn explain(&self, kind: PlaneKind) -> String {
        let plane = kind.name();
        let by_line = self.line().map_or(String::new(), |line| format!(", by line {line}"));
        match self {
            Self::Risen3d { line, definition, amount, taken_from, .. } => {
                let verb = if kind == PlaneKind::Floor { "rises" } else { "drops" };
                let origin = taken_from.map_or(String::new(), |sector| format!(", taken from sector {sector}"));
                let place = if definition.lifts_line { "at" } else { "opposite" };
                format!("{plane} {verb} {amount} {place} line {line}: {definition}{origin}")
            }
            Self::Line(line) => format!("{plane} tilts to meet the sector behind line {line}"),
            Self::Things { things, .. } => {
                let numbers: Vec<_> = things.iter().map(ThingId::to_string).collect();
                format!("{plane} passes through thing {}{by_line}", numbers.join(", "))
            }
            Self::VertexHeights => format!("{plane} passes through the heights of its three vertices"),
            Self::Equation => format!("{plane} follows the equation in its {plane}plane fields"),
            Self::Copy { from, .. } => format!("{plane} is copied from sector {from}{by_line}"),
        }
    }
}
