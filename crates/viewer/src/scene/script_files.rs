//! The scripts of a [`Setup`], and the order in which they load.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use wadscope_script::Scripts;
use wadscope_wad::{Map, ScriptFile, Stack};

use super::{Setup, resources::Resources};

/// A file that is larger is not a script.
const SCRIPT_BYTES: u64 = 64 << 20;

#[derive(Default)]
pub(crate) struct ScriptFiles {
    /// Those of each archive but the base game's, if they are to run.
    archives: Vec<Vec<ScriptFile>>,
    files: Vec<ScriptFile>,
    /// For its SOCs, which are read only if some script runs.
    pub(super) stack: Stack,
}

impl ScriptFiles {
    pub(crate) fn read(resources: &Resources, setup: &Setup) -> Result<Self> {
        let files = setup.scripts.iter().map(|path| read_file(path).with_context(|| path.display().to_string()));
        // The demo's script is our own, so it needs no permission.
        let runs_archives = setup.run_archive_scripts || resources.sources.is_demo();
        Ok(Self {
            archives: if runs_archives { resources.stack.scripts() } else { Vec::new() },
            files: files.collect::<Result<_>>()?,
            stack: resources.stack.clone(),
        })
    }

    /// None, for a console that is opened where no script has run.
    pub(super) fn none_in(stack: Stack) -> Self {
        Self { stack, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty() && self.archives.iter().all(Vec::is_empty)
    }

    /// As in the game, each archive's Lua comes before its own SOCs and after those of the archives before it.
    pub(super) fn load(&self, scripts: &mut Scripts, map: &mut Map) {
        let base_count = self.stack.base().len();
        for (index, soc) in self.stack.soc_blocks().iter().enumerate() {
            if let Some(files) = index.checked_sub(base_count).and_then(|index| self.archives.get(index)) {
                scripts.load_archive(map, files);
            }
            scripts.load_soc(map, soc);
        }
        for file in &self.files {
            scripts.load(map, file);
        }
    }
}

fn read_file(path: &Path) -> Result<ScriptFile> {
    let metadata = path.metadata()?;
    ensure!(metadata.is_file() && metadata.len() <= SCRIPT_BYTES, "not a script of up to {} MiB", SCRIPT_BYTES >> 20);
    Ok(ScriptFile { path: path.file_name().unwrap_or_default().to_string_lossy().into(), source: std::fs::read(path)? })
}
