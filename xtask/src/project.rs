//! The checkout that the chores work in.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub(crate) struct Project {
    /// It starts in the checkout's root.
    pub(crate) shell: Shell,
}

impl Project {
    pub(crate) fn open() -> Result<Self> {
        let shell = Shell::new()?;
        shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is outside the workspace")?);
        let project = Self { shell };
        // Without it, as on a server, Mesa prints an error at every start.
        if project.shell.var_os("XDG_RUNTIME_DIR").is_none() {
            project.shell.set_var("XDG_RUNTIME_DIR", project.target()?);
        }
        Ok(project)
    }

    /// Cargo's build folder, which the user may have moved.
    pub(crate) fn target(&self) -> Result<PathBuf> {
        let metadata = cmd!(self.shell, "cargo metadata --format-version 1 --no-deps").quiet().read()?;
        let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
        Ok(metadata["target_directory"].as_str().context("cargo names no target directory")?.into())
    }

    /// Builds the release binary and returns its path.
    pub(crate) fn build_viewer(&self) -> Result<PathBuf> {
        cmd!(self.shell, "cargo build --release --locked --package wadscope").run()?;
        Ok(self.target()?.join("release/wadscope").with_extension(env::consts::EXE_EXTENSION))
    }
}
