//! The list of keys, under the names of the menus that they are in.

use egui::{Grid, ScrollArea, Ui};

use super::theme;
use crate::workbench::{Key, MENUS, MenuGroup};

const COLUMN_WIDTH: f32 = 320.0;
const MOST_COLUMNS: f32 = 3.0;
/// The dialog's margins, heading and button take this much of the window.
const SURROUNDINGS: egui::Vec2 = egui::vec2(60.0, 130.0);
const STEERING: [(&str, &str); 11] = [
    ("W A S D", "Fly or walk; the arrow keys turn"),
    ("Space, X", "Rise and sink; Space jumps"),
    ("Shift", "Go faster"),
    ("Wheel", "Set the speed; overhead, zoom"),
    ("Right button", "Hold to look"),
    ("Left button", "Select; overhead, drag to pan"),
    ("Shift+click", "Select more, or one less"),
    ("Alt+arrows", "Nudge; by 8 with Shift"),
    ("Double click", "Overhead: stand there"),
    ("Esc", "Free the mouse, or leave a field"),
    ("Drop a file", "Open it, or run it if it is Lua"),
];

struct Section {
    title: String,
    /// Each key, and what it does.
    rows: Vec<(String, &'static str)>,
}

pub(super) fn show(ui: &mut Ui) {
    let room = ui.ctx().content_rect().size() - SURROUNDINGS;
    let column_count = (room.x / COLUMN_WIDTH).clamp(1.0, MOST_COLUMNS) as usize;
    ui.set_width(COLUMN_WIDTH * column_count as f32);
    ui.horizontal(|ui| {
        ui.heading("Keys");
        ui.weak("Single keys go by their place on a US keyboard.");
    });
    // Left to itself, a dialog starts to scroll long before it fills the window.
    ScrollArea::vertical().min_scrolled_height(room.y).max_height(room.y).show(ui, |ui| {
        ui.columns(column_count, |uis| {
            for (ui, column) in uis.iter_mut().zip(into_columns(sections(), column_count)) {
                column.iter().for_each(|section| section.show(ui));
            }
        })
    });
    if ui.button("Close").clicked() {
        ui.close();
    }
}

fn sections() -> impl Iterator<Item = Section> {
    let steering = Section { title: "Steering".into(), rows: STEERING.map(|(key, what)| (key.into(), what)).into() };
    let of_menus = MENUS.iter().map(|(menu, groups)| {
        let entries = groups.iter().flat_map(MenuGroup::entries);
        // One row of the steering stands for all keys with Alt.
        let bound = entries.filter(|entry| !matches!(entry.key, Key::Unbound | Key::Alt(..)));
        let rows = bound.map(|entry| (entry.key.to_string(), entry.label.trim_end_matches('…'))).collect();
        Section { title: format!("{menu:?}"), rows }
    });
    [steering].into_iter().chain(of_menus)
}

/// Each section goes to the column that is shortest so far.
fn into_columns(sections: impl Iterator<Item = Section>, count: usize) -> Vec<Vec<Section>> {
    let mut columns: Vec<Vec<Section>> = (0..count).map(|_| Vec::new()).collect();
    let line_count = |column: &[Section]| column.iter().map(|section| 1 + section.rows.len()).sum::<usize>();
    for section in sections {
        if let Some(shortest) = columns.iter_mut().min_by_key(|column| line_count(column)) {
            shortest.push(section);
        }
    }
    columns
}

impl Section {
    fn show(&self, ui: &mut Ui) {
        ui.add_space(6.0);
        ui.strong(&self.title);
        Grid::new(&self.title).min_col_width(84.0).min_row_height(0.0).spacing([10.0, 2.0]).show(ui, |ui| {
            for (key, what) in &self.rows {
                ui.colored_label(theme::SELECTED, key);
                ui.label(*what);
                ui.end_row();
            }
        });
    }
}
