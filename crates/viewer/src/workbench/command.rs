//! Everything that a menu or a key can do. The menus, the key list and the keyboard all read this one table.

use std::fmt;

use winit::keyboard::KeyCode as Code;

use self::{Command as C, Key::*};
use crate::view::style::{Layer, Shading};

/// The lists that share the left panel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tab {
    Maps,
    Problems,
    Find,
    Changes,
}

/// What a file dialog is opened for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Files,
    Folder,
    MoreFiles,
    Base,
    Script,
    Picture,
    Model,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Command {
    Choose(Purpose),
    OpenDemo,
    Reload,
    Screenshot,
    ExportPicture,
    CopyPicture,
    CopyInvocation,
    Quit,
    Undo,
    Redo,
    CopyChanges,
    Deselect,
    Back,
    Forward,
    Visit,
    Highlight,
    Show(Tab),
    Overhead,
    FullBright,
    Shade(Shading),
    Toggle(Layer),
    Walk,
    LockMouse,
    Start,
    NextMap,
    PreviousMap,
    Bookmark,
    Fire,
    Use,
    Lamp,
    ClearLamps,
    Pause,
    Step,
    Reset,
    AlwaysAnimate,
    Console,
    RunArchiveScripts,
    StopScripts,
    Help,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Unbound,
    /// A place on the keyboard, whatever the layout prints on it, and its name on a US one.
    Place(Code, &'static str),
    /// A letter with Ctrl, or with Command on a Mac. These follow the layout, as in every other program.
    Chord(char),
    ShiftChord(char),
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modifier = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        match self {
            Unbound => Ok(()),
            Place(_, name) => f.write_str(name),
            Chord(letter) => write!(f, "{modifier}+{letter}"),
            ShiftChord(letter) => write!(f, "{modifier}+Shift+{letter}"),
        }
    }
}

pub(crate) type Entry = (Command, &'static str, Key);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Menu {
    File,
    Edit,
    View,
    Go,
    Play,
    Script,
    Help,
}

/// Each menu holds groups of entries.
pub(crate) const MENUS: &[(Menu, &[&[Entry]])] = &[
    (
        Menu::File,
        &[
            &[
                (C::Choose(Purpose::Files), "Open…", Chord('O')),
                (C::Choose(Purpose::Folder), "Open a folder…", ShiftChord('O')),
                (C::Choose(Purpose::MoreFiles), "Add files…", Unbound),
                (C::Choose(Purpose::Base), "Choose the base game…", Unbound),
                (C::OpenDemo, "Open the demo", Unbound),
                (C::Reload, "Reload", Place(Code::F5, "F5")),
            ],
            &[
                (C::Screenshot, "Save screenshot", Place(Code::F12, "F12")),
                (C::ExportPicture, "Export screenshot…", Chord('E')),
                (C::CopyPicture, "Copy screenshot", ShiftChord('C')),
                (C::CopyInvocation, "Copy the command for this view", Unbound),
                (C::Choose(Purpose::Model), "Export glTF…", Unbound),
            ],
            &[(C::Quit, "Quit", Chord('Q'))],
        ],
    ),
    (
        Menu::Edit,
        &[
            &[
                (C::Undo, "Undo", Chord('Z')),
                (C::Redo, "Redo", ShiftChord('Z')),
                (C::CopyChanges, "Copy changes as UDMF", Unbound),
                (C::Show(Tab::Changes), "Changes", Place(Code::F6, "F6")),
            ],
            &[
                (C::Show(Tab::Find), "Find", Place(Code::F3, "F3")),
                (C::Show(Tab::Problems), "Problems", Place(Code::F4, "F4")),
            ],
            &[
                (C::Deselect, "Clear the selection", Place(Code::KeyC, "C")),
                (C::Back, "Previous selection", Place(Code::BracketLeft, "[")),
                (C::Forward, "Next selection", Place(Code::BracketRight, "]")),
            ],
        ],
    ),
    (
        Menu::View,
        &[
            &[
                (C::Overhead, "Overhead map", Place(Code::Tab, "Tab")),
                (C::FullBright, "Full brightness", Place(Code::KeyB, "B")),
                (C::Highlight, "Highlight", Place(Code::KeyH, "H")),
            ],
            &[
                (C::Shade(Shading::Textured), "Textured", Place(Code::Digit1, "1")),
                (C::Shade(Shading::Relief), "Relief", Place(Code::Digit2, "2")),
                (C::Shade(Shading::Steepness), "Slope steepness", Place(Code::Digit3, "3")),
                (C::Shade(Shading::Wireframe), "Wireframe", Place(Code::Digit4, "4")),
            ],
            &[
                (C::Toggle(Layer::Things), "Things", Place(Code::KeyT, "T")),
                (C::Toggle(Layer::Edges), "Edge textures", Place(Code::KeyO, "O")),
                (C::Toggle(Layer::Ceilings), "Ceilings", Place(Code::Digit5, "5")),
                (C::Toggle(Layer::Middles), "Middle textures", Place(Code::Digit6, "6")),
                (C::Toggle(Layer::Floors3d), "3D floors", Place(Code::Digit7, "7")),
                (C::Toggle(Layer::Holes), "Holes", Place(Code::Digit8, "8")),
                (C::Toggle(Layer::Glow), "Glow of liquids", Place(Code::Digit9, "9")),
            ],
        ],
    ),
    (
        Menu::Go,
        &[
            &[
                (C::Show(Tab::Maps), "Maps", Place(Code::F2, "F2")),
                (C::NextMap, "Next map", Place(Code::PageDown, "Page Down")),
                (C::PreviousMap, "Previous map", Place(Code::PageUp, "Page Up")),
            ],
            &[
                (C::Start, "Player start", Place(Code::Home, "Home")),
                (C::Visit, "Fly to the selection", Place(Code::KeyV, "V")),
                (C::Walk, "Walk", Place(Code::KeyG, "G")),
                (C::LockMouse, "Lock the mouse to look", Place(Code::KeyM, "M")),
            ],
            &[(C::Bookmark, "Bookmark this view", Chord('B'))],
        ],
    ),
    (
        Menu::Play,
        &[
            &[
                (C::Fire, "Fire a plasma bolt", Place(Code::KeyF, "F")),
                (C::Use, "Use a door, lift or switch", Place(Code::KeyE, "E")),
                (C::Lamp, "Leave a light here", Place(Code::KeyL, "L")),
                (C::ClearLamps, "Remove the lights", Place(Code::KeyK, "K")),
            ],
            &[
                (C::Pause, "Pause", Place(Code::KeyP, "P")),
                (C::Step, "Step one tic", Place(Code::Period, ".")),
                (C::Reset, "Reset", Place(Code::Backspace, "Backspace")),
                (C::AlwaysAnimate, "Animate while idle", Place(Code::KeyI, "I")),
            ],
        ],
    ),
    (
        Menu::Script,
        &[&[
            (C::Console, "Console", Place(Code::Backquote, "`")),
            (C::Choose(Purpose::Script), "Run a script…", Unbound),
            (C::RunArchiveScripts, "Run the archive's scripts", Unbound),
            (C::StopScripts, "Stop all scripts", Unbound),
        ]],
    ),
    (Menu::Help, &[&[(C::Help, "Keys", Place(Code::F1, "F1"))]]),
];

pub(crate) fn entries() -> impl Iterator<Item = &'static Entry> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key() {
        let keys: Vec<_> = entries().map(|(.., key)| *key).filter(|key| *key != Unbound).collect();
        for (index, key) in keys.iter().enumerate() {
            assert!(!keys[..index].contains(key), "{key}");
        }
    }
}
