//! A copy of a file in which some lumps have other bytes. All else in it stays as it is.

use std::{
    io::{self, Write},
    ops::Range,
};

use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Blob, Lump, Source, source::Cursor};
use crate::{Name, bytes::Reader, error::Cause, map::holds_geometry};

/// Where a WAD's header has the number of lumps, and the directory's offset.
const COUNT_AT: usize = 4;
const DIRECTORY_AT: usize = 8;
const HEADER_SIZE: usize = 12;
const ENTRY_SIZE: usize = 16;

pub(crate) type Replacement<'a> = (&'a Lump, Vec<u8>);

impl Lump {
    pub(crate) fn with_bytes(&self, bytes: Vec<u8>) -> Self {
        Self { size: bytes.len() as u64, source: Source::Whole(Blob::memory(bytes)), ..self.clone() }
    }

    /// Whether it is a file of its own, in a folder.
    pub(crate) fn is_loose_file(&self) -> bool {
        matches!(self.source, Source::Whole(_))
    }

    /// A copy of the WAD or ZIP that this lump lies in. The lumps to replace lie there too, and belong to the map
    /// called `map`.
    pub(crate) fn container_with(&self, map: &Name, replacements: &[Replacement]) -> Result<Vec<u8>, Cause> {
        match &self.source {
            Source::Slice { blob, .. } => {
                let mut wad = blob.read(0, blob.size()).map_err(|error| error.to_string())?;
                let indices = directory_indices(&wad, map, replacements)?;
                for (index, (_, bytes)) in indices.into_iter().zip(replacements) {
                    replace_in_wad(&mut wad, index, bytes)?;
                }
                Ok(wad)
            }
            Source::Packed { zip, .. } => {
                zip_with(ZipArchive::clone(zip), replacements).map_err(|error| error.to_string())
            }
            _ => Err("only a map in a WAD, or in a PK3 or ZIP, can be saved".into()),
        }
    }

    /// A copy of the WAD that this lump lies in, with a TEXTMAP for the `count` lumps of the map that it starts.
    /// The map's scripts and dialogue stay.
    pub(crate) fn wad_with_textmap(&self, map: &Name, count: usize, textmap: &[u8]) -> Result<Vec<u8>, Cause> {
        let Source::Slice { .. } = self.source else { return Err("it is not in a WAD".into()) };
        let wad = self.container_with(map, &[])?;
        let first = directory_indices(&wad, map, &[(self, Vec::new())])?[0];
        let entries = Directory::of(&wad)?.entries;
        // Empty lumps may have any offset.
        let mut lumps: Vec<_> =
            entries.iter().map(|(name, place)| (name.as_str(), wad.get(place.clone()).unwrap_or_default())).collect();
        let is_left_over = |(name, _): &&(&str, _)| *name == "ENDMAP" || name.starts_with("GL_");
        let end = first + count + lumps.iter().skip(first + count).take_while(is_left_over).count();
        let replaced = first..end.min(lumps.len());
        let kept = lumps[replaced.clone()].iter().copied().filter(|(name, _)| !holds_geometry(name));
        let fresh: Vec<_> = [("TEXTMAP", textmap)].into_iter().chain(kept).chain([("ENDMAP", &[][..])]).collect();
        lumps.splice(replaced, fresh);
        // A WAD under `maps/` is named by its file, whatever its marker says.
        lumps[first.saturating_sub(1)].0 = map;
        Ok(super::write_wad(&lumps))
    }
}

struct Directory {
    place: Range<usize>,
    entries: Vec<(Name, Range<usize>)>,
}

