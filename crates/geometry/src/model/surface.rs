//! The one truth: flat polygons that know where they came from and how they look.

use std::sync::Arc;

use glam::{DVec2, DVec3, DVec4};
use wadscope_wad::{EdgeSlot, Face, LineId, Name, PlaneKind, RenderStyle, SectorId, Slot, TextureId};

use super::{Glow, Lighting, SurfaceColours};
use crate::math::polygon::Polygon;

/// One flat, one-sided piece of the world.
#[derive(Debug, Clone, PartialEq)]
pub struct Surface {
    pub origin: Origin,
    /// The control line of the 3D floor or polyobject that it belongs to.
    pub control: Option<LineId>,
    pub rule: Rule,
    /// The texture slot, on this line, that named its picture.
    pub(crate) named_by: Option<(Face, Slot)>,
    pub paint: Paint,
    /// The picture's name as the map gives it; `None` for a hole.
    pub name: Option<Name>,
    pub finish: Finish,
    pub lighting: Lighting,
    pub glow: Option<Box<Glow>>,
    pub colours: Option<Box<SurfaceColours>>,
    /// A bolt bursts on it.
    pub(crate) is_solid: bool,
    /// Points to the side that it is seen from.
    pub normal: DVec3,
    pub(crate) points: Polygon,
    /// Anticlockwise from above. Without them, the points are a convex polygon, anticlockwise as seen.
    pub(crate) mesh: Option<Arc<[[u32; 3]]>>,
    pub(crate) mapping: Mapping,
    /// How many copies of the picture stand on each other, from `v = 0`; 0 if it tiles without end.
    pub copies: u32,
    /// Copies of the picture per tic.
    pub scroll: glam::Vec2,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin {
    Wall {
        line: LineId,
        face: Face,
        part: Part,
    },
    /// For a 3D floor or polyobject, `level` is the plane of its control sector: the ceiling is its top.
    Flat {
        sector: SectorId,
        level: PlaneKind,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Wall(Slot),
    /// The side of a 3D floor.
    Slab,
    Edge(EdgeSlot),
    /// The sky that stands above or below a wall, and hides what is behind.
    Sky,
}

impl Part {
    /// The side of a 3D floor, in the field's word.
    pub const FLOOR_3D: Self = Self::Slab;

    pub fn name(self) -> &'static str {
        match self {
            Self::Wall(slot) => slot.name(),
            Self::Slab => "3d_floor",
            Self::Edge(slot) => {
                ["edge_top_upper", "edge_top_lower", "edge_bottom_upper", "edge_bottom_lower"][slot as usize]
            }
            Self::Sky => "sky",
        }
    }
}

/// Why a surface has the picture that it has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    Own,
    Missing,
    Control,
    SkyShowsThrough,
    Bleed,
    FakeSurface,
    BeyondFake,
    OtherSideForDefinition,
    MiddleForDefinition,
    FlatForDefinition,
    SideWall,
    Infill,
    OpenEnd,
    OpenSide,
    Gap,
    InfillOnBack,
    Portal,
    OverPortal,
}

impl Rule {
    pub fn explain(self) -> &'static str {
        match self {
            Self::Own => "its own texture",
            Self::Missing => "a hole: its texture slot is empty",
            Self::Control => "from its control line or sector",
            Self::SkyShowsThrough => "the sky shows here instead of a wall",
            Self::Bleed => "the flat around it bleeds over its missing textures",
            Self::FakeSurface => "a fake floor or ceiling, at the height of its control sector",
            Self::BeyondFake => "beyond a fake floor or ceiling, so it shows the control sector's flat",
            Self::OtherSideForDefinition => "its slot holds a slope definition, so the other side's texture is used",
            Self::MiddleForDefinition => "its slot holds a slope definition, so the line's middle texture is used",
            Self::FlatForDefinition => {
                "its slot holds a slope definition and the line has no texture, so the flat is used"
            }
            Self::SideWall => "a slope's side wall, switched on by the line's middle texture",
            Self::Infill => "infill between two slopes, from the front side's middle texture",
            Self::OpenEnd => "a hole: raising a $B line makes no back wall",
            Self::OpenSide => "a hole: a slope's side wall needs a middle texture on its line",
            Self::Gap => "a hole: infill between two slopes needs a middle texture on the front side",
            Self::InfillOnBack => "a hole: infill fails when the back side has a middle texture",
            Self::Portal => "the opening of a mirror, a portal or a horizon",
            Self::OverPortal => "its own flat, laid over the view through a portal",
        }
    }
}

