//! What the overhead map adds to its picture: lines, arrows on slopes, problems and the camera.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Ui, Vec2, pos2, vec2};
use glam::DVec2;
use rustc_hash::FxHashSet;
use wadscope_geometry::{Rect, World};
use wadscope_wad::{Face, PlaneKind};

use super::theme;
use crate::workbench::{Overhead, Workbench};

/// With more lines than this in view, only the outer walls are drawn.
const MOST_LINES: usize = 12_000;
const SMALLEST_ARROW: f64 = 14.0;
/// One problem is marked in each square of this many points.
const PROBLEM_SPACING: f32 = 8.0;

struct Chart<'a> {
    painter: &'a Painter,
    world: &'a World,
    overhead: Overhead,
    size: glam::UVec2,
    pixels_per_point: f32,
    seen: Rect,
}

pub(super) fn paint(ui: &Ui, bench: &Workbench) {
    let (Some(overhead), Some(document)) = (bench.overhead, &bench.document) else { return };
    let seen = Rect::around([DVec2::ZERO, bench.size.as_dvec2()].map(|corner| overhead.place(corner, bench.size)));
    let chart = Chart {
        painter: ui.painter(),
        world: &document.scene.world,
        overhead,
        size: bench.size,
        pixels_per_point: ui.pixels_per_point(),
        seen,
    };
    chart.lines();
    chart.arrows();

    let mut taken = FxHashSet::default();
    for (problem, at) in document.problems.iter().filter_map(|problem| Some((problem, chart.point(problem.at?)))) {
        if ui.max_rect().contains(at) && taken.insert([at.x, at.y].map(|axis| (axis / PROBLEM_SPACING) as i32)) {
            chart.painter.circle(at, 4.5, theme::of_severity(problem.check.severity), Stroke::new(1.5, Color32::BLACK));
        }
    }
    let (eye, ahead) = (chart.point(bench.viewpoint.eye.truncate()), on_screen(bench.viewpoint.heading()));
    let arrow =
        vec![eye + ahead * 13.0, eye - ahead * 6.0 - ahead.rot90() * 7.0, eye - ahead * 6.0 + ahead.rot90() * 7.0];
    chart.painter.add(Shape::convex_polygon(arrow, theme::LINK, Stroke::new(1.0, Color32::BLACK)));
}

fn on_screen(direction: DVec2) -> Vec2 {
    vec2(direction.x as f32, -direction.y as f32)
}

impl Chart<'_> {
    fn point(&self, place: DVec2) -> Pos2 {
        let pixel = self.overhead.pixel(place, self.size);
        pos2(pixel.x as f32, pixel.y as f32) / self.pixels_per_point
    }

    fn lines(&self) {
        let map = self.world.map();
        let lines: Vec<_> = self.world.lines_in(self.seen).collect();
        let is_crowded = lines.len() > MOST_LINES;
        let drawn = lines.into_iter().filter(|line| !is_crowded || !map.lines[*line].is_two_sided());
        for id in drawn.take(MOST_LINES) {
            let line = &map.lines[id];
            let stroke = match line.facings().any(|(_, facing)| map.sides[facing.side].edges().next().is_some()) {
                true => Stroke::new(2.0, theme::EDGE),
                false if line.special != 0 => Stroke::new(1.5, theme::LINK),
                false if line.is_two_sided() => Stroke::new(1.0, Color32::from_white_alpha(50)),
                false => Stroke::new(1.25, theme::TEXT),
            };
            self.painter.line_segment(map.ends(id, Face::Front).map(|end| self.point(end)), stroke);
        }
    }

    /// Each points uphill. A ceiling's is fainter, and shown only over a level floor.
    fn arrows(&self) {
        let points_per_unit = self.overhead.pixels_per_unit / f64::from(self.pixels_per_point);
        for sector in self.world.map().sectors.ids() {
            let length = (0.6 * self.world.area(sector).sqrt() * points_per_unit).min(40.0);
            let sloped = || PlaneKind::BOTH.into_iter().find(|level| !self.world.plane(sector, *level).is_level());
            let Some(level) = (length >= SMALLEST_ARROW).then(sloped).flatten() else { continue };
            let middle = self.point(self.world.heart(sector));
            if self.painter.clip_rect().contains(middle) {
                let way = on_screen(self.world.plane(sector, level).gradient().normalize()) * length as f32;
                let colour = theme::SLOPE.gamma_multiply(if level == PlaneKind::Floor { 1.0 } else { 0.5 });
                self.painter.arrow(middle - way / 2.0, way, Stroke::new(1.5, colour));
            }
        }
    }
}
