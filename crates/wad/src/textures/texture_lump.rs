//! PNAMES, TEXTURE1 and TEXTURE2, as Doom and Strife lay them out.

use glam::{DVec2, IVec2, UVec2};
use rustc_hash::FxHashSet;

use super::{Composite, Definition, Kind, Layer};
use crate::{Name, Problem, archive::DAMAGED, archive::Lump, bytes::Reader, limits, problem};

const COUNT_SIZE: usize = 4;
const WORLD_PANNING: u16 = 0x8000;

/// Strife leaves out the fields that Doom never used.
#[derive(Clone, Copy)]
struct Layout {
    /// Where a texture's record has the number of its patches, which then follow.
    patch_count_at: usize,
    patch_size: usize,
}

impl Layout {
    const DOOM: Self = Self { patch_count_at: 20, patch_size: 10 };
    const STRIFE: Self = Self { patch_count_at: 16, patch_size: 6 };

    /// The one in which more records end just where another starts, or where the lump does.
    fn of(bytes: &[u8], offsets: &[usize]) -> Self {
        let boundaries: FxHashSet<_> = offsets.iter().copied().chain([bytes.len()]).collect();
        let fitting = |layout: Self| {
            let ends = offsets.iter().filter_map(|offset| Some(layout.patches(bytes, *offset)?.end));
            ends.filter(|end| boundaries.contains(end)).count()
        };
        if fitting(Self::STRIFE) > fitting(Self::DOOM) { Self::STRIFE } else { Self::DOOM }
    }

    /// Where the patches of the record at `offset` lie.
    fn patches(self, bytes: &[u8], offset: usize) -> Option<std::ops::Range<usize>> {
        let count = Reader::at(bytes, offset.checked_add(self.patch_count_at)?)?.u16()?;
        let start = offset + self.patch_count_at + size_of_val(&count);
        Some(start..start + usize::from(count) * self.patch_size)
    }
}

pub(super) fn read(lump: &Lump, patch_names: Option<&Lump>, problems: &mut Vec<Problem>) -> Vec<Definition> {
    let Some(bytes) = lump.read_or_report(problems) else { return Vec::new() };
    let names = patch_names.and_then(|lump| lump.read_or_report(problems)).unwrap_or_default();
    let (names, _) = names.get(COUNT_SIZE..).unwrap_or_default().as_chunks();

    let mut offsets = Reader::new(&bytes);
    // One past the limit is enough for the catalogue to report it.
    let count = (offsets.u32().unwrap_or(0) as usize).min(limits::DEFINITIONS + 1);
    let offsets: Vec<_> = (0..count).map_while(|_| offsets.u32()).map(|offset| offset as usize).collect();
    let layout = Layout::of(&bytes, &offsets);
    // Entries may share bytes; all of them together get no more patches than the lump has room for.
    let mut budget = bytes.len();
    let definition = |offset| {
        // A record that is cut short takes nothing from the budget of the others.
        let patches = bytes.get(layout.patches(&bytes, offset)?)?;
        budget = budget.checked_sub(patches.len())?;
        let layers = patches.chunks(layout.patch_size).filter_map(|patch| layer(Reader::new(patch), names));
        texture(Reader::at(&bytes, offset)?, layers.collect())
    };
    let textures: Vec<_> = offsets.into_iter().filter_map(definition).collect();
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

fn texture(mut record: Reader, layers: Vec<Layer>) -> Option<Definition> {
    let name = record.name()?;
    let flags = record.u16()?;
    let scale = record.array::<2>()?.map(|eighths| if eighths == 0 { 1.0 } else { f64::from(eighths) / 8.0 });
    let composite = Composite {
        scale: DVec2::from(scale),
        world_panning: flags & WORLD_PANNING != 0,
        from_texture_lump: true,
        layers,
        ..Composite::new(UVec2::new(record.u16()?.into(), record.u16()?.into()))
    };
    Some(Definition { kind: Kind::Wall, name, composite })
}

fn layer(mut record: Reader, patch_names: &[[u8; 8]]) -> Option<Layer> {
    let position = IVec2::new(record.i16()?.into(), record.i16()?.into());
    let index = usize::from(record.u16()?);
    let patch = patch_names.get(index).map_or_else(|| Name::new(&format!("#{index}")), |name| Name::from_padded(name));
    Some(Layer::new(patch, position))
}
