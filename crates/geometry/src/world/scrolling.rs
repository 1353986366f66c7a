//! A wall scroller changes its side's offsets. A texture that tiles only rolls, which [`Appearance`] sees to. But an
//! edge or a middle texture has a top and a bottom, so scrolling up or down moves the surface itself.
//!
//! [`Appearance`]: super::Appearance

use wadscope_wad::{Face, LineId, Slot};

use super::World;
use crate::{dialect::Affected, model::ScrollTarget};

impl World {
    /// Moves such surfaces to where they are at a tic.
    pub(crate) fn scroll_to(&mut self, tic: u32) {
        self.model.scrolled_tics = tic;
        let lines: Vec<_> = self.model.effects.lines.keys().copied().filter(|line| self.slides(*line)).collect();
        self.rebuild_affected(Affected { lines, ..Affected::default() });
    }

    /// Has the accelerative scrollers take their speeds from the heights that a tic has ended with.
    pub(crate) fn accelerate_scrollers(&mut self) {
        let model = &mut self.model;
        let mut sectors = Vec::new();
        for control in model.effects.driven_scrollers.accelerators() {
            let rise = model.rise(control);
            let momentum = model.momenta.entry(control).or_default();
            if rise != momentum.rise {
                momentum.lag += (rise - momentum.rise) * f64::from(model.scrolled_tics);
                momentum.rise = rise;
                sectors.push(control);
            }
        }
        self.rebuild_affected(Affected { sectors, ..Affected::default() });
    }

    /// Stops them, and puts their pictures back.
    pub(super) fn rewind_scrollers(&mut self) {
        let sectors = self.model.momenta.drain().map(|(control, _)| control).collect();
        self.rebuild_affected(Affected { sectors, ..Affected::default() });
    }

    fn slides(&self, line: LineId) -> bool {
        let map = &self.model.map;
        let scrolls_vertically =
            |face: &Face| self.model.scrolling(ScrollTarget::Wall(line, *face, Slot::Middle)).velocity.y != 0.0;
        let mut sides = Face::BOTH.into_iter().filter(scrolls_vertically).filter_map(|face| map.side(line, face));
        sides.any(|side| {
            side.edges().next().is_some() || (map.lines[line].is_two_sided() && side.texture(Slot::Middle).is_some())
        })
    }
}
