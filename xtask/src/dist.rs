//! `cargo xtask dist`: an archive that runs wherever it is unpacked, and a Debian package.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::{
    packages::{DRIVERS, GAME, WINDOW},
    project::Project,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Each shell, and where it looks for completions under `share`.
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "bash-completion/completions/wadscope"),
    ("zsh", "zsh/vendor-completions/_wadscope"),
    ("fish", "fish/vendor_completions.d/wadscope.fish"),
];
const MAN_PAGE: &str = "share/man/man1/wadscope.1";
const DOCUMENTS: &str = "share/doc/wadscope";

pub(crate) fn run(project: &Project) -> Result<()> {
    let shell = &project.shell;
    let wadscope = project.build_viewer()?;
    let output = project.target()?.join("dist");
    shell.remove_path(&output)?;
    shell.create_dir(&output)?;
    let scratch = shell.create_temp_dir()?;
    println!("{}", archive(shell, &wadscope, scratch.path(), &output)?.display());
    if cmd!(shell, "dpkg-shlibdeps --version").quiet().output().is_ok() {
        println!("{}", debian_package(shell, &wadscope, scratch.path(), &output)?.display());
    } else {
        eprintln!("No Debian package is built, since that takes the tools of dpkg-dev.");
    }
    Ok(())
}

/// Lays out `bin` and `share`, as under `/usr`.
fn install(shell: &Shell, wadscope: &Path, prefix: &Path) -> Result<()> {
    let copy = |from: &Path, to: PathBuf| -> Result<()> {
        shell.create_dir(to.parent().context("a file needs a folder")?)?;
        Ok(shell.copy_file(from, to)?)
    };
    copy(wadscope, prefix.join(format!("bin/wadscope{EXE_SUFFIX}")))?;
    copy("assets/wadscope.desktop".as_ref(), prefix.join("share/applications/wadscope.desktop"))?;
    copy("assets/icon.png".as_ref(), prefix.join("share/icons/hicolor/128x128/apps/wadscope.png"))?;

    let mut documents = ["README.md", "LICENSE-MIT", "LICENSE-APACHE", "docs"].map(PathBuf::from).to_vec();
    while let Some(document) = documents.pop() {
        if shell.current_dir().join(&document).is_dir() {
            documents
                .extend(shell.read_dir(&document)?.iter().filter_map(|entry| Some(document.join(entry.file_name()?))));
        } else {
            copy(&document, prefix.join(DOCUMENTS).join(&document))?;
        }
    }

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
    // Windows's own tar writes zips too, and goes by the file's name.
    let file = output.join(format!("{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" }));
    let anonymous: &[_] = if cfg!(target_os = "linux") { &["--owner=0", "--group=0"] } else { &[] };
    cmd!(shell, "tar -caf {file} {anonymous...} -C {scratch} {name}").quiet().run()?;
    Ok(file)
}

fn debian_package(shell: &Shell, wadscope: &Path, scratch: &Path, output: &Path) -> Result<PathBuf> {
    let root = scratch.join("package");
    let prefix = scratch.join("package/usr");
    install(shell, wadscope, &prefix)?;
    cmd!(shell, "gzip -9n {prefix}/{MAN_PAGE}").quiet().run()?;
    let licence = "wadscope is licensed under the Apache License 2.0 (/usr/share/common-licenses/Apache-2.0)\n\
        or, at your option, the following.";
    shell.write_file(
        prefix.join(DOCUMENTS).join("copyright"),
        format!("{licence}\n\n{}", shell.read_file("LICENSE-MIT")?),
    )?;

    let architecture = cmd!(shell, "dpkg --print-architecture").quiet().read()?;
    let usage = cmd!(shell, "du -sk --apparent-size {prefix}").quiet().read()?;
    let size = usage.split_whitespace().next().context("du gives no size")?;
    let linked = linked_libraries(shell, &root)?;
    let window = WINDOW.join(", ");
    let drivers = DRIVERS.join(", ");
    let game = GAME.join(", ");
    // The drivers are only recommended, since a GPU's maker may supply its own.
    let control = format!(
        "Package: wadscope
Version: {VERSION}
Architecture: {architecture}
Maintainer: The wadscope authors <wadscope@example.invalid>
Installed-Size: {size}
Depends: {linked}, libvulkan1 | libegl1, {window}
Recommends: {drivers}, libwayland-client0, xdg-desktop-portal | zenity
Suggests: {game}
Section: games
Priority: optional
Description: 3D viewer and inspector for Doom-engine maps
 Fly or walk through the maps of a WAD or PK3, click a wall to see how it is
 built, check a map for problems, and export pictures or glTF. It shows
 Risen3D's slopes and the edge textures of Sonic Robo Blast 2.
"
    );
    shell.write_file(root.join("DEBIAN/control"), control)?;
    // Whatever the user's umask is.
    cmd!(shell, "chmod -R u=rwX,go=rX {root}").quiet().run()?;
    let file = output.join(format!("wadscope_{VERSION}_{architecture}.deb"));
    cmd!(shell, "dpkg-deb --root-owner-group --build {root} {file}").quiet().ignore_stdout().run()?;
    Ok(file)
}

/// The packages, with their least versions, of the libraries that the binary links to.
fn linked_libraries(shell: &Shell, root: &Path) -> Result<String> {
    // It insists on running in a source package, on a binary that is in its place.
    shell.create_dir(root.join("DEBIAN"))?;
    let _inside = shell.push_dir(root.with_file_name("source"));
    shell.write_file("debian/control", "")?;
    let variable = cmd!(shell, "dpkg-shlibdeps -O {root}/usr/bin/wadscope").quiet().read()?;
    Ok(variable.strip_prefix("shlibs:Depends=").context("dpkg-shlibdeps names no libraries")?.into())
}
