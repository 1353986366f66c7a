//! The state that a dialect lowers a map's specials into.

use std::{
    cell::Cell,
    panic::{RefUnwindSafe, UnwindSafe},
};

use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_wad::{Face, Line, LineId, Map, Name, PlaneKind, Problem, SectorId, Side, SideId, Tint};

use super::{
    Lowered, Source,
    blanket_tags::BlanketTags,
    scrollers::Scroll,
    sky,
    slope_steps::{Outcome, SlopeSteps, StepView},
};
use crate::{
    limits::{self, LIMIT},
    model::{Colormap, Floor3d, MapEffects, SectorEffects, SparseTable, colour},
    specials::Tags,
};

/// What specials have read as their settings. Changing one of these is changing a special.
#[derive(Default)]
pub(super) struct ControlInputs {
    /// Their offsets, texture names or fields.
    pub(super) sides: FxHashSet<SideId>,
    pub(super) heights: FxHashSet<SectorId>,
    pub(super) lights: FxHashSet<SectorId>,
    pub(super) reads_flats: bool,
    /// A side that gains a field which scrolls it becomes one of the `sides`.
    pub(super) reads_side_fields: bool,
}

/// A line that has a special and a front sector. `line` has the numbers of the dialect that reads it, which need not be
/// the map's own.
#[derive(Clone, Copy)]
pub(super) struct ControlLine<'a> {
    pub(super) id: LineId,
    pub(super) line: &'a Line,
    pub(super) front: SectorId,
}

