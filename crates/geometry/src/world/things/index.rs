//! What is worked out once for a map's things: the kind of each, its sectors, and what its own fields say.

use std::collections::BTreeSet;

use glam::{DVec2, Vec2};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use wadscope_wad::{
    ActorDef, ActorFlags, ActorStyle, Actors, CustomThing, ModelBudget, Name, SectorId, Table, Thing, ThingCategory,
    ThingId,
};

use super::kind::ThingKind;
use crate::{
    dialect::Source,
    limits,
    math::{BoxTree, Rect},
    model::GameRules,
    specials::{
        srb2::items::{Item, Pattern},
        things::PLAYER_1_START,
    },
};

/// A thing that reaches into more sectors than this is never culled.
pub(super) const MOST_NEIGHBOURS: usize = 16;
/// Past this many items in all, a row or circle is shown as its one thing.
const MOST_PATTERN_ITEMS: usize = 1 << 17;
const LARGEST_SCALE: f64 = 256.0;
/// The first of the kinds, which has no definition.
pub(super) const UNKNOWN_KIND: u32 = 0;

/// Where a thing's definition is found.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ActorRef {
    EditorNumber(i32),
    /// An index into [`ThingIndex::spawned_classes`].
    Class(u32),
}

/// All that decides which pictures a thing shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct KindKey {
    pub(super) actor: ActorRef,
    pub(super) style: Option<ActorStyle>,
    pub(super) fill: Option<[u8; 3]>,
    pub(super) is_dormant: bool,
}

impl KindKey {
    pub(super) fn plain(actor: ActorRef) -> Self {
        Self { actor, style: None, fill: None, is_dormant: false }
    }

    pub(super) fn of(rules: &GameRules, thing: &Thing) -> Self {
        let fill = thing.fields.integer("fillcolor").filter(|rgb| *rgb != 0).map(i32::to_be_bytes);
        Self {
            actor: ActorRef::EditorNumber(rules.things.editor_number(thing)),
            style: thing.fields.text("renderstyle").and_then(ActorStyle::named),
            fill: fill.map(|[_, red, green, blue]| [red, green, blue]),
            is_dormant: rules.things.is_dormant(thing),
        }
    }

    fn applied_to(self, mut actor: ActorDef) -> ActorDef {
        actor.style = self.style.unwrap_or(actor.style);
        actor.fill = self.fill.unwrap_or(actor.fill);
        if self.is_dormant {
            actor.light = None;
            actor.animation = actor.dormant_animation.clone().unwrap_or(actor.animation);
        }
        actor
    }
}

pub(super) struct PlacedThing {
    /// An index into [`ThingIndex::kinds`].
    pub(super) kind: u32,
    pub(super) key: KindKey,
    /// By a script, both.
    pub(super) is_spawned: bool,
    pub(super) is_removed: bool,
    pub(super) sector: Option<SectorId>,
    /// The one whose floor it stands on. It differs from the one that is seen if it refers to itself.
    pub(super) standing_sector: Option<SectorId>,
    /// The other sectors that its picture can reach into.
    pub(super) neighbours: SmallVec<[SectorId; 4]>,
    /// The tic at which it came into the map.
    pub(super) born_at: u32,
    /// This and the next two are its kind's, changed by its own fields.
    pub(super) scale: Vec2,
    pub(super) alpha: f32,
    pub(super) gravity: f32,
    /// Its height is from zero, and not from a floor.
    pub(super) has_absolute_height: bool,
    /// The thing that stops its fall.
    pub(super) bridge: Option<ThingId>,
}

pub(in crate::world) struct ThingIndex {
    pub(super) actors: Actors,
    custom: Vec<CustomThing>,
    /// Kinds are only ever added, so an index stays good.
    pub(super) kinds: Vec<ThingKind>,
    kind_indices: FxHashMap<KindKey, u32>,
    /// Those of all the recoloured sprites.
    recoloured_pixels: u64,
    model_budget: ModelBudget,
    pub(super) placed: Table<ThingId, PlacedThing>,
    pub(super) patterns: FxHashMap<ThingId, Pattern>,
    /// The things that are lights, or carry one.
    pub(super) lit: BTreeSet<ThingId>,
    spawned_classes: Vec<ActorDef>,
    /// `None` for a name that is no class.
    class_indices: FxHashMap<Name, Option<ActorRef>>,
    /// Spawned things that have been removed.
    pub(super) vacant: Vec<ThingId>,
    /// Player 1's starts but the last. The game leaves a body on each.
    pub(super) voodoo_dolls: FxHashSet<ThingId>,
}

