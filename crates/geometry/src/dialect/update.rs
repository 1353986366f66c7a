//! Following a change without lowering the whole map again.

use smallvec::SmallVec;
use wadscope_wad::{LineId, SectorId};

use super::{Lowered, Source, bleeding, lower, sector_looks, sky, zdoom};
use crate::model::{Change, Changes, MapEffects};

/// Whose effects are not what they were.
#[derive(Default)]
pub(crate) struct Affected {
    pub(crate) sectors: Vec<SectorId>,
    pub(crate) lines: Vec<LineId>,
    /// A table that any surface may refer to has changed.
    pub(crate) everything: bool,
}

impl Lowered {
    /// Brings `effects` up to date with changes that the map already has. A height counts only if it is authored.
    pub(crate) fn update(
        &mut self,
        source: Source,
        effects: &mut MapEffects,
        changes: impl Iterator<Item = Change> + Clone,
    ) -> Affected {
        if changes.clone().any(|change| self.alters_specials(source, change)) {
            return self.lower_again(source, effects);
        }
        let mut reshaped = Vec::new();
        let mut recoloured = Vec::new();
        let mut affected = Affected::default();
        for change in changes {
            match change {
                Change::Height(sector) => {
                    reshaped.push(sector);
                    affected.everything |= sky::update_limits(source, effects, sector);
                }
                // A missing texture makes a flat bleed, and a middle one parts a pair of Risen3D's triangles.
                Change::SideTexture(side) => reshaped.extend(source.map.sides[side].sector),
                Change::Flat(sector) => {
                    reshaped.push(sector);
                    recoloured.push(sector);
                }
                Change::SectorLook(sector) => recoloured.push(sector),
                _ => {}
            }
        }
        if !recoloured.is_empty() {
            sector_looks::lower(source, effects, with_neighbours(source, &recoloured).into_iter());
        }
        if !reshaped.is_empty() {
            affected.sectors = self.slope_steps.update(source, effects, &with_neighbours(source, &reshaped));
            reshaped.extend(&affected.sectors);
            affected.sectors.extend(bleeding::find_around(source, effects, &with_neighbours(source, &reshaped)));
        }
        affected
    }

    /// Makes again the slopes that do not simply ride along when play changes heights.
    pub(crate) fn follow_played_heights(
        &mut self,
        source: Source,
        effects: &mut MapEffects,
        changes: &Changes,
    ) -> Vec<SectorId> {
        if !self.slope_steps.depend_on_play {
            return Vec::new();
        }
        let moved =
            changes.iter().filter_map(|change| if let Change::Height(sector) = change { Some(sector) } else { None });
        self.slope_steps.update(source, effects, &Vec::from_iter(moved))
    }

    /// Whether a change can alter what some special does, or which sectors it does it to.
    fn alters_specials(&self, source: Source, change: Change) -> bool {
        match change {
            Change::Tag(_) | Change::Special(_) | Change::SlopeDefinition(_) => true,
            Change::SideOffset(side) | Change::SideTexture(side) => self.inputs.sides.contains(&side),
            Change::Height(sector) => self.inputs.heights.contains(&sector),
            Change::Flat(_) => self.inputs.reads_flats,
            Change::SectorLook(sector) => self.inputs.lights.contains(&sector),
            Change::SideLook(side) => {
                self.inputs.reads_side_fields
                    && (self.inputs.sides.contains(&side) || zdoom::has_scroll_fields(&source.map.sides[side].fields))
            }
        }
    }

    pub(crate) fn lower_again(&mut self, source: Source, effects: &mut MapEffects) -> Affected {
        let (fresh, lowered) = lower(source);
        *self = lowered;
        let mut old = std::mem::replace(effects, fresh);
        effects.keep_play_of(&mut old);
        let lines = old.lines.keys().chain(effects.lines.keys()).copied();
        Affected {
            sectors: source.map.sectors.ids().filter(|id| old.sectors[*id] != effects.sectors[*id]).collect(),
            lines: lines.filter(|line| old.line(*line) != effects.line(*line)).collect(),
            everything: old.sky_limits != effects.sky_limits
                || old.skies != effects.skies
                || old.portals != effects.portals
                || old.tints != effects.tints
                || old.driven_scrollers != effects.driven_scrollers
                || old.floors_3d != effects.floors_3d
                || old.polyobjects != effects.polyobjects,
        }
    }
}

fn with_neighbours(source: Source, sectors: &[SectorId]) -> SmallVec<[SectorId; 16]> {
    let neighbours = sectors.iter().flat_map(|sector| source.layout.neighbours(source.map, *sector));
    let mut all: SmallVec<_> = sectors.iter().copied().chain(neighbours).collect();
    all.sort_unstable();
    all.dedup();
    all
}
