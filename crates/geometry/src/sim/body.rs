//! What an upright cylinder of the player's size meets in the map.

use glam::DVec2;
use smallvec::SmallVec;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId};

use crate::{
    math::{
        Rect,
        polygon::{crossing, nearest_on_segment, turn},
    },
    model::{Model, Polyobject},
    query::solid_height,
    specials::Touch,
};

/// The steepest rise per unit that can be climbed.
pub(super) const STEEPEST: f64 = 2.0;
/// A body exactly as wide as a gap fits through it.
pub(super) const TOLERANCE: f64 = 0.01;

/// A free range of heights.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gap {
    pub(super) floor: f64,
    pub(super) ceiling: f64,
}

impl Gap {
    pub(super) fn height(self) -> f64 {
        self.ceiling - self.floor
    }
}

/// A line, and the point of it that the body touches.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub(super) line: LineId,
    pub(super) point: DVec2,
}

/// A line, the face that it was met from, and how.
pub(super) type Touched = (LineId, Face, Touch);

/// The lines that may touch `area`, polyobjects included.
fn lines_around(model: &Model, area: Rect) -> impl Iterator<Item = LineId> {
    let in_place = model.layout.lines_in(area).filter(|line| !model.is_polyobject(*line));
    let solid = model.effects.polyobjects.iter().filter(|object| object.is_solid);
    in_place.chain(solid.flat_map(|object| object.lines.iter().copied()))
}

pub(super) fn lines_across(model: &Model, path @ [from, to]: [DVec2; 2]) -> impl Iterator<Item = Contact> {
    lines_around(model, Rect::around(path)).filter_map(move |line| {
        Some(Contact { line, point: from.lerp(to, crossing(path, model.line_ends(line, Face::Front))?) })
    })
}

/// The lines with specials that a path crosses.
pub(super) fn crossings(model: &Model, path: [DVec2; 2], touch: Touch) -> impl Iterator<Item = Touched> {
    let lines = lines_across(model, path).map(|contact| contact.line);
    let special = lines.filter(|line| model.map.lines[*line].special != 0);
    special.map(move |line| (line, face_toward(model, line, path[0]), touch))
}

pub(super) fn face_toward(model: &Model, line: LineId, point: DVec2) -> Face {
    if turn(model.line_ends(line, Face::Front), point) < 0.0 { Face::Front } else { Face::Back }
}

/// The bottom and the top of a solid polyobject that has them.
pub(super) fn extent(model: &Model, object: &Polyobject) -> Option<[f64; 2]> {
    let body = object.body.filter(|_| object.is_solid)?;
    Some(PlaneKind::BOTH.map(|kind| model.map.sectors[body].height(kind)))
}

/// A body with its feet at one height, to be tried in different places.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub(super) model: &'a Model,
    pub(super) feet: f64,
}

impl Body<'_> {
    /// The gap in a sector that it could step into, between the sector's planes, 3D floors and polyobjects.
    pub(super) fn gap(&self, sector: SectorId, at: DVec2) -> Gap {
        let model = self.model;
        let [floor, ceiling] = PlaneKind::BOTH.map(|kind| solid_height(model, sector, kind, at));
        let mut gap = Gap { floor, ceiling };
        let floors = model.floors_3d(sector).filter(|floor| floor.is_solid);
        let floors = floors.map(|floor| model.floor_3d_planes(floor).map(|plane| plane.height_at(at)));
        let polyobjects = model.effects.polyobjects.iter();
        let polyobjects =
            polyobjects.filter_map(|object| extent(model, object).filter(|_| object.contains(&model.map, at)));
        for solid in floors.chain(polyobjects) {
            match solid {
                [_, top] if top <= self.feet + model.rules.player.step => gap.floor = gap.floor.max(top),
                [bottom, _] => gap.ceiling = gap.ceiling.min(bottom),
            }
        }
        gap
    }

    /// The gaps in front of and behind a line, if it has two sides.
    pub(super) fn gaps(&self, Contact { line, point }: Contact) -> Option<[Gap; 2]> {
        let [front, back] = Face::BOTH.map(|face| self.model.map.lines[line].sector(face));
        Some([front?, back?].map(|sector| self.gap(sector, point)))
    }

    /// The lines within its radius of `at`.
    pub(super) fn contacts(&self, at: DVec2) -> SmallVec<[Contact; 8]> {
        let model = self.model;
        let radius = model.rules.player.radius;
        let contact = |line| Contact { line, point: nearest_on_segment(model.line_ends(line, Face::Front), at) };
        let near = lines_around(model, Rect::around([at]).grown(radius)).map(contact);
        near.filter(|contact| contact.point.distance(at) < radius - TOLERANCE).collect()
    }

    /// Whether a line stops a body that comes from `from`.
    pub(super) fn is_blocked_by(&self, contact: Contact, from: DVec2) -> bool {
        let model = self.model;
        let player = model.rules.player;
        if let Some(object) = model.polyobject_of(contact.line) {
            let is_in_the_way =
                |[bottom, top]: [f64; 2]| top > self.feet + player.step && bottom < self.feet + player.height;
            return extent(model, object).is_none_or(is_in_the_way);
        }
        let line = &model.map.lines[contact.line];
        let Some([front, back]) = self.gaps(contact) else { return line.facings().next().is_some() };
        let is_behind = turn(model.map.ends(contact.line, Face::Front), from) > 0.0;
        let [near, far] = if is_behind { [back, front] } else { [front, back] };
        // On a slope, a step is measured from the floor at its own foot.
        let feet = self.feet.max(near.floor.min(self.feet + player.radius * STEEPEST));
        let narrows = far.ceiling < near.ceiling || far.floor > near.floor;
        let is_too_low = narrows && far.ceiling - feet.max(far.floor) < player.height - TOLERANCE;
        model.rules.specials.blocks_players(line) || far.floor - feet > player.step + TOLERANCE || is_too_low
    }

    /// The gap at `at`, narrowed by the steps that the body overhangs.
    pub(super) fn free_space(&self, sector: SectorId, at: DVec2) -> Gap {
        let mut space = self.gap(sector, at);
        let is_overhung =
            |contact: &Contact| !self.is_blocked_by(*contact, at) && !self.model.is_polyobject(contact.line);
        for [front, back] in self.contacts(at).into_iter().filter(is_overhung).filter_map(|contact| self.gaps(contact))
        {
            let step_top = front.floor.max(back.floor);
            if (front.floor - back.floor).abs() > TOLERANCE
                && step_top <= self.feet + self.model.rules.player.step + TOLERANCE
            {
                space.floor = space.floor.max(step_top);
            }
            if (front.ceiling - back.ceiling).abs() > TOLERANCE {
                space.ceiling = space.ceiling.min(front.ceiling.min(back.ceiling));
            }
        }
        space
    }

    /// The shortest way out of the wall that a body at `at` is deepest in; zero if it is in none.
    pub(super) fn way_out(&self, at: DVec2) -> DVec2 {
        let walls = self.contacts(at).into_iter().filter(|contact| self.is_blocked_by(*contact, at));
        let nearest = walls.map(|contact| contact.point).min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        nearest.map_or(DVec2::ZERO, |nearest| {
            (at - nearest).try_normalize().unwrap_or(DVec2::X) * (self.model.rules.player.radius - at.distance(nearest))
        })
    }
}
