//! What a line's special points at, and what points at a sector.

use wadscope_wad::{Line, LineId, SectorId};

use crate::{model::Model, specials::Target};

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Links {
    pub lines: Vec<LineId>,
    pub sectors: Vec<SectorId>,
}

impl Links {
    /// The sectors and lines that carry a tag.
    pub fn with_tag(model: &Model, tag: i32) -> Self {
        Self { lines: model.effects.tags.lines(tag).into(), sectors: model.effects.tags.sectors(tag).into() }
    }

    /// What a line's special acts on.
    pub fn from_line(model: &Model, id: LineId) -> Self {
        let line = &model.map.lines[id];
        let tagged = Self::with_tag(model, model.rules.specials.tag(line));
        match model.rules.specials.target(line.special) {
            Target::Sectors { .. } => Self { sectors: tagged.sectors, ..Self::default() },
            Target::Lines { .. } => {
                Self { lines: tagged.lines.into_iter().filter(|other| *other != id).collect(), ..Self::default() }
            }
            Target::Nothing => Self::default(),
        }
    }

    /// The lines whose specials act on a sector.
    pub fn to_sector(model: &Model, sector: SectorId) -> Self {
        let specials = model.rules.specials;
        let acts = |line: &Line| {
            line.special != 0
                && model.effects.tags.sectors(specials.tag(line)).binary_search(&sector).is_ok()
                && matches!(specials.target(line.special), Target::Sectors { .. })
        };
        let lines = model.map.lines.entries().filter(|(_, line)| acts(line)).map(|(id, _)| id).collect();
        Self { lines, ..Self::default() }
    }
}
