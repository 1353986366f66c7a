//! Boom's transfers, which ZDoom and SRB2 have under other numbers.

use glam::DVec2;
use wadscope_wad::{Face, LineId, Map, PlaneKind, SectorId, Slot, Tint};

use super::Lowering;
use crate::model::{Blend, HeightTransfer, TintId};

/// A control line this long scrolls one unit a tic.
pub(super) const SCROLL_LENGTH: f64 = 32.0;
/// The engines carry this colormap themselves.
pub(super) const WATERMAP: &str = "WATERMAP";

/// From a line's first vertex to its second.
pub(super) fn line_vector(map: &Map, line: LineId) -> DVec2 {
    let [start, end] = map.ends(line, Face::Front);
    end - start
}

impl Lowering<'_> {
    /// The texture slots of a line's front may name the colormaps of deep water's three zones, from the highest.
    /// `watermap` stands in for the one that no files need have.
    pub(super) fn colormaps_named_by(&mut self, line: LineId, watermap: Option<Tint>) -> [Option<TintId>; 3] {
        let side = self.control_side(line, Face::Front);
        Slot::ALL.map(|slot| {
            let name = side?.texture(slot)?;
            let built_in = watermap.filter(|_| name.as_str() == WATERMAP);
            Some(self.effects.add_tint(self.source.textures.colormap(name).or(built_in)?))
        })
    }

    /// Deep water, with the colormap of the zone between its fake planes.
    pub(super) fn transfer_heights(&mut self, tag: i32, transfer: &HeightTransfer, within: Option<TintId>) {
        for target in self.tagged_sectors(tag).into_iter().filter(|target| *target != transfer.control) {
            let effects = self.sector(target);
            effects.tint = within.unwrap_or(effects.tint);
            self.add_height_transfer(target, transfer);
        }
    }

    pub(super) fn add_height_transfer(&mut self, target: SectorId, transfer: &HeightTransfer) {
        if target != transfer.control {
            self.sector(target).height_transfer = Some(Box::new(transfer.clone()));
            self.effects.controlled.entry(transfer.control).or_default().push(target);
        }
    }

    pub(super) fn transfer_light(&mut self, source: SectorId, tag: i32, planes: &[PlaneKind]) {
        for target in self.tagged_sectors(tag) {
            for kind in planes {
                self.sector(target).lit_by[*kind] = Some(source);
            }
        }
    }

    pub(super) fn other_tagged_lines(&self, line: LineId, tag: i32) -> impl Iterator<Item = LineId> + use<> {
        self.tagged_lines(tag).into_iter().filter(move |other| *other != line)
    }

    /// The lines with the tag, or without one `line` itself.
    pub(super) fn blend_lines(&mut self, line: LineId, tag: i32, blend: Blend) {
        for target in if tag == 0 { vec![line] } else { self.tagged_lines(tag) } {
            self.effects.line_mut(target).blend = Some(blend);
        }
    }
}