impl ThingIndex {
    pub(in crate::world) fn new(source: Source, custom: Vec<CustomThing>) -> Self {
        let actors = source.info.actors(source.map.game);
        let things = source.map.things.entries().rev();
        let starts = things.filter(|(_, thing)| source.rules.has_skills && thing.kind == PLAYER_1_START);
        let mut index = Self {
            kinds: vec![ThingKind::new(source, &actors, None)],
            actors,
            custom,
            kind_indices: FxHashMap::default(),
            recoloured_pixels: 0,
            model_budget: ModelBudget::default(),
            placed: Table::default(),
            patterns: patterns_of(source),
            lit: BTreeSet::new(),
            spawned_classes: Vec::new(),
            class_indices: FxHashMap::default(),
            vacant: Vec::new(),
            voodoo_dolls: starts.skip(1).map(|(id, _)| id).collect(),
        };
        index.fill(source);
        index
    }

    /// Looks every thing up in the definitions as they now are.
    pub(super) fn fill(&mut self, source: Source) {
        let things = &source.map.things;
        let keys: Vec<_> = things.par_iter().map(|thing| KindKey::of(source.rules, thing)).collect();
        let items = self.patterns.values().flat_map(|pattern| &pattern.items).filter_map(|item| match item {
            Item::EditorNumber(number) => Some(KindKey::plain(ActorRef::EditorNumber(*number))),
            _ => None,
        });
        let mut seen = FxHashSet::default();
        let distinct = items.chain(keys.iter().copied()).filter(|key| seen.insert(*key));
        let defined = distinct.filter_map(|key| Some((key, key.applied_to(self.definition(key.actor)?))));
        let defined: Vec<_> = defined.take(limits::THING_KINDS).collect();
        let look_up = |(key, actor)| (key, ThingKind::new(source, &self.actors, Some(actor)));
        let kinds: Vec<_> = defined.into_par_iter().map(look_up).collect();
        self.kind_indices = kinds.into_iter().map(|(key, kind)| (key, self.add_kind(source, kind))).collect();

        let place = |(thing, key)| self.place(source, thing, key);
        self.placed = things.par_iter().zip(keys).map(place).collect::<Vec<_>>().into();
        self.lit = things.ids().filter(|id| self.kind(*id).gives_light()).collect();
        self.find_bridges(source);
    }

    pub(super) fn class_named(&mut self, class: &Name) -> Option<ActorRef> {
        if !self.class_indices.contains_key(class) && self.class_indices.len() < limits::THING_KINDS {
            let actor = self.actors.by_class(class);
            let spawned = actor.is_some().then_some(ActorRef::Class(self.spawned_classes.len() as u32));
            self.spawned_classes.extend(actor);
            self.class_indices.insert(class.clone(), spawned);
        }
        *self.class_indices.get(class)?
    }

    /// For a thing whose kind the map may not have had so far.
    pub(super) fn place_anew(&mut self, source: Source, thing: &Thing, key: KindKey) -> PlacedThing {
        if !self.kind_indices.contains_key(&key)
            && self.kinds.len() < limits::THING_KINDS
            && let Some(actor) = self.definition(key.actor)
        {
            let kind = self.add_kind(source, ThingKind::new(source, &self.actors, Some(key.applied_to(actor))));
            self.kind_indices.insert(key, kind);
        }
        self.place(source, thing, key)
    }

    pub(super) fn note_light(&mut self, thing: ThingId) {
        if self.kind(thing).gives_light() {
            self.lit.insert(thing);
        } else {
            self.lit.remove(&thing);
        }
    }

    fn definition(&self, actor: ActorRef) -> Option<ActorDef> {
        let editor_number = match actor {
            ActorRef::EditorNumber(number) => number,
            ActorRef::Class(index) => return Some(self.spawned_classes[index as usize].clone()),
        };
        let actor = self.actors.by_number(editor_number);
        let custom = || self.custom.iter().rfind(|custom| custom.kind == editor_number).map(ActorDef::from);
        if actor.as_ref().is_some_and(|actor| actor.defined_at.is_some()) { actor } else { custom().or(actor) }
    }

    fn add_kind(&mut self, source: Source, mut kind: ThingKind) -> u32 {
        kind.load_model(source.textures, &self.actors, &mut self.model_budget);
        if kind.colour_change.is_some() {
            let sprites: FxHashSet<_> = kind.sprites().collect();
            let sizes =
                sprites.into_iter().filter_map(|id| source.textures.get(id)).map(|sprite| sprite.picture.size());
            self.recoloured_pixels += sizes.map(|size| u64::from(size.element_product())).sum::<u64>();
            kind.colour_change.take_if(|_| self.recoloured_pixels > limits::RECOLOURED_PIXELS);
        }
        self.kinds.push(kind);
        self.kinds.len() as u32 - 1
    }

    fn kind_index(&self, key: KindKey) -> u32 {
        self.kind_indices.get(&key).copied().unwrap_or(UNKNOWN_KIND)
    }

    pub(super) fn kind_of_item(&self, editor_number: i32) -> u32 {
        self.kind_index(KindKey::plain(ActorRef::EditorNumber(editor_number)))
    }

