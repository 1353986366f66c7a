//! The menu bar.

use egui::{Atom, AtomExt, Button, Color32, Label, MenuBar, RichText, ScrollArea, Slider, Stroke, Ui, vec2};
use wadscope_geometry::Mode;

use super::{context::PanelContext, theme, widgets::right_aligned};
use crate::{
    scene::resources::Sources,
    view::{
        camera::FOV_RANGE,
        style::{AsGame, Filter},
    },
    workbench::{Action, Command, LoadRequest, MENUS, MenuEntry, MenuGroup, SPEEDS},
};

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext) {
    MenuBar::new().ui(ui, |ui| {
        for (menu, groups) in MENUS {
            ui.menu_button(format!("{menu:?}"), |ui| contents(ui, cx, groups));
        }
        if let Some(document) = &cx.bench.document {
            let title = document.world().info().title.as_deref().unwrap_or_default();
            let text = RichText::new(format!("{}  {title}", document.map().name)).weak();
            right_aligned(ui, |ui| _ = ui.add(Label::new(text).truncate()));
        }
    });
}

fn contents(ui: &mut Ui, cx: &mut PanelContext, groups: &[MenuGroup]) {
    for (index, group) in groups.iter().enumerate() {
        match *group {
            MenuGroup::Listed(entries) => {
                if index > 0 {
                    ui.separator();
                }
                items(ui, cx, entries);
            }
            MenuGroup::Folded(name, entries) => _ = ui.menu_button(name, |ui| items(ui, cx, entries)),
        }
    }
}

fn items(ui: &mut Ui, cx: &mut PanelContext, entries: &[MenuEntry]) {
    ui.set_min_width(250.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    for entry in entries {
        item(ui, cx, entry);
        // What is more than a command follows the entry that it belongs with.
        match entry.command {
            Command::Reload => recent(ui, cx),
            Command::AsGame(AsGame::Software) => view_settings(ui, cx),
            Command::LockMouse => steering(ui, cx),
            Command::Bookmark => bookmarks(ui, cx),
            _ => {}
        }
    }
}

fn item(ui: &mut Ui, cx: &mut PanelContext, entry: &MenuEntry) {
    let key = RichText::new(entry.key.to_string()).weak();
    let room_for_switch = Atom::default().atom_size(vec2(10.0, 0.0));
    let button = Button::new((entry.label, Atom::grow(), key, room_for_switch));
    let response = ui.add_enabled(cx.bench.is_enabled(entry.command), button);
    if let Some(is_on) = cx.bench.is_on(entry.command) {
        let fill = if is_on { theme::LINK } else { Color32::TRANSPARENT };
        ui.painter().circle(response.rect.right_center() - vec2(7.0, 0.0), 3.5, fill, Stroke::new(1.0, theme::DIM));
    }
    cx.on_click(&response, || Action::Do(entry.command));
}

fn recent(ui: &mut Ui, cx: &mut PanelContext) {
    let recent = cx.bench.settings.recent();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button("Recent", |ui| {
            for recent in recent {
                let Some(file) = recent.files.last().or(recent.iwad.as_ref()) else { continue };
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                let button =
                    ui.add(Button::new(name).shortcut_text(&recent.map)).on_hover_text(file.display().to_string());
                let sources = Sources { files: recent.files.clone(), iwad: recent.iwad.clone(), ..Sources::default() };
                cx.on_click(&button, || {
                    Action::Open(LoadRequest { sources, map: Some(recent.map.clone()), ..LoadRequest::default() })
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

fn view_settings(ui: &mut Ui, cx: &mut PanelContext) {
    let mut preferences = cx.bench.settings.preferences;
    let mut style = cx.bench.viewport.style;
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
        for skill in 1..=5 {
            ui.radio_value(&mut style.things.skill, Some(skill), format!("Skill {skill}"));
        }
        ui.separator();
        ui.radio_value(&mut style.things.mode, None, "Every mode");
        for (mode, name) in Mode::ALL.into_iter().zip(["Single player", "Cooperative", "Deathmatch"]) {
            ui.radio_value(&mut style.things.mode, Some(mode), name);
        }
    });
    if preferences != cx.bench.settings.preferences {
        cx.emit(Action::SetPreferences(preferences));
    }
    if style != cx.bench.viewport.style {
        cx.emit(Action::SetStyle(style));
    }
}

fn steering(ui: &mut Ui, cx: &mut PanelContext) {
    let mut preferences = cx.bench.settings.preferences;
    settings_menu(ui, "Steering", |ui| {
        ui.add(Slider::new(&mut preferences.speed, SPEEDS).logarithmic(true).max_decimals(0).text("flying speed"));
        ui.add(Slider::new(&mut preferences.mouse_speed, 0.1..=10.0).logarithmic(true).text("mouse speed"));
        ui.checkbox(&mut preferences.invert_mouse, "Invert the mouse");
    });
    if preferences != cx.bench.settings.preferences {
        cx.emit(Action::SetPreferences(preferences));
    }
}

fn bookmarks(ui: &mut Ui, cx: &mut PanelContext) {
    let bench = cx.bench;
    ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
        for bookmark in bench.bookmarks() {
            ui.horizontal(|ui| {
                cx.on_click(&ui.button("×").on_hover_text("Remove this bookmark"), || {
                    Action::RemoveBookmark(bookmark.clone())
                });
                cx.on_click(&ui.button(&bookmark.name), || Action::GoTo(bookmark.viewpoint()));
            });
        }
    });
}
