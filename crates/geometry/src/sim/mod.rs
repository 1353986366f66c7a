//! Everything that moves, in fixed steps of 1/35 second. The same inputs always give the same result.

mod body;
mod bolts;
mod movers;
mod walker;

use glam::DVec3;
use rustc_hash::FxHashSet;
use wadscope_wad::LineId;

use self::movers::Movers;
pub use self::{
    bolts::Bolt,
    walker::{Controls, Walker},
};
use crate::{
    math::Ray,
    model::{Light, PointLight},
    specials::Trigger,
    world::{Appearance, World},
};

pub const TICS_PER_SECOND: f64 = 35.0;

/// The state of a map in motion. It plays the [`World`] that it is given, and must always be given the same one.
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

    /// How the world looks `fraction` of the way from the last tic to this one.
    pub fn appearance<'a>(&self, world: &'a World, fraction: f64) -> Appearance<'a> {
        world.appearance(self.tic).at_fraction(fraction)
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

    /// Whether a line's special moves or stops sectors.
    pub fn can_activate(world: &World, line: LineId) -> bool {
        world.rules().specials.action(world.map().lines[line].special).is_some()
    }

    /// Triggers a line's special, however it is meant to be triggered. Returns whether it is one that moves sectors.
    pub fn activate(&mut self, world: &World, line: LineId) -> bool {
        self.movers.start(world, line);
        Self::can_activate(world, line)
    }

    /// The walker presses the wall in front of it. Returns the line whose special that reaches.
    pub fn press(&mut self, world: &World, heading: glam::DVec2) -> Option<LineId> {
        let line = self.walker.as_ref()?.usable_line(&world.model, heading)?;
        self.trigger(world, line, &[Trigger::Switch, Trigger::Manual]);
        Some(line)
    }

    fn trigger(&mut self, world: &World, line: LineId, by: &[Trigger]) {
        if let Some(action) = world.rules().specials.action(world.map().lines[line].special)
            && by.contains(&action.trigger)
            && !self.spent.contains(&line)
            && self.movers.start(world, line)
            && !action.repeats
        {
            self.spent.insert(line);
        }
    }

    /// Advances one tic.
    pub fn step(&mut self, world: &mut World, controls: &Controls) {
        self.tic = self.tic.wrapping_add(1);
        world.scroll_to(self.tic);
        self.movers.step(world, self.walker.as_ref());
        let mut shot = Vec::new();
        self.bolts.retain_mut(|bolt| bolt.step(world, &mut shot));
        for line in shot {
            self.trigger(world, line, &[Trigger::Gunshot]);
        }
        for line in self.walker.as_mut().map(|walker| walker.step(&world.model, controls)).unwrap_or_default() {
            self.trigger(world, line, &[Trigger::Walk]);
        }
    }

    /// Puts moving sectors `fraction` of the way from the last tic's heights to this one's, for drawing.
    pub fn present(&self, world: &mut World, fraction: f64) {
        self.movers.present(world, fraction);
    }

    /// Undoes all play, and starts the clock again. Placed lights and the walker stay.
    pub fn reset(&mut self, world: &mut World) {
        world.rewind();
        world.scroll_to(0);
        *self = Self { lamps: std::mem::take(&mut self.lamps), walker: self.walker.take(), ..Self::default() };
    }

    /// The lights of the map, those that the user has placed, and the bolts.
    pub fn lights<'a>(&'a self, world: &'a World, fraction: f64) -> impl Iterator<Item = Light> + 'a {
        let bolts = self.bolts.iter().map(move |bolt| bolt.light(fraction));
        bolts.chain(self.lamps.iter().copied()).chain(world.model.point_lights())
    }

    /// All the lights that are drawn.
    pub fn point_lights<'a>(&'a self, world: &'a World, fraction: f64) -> impl Iterator<Item = PointLight> + 'a {
        self.lights(world, fraction).map(PointLight::from)
    }

    /// The walker's eyes, between two tics.
    pub fn eye(&self, fraction: f64) -> Option<DVec3> {
        self.walker.as_ref().map(|walker| walker.eye(fraction))
    }
}
