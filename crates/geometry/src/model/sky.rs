use glam::DVec2;
use wadscope_wad::TextureId;

/// A picture, wrapped around the horizon.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// `None` if the files lack it.
    pub texture: Option<TextureId>,
    /// Copies of the picture in a full turn to the left; negative if it is mirrored.
    pub copies: f64,
    /// The place on the picture that lies due east on the horizon, where 1 is one copy.
    pub east: DVec2,
    /// Copies of the picture per unit of the tangent of elevation.
    pub rise: f64,
    /// Copies per tic.
    pub scroll: DVec2,
}
