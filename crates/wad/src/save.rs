//! A copy of the file that holds a map, with the map's changes in it.

use crate::{Error, Map, MapEntry, Stack, archive::Lump, error::Cause, map::patched_lumps};

impl Stack {
    /// The WAD or PK3 that holds a map, with each field that differs in `edited` written over. For a map in a folder,
    /// that is the WAD in the folder. Every other byte of every lump stays.
    ///
    /// `edited` is the map as it was read from `entry`, with fields changed. A value that its format cannot hold is an
    /// error that names the field.
    pub fn copy_with_changes(&self, entry: &MapEntry, edited: &Map) -> Result<Vec<u8>, Error> {
        let copy = || -> Result<_, Cause> {
            let lumps = entry.lumps()?;
            let replacements = patched_lumps(&lumps, edited)?;
            let inner = lumps.first().ok_or("it has no lumps")?.container_with(entry.name(), &replacements)?;
            match self.packed_wad_of(entry) {
                Some(wad) if replacements.is_empty() => wad.container_with(entry.name(), &[]),
                Some(wad) => wad.container_with(entry.name(), &[(wad, inner)]),
                None => Ok(inner),
            }
        };
        copy().map_err(|cause| Error::new(entry.file(), format!("map {}: {cause}", entry.name())))
    }

    /// The WAD that holds a map, with `converted` in its place. That is a map from [`Map::to_udmf`].
    pub fn copy_with_udmf(&self, entry: &MapEntry, converted: &Map) -> Result<Vec<u8>, Error> {
        let copy = || -> Result<_, Cause> {
            let lumps = entry.lumps()?;
            let first = lumps.first().ok_or("it has no lumps")?;
            first.wad_with_textmap(entry.name(), lumps.len(), converted.textmap().as_bytes())
        };
        copy().map_err(|cause| Error::new(entry.file(), format!("map {}: {cause}", entry.name())))
    }

    /// Whether the map's WAD is a member of a PK3.
    pub fn is_in_archive(&self, entry: &MapEntry) -> bool {
        self.packed_wad_of(entry).is_some()
    }

    /// The member of an archive that the map's WAD is, if it is one.
    fn packed_wad_of(&self, entry: &MapEntry) -> Option<&Lump> {
        let wad = self.archives.iter().rev().find_map(|archive| {
            let path = entry.file().strip_prefix(archive.label())?.strip_prefix('/')?;
            archive.lumps.iter().find(|lump| lump.path.as_deref() == Some(path))
        });
        wad.filter(|wad| !wad.is_loose_file())
    }
}
