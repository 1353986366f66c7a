//! From the keyboard to held keys and commands.

use winit::{
    event::KeyEvent,
    keyboard::{KeyCode as Code, ModifiersState, PhysicalKey},
};

use crate::workbench::{Command, HeldKey, Key, menu_entries};

pub(super) fn held_key(event: &KeyEvent) -> Option<HeldKey> {
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    Some(match code {
        Code::KeyW | Code::ArrowUp => HeldKey::Forward,
        Code::KeyS | Code::ArrowDown => HeldKey::Backward,
        Code::KeyA => HeldKey::Left,
        Code::KeyD => HeldKey::Right,
        Code::ArrowLeft => HeldKey::TurnLeft,
        Code::ArrowRight => HeldKey::TurnRight,
        Code::Space => HeldKey::Up,
        Code::KeyX => HeldKey::Down,
        Code::ShiftLeft | Code::ShiftRight => HeldKey::Run,
        Code::KeyF => HeldKey::Fire,
        _ => return None,
    })
}

pub(super) fn command(event: &KeyEvent, modifiers: ModifiersState) -> Option<Command> {
    let has_chord_key = if cfg!(target_os = "macos") { modifiers.super_key() } else { modifiers.control_key() };
    let matches = |key: Key| match key {
        Key::Physical(code, _) => is_plain(modifiers) && event.physical_key == code,
        Key::Alt(code, _) => modifiers.alt_key() && !has_chord_key && event.physical_key == code,
        Key::Chord(letter) => has_chord_key && !modifiers.shift_key() && is_letter(event, letter),
        Key::ShiftChord(letter) => has_chord_key && modifiers.shift_key() && is_letter(event, letter),
        Key::Unbound => false,
    };
    menu_entries().find(|entry| matches(entry.key)).map(|entry| entry.command)
}

/// Shift only makes things go faster.
pub(super) fn is_plain(modifiers: ModifiersState) -> bool {
    modifiers.difference(ModifiersState::SHIFT).is_empty()
}

/// A layout without Latin letters has its chords where a US one does.
fn is_letter(event: &KeyEvent, letter: char) -> bool {
    match (event.logical_key.to_text().filter(|text| text.is_ascii()), event.physical_key) {
        (Some(text), _) => text.eq_ignore_ascii_case(&letter.to_string()),
        (None, PhysicalKey::Code(code)) => format!("{code:?}") == format!("Key{letter}"),
        (None, PhysicalKey::Unidentified(_)) => false,
    }
}

/// A text field has no use for these chords, so they work without leaving it.
pub(super) fn passes_text_fields(command: Command) -> bool {
    matches!(command, Command::Save | Command::SaveAs | Command::Quit)
}

/// The function keys type nothing, and the console's key must be able to close it.
pub(super) fn works_while_typing(event: &KeyEvent) -> bool {
    matches!(
        event.physical_key,
        PhysicalKey::Code(
            Code::F1 | Code::F2 | Code::F3 | Code::F4 | Code::F5 | Code::F6 | Code::F7 | Code::F12 | Code::Backquote
        )
    )
}
