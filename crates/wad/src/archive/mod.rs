//! WADs, PK3s, PK7s and folders as one thing: a list of named lumps that are read when asked for.

mod filters;
mod folder;
mod layout;
mod rewrite;
mod seven_zip;
mod source;
mod wad;
mod zip;

use std::{path::Path, sync::Arc};

use rustc_hash::FxHashMap;

pub(crate) use self::filters::Filters;
use self::source::{Blob, Source};
pub use self::wad::write_wad;
use crate::{Check, Error, Game, Name, Problem, error::Cause, limits, map};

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
    Graphics,
    Voxels,
    /// In a folder that means nothing to ZDoom, where only its path finds it.
    Other,
}

#[derive(Clone)]
pub(crate) struct Lump {
    /// In a PK3, the file's name without its folders and last extension.
    pub(crate) name: Name,
    /// Where the lump lies in a PK3, as spelt there.
    pub(crate) path: Option<Arc<str>>,
    pub(crate) namespace: Namespace,
    pub(crate) size: u64,
    /// Above 0 if it came out of a `filter/` folder. Higher ranks load later.
    filter_rank: u8,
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

    pub(crate) fn is_at_top(&self) -> bool {
        !self.label().contains('/')
    }

    /// Only eight characters count, so `textures_old.txt` is a TEXTURES, and `gldefs_old.txt` is no GLDEFS.
    fn is_named(&self, name: &str) -> bool {
        self.name.as_str() == name || (name.len() == Name::LUMP_LENGTH && self.name.starts_with(name))
    }

    fn is_wad(&self) -> bool {
        let extension = self.path.as_deref().and_then(|path| path.rsplit_once('.'));
        extension.is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("wad"))
    }
}

/// One WAD, PK3, PK7 or folder.
#[derive(Clone)]
pub struct Archive {
    pub(crate) label: String,
    /// Those that count for the game.
    pub(crate) lumps: Arc<[Lump]>,
    /// With every `filter/` folder in its place.
    stored: Arc<[Lump]>,
    pub(crate) problems: Vec<Problem>,
}

