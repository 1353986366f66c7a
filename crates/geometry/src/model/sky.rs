use glam::DVec2;
use wadscope_wad::TextureId;

/// A picture, wrapped around the horizon.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// `None` if the files lack it.
    pub texture: Option<TextureId>,
    pub shape: SkyShape,
    /// Copies of the picture in a full turn to the left; negative if it is mirrored.
    pub copies: f64,
    /// The place on the picture that lies due east on the horizon, where 1 is one copy.
    pub east: DVec2,
    /// Copies of the picture per unit of the tangent of elevation. On a dome, it scales that tangent for
    /// [`SkyShape::DOME_RINGS`].
    pub rise: f64,
    /// Copies per tic.
    pub scroll: DVec2,
    /// The next sky of the table is drawn over this one, with its pure black left out.
    pub has_front_layer: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SkyShape {
    /// Doom's: its rows run level across the screen, and it ends above and below.
    Backdrop,
    /// That of SRB2's software renderer, which repeats above and below.
    Cylinder,
    /// That of SRB2's OpenGL renderer. Two copies of the picture reach from pole to pole.
    Dome,
    /// One face of a cube. Six follow each other in the table: north, east, south, west, top and bottom. `copies` is
    /// how much of its picture the face shows, negative if upside down; `rise` scales heights; `scroll` is in turns.
    Cube,
}

impl SkyShape {
    /// The scaled tangent of each of the dome's rings, from the top. They lie a quarter of the picture apart, and the
    /// picture fades out between the outer two at each end.
    pub const DOME_RINGS: [f32; 9] = [1.792, 1.042, 0.612, 0.299, 0.0, -0.237, -0.543, -0.958, -1.672];
}
