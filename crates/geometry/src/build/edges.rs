//! SRB2's edge textures, laid over whichever wall carries them.

use wadscope_wad::{EdgeSlot, PlaneKind, Side, Slot, Usage};

use super::{
    material::WallMaterial, side::SideBuilder, texture_ref::TextureRef, wall_polygon::WallPolygon,
    wall_settings::Placement,
};
use crate::{
    math::{HeightLine, PerPlane},
    model::{Blend, Finish, Part},
};

/// A wall that edges snap to.
pub(super) struct EdgeHost<'a, 'p> {
    /// The side that holds the settings.
    pub(super) side: &'a Side,
    pub(super) polygon: &'p WallPolygon,
    /// Edges are lit as this part of the side.
    pub(super) part: Slot,
    pub(super) slots: [EdgeSlot; 2],
    /// Its bottom and its top.
    pub(super) sloped: PerPlane<HeightLine>,
    pub(super) nominal: PerPlane<HeightLine>,
    pub(super) is_opaque: bool,
    /// A blended 3D floor or polyobject imposes its own alpha and style.
    pub(super) inherited: Option<Blend>,
}

impl<'a, 'p> EdgeHost<'a, 'p> {
    /// An opaque wall that is all of one piece, and so has only the two outer edges.
    pub(super) fn whole(
        side: &'a Side,
        polygon: &'p WallPolygon,
        sloped: PerPlane<HeightLine>,
        nominal: PerPlane<HeightLine>,
    ) -> Self {
        let slots = [EdgeSlot::BottomLower, EdgeSlot::TopUpper];
        Self { side, polygon, part: Slot::Middle, slots, sloped, nominal, is_opaque: true, inherited: None }
    }
}

impl<'a> SideBuilder<'a> {
    pub(super) fn add_edges(&mut self, host: &EdgeHost<'a, '_>) {
        if host.polygon.is_empty() {
            return;
        }
        // An edge that leaves its wall must be sorted by distance, and the side's others with it, to keep their order.
        let all_on_wall = host.is_opaque && host.side.edges().all(|(_, edge, _)| !edge.no_clip);
        for (slot, edge, name) in host.side.edges().filter(|(slot, ..)| host.slots.contains(slot)) {
            let texture = TextureRef::find(self.model, Usage::Wall, Some(name));
            let from = if slot.hangs() { PlaneKind::Ceiling } else { PlaneKind::Floor };
            let anchor = if edge.no_skew { host.nominal[from] } else { host.sloped[from] };
            let light = self.settings.placement(host.part).light;
            let placement = Placement::new(host.side.offset + edge.offset, edge.scale, light);
            let blend = texture.as_overlay(host.inherited.unwrap_or(Blend::new(edge.style, edge.alpha)));
            let mut material = WallMaterial {
                finish: if all_on_wall { Finish::Decal(blend) } else { Finish::Blended(blend) },
                is_solid: false,
                ..WallMaterial::opaque(Part::Edge(slot), texture, placement, anchor)
            };
            let count = match edge.repeat_count {
                count @ 1.. => count.into(),
                _ if edge.wrap => {
                    (host.polygon.reach_from(material.stack_start(), from) / material.copy_height() - 1e-9).ceil()
                }
                _ => 1.0,
            };
            let whole_stack = material.stack(from, count);
            let polygon = if edge.no_clip { whole_stack } else { material.covered_part(host.polygon) };
            self.add(&polygon, &material);
        }
    }
}
