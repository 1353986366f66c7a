//! The WAD container: a header, a directory, and markers that sort lumps into namespaces.

use super::{Blob, Lump, Namespace, Source};
use crate::{Name, bytes::Reader, error::Cause, limits};

const HEADER_SIZE: u64 = 12;
const ENTRY_SIZE: u64 = 16;
const FLAT_SIZE: u64 = 64 * 64;

pub(super) fn directory(blob: &Blob) -> Result<Vec<Lump>, Cause> {
    let size = blob.size();
    if size == 0 {
        return Err("the file is empty".into());
    }
    let read = |offset, length| blob.read(offset, length).map_err(|error| error.to_string());
    let header = read(0, HEADER_SIZE.min(size))?;
    let mut header = Reader::new(&header);
    if !matches!(header.take(4), Some(b"IWAD" | b"PWAD")) {
        return Err("not a WAD, PK3, PK7 or ZIP file".into());
    }
    let cut_short = |what: &str| format!("the file is cut short: {what} lies past its end ({size} bytes)");
    let (count, start) = header.u32().zip(header.u32()).ok_or_else(|| cut_short("its header"))?;
    if u64::from(start) + u64::from(count) * ENTRY_SIZE > size {
        return Err(cut_short("its directory"));
    }
    if count as usize > limits::LUMPS {
        return Err(format!("it holds {count} lumps, and the limit is {}", limits::LUMPS));
    }

    let entries = read(start.into(), u64::from(count) * ENTRY_SIZE)?;
    let mut entries = Reader::new(&entries);
    let mut lumps = Vec::with_capacity(count as usize);
    let mut section = Namespace::Global;
    let mut section_start = 0;
    while let (Some(offset), Some(length), Some(name)) = (entries.u32(), entries.u32(), entries.name()) {
        if let Some(next) = section_after(&name, section) {
            if section == Namespace::Global && matches!(name.as_str(), "F_END" | "FF_END") {
                claim_flats(&mut lumps[section_start..]);
            }
            section = next;
            section_start = lumps.len();
            continue;
        }
        // The offset of an empty lump is often rubbish.
        let offset = if length == 0 { 0 } else { u64::from(offset) };
        let length = u64::from(length);
        // The games read a lump only when it is asked for, so one that is lost costs only itself.
        let is_lost = offset + length > size;
        lumps.push(Lump {
            namespace: named_namespace(&name).unwrap_or(section),
            name,
            path: None,
            size: if is_lost { 0 } else { length },
            filter_rank: 0,
            source: if is_lost { Source::Lost } else { Source::Slice { blob: blob.clone(), offset } },
        });
    }
    Ok(lumps)
}

/// The section that follows `name`, if that is a marker. Markers come unbalanced and doubled (`FF_START` with
/// `F_END`), so any end closes its kind of section, and the numbered inner markers change nothing.
fn section_after(name: &str, current: Namespace) -> Option<Namespace> {
    let (kind, end) = name.rsplit_once('_').filter(|(_, end)| matches!(*end, "START" | "END"))?;
    let namespace = match kind {
        "F" | "FF" => Namespace::Flats,
        "P" | "PP" => Namespace::Patches,
        "S" | "SS" => Namespace::Sprites,
        "TX" => Namespace::Textures,
        "HI" => Namespace::HiRes,
        "VX" => Namespace::Voxels,
        "A" => Namespace::Acs,
        "C" => Namespace::Colormaps,
        "F1" | "F2" | "F3" | "P1" | "P2" | "P3" => return Some(current),
        _ => return None,
    };
    Some(match end {
        "START" => namespace,
        _ if current == namespace => Namespace::Global,
        _ => current,
    })
}

/// Doom needs only the end marker to find a PWAD's flats, so some have no other.
fn claim_flats(lumps: &mut [Lump]) {
    for lump in lumps.iter_mut().rev().take_while(|lump| lump.size == FLAT_SIZE) {
        lump.namespace = Namespace::Flats;
    }
}

/// SRB2 tells its scripts by name.
pub(super) fn named_namespace(name: &str) -> Option<Namespace> {
    match name {
        "MAINCFG" | "OBJCTCFG" => Some(Namespace::Soc),
        _ if name.starts_with("SOC_") => Some(Namespace::Soc),
        _ if name.starts_with("LUA_") => Some(Namespace::Lua),
        _ => None,
    }
}

/// Packs lumps into a PWAD. Names are cut to eight bytes.
pub fn write_wad(lumps: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut body = Vec::new();
    let mut directory = Vec::new();
    for (name, data) in lumps {
        directory.extend((HEADER_SIZE as u32 + body.len() as u32).to_le_bytes());
        directory.extend((data.as_ref().len() as u32).to_le_bytes());
        directory.extend(name.as_ref().bytes().chain(std::iter::repeat(0)).take(Name::LUMP_LENGTH));
        body.extend(data.as_ref());
    }
    let start = HEADER_SIZE as u32 + body.len() as u32;
    [&b"PWAD"[..], &(lumps.len() as u32).to_le_bytes(), &start.to_le_bytes(), &body, &directory].concat()
}
