//! Boom's transfers and scrollers, which ZDoom and SRB2 have under other numbers.

use glam::{DVec2, Vec3};
use wadscope_wad::{Face, LineId, Map, PlaneKind, SectorId, Slot, Tint};

use super::{Lowering, lowering::ControlLine};
use crate::{
    math::PerPlane,
    model::{Blend, HeightTransfer},
};

/// A control line this long scrolls one unit a tic.
pub(super) const SCROLL_LENGTH: f64 = 32.0;

/// Boom's engines carry this colormap themselves, so no map's files have it. It turns warm colours green.
const WATERMAP: Tint = Tint { keep: Vec3::new(0.3, 0.6, 0.5), wash: Vec3::new(0.06, 0.3, 0.04), ..Tint::NONE };

/// From a line's first vertex to its second.
pub(super) fn line_vector(map: &Map, line: LineId) -> DVec2 {
    let [start, end] = map.ends(line, Face::Front);
    end - start
}

impl Lowering<'_> {
    /// Deep water. The texture slots of the line's front name the colormaps of the three zones.
    pub(super) fn transfer_heights(&mut self, control: ControlLine, tag: i32, planes: &[PlaneKind]) {
        let side = self.control_side(control.id, Face::Front);
        let [above, within, below] = Slot::ALL.map(|slot| {
            let name = side?.texture(slot)?;
            let built_in = (name.as_str() == "WATERMAP").then_some(WATERMAP);
            Some(self.effects.add_tint(self.source.textures.colormap(name).or(built_in)?))
        });
        let transfer = HeightTransfer {
            line: control.id,
            control: control.front,
            floor_only: !planes.contains(&PlaneKind::Ceiling),
            tints: PerPlane { floor: below, ceiling: above }.map(Option::unwrap_or_default),
        };
        for target in self.tagged_sectors(tag).into_iter().filter(|target| *target != control.front) {
            let effects = self.sector(target);
            effects.tint = within.unwrap_or(effects.tint);
            self.add_height_transfer(target, &transfer);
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

    /// The texture moves `velocity` map units a tic.
    pub(super) fn scroll_flats(&mut self, targets: &[SectorId], planes: &[PlaneKind], velocity: DVec2) {
        for target in targets {
            for kind in planes {
                self.sector(*target).scroll[*kind] += velocity.with_x(-velocity.x);
            }
        }
    }

    /// The side's texture offsets grow by `velocity` each tic.
    pub(super) fn scroll_side(&mut self, line: LineId, face: Face, velocity: DVec2) {
        self.effects.line_mut(line).scroll[face as usize] += velocity;
    }

    pub(super) fn scroll_wall(&mut self, line: LineId, velocity: DVec2) {
        self.scroll_side(line, Face::Front, velocity);
    }

    /// The velocity that the offsets of a line's front spell.
    pub(super) fn velocity_by_offsets(&mut self, line: LineId) -> DVec2 {
        self.control_side(line, Face::Front).map_or(DVec2::ZERO, |side| side.offset.with_x(-side.offset.x))
    }

    pub(super) fn other_tagged_lines(&self, line: LineId, tag: i32) -> impl Iterator<Item = LineId> + use<> {
        self.tagged_lines(tag).into_iter().filter(move |other| *other != line)
    }

    /// The tagged walls scroll sideways by the part of `control` that runs along them, and up or down by the rest.
    pub(super) fn scroll_walls_like(&mut self, control: LineId, tag: i32) {
        let velocity = line_vector(self.map, control) / SCROLL_LENGTH;
        for wall in self.other_tagged_lines(control, tag) {
            let along = line_vector(self.map, wall).normalize_or_zero();
            self.scroll_wall(wall, -DVec2::new(velocity.dot(along), velocity.perp_dot(along)));
        }
    }

    /// The lines with the tag, or without one `line` itself.
    pub(super) fn blend_lines(&mut self, line: LineId, tag: i32, blend: Blend) {
        for target in if tag == 0 { vec![line] } else { self.tagged_lines(tag) } {
            self.effects.line_mut(target).blend = Some(blend);
        }
    }
}
