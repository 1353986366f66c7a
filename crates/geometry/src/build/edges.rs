//! SRB2's edge textures, laid over whichever wall carries them.

use wadscope_wad::{self as wad, EdgeSlot, Slot, Usage};

use super::{
    Dye,
    panel::{Panel, Rail},
    side::{Coat, Side},
};
use crate::{Blend, Finish, Part, dialect::Placement};

/// A wall that edges snap to. Pairs are its bottom, then its top.
pub(super) struct Carrier<'a, 'p> {
    /// The side that holds the settings.
    pub(super) side: &'a wad::Side,
    pub(super) panel: &'p Panel,
    /// Edges are lit as this part of the side.
    pub(super) part: Slot,
    pub(super) slots: [EdgeSlot; 2],
    pub(super) sloped: [Rail; 2],
    pub(super) nominal: [Rail; 2],
    pub(super) is_opaque: bool,
    /// A blended 3D floor or polyobject imposes its own alpha and style.
    pub(super) inherited: Option<Blend>,
}

impl<'a, 'p> Carrier<'a, 'p> {
    /// An opaque wall with only a top and a bottom.
    pub(super) fn outer(
        side: &'a wad::Side,
        panel: &'p Panel,
        part: Slot,
        sloped: [Rail; 2],
        nominal: [Rail; 2],
    ) -> Self {
        let slots = [EdgeSlot::BottomLower, EdgeSlot::TopUpper];
        Self { side, panel, part, slots, sloped, nominal, is_opaque: true, inherited: None }
    }
}

impl<'a> Side<'a> {
    pub(super) fn edges(&mut self, carrier: &Carrier<'a, '_>) {
        if carrier.panel.is_empty() {
            return;
        }
        // An edge that leaves its wall must be sorted by distance, and the side's others with it, to keep their order.
        let all_on_wall = carrier.is_opaque && carrier.side.edges().all(|(_, edge, _)| !edge.no_clip);
        for (slot, edge, name) in carrier.side.edges().filter(|(slot, ..)| carrier.slots.contains(slot)) {
            let dye = Dye::new(self.world, Usage::Wall, Some(name));
            let anchor = (if edge.no_skew { carrier.nominal } else { carrier.sloped })[usize::from(slot.hangs())];
            let placement =
                Placement::new(carrier.side.offset + edge.offset, edge.scale, self.walls.placement(carrier.part).light);
            let blend = dye.overlay(carrier.inherited.unwrap_or(Blend::new(edge.style, edge.alpha)));
            let mut coat = Coat {
                finish: if all_on_wall { Finish::Decal(blend) } else { Finish::Blended(blend) },
                is_solid: false,
                ..Coat::opaque(Part::Edge(slot), dye, placement, anchor)
            };
            let span = coat.stack(anchor, slot.hangs(), |anchor, height| match edge.repeat_count {
                count @ 1.. => count.into(),
                _ if edge.wrap => {
                    (carrier.panel.reach(anchor, if slot.hangs() { -1.0 } else { 1.0 }) / height - 1e-9).ceil()
                }
                _ => 1.0,
            });
            let panel = if edge.no_clip { span } else { within(carrier.panel, &coat) };
            self.add(&panel, &coat);
        }
    }
}

/// The part of a wall that a stack of copies covers.
fn within(wall: &Panel, coat: &Coat) -> Panel {
    let other_end = coat.peg.raised(-f64::from(coat.copies) * coat.dye.size().y / coat.placement.scale.y);
    wall.above(coat.peg.min(other_end)).below(coat.peg.max(other_end))
}
