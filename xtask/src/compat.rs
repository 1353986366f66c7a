//! `cargo xtask compat`: no public item of the released library crates has broken.
//!
//! `crates/viewer/tests/released.rs` does the same for the commands, as one of the tests.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::{packages::may_install, project::Project};

const RELEASE: &str = "ec23c3e";

pub(crate) fn run(project: &Project) -> Result<()> {
    let shell = &project.shell;
    let has_release = cmd!(shell, "git cat-file -e {RELEASE}").quiet().ignore_stderr().run().is_ok();
    ensure!(has_release, "this checkout lacks commit {RELEASE}; fetch the history with `git fetch --unshallow`");
    if cmd!(shell, "cargo semver-checks --version").quiet().output().is_err() {
        eprintln!("cargo-semver-checks is missing.");
        ensure!(may_install("Install it with cargo?")?, "install it with `cargo install --locked cargo-semver-checks`");
        cmd!(shell, "cargo install --locked cargo-semver-checks").run()?;
    }
    let packages = released_libraries(project)?.into_iter().map(|name| format!("--package={name}"));
    // A minor release may add and deprecate, but not break.
    Ok(cmd!(shell, "cargo semver-checks {packages...} --baseline-rev {RELEASE} --release-type minor").run()?)
}

/// Taken from the release, so that a crate which is gone fails the check and a new one is left out.
fn released_libraries(project: &Project) -> Result<Vec<String>> {
    let shell = &project.shell;
    let files = cmd!(shell, "git ls-tree -r --name-only {RELEASE} crates").quiet().read()?;
    let folders = files.lines().filter_map(|file| file.strip_prefix("crates/")?.strip_suffix("/src/lib.rs"));
    Ok(folders.map(|folder| format!("wadscope-{folder}")).collect())
}
