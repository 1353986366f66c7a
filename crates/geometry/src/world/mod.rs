//! A map with everything that follows from it, kept up to date as it changes.

mod appearance;
mod authored;
mod bleeding;
mod chunks;
mod editing;
mod played_effects;
mod portals;
mod script_accounts;
mod scripted;
mod scrolling;
mod structures;
mod things;

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use wadscope_wad::{CustomThing, Journal, LevelInfo, LineId, Map, SectorId, Textures};

pub use self::{
    appearance::Appearance,
    authored::AuthoredMap,
    chunks::Chunk,
    editing::Edit,
    portals::EndlessFlat,
    structures::{Floor3dSpecial, PolyobjectSpecial, Structures},
    things::{Billboard, Look, Mode, ModelId, Overhang, Recolouring, ThingFilter, Things},
};
use self::{chunks::Chunks, script_accounts::ScriptAccounts, scripted::Originals, things::ThingIndex};
pub(crate) use self::{editing::Cause, script_accounts::Invocation, scripted::Unbuilt};
use crate::{
    dialect::{self, Lowered, Source},
    layout::Layout,
    model::{GameRules, Model, Surface},
};

/// What the files say about a map outside its own lumps.
#[derive(Debug, Clone, Default)]
pub struct Context {
    pub info: LevelInfo,
    pub custom_things: Vec<CustomThing>,
}

pub struct World {
    pub(crate) model: Model,
    pub(crate) lowered: Lowered,
    /// The authored form of each side and sector that play has changed. The rest is shared with the live map.
    pub(crate) authored: Journal,
    originals: Originals,
    things: ThingIndex,
    chunks: Chunks,
    script_accounts: OnceLock<ScriptAccounts>,
}

impl World {
    /// Builds every surface at once.
    pub fn new(map: Map, textures: Arc<Textures>, context: Context) -> Self {
        let world = Self::on_demand(map, textures, context);
        world.build_surfaces(world.chunks());
        world
    }

    /// Builds each chunk's surfaces when they are first asked for. One view of a large map needs few of them.
    pub fn on_demand(map: Map, textures: Arc<Textures>, Context { info, custom_things }: Context) -> Self {
        let decode_pictures = || {
            dialect::pictures_used(&map, &info).par_iter().for_each(|(usage, name)| _ = textures.find(*usage, name));
        };
        let (layout, ()) = rayon::join(|| Layout::new(&map), decode_pictures);
        let rules = GameRules::of(&map);
        let authored = Journal::default();
        let source =
            Source { map: &map, authored: &authored, layout: &layout, textures: &textures, info: &info, rules: &rules };
        let ((effects, lowered), things) =
            rayon::join(|| dialect::lower(source), || ThingIndex::new(source, custom_things));
        let model =
            Model { map, textures, info, rules, layout, effects, scrolled_tics: 0, momenta: Default::default() };
        let chunks = Chunks::new(&model);
        Self {
            originals: Originals::of(&model.map),
            model,
            lowered,
            authored,
            things,
            chunks,
            script_accounts: OnceLock::new(),
        }
    }

    /// The live map: doors are as far open as play has left them.
    pub fn map(&self) -> &Map {
        &self.model.map
    }

    /// The map as its author wrote it, with every edit and none of the play.
    pub fn authored(&self) -> AuthoredMap<'_> {
        AuthoredMap { live: &self.model.map, played: &self.authored, originals: &self.originals }
    }

    pub fn textures(&self) -> &Arc<Textures> {
        &self.model.textures
    }

    pub fn info(&self) -> &LevelInfo {
        &self.model.info
    }

    pub fn rules(&self) -> &GameRules {
        &self.model.rules
    }

    /// The map seen from above.
    pub fn layout(&self) -> &Layout {
        &self.model.layout
    }

    /// Planes, slopes, 3D floors, skies and tints.
    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn things(&self) -> Things<'_> {
        Things { model: &self.model, authored: &self.authored, index: &self.things }
    }

    /// How surfaces look at a tic.
    pub fn appearance(&self, tic: u32) -> Appearance<'_> {
        Appearance::new(self, tic)
    }

    pub fn chunks(&self) -> impl ExactSizeIterator<Item = Chunk> + use<> {
        Chunk::all(&self.model)
    }

    pub fn sector_chunk(&self, sector: SectorId) -> Chunk {
        Chunk::of_sector(sector)
    }

    pub fn line_chunk(&self, line: LineId) -> Chunk {
        Chunk::of_line(&self.model, line)
    }

    #[inline]
    pub fn surfaces(&self, chunk: Chunk) -> &[Surface] {
        self.chunks.surfaces(&self.model, chunk)
    }

    pub fn all_surfaces(&self) -> impl Iterator<Item = &Surface> {
        self.build_surfaces(self.chunks());
        self.chunks().flat_map(|chunk| self.surfaces(chunk))
    }

    /// Builds those that are still to be built, on all cores. That is quicker than to ask for them one by one.
    pub fn build_surfaces(&self, chunks: impl Iterator<Item = Chunk>) {
        self.chunks.build(&self.model, chunks);
    }

    /// The surfaces of every chunk, built from nothing.
    #[doc(hidden)]
    pub fn rebuilt_whole(&self) -> Vec<Surface> {
        let fresh = Chunks::new(&self.model);
        fresh.build(&self.model, self.chunks());
        self.chunks().flat_map(|chunk| fresh.surfaces(&self.model, chunk)).cloned().collect()
    }

    /// The chunks whose surfaces have changed since this was last asked.
    pub fn take_rebuilt(&mut self) -> Vec<Chunk> {
        std::mem::take(&mut self.chunks.rebuilt)
    }
}
