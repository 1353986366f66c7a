//! The kinds of drawing in a frame, and the shaders, vertices and blending that each needs.

use wadscope_geometry::SkyShape;
use wadscope_wad::RenderStyle;
use wgpu::{BlendFactor as Factor, BlendOperation as Operation, PrimitiveTopology as Topology};

use crate::render::{bleeds::BleedVertex, flares::Flare, mesh::Vertex, sprites::Sprite};

/// How much a pixel has to work out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Detail {
    Plain,
    Tinted,
    /// With material colours, glows and brightmaps too.
    Coloured,
    PlainPointLit,
    TintedPointLit,
    ColouredPointLit,
}

impl Detail {
    pub(super) fn point_lit(self) -> Self {
        [Self::PlainPointLit, Self::TintedPointLit, Self::ColouredPointLit][self.level()]
    }

    pub(super) fn coloured_if(self, is_coloured: bool) -> Self {
        match (is_coloured, self.is_point_lit()) {
            (false, _) => self,
            (true, false) => Self::Coloured,
            (true, true) => Self::ColouredPointLit,
        }
    }

    /// `DETAIL` in the shaders.
    pub(super) fn level(self) -> usize {
        match self {
            Self::Plain | Self::PlainPointLit => 0,
            Self::Tinted | Self::TintedPointLit => 1,
            Self::Coloured | Self::ColouredPointLit => 2,
        }
    }

    pub(super) fn is_point_lit(self) -> bool {
        matches!(self, Self::PlainPointLit | Self::TintedPointLit | Self::ColouredPointLit)
    }
}

/// Translucency, adding and fog share the first, by how the shader premultiplies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum BlendEquation {
    Over,
    Subtract,
    ReverseSubtract,
    Modulate,
}

impl BlendEquation {
    pub(super) fn of(style: RenderStyle) -> Self {
        match style {
            RenderStyle::Translucent | RenderStyle::Add | RenderStyle::Fog => Self::Over,
            RenderStyle::Subtract => Self::Subtract,
            RenderStyle::ReverseSubtract => Self::ReverseSubtract,
            RenderStyle::Modulate => Self::Modulate,
        }
    }

    pub(super) fn state(self) -> wgpu::BlendState {
        let component = |src_factor, dst_factor, operation| wgpu::BlendComponent { src_factor, dst_factor, operation };
        let color = match self {
            Self::Over => component(Factor::One, Factor::OneMinusSrcAlpha, Operation::Add),
            Self::Subtract => component(Factor::One, Factor::One, Operation::Subtract),
            Self::ReverseSubtract => component(Factor::One, Factor::One, Operation::ReverseSubtract),
            Self::Modulate => component(Factor::Dst, Factor::OneMinusSrcAlpha, Operation::Add),
        };
        wgpu::BlendState { color, alpha: component(Factor::Zero, Factor::One, Operation::Add) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Pass {
    Opaque(Detail),
    Bleeds(Detail),
    Sky(SkyShape),
    /// The front layer of a double sky.
    FrontSky,
    /// Where a portal is followed: it keeps what lies behind from showing.
    Opening,
    /// These two make an inner view's depth buffer into a mask of its opening.
    ShutMask,
    OpenMask,
    Masked(Detail),
    Things(Detail),
    Blended(BlendEquation, Detail),
    BlendedThings(BlendEquation, Detail),
    Models(Option<BlendEquation>, Detail),
    Wire,
    Flares,
    Highlight,
}

impl Pass {
    pub(super) fn vertex_entry(self) -> &'static str {
        match self {
            Self::Opaque(_) | Self::Masked(_) | Self::Blended(..) => "surface_vertex",
            Self::Bleeds(_) => "bleed_vertex",
            Self::Sky(SkyShape::Cube) => "cube_sky_vertex",
            Self::Sky(_) => "sky_vertex",
            Self::FrontSky => "front_sky_vertex",
            Self::Opening | Self::ShutMask | Self::OpenMask => "opening_vertex",
            Self::Things(_) | Self::BlendedThings(..) => "sprite_vertex",
            Self::Models(..) => "model_vertex",
            Self::Flares => "flare_vertex",
            Self::Wire => "wire_vertex",
            Self::Highlight => "highlight_vertex",
        }
    }

    pub(super) fn fragment_entry(self) -> &'static str {
        match self {
            Self::Opaque(_) => "opaque",
            Self::Masked(_) | Self::Things(_) | Self::Models(None, _) => "masked",
            Self::Blended(..) | Self::BlendedThings(..) | Self::Models(..) => "blended",
            Self::Bleeds(_) => "bleed",
            Self::Sky(SkyShape::Cylinder) => "cylinder_sky",
            Self::Sky(SkyShape::Dome) => "dome_sky",
            Self::Sky(SkyShape::Cube) => "cube_sky",
            Self::Sky(_) => "backdrop_sky",
            Self::FrontSky => "front_sky",
            Self::Opening => "opening",
            Self::ShutMask => "shut_mask",
            Self::OpenMask => "open_mask",
            Self::Flares => "flare",
            Self::Wire | Self::Highlight => "overlay",
        }
    }

    pub(super) fn vertex_layout(self) -> wgpu::VertexBufferLayout<'static> {
        match self {
            Self::Things(_) | Self::BlendedThings(..) | Self::Models(..) => Sprite::LAYOUT,
            Self::Bleeds(_) => BleedVertex::LAYOUT,
            Self::Flares => Flare::LAYOUT,
            _ => Vertex::LAYOUT,
        }
    }

    pub(super) fn topology(self) -> Topology {
        match self {
            Self::Things(_) | Self::BlendedThings(..) | Self::Flares => Topology::TriangleStrip,
            Self::Wire => Topology::LineList,
            _ => Topology::TriangleList,
        }
    }

    pub(super) fn detail(self) -> Detail {
        match self {
            Self::Opaque(detail)
            | Self::Bleeds(detail)
            | Self::Masked(detail)
            | Self::Things(detail)
            | Self::BlendedThings(_, detail)
            | Self::Models(_, detail)
            | Self::Blended(_, detail) => detail,
            _ => Detail::Plain,
        }
    }

    pub(super) fn is_mask(self) -> bool {
        matches!(self, Self::ShutMask | Self::OpenMask)
    }

    /// What blends writes no depth, so edges settle among themselves by order alone.
    pub(super) fn blend(self) -> Option<BlendEquation> {
        match self {
            Self::Blended(equation, _) | Self::BlendedThings(equation, _) => Some(equation),
            Self::Models(equation, _) => equation,
            Self::Flares | Self::Highlight => Some(BlendEquation::Over),
            _ => None,
        }
    }
}
