//! Real maps to test with.

use std::path::PathBuf;

/// Freedoom's two games, from the folders where the program looks for base games.
///
/// # Panics
/// If either is not found.
pub fn freedoom() -> [PathBuf; 2] {
    let folders = wadscope_wad::base_folders();
    ["freedoom1.wad", "freedoom2.wad"].map(|name| {
        let found = folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file());
        found.unwrap_or_else(|| panic!("{name} is not found; install Freedoom, or name its folder in DOOMWADDIR"))
    })
}
