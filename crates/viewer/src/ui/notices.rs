//! What lies over the picture: an alert, the progress of the first load, hints and the crosshair.

use egui::{Align2, Area, Color32, FontId, Frame, Id, Margin, Painter, RichText, Stroke, Ui, Vec2, vec2};

use super::{context::PanelContext, theme, widgets::paragraph};
use crate::workbench::{Action, Workbench};

const LONGEST_ALERT: usize = 600;
const HINTS: [(&str, &str); 7] = [
    ("WASD", "fly"),
    ("Right button", "look"),
    ("Click", "inspect"),
    ("F", "fire"),
    ("F12", "screenshot"),
    ("Page Down", "next map"),
    ("F1", "all keys"),
];

pub(super) fn show(ui: &Ui, cx: &mut PanelContext) {
    let bench = cx.bench;
    if let Some(text) = &bench.messages.alert {
        alert(ui, cx, text);
    }
    let Some(document) = &bench.document else {
        if let Some(stage) = bench.loader.stage() {
            let font = FontId::proportional(18.0);
            ui.painter().text(ui.max_rect().center(), Align2::CENTER_CENTER, format!("{stage}…"), font, theme::DIM);
        }
        return;
    };
    let is_exploring = bench.viewport.overhead.is_some() || bench.selection.current().is_some() || bench.tab.is_some();
    // Whoever has opened no other file before may not know the keys either.
    let is_newcomer = document.request.sources.is_demo() || bench.settings.recent().len() <= 1;
    if is_newcomer && !is_exploring {
        hints(ui);
    }
}

/// Where bolts go while there is no pointer on the picture to aim with.
pub(super) fn paint_crosshair(painter: &Painter, bench: &Workbench) {
    let has_bolts = bench.document.as_ref().is_some_and(|document| !document.scene.simulation.bolts().is_empty());
    let aims_at_centre = bench.free_pointer().is_none() && bench.viewport.overhead.is_none();
    if bench.steers_by_mouse() || (has_bolts && aims_at_centre) {
        let centre = painter.ctx().viewport_rect().center();
        for stroke in [Stroke::new(3.5, Color32::from_black_alpha(160)), Stroke::new(1.5, Color32::WHITE)] {
            for arm in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
                painter.line_segment([centre + arm * 3.0, centre + arm * 9.0], stroke);
            }
        }
    }
}

fn card() -> Frame {
    Frame::new().fill(theme::PANEL.gamma_multiply(0.92)).corner_radius(6).inner_margin(Margin::symmetric(12, 7))
}

fn alert(ui: &Ui, cx: &mut PanelContext, text: &str) {
    let picture = ui.max_rect();
    let area = Area::new(Id::unique("alert")).pivot(Align2::CENTER_TOP).constrain_to(picture);
    area.fixed_pos(picture.center_top() + vec2(0.0, 12.0)).show(ui.ctx(), |ui| {
        card().stroke(Stroke::new(1.0, theme::WARNING)).show(ui, |ui| {
            ui.set_width((picture.width() - 60.0).clamp(120.0, 520.0));
            ui.horizontal_top(|ui| {
                cx.on_click(&ui.button("×").on_hover_text("Dismiss"), || Action::DismissAlert);
                paragraph(ui, text.chars().take(LONGEST_ALERT).collect::<String>());
            });
        })
    });
}

fn hints(ui: &Ui) {
    let picture = ui.max_rect();
    let area = Area::new(Id::unique("hints")).pivot(Align2::CENTER_BOTTOM).constrain_to(picture).interactable(false);
    area.fixed_pos(picture.center_bottom() - vec2(0.0, 14.0)).show(ui.ctx(), |ui| {
        ui.style_mut().interaction.selectable_labels = false;
        card().show(ui, |ui| {
            ui.horizontal(|ui| {
                for (key, what) in HINTS {
                    ui.label(RichText::new(key).color(theme::SELECTED));
                    ui.label(format!("{what}  "));
                }
            })
        })
    });
}
