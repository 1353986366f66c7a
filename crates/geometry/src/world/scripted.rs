//! Play that scripts make. One script may change a thousand sectors, so the surfaces are built again only once, when
//! the scripts have had their turns.

use rustc_hash::FxHashMap;
use wadscope_wad::{Journal, Line, LineId, Map, Name, Sector, SectorId, Side, SideId, SkyInfo, Thing, ThingId};

use super::World;
use crate::{
    dialect::{Affected, Lowered},
    limits,
    model::{Blend, Colormap, ScrollTarget, Scrolling},
};

/// The authored form of what only scripts can change. [`World::authored`] has the sides and sectors.
#[derive(Default)]
pub(super) struct Originals {
    lines: FxHashMap<LineId, Line>,
    pub(super) things: FxHashMap<ThingId, Thing>,
    /// The things past these were spawned.
    pub(super) thing_count: usize,
    skies: Option<(Option<Name>, SkyInfo)>,
}

impl Originals {
    pub(super) fn of(map: &Map) -> Self {
        Self { thing_count: map.things.len(), ..Self::default() }
    }

    /// Makes a copy of the live map the authored one again.
    pub(super) fn restore(&self, map: &mut Map) {
        self.lines.iter().for_each(|(id, line)| map.lines[*id] = line.clone());
        self.things.iter().for_each(|(id, thing)| map.things[*id] = thing.clone());
        map.things = map.things.iter().take(self.thing_count).cloned().collect::<Vec<_>>().into();
    }

    /// Puts the authored lines and things into the live map, or takes them out again.
    pub(super) fn swap(&mut self, map: &mut Map) {
        self.lines.iter_mut().for_each(|(id, line)| std::mem::swap(line, &mut map.lines[*id]));
        self.things.iter_mut().for_each(|(id, thing)| std::mem::swap(thing, &mut map.things[*id]));
    }
}

/// What scripts have changed, and the surfaces do not show yet.
#[derive(Default)]
pub(crate) struct Unbuilt {
    journal: Journal,
    affected: Affected,
    has_new_sky: bool,
}

impl World {
    pub(crate) fn script_sector(&mut self, unbuilt: &mut Unbuilt, id: SectorId) -> &mut Sector {
        self.authored.sector_mut(&mut self.model.map, id);
        unbuilt.journal.sector_mut(&mut self.model.map, id)
    }

    pub(crate) fn script_side(&mut self, unbuilt: &mut Unbuilt, id: SideId) -> &mut Side {
        self.authored.side_mut(&mut self.model.map, id);
        unbuilt.journal.side_mut(&mut self.model.map, id)
    }

    /// For its special and what it blocks, which no surface shows.
    pub(crate) fn script_line(&mut self, id: LineId) -> &mut Line {
        let line = &mut self.model.map.lines[id];
        self.originals.lines.entry(id).or_insert_with(|| line.clone());
        line
    }

    pub(crate) fn script_colormap(
        &mut self,
        unbuilt: &mut Unbuilt,
        sector: SectorId,
        change: impl FnOnce(Colormap) -> Colormap,
    ) {
        let effects = &mut self.model.effects;
        let before = effects.sectors[sector].tint;
        if effects.tints.len() < limits::COLORMAPS {
            effects.recolour(sector, change);
        }
        if effects.sectors[sector].tint != before {
            effects.played.colormaps.insert(sector);
            unbuilt.affected.sectors.push(sector);
        }
    }

    pub(crate) fn script_blend(&mut self, unbuilt: &mut Unbuilt, line: LineId, blend: Blend) {
        let effects = &mut self.model.effects;
        effects.line_mut(line).blend = Some(blend);
        effects.played.blends.insert(line, blend);
        unbuilt.affected.lines.push(line);
    }

    /// The picture goes on from where it is, by `velocity` texels a tic.
    pub(crate) fn script_scroller(&mut self, unbuilt: &mut Unbuilt, target: ScrollTarget, velocity: glam::DVec2) {
        let model = &mut self.model;
        let old = model.steady_scrolling(target);
        let offset = old.offset + (old.velocity - velocity) * f64::from(model.scrolled_tics);
        model.effects.played.scrollers.insert(target, Scrolling { offset, velocity });
        match target {
            ScrollTarget::Flat(sector, _) => unbuilt.affected.sectors.push(sector),
            ScrollTarget::Wall(line, ..) => {
                model.effects.line_mut(line);
                unbuilt.affected.lines.push(line);
            }
        }
    }

    pub(crate) fn script_skies(&mut self, unbuilt: &mut Unbuilt, change: impl FnOnce(&mut Option<Name>, &mut SkyInfo)) {
        let info = &mut self.model.info;
        let before = (info.sky.clone(), info.skies.clone());
        change(&mut info.sky, &mut info.skies);
        unbuilt.has_new_sky |= (&info.sky, &info.skies) != (&before.0, &before.1);
        self.originals.skies.get_or_insert(before);
    }

    pub(crate) fn build_scripted(&mut self, Unbuilt { journal, mut affected, has_new_sky }: Unbuilt) {
        self.play(|_| journal);
        if has_new_sky {
            self.lower_with(Lowered::lower_again);
            affected.everything = true;
        }
        affected.sectors.sort_unstable();
        affected.sectors.dedup();
        self.rebuild_affected(affected);
    }

    /// Returns whether the map has to be lowered again.
    pub(super) fn rewind_scripted(&mut self) -> bool {
        self.rewind_things();
        self.originals.lines.drain().for_each(|(id, line)| self.model.map.lines[id] = line);
        let Some((sky, skies)) = self.originals.skies.take() else { return false };
        self.model.info.sky = sky;
        self.model.info.skies = skies;
        true
    }
}
