//! The Debian package.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::{DOCUMENTS, MAN_PAGE, NOTICE, VERSION, install};
use crate::packages::{DRIVERS, GAME, WINDOW};

pub(super) fn package(shell: &Shell, wadscope: &Path, scratch: &Path, output: &Path) -> Result<PathBuf> {
    let root = scratch.join("package");
    let prefix = scratch.join("package/usr");
    install(shell, wadscope, &prefix)?;
    cmd!(shell, "gzip -9n {prefix}/{MAN_PAGE}").quiet().run()?;
    let licence = "wadscope is licensed under the Apache License 2.0 (/usr/share/common-licenses/Apache-2.0)\n\
        or, at your option, the following.";
    shell.write_file(
        prefix.join(DOCUMENTS).join("copyright"),
        format!("{licence}\n\n{}\n{NOTICE}", shell.read_file("LICENSE-MIT")?),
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
