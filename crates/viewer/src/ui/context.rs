//! What every panel is given.

use egui::{Button, Response, Ui};

use crate::workbench::{Action, Command, Target, Workbench};

/// Past this many, the rest of a row of links is only counted.
const MOST_LINKS: usize = 24;

/// The workbench to read, and the actions asked for in this frame.
pub(super) struct PanelContext<'a> {
    pub(super) bench: &'a Workbench,
    actions: Vec<Action>,
}

impl<'a> PanelContext<'a> {
    pub(super) fn new(bench: &'a Workbench) -> Self {
        Self { bench, actions: Vec::new() }
    }

    pub(super) fn into_actions(self) -> Vec<Action> {
        self.actions
    }

    pub(super) fn emit(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub(super) fn on_click(&mut self, response: &Response, action: impl FnOnce() -> Action) {
        if response.clicked() {
            self.emit(action());
        }
    }

    /// A button that is enabled when its command can be given.
    pub(super) fn button(&mut self, ui: &mut Ui, label: &str, command: Command) {
        let button = ui.add_enabled(self.bench.is_enabled(command), Button::new(label));
        self.on_click(&button, || Action::Do(command));
    }

    /// A click on it selects the target.
    pub(super) fn link(&mut self, ui: &mut Ui, target: Target) {
        let link = ui.add(egui::Link::new(target.name().replace(' ', "\u{a0}")));
        self.on_click(&link, || Action::Select(Some(target)));
    }

    /// A caption and its links; nothing if there are none.
    pub(super) fn links(&mut self, ui: &mut Ui, caption: &str, targets: impl IntoIterator<Item = Target>) {
        let mut targets = targets.into_iter().peekable();
        if targets.peek().is_none() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.weak(caption);
            targets.by_ref().take(MOST_LINKS).for_each(|target| self.link(ui, target));
            if let more @ 1.. = targets.count() {
                ui.weak(format!("and {more} more"));
            }
        });
    }
}
