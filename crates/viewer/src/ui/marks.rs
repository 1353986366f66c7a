//! What is drawn on the picture to show the selection: tints in the scene, and lines and labels over it.

use egui::{Align2, Color32, FontId, Painter, Pos2, Stroke, pos2, vec2};
use glam::DVec3;
use wadscope_geometry::{Difference, SlopeSource, World};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, ThingId};

use super::{theme, widgets::rounded};
use crate::{
    view::camera::Camera,
    workbench::{Target, Workbench},
};

/// Of thousands that are selected, faulty or changed, only so many are tinted, and fewer outlined.
const MOST_MARKS: usize = 4000;
const MOST_OUTLINES: usize = 200;
const MOST_OUTLINED_SIDES: usize = 4000;
const MOST_TARGETS: usize = 100;
const MOST_LABELLED_VERTICES: usize = 16;

/// Why something is marked.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Saved,
    Problem,
    /// Selected, but not the one that is inspected.
    AlsoSelected,
    Selected,
    Hovered,
    /// The selected line's special acts on it.
    ActedOn,
}

impl Mark {
    fn colour(self) -> Color32 {
        match self {
            Self::Problem => theme::ERROR,
            Self::Saved => theme::SAVED,
            Self::AlsoSelected | Self::Selected => theme::SELECTED,
            Self::Hovered => theme::LINK,
            Self::ActedOn => theme::TARGET,
        }
    }

    /// Premultiplied. What the user has not just chosen needs a stronger one to be noticed.
    fn tint(self) -> [u8; 4] {
        self.colour().gamma_multiply(if matches!(self, Self::Hovered | Self::Saved) { 0.16 } else { 0.1 }).to_array()
    }
}

fn marked(bench: &Workbench, world: &World, hovered: Option<Target>) -> Vec<(Target, Mark)> {
    if !bench.settings.preferences.highlight {
        return Vec::new();
    }
    let selected = bench.selection.current();
    let saved = marked_differences(bench).iter().filter_map(Target::of_difference);
    let faulty = bench.selection.problem.iter().flat_map(|problem| Target::of_problem(world, problem));
    let mut marks: Vec<_> = saved.take(MOST_MARKS).map(|target| (target, Mark::Saved)).collect();
    marks.extend(faulty.take(MOST_MARKS).map(|target| (target, Mark::Problem)));
    marks.extend(bench.selection.others().take(MOST_MARKS).map(|target| (target, Mark::AlsoSelected)));
    marks.extend(selected.map(|target| (target, Mark::Selected)));
    if let Some(Target::Line { line, .. }) = selected.filter(|target| target.exists(world.map())) {
        marks.extend(Target::acted_on_by(world, line).take(MOST_TARGETS).map(|target| (target, Mark::ActedOn)));
    }
    if hovered != selected {
        marks.extend(hovered.map(|target| (target, Mark::Hovered)));
    }
    marks.retain(|(target, _)| target.exists(world.map()));
    marks
}

fn marked_differences(bench: &Workbench) -> &[Difference] {
    let is_wanted = bench.marks_last_save && bench.settings.preferences.highlight;
    bench.document.as_ref().filter(|_| is_wanted).map_or(&[], |document| &document.last_save.differences)
}

pub(super) fn highlights(bench: &Workbench, hovered: Option<Target>) -> Vec<([DVec3; 3], [u8; 4])> {
    let Some(world) = bench.world() else { return Vec::new() };
    let eye = bench.camera().vantage();
    let mut triangles = Vec::new();
    for (target, mark) in marked(bench, world, hovered) {
        let tint = mark.tint();
        for surface in target.surfaces(world).filter(|surface| surface.is_seen_from(eye)) {
            triangles.extend(surface.corners().map(|corners| (corners, tint)));
        }
    }
    triangles
}

pub(super) fn paint(painter: &Painter, bench: &Workbench, hovered: Option<Target>) {
    let Some(world) = bench.world() else { return };
    let painter = WorldPainter { painter, world, camera: bench.camera() };
    let is_overhead = bench.viewport.overhead.is_some();
    let width = if is_overhead { 2.5 } else { 1.5 };
    let marks = marked(bench, world, hovered);
    for &(target, mark) in &marks[marks.len().saturating_sub(MOST_OUTLINES)..] {
        // An outline shows through walls, which is too much for what is merely pointed at.
        if mark != Mark::Hovered || is_overhead || matches!(target, Target::Thing(_)) {
            let is_one_of_many = matches!(mark, Mark::AlsoSelected | Mark::Saved) && !is_overhead;
            let colour = mark.colour().gamma_multiply(if is_one_of_many { 0.5 } else { 1.0 });
            painter.outline(target, Stroke::new(width, colour));
        }
    }
    let gone_or_moved =
        marked_differences(bench).iter().filter(|difference| Target::of_difference(difference).is_none());
    gone_or_moved.take(MOST_OUTLINES).for_each(|difference| painter.place_of(difference));
    if bench.settings.preferences.highlight
        && let Some(Target::Sector { sector, plane_kind, control: None }) = bench.selection.current()
    {
        painter.slope(sector, plane_kind);
    }
}