impl Directory {
    fn of(wad: &[u8]) -> Result<Self, Cause> {
        let read = || {
            let count = Reader::at(wad, COUNT_AT)?.u32()? as usize;
            let start = Reader::at(wad, DIRECTORY_AT)?.u32()? as usize;
            let mut reader = Reader::at(wad, start)?;
            let entry = |_| {
                let offset = reader.u32()? as usize;
                let size = reader.u32()? as usize;
                Some((reader.name()?, offset..offset + size))
            };
            Some(Self {
                place: start..start + count * ENTRY_SIZE,
                entries: (0..count).map(entry).collect::<Option<_>>()?,
            })
        };
        read().ok_or_else(|| "its directory is damaged".into())
    }
}

/// Packers let equal lumps of several maps share their bytes, so the search starts at the map's own marker.
fn directory_indices(wad: &[u8], map: &Name, replacements: &[Replacement]) -> Result<Vec<usize>, Cause> {
    let entries = Directory::of(wad)?.entries;
    let marker = entries.iter().position(|(name, _)| name == map).unwrap_or(0);
    let index_of = |(lump, _): &Replacement| {
        let Source::Slice { offset, .. } = lump.source else { return None };
        let entry = (lump.name.clone(), offset as usize..(offset + lump.size) as usize);
        (marker..entries.len()).chain(0..marker).find(|index| entries[*index] == entry)
    };
    replacements.iter().map(index_of).collect::<Option<_>>().ok_or_else(|| "its directory has changed".into())
}

/// The new bytes take the place of the old, and what follows moves up. Bytes that something else shares must stay, so
/// then the new ones go to the end of the file.
fn replace_in_wad(wad: &mut Vec<u8>, index: usize, bytes: &[u8]) -> Result<(), Cause> {
    let Directory { place: directory, entries } = Directory::of(wad)?;
    let old = entries[index].1.clone();
    let others = entries.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, (_, place))| place.clone());
    let overlaps = |place: Range<usize>| place.start.max(old.start) < place.end.min(old.end);
    let is_shared = others.chain([directory.clone(), 0..HEADER_SIZE]).any(overlaps);
    let replaced = if is_shared { wad.len()..wad.len() } else { old };

    let length_before = wad.len();
    wad.splice(replaced.clone(), bytes.iter().copied());
    u32::try_from(wad.len()).or(Err("a WAD holds at most 4 GiB"))?;
    // The offset of an empty lump may be rubbish, and then stays so.
    let follows = |offset: usize| !is_shared && (replaced.end..=length_before).contains(&offset);
    let moved = |offset: usize| if follows(offset) { offset - replaced.len() + bytes.len() } else { offset };
    let mut write = |at: usize, number: usize| wad[at..at + 4].copy_from_slice(&(number as u32).to_le_bytes());
    let start = moved(directory.start);
    write(DIRECTORY_AT, start);
    for (other, (_, place)) in entries.iter().enumerate() {
        write(start + other * ENTRY_SIZE, moved(place.start));
    }
    write(start + index * ENTRY_SIZE, replaced.start);
    write(start + index * ENTRY_SIZE + 4, bytes.len());
    Ok(())
}

/// The other members are copied as they are packed, with their dates and in their order.
fn zip_with(mut zip: ZipArchive<Cursor>, replacements: &[Replacement]) -> io::Result<Vec<u8>> {
    if zip.has_duplicate_names() {
        return Err(io::Error::other("two files in the archive have one name, and a copy would lose one of them"));
    }
    let mut copy = ZipWriter::new(io::Cursor::new(Vec::new()));
    copy.set_raw_comment(zip.comment().into())?;
    for member_index in 0..zip.len() {
        let member = zip.by_index_raw(member_index)?;
        let is_member =
            |(lump, _): &&Replacement| matches!(lump.source, Source::Packed { index, .. } if index == member_index);
        let Some((_, bytes)) = replacements.iter().find(is_member) else {
            copy.raw_copy_file(member)?;
            continue;
        };
        let is_stored = member.compression() == CompressionMethod::Stored;
        let method = if is_stored { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        copy.start_file_with_options(member.options().compression_method(method).name(member.name_raw()))?;
        copy.write_all(bytes)?;
    }
    Ok(copy.finish()?.into_inner())
}
