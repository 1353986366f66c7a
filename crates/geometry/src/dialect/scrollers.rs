//! Boom's scrollers, which ZDoom and SRB2 have under other numbers.

use glam::DVec2;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot};

use super::{
    Lowering,
    transfers::{SCROLL_LENGTH, line_vector},
};
use crate::{
    limits,
    model::{Drive, DrivenScroller, ScrollTarget},
};

#[derive(Clone, Copy)]
pub(super) struct Scroll {
    /// For each tic, or for each unit that its control sector rises.
    pub(super) velocity: DVec2,
    pub(super) driven_by: Option<(SectorId, Drive)>,
}

impl From<DVec2> for Scroll {
    fn from(velocity: DVec2) -> Self {
        Self { velocity, driven_by: None }
    }
}

impl Lowering<'_> {
    /// The texture moves by the velocity, in map units.
    pub(super) fn scroll_flats(&mut self, targets: &[SectorId], planes: &[PlaneKind], scroll: impl Into<Scroll>) {
        let scroll = scroll.into();
        let velocity = scroll.velocity.with_x(-scroll.velocity.x);
        for target in targets {
            for kind in planes {
                self.add_scroller(ScrollTarget::Flat(*target, *kind), Scroll { velocity, ..scroll });
            }
        }
    }

    /// As [`Self::scroll_flats`], for a scroller that other sectors can copy.
    pub(super) fn scroll_tagged_flats(&mut self, tag: i32, kind: PlaneKind, scroll: Scroll) {
        self.scroll_flats(&self.tagged_sectors(tag), &[kind], scroll);
        self.flat_scrollers.entry((tag, kind)).or_default().push(scroll);
    }

    pub(super) fn copy_flat_scrollers(&mut self, tag: i32, kind: PlaneKind, to: SectorId) {
        let scrollers = self.flat_scrollers.get(&(tag, kind)).map_or(&[][..], Vec::as_slice);
        for scroll in self.within_reach_limit(scrollers).to_vec() {
            self.scroll_flats(&[to], &[kind], scroll);
        }
    }

    /// The side's texture offsets grow by the velocity.
    pub(super) fn scroll_side(&mut self, line: LineId, face: Face, scroll: impl Into<Scroll>) {
        self.scroll_parts(line, face, &Slot::ALL, scroll.into());
    }

    pub(super) fn scroll_wall(&mut self, line: LineId, scroll: impl Into<Scroll>) {
        self.scroll_side(line, Face::Front, scroll);
    }

    pub(super) fn scroll_parts(&mut self, line: LineId, face: Face, slots: &[Slot], scroll: Scroll) {
        let effects = self.effects.line_mut(line);
        // A middle texture that can be stood on stays where it is.
        let holds_middle = effects.middle.is_solid;
        if scroll.driven_by.is_none() && slots == Slot::ALL && !holds_middle {
            effects.scroll[face as usize] += scroll.velocity;
            return;
        }
        for slot in slots.iter().filter(|slot| **slot != Slot::Middle || !holds_middle) {
            self.add_scroller(ScrollTarget::Wall(line, face, *slot), scroll);
        }
    }

    fn add_scroller(&mut self, target: ScrollTarget, Scroll { velocity, driven_by }: Scroll) {
        match (driven_by, target) {
            (None, ScrollTarget::Flat(sector, kind)) => self.sector(sector).scroll[kind] += velocity,
            (None, ScrollTarget::Wall(line, face, slot)) => {
                self.effects.line_mut(line).sides[face as usize].part_scroll[slot as usize] += velocity;
            }
            (Some((control, drive)), _) if self.can_reach(limits::REACH_OF_DRIVEN_SCROLLER) => {
                let at_rest = PlaneKind::BOTH.into_iter().map(|kind| self.control_height(control, kind)).sum();
                let scroller = DrivenScroller { control, drive, per_unit: velocity };
                self.effects.driven_scrollers.add(target, scroller, at_rest);
            }
            _ => {}
        }
    }

    /// The velocity that the offsets of a line's front spell.
    pub(super) fn velocity_by_offsets(&mut self, line: LineId) -> DVec2 {
        self.control_side(line, Face::Front).map_or(DVec2::ZERO, |side| side.offset.with_x(-side.offset.x))
    }

    /// The walls scroll sideways by the part of `control` that runs along them, and up or down by the rest.
    pub(super) fn scroll_walls_like(
        &mut self,
        control: LineId,
        walls: impl IntoIterator<Item = LineId>,
        driven_by: Option<(SectorId, Drive)>,
    ) {
        let vector = line_vector(self.map, control) / SCROLL_LENGTH;
        for wall in walls {
            let along = line_vector(self.map, wall).normalize_or_zero();
            let velocity = -DVec2::new(vector.dot(along), vector.perp_dot(along));
            self.scroll_wall(wall, Scroll { velocity, driven_by });
        }
    }
}