/// What a surface shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Paint {
    Texture(TextureId),
    /// The files do not have the picture.
    Unknown,
    /// The map gives no picture where one is needed.
    Hole,
    /// One of the [skies](super::Model::skies).
    Sky(usize),
    /// No picture: only the light and colour of a fog block.
    Fog,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Blend {
    pub style: RenderStyle,
    pub alpha: f32,
}

impl Blend {
    pub const NONE: Self = Self { style: RenderStyle::Translucent, alpha: 1.0 };

    pub(crate) fn new(style: RenderStyle, alpha: f64) -> Self {
        Self { style, alpha: alpha.clamp(0.0, 1.0) as f32 }
    }

    pub(crate) fn unless_none(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

/// How a surface combines with what is behind it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Finish {
    Opaque,
    /// Each pixel is opaque or clear.
    Masked,
    /// It lies wholly on an opaque wall, so it needs no sorting by distance.
    Decal(Blend),
    /// It must be drawn after everything behind it.
    Blended(Blend),
}

impl Finish {
    /// Under a half, so that the bars of a far fence thicken rather than vanish.
    pub const MASKED_ALPHA_CUT: f32 = 0.4;
    /// Above zero, since subtracting would turn a picture's holes black.
    pub const BLENDED_ALPHA_CUT: f32 = 0.02;

    /// A texel with less alpha than this is not drawn, and cannot be clicked.
    pub fn alpha_cut(self) -> f32 {
        match self {
            Self::Opaque => 0.0,
            Self::Masked => Self::MASKED_ALPHA_CUT,
            Self::Decal(_) | Self::Blended(_) => Self::BLENDED_ALPHA_CUT,
        }
    }
}

/// From a point to its place on the picture, where 1 is one copy.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Mapping {
    pub(crate) u: DVec4,
    pub(crate) v: DVec4,
}

impl Surface {
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// Indices into [`Self::points`], anticlockwise as seen.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let faces_down = self.normal.z < 0.0;
        let mesh = self.mesh.as_deref().unwrap_or_default();
        let meshed = mesh.iter().map(move |&[a, b, c]| if faces_down { [a, c, b] } else { [a, b, c] });
        let fan = 2..if self.mesh.is_some() { 0 } else { self.points.len() as u32 };
        meshed.chain(fan.map(|index| [0, index - 1, index]))
    }

    pub fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles().map(|triangle| triangle.map(|index| self.points[index as usize]))
    }

    /// The convex polygons that it is made of.
    pub(crate) fn polygons(&self) -> impl Iterator<Item = Polygon> {
        let whole = self.mesh.is_none().then(|| self.points.clone());
        let triangles = self.corners().take(if whole.is_some() { 0 } else { usize::MAX });
        whole.into_iter().chain(triangles.map(|corners| Polygon::from_slice(&corners)))
    }

    pub fn area(&self) -> f64 {
        self.corners().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
    }

    /// Where a point of the surface lies on its picture: (0, 0) is the top left, and 1 is one copy.
    pub fn uv(&self, point: DVec3) -> DVec2 {
        DVec2::new(self.mapping.u.dot(point.extend(1.0)), self.mapping.v.dot(point.extend(1.0)))
    }

    pub fn is_sky(&self) -> bool {
        matches!(self.paint, Paint::Sky(_))
    }

    pub fn is_seen_from(&self, eye: DVec3) -> bool {
        self.normal.dot(eye - self.points[0]) > 0.0
    }
}
