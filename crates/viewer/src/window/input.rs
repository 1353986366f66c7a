//! From winit's input events to the workbench.

use std::{path::PathBuf, time::Instant};

use glam::DVec2;
use winit::{
    event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, ModifiersState},
    window::{CursorGrabMode, Window},
};

use super::keys;
use crate::{
    platform::mouse::MouseMotion,
    workbench::{Action, Command, HeldKey, Scroll, Workbench},
};

/// What the keys go to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Focus {
    Map,
    TextField,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Cursor {
    #[default]
    Free,
    Hidden,
    Grabbed,
}

#[derive(Default)]
pub(super) struct InputHandler {
    modifiers: ModifiersState,
    mouse: MouseMotion,
    cursor: Cursor,
    /// Files that are dropped together arrive one by one.
    dropped: Vec<PathBuf>,
}

impl InputHandler {
    /// Returns whether the event is used up, so that the panels must not see it.
    pub(super) fn on_window_event(
        &mut self,
        event: &WindowEvent,
        window: &Window,
        focus: Focus,
        bench: &mut Workbench,
    ) -> bool {
        if matches!(
            event,
            WindowEvent::KeyboardInput { .. } | WindowEvent::CursorMoved { .. } | WindowEvent::MouseInput { .. }
        ) {
            bench.clock.note_input(Instant::now());
        }
        match event {
            // A key that was already down when the window got the focus was meant for another window.
            WindowEvent::KeyboardInput { event, is_synthetic: true, .. } if event.state.is_pressed() => return true,
            WindowEvent::KeyboardInput { event, .. } => return self.on_key(event, focus, bench),
            WindowEvent::DroppedFile(path) => {
                self.dropped.push(path.clone());
                return true;
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(false) => bench.input.release_all(),
            WindowEvent::CursorLeft { .. } => self.mouse.on_cursor_left(),
            WindowEvent::CursorMoved { position, .. } => {
                let motion = self.mouse.on_cursor_moved(DVec2::new(position.x, position.y));
                self.look(motion, window, bench);
            }
            _ => {}
        }
        bench.input.is_mouse_locked && on_locked_pointer(event, window, bench)
    }

    pub(super) fn on_raw_motion(&mut self, report: DVec2, window: &Window, bench: &mut Workbench) {
        let motion = self.mouse.on_raw_report(report);
        self.look(motion, window, bench);
    }

    /// Call this when no more events are waiting.
    pub(super) fn flush(&mut self, window: &Window, bench: &mut Workbench) {
        if !self.dropped.is_empty() {
            bench.apply(Action::DropFiles(std::mem::take(&mut self.dropped)));
        }
        let wanted = match bench.steers_by_mouse() {
            false => Cursor::Free,
            true if self.mouse.is_absolute() => Cursor::Hidden,
            true => Cursor::Grabbed,
        };
        if wanted != self.cursor {
            self.cursor = wanted;
            set_cursor(window, wanted);
        }
    }

    /// Motion made while the panels had the pointer is dropped.
    fn look(&self, motion: Option<DVec2>, window: &Window, bench: &mut Workbench) {
        if let Some(motion) = motion.filter(|_| self.cursor != Cursor::Free) {
            bench.look(motion);
            bench.clock.note_input(Instant::now());
            window.request_redraw();
        }
    }

    /// Returns whether the key is used up.
    fn on_key(&self, event: &KeyEvent, focus: Focus, bench: &mut Workbench) -> bool {
        let now = Instant::now();
        if event.physical_key == KeyCode::Escape {
            bench.input.is_mouse_locked = false;
        }
        if !event.state.is_pressed() {
            if let Some(key) = keys::held_key(event) {
                bench.release(key, now);
            }
            return false;
        }
        let command = keys::command(event, self.modifiers);
        let is_taken = match focus {
            _ if bench.dialog.is_some() => true,
            Focus::TextField => !command.is_some_and(keys::passes_text_fields),
            Focus::Map => false,
        };
        if is_taken && !keys::works_while_typing(event) {
            return false;
        }
        // The S of Ctrl+S moves nothing.
        let held_key = keys::held_key(event).filter(|key| *key == HeldKey::Run || keys::is_plain(self.modifiers));
        if let Some(key) = held_key {
            bench.press(key, now);
        }
        let Some(command) = command else { return held_key.is_some() };
        if !event.repeat || matches!(command, Command::Step | Command::Undo | Command::Redo | Command::Nudge(_)) {
            bench.apply(Action::Do(command));
        }
        // Text that is marked in a panel is copied too.
        command != Command::CopyTextures
    }
}

/// The pointer is never warped: it is held, and only the mouse's own motion is read.
fn set_cursor(window: &Window, cursor: Cursor) {
    // X11 cannot lock the pointer, and macOS cannot confine it. Looking works even without either.
    _ = match cursor {
        Cursor::Free | Cursor::Hidden => window.set_cursor_grab(CursorGrabMode::None),
        Cursor::Grabbed => {
            window.set_cursor_grab(CursorGrabMode::Locked).or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined))
        }
    };
    window.set_cursor_visible(cursor == Cursor::Free);
}

/// While the mouse is locked, its unseen pointer must not press whatever panel it has strayed onto. Returns whether the
/// event is used up.
fn on_locked_pointer(event: &WindowEvent, window: &Window, bench: &mut Workbench) -> bool {
    let centre = bench.viewport.centre();
    match *event {
        WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
            bench.apply(Action::Click { pixel: centre, has_shift: bench.input.keys.is_held(HeldKey::Run) });
        }
        WindowEvent::MouseWheel { delta, .. } => {
            let scroll = match delta {
                MouseScrollDelta::LineDelta(_, notches) => Scroll::Notches(notches.into()),
                MouseScrollDelta::PixelDelta(pixels) => Scroll::Points(pixels.y / window.scale_factor()),
            };
            bench.apply(Action::Scroll(scroll, centre));
        }
        WindowEvent::CursorMoved { .. } | WindowEvent::MouseInput { state: ElementState::Pressed, .. } => {}
        _ => return false,
    }
    true
}
