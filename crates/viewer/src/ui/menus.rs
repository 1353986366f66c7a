//! The menu bar.

use egui::{Atom, AtomExt, Button, Color32, MenuBar, RichText, ScrollArea, Slider, Stroke, Ui, vec2};
use wadscope_geometry::Mode;

use super::{Desk, theme, widgets::at_right};
use crate::{
    scene::resources::Sources,
    view::camera::FOV_RANGE,
    view::style::Filter,
    workbench::{Action, Entry, MENUS, Menu, Order, SPEEDS},
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    MenuBar::new().ui(ui, |ui| {
        for (menu, groups) in MENUS {
            ui.menu_button(format!("{menu:?}"), |ui| {
                ui.set_min_width(250.0);
                ui.spacing_mut().item_spacing.y = 2.0;
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    group.iter().for_each(|entry| item(ui, desk, entry));
                    match (menu, index) {
                        (Menu::File, 0) => recent(ui, desk),
                        (Menu::View, 2) => view_settings(ui, desk),
                        (Menu::Go, 1) => steering(ui, desk),
                        (Menu::Go, 2) => bookmarks(ui, desk),
                        _ => {}
                    }
                }
            });
        }
        if let Some(document) = &desk.bench.document {
            let title = document.scene.world.info().title.as_deref().unwrap_or_default();
            at_right(ui, |ui| {
                _ = ui
                    .add(egui::Label::new(RichText::new(format!("{}  {title}", document.map().name)).weak()).truncate())
            });
        }
    });
}

fn item(ui: &mut Ui, desk: &mut Desk, &(command, label, key): &Entry) {
    let is_on = desk.bench.is_on(command);
    let response = ui.add_enabled(
        desk.bench.can(command),
        Button::new((
            label,
            Atom::grow(),
            RichText::new(key.to_string()).weak(),
            Atom::default().atom_size(vec2(10.0, 0.0)),
        )),
    );
    if let Some(is_on) = is_on {
        let fill = if is_on { theme::LINK } else { Color32::TRANSPARENT };
        ui.painter().circle(response.rect.right_center() - vec2(7.0, 0.0), 3.5, fill, Stroke::new(1.0, theme::DIM));
    }
    desk.ask_if(&response, || Action::Do(command));
}

fn recent(ui: &mut Ui, desk: &mut Desk) {
    let recent = &desk.bench.store.settings.recent;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Recent", |ui| {
            for recent in recent {
                let Some(file) = recent.files.last().or(recent.iwad.as_ref()) else { continue };
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                let button =
                    ui.add(Button::new(name).shortcut_text(&recent.map)).on_hover_text(file.display().to_string());
                let sources = Sources { files: recent.files.clone(), iwad: recent.iwad.clone(), game: None };
                desk.ask_if(&button, || {
                    Action::Open(Order { sources, map: Some(recent.map.clone()), ..Order::default() })
                });
            }
        })
    });
}

/// A submenu that stays open while its controls are tried.
fn settings_menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    use egui::containers::menu::{MenuConfig, SubMenuButton};
    let config = MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    SubMenuButton::new(name).config(config).ui(ui, contents);
}

fn view_settings(ui: &mut Ui, desk: &mut Desk) {
    let (mut preferences, mut style) = (desk.bench.preferences, desk.bench.style);
    ui.separator();
    settings_menu(ui, "Lens and filter", |ui| {
        ui.add(Slider::new(&mut preferences.fov, FOV_RANGE).max_decimals(0).suffix("°").text("field of view"));
        ui.radio_value(&mut preferences.filter, None, "Best for this graphics adapter");
        ui.radio_value(&mut preferences.filter, Some(Filter::Smooth), "Smooth: crisp near, anisotropic far");
        ui.radio_value(&mut preferences.filter, Some(Filter::Fast), "Fast: nearest texel of a mipmap");
        ui.radio_value(&mut preferences.filter, Some(Filter::Nearest), "Nearest texel, as in the games");
    });
    settings_menu(ui, "Skill and mode", |ui| {
        ui.radio_value(&mut style.things.skill, None, "Every skill");
        (1..=5).for_each(|skill| _ = ui.radio_value(&mut style.things.skill, Some(skill), format!("Skill {skill}")));
        ui.separator();
        ui.radio_value(&mut style.things.mode, None, "Every mode");
        for (mode, name) in Mode::ALL.into_iter().zip(["Single player", "Cooperative", "Deathmatch"]) {
            ui.radio_value(&mut style.things.mode, Some(mode), name);
        }
    });
    desk.actions.extend((preferences != desk.bench.preferences).then_some(Action::Prefer(preferences)));
    desk.actions.extend((style != desk.bench.style).then_some(Action::Restyle(style)));
}

fn steering(ui: &mut Ui, desk: &mut Desk) {
    let mut preferences = desk.bench.preferences;
    settings_menu(ui, "Steering", |ui| {
        ui.add(Slider::new(&mut preferences.speed, SPEEDS).logarithmic(true).max_decimals(0).text("flying speed"));
        ui.add(Slider::new(&mut preferences.mouse_speed, 0.1..=10.0).logarithmic(true).text("mouse speed"));
        ui.checkbox(&mut preferences.invert_mouse, "Invert the mouse");
    });
    desk.actions.extend((preferences != desk.bench.preferences).then_some(Action::Prefer(preferences)));
}

fn bookmarks(ui: &mut Ui, desk: &mut Desk) {
    let bench = desk.bench;
    ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
        for bookmark in bench.bookmarks() {
            ui.horizontal(|ui| {
                desk.ask_if(&ui.button("×").on_hover_text("Remove this bookmark"), || {
                    Action::RemoveBookmark(bookmark.clone())
                });
                desk.ask_if(&ui.button(&bookmark.name), || Action::GoTo(bookmark.viewpoint()));
            });
        }
    });
}
