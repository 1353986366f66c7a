//! What the inspector's pages share.

use egui::{Align2, CollapsingHeader, CursorIcon, FontId, Label, RichText, Role, Sense, Ui, Vec2, WidgetInfo};
use wadscope_geometry::World;
use wadscope_wad::{Map, Name, Value};

use crate::{
    ui::{
        context::PanelContext,
        previews::{Previews, paint_fitted},
        theme,
    },
    view::pictures::PictureSource,
    workbench::{Action, Document, Target, TextureSlot},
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
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL), Sense::click());
        ui.painter().rect_filled(rect, 3, theme::INSET);
        let Some(source) = source else { return response };
        let picture = self.previews.get(ui.ctx(), self.document, source);
        paint_fitted(ui, picture, rect);
        response.on_hover_ui(|ui| {
            ui.add(egui::Image::new(picture).fit_to_exact_size(Vec2::splat(5.0 * THUMBNAIL)));
            let size = source.picture(self.world.textures()).size();
            ui.weak(format!("{} × {} pixels", size.x, size.y));
        })
    }

    /// A thumbnail that opens the texture browser, with rows beside it.
    pub(super) fn with_thumbnail(
        &mut self,
        ui: &mut Ui,
        slot: TextureSlot,
        name: Option<&Name>,
        beside: impl FnOnce(&mut Self, &mut Ui),
    ) {
        ui.horizontal_top(|ui| {
            let texture = name.and_then(|name| self.world.textures().id(slot.usage(), name));
            let square =
                self.thumbnail(ui, texture.map(PictureSource::Texture)).on_hover_cursor(CursorIcon::PointingHand);
            square.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Browse for {}", slot.name())));
            if texture.is_none() {
                ui.painter().text(
                    square.rect.center(),
                    Align2::CENTER_CENTER,
                    "browse",
                    FontId::proportional(11.5),
                    theme::DIM,
                );
            }
            // What was clicked stands for whatever each of the other selected surfaces shows.
            let is_clicked = self.target.shown_slots(self.world) == [slot] && !matches!(slot, TextureSlot::Edge(_));
            self.cx.on_click(&square, || Action::BrowseTextures((!is_clicked).then_some(slot)));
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
