//! The system packages that wadscope needs on Linux, by their Debian names.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Graphics drivers, with a software one for machines without a GPU.
pub(crate) const DRIVERS: &[&str] = &["mesa-vulkan-drivers", "libvulkan1", "libgl1-mesa-dri", "libegl1"];
/// What the window loads at run time under X11.
pub(crate) const WINDOW: &[&str] = &["libxkbcommon-x11-0", "libxcursor1", "libxi6"];
/// A display, and tools to press its keys and photograph it.
pub(crate) const TEST_TOOLS: &[&str] = &["xvfb", "xauth", "xdotool", "imagemagick"];
/// A compiler and a packer for the Windows program.
pub(crate) const WINDOWS_TOOLS: &[&str] = &["gcc-mingw-w64-x86-64-win32", "zip"];
/// The programs that wadscope is timed beside.
pub(crate) const PEERS: &[&str] = &["dsda-doom", "zdbsp"];
/// Real maps.
pub(crate) const GAME: &[&str] = &["freedoom"];

/// Installs the missing packages on Debian and its relatives, and names them all on any other Linux.
pub(crate) fn provide(shell: &Shell, groups: &[&[&str]]) -> Result<()> {
    let wanted = groups.concat();
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    if cmd!(shell, "apt-get --version").quiet().output().is_err() {
        eprintln!("This needs your system's equivalents of these Debian packages: {}", wanted.join(" "));
        return Ok(());
    }
    let listing = "${Package} ${db:Status-Status}\n";
    let missing = missing(&wanted, &cmd!(shell, "dpkg-query --show --showformat {listing}").quiet().read()?);
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing.join(" ");
    eprintln!("These system packages are missing: {names}");
    if !may_install("Install them with apt-get?")? {
        eprintln!("Going on without them.");
        return Ok(());
    }
    install(shell, &missing).with_context(|| format!("install these packages and try again: {names}"))
}

/// Asks the person at the terminal. With nobody there, as in CI, the answer is yes.
pub(crate) fn may_install(question: &str) -> Result<bool> {
    if !io::stdin().is_terminal() {
        eprintln!("Installing.");
        return Ok(true);
    }
    eprint!("{question} [Y/n] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(is_yes(&answer))
}

/// Enter alone agrees. The end of the input, which has no line end, does not.
fn is_yes(line: &str) -> bool {
    !line.is_empty() && ["", "y", "yes"].contains(&line.trim().to_lowercase().as_str())
}

fn missing<'a>(wanted: &[&'a str], listing: &str) -> Vec<&'a str> {
    let is_installed = |name| listing.lines().any(|line| line.split_once(' ') == Some((name, "installed")));
    wanted.iter().copied().filter(|name| !is_installed(name)).collect()
}

fn install(shell: &Shell, packages: &[&str]) -> Result<()> {
    let sudo = (cmd!(shell, "id -u").quiet().read()? != "0").then_some("sudo");
    // One unreachable source fails the update, though the others may have all that is needed.
    cmd!(shell, "env {sudo...} apt-get update").ignore_status().run()?;
    let apt_get = cmd!(shell, "env {sudo...} env DEBIAN_FRONTEND=noninteractive apt-get");
    Ok(apt_get.args(["install", "--yes", "--no-install-recommends"]).args(packages).run()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_enter_or_yes_agrees() {
        assert_eq!(["\n", "y\n", "Yes\r\n"].map(is_yes), [true; 3]);
        assert_eq!(["", "n\n", "why\n"].map(is_yes), [false; 3]);
    }

    #[test]
    fn a_removed_or_unlisted_package_is_missing() {
        let listing = "xvfb installed\nxauth config-files\nlibxi6-dbg installed\n";
        assert_eq!(missing(&["xvfb", "xauth", "libxi6"], listing), ["xauth", "libxi6"]);
    }
}
