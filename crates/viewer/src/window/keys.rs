//! From the keyboard to holds and commands.

use winit::{
    event::KeyEvent,
    keyboard::{KeyCode as Code, ModifiersState, PhysicalKey},
};

use crate::workbench::{Command, Hold, Key, entries};

pub(super) fn hold(event: &KeyEvent) -> Option<Hold> {
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    Some(match code {
        Code::KeyW | Code::ArrowUp => Hold::Forward,
        Code::KeyS | Code::ArrowDown => Hold::Backward,
        Code::KeyA => Hold::Left,
        Code::KeyD => Hold::Right,
        Code::ArrowLeft => Hold::TurnLeft,
        Code::ArrowRight => Hold::TurnRight,
        Code::Space => Hold::Rise,
        Code::ControlLeft | Code::ControlRight => Hold::Sink,
        Code::ShiftLeft | Code::ShiftRight => Hold::Hurry,
        Code::KeyF => Hold::Fire,
        _ => return None,
    })
}

/// While `is_flying`, Ctrl is down to sink, and makes no chord.
pub(super) fn command(event: &KeyEvent, modifiers: ModifiersState, is_flying: bool) -> Option<Command> {
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    let has_chord_key =
        if cfg!(target_os = "macos") { modifiers.super_key() } else { modifiers.control_key() && !is_flying };
    let matches = |key: Key| match key {
        Key::Place(place, _) => place == code && !has_chord_key && !modifiers.alt_key() && !modifiers.super_key(),
        Key::Chord(letter) | Key::ShiftChord(letter) => {
            // A layout without Latin letters has its chords where a US one does.
            let is_letter = match event.logical_key.to_text().filter(|text| text.is_ascii()) {
                Some(text) => text.eq_ignore_ascii_case(&letter.to_string()),
                None => format!("{code:?}") == format!("Key{letter}"),
            };
            has_chord_key && is_letter && modifiers.shift_key() == matches!(key, Key::ShiftChord(_))
        }
        Key::Unbound => false,
    };
    entries().find(|(.., key)| matches(*key)).map(|(command, ..)| *command)
}

/// The function keys type nothing, and the console's key must be able to close it.
pub(super) fn works_while_typing(event: &KeyEvent) -> bool {
    matches!(
        event.physical_key,
        PhysicalKey::Code(
            Code::F1 | Code::F2 | Code::F3 | Code::F4 | Code::F5 | Code::F6 | Code::F12 | Code::Backquote
        )
    )
}
