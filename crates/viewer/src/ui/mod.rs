//! The panels. They read the workbench and answer with [`Action`]s, so they are tested without a window.

mod console;
mod dialogs;
mod inspector;
mod lists;
mod marks;
mod menus;
mod overhead;
mod previews;
mod problems;
mod status;
#[cfg(test)]
mod tests;
mod theme;
mod viewport;
mod widgets;

use egui::{CentralPanel, Panel, Ui};

use self::{console::Prompt, lists::Search, previews::Previews, problems::Sieve};
pub(crate) use self::{marks::highlights, theme::dress};
use crate::workbench::{Action, Command, Tab, Target, Workbench};

const LIST_WIDTH: f32 = 290.0;
const INSPECTOR_WIDTH: f32 = 320.0;

/// What a panel is given.
struct Desk<'a> {
    bench: &'a Workbench,
    actions: Vec<Action>,
}

impl Desk<'_> {
    fn ask(&mut self, action: Action) {
        self.actions.push(action);
    }

    fn ask_if(&mut self, response: &egui::Response, action: impl FnOnce() -> Action) {
        if response.clicked() {
            self.ask(action());
        }
    }

    /// A button that is enabled when its command can be given.
    fn button(&mut self, ui: &mut Ui, label: &str, command: Command) {
        let button = ui.add_enabled(self.bench.can(command), egui::Button::new(label));
        self.ask_if(&button, || Action::Do(command));
    }
}

/// What the panels remember from frame to frame.
#[derive(Default)]
pub(crate) struct Panels {
    previews: Previews,
    sieve: Sieve,
    search: Search,
    prompt: Prompt,
    /// What the pointer was over in the last frame.
    pub(crate) hovered: Option<Target>,
}

impl Panels {
    pub(crate) fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let mut desk = Desk { bench, actions: Vec::new() };
        Panel::top("menus").show(ui, |ui| menus::show(ui, &mut desk));
        Panel::bottom("status").show(ui, |ui| status::show(ui, &mut desk, self.hovered));
        self.side_panels(ui, &mut desk);
        let actions = desk.actions;
        dialogs::show(ui.ctx(), bench);
        if !actions.is_empty() {
            ui.ctx().request_repaint();
        }
        actions.into_iter().for_each(|action| bench.apply(action));

        CentralPanel::no_frame().show(ui, |ui| {
            viewport::show(ui, bench);
            let hovered = bench.hovered();
            if std::mem::replace(&mut self.hovered, hovered) != hovered {
                ui.ctx().request_repaint();
            }
            overhead::paint(ui, bench);
            marks::paint(ui, bench, hovered);
            viewport::notices(ui, bench);
        });
        if !ui.input(|input| input.pointer.any_down()) {
            bench.settle();
        }
    }

    fn side_panels(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(document) = &desk.bench.document else { return };
        let widths = 280.0..=(ui.available_width() * 0.45).max(INSPECTOR_WIDTH);
        if let Some(target) = desk.bench.selection.current() {
            let panel = Panel::right("inspector").default_size(INSPECTOR_WIDTH).size_range(widths.clone());
            panel.show(ui, |ui| inspector::show(ui, desk, document, &mut self.previews, target));
        }
        self.search.is_fresh |= desk.bench.tab != Some(Tab::Find);
        if let Some(tab) = desk.bench.tab {
            Panel::left("lists").default_size(LIST_WIDTH).size_range(widths).show(ui, |ui| {
                lists::tabs(ui, desk);
                match tab {
                    Tab::Maps => lists::maps(ui, desk, document),
                    Tab::Problems => self.sieve.show(ui, desk, document),
                    Tab::Find => self.search.show(ui, desk, document),
                    Tab::Changes => lists::changes(ui, desk),
                }
            });
        }
        self.prompt.is_fresh |= !desk.bench.console.is_open;
        if desk.bench.console.is_open {
            Panel::bottom("console")
                .resizable(true)
                .default_size(170.0)
                .min_size(90.0)
                .show(ui, |ui| self.prompt.show(ui, desk));
        }
    }
}
