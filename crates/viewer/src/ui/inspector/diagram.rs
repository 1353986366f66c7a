//! One side of a line, seen square on: its walls and edges in place, drawn from the same surfaces as the picture.

use egui::{Align2, Color32, FontId, Mesh, Pos2, Sense, Shape, Stroke, Ui, epaint::Vertex, pos2, vec2};
use glam::{DVec2, DVec3};
use wadscope_geometry::{Finish, Origin, Part, Rect, Surface};
use wadscope_wad::{Face, LineId};

use super::{Inspector, theme};
use crate::{
    render::Source,
    workbench::{Action, Target},
};

const HEIGHT: f32 = 112.0;
/// Room at the right for the names of the parts.
const MARGIN: f32 = 84.0;
/// A very long or very tall wall is squeezed by up to this, to stay readable.
const SQUEEZE: f64 = 3.0;

impl Inspector<'_, '_> {
    pub(super) fn diagram(&mut self, ui: &mut Ui, line: LineId, face: Face) {
        let part_of = |surface: &Surface| match surface.origin {
            Origin::Wall { face: own, part, .. } if own == face && part != Part::Sky => Some(part),
            _ => None,
        };
        let walls: Vec<_> = self
            .world
            .surfaces(self.world.line_chunk(line))
            .iter()
            .filter_map(|wall| Some((wall, part_of(wall)?)))
            .collect();
        if walls.is_empty() {
            return;
        }
        let [left, right] = self.map.ends(line, face);
        let unfold = |point: &DVec3| DVec2::new((right - left).normalize().dot(point.truncate()), -point.z);
        let bounds = Rect::around(walls.iter().flat_map(|(wall, _)| wall.points()).map(unfold));

        let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
        let area = frame.with_max_x(frame.max.x - MARGIN).shrink(8.0);
        let fit = DVec2::new(area.width().into(), area.height().into()) / bounds.size();
        let scale = fit.min(DVec2::splat(fit.min_element() * SQUEEZE));
        let place = |point: &DVec3| {
            area.center() + egui::Vec2::from(((unfold(point) - bounds.centre()) * scale).as_vec2().to_array())
        };
        let painter = ui.painter_at(frame);
        painter.rect_filled(frame, 4, theme::WELL);

        let (mut outlines, mut pointed) = (Vec::new(), None);
        for (wall, part) in walls {
            let points: Vec<_> = wall.points().iter().map(place).collect();
            let alpha = if let Finish::Decal(blend) | Finish::Blended(blend) = wall.finish { blend.alpha } else { 1.0 };
            let vertex = |(point, pos): (&DVec3, &Pos2)| Vertex {
                pos: *pos,
                uv: wall.uv(*point).as_vec2().to_array().into(),
                color: Color32::WHITE.gamma_multiply(alpha),
            };
            painter.add(Mesh {
                indices: wall.triangles().flatten().collect(),
                vertices: wall.points().iter().zip(&points).map(vertex).collect(),
                texture_id: self.previews.get(ui.ctx(), self.document, Source::of(self.world, wall)).id(),
            });
            let extent = egui::Rect::from_points(&points);
            pointed = response
                .hover_pos()
                .filter(|at| extent.expand(1.0).contains(*at))
                .map(|_| Target::of(wall))
                .or(pointed);
            let colour = match part {
                _ if Target::of(wall) == self.target => theme::SELECTED,
                Part::Edge(_) => theme::EDGE,
                _ => theme::DIM,
            };
            outlines.push((extent.center().y, part, colour, points));
        }
        if let Some(target) = pointed {
            self.desk.ask_if(&response, || Action::Select(Some(target)));
        }

        outlines.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut named, mut lowest) = (Vec::new(), frame.top() - 4.0);
        for (height, part, colour, points) in outlines {
            painter.add(Shape::closed_line(points, Stroke::new(1.0, colour)));
            if !named.contains(&part) {
                named.push(part);
                lowest = height.min(frame.bottom() - 20.0).max(lowest + 12.0);
                let name = part.name().trim_start_matches("edge_");
                painter.text(
                    pos2(frame.right() - MARGIN, lowest),
                    Align2::LEFT_CENTER,
                    name,
                    FontId::proportional(11.5),
                    colour,
                );
            }
        }
    }
}
