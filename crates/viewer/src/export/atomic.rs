//! Files are written beside their place and then renamed, so that a failure leaves no part of one and spoils no older
//! one.

use std::{
    fs::File,
    io::{BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

#[derive(PartialEq)]
enum Durability {
    /// The system writes it out when it likes.
    Cached,
    /// It is on the disk before it takes the older file's place.
    Synced,
}

/// Replaces whatever is at `path`, and keeps its permissions.
pub(super) fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    write_and_rename(path, Durability::Cached, write).with_context(|| format!("cannot write {}", path.display()))
}

/// For a file that cannot be made again: after a power cut it is either the old one or the new.
pub(crate) fn replace_durably(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    write_and_rename(path, Durability::Synced, write).with_context(|| format!("cannot write {}", path.display()))
}

fn write_and_rename(
    path: &Path,
    durability: Durability,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let older = path.metadata().ok();
    // A device or a pipe cannot be replaced.
    if older.as_ref().is_some_and(|older| !older.is_file()) {
        return fill(&mut File::options().write(true).open(path)?, write);
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().filter(|folder| folder.is_dir()).context("its folder does not exist")?;
    let mut temporary = temporary_in(folder)?;
    if let Some(older) = older {
        // Some file systems have no permissions to set.
        _ = temporary.as_file().set_permissions(older.permissions());
    }
    fill(temporary.as_file_mut(), write)?;
    if durability == Durability::Synced {
        temporary.as_file().sync_all()?;
    }
    temporary.persist(&target).map_err(|failure| failure.error)?;
    if durability == Durability::Synced {
        // This makes the new name last. Windows cannot open a folder so, and need not.
        _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

/// Writes `stem-001.extension` in `folder`, or the first such name that is free.
pub(crate) fn create_numbered(
    folder: &Path,
    stem: &str,
    extension: &str,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<PathBuf> {
    let attempt = || {
        std::fs::create_dir_all(folder)?;
        let mut temporary = temporary_in(folder)?;
        fill(temporary.as_file_mut(), write)?;
        for number in 1..1_000_000 {
            let path = folder.join(format!("{stem}-{number:03}.{extension}"));
            match temporary.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => temporary = failure.file,
                Err(failure) => return Err(failure.error.into()),
            }
        }
        bail!("every name is taken")
    };
    attempt().with_context(|| format!("cannot write in {}", folder.display()))
}

fn temporary_in(folder: &Path) -> Result<NamedTempFile> {
    // The crate's own way of opening would leave the file readable by its owner alone.
    Ok(tempfile::Builder::new().prefix(".wadscope-").make_in(folder, |path| File::create_new(path))?)
}

fn fill(file: &mut File, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut writer = BufWriter::new(file);
    write(&mut writer)?;
    Ok(writer.flush()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_older_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.png");
        std::fs::write(&path, "old").unwrap();
        let failed = replace(&path, |out| {
            out.write_all(&[0; 100_000])?;
            bail!("the disk is full")
        });
        assert!(format!("{:#}", failed.unwrap_err()).ends_with("old.png: the disk is full"));
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn numbered_files_never_overwrite() {
        let folder = tempfile::tempdir().unwrap();
        let save = |text: &str| {
            create_numbered(folder.path(), "MAP01", "png", |out| Ok(out.write_all(text.as_bytes())?)).unwrap()
        };
        let first = save("first");
        let second = save("second");
        assert!(second.ends_with("MAP01-002.png"));
        assert_eq!(std::fs::read(first).unwrap(), b"first");
    }
}
