//! Doom's PNAMES, TEXTURE1 and TEXTURE2.

use glam::{DVec2, IVec2, UVec2};

use super::{Composite, Layer};
use crate::{Archive, Name, Problem, archive::Lump, bytes::Reader};

const PATCH_RECORD: usize = 10;
const WORLD_PANNING: u16 = 0x8000;

pub(super) fn read_all(
    archive: &Archive,
    patch_names: Option<&Lump>,
    problems: &mut Vec<Problem>,
) -> Vec<(Name, Composite)> {
    let tables = ["TEXTURE1", "TEXTURE2"].map(|name| archive.definitions(name).next_back());
    if tables.iter().all(Option::is_none) {
        return Vec::new();
    }
    let names = patch_names.and_then(|lump| lump.read_or_report(problems)).unwrap_or_default();
    let names: Vec<_> = names.get(4..).unwrap_or_default().chunks_exact(8).map(Name::from_padded).collect();

    let mut textures = Vec::new();
    for lump in tables.into_iter().flatten() {
        let Some(bytes) = lump.read_or_report(problems) else { continue };
        let mut offsets = Reader::new(&bytes);
        let count = offsets.u32().unwrap_or(0) as usize;
        // Entries may share bytes; all of them together get no more patches than the lump has room for.
        let mut budget = bytes.len() / PATCH_RECORD;
        let before = textures.len();
        let offsets = (0..count).map_while(|_| offsets.u32());
        textures
            .extend(offsets.filter_map(|offset| texture(Reader::at(&bytes, offset as usize)?, &names, &mut budget)));
        if textures.len() - before < count {
            problems.push(
                lump.damaged(&format!("{} of its {count} textures are cut short", count - (textures.len() - before))),
            );
        }
    }
    // Within one file Doom finds the first of two textures with one name.
    let mut seen = rustc_hash::FxHashSet::default();
    textures.retain(|(name, _)| seen.insert(name.clone()));
    textures
}

fn texture(mut record: Reader, patch_names: &[Name], budget: &mut usize) -> Option<(Name, Composite)> {
    let (name, flags) = (record.name()?, record.u16()?);
    let scale = record.array::<2>()?.map(|eighths| if eighths == 0 { 1.0 } else { f64::from(eighths) / 8.0 });
    let mut composite = Composite::new(UVec2::new(record.u16()?.into(), record.u16()?.into()));
    (composite.scale, composite.world_panning, composite.from_texture_lump) =
        (DVec2::from(scale), flags & WORLD_PANNING != 0, true);
    record.take(4)?;
    let count = record.u16()?;
    *budget = budget.checked_sub(count.into())?;
    for _ in 0..count {
        let position = IVec2::new(record.i16()?.into(), record.i16()?.into());
        let index = usize::from(record.u16()?);
        record.take(4)?;
        let patch = patch_names.get(index).cloned().unwrap_or_else(|| Name::new(&format!("#{index}")));
        composite.layers.push(Layer::new(patch, position));
    }
    Some((name, composite))
}
