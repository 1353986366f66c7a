//! The pointer on the picture.

use egui::{Event, Id, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Sense, Ui};
use glam::DVec2;

use super::context::PanelContext;
use crate::workbench::{Action, Pointer, Scroll};

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let response = ui.interact(ui.max_rect(), Id::unique("picture"), Sense::CLICK | Sense::DRAG);
    let scale = f64::from(ui.pixels_per_point());
    let to_pixels = |point: Pos2| DVec2::new(point.x.into(), point.y.into()) * scale;
    let is_pressed = response.is_pointer_button_down_on();
    let pointer = Pointer {
        pixel: response.hover_pos().map(to_pixels),
        is_looking: is_pressed && ui.input(|input| input.pointer.secondary_down()),
    };
    if pointer != cx.bench.input.pointer {
        cx.emit(Action::SetPointer(pointer));
    }
    if is_pressed {
        // The keys go back to flying.
        ui.memory_mut(|memory| memory.stop_text_input());
    }

    if let Some(pixel) = response.interact_pointer_pos().map(to_pixels) {
        if response.clicked_by(PointerButton::Primary) {
            cx.emit(Action::Click { pixel, has_shift: ui.input(|input| input.modifiers.shift) });
        }
        if cx.bench.viewport.overhead.is_some() {
            if response.double_clicked() {
                cx.emit(Action::StandAt(pixel));
            }
            if response.dragged() {
                cx.emit(Action::Pan(to_pixels(response.drag_delta().to_pos2())));
            }
        }
    }
    if let Some(pixel) = pointer.pixel {
        let scrolls: Vec<_> = ui.input(|input| input.events.iter().filter_map(scroll_of).collect());
        for scroll in scrolls {
            cx.emit(Action::Scroll(scroll, pixel));
        }
    }
}

fn scroll_of(event: &Event) -> Option<Scroll> {
    match *event {
        // A trackpad coasts on after the fingers have left it, which suits a page but not a speed or a zoom.
        Event::MouseWheel { source: MouseWheelSource::Momentum, .. } => None,
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => Some(Scroll::Points(delta.y.into())),
        Event::MouseWheel { delta, .. } => Some(Scroll::Notches(delta.y.into())),
        _ => None,
    }
}
