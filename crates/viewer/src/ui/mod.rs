//! The panels. They only read the workbench, and answer with [`Action`]s, so they are tested without a window.

mod browser;
mod changes;
mod console;
mod context;
mod dialogs;
mod inspector;
mod key_list;
mod lists;
mod marks;
mod menus;
mod notices;
mod overhead;
mod previews;
mod problems;
mod search;
mod status;
#[cfg(test)]
mod tests;
mod theme;
mod viewport;
mod widgets;

use egui::{CentralPanel, Panel, Rect, Ui};
use glam::DVec3;

pub(crate) use self::theme::apply_theme;
use self::{
    browser::TextureBrowser, console::ConsolePanel, context::PanelContext, previews::Previews, problems::ProblemsPanel,
    search::SearchPanel,
};
use crate::workbench::{Action, Tab, Target, Workbench};

const LIST_WIDTH: f32 = 320.0;
const INSPECTOR_WIDTH: f32 = 320.0;
const NARROWEST_PANEL: f32 = 310.0;
/// A side panel takes at most this share of the window.
const WIDEST_SHARE: f32 = 0.45;

/// What the panels remember from frame to frame.
#[derive(Default)]
pub(crate) struct Panels {
    previews: Previews,
    problems: ProblemsPanel,
    search: SearchPanel,
    browser: TextureBrowser,
    console: ConsolePanel,
    /// The part of the window that no panel covers.
    picture: Option<Rect>,
    /// What the pointer was over in the last frame.
    hovered: Option<Target>,
}

impl Panels {
    /// Shows the panels, and returns what the user has asked of them.
    #[must_use]
    pub(crate) fn show(&mut self, ui: &mut Ui, bench: &Workbench) -> Vec<Action> {
        let mut cx = PanelContext::new(bench);
        Panel::top("menus").show(ui, |ui| menus::show(ui, &mut cx));
        Panel::bottom("status").show(ui, |ui| status::show(ui, &mut cx, self.hovered));
        self.side_panels(ui, &mut cx);
        dialogs::show(ui.ctx(), &mut cx);
        CentralPanel::no_frame().show(ui, |ui| {
            self.picture = Some(ui.max_rect());
            viewport::show(ui, &mut cx);
            notices::show(ui, &mut cx);
        });

        let mut actions = cx.into_actions();
        // The panels show the outcome in the next frame.
        if actions.iter().any(|action| !matches!(action, Action::SetPointer(_))) {
            ui.ctx().request_repaint();
        }
        if !ui.input(|input| input.pointer.any_down()) {
            actions.push(Action::EndDrag);
        }
        actions
    }

    /// Paints what has to line up with the picture. Call it after the actions have been applied, in the same frame.
    pub(crate) fn paint_overlays(&mut self, ui: &Ui, bench: &Workbench) {
        let hovered = bench.hovered();
        if hovered != self.hovered {
            self.hovered = hovered;
            ui.ctx().request_repaint();
        }
        let Some(picture) = self.picture else { return };
        let painter = ui.painter_at(picture);
        overhead::paint(&painter, bench);
        marks::paint(&painter, bench, hovered);
        notices::paint_crosshair(&painter, bench);
    }

    /// Triangles for the renderer to tint, each with a premultiplied colour.
    pub(crate) fn highlights(&self, bench: &Workbench) -> Vec<([DVec3; 3], [u8; 4])> {
        let mut triangles = overhead::reach_shading(bench);
        triangles.extend(marks::highlights(bench, self.hovered));
        triangles
    }

    fn side_panels(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let bench = cx.bench;
        let Some(document) = &bench.document else { return };
        let widths = NARROWEST_PANEL..=(ui.available_width() * WIDEST_SHARE).max(INSPECTOR_WIDTH);
        if let Some(target) = bench.selection.current() {
            let panel = Panel::right("inspector").default_size(INSPECTOR_WIDTH).size_range(widths.clone());
            panel.show(ui, |ui| inspector::show(ui, cx, document, &mut self.previews, target));
        }
        if let Some(tab) = bench.tab {
            Panel::left("lists").default_size(LIST_WIDTH).size_range(widths).show(ui, |ui| {
                lists::tabs(ui, cx);
                match tab {
                    Tab::Maps => lists::maps(ui, cx, document),
                    Tab::Problems => self.problems.show(ui, cx, document),
                    Tab::Find => self.search.show(ui, cx, document),
                    Tab::Textures => self.browser.show(ui, cx, document),
                    Tab::Changes => changes::show(ui, cx, document),
                }
            });
        }
        self.console.wants_focus |= !bench.console.is_open;
        if bench.console.is_open {
            let panel = Panel::bottom("console").resizable(true).default_size(170.0).min_size(90.0);
            panel.show(ui, |ui| self.console.show(ui, cx));
        }
    }
}
