//! What a stack says about its pictures. It is read once, however many maps use it.

use std::sync::{Arc, OnceLock};

use super::{animation::Cycles, catalogue::Catalogue, materials::Materials, palette, switches::Switches};
use crate::{Game, Problem, Stack, picture::Palette, text::GlDefs};

pub(super) struct Index {
    pub(super) catalogue: Catalogue,
    pub(super) cycles: Cycles,
    pub(super) switches: Switches,
    pub(super) materials: Materials,
    pub(super) palette: Option<Palette>,
    pub(super) problems: Vec<Problem>,
}

/// One for each game, since they read the same lumps differently. The clones of a stack share them.
#[derive(Clone, Default)]
pub(crate) struct Indexes(Arc<[OnceLock<Arc<Index>>; Game::ALL.len()]>);

impl Index {
    pub(super) fn of(stack: &Stack, game: Game) -> Arc<Self> {
        let read = || {
            let mut problems = Vec::new();
            let mut catalogue = Catalogue::new(stack, game, &mut problems);
            let cycles = Cycles::new(stack, game, &mut catalogue, &mut problems);
            let materials = Materials::new(stack, GlDefs::of(stack, game), &catalogue, &mut problems);
            let switches = Switches::new(stack, &mut problems);
            let palette = palette(stack, game, &mut problems);
            Arc::new(Self { catalogue, cycles, switches, materials, palette, problems })
        };
        stack.picture_indexes.0[game as usize].get_or_init(read).clone()
    }
}
