//! How a map is shown: everything about a picture but the camera.

use serde::{Deserialize, Serialize};
use wadscope_geometry::{Billboard, GameRenderer, Origin, Paint, Part, PortalKind, Rule, Surface, ThingFilter, World};
use wadscope_wad::{PlaneKind, Slot};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Shading {
    /// As in the game
    #[default]
    Textured,
    /// Textured, with slopes shaded as if by a low sun
    Relief,
    /// Slopes from green to red by their angle
    Steepness,
    /// The edges of every triangle
    Wireframe,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Filter {
    /// The nearest texel, as in the original games
    Nearest,
    /// The nearest texel of a mipmap
    Fast,
    /// Crisp near, and anisotropic far
    Smooth,
}

/// Something that can be left out of the picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Layer {
    Ceilings,
    /// Middle textures across openings
    Middles,
    #[value(name = "3d-floors")]
    Floors3d,
    Edges,
    /// The warning pattern on walls that have no texture
    Holes,
    /// The light that liquids throw on walls
    Glow,
    Things,
    /// The badges that stand for things which the game does not show
    Markers,
    /// The shadows of point lights
    Shadows,
    /// The plain sky shows instead
    Skyboxes,
    /// Floors and ceilings that go on without end
    Horizons,
    Mirrors,
    /// Line portals, sector portals and stacked sectors
    Portals,
    CameraTextures,
    /// The motion of warping textures and burning skies
    Warps,
}

/// Which of SRB2's two renderers to follow. For the other games, both mean the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum AsGame {
    /// As SRB2's OpenGL renderer
    Opengl,
    /// As SRB2's software renderer
    Software,
}

impl AsGame {
    pub(crate) fn renderer(self) -> GameRenderer {
        match self {
            Self::Opengl => GameRenderer::OpenGl,
            Self::Software => GameRenderer::Software,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Style {
    pub(crate) shading: Shading,
    /// `None` is smooth, except for moving pictures on a software rasteriser.
    pub(crate) filter: Option<Filter>,
    pub(crate) full_bright: bool,
    pub(crate) things: ThingFilter,
    /// Show only what a player sees, by the game's own rules.
    pub(crate) as_game: Option<AsGame>,
    /// A bit for each [`Layer`].
    hidden: u32,
}

impl Style {
    pub(crate) fn hides(&self, layer: Layer) -> bool {
        self.hidden >> layer as u8 & 1 != 0
    }

    pub(crate) fn toggle(&mut self, layer: Layer) {
        self.hidden ^= 1 << layer as u8;
    }

    pub(crate) fn hide(&mut self, layer: Layer) {
        self.hidden |= 1 << layer as u8;
    }

    /// A still has time for the best filter, whatever the adapter.
    pub(crate) fn for_a_still(self) -> Self {
        Self { filter: self.filter.or(Some(Filter::Smooth)), ..self }
    }

    /// Whether the map can be seen through where it should be closed.
    pub(crate) fn opens_walls(&self) -> bool {
        self.omits(Layer::Ceilings) || self.omits(Layer::Holes)
    }

    /// Whether a layer is left out, because it was hidden or because no player sees it.
    fn omits(&self, layer: Layer) -> bool {
        self.hides(layer) || (self.as_game.is_some() && matches!(layer, Layer::Holes | Layer::Markers))
    }

    /// Whether a kind of portal is looked through.
    pub(crate) fn opens(&self, kind: PortalKind) -> bool {
        !self.hides(match kind {
            PortalKind::Skybox => Layer::Skyboxes,
            PortalKind::Horizon => Layer::Horizons,
            PortalKind::Mirror => Layer::Mirrors,
            _ => Layer::Portals,
        })
    }

    pub(crate) fn shows_glow(&self) -> bool {
        !self.full_bright && !self.omits(Layer::Glow)
    }

    pub(crate) fn shows_thing(&self, billboard: &Billboard) -> bool {
        !(self.omits(Layer::Things) || (billboard.is_marker() && self.omits(Layer::Markers)))
    }

    pub(crate) fn shows(&self, world: &World, surface: &Surface) -> bool {
        if self.hidden == 0 && self.as_game.is_none() {
            return true;
        }
        let is_3d_floor = || surface.control.is_some_and(|line| world.model().is_floor_3d_control(line));
        let layer = match surface.origin {
            _ if self.hides(Layer::Floors3d) && is_3d_floor() => Layer::Floors3d,
            Origin::Wall { part: Part::Edge(_), .. } => Layer::Edges,
            _ if surface.paint == Paint::Hole => Layer::Holes,
            _ if surface.control.is_some() => return true,
            Origin::Flat { level: PlaneKind::Ceiling, .. } | Origin::Wall { part: Part::Sky, .. } => Layer::Ceilings,
            Origin::Wall { part: Part::Wall(Slot::Middle), line, .. } if world.map().lines[line].is_two_sided() => {
                match world.model().portal_of(surface) {
                    // Without the portal, what really lies behind the line shows.
                    Some(portal) if surface.rule == Rule::Portal => {
                        return world.model().portal_kind(portal) != PortalKind::Line || self.opens(PortalKind::Line);
                    }
                    _ => Layer::Middles,
                }
            }
            _ => return true,
        };
        !self.omits(layer)
    }
}
