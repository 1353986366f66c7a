//! Controls that try a change. Each is labelled with its UDMF name, dimmed while it is at its default.

use egui::{ComboBox, DragValue, RichText, TextEdit, Ui};
use wadscope_geometry::Definition;
use wadscope_wad::{RenderStyle, Value, limits};

use super::common::Inspector;
use crate::{
    ui::{
        theme,
        widgets::{rounded, select_all},
    },
    workbench::{Action, Field},
};

impl Inspector<'_, '_> {
    /// A label and the control that suits the field's value. Nothing, if the field is absent and has no default.
    pub(super) fn field(&mut self, ui: &mut Ui, label: &str, field: Field, default: Option<&Value>) {
        let Some(value) = field.authored_value(self.world) else { return };
        let live = field.live_value(self.map).filter(|live| *live != value);
        let colour = if Some(&value) == default { theme::DIM } else { theme::TEXT };
        let text = RichText::new(label).color(colour);
        ui.visuals_mut().widgets.inactive.fg_stroke.color = colour;
        let changed = if let Value::Flag(mut is_on) = value {
            let checkbox = ui.checkbox(&mut is_on, text).on_hover_text(&field.key);
            checkbox.changed().then_some(Value::Flag(is_on))
        } else {
            let label = ui.label(text).on_hover_text(&field.key);
            match value {
                Value::Text(style) if field.key.ends_with("renderstyle") => render_style(ui, &field, &style),
                Value::Text(name) => name_field(ui, &field, &name, label.id),
                number => number_field(ui, &field.key, number.number().unwrap_or_default(), label.id),
            }
        };
        ui.visuals_mut().widgets.inactive.fg_stroke.color = theme::TEXT;
        if let Some(live) = live {
            let live = live.number().map_or_else(|| live.to_string(), |number| rounded(number).to_string());
            ui.weak(format!("now {live}")).on_hover_text("Play has changed it. Reset puts it back");
        }
        if let Some(value) = changed {
            self.cx.emit(Action::SetFieldOfAll(field, value));
        }
    }

    /// The amount of the `$A` or `$B` name that `field` holds.
    pub(super) fn slope_amount(&mut self, ui: &mut Ui, field: Field, mut definition: Definition) {
        ui.horizontal(|ui| {
            let label = ui.label("amount");
            let drag = DragValue::new(&mut definition.amount).range(0..=Definition::LARGEST_AMOUNT).speed(0.5);
            if ui.add(drag).labelled_by(label.id).on_hover_text("0 works the height out").changed() {
                self.cx.emit(Action::SetField(field, Value::text(&definition.to_string())));
            }
            self.cx.on_click(&ui.button(format!("Copy {definition}")), || Action::Copy(definition.to_string()));
        });
    }
}

fn number_field(ui: &mut Ui, key: &str, mut number: f64, label: egui::Id) -> Option<Value> {
    let range = match key {
        _ if key.ends_with("alpha") => 0.0..=1.0,
        _ if key.contains("scale") => -1024.0..=1024.0,
        _ if key.ends_with("repeatcnt") => 0.0..=f64::from(i16::MAX),
        "lightlevel" => 0.0..=255.0,
        _ => -limits::COORDINATE..=limits::COORDINATE,
    };
    let is_ratio = key.ends_with("alpha") || key.contains("scale");
    let change_per_point = match key {
        _ if is_ratio => 0.01,
        _ if key.ends_with("repeatcnt") => 0.1,
        "lightlevel" => 1.0,
        _ => 0.5,
    };
    let drag = DragValue::new(&mut number)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(change_per_point)
        .update_while_editing(false)
        .custom_formatter(|number, _| rounded(number).to_string());
    let response = ui.add(drag).labelled_by(label);
    // A drag moves in whole units or in hundredths. Any other value can be typed.
    if response.dragged() {
        let steps_per_unit = if is_ratio { 100.0 } else { 1.0 };
        number = (number * steps_per_unit).round() / steps_per_unit + 0.0;
    }
    // Some games take only an integer where the number is whole.
    let value = if number.fract() == 0.0 && !is_ratio { Value::Integer(number as i32) } else { Value::Number(number) };
    response.changed().then_some(value)
}

fn render_style(ui: &mut Ui, field: &Field, current: &str) -> Option<Value> {
    let mut chosen = current;
    ComboBox::from_id_salt(field).selected_text(current).show_ui(ui, |ui| {
        for style in RenderStyle::ALL {
            ui.selectable_value(&mut chosen, style.name(), style.name());
        }
    });
    (chosen != current).then(|| Value::text(chosen))
}

/// A name counts once it is entered, since each half of one would be an unknown texture.
fn name_field(ui: &mut Ui, field: &Field, current: &str, label: egui::Id) -> Option<Value> {
    let id = egui::Id::unique(field);
    let current = if current == "-" { "" } else { current };
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.into());
    let edit = TextEdit::singleline(&mut text)
        .id(id)
        .hint_text("-")
        .font(egui::TextStyle::Monospace)
        .desired_width(ui.available_width().min(150.0) - 10.0);
    let response = ui.add(edit).labelled_by(label);
    if response.gained_focus() {
        select_all(&response, &text);
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    // Entering the same name gives it to the rest of the selection.
    let is_meant = text != current || ui.input(|input| input.key_pressed(egui::Key::Enter));
    (response.lost_focus() && !is_cancelled && is_meant).then(|| Value::text(text.trim()))
}
