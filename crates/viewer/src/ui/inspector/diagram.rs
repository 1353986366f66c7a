//! One side of a line, seen square on: its walls and edges in place, drawn from the same surfaces as the picture.

use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Sense, Shape, Stroke, TextureId, Ui, epaint::Vertex, pos2, vec2,
};
use glam::{DVec2, DVec3};
use wadscope_geometry::{Finish, Origin, Part, Rect, Surface};
use wadscope_wad::{Face, LineId};

use super::common::Inspector;
use crate::{
    ui::theme,
    view::pictures::PictureSource,
    workbench::{Action, Target},
};

const HEIGHT: f32 = 112.0;
/// Room at the right for the names of the parts.
const MARGIN: f32 = 84.0;
/// A very long or very tall wall is squeezed by up to this, to stay readable.
const SQUEEZE: f64 = 3.0;

/// A wall's polygon in the diagram.
struct Outline {
    part: Part,
    colour: Color32,
    points: Vec<Pos2>,
    middle_y: f32,
}

impl Inspector<'_, '_> {
    pub(super) fn diagram(&mut self, ui: &mut Ui, line: LineId, face: Face) {
        let part_of = |surface: &Surface| match surface.origin {
            Origin::Wall { face: own, part, .. } if own == face && part != Part::Sky => Some(part),
            _ => None,
        };
        let surfaces = self.world.surfaces(self.world.line_chunk(line));
        let walls: Vec<_> = surfaces.iter().filter_map(|wall| Some((wall, part_of(wall)?))).collect();
        if walls.is_empty() {
            return;
        }
        let [left, right] = self.map.ends(line, face);
        let along = (right - left).normalize();
        let flatten = |point: &DVec3| DVec2::new(along.dot(point.truncate()), -point.z);
        let bounds = Rect::around(walls.iter().flat_map(|(wall, _)| wall.points()).map(flatten));

        let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
        let area = frame.with_max_x(frame.max.x - MARGIN).shrink(8.0);
        let scale_to_fill = DVec2::new(area.width().into(), area.height().into()) / bounds.size();
        let scale = scale_to_fill.min(DVec2::splat(scale_to_fill.min_element() * SQUEEZE));
        let to_screen = |point: &DVec3| {
            let offset = ((flatten(point) - bounds.centre()) * scale).as_vec2();
            area.center() + vec2(offset.x, offset.y)
        };
        let painter = ui.painter_at(frame);
        painter.rect_filled(frame, 4, theme::INSET);

        let mut outlines = Vec::new();
        let mut hovered = None;
        for (wall, part) in walls {
            let points: Vec<_> = wall.points().iter().map(to_screen).collect();
            let texture = self.previews.get(ui.ctx(), self.document, PictureSource::of(self.world, wall));
            painter.add(textured_mesh(wall, &points, texture.id()));
            let extent = egui::Rect::from_points(&points);
            if response.hover_pos().is_some_and(|at| extent.expand(1.0).contains(at)) {
                hovered = Some(Target::of(wall));
            }
            let colour = match part {
                _ if Target::of(wall) == self.target => theme::SELECTED,
                Part::Edge(_) => theme::EDGE,
                _ => theme::DIM,
            };
            outlines.push(Outline { part, colour, points, middle_y: extent.center().y });
        }
        if let Some(target) = hovered {
            self.cx.on_click(&response, || Action::Select(Some(target)));
        }
        paint_outlines(&painter, frame, outlines);
    }
}

fn textured_mesh(wall: &Surface, on_screen: &[Pos2], texture_id: TextureId) -> Mesh {
    let alpha = if let Finish::Decal(blend) | Finish::Blended(blend) = wall.finish { blend.alpha } else { 1.0 };
    let vertex = |(point, pos): (&DVec3, &Pos2)| Vertex {
        pos: *pos,
        uv: wall.uv(*point).as_vec2().to_array().into(),
        color: Color32::WHITE.gamma_multiply(alpha),
    };
    let vertices = wall.points().iter().zip(on_screen).map(vertex).collect();
    Mesh { indices: wall.triangles().flatten().collect(), vertices, texture_id }
}

/// Each part is named once, in the margin, as near to its own height as the names above it allow.
fn paint_outlines(painter: &Painter, frame: egui::Rect, mut outlines: Vec<Outline>) {
    outlines.sort_by(|a, b| a.middle_y.total_cmp(&b.middle_y));
    let mut named = Vec::new();
    let mut name_y = frame.top() - 4.0;
    for Outline { part, colour, points, middle_y } in outlines {
        painter.add(Shape::closed_line(points, Stroke::new(1.0, colour)));
        if !named.contains(&part) {
            named.push(part);
            name_y = middle_y.min(frame.bottom() - 20.0).max(name_y + 12.0);
            let name = part.name().trim_start_matches("edge_");
            let at = pos2(frame.right() - MARGIN, name_y);
            painter.text(at, Align2::LEFT_CENTER, name, FontId::proportional(11.5), colour);
        }
    }
}