    pub(super) fn kind(&self, thing: ThingId) -> &ThingKind {
        &self.kinds[self.placed[thing].kind as usize]
    }

    fn place(&self, Source { map, layout, .. }: Source, thing: &Thing, key: KindKey) -> PlacedThing {
        let kind = self.kind_index(key);
        let ThingKind { actor, picture_radius, .. } = &self.kinds[kind as usize];
        let scale = (actor.scale * own_scale(thing)).clamp(DVec2::splat(-LARGEST_SCALE), DVec2::splat(LARGEST_SCALE));
        let sector = layout.sector_at(thing.position);
        let around = Rect::around([thing.position]).grown(picture_radius * scale.abs().max_element());
        let mut neighbours = SmallVec::new();
        for line in layout.lines_in(around).take(4 * MOST_NEIGHBOURS) {
            for (_, facing) in map.lines[line].facings() {
                if Some(facing.sector) != sector && !neighbours.contains(&facing.sector) {
                    neighbours.push(facing.sector);
                }
            }
        }
        // A negative gravity replaces the actor's, and a positive one multiplies it.
        let gravity = thing.fields.number("gravity").map_or(actor.gravity, |own| (-own).max(own * actor.gravity));
        let alpha = thing.fields.number("alpha").filter(|alpha| *alpha >= 0.0).unwrap_or(actor.alpha);
        PlacedThing {
            kind,
            key,
            is_spawned: false,
            is_removed: false,
            sector,
            standing_sector: sector.map(|seen| layout.self_referencing_sector_at(thing.position).unwrap_or(seen)),
            neighbours,
            born_at: 0,
            scale: scale.as_vec2(),
            alpha: alpha.min(1.0) as f32,
            gravity: gravity.clamp(0.0, LARGEST_SCALE) as f32,
            has_absolute_height: thing.fields.flag("absolutez"),
            bridge: None,
        }
    }

    /// Monsters and things to pick up come to rest on ZDoom's invisible bridges. Decorations fall through.
    fn find_bridges(&mut self, source: Source) {
        use ThingCategory::{Item, Key, Monster, Weapon};
        let things = &source.map.things;
        let is_bridge = |id: &ThingId| {
            let kind = self.kind(*id);
            kind.has(ActorFlags::ACTLIKEBRIDGE) && kind.has(ActorFlags::NOGRAVITY)
        };
        let bridges: Vec<_> = things.ids().filter(is_bridge).collect();
        if bridges.is_empty() {
            return;
        }
        let bounds =
            |id: ThingId| Rect::around([things[id].position]).grown(body_of(&self.kind(id).actor, &things[id]).x);
        let tree = BoxTree::new(bridges.iter().copied().map(bounds));
        let bridge_under = |id: ThingId| {
            let own = bounds(id);
            let near = tree.find(|rect| rect.touches(&own)).take(MOST_NEIGHBOURS).map(|index| bridges[index]);
            let below = near.filter(|bridge| things[*bridge].height < things[id].height);
            below.max_by(|a, b| things[*a].height.total_cmp(&things[*b].height))
        };
        let can_land = |id: &ThingId| matches!(self.kind(*id).actor.category, Monster | Weapon | Key | Item);
        let found: Vec<_> = things.ids().filter(can_land).map(|id| (id, bridge_under(id))).collect();
        found.into_iter().for_each(|(id, bridge)| self.placed[id].bridge = bridge);
    }
}

/// A thing's radius and height. ZDoom's invisible bridges take theirs from their arguments.
pub(super) fn body_of(actor: &ActorDef, thing: &Thing) -> DVec2 {
    let is_sized = actor.flags.contains(ActorFlags::ACTLIKEBRIDGE) && actor.category == ThingCategory::Structure;
    let or_argument =
        |usual, index: usize| if is_sized && thing.args[index] > 0 { thing.args[index].into() } else { usual };
    DVec2::new(or_argument(actor.radius, 0), or_argument(actor.height, 1))
}

fn patterns_of(Source { map, rules, .. }: Source) -> FxHashMap<ThingId, Pattern> {
    let all = map.things.entries().filter_map(|(id, thing)| Some((id, rules.things.pattern(thing)?)));
    let mut items = 0;
    all.take_while(|(_, pattern)| {
        items += pattern.len();
        items <= MOST_PATTERN_ITEMS
    })
    .collect()
}

fn own_scale(thing: &Thing) -> DVec2 {
    let factor = |key| {
        thing.fields.number(key).filter(|scale| *scale != 0.0).map(|scale| scale.clamp(-LARGEST_SCALE, LARGEST_SCALE))
    };
    let both = factor("scale").unwrap_or(1.0);
    DVec2::new(factor("scalex").unwrap_or(both), factor("scaley").unwrap_or(both))
        * factor("mobjscale").map_or(1.0, f64::abs)
}
