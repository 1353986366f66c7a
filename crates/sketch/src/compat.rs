//! Released names that have successors.

use glam::DVec2;
use wadscope_wad::SectorId;

use crate::Sketch;

/// Freedoom's two games, where Debian installs them.
#[deprecated(note = "use `freedoom()`, which finds them on any system")]
pub const FREEDOOM: [&str; 2] = ["/usr/share/games/doom/freedoom1.wad", "/usr/share/games/doom/freedoom2.wad"];

impl Sketch {
    /// [`Self::inner_walls`], or else [`Self::outer_walls`].
    pub fn enclose(&mut self, sector: SectorId, outline: &[DVec2], inner: bool) {
        if inner { self.inner_walls(sector, outline) } else { self.outer_walls(sector, outline) }
    }
}
