//! The workbench that dialects lower a map on.

use std::cell::Cell;

use glam::Vec3;
use wadscope_wad::{Face, LevelInfo, LineId, Map, Name, PlaneKind, Problem, SectorId, Textures, Tint};

use super::{Tags, sky};
use crate::{
    Plane, Slope, SlopeSource,
    layout::Layout,
    limits::{self, LIMIT},
    motion::Flicker,
    scenery::{Fake, Room, Scenery, Slab},
};

/// How far above the highest ceiling the sky is closed off.
const SKY_MARGIN: f64 = 8192.0;

pub(super) struct Lowering<'a> {
    pub(super) map: &'a Map,
    pub(super) layout: &'a Layout,
    pub(super) textures: &'a Textures,
    pub(super) scenery: Scenery,
    reach: Cell<usize>,
    slab_sides: usize,
    dropped_slabs: Vec<LineId>,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(map: &'a Map, layout: &'a Layout, textures: &'a Textures, info: &LevelInfo) -> Self {
        let colormap =
            textures.colormap(info.fade_table.as_ref().unwrap_or(&Name::new("COLORMAP"))).unwrap_or(Tint::NONE);
        let mut scenery = Scenery::default();
        scenery.sectors = map.sectors.parallel(|_| Room::default());
        scenery.tints = vec![Tint { fade: info.fog.map_or(colormap.fade, colour), ..colormap }];
        scenery.skies = vec![sky::of_level(map, textures, info)];
        scenery.tags = Tags::new(map);
        Self { map, layout, textures, scenery, reach: Cell::new(0), slab_sides: 0, dropped_slabs: Vec::new() }
    }

    /// Every line that has a special and a front sector.
    pub(super) fn specials(&self) -> impl Iterator<Item = (LineId, &'a wadscope_wad::Line, SectorId)> + use<'a> {
        let lines = self.map.lines.entries().filter(|(_, line)| line.special != 0);
        lines.filter_map(|(id, line)| Some((id, line, line.sector(Face::Front)?)))
    }

    /// `items`, or nothing once the map's specials have reached too far.
    pub(super) fn afford<'t, T>(&self, items: &'t [T]) -> &'t [T] {
        self.reach.set(self.reach.get() + items.len());
        if self.reach.get() > limits::SPECIAL_REACH { &[] } else { items }
    }

    pub(super) fn tagged(&self, tag: i32) -> Vec<SectorId> {
        self.afford(self.scenery.tags.sectors(tag)).into()
    }

    pub(super) fn tagged_lines(&self, tag: i32) -> Vec<LineId> {
        self.afford(self.scenery.tags.lines(tag)).into()
    }

    pub(super) fn report(&mut self, problem: Problem) {
        self.scenery.problems.push(problem);
    }

    pub(super) fn room(&mut self, sector: SectorId) -> &mut Room {
        &mut self.scenery.sectors[sector]
    }

    pub(super) fn plane(&self, sector: SectorId, level: PlaneKind) -> Plane {
        self.scenery.plane(self.map, sector, level)
    }

    pub(super) fn is_sloped(&self, sector: SectorId, level: PlaneKind) -> bool {
        self.scenery.sectors[sector].slope(level).is_some()
    }

    /// An upright plane, which is `None`, changes nothing.
    pub(super) fn slope(&mut self, sector: SectorId, level: PlaneKind, plane: Option<Plane>, source: SlopeSource) {
        if let Some(plane) = plane {
            let shape = plane.raised(-self.map.sectors[sector].height(level));
            self.room(sector).slopes[level as usize] = Some(Box::new(Slope { shape, source }));
        }
    }

    pub(super) fn add_slab(&mut self, slab: Slab, tag: i32) {
        let (index, control, line) = (self.scenery.slabs.len() as u32, slab.control, slab.line);
        self.scenery.slabs.push(slab);
        for target in self.tagged(tag).into_iter().filter(|target| *target != control) {
            let held = &self.scenery.sectors[target].slabs;
            if held.iter().any(|other| self.scenery.slabs[*other as usize].control == control) {
                continue;
            }
            self.slab_sides += self.layout.sides(target).len();
            if held.len() >= limits::SLABS_PER_SECTOR || self.slab_sides > limits::SLAB_SIDES {
                return self.dropped_slabs.push(line);
            }
            self.room(target).slabs.push(index);
            self.scenery.depends(target, control);
        }
    }

    /// Boom's deep water. The texture slots of the line's front name the colormaps of the three zones.
    pub(super) fn add_fake(&mut self, line: LineId, control: SectorId, tag: i32, floor_only: bool) {
        let side = self.map.side(line, Face::Front);
        let [above, within, below] = wadscope_wad::Slot::ALL.map(|slot| {
            let name = side.and_then(|side| side.texture(slot))?;
            let tint = self.textures.colormap(name).or_else(|| (name.as_str() == "WATERMAP").then_some(WATER))?;
            Some(self.scenery.add_tint(tint))
        });
        for target in self.tagged(tag).into_iter().filter(|target| *target != control) {
            let room = self.room(target);
            room.tint = within.unwrap_or(room.tint);
            room.fake = Some(Box::new(Fake {
                line,
                control,
                floor_only,
                tints: [below, above].map(Option::unwrap_or_default),
            }));
            self.scenery.depends(target, control);
        }
    }

    pub(super) fn transfer_light(&mut self, tag: i32, levels: &[PlaneKind], source: SectorId) {
        for target in self.tagged(tag) {
            for level in levels {
                self.room(target).lit_by[*level as usize] = Some(source);
            }
        }
    }

    /// The texture moves `velocity` map units a tic.
    pub(super) fn scroll_flats(&mut self, targets: &[SectorId], levels: &[PlaneKind], velocity: glam::DVec2) {
        for (target, level) in targets.iter().flat_map(|target| levels.iter().map(move |level| (*target, *level))) {
            self.room(target).scroll[level as usize] += velocity.with_x(-velocity.x);
        }
    }

    /// Gives each sector the light effect of its type, which `doom_type` renumbers as Doom's.
    pub(super) fn add_flickers(&mut self, doom_type: impl Fn(i32) -> i32) {
        for (id, sector) in self.map.sectors.entries().filter(|(_, sector)| sector.special != 0) {
            let darkest = self
                .layout
                .neighbours(self.map, id)
                .map(|other| self.map.sectors[other].light)
                .fold(sector.light, i32::min);
            self.scenery.flickers.extend(
                Flicker::of_type(doom_type(sector.special), sector.light, darkest).map(|flicker| (id, flicker)),
            );
        }
    }

    pub(super) fn finish(mut self) -> Scenery {
        if self.reach.get() > limits::SPECIAL_REACH {
            let limit = limits::SPECIAL_REACH;
            self.report(
                LIMIT.found(format!("the specials reach more than {limit} sectors and lines; the rest are left out")),
            );
        }
        if !self.dropped_slabs.is_empty() {
            let (each, all) = (limits::SLABS_PER_SECTOR, limits::SLAB_SIDES);
            let problem =
                LIMIT.found(format!("3D floors past {each} in a sector, or {all} sides in the map, are left out"));
            self.scenery.problems.push(problem.lines(self.dropped_slabs.drain(..)));
        }
        let heights = self.map.sectors.iter().flat_map(|sector| PlaneKind::BOTH.map(|level| sector.height(level)));
        // Rounded, so that editing a height seldom moves the sky.
        let furthest = (heights.map(f64::abs).fold(0.0, f64::max) / SKY_MARGIN).ceil() * SKY_MARGIN;
        self.scenery.sky_limits = [-furthest - SKY_MARGIN, furthest + SKY_MARGIN];
        self.scenery
    }
}

/// Boom's engines carry this colormap themselves, so no map's files have it. It turns warm colours green.
const WATER: Tint = Tint { keep: Vec3::new(0.3, 0.6, 0.5), wash: Vec3::new(0.06, 0.3, 0.04), ..Tint::NONE };

/// From 0xRRGGBB.
pub(super) fn colour(rgb: i32) -> Vec3 {
    let [_, red, green, blue] = rgb.to_be_bytes().map(f32::from);
    Vec3::new(red, green, blue) / 255.0
}
