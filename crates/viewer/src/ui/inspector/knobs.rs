//! Controls that try a change. Each is labelled with its UDMF name, dimmed while it is at its default.

use egui::{ComboBox, DragValue, RichText, TextEdit, Ui};
use wadscope_geometry::Definition;
use wadscope_wad::{RenderStyle, Value, limits};

use super::{Inspector, theme};
use crate::workbench::{Action, Knob};

impl Inspector<'_, '_> {
    /// A label and the control that suits the knob's value.
    pub(super) fn knob(&mut self, ui: &mut Ui, label: &str, knob: Knob, default: Option<&Value>) {
        let Some(value) = knob.read(self.map) else { return };
        let text = RichText::new(label).color(if Some(&value) == default { theme::DIM } else { theme::TEXT });
        if Some(&value) == default {
            ui.visuals_mut().widgets.inactive.fg_stroke.color = theme::DIM;
        }
        let changed = match value {
            Value::Flag(mut is_on) => {
                ui.checkbox(&mut is_on, text).on_hover_text(knob.key()).changed().then_some(Value::Flag(is_on))
            }
            value => {
                let label = ui.label(text).on_hover_text(knob.key());
                match value {
                    Value::Text(style) if knob.key().ends_with("renderstyle") => render_style(ui, knob, &style),
                    Value::Text(name) => name_field(ui, knob, &name, label.id),
                    number => drag(ui, &knob.key(), number.number().unwrap_or_default(), label.id),
                }
            }
        };
        ui.visuals_mut().widgets.inactive.fg_stroke.color = theme::TEXT;
        self.desk.actions.extend(changed.map(|value| Action::Turn(knob, value)));
    }

    /// The amount of the `$A` or `$B` name that `knob` holds.
    pub(super) fn slope_amount(&mut self, ui: &mut Ui, knob: Knob, mut definition: Definition) {
        ui.horizontal(|ui| {
            let label = ui.label("amount");
            let drag = DragValue::new(&mut definition.amount).range(0..=Definition::LARGEST_AMOUNT).speed(0.5);
            if ui.add(drag).labelled_by(label.id).on_hover_text("0 works the height out").changed() {
                self.desk.ask(Action::Turn(knob, Value::text(&definition.to_string())));
            }
            self.desk.ask_if(&ui.button(format!("Copy {definition}")), || Action::Copy(definition.to_string()));
        });
    }
}

fn drag(ui: &mut Ui, key: &str, mut number: f64, label: egui::Id) -> Option<Value> {
    let (range, speed) = match key {
        _ if key.ends_with("alpha") => (0.0..=1.0, 0.01),
        _ if key.contains("scale") => (-1024.0..=1024.0, 0.01),
        _ if key.ends_with("repeatcnt") => (0.0..=32767.0, 0.1),
        "lightlevel" => (0.0..=255.0, 1.0),
        _ => (-limits::COORDINATE..=limits::COORDINATE, 0.5),
    };
    let drag = DragValue::new(&mut number)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(speed)
        .update_while_editing(false);
    let response =
        ui.add(drag.custom_formatter(|number, _| super::super::widgets::short(number).to_string())).labelled_by(label);
    // A drag moves in whole units or in hundredths. Any other value can be typed.
    let steps = if speed < 0.1 { 100.0 } else { 1.0 };
    response
        .changed()
        .then(|| Value::Number(if response.dragged() { (number * steps).round() / steps + 0.0 } else { number }))
}

fn render_style(ui: &mut Ui, knob: Knob, current: &str) -> Option<Value> {
    let mut chosen = current;
    ComboBox::from_id_salt(knob).selected_text(current).show_ui(ui, |ui| {
        RenderStyle::ALL.into_iter().for_each(|style| _ = ui.selectable_value(&mut chosen, style.name(), style.name()));
    });
    (chosen != current).then(|| Value::text(chosen))
}

/// A name counts once it is entered, since each half of one would be an unknown texture.
fn name_field(ui: &mut Ui, knob: Knob, current: &str, label: egui::Id) -> Option<Value> {
    let id = egui::Id::unique(knob);
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.into());
    let field = TextEdit::singleline(&mut text)
        .id(id)
        .font(egui::TextStyle::Monospace)
        .desired_width(ui.available_width().min(150.0) - 10.0);
    let field = ui.add(field).labelled_by(label);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    (field.lost_focus() && !is_cancelled && text != current).then(|| Value::text(text.trim()))
}