/// Paints in the map's coordinates.
struct WorldPainter<'a> {
    painter: &'a Painter,
    world: &'a World,
    camera: Camera,
}

impl WorldPainter<'_> {
    fn project(&self, ends: [DVec3; 2]) -> Option<[Pos2; 2]> {
        Some(self.camera.project(ends)?.map(|end| pos2(end.x as f32, end.y as f32) / self.painter.pixels_per_point()))
    }

    fn segment(&self, ends: [DVec3; 2], stroke: Stroke) {
        if let Some(ends) = self.project(ends) {
            self.painter.line_segment(ends, stroke);
        }
    }

    fn polygon(&self, points: &[DVec3], stroke: Stroke) {
        for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
            self.segment([*from, *to], stroke);
        }
    }

    /// A line, laid on a sector's floor or ceiling.
    fn line_on(&self, line: LineId, sector: SectorId, plane_kind: PlaneKind, stroke: Stroke) {
        let plane = self.world.model().plane(sector, plane_kind);
        self.segment(self.world.map().ends(line, Face::Front).map(|end| end.extend(plane.height_at(end))), stroke);
    }

    fn outline(&self, target: Target, stroke: Stroke) {
        let world = self.world;
        match target {
            Target::Line { line, part, .. } => {
                for surface in target.surfaces(world) {
                    self.polygon(surface.points(), stroke);
                }
                // It may have no wall to show it.
                if (part.is_none() || target.surfaces(world).next().is_none())
                    && let Some((_, facing)) = world.map().lines[line].facings().next()
                {
                    self.line_on(line, facing.sector, PlaneKind::Floor, stroke);
                    self.line_on(line, facing.sector, PlaneKind::Ceiling, stroke);
                }
            }
            Target::Sector { control: Some(line), .. } if world.model().is_polyobject(line) => {}
            Target::Sector { sector, plane_kind, control } => {
                let control_sector = control.and_then(|line| world.map().lines[line].sector(Face::Front));
                for (line, _) in world.layout().sides(sector).iter().take(MOST_OUTLINED_SIDES) {
                    self.line_on(*line, control_sector.unwrap_or(sector), plane_kind, stroke);
                }
            }
            Target::Thing(thing) => self.outline_thing(thing, stroke),
        }
    }

    /// Its sprite's rectangle, or from above a circle.
    fn outline_thing(&self, thing: ThingId, stroke: Stroke) {
        let sprite = self.world.things().billboard(thing, self.camera.vantage());
        if self.camera.frustum().is_some() {
            self.polygon(&sprite.corners(self.camera.viewpoint.right()), stroke);
        } else if let Some([at, _]) = self.project([sprite.foot; 2]) {
            self.painter.circle_stroke(at, 10.0, stroke);
        }
    }

    /// A cross on the floor where something was removed, or a dot on a vertex.
    fn place_of(&self, difference: &Difference) {
        let sector = self.world.layout().sector_at(difference.at);
        let floor = sector.map(|sector| self.world.model().plane(sector, PlaneKind::Floor).height_at(difference.at));
        let Some([at, _]) = self.project([difference.at.extend(floor.unwrap_or(0.0)); 2]) else { return };
        if difference.new.is_some() {
            self.painter.circle_filled(at, 3.0, theme::SAVED);
            return;
        }
        for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
            self.painter.line_segment([at - arm, at + arm], Stroke::new(2.0, theme::SAVED));
        }
    }

    /// The line that defines a slope, and the height at each corner. Raised vertices are filled in.
    fn slope(&self, sector: SectorId, plane_kind: PlaneKind) {
        let Some(slope) = self.world.model().slope(sector, plane_kind) else { return };
        if let Some(line) = slope.source.line() {
            self.line_on(line, sector, plane_kind, Stroke::new(4.0, theme::SLOPE));
        }
        for vertex in self.world.layout().vertices(self.world.map(), sector).into_iter().take(MOST_LABELLED_VERTICES) {
            let place = self.world.map().vertices[vertex].position;
            let height = self.world.model().plane(sector, plane_kind).height_at(place);
            let Some([at, _]) = self.project([place.extend(height); 2]) else { continue };
            let is_raised = matches!(&slope.source, SlopeSource::Risen3d { raised, .. } if raised.contains(&vertex));
            let fill = if is_raised { theme::SLOPE } else { theme::INSET };
            self.painter.circle(at, 5.0, fill, Stroke::new(1.5, theme::SLOPE));
            let label =
                self.painter.layout_no_wrap(rounded(height).to_string(), FontId::proportional(13.0), theme::TEXT);
            let rect = Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 10.0), label.size());
            self.painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 3, theme::INSET.gamma_multiply(0.85));
            self.painter.galley(rect.min, label, theme::TEXT);
        }
    }
}
