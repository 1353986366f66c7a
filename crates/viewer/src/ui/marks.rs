//! What is drawn on the picture to show the selection: tints in the scene, and lines and labels over it.

use egui::{Align2, Color32, FontId, Painter, Pos2, Stroke, Ui, pos2, vec2};
use glam::DVec3;
use wadscope_geometry::{SlopeSource, World};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId};

use super::{theme, widgets::short};
use crate::{
    view::camera::Camera,
    workbench::{Target, Workbench},
};

/// Of a problem that lists thousands, only so many are marked.
const MOST_MARKS: usize = 200;
const MOST_OUTLINED_SIDES: usize = 4000;

/// What is marked, each with its colour and how strongly it is tinted.
fn marked(bench: &Workbench, hovered: Option<Target>) -> impl Iterator<Item = (Target, Color32, f32)> {
    let selected = bench.selection.current();
    let faults =
        bench.problem.iter().flat_map(Target::of_problem).take(MOST_MARKS).map(|target| (target, theme::ERROR, 0.1));
    let all = faults.chain(selected.map(|target| (target, theme::SELECTED, 0.1)));
    let all = all.chain(hovered.filter(|_| hovered != selected).map(|target| (target, theme::LINK, 0.16)));
    all.filter(|(target, ..)| {
        bench.preferences.highlight && bench.world().is_some_and(|world| target.exists(world.map()))
    })
}

/// Triangles for the renderer to tint, each with a premultiplied colour.
pub(crate) fn highlights(bench: &Workbench, hovered: Option<Target>) -> Vec<([DVec3; 3], [u8; 4])> {
    let (Some(world), eye) = (bench.world(), bench.camera().vantage()) else { return Vec::new() };
    let tint = |(target, colour, strength): (Target, Color32, f32)| {
        let surfaces = target.surfaces(world).filter(move |surface| surface.is_seen_from(eye));
        surfaces
            .flat_map(|surface| surface.corners())
            .map(move |corners| (corners, colour.gamma_multiply(strength).to_array()))
    };
    marked(bench, hovered).flat_map(tint).collect()
}

pub(super) fn paint(ui: &Ui, bench: &Workbench, hovered: Option<Target>) {
    let Some(world) = bench.world() else { return };
    let pen = Pen { painter: ui.painter(), world, camera: bench.camera(), pixels_per_point: ui.pixels_per_point() };
    for (target, colour, _) in marked(bench, hovered) {
        let is_hover = colour == theme::LINK;
        // An outline shows through walls, which is too much for what is merely pointed at.
        if !is_hover || bench.overhead.is_some() || matches!(target, Target::Thing(_)) {
            pen.outline(target, Stroke::new(if bench.overhead.is_some() { 2.5 } else { 1.5 }, colour));
        }
    }
    if let Some(Target::Sector { sector, level, control: None }) =
        bench.selection.current().filter(|_| bench.preferences.highlight)
    {
        pen.slope(sector, level);
    }
}

struct Pen<'a> {
    painter: &'a Painter,
    world: &'a World,
    camera: Camera,
    pixels_per_point: f32,
}

impl Pen<'_> {
    fn project(&self, ends: [DVec3; 2]) -> Option<[Pos2; 2]> {
        Some(self.camera.project(ends)?.map(|end| pos2(end.x as f32, end.y as f32) / self.pixels_per_point))
    }

    fn segment(&self, ends: [DVec3; 2], stroke: Stroke) {
        self.project(ends).map(|ends| self.painter.line_segment(ends, stroke));
    }

    fn ring(&self, points: &[DVec3], stroke: Stroke) {
        points.iter().zip(points.iter().cycle().skip(1)).for_each(|(from, to)| self.segment([*from, *to], stroke));
    }

    /// A line, laid on a sector's floor or ceiling.
    fn line_on(&self, line: LineId, sector: SectorId, level: PlaneKind, stroke: Stroke) {
        let plane = self.world.plane(sector, level);
        self.segment(self.world.map().ends(line, Face::Front).map(|end| end.extend(plane.height_at(end))), stroke);
    }

    fn outline(&self, target: Target, stroke: Stroke) {
        let (world, eye) = (self.world, self.camera.vantage());
        match target {
            Target::Line { line, part, .. } => {
                target.surfaces(world).for_each(|surface| self.ring(surface.points(), stroke));
                if let Some((_, facing)) = world.map().lines[line].facings().next().filter(|_| part.is_none()) {
                    PlaneKind::BOTH.into_iter().for_each(|level| self.line_on(line, facing.sector, level, stroke));
                }
            }
            Target::Sector { sector, level, control } => {
                let holder = control.and_then(|line| world.map().lines[line].sector(Face::Front)).unwrap_or(sector);
                if control.is_none_or(|line| !world.is_polyobject(line)) {
                    world
                        .sides_of(sector)
                        .iter()
                        .take(MOST_OUTLINED_SIDES)
                        .for_each(|(line, _)| self.line_on(*line, holder, level, stroke));
                }
            }
            Target::Thing(thing) => {
                let figure = world.figure(thing, eye);
                match self.camera.frustum() {
                    Some(_) => self.ring(&figure.corners(self.camera.viewpoint.right()), stroke),
                    None => {
                        _ = self.project([figure.foot; 2]).map(|[at, _]| self.painter.circle_stroke(at, 10.0, stroke))
                    }
                }
            }
        }
    }

    /// The line that defines a slope, and the height at each corner. Raised vertices are filled in.
    fn slope(&self, sector: SectorId, level: PlaneKind) {
        let Some(slope) = self.world.slope(sector, level) else { return };
        slope
            .source
            .line()
            .into_iter()
            .for_each(|line| self.line_on(line, sector, level, Stroke::new(4.0, theme::SLOPE)));
        for vertex in self.world.vertices_of(sector).into_iter().take(16) {
            let place = self.world.map().vertices[vertex].position;
            let height = self.world.plane(sector, level).height_at(place);
            let Some([at, _]) = self.project([place.extend(height); 2]) else { continue };
            let is_raised = matches!(&slope.source, SlopeSource::Risen3d { raised, .. } if raised.contains(&vertex));
            self.painter.circle(
                at,
                5.0,
                if is_raised { theme::SLOPE } else { theme::WELL },
                Stroke::new(1.5, theme::SLOPE),
            );
            let label = self.painter.layout_no_wrap(short(height).to_string(), FontId::proportional(13.0), theme::TEXT);
            let rect = Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 10.0), label.size());
            self.painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 3, theme::WELL.gamma_multiply(0.85));
            self.painter.galley(rect.min, label, theme::TEXT);
        }
    }
}
