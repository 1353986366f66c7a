//! How far a picture has scrolled. Most scrollers are steady; the others are driven by a control sector's heights.

use glam::DVec2;
use rustc_hash::FxHashMap;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot};

use super::Model;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ScrollTarget {
    Flat(SectorId, PlaneKind),
    Wall(LineId, Face, Slot),
}

/// What a control sector's rise does to a picture. Its rise is that of its floor and its ceiling together.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Drive {
    /// The picture moves by the rise.
    Displacement,
    /// Its speed changes by the rise.
    Acceleration,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct DrivenScroller {
    pub(crate) control: SectorId,
    pub(crate) drive: Drive,
    /// The change of offset, or of speed, for each unit of rise.
    pub(crate) per_unit: DVec2,
}

#[derive(Debug, Clone, Default, PartialEq)]
struct Control {
    /// The sum of its authored heights.
    at_rest: f64,
    accelerates: bool,
    targets: Vec<ScrollTarget>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct DrivenScrollers {
    by_target: FxHashMap<ScrollTarget, Vec<DrivenScroller>>,
    controls: FxHashMap<SectorId, Control>,
}

impl DrivenScrollers {
    pub(crate) fn add(&mut self, target: ScrollTarget, scroller: DrivenScroller, at_rest: f64) {
        self.by_target.entry(target).or_default().push(scroller);
        let control = self.controls.entry(scroller.control).or_default();
        control.at_rest = at_rest;
        control.accelerates |= scroller.drive == Drive::Acceleration;
        control.targets.push(target);
    }

    pub(crate) fn targets_of(&self, control: SectorId) -> &[ScrollTarget] {
        self.controls.get(&control).map_or(&[], |control| &control.targets)
    }

    /// The control sectors whose rise is a speed.
    pub(crate) fn accelerators(&self) -> impl Iterator<Item = SectorId> {
        self.controls.iter().filter(|(_, control)| control.accelerates).map(|(sector, _)| *sector)
    }
}

/// What a control sector's past comes to. Its rise, summed over all tics up to `t`, is `rise * t - lag`. That holds
/// until it moves again, so a picture that has reached its speed rolls on without being built anew.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Momentum {
    pub(crate) rise: f64,
    pub(crate) lag: f64,
}

/// At a tic, a picture's offset has grown by `offset + velocity * tic`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Scrolling {
    pub(crate) offset: DVec2,
    pub(crate) velocity: DVec2,
}

impl Model {
    /// Without the scrollers that a sector drives.
    pub(crate) fn steady_scrolling(&self, target: ScrollTarget) -> Scrolling {
        if let Some(scripted) = self.effects.played.scrollers.get(&target) {
            return *scripted;
        }
        let velocity = match target {
            ScrollTarget::Flat(sector, kind) => self.effects.sectors[sector].scroll[kind],
            ScrollTarget::Wall(line, face, slot) => {
                let effects = self.effects.line(line);
                effects.scroll[face as usize] + effects.sides[face as usize].part_scroll[slot as usize]
            }
        };
        Scrolling { offset: DVec2::ZERO, velocity }
    }

    pub(crate) fn scrolling(&self, target: ScrollTarget) -> Scrolling {
        let mut scrolling = self.steady_scrolling(target);
        for scroller in self.effects.driven_scrollers.by_target.get(&target).into_iter().flatten() {
            match scroller.drive {
                Drive::Displacement => scrolling.offset += scroller.per_unit * self.rise(scroller.control),
                Drive::Acceleration => {
                    let momentum = self.momenta.get(&scroller.control).copied().unwrap_or_default();
                    scrolling.velocity += scroller.per_unit * momentum.rise;
                    scrolling.offset -= scroller.per_unit * momentum.lag;
                }
            }
        }
        scrolling
    }

    /// How far play has raised the control sector of a scroller.
    pub(crate) fn rise(&self, control: SectorId) -> f64 {
        let heights: f64 = PlaneKind::BOTH.into_iter().map(|kind| self.map.sectors[control].height(kind)).sum();
        self.effects.driven_scrollers.controls.get(&control).map_or(0.0, |control| heights - control.at_rest)
    }
}
