//! `cargo xtask test`: all that CI runs.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::{
    packages::{self, DRIVERS, GAME, TEST_TOOLS, WINDOW},
    project::Project,
};

pub(crate) fn run(Project { shell }: &Project) -> Result<()> {
    for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        let is_there = cmd!(shell, "cargo {command} --version").quiet().output().is_ok();
        ensure!(is_there, "`cargo {command}` is missing; install it with `rustup component add {component}`");
    }
    packages::provide(shell, &[DRIVERS, WINDOW, TEST_TOOLS, GAME])?;

    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    // The window tests get a display of their own, even on a desktop, where they would fight the user for the pointer.
    // It must not reset each time that xdotool leaves, or it drops a window that is just connecting.
    let cargo = if cfg!(target_os = "linux") {
        cmd!(shell, "xvfb-run -a -s '-screen 0 1280x720x24 -noreset' cargo").env_remove("WAYLAND_DISPLAY")
    } else {
        cmd!(shell, "cargo")
    };
    Ok(cargo.args(["test", "--workspace", "--locked", "--no-fail-fast"]).run()?)
}