impl Archive {
    /// Opens a WAD, a ZIP, a 7z file or a folder. It is followed by the WADs that lie at its top.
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
        let magic = blob.read(0, size.min(seven_zip::SIGNATURE.len() as u64));
        let lumps = match magic.map_err(|cause| Error::new(label, cause))?.as_slice() {
            seven_zip::SIGNATURE => seven_zip::members(blob).map(layout::lumps),
            magic if magic.starts_with(ZIP_SIGNATURE) => zip::members(blob).map(layout::lumps),
            _ => wad::directory(blob),
        };
        lumps.and_then(|lumps| Self::with_embedded_wads(label, lumps, size)).map_err(|cause| Error::new(label, cause))
    }

    fn new(label: String, lumps: Vec<Lump>) -> Self {
        let lost = lumps.iter().filter(|lump| matches!(lump.source, Source::Lost)).take(limits::MISTAKES);
        let problems = lost.map(|lump| lump.damaged(source::PAST_THE_END)).collect();
        let stored = lumps.into();
        Self { label, lumps: Filters::DOOM_2.apply(&stored), stored, problems }
    }

    /// `size` is that of the file, which bounds what may come out of it.
    fn with_embedded_wads(label: &str, lumps: Vec<Lump>, size: u64) -> Result<Vec<Self>, Cause> {
        let mut outer = Self::new(label.into(), lumps);
        let mut totals = Totals::of_file(size);
        totals.add(&outer)?;
        let wads = outer.in_zdooms_order(|lump| lump.is_wad() && lump.is_at_top());
        if wads.len() > limits::EMBEDDED_WADS || total_size(wads.iter().copied()) > limits::LUMP_BYTES {
            let count = limits::EMBEDDED_WADS;
            let size = limits::LUMP_BYTES / limits::MEGA;
            return Err(format!("the WADs inside it pass the limit of {count} files and {size} MiB"));
        }
        let mut archives = Vec::new();
        let mut problems = Vec::new();
        for wad in wads {
            match wad.nested_wad() {
                Ok(lumps) => {
                    let inner = Self::new(format!("{label}/{}", wad.label()), lumps);
                    // Its lumps count in its place.
                    totals.bytes -= wad.size;
                    totals.add(&inner)?;
                    archives.push(inner);
                }
                Err(cause) => problems.push(wad.damaged(&cause)),
            }
        }
        outer.problems.extend(problems);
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

    /// ZDoom sorts a PK3's files by path, and leaves a WAD's lumps as they are.
    pub(crate) fn in_zdooms_order(&self, is_wanted: impl Fn(&Lump) -> bool) -> Vec<&Lump> {
        let mut lumps: Vec<_> = self.lumps.iter().filter(|lump| is_wanted(lump)).collect();
        lumps.sort_by_cached_key(|lump| (lump.filter_rank, lump.path.as_deref().map(str::to_ascii_lowercase)));
        lumps
    }

    /// The tables of definitions called `name`. In a PK3 they lie at the top.
    pub(crate) fn definitions(&self, name: &str) -> std::vec::IntoIter<&Lump> {
        self.in_zdooms_order(|lump| lump.is_named(name) && lump.is_at_top()).into_iter()
    }

    /// As [`Self::definitions`], but SRB2 takes them from any folder, in the order that they are stored.
    pub(crate) fn definitions_for(&self, game: Game, name: &str) -> std::vec::IntoIter<&Lump> {
        if game != Game::Srb2 {
            return self.definitions(name);
        }
        let lumps = self.lumps.iter().filter(|lump| lump.namespace != Namespace::Lua && lump.is_named(name));
        lumps.collect::<Vec<_>>().into_iter()
    }

    /// The last binary table called `name`. In a PK3 it lies at the top: `textures/texture1.png` is a picture.
    pub(crate) fn table(&self, name: &str) -> Option<&Lump> {
        self.lumps.iter().rfind(|lump| lump.name.as_str() == name && lump.is_at_top())
    }

    /// One of each name. ZDoom looks only in `maps/` itself, so a copy in a folder below that gives way.
    pub(crate) fn map_wads(&self) -> impl Iterator<Item = &Lump> {
        let wads = || self.in_namespace(Namespace::Maps).filter(|lump| lump.is_wad() && lump.size > 0);
        let depth = |wad: &Lump| wad.label().matches('/').count();
        let mut chosen = FxHashMap::<&Name, &Lump>::default();
        for wad in wads() {
            let best = chosen.entry(&wad.name).or_insert(wad);
            if depth(wad) <= depth(best) {
                *best = wad;
            }
        }
        wads().filter(move |wad| std::ptr::eq(chosen[&wad.name], *wad))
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
        self.bytes = self.bytes.saturating_add(total_size(archive.stored.iter()));
        self.lumps += archive.stored.len();
        self.maps += map::markers(&archive.lumps).count() + archive.map_wads().count();
        let allowed = limits::unpacked_bytes(self.file_size);
        if self.bytes > allowed {
            Err(unpacks_too_far(self.bytes, allowed))
        } else if self.lumps > limits::LUMPS {
            Err(format!("it holds more lumps than the limit of {}", limits::LUMPS))
        } else if self.maps > limits::MAPS {
            Err(format!("it holds more maps than the limit of {}", limits::MAPS))
        } else {
            Ok(())
        }
    }
}

fn unpacks_too_far(bytes: u64, allowed_bytes: u64) -> Cause {
    let size = bytes.div_ceil(limits::MEGA);
    let allowed = allowed_bytes / limits::MEGA;
    format!("it unpacks to {size} MiB, and the limit for a file of its size is {allowed} MiB")
}

fn total_size<'a>(lumps: impl Iterator<Item = &'a Lump>) -> u64 {
    lumps.map(|lump| lump.size).fold(0, u64::saturating_add)
}
