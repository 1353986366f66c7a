//! A wall scroller changes its side's offsets. A texture that tiles only rolls, which [`Appearance`] sees to. But an
//! edge or a middle texture has a top and a bottom, so scrolling up or down moves the surface itself.
//!
//! [`Appearance`]: super::Appearance

use wadscope_wad::{Face, LineId, Slot};

use super::World;
use crate::{dialect::Affected, model::Changes};

impl World {
    /// Moves such surfaces to where they are at a tic.
    pub(crate) fn scroll_to(&mut self, tic: u32) {
        self.model.scrolled_tics = tic;
        let lines: Vec<_> = self.model.effects.lines.keys().copied().filter(|line| self.slides(*line)).collect();
        if !lines.is_empty() {
            self.chunks.rebuild(&self.model, &Changes::default(), &Affected { lines, ..Affected::default() });
        }
    }

    fn slides(&self, line: LineId) -> bool {
        let map = &self.model.map;
        let scrolls_vertically = |face: &Face| self.model.effects.line(line).scroll[*face as usize].y != 0.0;
        let mut sides = Face::BOTH.into_iter().filter(scrolls_vertically).filter_map(|face| map.side(line, face));
        sides.any(|side| {
            side.edges().next().is_some() || (map.lines[line].is_two_sided() && side.texture(Slot::Middle).is_some())
        })
    }
}
