//! One definition of a thing, from the stock tables, DeHackEd, DECORATE, ZScript, `DoomEdNums`, SOCs and Lua.
//!
//! Definitions are read and never run. What is followed is the chain of states that a thing goes through when nothing
//! disturbs it.

mod animation;
mod body;
mod classes;
mod custom_thing;
mod definition;
mod dehacked;
mod expression;
mod lexer;
mod light;
mod lineage;
mod script;
mod srb2;
mod stock;

use std::{fmt, sync::Arc};

use rustc_hash::FxHashMap;

pub(crate) use self::stock::{RISEN3D_MARKERS, stock_numbers};
pub use self::{
    animation::{ActorFrame, Animation},
    custom_thing::CustomThing,
    definition::{ActorDef, ActorFlags, ActorStyle, Place, ThingCategory},
};
use self::{
    dehacked::{Patch, PatchedThing},
    script::Classes,
    srb2::Objects,
    stock::StockNumber,
};
use crate::{Game, ModelBudget, Name, Stack, Textures, ThingModel, limits, models::Models, text::soc};

/// What a project says about things, in every language.
#[derive(Default)]
pub(crate) struct ProjectActors {
    classes: Classes,
    /// From MAPINFO's `DoomEdNums`.
    class_names: FxHashMap<i32, String>,
    patch: Patch,
    patched: FxHashMap<Name, PatchedThing>,
    objects: Arc<Objects>,
    models: Models,
}

impl ProjectActors {
    pub(crate) fn read(stack: &Stack, game: Game, class_names: FxHashMap<i32, String>) -> Self {
        if game == Game::Srb2 {
            return Self { objects: Objects::read(stack).into(), ..Self::default() };
        }
        let mut patch = Patch::default();
        for lump in stack.definitions("DEHACKED") {
            // A lump that cannot be read is reported where the maps' own definitions are read.
            patch.add(lump.label(), &lump.text().unwrap_or_default());
        }
        let classes = Classes::read(stack, game);
        Self {
            classes,
            class_names,
            patched: patch.patched_things(),
            patch,
            objects: Arc::default(),
            models: Models::read(stack),
        }
    }

    /// Those of DECORATE's headings.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = i32> {
        self.classes.numbers()
    }

    pub(crate) fn has_replacements(&self) -> bool {
        self.classes.has_replacements()
    }

    pub(crate) fn may_name_key(&self) -> bool {
        self.classes.may_name_key
    }

    pub(crate) fn lacks_a_file(&self) -> bool {
        !self.classes.losses.is_empty()
    }

    pub(crate) fn has_broken_class(&self) -> bool {
        self.classes.broken().next().is_some()
    }
}

/// Two are equal if they were read from the same texts.
impl PartialEq for ProjectActors {
    fn eq(&self, other: &Self) -> bool {
        self.classes.files == other.classes.files
            && self.class_names == other.class_names
            && self.patch == other.patch
            && self.objects == other.objects
    }
}

impl fmt::Debug for ProjectActors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ProjectActors").finish_non_exhaustive()
    }
}

/// Every kind of thing that a game has, as a project leaves them. It is cheap to clone.
#[derive(Clone)]
pub struct Actors {
    game: Game,
    project: Arc<ProjectActors>,
    objects: Arc<Objects>,
}

impl Actors {
    pub(crate) fn new(game: Game, project: Arc<ProjectActors>) -> Self {
        Self { game, objects: project.objects.clone(), project }
    }

    /// Adds what SRB2's Lua has defined, written as blocks of a SOC. `position` is the script's `file.lua:LINE`.
    pub fn add_scripted(&mut self, position: &str, soc: &str) {
        let (file, line) = position.rsplit_once(':').unwrap_or((position, ""));
        let objects = Arc::make_mut(&mut self.objects);
        soc::for_each_block(soc, |block| objects.add(block, || Place::new(file, line.parse().unwrap_or(1))));
    }

    /// What a map gets for an editor number; `None` if nothing has that number.
    pub fn by_number(&self, number: i32) -> Option<ActorDef> {
        let stock = StockNumber::of(self.game, number);
        let actor = match self.game {
            Game::Srb2 => self.objects.by_number(number),
            _ => self.project_class_by_number(number),
        };
        let is_own = actor.as_ref().is_none_or(|actor| self.game == Game::Srb2 && actor.defined_at.is_none());
        let Some(stock) = stock.filter(|_| is_own && !self.project.patch.takes_number_away(number)) else {
            return actor;
        };
        let mut actor = actor.or_else(|| self.stock_class(stock.class?)).unwrap_or_else(ActorDef::unplaced);
        if actor.replaces.is_none() {
            actor.title = Some(stock.title);
            actor.category = stock.category.unwrap_or(actor.category);
        }
        Some(actor)
    }

    /// What a script gets if it spawns a class.
    pub fn by_class(&self, class: &str) -> Option<ActorDef> {
        match self.game {
            Game::Srb2 => self.objects.by_class(class),
            _ => self.find(&Name::new(class)).map(|class| self.spawn(class)),
        }
    }

    /// The model or voxel that stands for an actor's first frame, or why it cannot be shown. `None` if it has none.
    pub fn model(
        &self,
        actor: &ActorDef,
        textures: &Textures,
        budget: &mut ModelBudget,
    ) -> Option<Result<ThingModel, String>> {
        self.project.models.of(actor, textures, budget)
    }

    /// The name that a frame has in the game's own file, if ZDoom knows it by another.
    pub fn original_frame(&self, frame: &Name) -> Option<Name> {
        stock::original_frame(self.game, frame)
    }

    /// The files and classes that could not be read, each with where and why. [`ActorDef::flaw`] may add more.
    pub fn flaws(&self) -> Vec<String> {
        let classes = &self.project.classes;
        classes.losses.iter().cloned().chain(classes.broken()).take(limits::MISTAKES).collect()
    }
}

impl ActorDef {
    /// For a thing that only marks a place in the map.
    fn unplaced() -> Self {
        Self { flags: ActorFlags::NOGRAVITY, ..Self::default() }
    }
}
