//! Whether a player, or sight, can get through a line at some position of the sectors beside it.

use glam::DVec2;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Table};

use crate::{
    math::{HeightLine, PerPlane},
    model::Model,
};

/// How far a sector's planes can get from where they are, by the specials that have been set off.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Travel {
    pub(super) floor_down: f64,
    pub(super) floor_up: f64,
    pub(super) ceiling_up: f64,
    /// They may get anywhere.
    pub(super) is_free: bool,
    pub(super) first_moved_by: Option<LineId>,
}

impl Travel {
    pub(super) fn include(&mut self, shifts: PerPlane<f64>) {
        self.floor_down = self.floor_down.max(-shifts.floor);
        self.floor_up = self.floor_up.max(shifts.floor);
        self.ceiling_up = self.ceiling_up.max(shifts.ceiling);
    }
}

/// The heights that a sector can have at a point.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) lowest_floor: f64,
    pub(super) highest_floor: f64,
    pub(super) highest_ceiling: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Passages<'a> {
    pub(super) model: &'a Model,
    pub(super) travel: &'a Table<SectorId, Travel>,
}

impl Passages<'_> {
    pub(super) fn span(&self, sector: SectorId, at: DVec2) -> Span {
        let travel = self.travel[sector];
        if travel.is_free {
            return Span { lowest_floor: f64::MIN, highest_floor: f64::MAX, highest_ceiling: f64::MAX };
        }
        let [floor, ceiling] = self.model.heights_at(sector, at);
        Span {
            lowest_floor: floor - travel.floor_down,
            highest_floor: floor + travel.floor_up,
            highest_ceiling: ceiling + travel.ceiling_up,
        }
    }

    /// A script or `Line_SetBlocking` can clear the flags of a line that has an id.
    pub(super) fn is_blocking(&self, line: LineId) -> bool {
        let line = &self.model.map.lines[line];
        let specials = self.model.rules.specials;
        let may_be_cleared = line.id != 0 && (self.model.map.has_acs || specials.has_line_set_blocking());
        specials.blocks_players(line) && !may_be_cleared
    }

    /// Whether there is room to cross from one face of a line. `feet` is given the near side and the height of the
    /// threshold, and says whether a player can get up to it.
    pub(super) fn can_cross(&self, line: LineId, face: Face, feet: impl Fn(Span, f64) -> bool) -> bool {
        let model = self.model;
        let [Some(near), Some(far)] = [face, face.other()].map(|face| model.map.lines[line].sector(face)) else {
            return false;
        };
        let [left, right] = model.map.ends(line, face);
        let is_sloped = |sector| PlaneKind::BOTH.iter().any(|kind| model.slope(sector, *kind).is_some());
        let places = [left.midpoint(right), left, right];
        let places = if is_sloped(near) || is_sloped(far) { &places[..] } else { &places[..1] };
        let is_passable = |at: &DVec2| {
            let near = self.span(near, *at);
            let far = self.span(far, *at);
            let threshold = near.lowest_floor.max(far.lowest_floor);
            let headroom = near.highest_ceiling.min(far.highest_ceiling) - threshold;
            headroom >= model.rules.player.least_height && feet(near, threshold)
        };
        !self.is_blocking(line) && places.iter().any(is_passable)
    }

    /// The widest that a line's opening gets, if it ever has one.
    pub(super) fn widest_opening(&self, line: LineId, face: Face) -> Option<PerPlane<HeightLine>> {
        let model = self.model;
        let near = model.map.lines[line].sector(face)?;
        let far = model.map.lines[line].sector(face.other())?;
        let ends = model.map.ends(line, face);
        let [near_bounds, far_bounds] = [near, far].map(|sector| self.widest_bounds(sector, ends));
        let mut opening = PerPlane {
            floor: near_bounds.floor.max(far_bounds.floor),
            ceiling: near_bounds.ceiling.min(far_bounds.ceiling),
        };
        // A sector of no height shuts sight out even under the sky.
        if opening.floor.lowest() >= opening.ceiling.highest() {
            return None;
        }
        for kind in PlaneKind::BOTH.into_iter().filter(|kind| model.share_open_sky(near, far, *kind)) {
            opening[kind] = model.sky_limit(kind);
        }
        Some(opening)
    }

    fn widest_bounds(&self, sector: SectorId, ends: [DVec2; 2]) -> PerPlane<HeightLine> {
        let travel = self.travel[sector];
        if travel.is_free {
            return PerPlane::from_fn(|kind| self.model.sky_limit(kind));
        }
        let bounds = self.model.bounds_along(sector, ends);
        PerPlane { floor: bounds.floor.raised(-travel.floor_down), ceiling: bounds.ceiling.raised(travel.ceiling_up) }
    }
}
