//! The zip for Windows. Linux builds the program for it with MinGW.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::{VERSION, copy_documents};
use crate::{
    packages::{self, WINDOWS_TOOLS, may_install},
    project::Project,
};

const TARGET: &str = "x86_64-pc-windows-gnu";

/// Installs what it takes to build for Windows on Linux.
pub(super) fn provide_tools(shell: &Shell) -> Result<()> {
    let libraries = cmd!(shell, "rustc --print target-libdir --target {TARGET}").quiet().read()?;
    if !shell.path_exists(libraries) {
        eprintln!("Rust's library for {TARGET} is missing.");
        ensure!(may_install("Add it with rustup?")?, "it needs `rustup target add {TARGET}`");
        cmd!(shell, "rustup target add {TARGET}").run()?;
    }
    packages::provide(shell, &[WINDOWS_TOOLS])?;
    cmd!(shell, "x86_64-w64-mingw32-gcc --version").quiet().output().context("it needs MinGW-w64")?;
    Ok(())
}

pub(super) fn cross_build(project: &Project) -> Result<PathBuf> {
    cmd!(project.shell, "cargo build --release --locked --package wadscope --target {TARGET}").run()?;
    Ok(project.target()?.join(TARGET).join("release/wadscope.exe"))
}

/// The program lies at the top of its folder, where people look for it.
pub(super) fn zip(shell: &Shell, program: &Path, architecture: &str, scratch: &Path, output: &Path) -> Result<PathBuf> {
    let name = format!("wadscope-{VERSION}-{architecture}-windows");
    let folder = shell.create_dir(scratch.join(&name))?;
    shell.copy_file(program, folder.join("wadscope.exe"))?;
    copy_documents(shell, &folder)?;
    let file = output.join(format!("{name}.zip"));
    let _inside = shell.push_dir(scratch);
    if cfg!(windows) {
        // Windows's own tar writes zips. Git's, which may come first in the path, does not.
        let tar = PathBuf::from(shell.var("SystemRoot")?).join("System32/tar.exe");
        cmd!(shell, "{tar} -caf {file} {name}").quiet().run()?;
    } else {
        cmd!(shell, "zip --quiet --recurse-paths -X {file} {name}").quiet().run()?;
    }
    Ok(file)
}
