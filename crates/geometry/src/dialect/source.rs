use wadscope_wad::{Journal, LevelInfo, Map, PlaneKind, SectorId, Textures};

use crate::{
    layout::Layout,
    model::{GameRules, Model},
};

/// All that lowering reads.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    /// The live map. Its heights must be read through [`Self::height`].
    pub(crate) map: &'a Map,
    /// The authored form of what play has changed.
    pub(crate) authored: &'a Journal,
    pub(crate) layout: &'a Layout,
    pub(crate) textures: &'a Textures,
    pub(crate) info: &'a LevelInfo,
    pub(crate) rules: &'a GameRules,
}

impl<'a> Source<'a> {
    pub(crate) fn of(model: &'a Model, authored: &'a Journal) -> Self {
        let Model { map, layout, textures, info, rules, .. } = model;
        Self { map, authored, layout, textures, info, rules }
    }

    /// The authored height. The games work slopes out as a map loads, so a lift on its way must not reshape them.
    pub(super) fn height(&self, sector: SectorId, kind: PlaneKind) -> f64 {
        self.authored.sectors.get(&sector).unwrap_or(&self.map.sectors[sector]).height(kind)
    }
}
