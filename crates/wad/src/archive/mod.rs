//! WADs, PK3s and folders as one thing: a list of named lumps that are read when asked for.

mod folder;
mod layout;
mod source;
mod wad;
mod zip;

use std::{fs::File, path::Path, sync::Arc};

use self::source::{Blob, Source};
pub use self::wad::write_wad;
use crate::{Check, Error, Name, Problem, error::Cause, limits};

pub(crate) const DAMAGED: Check = Check::warning("damaged-lump");

/// What a lump is for, as told by its folder or by the markers around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Namespace {
    Global,
    Flats,
    Textures,
    Patches,
    Sprites,
    HiRes,
    Colormaps,
    Maps,
    Soc,
    Lua,
    Sounds,
}

#[derive(Clone)]
pub(crate) struct Lump {
    /// In a PK3, the file's name without its folders and last extension.
    pub(crate) name: Name,
    /// Where the lump lies in a PK3, as spelt there.
    pub(crate) path: Option<Arc<str>>,
    pub(crate) namespace: Namespace,
    pub(crate) size: u64,
    source: Source,
}

impl Lump {
    pub(crate) fn label(&self) -> &str {
        self.path.as_deref().unwrap_or(&self.name)
    }

    /// The bytes of a picture, script or table of definitions.
    pub(crate) fn read(&self) -> Result<Vec<u8>, Cause> {
        self.read_up_to(limits::SMALL_LUMP_BYTES)
    }

    pub(crate) fn read_up_to(&self, limit: u64) -> Result<Vec<u8>, Cause> {
        if self.size > limit {
            return Err(format!("it holds {} MiB, and the limit is {} MiB", self.size >> 20, limit >> 20));
        }
        self.source.read(self.size).map_err(|error| error.to_string())
    }

    /// As [`Self::read`], where a failure costs only this lump.
    pub(crate) fn read_or_report(&self, problems: &mut Vec<Problem>) -> Option<Vec<u8>> {
        self.read().map_err(|cause| problems.push(self.damaged(&cause))).ok()
    }

    pub(crate) fn damaged(&self, cause: &str) -> Problem {
        DAMAGED.found(format!("{} cannot be read: {cause}", self.label()))
    }

    /// The lumps of the WAD that this lump is.
    pub(crate) fn nested_wad(&self) -> Result<Vec<Lump>, Cause> {
        let blob = match &self.source {
            Source::Path(path) => Blob::file(File::open(path).map_err(|error| error.to_string())?),
            _ => Blob::Memory(self.read_up_to(limits::LUMP_BYTES)?.into()),
        };
        wad::directory(&Arc::new(blob), self.size)
    }

    fn is_wad(&self) -> bool {
        let extension = self.path.as_deref().and_then(|path| path.rsplit_once('.'));
        extension.is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("wad"))
    }
}

/// One WAD, PK3 or folder.
#[derive(Clone)]
pub struct Archive {
    pub(crate) label: String,
    pub(crate) lumps: Arc<[Lump]>,
    pub(crate) problems: Vec<Problem>,
}

impl Archive {
    /// Opens a WAD, a ZIP or a folder. A ZIP or folder is followed by the WADs that lie at its top.
    pub fn open(path: &Path) -> Result<Vec<Self>, Error> {
        let label = path.display().to_string();
        let failed = |cause: std::io::Error| Error::new(&label, cause);
        let metadata = path.metadata().map_err(failed)?;
        if metadata.is_dir() {
            return Self::with_embedded_wads(&label, folder::members(path));
        }
        if !metadata.is_file() {
            return Err(Error::new(&label, "not a regular file"));
        }
        Self::from_blob(&label, Blob::file(File::open(path).map_err(failed)?), metadata.len())
    }

    /// As [`Self::open`], for a file in memory; `label` names it in messages.
    pub fn from_bytes(label: &str, bytes: impl Into<std::borrow::Cow<'static, [u8]>>) -> Result<Vec<Self>, Error> {
        let bytes = bytes.into();
        let size = bytes.len() as u64;
        Self::from_blob(label, Blob::Memory(bytes), size)
    }

    fn from_blob(label: &str, blob: Blob, size: u64) -> Result<Vec<Self>, Error> {
        let blob = Arc::new(blob);
        let magic = blob.read(0, size.min(4)).map_err(|cause| Error::new(label, cause))?;
        if magic.starts_with(b"PK") {
            return Self::with_embedded_wads(label, zip::members(blob, size));
        }
        let lumps = wad::directory(&blob, size).map_err(|cause| Error::new(label, cause))?;
        Ok(vec![Self { label: label.into(), lumps: lumps.into(), problems: Vec::new() }])
    }

    fn with_embedded_wads(label: &str, members: Result<Vec<layout::Member>, Cause>) -> Result<Vec<Self>, Error> {
        let lumps = layout::lumps(members.map_err(|cause| Error::new(label, cause))?);
        let (mut embedded, mut problems) = (Vec::new(), Vec::new());
        let mut budget = limits::LUMP_BYTES;
        for lump in lumps.iter().filter(|lump| lump.is_wad() && !lump.label().contains('/')) {
            budget = budget.checked_sub(lump.size).ok_or_else(|| {
                Error::new(label, format!("the WADs inside it pass the limit of {} MiB", limits::LUMP_BYTES >> 20))
            })?;
            match lump.nested_wad() {
                Ok(inner) => embedded.push(Self {
                    label: format!("{label}/{}", lump.label()),
                    lumps: inner.into(),
                    problems: Vec::new(),
                }),
                Err(cause) => problems.push(lump.damaged(&cause)),
            }
        }
        embedded.insert(0, Self { label: label.into(), lumps: lumps.into(), problems });
        Ok(embedded)
    }

    /// The path that it was opened by.
    pub fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn in_namespace(&self, namespace: Namespace) -> impl DoubleEndedIterator<Item = &Lump> {
        self.lumps.iter().filter(move |lump| lump.namespace == namespace)
    }

    /// The tables of definitions called `name`: `TEXTURES`, `textures.txt` and `TEXTURES.a.b` alike, in any folder.
    pub(crate) fn definitions<'a>(&'a self, name: &'a str) -> impl DoubleEndedIterator<Item = &'a Lump> {
        self.lumps.iter().filter(move |lump| {
            lump.namespace != Namespace::Lua
                && lump.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    }

    pub(crate) fn map_wads(&self) -> impl Iterator<Item = &Lump> {
        self.in_namespace(Namespace::Maps).filter(|lump| lump.is_wad() && lump.size > 0)
    }
}
