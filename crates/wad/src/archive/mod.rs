//! WADs, PK3s and folders as one thing: a list of named lumps that are read when asked for.

mod folder;
mod layout;
mod rewrite;
mod source;
mod wad;
mod zip;

use std::{path::Path, sync::Arc};

use self::source::{Blob, Source};
pub use self::wad::write_wad;
use crate::{Check, Error, Name, Problem, error::Cause, limits, map};

pub(crate) const DAMAGED: Check = Check::warning("damaged-lump");
const ZIP_SIGNATURE: &[u8] = b"PK";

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
    Acs,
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

    /// The bytes of a picture or script.
    pub(crate) fn read(&self) -> Result<Vec<u8>, Cause> {
        self.read_up_to(limits::SMALL_LUMP_BYTES)
    }

    pub(crate) fn read_up_to(&self, limit: u64) -> Result<Vec<u8>, Cause> {
        if self.size > limit {
            return Err(format!(
                "it holds {} MiB, and the limit is {} MiB",
                self.size / limits::MEGA,
                limit / limits::MEGA
            ));
        }
        self.source.read(self.size).map_err(|error| error.to_string())
    }

    /// The bytes of a table of definitions. A failure costs only this lump.
    pub(crate) fn read_or_report(&self, problems: &mut Vec<Problem>) -> Option<Vec<u8>> {
        self.read_up_to(limits::TEXT_BYTES).map_err(|cause| problems.push(self.damaged(&cause))).ok()
    }

    pub(crate) fn damaged(&self, cause: &str) -> Problem {
        DAMAGED.found(format!("{} cannot be read: {cause}", self.label()))
    }

    /// The lumps of the WAD that this lump is.
    pub(crate) fn nested_wad(&self) -> Result<Vec<Lump>, Cause> {
        let blob = match &self.source {
            Source::Whole(blob) => blob.clone(),
            _ => Blob::memory(self.read_up_to(limits::LUMP_BYTES)?),
        };
        wad::directory(&blob)
    }

    fn is_at_top(&self) -> bool {
        !self.label().contains('/')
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
    ///
    /// No file stays open. Once one has changed, its lumps can no longer be read, and it has to be opened again.
    pub fn open(path: &Path) -> Result<Vec<Self>, Error> {
        let label = path.display().to_string();
        let failed = |cause: std::io::Error| Error::new(&label, cause);
        let metadata = path.metadata().map_err(failed)?;
        if metadata.is_dir() {
            let in_folder = |members: Vec<layout::Member>| {
                let size = members.iter().map(|member| member.size).fold(0, u64::saturating_add);
                Self::with_embedded_wads(&label, layout::lumps(members), size)
            };
            return folder::members(path).and_then(in_folder).map_err(|cause| Error::new(&label, cause));
        }
        if !metadata.is_file() {
            return Err(Error::new(&label, "not a regular file"));
        }
        Self::from_blob(&label, &Blob::file(path, &metadata).map_err(failed)?)
    }

    /// As [`Self::open`], for a file in memory; `label` names it in messages.
    pub fn from_bytes(label: &str, bytes: impl Into<std::borrow::Cow<'static, [u8]>>) -> Result<Vec<Self>, Error> {
        Self::from_blob(label, &Blob::memory(bytes))
    }

    fn from_blob(label: &str, blob: &Blob) -> Result<Vec<Self>, Error> {
        let size = blob.size();
        let magic = blob.read(0, size.min(ZIP_SIGNATURE.len() as u64)).map_err(|cause| Error::new(label, cause))?;
        let lumps = if magic == ZIP_SIGNATURE { zip::members(blob).map(layout::lumps) } else { wad::directory(blob) };
        lumps.and_then(|lumps| Self::with_embedded_wads(label, lumps, size)).map_err(|cause| Error::new(label, cause))
    }

    /// `size` is that of the file, which bounds what may come out of it.
    fn with_embedded_wads(label: &str, lumps: Vec<Lump>, size: u64) -> Result<Vec<Self>, Cause> {
        let mut outer = Self { label: label.into(), lumps: lumps.into(), problems: Vec::new() };
        let mut totals = Totals::of_file(size);
        totals.add(&outer)?;
        let wads: Vec<_> = outer.lumps.iter().filter(|lump| lump.is_wad() && lump.is_at_top()).collect();
        if wads.len() > limits::EMBEDDED_WADS || total_size(wads.iter().copied()) > limits::LUMP_BYTES {
            let count = limits::EMBEDDED_WADS;
            let size = limits::LUMP_BYTES / limits::MEGA;
            return Err(format!("the WADs inside it pass the limit of {count} files and {size} MiB"));
        }
        let mut archives = Vec::new();
        for wad in wads {
            match wad.nested_wad() {
                Ok(lumps) => {
                    let label = format!("{label}/{}", wad.label());
                    let inner = Self { label, lumps: lumps.into(), problems: Vec::new() };
                    // Its lumps count in its place.
                    totals.bytes -= wad.size;
                    totals.add(&inner)?;
                    archives.push(inner);
                }
                Err(cause) => outer.problems.push(wad.damaged(&cause)),
            }
        }
        archives.insert(0, outer);
        Ok(archives)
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

    /// The last binary table called `name`. In a PK3 it lies at the top: `textures/texture1.png` is a picture.
    pub(crate) fn table(&self, name: &str) -> Option<&Lump> {
        self.lumps.iter().rfind(|lump| lump.name.as_str() == name && lump.is_at_top())
    }

    pub(crate) fn map_wads(&self) -> impl Iterator<Item = &Lump> {
        self.in_namespace(Namespace::Maps).filter(|lump| lump.is_wad() && lump.size > 0)
    }
}

/// What has come out of one file so far.
struct Totals {
    file_size: u64,
    bytes: u64,
    lumps: usize,
    maps: usize,
}

impl Totals {
    fn of_file(file_size: u64) -> Self {
        Self { file_size, bytes: 0, lumps: 0, maps: 0 }
    }

    fn add(&mut self, archive: &Archive) -> Result<(), Cause> {
        self.bytes = self.bytes.saturating_add(total_size(archive.lumps.iter()));
        self.lumps += archive.lumps.len();
        self.maps += map::markers(&archive.lumps).count() + archive.map_wads().count();
        let allowed = limits::unpacked_bytes(self.file_size);
        if self.bytes > allowed {
            let size = self.bytes.div_ceil(limits::MEGA);
            let allowed = allowed / limits::MEGA;
            Err(format!("it unpacks to {size} MiB, and the limit for a file of its size is {allowed} MiB"))
        } else if self.lumps > limits::LUMPS {
            Err(format!("it holds more lumps than the limit of {}", limits::LUMPS))
        } else if self.maps > limits::MAPS {
            Err(format!("it holds more maps than the limit of {}", limits::MAPS))
        } else {
            Ok(())
        }
    }
}

fn total_size<'a>(lumps: impl Iterator<Item = &'a Lump>) -> u64 {
    lumps.map(|lump| lump.size).fold(0, u64::saturating_add)
}
