//! What the workbench asks of the window.

use std::path::PathBuf;

use super::command::FilePurpose;
use crate::view::camera::Camera;

pub(crate) enum Request {
    Capture(Capture),
    CopyText(String),
    ChooseFiles(FileQuestion),
}

/// A picture to draw.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Capture {
    pub(crate) camera: Camera,
    pub(crate) destination: Destination,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Destination {
    /// A new file in the screenshot folder.
    Numbered,
    File(PathBuf),
    Clipboard,
}

/// A file dialog to show.
pub(crate) struct FileQuestion {
    pub(crate) purpose: FilePurpose,
    /// Where it starts.
    pub(crate) folder: Option<PathBuf>,
    /// The name to suggest for a new file. Only that of a copy has its extension.
    pub(crate) name: String,
}
