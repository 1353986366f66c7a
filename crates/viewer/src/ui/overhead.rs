//! What the overhead map adds to its picture: lines, arrows on slopes, reach, problems and the camera.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, pos2, vec2};
use glam::{DVec2, DVec3, UVec2};
use rustc_hash::FxHashSet;
use wadscope_geometry::{Rect, Viewpoint, World};
use wadscope_wad::{Face, PlaneKind, Problem};

use super::theme;
use crate::workbench::{Overhead, Workbench};

/// With more lines than this in view, only the outer walls are drawn.
const MOST_LINES: usize = 12_000;
/// An arrow is this share of its sector's width, and within these lengths in points.
const ARROW_SHARE: f64 = 0.6;
const SHORTEST_ARROW: f64 = 14.0;
const LONGEST_ARROW: f64 = 40.0;
/// One problem is marked in each square of this many points.
const PROBLEM_SPACING: f32 = 8.0;

struct MapPainter<'a> {
    painter: &'a Painter,
    world: &'a World,
    overhead: Overhead,
    /// Of the window, in pixels.
    size: UVec2,
    pixels_per_point: f32,
}

pub(super) fn paint(painter: &Painter, bench: &Workbench) {
    let (Some(overhead), Some(document)) = (bench.viewport.overhead, &bench.document) else { return };
    let pixels_per_point = painter.pixels_per_point();
    let map = MapPainter { painter, world: document.world(), overhead, size: bench.viewport.size, pixels_per_point };
    map.lines();
    map.slope_arrows();
    map.problems(document.problems());
    map.camera(&bench.viewport.viewpoint);
}

/// Triangles to tint, each with a premultiplied colour: what a player can reach turns green, and the rest dark.
pub(super) fn reach_shading(bench: &Workbench) -> Vec<([DVec3; 3], [u8; 4])> {
    let is_wanted = bench.viewport.shades_reach && bench.viewport.overhead.is_some();
    let Some(document) = bench.document.as_ref().filter(|_| is_wanted) else { return Vec::new() };
    let Some(findings) = &document.findings else { return Vec::new() };
    let world = document.world();
    let eye = bench.camera().vantage();
    let mut triangles = Vec::new();
    for sector in world.map().sectors.ids() {
        let is_reached = findings.reach.is_reached(sector);
        let tint = if is_reached { theme::SLOPE.gamma_multiply(0.35) } else { Color32::from_black_alpha(170) };
        let flats = world.surfaces(world.sector_chunk(sector)).iter();
        for flat in flats.filter(|flat| flat.is_seen_from(eye) && bench.viewport.style.shows(world, flat)) {
            triangles.extend(flat.corners().map(|corners| (corners, tint.to_array())));
        }
    }
    triangles
}

fn on_screen(direction: DVec2) -> Vec2 {
    vec2(direction.x as f32, -direction.y as f32)
}

impl MapPainter<'_> {
    fn point(&self, place: DVec2) -> Pos2 {
        let pixel = self.overhead.pixel(place, self.size);
        pos2(pixel.x as f32, pixel.y as f32) / self.pixels_per_point
    }

    fn lines(&self) {
        let map = self.world.map();
        let corners = [DVec2::ZERO, self.size.as_dvec2()].map(|pixel| self.overhead.point(pixel, self.size));
        let lines: Vec<_> = self.world.layout().lines_in(Rect::around(corners)).collect();
        let is_crowded = lines.len() > MOST_LINES;
        let drawn = lines.into_iter().filter(|line| !is_crowded || !map.lines[*line].is_two_sided());
        for id in drawn.take(MOST_LINES) {
            let line = &map.lines[id];
            let has_edges = line.facings().any(|(_, facing)| map.sides[facing.side].edges().next().is_some());
            let stroke = if has_edges {
                Stroke::new(2.0, theme::EDGE)
            } else if line.special != 0 {
                Stroke::new(1.5, theme::LINK)
            } else if line.is_two_sided() {
                Stroke::new(1.0, Color32::from_white_alpha(50))
            } else {
                Stroke::new(1.25, theme::TEXT)
            };
            self.painter.line_segment(map.ends(id, Face::Front).map(|end| self.point(end)), stroke);
        }
    }

    /// Each points uphill. A ceiling's is fainter, and shown only over a level floor.
    fn slope_arrows(&self) {
        let points_per_unit = self.overhead.pixels_per_unit / f64::from(self.pixels_per_point);
        for sector in self.world.map().sectors.ids() {
            let length = (ARROW_SHARE * self.world.layout().area(sector).sqrt() * points_per_unit).min(LONGEST_ARROW);
            if length < SHORTEST_ARROW {
                continue;
            }
            let is_sloped = |kind: &PlaneKind| !self.world.model().plane(sector, *kind).is_level();
            let Some(plane_kind) = PlaneKind::BOTH.into_iter().find(is_sloped) else { continue };
            let middle = self.point(self.world.layout().interior_point(sector));
            if self.painter.clip_rect().contains(middle) {
                let arrow =
                    on_screen(self.world.model().plane(sector, plane_kind).gradient().normalize()) * length as f32;
                let colour = theme::SLOPE.gamma_multiply(if plane_kind == PlaneKind::Floor { 1.0 } else { 0.5 });
                self.painter.arrow(middle - arrow / 2.0, arrow, Stroke::new(1.5, colour));
            }
        }
    }

    fn problems(&self, problems: &[Problem]) {
        let mut marked_squares = FxHashSet::default();
        for problem in problems {
            let Some(at) = problem.at.map(|at| self.point(at)) else { continue };
            let square = [at.x, at.y].map(|axis| (axis / PROBLEM_SPACING) as i32);
            if self.painter.clip_rect().contains(at) && marked_squares.insert(square) {
                let colour = theme::of_severity(problem.check.severity);
                self.painter.circle(at, 4.5, colour, Stroke::new(1.5, Color32::BLACK));
            }
        }
    }

    fn camera(&self, viewpoint: &Viewpoint) {
        let eye = self.point(viewpoint.eye.truncate());
        let ahead = on_screen(viewpoint.heading());
        let tail = eye - ahead * 6.0;
        let arrowhead = vec![eye + ahead * 13.0, tail - ahead.rot90() * 7.0, tail + ahead.rot90() * 7.0];
        self.painter.add(Shape::convex_polygon(arrowhead, theme::LINK, Stroke::new(1.0, Color32::BLACK)));
    }
}
