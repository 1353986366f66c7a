//! The two ways in which a world changes. An edit changes the authored map, and so the live one too. Play changes
//! only the live one.

use wadscope_wad::{Element, FieldChange, Journal, Map, Record, Value};

use super::World;
use crate::{
    dialect::{Affected, Lowered, Source},
    model::{Change, Changes, GameRenderer, GameRules, MapEffects, Model},
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    Edit,
    Play,
}

/// What an edit did.
#[non_exhaustive]
pub struct Edit {
    pub changes: Changes,
    /// The authored sides and sectors as they were.
    before: Journal,
}

impl Edit {
    /// The authored fields that it changed, sorted. Setting each to its old value undoes it. Ask before the next edit.
    pub fn fields(&self, world: &World) -> Vec<FieldChange> {
        let authored = world.authored();
        let sides =
            self.before.sides.iter().flat_map(|(id, old)| authored.side(*id).changes_since(old, Element::Side(*id)));
        let sectors = self
            .before
            .sectors
            .iter()
            .flat_map(|(id, old)| authored.sector(*id).changes_since(old, Element::Sector(*id)));
        let mut fields: Vec<_> = sides.chain(sectors).collect();
        fields.sort_by_key(|field| field.element);
        fields
    }
}

impl World {
    /// Edits one field, by its UDMF name. `None` removes it. The error says what was expected; nothing has then
    /// changed.
    pub fn set_field(&mut self, element: Element, key: &str, value: Option<&Value>) -> Result<Changes, &'static str> {
        let map = &mut self.model.map;
        let mut changes = Vec::new();
        match element {
            Element::Side(id) if map.sides.get(id).is_some() => {
                for side in self.authored.sides.get_mut(&id).into_iter().chain([&mut map.sides[id]]) {
                    let old = side.clone();
                    side.set_field(key, value)?;
                    changes.extend(Change::of_side(id, &old, side));
                }
            }
            Element::Sector(id) if map.sectors.get(id).is_some() => {
                for sector in self.authored.sectors.get_mut(&id).into_iter().chain([&mut map.sectors[id]]) {
                    let old = sector.clone();
                    sector.set_field(key, value)?;
                    changes.extend(Change::of_sector(id, &old, sector));
                }
            }
            _ => return Err("a side or sector that the map has"),
        }
        let changes = Changes::from_iter(changes);
        self.follow(&changes, Cause::Edit);
        Ok(changes)
    }

    /// Edits any number of sides and sectors. `change` works on the live map, through the journal that it returns.
    /// Each field that it changes there changes in the authored map too.
    pub fn edit(&mut self, change: impl FnOnce(&mut Map) -> Journal) -> Edit {
        let mut before = change(&mut self.model.map);
        let map = &self.model.map;
        let changes = Changes::since(&before, map);
        for (id, old) in &mut before.sides {
            if let Some(authored) = self.authored.sides.get_mut(id) {
                *old = carry_over(map.sides[*id].changes_since(old, Element::Side(*id)), authored);
            }
        }
        for (id, old) in &mut before.sectors {
            if let Some(authored) = self.authored.sectors.get_mut(id) {
                *old = carry_over(map.sectors[*id].changes_since(old, Element::Sector(*id)), authored);
            }
        }
        self.follow(&changes, Cause::Edit);
        Edit { changes, before }
    }

    /// Changes the live map alone, through the journal that `change` returns. Slopes move as they do in their game.
    pub fn play(&mut self, change: impl FnOnce(&mut Map) -> Journal) -> Changes {
        let before = change(&mut self.model.map);
        let changes = Changes::since(&before, &self.model.map);
        for (id, side) in before.sides {
            self.authored.sides.entry(id).or_insert(side);
        }
        for (id, sector) in before.sectors {
            self.authored.sectors.entry(id).or_insert(sector);
        }
        self.follow(&changes, Cause::Play);
        changes
    }

    /// As [`Self::play`], with a fresh journal to write through.
    pub(crate) fn play_with(&mut self, change: impl FnOnce(&mut Map, &mut Journal)) {
        let mut journal = Journal::default();
        change(&mut self.model.map, &mut journal);
        self.play(|_| journal);
    }

    /// Draws the map as the game's own renderer does, or with `None` as the documents say.
    pub fn draw_as(&mut self, renderer: Option<GameRenderer>) {
        let Model { map, rules, .. } = &mut self.model;
        if rules.drawn_as != renderer {
            *rules = renderer.map_or_else(|| GameRules::of(map), |renderer| GameRules::as_game(map, renderer));
            self.lower_with(Lowered::lower_again);
            self.rebuild_affected(Affected { everything: true, ..Affected::default() });
        }
    }

    /// Undoes all play, so that the live map is the authored one again.
    pub(crate) fn rewind(&mut self) {
        self.rewind_scrollers();
        let mut swapped = std::mem::take(&mut self.authored);
        let map = &mut self.model.map;
        swapped.sides.iter_mut().for_each(|(id, side)| std::mem::swap(side, &mut map.sides[*id]));
        swapped.sectors.iter_mut().for_each(|(id, sector)| std::mem::swap(sector, &mut map.sectors[*id]));
        self.follow(&Changes::since(&swapped, &self.model.map), Cause::Play);
        let had_other_sky = self.rewind_scripted();
        if std::mem::take(&mut self.model.effects.played).changes_surfaces() || had_other_sky {
            self.lower_with(Lowered::lower_again);
            self.rebuild_affected(Affected { everything: true, ..Affected::default() });
        }
    }

    /// Lowers and builds again what depends on changes that the live map already has.
    pub(crate) fn follow(&mut self, changes: &Changes, cause: Cause) {
        if changes.is_empty() {
            return;
        }
        let lowerable = changes.iter().filter(|change| cause == Cause::Edit || !matches!(change, Change::Height(_)));
        let affected = self.lower_with(|lowered, source, effects| {
            let mut affected = lowered.update(source, effects, lowerable);
            if cause == Cause::Play {
                affected.sectors.extend(lowered.follow_played_heights(source, effects, changes));
            }
            affected
        });
        self.chunks.rebuild(&self.model, changes, &affected);
    }

    pub(super) fn lower_with(
        &mut self,
        lower: impl FnOnce(&mut Lowered, Source, &mut MapEffects) -> Affected,
    ) -> Affected {
        let Model { map, textures, info, rules, layout, effects, .. } = &mut self.model;
        // The games lower a map as it loads, before any script has changed a line or a thing.
        self.originals.swap(map);
        let source = Source { map, authored: &self.authored, layout, textures, info, rules };
        let affected = lower(&mut self.lowered, source, effects);
        self.originals.swap(map);
        affected
    }
}

/// Returns `authored` as it was.
fn carry_over<R: Record>(fields: Vec<FieldChange>, authored: &mut R) -> R {
    let before = authored.clone();
    for field in fields {
        // A value that no map file could hold stays in the live map alone.
        _ = authored.set_field(&field.key, field.after.as_ref());
    }
    before
}
