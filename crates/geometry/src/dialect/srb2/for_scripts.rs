//! What scripts are told of the specials, beyond what is drawn.

use rustc_hash::FxHashMap;
use wadscope_wad::{Dialect, LineId, SectorId};

use super::{Lowering, actions};
use crate::{
    dialect::Source,
    specials::srb2::fof::{self, custom},
};

/// A line's special in UDMF's numbering.
pub(crate) struct LineSpecial {
    pub(crate) special: i32,
    pub(crate) args: [i32; 5],
    /// The sectors in which it makes a 3D floor that neither shows, shades nor blocks, and so is not lowered.
    pub(crate) unlowered_targets: Vec<SectorId>,
}

/// Empty unless the map is SRB2's.
pub(crate) fn line_specials(source: Source) -> FxHashMap<LineId, LineSpecial> {
    if source.map.dialect() != Dialect::Srb2 {
        return FxHashMap::default();
    }
    let mut lowering = Lowering::new(source);
    let mut specials = FxHashMap::default();
    for action in actions(&mut lowering) {
        let [tag, _, _, flags, _] = action.args;
        let is_unlowered = action.special == fof::INVISIBLE_INTANGIBLE
            || (action.special == fof::CUSTOM && flags & custom::EXISTS == 0);
        let mut unlowered_targets = if is_unlowered { lowering.tagged_sectors(tag) } else { Vec::new() };
        unlowered_targets.retain(|target| *target != action.front);
        specials.insert(action.line, LineSpecial { special: action.special, args: action.args, unlowered_targets });
    }
    specials
}
