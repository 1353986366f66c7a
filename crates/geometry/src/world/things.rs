//! What each thing is, and where it stands or hangs.

use glam::{DVec2, DVec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wadscope_wad::{CustomThing, Name, PlaneKind, SectorId, SpriteView, Table, TextureId, Thing, ThingId};

use super::billboard::MARKER_SIZE;
use crate::{
    dialect::Source,
    math::{Plane, Rect},
    model::Model,
    specials::srb2::items::{Item, Pattern},
};

/// A thing that reaches into more sectors than this is never culled.
const MOST_NEIGHBOURS: usize = 16;
/// Past this many items in all, a row or circle is shown as its one thing.
const MOST_PATTERN_ITEMS: usize = 1 << 17;
const LARGEST_SCALE: f64 = 256.0;

/// What all things of one editor number share.
#[derive(Default)]
pub(crate) struct ThingKind {
    pub(crate) name: Option<String>,
    pub(crate) views: Option<[SpriteView; 8]>,
    pub(crate) height: f64,
    pub(crate) hangs: bool,
    pub(crate) is_bright: bool,
    pub(crate) is_fuzzy: bool,
    pub(crate) works_in_void: bool,
    /// The furthest that its picture reaches from its centre.
    picture_radius: f64,
}

impl ThingKind {
    fn new(source: Source, custom: &[CustomThing], editor_number: i32) -> Self {
        let textures = source.textures;
        let views_of = |sprite: &Name| {
            textures.sprite(sprite).filter(|views| views.iter().all(|view| textures.get(view.texture).is_some()))
        };
        let kind = if let Some(custom) = custom.iter().rfind(|custom| custom.kind == editor_number) {
            Self {
                name: Some(custom.name.clone()),
                views: custom.sprite.as_ref().and_then(views_of),
                height: custom.height,
                hangs: custom.hangs,
                is_bright: custom.bright,
                ..Self::default()
            }
        } else if let Some(stock) = source.rules.things.table.get(editor_number) {
            Self {
                name: Some(stock.name.into()),
                views: views_of(&Name::new(stock.sprite)),
                height: stock.height,
                hangs: stock.hangs,
                is_bright: stock.is_bright,
                is_fuzzy: stock.is_fuzzy,
                works_in_void: stock.works_in_void,
                picture_radius: 0.0,
            }
        } else {
            Self::default()
        };
        let sprites = kind.views.iter().flatten().filter_map(|view| textures.get(view.texture));
        let reaches = sprites.map(|sprite| sprite.origin.x.abs().max((sprite.size.x - sprite.origin.x).abs()));
        Self { picture_radius: reaches.fold(MARKER_SIZE.x / 2.0, f64::max), ..kind }
    }
}

struct PlacedThing {
    /// An index into [`ThingIndex::kinds`].
    kind: u32,
    sector: Option<SectorId>,
    /// The other sectors that its picture can reach into.
    neighbours: SmallVec<[SectorId; 4]>,
}

pub(super) struct ThingIndex {
    kinds: Vec<ThingKind>,
    /// By editor number.
    kind_indices: FxHashMap<i32, u32>,
    placed: Table<ThingId, PlacedThing>,
    patterns: FxHashMap<ThingId, Pattern>,
}

impl ThingIndex {
    pub(super) fn new(source: Source, custom: &[CustomThing]) -> Self {
        let Source { map, layout, rules, .. } = source;
        let mut numbers: Vec<_> = map.things.iter().map(|thing| rules.things.editor_number(thing)).collect();
        let patterns = patterns_of(source);
        let items = patterns.values().flat_map(|pattern| &pattern.items);
        numbers
            .extend(items.filter_map(|item| if let Item::EditorNumber(number) = item { Some(number) } else { None }));
        numbers.sort_unstable();
        numbers.dedup();
        let kinds: Vec<_> = numbers.par_iter().map(|number| ThingKind::new(source, custom, *number)).collect();
        let kind_indices: FxHashMap<_, u32> = numbers.into_iter().zip(0..).collect();
        let place = |thing: &Thing| {
            let kind = kind_indices[&rules.things.editor_number(thing)];
            let sector = layout.sector_at(thing.position);
            let around = Rect::around([thing.position]).grown(kinds[kind as usize].picture_radius * scale_of(thing).x);
            let mut neighbours = SmallVec::new();
            for line in layout.lines_in(around).take(4 * MOST_NEIGHBOURS) {
                for (_, facing) in map.lines[line].facings() {
                    if Some(facing.sector) != sector && !neighbours.contains(&facing.sector) {
                        neighbours.push(facing.sector);
                    }
                }
            }
            PlacedThing { kind, sector, neighbours }
        };
        Self { placed: map.things.par_iter().map(place).collect::<Vec<_>>().into(), kinds, kind_indices, patterns }
    }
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

pub(super) fn scale_of(thing: &Thing) -> DVec2 {
    if thing.fields.is_empty() {
        return DVec2::ONE;
    }
    let factor = |key| {
        thing.fields.number(key).filter(|scale| *scale != 0.0).map_or(1.0, |scale| scale.abs().min(LARGEST_SCALE))
    };
    DVec2::new(factor("scalex"), factor("scaley")) * factor("scale") * factor("mobjscale")
}

/// A world's things.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Things<'a> {
    pub(super) model: &'a Model,
    pub(super) index: &'a ThingIndex,
}

impl<'a> Things<'a> {
    pub(crate) fn kind(&self, thing: ThingId) -> &'a ThingKind {
        &self.index.kinds[self.index.placed[thing].kind as usize]
    }

    pub(super) fn kind_of_item(&self, editor_number: i32) -> &'a ThingKind {
        &self.index.kinds[self.index.kind_indices[&editor_number] as usize]
    }

    pub(super) fn pattern(&self, thing: ThingId) -> Option<&'a Pattern> {
        self.index.patterns.get(&thing)
    }

    /// Whether it stands for a row or circle of items, which may lie far from it.
    pub fn is_pattern(&self, thing: ThingId) -> bool {
        self.pattern(thing).is_some()
    }

    /// Whether it is turned over. A circle is the same either way up.
    pub(super) fn is_flipped(&self, thing: ThingId) -> bool {
        self.model.rules.things.is_flipped(&self.model.map.things[thing])
            && !self.pattern(thing).is_some_and(Pattern::is_circle)
    }

    pub fn name(&self, thing: ThingId) -> Option<&'a str> {
        self.kind(thing).name.as_deref()
    }

    /// The sector that a thing is seen in; `None` in the void.
    pub fn sector(&self, thing: ThingId) -> Option<SectorId> {
        self.index.placed[thing].sector
    }

    /// The other sectors that a thing's picture reaches into; `None` if they are too many to list.
    pub(crate) fn neighbours(&self, thing: ThingId) -> Option<&'a [SectorId]> {
        Some(&self.index.placed[thing].neighbours[..])
            .filter(|sectors| sectors.len() <= MOST_NEIGHBOURS && !self.is_pattern(thing))
    }

    /// Every sprite that the map's things can show.
    pub fn sprites(&self) -> impl Iterator<Item = TextureId> + use<'a> {
        self.index.kinds.iter().flat_map(|kind| kind.views.iter().flatten()).map(|view| view.texture)
    }

    /// The last thing of an editor number. Doom starts the player at the last start; earlier ones are voodoo dolls.
    pub(crate) fn last_of(&self, editor_number: i32) -> Option<ThingId> {
        let mut things = self.model.map.things.entries();
        things.rfind(|(_, thing)| self.model.rules.things.editor_number(thing) == editor_number).map(|(id, _)| id)
    }

    /// Where a thing's feet are. In the void, they are at its own height.
    pub fn position(&self, id: ThingId) -> DVec3 {
        let model = self.model;
        let thing = &model.map.things[id];
        let kind = self.kind(id);
        let offset = model.rules.things.height(thing);
        let Some(seen) = self.sector(id).filter(|_| !thing.fields.flag("absolutez")) else {
            return thing.position.extend(offset);
        };
        let sector = model.layout.self_referencing_sector_at(thing.position).unwrap_or(seen);
        let height_of = |plane: Plane| plane.height_at(thing.position);
        if kind.hangs != self.is_flipped(id) {
            return thing.position.extend(height_of(model.plane(sector, PlaneKind::Ceiling)) - offset - kind.height);
        }
        // A thing that would start inside a solid 3D floor ends up on top of it.
        let mut feet = height_of(model.plane(sector, PlaneKind::Floor)) + offset;
        for floor in model.floors_3d(sector).filter(|floor| floor.is_solid) {
            let [bottom, top] = model.floor_3d_planes(floor).map(height_of);
            if (bottom..top).contains(&feet) {
                feet = top;
            }
        }
        thing.position.extend(feet)
    }
}
