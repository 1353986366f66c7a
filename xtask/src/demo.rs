//! `cargo xtask demo`: from a fresh clone to the demo on the screen.

use anyhow::Result;
use xshell::cmd;

use crate::{
    packages::{self, DRIVERS, WINDOW},
    project::Project,
};

pub(crate) fn run(project: &Project) -> Result<()> {
    let shell = &project.shell;
    packages::provide(shell, &[DRIVERS, WINDOW])?;
    let wadscope = project.build_viewer()?;
    let is_set = |name| shell.var_os(name).is_some_and(|value| !value.is_empty());
    if !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        return Ok(cmd!(shell, "{wadscope}").run()?);
    }
    let picture = project.target()?.join("demo.png");
    cmd!(shell, "{wadscope} shot -o {picture}").run()?;
    println!("There is no display, so a picture of the demo is in {}", picture.display());
    Ok(())
}
