//! Writing files. A write either completes or changes nothing.

mod gltf;
mod picture;

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

pub(crate) use self::{
    gltf::write_glb,
    picture::{Caption, write_png},
};

/// Refuses an output that is one of the inputs.
pub(crate) fn guard_inputs<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let Ok(real) = output.canonicalize() else { return Ok(()) };
    if inputs.into_iter().any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
        bail!("{}: this is one of the files being read, and wadscope never writes to those", output.display());
    }
    Ok(())
}

/// A name from a map as part of a file's name: it can hold no folder and no surprise.
pub(crate) fn file_stem(name: &str) -> String {
    let stem: String = name.chars().take(64).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if stem.is_empty() { "map".into() } else { stem }
}

fn fill(file: &mut File, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut writer = BufWriter::new(file);
    write(&mut writer)?;
    Ok(writer.flush()?)
}

fn draft(folder: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<NamedTempFile> {
    // The crate's own way of opening would leave the file readable by its owner alone.
    let mut draft = tempfile::Builder::new().prefix(".wadscope-").make_in(folder, |path| File::create_new(path))?;
    fill(draft.as_file_mut(), write)?;
    Ok(draft)
}

/// Writes beside `path` and then renames, so that a failure leaves no part of a file and spoils no older one.
pub(crate) fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || {
        // A device or a pipe cannot be replaced, and has nothing to spoil.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return fill(&mut File::options().write(true).open(path)?, write);
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().filter(|folder| folder.is_dir()).context("its folder does not exist")?;
        draft(folder, write)?.persist(&target).map_err(|failure| failure.error)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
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
        let mut draft = draft(folder, write)?;
        for path in (1..1_000_000).map(|number| folder.join(format!("{stem}-{number:03}.{extension}"))) {
            match draft.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(failure) if failure.error.kind() == std::io::ErrorKind::AlreadyExists => draft = failure.file,
                Err(failure) => return Err(failure.error.into()),
            }
        }
        bail!("every name is taken")
    };
    attempt().with_context(|| format!("cannot write in {}", folder.display()))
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
        let (first, second) = (save("first"), save("second"));
        assert!(second.ends_with("MAP01-002.png"));
        assert_eq!(std::fs::read(first).unwrap(), b"first");
    }

    #[test]
    fn a_map_name_cannot_leave_its_folder() {
        assert_eq!(file_stem("../E1\\M1\n"), "___E1_M1_");
    }
}
