//! What the panels and the window ask of the workbench.

use std::path::PathBuf;

use glam::{DVec2, UVec2};
use wadscope_geometry::Viewpoint;
use wadscope_wad::{LineId, Name, Problem, Value};

use super::{
    command::{Command, FilePurpose, Tab},
    edits::Field,
    input::{Pointer, Scroll},
    keeping::AfterSaving,
    loader::LoadRequest,
    settings::{Bookmark, Preferences},
    target::Target,
    texture_slot::TextureSlot,
};
use crate::view::style::Style;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Action {
    Do(Command),
    Select(Option<Target>),
    /// On whatever is seen at a pixel of the picture.
    Click {
        pixel: DVec2,
        has_shift: bool,
    },
    /// Adds it to the selection, or takes it out.
    ToggleSelected(Option<Target>),
    SelectAll(Vec<Target>),
    /// Selects it and flies there.
    Visit(Target),
    ShowProblem(Problem),
    GoTo(Viewpoint),
    /// Until [`Self::EndDrag`], further values of the same field are one step to undo.
    SetField(Field, Value),
    /// Likewise, in all that is selected. The field is one of the inspected target's.
    SetFieldOfAll(Field, Value),
    /// Opens the texture browser for one slot, or with `None` for what each selected surface shows.
    BrowseTextures(Option<TextureSlot>),
    /// From the browser, for all that is selected.
    SetTexture(Option<Name>),
    /// No button is down any more, so what was put off during a drag is done.
    EndDrag,
    Activate(LineId),
    /// A line of Lua from the console.
    Evaluate(String),
    Open(LoadRequest),
    OpenMap(String),
    /// Dropped scripts run on the open map. Other files replace it.
    DropFiles(Vec<PathBuf>),
    /// The answer of a file dialog, which is empty if it was cancelled.
    FilesChosen(FilePurpose, Vec<PathBuf>),
    Copy(String),
    ExportPicture(PathBuf, UVec2),
    SaveCopy(PathBuf, AfterSaving),
    /// Goes on with what would lose them.
    DiscardChanges,
    AddBookmark(String),
    RemoveBookmark(Bookmark),
    SetStyle(Style),
    SetPreferences(Preferences),
    SetTab(Option<Tab>),
    SetDialog(Option<Dialog>),
    DismissAlert,
    SetPointer(Pointer),
    /// With the pointer at a pixel.
    Scroll(Scroll, DVec2),
    /// Moves the overhead map by some pixels.
    Pan(DVec2),
    /// Leaves the overhead map for the place under a pixel.
    StandAt(DVec2),
}

/// A modal dialog, with what has been typed into it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Dialog {
    Keys,
    Export {
        path: String,
        size: UVec2,
    },
    /// `refusal` is why the last attempt failed.
    Save {
        path: String,
        refusal: Option<String>,
    },
    Bookmark {
        name: String,
    },
}
