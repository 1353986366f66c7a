//! Everything that a menu or a key can do. The menus, the key list and the keyboard all read this one table.

use std::fmt;

use glam::DVec2;
use winit::keyboard::KeyCode as Code;

use self::{
    Key::{Alt, Chord, Physical, ShiftChord, Unbound},
    MenuGroup::{Folded, Listed},
};
use crate::view::style::{AsGame, Layer, Shading};

/// The lists that share the left panel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tab {
    Maps,
    Problems,
    Find,
    Textures,
    Changes,
}

/// What a file dialog is opened for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FilePurpose {
    Files,
    Folder,
    MoreFiles,
    Base,
    Script,
    Copy,
    Picture,
    Model,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub(super) fn vector(self) -> DVec2 {
        [DVec2::NEG_X, DVec2::X, DVec2::Y, DVec2::NEG_Y][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Command {
    Choose(FilePurpose),
    OpenDemo,
    Reload,
    Save,
    SaveAs,
    Screenshot,
    ExportPicture,
    CopyPicture,
    CopyCommandLine,
    Quit,
    Undo,
    Redo,
    CopyChanges,
    CopyTextures,
    PasteTextures,
    Nudge(Direction),
    MarkLastSave,
    SelectRoom,
    SelectAlike,
    Deselect,
    Back,
    Forward,
    Visit,
    Highlight,
    Show(Tab),
    FindMisalignment,
    Overhead,
    ShadeReach,
    FullBright,
    Shade(Shading),
    Toggle(Layer),
    AsGame(AsGame),
    Walk,
    LockMouse,
    Start,
    NextMap,
    PreviousMap,
    Bookmark,
    Fire,
    Use,
    PlaceLight,
    ClearLights,
    Pause,
    Step,
    Reset,
    AlwaysAnimate,
    Console,
    RunArchiveScripts,
    StopScripts,
    RunAcs,
    Help,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Unbound,
    /// A place on the keyboard, whatever the layout prints on it, and its name on a US one.
    Physical(Code, &'static str),
    Alt(Code, &'static str),
    /// A letter with Ctrl, or with Command on a Mac. These follow the layout, as in every other program.
    Chord(char),
    ShiftChord(char),
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modifier = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        match self {
            Unbound => Ok(()),
            Physical(_, name) => f.write_str(name),
            Alt(_, name) => write!(f, "Alt+{name}"),
            Chord(letter) => write!(f, "{modifier}+{letter}"),
            ShiftChord(letter) => write!(f, "{modifier}+Shift+{letter}"),
        }
    }
}

pub(crate) struct MenuEntry {
    pub(crate) command: Command,
    pub(crate) label: &'static str,
    pub(crate) key: Key,
}

const fn entry(command: Command, label: &'static str, key: Key) -> MenuEntry {
    MenuEntry { command, label, key }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Menu {
    File,
    Edit,
    Inspect,
    View,
    Go,
    Play,
    Script,
    Help,
}

pub(crate) enum MenuGroup {
    Listed(&'static [MenuEntry]),
    /// In a submenu of this name.
    Folded(&'static str, &'static [MenuEntry]),
}

impl MenuGroup {
    pub(crate) fn entries(&self) -> &'static [MenuEntry] {
        let (Listed(entries) | Folded(_, entries)) = self;
        entries
    }
}

pub(crate) const MENUS: &[(Menu, &[MenuGroup])] = &[
    (
        Menu::File,
        &[
            Listed(&[
                entry(Command::Choose(FilePurpose::Files), "Open…", Chord('O')),
                entry(Command::Choose(FilePurpose::Folder), "Open a folder…", ShiftChord('O')),
                entry(Command::Reload, "Reload", Physical(Code::F5, "F5")),
            ]),
            Folded(
                "Other files",
                &[
                    entry(Command::Choose(FilePurpose::MoreFiles), "Add files…", Unbound),
                    entry(Command::Choose(FilePurpose::Base), "Choose the base game…", Unbound),
                    entry(Command::OpenDemo, "Open the demo", Unbound),
                ],
            ),
            Listed(&[
                entry(Command::Save, "Save a copy", Chord('S')),
                entry(Command::SaveAs, "Save a copy as…", ShiftChord('S')),
                entry(Command::Screenshot, "Save screenshot", Physical(Code::F12, "F12")),
            ]),
            Folded(
                "Share",
                &[
                    entry(Command::ExportPicture, "Export screenshot…", Chord('E')),
                    entry(Command::CopyPicture, "Copy screenshot", ShiftChord('C')),
                    entry(Command::CopyCommandLine, "Copy the command for this view", Unbound),
                    entry(Command::CopyChanges, "Copy changes as UDMF", Unbound),
                    entry(Command::Choose(FilePurpose::Model), "Export glTF…", Unbound),
                ],
            ),
            Listed(&[entry(Command::Quit, "Quit", Chord('Q'))]),
        ],
    ),
    (
        Menu::Edit,
        &[
            Listed(&[
                entry(Command::Undo, "Undo", Chord('Z')),
                entry(Command::Redo, "Redo", ShiftChord('Z')),
                entry(Command::Show(Tab::Changes), "Changes", Physical(Code::F6, "F6")),
            ]),
            Listed(&[
                entry(Command::Show(Tab::Textures), "Texture browser", Physical(Code::F7, "F7")),
                entry(Command::CopyTextures, "Copy textures and edges", Chord('C')),
                entry(Command::PasteTextures, "Paste textures and edges", Chord('V')),
            ]),
            Folded(
                "Nudge",
                &[
                    entry(Command::Nudge(Direction::Left), "Left", Alt(Code::ArrowLeft, "Left")),
                    entry(Command::Nudge(Direction::Right), "Right", Alt(Code::ArrowRight, "Right")),
                    entry(Command::Nudge(Direction::Up), "Up", Alt(Code::ArrowUp, "Up")),
                    entry(Command::Nudge(Direction::Down), "Down", Alt(Code::ArrowDown, "Down")),
                ],
            ),
            Listed(&[
                entry(Command::SelectRoom, "Select the room's walls", Chord('A')),
                entry(Command::SelectAlike, "Select joined and alike", ShiftChord('A')),
                entry(Command::Deselect, "Clear the selection", Physical(Code::KeyC, "C")),
            ]),
        ],
    ),
    (
        Menu::Inspect,
        &[
            Listed(&[
                entry(Command::Show(Tab::Find), "Find", Physical(Code::F3, "F3")),
                entry(Command::Show(Tab::Problems), "Problems", Physical(Code::F4, "F4")),
                entry(Command::FindMisalignment, "Note misaligned textures", Unbound),
                entry(Command::MarkLastSave, "Mark what the last save changed", Unbound),
            ]),
            Listed(&[
                entry(Command::Back, "Previous selection", Physical(Code::BracketLeft, "[")),
                entry(Command::Forward, "Next selection", Physical(Code::BracketRight, "]")),
            ]),
        ],
    ),
    (
        Menu::View,
        &[
            Listed(&[
                entry(Command::Overhead, "Overhead map", Physical(Code::Tab, "Tab")),
                entry(Command::ShadeReach, "Shade what is reached", Physical(Code::KeyR, "R")),
                entry(Command::FullBright, "Full brightness", Physical(Code::KeyB, "B")),
                entry(Command::Highlight, "Highlight", Physical(Code::KeyH, "H")),
            ]),
            Folded(
                "Shading",
                &[
                    entry(Command::Shade(Shading::Textured), "Textured", Physical(Code::Digit1, "1")),
                    entry(Command::Shade(Shading::Relief), "Relief", Physical(Code::Digit2, "2")),
                    entry(Command::Shade(Shading::Steepness), "Slope steepness", Physical(Code::Digit3, "3")),
                    entry(Command::Shade(Shading::Wireframe), "Wireframe", Physical(Code::Digit4, "4")),
                ],
            ),
            Listed(&[
                entry(Command::AsGame(AsGame::Opengl), "As in the game", Unbound),
                entry(Command::AsGame(AsGame::Software), "As in SRB2's software renderer", Unbound),
            ]),
            Folded(
                "Show",
                &[
                    entry(Command::Toggle(Layer::Things), "Things", Physical(Code::KeyT, "T")),
                    entry(Command::Toggle(Layer::Markers), "Markers", Unbound),
                    entry(Command::Toggle(Layer::Edges), "Edge textures", Physical(Code::KeyO, "O")),
                    entry(Command::Toggle(Layer::Ceilings), "Ceilings", Physical(Code::Digit5, "5")),
                    entry(Command::Toggle(Layer::Middles), "Middle textures", Physical(Code::Digit6, "6")),
                    entry(Command::Toggle(Layer::Floors3d), "3D floors", Physical(Code::Digit7, "7")),
                    entry(Command::Toggle(Layer::Holes), "Holes", Physical(Code::Digit8, "8")),
                    entry(Command::Toggle(Layer::Shadows), "Shadows", Unbound),
                    entry(Command::Toggle(Layer::Warps), "Warping", Unbound),
                    entry(Command::Toggle(Layer::Glow), "Glow of liquids", Physical(Code::Digit9, "9")),
                ],
            ),
            Folded(
                "Look through",
                &[
                    entry(Command::Toggle(Layer::Skyboxes), "Skyboxes", Unbound),
                    entry(Command::Toggle(Layer::Horizons), "Horizons", Unbound),
                    entry(Command::Toggle(Layer::Mirrors), "Mirrors", Unbound),
                    entry(Command::Toggle(Layer::Portals), "Portals", Unbound),
                    entry(Command::Toggle(Layer::CameraTextures), "Camera textures", Unbound),
                ],
            ),
        ],
    ),
    (
        Menu::Go,
        &[
            Listed(&[
                entry(Command::Show(Tab::Maps), "Maps", Physical(Code::F2, "F2")),
                entry(Command::NextMap, "Next map", Physical(Code::PageDown, "Page Down")),
                entry(Command::PreviousMap, "Previous map", Physical(Code::PageUp, "Page Up")),
            ]),
            Listed(&[
                entry(Command::Start, "Player start", Physical(Code::Home, "Home")),
                entry(Command::Visit, "Fly to the selection", Physical(Code::KeyV, "V")),
                entry(Command::Walk, "Walk", Physical(Code::KeyG, "G")),
                entry(Command::LockMouse, "Lock the mouse to look", Physical(Code::KeyM, "M")),
            ]),
            Listed(&[entry(Command::Bookmark, "Bookmark this view", Chord('B'))]),
        ],
    ),
    (
        Menu::Play,
        &[
            Listed(&[
                entry(Command::Fire, "Fire a plasma bolt", Physical(Code::KeyF, "F")),
                entry(Command::Use, "Use a door, lift or switch", Physical(Code::KeyE, "E")),
                entry(Command::PlaceLight, "Leave a light here", Physical(Code::KeyL, "L")),
                entry(Command::ClearLights, "Remove the lights", Physical(Code::KeyK, "K")),
            ]),
            Listed(&[
                entry(Command::Pause, "Pause", Physical(Code::KeyP, "P")),
                entry(Command::Step, "Step one tic", Physical(Code::Period, ".")),
                entry(Command::Reset, "Reset", Physical(Code::Backspace, "Backspace")),
                entry(Command::AlwaysAnimate, "Animate while idle", Physical(Code::KeyI, "I")),
            ]),
        ],
    ),
    (
        Menu::Script,
        &[Listed(&[
            entry(Command::Console, "Console", Physical(Code::Backquote, "`")),
            entry(Command::Choose(FilePurpose::Script), "Run a script…", Unbound),
            entry(Command::RunArchiveScripts, "Run the archive's scripts", Unbound),
            entry(Command::StopScripts, "Stop all Lua", Unbound),
            entry(Command::RunAcs, "Run the map's ACS", Unbound),
        ])],
    ),
    (Menu::Help, &[Listed(&[entry(Command::Help, "Keys", Physical(Code::F1, "F1"))])]),
];

pub(crate) fn menu_entries() -> impl Iterator<Item = &'static MenuEntry> {
    MENUS.iter().flat_map(|(_, groups)| *groups).flat_map(MenuGroup::entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key() {
        let keys: Vec<_> = menu_entries().map(|entry| entry.key).filter(|key| *key != Unbound).collect();
        for (index, key) in keys.iter().enumerate() {
            assert!(!keys[..index].contains(key), "{key}");
        }
    }
}
