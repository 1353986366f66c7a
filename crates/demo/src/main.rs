//! Makes the files that are committed though generated. `cargo xtask assets` and `cargo xtask pictures` run this.

mod art;
mod assets;
mod indexed;
mod maps;
mod pictures;
mod plan;
#[cfg(test)]
mod tests;

use std::{env, path::Path};

use anyhow::{Result, bail};
use xshell::Shell;

fn main() -> Result<()> {
    let shell = checkout()?;
    match env::args_os().skip(1).collect::<Vec<_>>().as_slice() {
        [chore] if chore == "assets" => assets::write(&shell),
        [chore, wadscope] if chore == "pictures" => pictures::redraw(&shell, Path::new(wadscope)),
        _ => bail!("run `cargo xtask assets` or `cargo xtask pictures`"),
    }
}

/// A shell in the checkout's root.
fn checkout() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    Ok(shell)
}
