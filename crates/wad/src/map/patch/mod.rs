//! Writing changed fields back into a map's lumps. Only their bytes change: the map is never printed from the model.

mod binary;
mod textmap;

use super::{FieldChange, Format, Map};
use crate::{archive::Lump, error::Cause, limits, problem::count};

/// Of more refused values, the rest are only counted.
const LISTED_REFUSALS: usize = 5;

/// A value that a format cannot hold.
struct Refusal<'a> {
    change: &'a FieldChange,
    why: String,
}

/// The lumps that have to change for `lumps` to read as `edited`, each with its new bytes.
pub(crate) fn patched_lumps<'a>(lumps: &'a [Lump], edited: &Map) -> Result<Vec<(&'a Lump, Vec<u8>)>, Cause> {
    let read_as_edited = |lumps: &[Lump]| super::read(&edited.name, lumps).map(|map| Map { game: edited.game, ..map });
    let original = read_as_edited(lumps)?;
    let changes = changes_between(&original, edited)?;

    let mut patched = Vec::new();
    let mut refusals = Vec::new();
    let lump_of = |change: &FieldChange| match original.format {
        Format::Udmf => "TEXTMAP",
        _ => binary::lump_of(change.element),
    };
    for changes in changes.chunk_by(|a, b| lump_of(a) == lump_of(b)) {
        let name = lump_of(&changes[0]);
        let index = lumps.iter().position(|lump| lump.name.as_str() == name).ok_or("a lump is missing")?;
        let mut bytes = lumps[index].read_up_to(limits::LUMP_BYTES)?;
        refusals.extend(match original.format {
            Format::Udmf => textmap::patch(&mut bytes, changes),
            _ => binary::patch(&mut bytes, edited, changes),
        });
        patched.push((index, bytes));
    }
    refuse(&refusals)?;

    // Whatever else a format loses shows when it is read again.
    if !patched.is_empty() {
        let mut written = lumps.to_vec();
        for (index, bytes) in &patched {
            written[*index] = lumps[*index].with_bytes(bytes.clone());
        }
        let lost = changes_between(&read_as_edited(&written)?, edited)?;
        let why = "it would not read back the same";
        refuse(&lost.iter().map(|change| Refusal { change, why: why.into() }).collect::<Vec<_>>())?;
    }
    Ok(patched.into_iter().map(|(index, bytes)| (&lumps[index], bytes)).collect())
}

/// Sorted by kind and number.
fn changes_between(original: &Map, edited: &Map) -> Result<Vec<FieldChange>, Cause> {
    if !original.elements().eq(edited.elements()) {
        return Err("it no longer has the elements that the file has".into());
    }
    Ok(edited.elements().flat_map(|element| edited.changes_since(element, original, element)).collect())
}

fn refuse(refusals: &[Refusal]) -> Result<(), Cause> {
    let describe = |Refusal { change: FieldChange { element, key, after, .. }, why }: &Refusal| {
        let value = after.as_ref().map_or(String::new(), |value| format!(" = {value}"));
        format!("{key}{value} of {} {} cannot be saved: {why}", element.kind(), element.number())
    };
    let mut reasons: Vec<_> = refusals.iter().take(LISTED_REFUSALS).map(describe).collect();
    if refusals.len() > LISTED_REFUSALS {
        reasons.push(format!("nor can {}", count(refusals.len() - LISTED_REFUSALS, "more value")));
    }
    if reasons.is_empty() { Ok(()) } else { Err(reasons.join("; ")) }
}
