//! Reading and writing `settings.json`, which several windows share.

use std::{
    fs::{File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::format::{Contents, VERSION};
use crate::export;

/// Another window holds the lock for milliseconds, unless it has been stopped.
const LONGEST_WAIT_FOR_LOCK: Duration = Duration::from_secs(5);
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Store {
    /// As they were last read or written. Changes that could not be saved are here too.
    pub(super) contents: Contents,
    path: Option<PathBuf>,
    /// The user is told of the same trouble once, not at each change.
    last_trouble: Option<String>,
}

/// What a file holds, or how it is damaged.
type Parsed = Result<Contents, serde_json::Error>;

impl Store {
    pub(super) fn at(path: Option<PathBuf>) -> Self {
        Self { contents: Contents::default(), path, last_trouble: None }
    }

    pub(super) fn load(&mut self) -> Result<()> {
        match self.path.as_deref().map(read) {
            Some(Ok(Ok(contents))) => {
                self.contents = contents;
                Ok(())
            }
            _ => self.update(|_| ()),
        }
    }

    /// Makes a change in the file as it is now, so that two windows keep each other's changes. If the file cannot be
    /// used, the change still holds in this window.
    pub(super) fn update(&mut self, change: impl FnOnce(&mut Contents)) -> Result<()> {
        let Some(path) = self.path.clone() else {
            change(&mut self.contents);
            return Ok(());
        };
        let outcome = match Transaction::begin(&path, &self.contents) {
            Ok(transaction) => {
                self.contents = transaction.contents.clone();
                change(&mut self.contents);
                transaction.commit(&self.contents)
            }
            Err(error) => {
                change(&mut self.contents);
                Err(error.context(format!("{} is left untouched, and no settings are saved", path.display())))
            }
        };
        let trouble = outcome.as_ref().err().map(|error| format!("{error:#}"));
        let is_known = trouble == self.last_trouble;
        self.last_trouble = trouble;
        if is_known { Ok(()) } else { outcome }
    }
}

/// The time between reading the file and writing it, in which no other window does either.
struct Transaction<'a> {
    path: &'a Path,
    contents: Contents,
    /// What to tell the user, if the file was damaged and has been set aside.
    damage: Option<anyhow::Error>,
    _lock: File,
}

impl<'a> Transaction<'a> {
    /// `last_known` takes the place of a damaged file.
    fn begin(path: &'a Path, last_known: &Contents) -> Result<Self> {
        let lock = lock(path)?;
        match read(path)? {
            Ok(contents) => Ok(Self { path, contents, damage: None, _lock: lock }),
            Err(cause) => {
                let aside = set_aside(path).context("it is damaged, and cannot be renamed")?;
                let damage = anyhow!("the settings were damaged ({cause}); that file is kept as {}", aside.display());
                Ok(Self { path, contents: last_known.clone(), damage: Some(damage), _lock: lock })
            }
        }
    }

    fn commit(self, contents: &Contents) -> Result<()> {
        if *contents != self.contents || self.damage.is_some() {
            let mut contents = contents.clone();
            contents.version = VERSION;
            export::replace_durably(self.path, |out| Ok(serde_json::to_writer_pretty(out, &contents)?))?;
        }
        self.damage.map_or(Ok(()), Err)
    }
}

/// Fails if the file cannot be read, or is from a later release.
fn read(path: &Path) -> Result<Parsed> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Ok(Contents::default())),
        bytes => bytes?,
    };
    let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
    let json: serde_json::Value = match serde_json::from_slice(text) {
        Ok(json) => json,
        Err(cause) => return Ok(Err(cause)),
    };
    if let Some(version) = json["version"].as_u64() {
        ensure!(version <= VERSION, "it is from a newer wadscope (format {version})");
    }
    Ok(serde_json::from_value(json))
}

/// The settings themselves are replaced by renaming, so the lock is on a file beside them.
fn lock(path: &Path) -> Result<File> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let file = File::options().write(true).create(true).truncate(false).open(path.with_extension("lock"))?;
    let deadline = Instant::now() + LONGEST_WAIT_FOR_LOCK;
    // Any other failure is a file system without locks, where saving is still better than not.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        ensure!(Instant::now() < deadline, "another wadscope keeps it locked");
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(file)
}

/// Renames the file to `settings.damaged-1.json`, or the first such name that is free.
fn set_aside(path: &Path) -> Result<PathBuf> {
    let mut names = (1..10_000).map(|number| path.with_extension(format!("damaged-{number}.json")));
    let Some(aside) = names.find(|name| name.symlink_metadata().is_err()) else { bail!("every name is taken") };
    std::fs::rename(path, &aside)?;
    Ok(aside)
}
