//! Saving a copy of the open map's file: its name, its writing, and whether it holds every change.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Result;
use wadscope_wad::{FieldChange, Map, MapEntry, Stack};

use super::loader::LoadRequest;
use crate::export::{Inputs, Output};

const SUFFIX: &str = "-copy";

/// All that another thread needs to write one.
pub(super) struct CopyOrder {
    pub(super) path: PathBuf,
    pub(super) stack: Stack,
    pub(super) entry: MapEntry,
    pub(super) map: Map,
    pub(super) changes: Vec<FieldChange>,
    pub(super) inputs: Inputs,
}

impl CopyOrder {
    pub(super) fn write(self) -> Result<SavedCopy> {
        Output::write_archive(&self.path, &self.inputs, &self.stack.copy_with_changes(&self.entry, &self.map)?)?;
        Ok(SavedCopy { stamp: stamp_of(&self.path), path: self.path, changes: self.changes })
    }
}

pub(super) struct SavedCopy {
    pub(super) path: PathBuf,
    /// The edits that it holds.
    pub(super) changes: Vec<FieldChange>,
    stamp: Option<(u64, SystemTime)>,
}

impl SavedCopy {
    /// Whether it is as it was written, so that replacing it loses nobody's work.
    pub(super) fn is_untouched(&self) -> bool {
        self.stamp.is_some() && stamp_of(&self.path) == self.stamp
    }
}

fn stamp_of(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// `map-copy.wad` beside `map.wad`, or `map-copy-2.wad` if that is taken. A folder's map is saved as a WAD beside it.
pub(super) fn free_name_beside(original: &Path, map_stem: &str) -> PathBuf {
    let is_folder = original.is_dir();
    let own_stem = original.file_stem().unwrap_or_default().to_string_lossy();
    let unnumbered = own_stem.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
    let stem = if is_folder { map_stem } else { unnumbered.strip_suffix(SUFFIX).unwrap_or(&own_stem) };
    let extension = original.extension().filter(|_| !is_folder).map_or("wad".into(), |end| end.to_string_lossy());
    let numbered = |number: u32| {
        let number = if number == 1 { String::new() } else { format!("-{number}") };
        original.with_file_name(format!("{stem}{SUFFIX}{number}.{extension}"))
    };
    (1..u32::MAX).map(numbered).find(|path| !path.exists()).unwrap_or_else(|| numbered(1))
}

/// What opens a copy in the place of `original`. It holds what `--set` and the named scripts did, so those go.
pub(super) fn request_for(copy: &Path, original: Option<&Path>, mut request: LoadRequest) -> LoadRequest {
    let is_original = |path: &&mut PathBuf| path.is_file() && std::path::absolute(path).ok().as_deref() == original;
    match request.sources.files.iter_mut().chain(&mut request.sources.iwad).find(is_original) {
        Some(path) => *path = copy.into(),
        // A folder still has the pictures.
        None => request.sources.files.push(copy.into()),
    }
    request.setup.assignments.clear();
    request.setup.scripts.clear();
    request
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_named_after_its_original_and_never_after_a_file_that_exists() {
        let folder = tempfile::tempdir().unwrap();
        let beside = |name: &str| free_name_beside(&folder.path().join(name), "MAP07");
        std::fs::create_dir(folder.path().join("my.project")).unwrap();
        assert!(beside("my.project").ends_with("MAP07-copy.wad"));
        assert!(beside("mill-2.pk3").ends_with("mill-2-copy.pk3"));
        std::fs::write(folder.path().join("mill-copy.wad"), "").unwrap();
        assert!(beside("mill.wad").ends_with("mill-copy-2.wad"));
        assert!(beside("mill-copy.wad").ends_with("mill-copy-2.wad"));
    }
}
