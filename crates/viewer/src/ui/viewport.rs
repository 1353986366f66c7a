//! The pointer on the picture, and the notices that lie over it.

use egui::{
    Align2, Area, Color32, Event, Frame, Id, MouseWheelUnit, PointerButton, Pos2, RichText, Sense, Stroke, Ui, vec2,
};
use glam::DVec2;

use super::{theme, widgets::paragraph};
use crate::workbench::{Action, Workbench};

const HINTS: [(&str, &str); 7] = [
    ("WASD", "fly"),
    ("Right button", "look"),
    ("Click", "inspect"),
    ("F", "fire"),
    ("G", "walk"),
    ("Page Down", "next map"),
    ("F1", "all keys"),
];

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let response = ui.interact(ui.max_rect(), Id::unique("picture"), Sense::CLICK | Sense::DRAG);
    let scale = f64::from(ui.pixels_per_point());
    let to_pixels = |point: Pos2| DVec2::new(point.x.into(), point.y.into()) * scale;
    let middle = bench.size.as_dvec2() / 2.0;
    bench.is_looking = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.secondary_down());
    bench.pointer = match (bench.is_mouse_locked, bench.steers_by_mouse()) {
        (true, _) => Some(middle),
        (_, true) => None,
        _ => response.hover_pos().map(to_pixels),
    };
    if response.is_pointer_button_down_on() {
        // The keys go back to flying.
        ui.memory_mut(|memory| memory.stop_text_input());
    }

    let mut actions = Vec::new();
    if let Some(pixel) = response.interact_pointer_pos().map(to_pixels) {
        if response.clicked_by(PointerButton::Primary) {
            actions.push(Action::Select(bench.target_at(pixel)));
        }
        actions.extend(response.double_clicked().then_some(Action::Descend(pixel)));
        actions.extend(response.dragged().then(|| Action::Drag(to_pixels(response.drag_delta().to_pos2()))));
    }
    if let Some(pixel) = response.hover_pos().map(to_pixels) {
        let notches = |event: &Event| match *event {
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => f64::from(delta.y) / 50.0,
            Event::MouseWheel { delta, .. } => delta.y.into(),
            _ => 0.0,
        };
        let notches: f64 = ui.input(|input| input.events.iter().map(notches).sum());
        actions.extend((notches != 0.0).then_some(Action::Wheel(notches, pixel)));
    }
    if !actions.is_empty() && (bench.overhead.is_some() || !response.dragged()) {
        ui.ctx().request_repaint();
    }
    actions.into_iter().for_each(|action| bench.apply(action));
}

pub(super) fn notices(ui: &mut Ui, bench: &mut Workbench) {
    let rect = ui.max_rect();
    let card = Frame::new()
        .fill(theme::PANEL.gamma_multiply(0.92))
        .corner_radius(6)
        .inner_margin(egui::Margin::symmetric(12, 7));
    let area = |name, pivot, at| Area::new(Id::unique(name)).pivot(pivot).fixed_pos(at).constrain_to(rect);
    if let Some(alert) = bench.alert.clone() {
        area("alert", Align2::CENTER_TOP, rect.center_top() + vec2(0.0, 12.0)).show(ui.ctx(), |ui| {
            card.stroke(Stroke::new(1.0, theme::WARNING)).show(ui, |ui| {
                ui.set_width((rect.width() - 60.0).clamp(120.0, 520.0));
                ui.horizontal_top(|ui| {
                    if ui.button("×").on_hover_text("Dismiss").clicked() {
                        bench.alert = None;
                    }
                    paragraph(ui, alert.chars().take(600).collect::<String>());
                });
            })
        });
    }
    if let Some(stage) = bench.loading.stage().filter(|_| bench.document.is_none()) {
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            format!("{stage}…"),
            egui::FontId::proportional(18.0),
            theme::DIM,
        );
    }
    let is_new_here = bench.document.as_ref().is_some_and(|document| document.order.sources.is_demo());
    if is_new_here && bench.overhead.is_none() && bench.selection.current().is_none() && bench.tab.is_none() {
        area("hints", Align2::CENTER_BOTTOM, rect.center_bottom() - vec2(0.0, 14.0)).interactable(false).show(
            ui.ctx(),
            |ui| {
                ui.style_mut().interaction.selectable_labels = false;
                card.show(ui, |ui| {
                    ui.horizontal(|ui| {
                        for (key, what) in HINTS {
                            ui.label(RichText::new(key).color(theme::SELECTED));
                            ui.label(format!("{what}  "));
                        }
                    })
                })
            },
        );
    }
    if bench.is_mouse_locked {
        ui.painter().circle(ui.ctx().viewport_rect().center(), 2.5, Color32::WHITE, Stroke::new(1.0, Color32::BLACK));
    }
}
