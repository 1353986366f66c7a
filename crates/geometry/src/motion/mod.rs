//! Everything that moves, in fixed steps of 1/35 second. The same inputs always give the same result.

mod bolts;
mod generalised;
mod journeys;
mod lights;
mod movers;
mod specials;
mod walker;

use glam::DVec3;
use rustc_hash::FxHashSet;
use wadscope_wad::{LineId, SectorId};

pub use self::{
    bolts::Bolt,
    lights::Light,
    walker::{Controls, Walker},
};
pub(crate) use self::{
    journeys::{journeys, movable_sectors},
    lights::Flicker,
    specials::Special,
};
use self::{movers::Movers, specials::Trigger};
use crate::{Ray, World};

pub const TICS_PER_SECOND: f64 = 35.0;

/// The state of a map in motion. It moves the [`World`] that it is given, and must always be given the same one.
#[derive(Default)]
pub struct Simulation {
    tic: u32,
    movers: Movers,
    /// Lines that work once, and have.
    spent: FxHashSet<LineId>,
    bolts: Vec<Bolt>,
    /// Lights that the user has placed.
    pub lamps: Vec<Light>,
    pub walker: Option<Walker>,
}

impl Simulation {
    pub fn tic(&self) -> u32 {
        self.tic
    }

    pub fn bolts(&self) -> &[Bolt] {
        &self.bolts
    }

    /// Whether a sector or a bolt is on its way.
    pub fn is_busy(&self) -> bool {
        self.movers.is_busy() || !self.bolts.is_empty()
    }

    pub fn fire(&mut self, ray: Ray) {
        self.bolts.push(Bolt::new(ray));
    }

    /// Triggers a line's special, however it is meant to be triggered. Returns whether it is one that moves sectors.
    pub fn activate(&mut self, world: &World, line: LineId) -> bool {
        self.movers.start(world, line);
        world.is_mover(line)
    }

    /// The walker presses the wall in front of it. Returns the line whose special that reaches.
    pub fn press(&mut self, world: &World, heading: glam::DVec2) -> Option<LineId> {
        let line = self.walker.as_ref()?.reach(world, heading)?;
        self.trigger(world, line, &[Trigger::Switch, Trigger::Manual]);
        Some(line)
    }

    fn trigger(&mut self, world: &World, line: LineId, by: &[Trigger]) {
        let special =
            Special::of(&world.map, world.map.lines[line].special).filter(|special| by.contains(&special.trigger));
        if let Some(special) = special.filter(|_| !self.spent.contains(&line))
            && self.movers.start(world, line)
            && !special.repeats
        {
            self.spent.insert(line);
        }
    }

    /// Advances one tic.
    pub fn step(&mut self, world: &mut World, controls: &Controls) {
        self.tic = self.tic.wrapping_add(1);
        self.movers.step(world, self.walker.as_ref());
        let mut shot = Vec::new();
        self.bolts.retain_mut(|bolt| bolt.step(world, &mut shot));
        for line in shot {
            self.trigger(world, line, &[Trigger::Gunshot]);
        }
        for line in self.walker.as_mut().map(|walker| walker.step(world, controls)).unwrap_or_default() {
            self.trigger(world, line, &[Trigger::Walk]);
        }
    }

    /// Puts moving sectors `fraction` of the way from the last tic's heights to this one's, for drawing.
    pub fn present(&self, world: &mut World, fraction: f64) {
        self.movers.present(world, fraction);
    }

    /// Puts every sector back, and starts the clock again. Lamps and the walker stay.
    pub fn reset(&mut self, world: &mut World) {
        self.movers.reset(world);
        *self = Self { lamps: std::mem::take(&mut self.lamps), walker: self.walker.take(), ..Self::default() };
    }

    /// The lights of the map, the lamps and the bolts.
    pub fn lights<'a>(&'a self, world: &'a World, fraction: f64) -> impl Iterator<Item = Light> + 'a {
        self.bolts
            .iter()
            .map(move |bolt| bolt.light(fraction))
            .chain(self.lamps.iter().chain(&world.scenery.lights).copied())
    }

    /// The walker's eyes, between two tics.
    pub fn eye(&self, fraction: f64) -> Option<DVec3> {
        self.walker.as_ref().map(|walker| walker.eye(fraction))
    }
}

impl World {
    /// Whether a line's special moves or stops sectors.
    pub fn is_mover(&self, line: LineId) -> bool {
        Special::of(&self.map, self.map.lines[line].special).is_some()
    }

    /// The sectors whose light blinks, flickers or glows, with their levels at a tic. At tic 0 all have their own.
    pub fn flickers(&self, tic: u32) -> impl Iterator<Item = (SectorId, i32)> {
        self.scenery
            .flickers
            .iter()
            .map(move |(sector, flicker)| (*sector, flicker.level(self.map.sectors[*sector].light, *sector, tic)))
    }

    /// Whether anything in the map changes by itself as tics pass.
    pub fn is_lively(&self) -> bool {
        let is_animated = |surface: &crate::Surface| matches!(surface.paint, crate::Paint::Texture(id) if self.textures.frames(id).next().is_some());
        !self.scenery.flickers.is_empty() || self.scenery.has_scrollers() || self.all_surfaces().any(is_animated)
    }
}
