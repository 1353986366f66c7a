//! `cargo xtask dist`: an archive that runs wherever it is unpacked. Linux also builds a Debian package and the zip
//! for Windows.

mod debian;
mod windows;

use std::{
    env::consts::{ARCH, OS},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::project::Project;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Each shell, and where it looks for completions under `share`.
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "bash-completion/completions/wadscope"),
    ("zsh", "zsh/vendor-completions/_wadscope"),
    ("fish", "fish/vendor_completions.d/wadscope.fish"),
];
const MAN_PAGE: &str = "share/man/man1/wadscope.1";
const DOCUMENTS: &str = "share/doc/wadscope";
/// The JPEG encoder's licence asks for this beside every binary.
const NOTICE: &str = "This software is based in part on the work of the Independent JPEG Group.\n";

pub(crate) fn run(project: &Project) -> Result<()> {
    let shell = &project.shell;
    let wadscope = project.build_viewer()?;
    let output = project.target()?.join("dist");
    shell.remove_path(&output)?;
    shell.create_dir(&output)?;
    let scratch = shell.create_temp_dir()?;
    let scratch = scratch.path();
    let announce = |file: PathBuf| println!("{}", file.display());

    if cfg!(windows) {
        return windows::zip(shell, &wadscope, ARCH, scratch, &output).map(announce);
    }
    announce(archive(shell, &wadscope, scratch, &output)?);
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    if cmd!(shell, "dpkg-shlibdeps --version").quiet().output().is_ok() {
        announce(debian::package(shell, &wadscope, scratch, &output)?);
    } else {
        eprintln!("No Debian package is built, since that takes the tools of dpkg-dev.");
    }
    match windows::provide_tools(shell) {
        Ok(()) => announce(windows::zip(shell, &windows::cross_build(project)?, "x86_64", scratch, &output)?),
        Err(error) => eprintln!("No Windows program is built: {error:#}"),
    }
    Ok(())
}

fn copy(shell: &Shell, from: impl AsRef<Path>, to: &Path) -> Result<()> {
    shell.create_dir(to.parent().context("a file needs a folder")?)?;
    Ok(shell.copy_file(from, to)?)
}

fn copy_documents(shell: &Shell, folder: &Path) -> Result<()> {
    let mut waiting = ["README.md", "LICENSE-MIT", "LICENSE-APACHE", "docs"].map(PathBuf::from).to_vec();
    while let Some(document) = waiting.pop() {
        if shell.current_dir().join(&document).is_dir() {
            let entries = shell.read_dir(&document)?;
            waiting.extend(entries.iter().filter_map(|entry| Some(document.join(entry.file_name()?))));
        } else {
            copy(shell, &document, &folder.join(&document))?;
        }
    }
    Ok(shell.write_file(folder.join("NOTICE"), NOTICE)?)
}

/// Lays out `bin` and `share`, as under `/usr`.
fn install(shell: &Shell, wadscope: &Path, prefix: &Path) -> Result<()> {
    copy(shell, wadscope, &prefix.join("bin/wadscope"))?;
    copy(shell, "assets/wadscope.desktop", &prefix.join("share/applications/wadscope.desktop"))?;
    copy(shell, "assets/icon.png", &prefix.join("share/icons/hicolor/128x128/apps/wadscope.png"))?;
    copy_documents(shell, &prefix.join(DOCUMENTS))?;

    let manual = |name: Option<&str>| cmd!(shell, "{wadscope} manual {name...}").quiet().output();
    shell.write_file(prefix.join(MAN_PAGE), manual(None)?.stdout)?;
    for (name, path) in COMPLETIONS {
        shell.write_file(prefix.join("share").join(path), manual(Some(name))?.stdout)?;
    }
    Ok(())
}

fn archive(shell: &Shell, wadscope: &Path, scratch: &Path, output: &Path) -> Result<PathBuf> {
    let name = format!("wadscope-{VERSION}-{ARCH}-{OS}");
    install(shell, wadscope, &scratch.join(&name))?;
    let file = output.join(format!("{name}.tar.gz"));
    let anonymous: &[_] = if cfg!(target_os = "linux") { &["--owner=0", "--group=0"] } else { &[] };
    cmd!(shell, "tar -caf {file} {anonymous...} -C {scratch} {name}").quiet().run()?;
    Ok(file)
}
