//! `cargo xtask assets` and `cargo xtask pictures`, whose work is done by `crates/demo`.

use anyhow::Result;
use xshell::cmd;

use crate::{
    packages::{self, DRIVERS},
    project::Project,
};

pub(crate) fn assets(project: &Project) -> Result<()> {
    Ok(cmd!(project.shell, "cargo run --locked --package wadscope-demo -- assets").run()?)
}

pub(crate) fn pictures(project: &Project) -> Result<()> {
    packages::provide(&project.shell, &[DRIVERS])?;
    let wadscope = project.build_viewer()?;
    Ok(cmd!(project.shell, "cargo run --locked --package wadscope-demo -- pictures {wadscope}").run()?)
}
