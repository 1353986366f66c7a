//! The inspector: what is selected, why it looks as it does, and knobs to try changes with.

mod diagram;
mod edges;
mod knobs;
mod line;
mod sector;
mod thing;

use egui::{CollapsingHeader, Label, RichText, ScrollArea, Sense, Ui, Vec2};
use wadscope_geometry::World;
use wadscope_wad::{Map, Name, Usage, Value};

use super::{
    Desk, Previews, theme,
    widgets::{at_right, paragraph},
};
use crate::{
    render::Source,
    workbench::{Command, Document, Target},
};

const THUMBNAIL: f32 = 44.0;
const MOST_PROBLEMS: usize = 4;

struct Inspector<'a, 'b> {
    desk: &'a mut Desk<'b>,
    document: &'b Document,
    world: &'b World,
    map: &'b Map,
    previews: &'a mut Previews,
    target: Target,
}

pub(super) fn show<'b>(
    ui: &mut Ui,
    desk: &mut Desk<'b>,
    document: &'b Document,
    previews: &mut Previews,
    target: Target,
) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(target.name()).heading().color(theme::SELECTED));
        at_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            desk.button(ui, "×", Command::Deselect);
            desk.button(ui, "Fly there", Command::Visit);
            desk.button(ui, "Back", Command::Back);
        });
    });
    let mut inspector =
        Inspector { desk, document, world: &document.scene.world, map: document.map(), previews, target };
    ScrollArea::vertical().id_salt(target.name()).auto_shrink(false).show(ui, |ui| {
        inspector.problems(ui);
        match target {
            Target::Line { line, face, part, control } => inspector.line(ui, line, face, part, control),
            Target::Sector { sector, level, control } => inspector.sector(ui, sector, level, control),
            Target::Thing(thing) => inspector.thing(ui, thing),
        }
    });
}

impl Inspector<'_, '_> {
    fn problems(&mut self, ui: &mut Ui) {
        let own = self.document.problems.iter().filter(|problem| match self.target {
            Target::Line { line, .. } => problem.lines.contains(&line),
            Target::Sector { sector, .. } => problem.sectors.contains(&sector),
            Target::Thing(thing) => problem.things.contains(&thing),
        });
        // The one that the problems panel spells out is not repeated.
        let spelt_out =
            self.desk.bench.problem.as_ref().filter(|_| self.desk.bench.tab == Some(crate::workbench::Tab::Problems));
        for problem in own.filter(|problem| Some(*problem) != spelt_out).take(MOST_PROBLEMS) {
            let text =
                problem.remedy.iter().fold(problem.message.clone(), |message, remedy| format!("{message}; {remedy}"));
            paragraph(ui, RichText::new(text).color(theme::of_severity(problem.check.severity)));
        }
    }

    /// A picture in a square, or the empty square.
    fn thumbnail(&mut self, ui: &mut Ui, source: Option<Source>) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL), Sense::hover());
        ui.painter().rect_filled(rect, 3, theme::WELL);
        let Some(source) = source else { return response };
        let picture = self.previews.get(ui.ctx(), self.document, source);
        let fitted = picture.resolution_vec2() * (THUMBNAIL / picture.resolution_vec2().max_elem());
        egui::Image::new(picture).paint_at(ui, egui::Rect::from_center_size(rect.center(), fitted));
        response.on_hover_ui(|ui| {
            ui.add(egui::Image::new(picture).fit_to_exact_size(fitted * 5.0));
            let size = source.picture(self.world.textures()).size();
            ui.weak(format!("{} × {} pixels", size.x, size.y));
        })
    }

    /// A thumbnail, with rows beside it.
    fn pictured(&mut self, ui: &mut Ui, usage: Usage, name: Option<&Name>, beside: impl FnOnce(&mut Self, &mut Ui)) {
        ui.horizontal_top(|ui| {
            self.thumbnail(ui, name.and_then(|name| self.world.textures().id(usage, name)).map(Source::Texture));
            ui.vertical(|ui| beside(self, ui));
        });
    }
}

fn fact(ui: &mut Ui, caption: &str, value: impl Into<String>) {
    ui.horizontal_wrapped(|ui| {
        ui.weak(caption);
        ui.label(value.into());
    });
}

/// A number with its name, such as a special.
fn named(number: i32, name: Option<impl std::fmt::Display>) -> String {
    name.map_or_else(|| number.to_string(), |name| format!("{number}: {name}"))
}

fn tags(ui: &mut Ui, tags: impl Iterator<Item = i32>) {
    let tags: Vec<_> = tags.map(|tag| tag.to_string()).collect();
    if !tags.is_empty() {
        fact(ui, "tag", tags.join(", "));
    }
}

fn raw_fields(ui: &mut Ui, title: &str, fields: Vec<(String, Value)>) {
    CollapsingHeader::new(RichText::new(title).weak()).show_unindented(ui, |ui| {
        for (key, value) in fields {
            ui.add(Label::new(RichText::new(format!("{key} = {value};")).monospace()).wrap());
        }
    });
}