pub(super) struct Lowering<'a> {
    pub(super) source: Source<'a>,
    pub(super) map: &'a Map,
    pub(super) effects: MapEffects,
    pub(super) inputs: ControlInputs,
    pub(super) slope_steps: SlopeSteps,
    controls: Vec<ControlLine<'a>>,
    problems: Vec<Problem>,
    /// Set for a game in which tags 0 and -1 reach something.
    pub(super) blanket_tags: Option<BlanketTags>,
    /// By the tag and the plane that they move.
    pub(super) flat_scrollers: FxHashMap<(i32, PlaneKind), Vec<Scroll>>,
    reach: Cell<usize>,
    floor_3d_sides: usize,
    dropped_floors_3d: Vec<LineId>,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        let Source { map, textures, info, .. } = source;
        let fade_table = info.fade_table.clone().unwrap_or_else(|| Name::new("COLORMAP"));
        let tint = textures.colormap(&fade_table).unwrap_or(Tint::NONE);
        let colormap = Colormap { is_foggy: fade_table.as_str() != "COLORMAP", ..tint.into() };
        let effects = MapEffects {
            sectors: SparseTable::new(map.sectors.len()),
            tints: vec![info.fog.filter(|fog| *fog != 0).map_or(colormap, |fog| colormap.with_fog(colour(fog)))],
            skies: sky::of_level(source),
            tags: Tags::new(map),
            ..MapEffects::default()
        };
        Self {
            source,
            map,
            effects,
            inputs: ControlInputs::default(),
            slope_steps: SlopeSteps::default(),
            controls: control_lines(map.lines.entries()),
            problems: Vec::new(),
            blanket_tags: None,
            flat_scrollers: FxHashMap::default(),
            reach: Cell::new(0),
            floor_3d_sides: 0,
            dropped_floors_3d: Vec::new(),
        }
    }

    pub(super) fn control_lines(&self) -> Vec<ControlLine<'a>> {
        self.controls.clone()
    }

    /// Has the next dialect see only these lines' specials, in a map that mixes the numbers of two.
    pub(super) fn read_specials_of(&mut self, lines: impl Iterator<Item = (LineId, &'a Line)>) {
        self.controls = control_lines(lines);
    }

    /// A side whose offsets or texture names a special takes as settings.
    pub(super) fn control_side(&mut self, line: LineId, face: Face) -> Option<&'a Side> {
        let side = self.map.lines[line].facing(face)?.side;
        self.inputs.sides.insert(side);
        Some(&self.map.sides[side])
    }

    /// A height that a special takes as a setting.
    pub(super) fn control_height(&mut self, sector: SectorId, kind: PlaneKind) -> f64 {
        self.inputs.heights.insert(sector);
        self.source.height(sector, kind)
    }

    /// A light level that a special takes as a setting.
    pub(super) fn control_light(&mut self, sector: SectorId) -> i32 {
        self.inputs.lights.insert(sector);
        self.map.sectors[sector].light
    }

    /// `items`, or nothing once the map's specials have reached too far.
    pub(super) fn within_reach_limit<'t, T>(&self, items: &'t [T]) -> &'t [T] {
        if self.can_reach(items.len()) { items } else { &[] }
    }

    /// Counts so many more sectors or lines toward the limit.
    pub(super) fn can_reach(&self, count: usize) -> bool {
        self.reach.set(self.reach.get() + count);
        self.reach.get() <= limits::SPECIAL_REACH
    }

    pub(super) fn tagged_sectors(&self, tag: i32) -> Vec<SectorId> {
        let blanket = self.blanket_tags.as_ref().and_then(|tags| tags.sectors(self.map, tag));
        self.within_reach_limit(blanket.unwrap_or(self.effects.tags.sectors(tag))).into()
    }

    pub(super) fn tagged_lines(&self, tag: i32) -> Vec<LineId> {
        let blanket = self.blanket_tags.as_ref().and_then(|tags| tags.lines(self.map, tag));
        self.within_reach_limit(blanket.unwrap_or(self.effects.tags.lines(tag))).into()
    }

    pub(super) fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    pub(super) fn sector(&mut self, sector: SectorId) -> &mut SectorEffects {
        &mut self.effects.sectors[sector]
    }

    /// Slopes a plane by `rule`, now and whenever a height that it reads is edited.
    pub(super) fn add_slope(
        &mut self,
        sector: SectorId,
        kind: PlaneKind,
        rule: impl Fn(&mut StepView) -> Outcome + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
    ) {
        self.slope_steps.add(self.source, &mut self.effects, sector, kind, Box::new(rule));
    }

    pub(super) fn add_floor_3d(&mut self, floor: Floor3d, tag: i32) {
        let Floor3d { control, line, .. } = floor;
        let index = self.effects.floors_3d.len() as u32;
        self.effects.floors_3d.push(floor);
        for target in self.tagged_sectors(tag).into_iter().filter(|target| *target != control) {
            let held = &self.effects.sectors[target].floors_3d;
            if held.iter().any(|other| self.effects.floors_3d[*other as usize].control == control) {
                continue;
            }
            self.floor_3d_sides += self.source.layout.sides(target).len();
            if held.len() >= limits::FLOORS_3D_PER_SECTOR || self.floor_3d_sides > limits::FLOOR_3D_SIDES {
                return self.dropped_floors_3d.push(line);
            }
            self.sector(target).floors_3d.push(index);
            self.effects.controlled.entry(control).or_default().push(target);
        }
    }

    pub(super) fn finish(mut self) -> (MapEffects, Lowered) {
        if self.reach.get() > limits::SPECIAL_REACH {
            let limit = limits::SPECIAL_REACH;
            let message = format!("the specials reach more than {limit} sectors and lines; the rest are left out");
            self.report(LIMIT.found(message));
        }
        if !self.dropped_floors_3d.is_empty() {
            let message = format!(
                "3D floors past {} in a sector, or {} sides in the map, are left out",
                limits::FLOORS_3D_PER_SECTOR,
                limits::FLOOR_3D_SIDES
            );
            self.problems.push(LIMIT.found(message).lines(self.dropped_floors_3d));
        }
        (self.effects, Lowered { inputs: self.inputs, slope_steps: self.slope_steps, problems: self.problems })
    }
}

fn control_lines<'a>(lines: impl Iterator<Item = (LineId, &'a Line)>) -> Vec<ControlLine<'a>> {
    let lines = lines.filter(|(_, line)| line.special != 0);
    lines.filter_map(|(id, line)| Some(ControlLine { id, line, front: line.sector(Face::Front)? })).collect()
}
