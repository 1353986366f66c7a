//! Doom's PNAMES, TEXTURE1 and TEXTURE2.

use glam::{DVec2, IVec2, UVec2};

use super::{Composite, Definition, Kind, Layer};
use crate::{Name, Problem, archive::DAMAGED, archive::Lump, bytes::Reader, limits, problem};

const COUNT_SIZE: usize = 4;
const PATCH_RECORD: usize = 10;
const WORLD_PANNING: u16 = 0x8000;

pub(super) fn read(lump: &Lump, patch_names: Option<&Lump>, problems: &mut Vec<Problem>) -> Vec<Definition> {
    let Some(bytes) = lump.read_or_report(problems) else { return Vec::new() };
    let names = patch_names.and_then(|lump| lump.read_or_report(problems)).unwrap_or_default();
    let (names, _) = names.get(COUNT_SIZE..).unwrap_or_default().as_chunks();

    let mut offsets = Reader::new(&bytes);
    // One past the limit is enough for the catalogue to report it.
    let count = (offsets.u32().unwrap_or(0) as usize).min(limits::DEFINITIONS + 1);
    // Entries may share bytes; all of them together get no more patches than the lump has room for.
    let mut budget = bytes.len() / PATCH_RECORD;
    let offsets = (0..count).map_while(|_| offsets.u32());
    let textures: Vec<_> =
        offsets.filter_map(|offset| texture(Reader::at(&bytes, offset as usize)?, names, &mut budget)).collect();
    if textures.len() < count {
        let kept = textures.len();
        problems.push(DAMAGED.found(format!(
            "{} is cut short, so it gives only {kept} of its {}",
            lump.label(),
            problem::count(count, "texture")
        )));
    }
    textures
}

fn texture(mut record: Reader, patch_names: &[[u8; 8]], budget: &mut usize) -> Option<Definition> {
    let name = record.name()?;
    let flags = record.u16()?;
    let scale = record.array::<2>()?.map(|eighths| if eighths == 0 { 1.0 } else { f64::from(eighths) / 8.0 });
    let mut composite = Composite {
        scale: DVec2::from(scale),
        world_panning: flags & WORLD_PANNING != 0,
        from_texture_lump: true,
        ..Composite::new(UVec2::new(record.u16()?.into(), record.u16()?.into()))
    };
    let _column_directory = record.u32()?;
    let count = record.u16()?;
    // A record that is cut short takes nothing from the budget of the others.
    let mut record = Reader::new(record.take(usize::from(count) * PATCH_RECORD)?);
    *budget = budget.checked_sub(count.into())?;
    for _ in 0..count {
        let position = IVec2::new(record.i16()?.into(), record.i16()?.into());
        let index = usize::from(record.u16()?);
        let _step_and_colormap = record.u32()?;
        let patch =
            patch_names.get(index).map_or_else(|| Name::new(&format!("#{index}")), |name| Name::from_padded(name));
        composite.layers.push(Layer::new(patch, position));
    }
    Some(Definition { kind: Kind::Wall, name, composite })
}
