//! Where a lower texture is missing, Doom carries on drawing the higher floor. A pit whose every wall is missing
//! therefore looks filled in: the oldest deep water. Ceilings do the same.

use rustc_hash::FxHashSet;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId};

use super::Source;
use crate::model::MapEffects;

pub(super) fn find_everywhere(source: Source, effects: &mut MapEffects) {
    for kind in PlaneKind::BOTH.into_iter().filter(|_| source.rules.flats.bleeds) {
        let search = PitSearch { source, kind };
        let faces = source.map.lines.entries().flat_map(|(id, line)| line.facings().map(move |(face, _)| (id, face)));
        // Every such pit has a step without a texture.
        search.cover(effects, faces.filter_map(|(line, face)| search.sector_under_bare_step(line, face)));
    }
}

/// Looks again at the pits that hold any of `sectors`. Returns the sectors that were or are now covered.
pub(super) fn find_around(source: Source, effects: &mut MapEffects, sectors: &[SectorId]) -> Vec<SectorId> {
    let mut affected = Vec::new();
    for kind in PlaneKind::BOTH.into_iter().filter(|_| source.rules.flats.bleeds) {
        let search = PitSearch { source, kind };
        let uncovered = search.uncover(effects, sectors);
        affected.extend(search.cover(effects, sectors.iter().chain(&uncovered).copied()));
        affected.extend(uncovered);
    }
    affected
}

/// Sectors that are level with each other and joined, with walls of one height all around.
struct Pit {
    sectors: Vec<SectorId>,
    /// One of the sectors at the top of the walls.
    rim: SectorId,
}

#[derive(Clone, Copy)]
struct PitSearch<'a> {
    source: Source<'a>,
    kind: PlaneKind,
}

impl PitSearch<'_> {
    /// It grows toward the inside of the room.
    fn elevation(&self, sector: SectorId) -> f64 {
        self.source.height(sector, self.kind) * self.kind.inward()
    }

    fn sector_under_bare_step(&self, line: LineId, face: Face) -> Option<SectorId> {
        let map = self.source.map;
        let near = map.lines[line].facing(face)?;
        let far = map.lines[line].sector(face.other())?;
        let is_step = self.elevation(far) > self.elevation(near.sector);
        let name = || map.sides[near.side].texture(self.kind.slot());
        (is_step && name().is_none_or(|name| self.source.textures.means_none(name))).then_some(near.sector)
    }

    /// Returns the sectors of the pits that it found.
    fn cover(&self, effects: &mut MapEffects, starts: impl Iterator<Item = SectorId>) -> Vec<SectorId> {
        let mut searched = FxHashSet::default();
        let mut covered = Vec::new();
        for start in starts {
            let Some(Pit { sectors, rim }) = self.pit_around(effects, start, &mut searched) else { continue };
            for sector in &sectors {
                effects.sectors[*sector].bleeds_from[self.kind] = Some(rim);
            }
            effects.bled_over.entry(rim).or_default().extend(&sectors);
            covered.extend(sectors);
        }
        covered
    }

    /// Forgets the pits that hold any of `starts`, and returns their sectors.
    fn uncover(&self, effects: &mut MapEffects, starts: &[SectorId]) -> Vec<SectorId> {
        let mut pending = starts.to_vec();
        let mut uncovered = Vec::new();
        let mut rims = FxHashSet::default();
        while let Some(sector) = pending.pop() {
            if let Some(rim) = effects.sectors[sector].bleeds_from[self.kind] {
                effects.sectors[sector].bleeds_from[self.kind] = None;
                rims.insert(rim);
                uncovered.push(sector);
                pending.extend(self.source.layout.neighbours(self.source.map, sector));
            }
        }
        for rim in rims {
            let is_still_covered = |sector: &SectorId| {
                PlaneKind::BOTH.iter().any(|kind| effects.sectors[*sector].bleeds_from[*kind] == Some(rim))
            };
            effects.bled_over.entry(rim).or_default().retain(is_still_covered);
        }
        uncovered
    }

    /// The search ends at the first sign that there is no pit. Meeting the ground of an earlier search is one.
    fn pit_around(&self, effects: &MapEffects, start: SectorId, searched: &mut FxHashSet<SectorId>) -> Option<Pit> {
        let Source { map, layout, info, rules, .. } = self.source;
        let is_plain = |sector: SectorId| {
            let effects = &effects.sectors[sector];
            let is_sky = rules.flats.is_sky(info, map.sectors[sector].flat(self.kind));
            !is_sky && effects.slope(self.kind).is_none() && effects.height_transfer.is_none()
        };
        let mut pit = FxHashSet::from_iter([start]);
        let mut pending = vec![start];
        let mut walls = Vec::<(LineId, SectorId)>::new();
        while let Some(sector) = pending.pop() {
            if !searched.insert(sector) || !is_plain(sector) {
                return None;
            }
            for &(line, face) in layout.sides(sector) {
                let other = map.lines[line].sector(face.other())?;
                if self.elevation(other) == self.elevation(start) {
                    pending.extend(pit.insert(other).then_some(other));
                    continue;
                }
                let is_level_with_rim =
                    walls.first().is_none_or(|(_, rim)| self.elevation(*rim) == self.elevation(other));
                if !is_level_with_rim || !is_plain(other) || self.sector_under_bare_step(line, face).is_none() {
                    return None;
                }
                walls.push((line, other));
            }
        }
        let (_, rim) = walls.into_iter().min()?;
        Some(Pit { sectors: pit.into_iter().collect(), rim })
    }
}
