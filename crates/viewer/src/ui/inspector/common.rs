//! What the inspector's pages share.

use egui::{CollapsingHeader, Label, RichText, Sense, Ui, Vec2};
use wadscope_geometry::World;
use wadscope_wad::{Map, Name, Usage, Value};

use crate::{
    ui::{context::PanelContext, previews::Previews, theme},
    view::pictures::PictureSource,
    workbench::{Document, Target},
};

const THUMBNAIL: f32 = 44.0;

pub(super) struct Inspector<'a, 'b> {
    pub(super) cx: &'a mut PanelContext<'b>,
    pub(super) document: &'b Document,
    pub(super) world: &'b World,
    pub(super) map: &'b Map,
    pub(super) previews: &'a mut Previews,
    pub(super) target: Target,
}

impl Inspector<'_, '_> {
    /// A picture in a square, or the empty square.
    pub(super) fn thumbnail(&mut self, ui: &mut Ui, source: Option<PictureSource>) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL), Sense::hover());
        ui.painter().rect_filled(rect, 3, theme::INSET);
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
    pub(super) fn with_thumbnail(
        &mut self,
        ui: &mut Ui,
        usage: Usage,
        name: Option<&Name>,
        beside: impl FnOnce(&mut Self, &mut Ui),
    ) {
        ui.horizontal_top(|ui| {
            self.thumbnail(ui, name.and_then(|name| self.world.textures().id(usage, name)).map(PictureSource::Texture));
            ui.vertical(|ui| beside(self, ui));
        });
    }
}

pub(super) fn fact(ui: &mut Ui, caption: &str, value: impl Into<String>) {
    ui.horizontal_wrapped(|ui| {
        ui.weak(caption);
        ui.label(value.into());
    });
}

/// A number with its name, such as a special.
pub(super) fn named(number: i32, name: Option<impl std::fmt::Display>) -> String {
    name.map_or_else(|| number.to_string(), |name| format!("{number}: {name}"))
}

pub(super) fn tags(ui: &mut Ui, tags: impl Iterator<Item = i32>) {
    let tags: Vec<_> = tags.map(|tag| tag.to_string()).collect();
    if !tags.is_empty() {
        fact(ui, "tag", tags.join(", "));
    }
}

pub(super) fn raw_fields(ui: &mut Ui, title: &str, fields: Vec<(String, Value)>) {
    CollapsingHeader::new(RichText::new(title).weak()).show_unindented(ui, |ui| {
        for (key, value) in fields {
            ui.add(Label::new(RichText::new(format!("{key} = {value};")).monospace()).wrap());
        }
    });
}
