//! Everything that moves, in fixed steps of 1/35 second. The same inputs always give the same result.

mod acs;
mod actions;
mod activator;
mod body;
mod bolts;
mod cameras;
mod executors;
mod looks;
mod mover;
mod movers;
mod polyobjects;
mod switches;
mod teleports;
mod touches;
mod walker;

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_wad::{Face, LineId, TextureId, ThingId};

pub use self::{
    acs::AcsEngine,
    activator::{Activator, Triggered},
    bolts::Bolt,
    cameras::CameraFeed,
    walker::{Controls, Walker},
};
use self::{
    executors::Executors, looks::Looks, movers::Movers, polyobjects::Polyobjects, switches::Switches, teleports::Jump,
    touches::Whereabouts,
};
use crate::{
    math::Ray,
    model::{Light, PointLight},
    query::Viewpoint,
    specials::{Firing, LineAction},
    world::{Appearance, World},
};

/// The state of a map in motion. It plays the [`World`] that it is given, and must always be given the same one.
#[derive(Default)]
pub struct Simulation {
    tic: u32,
    has_started: bool,
    has_exited: bool,
    /// A script has run, and so may have started a scroller or brought in something that is animated.
    has_scripted_motion: bool,
    /// The sectors and lines that specials have acted on in this tic.
    steps: usize,
    movers: Movers,
    polyobjects: Polyobjects,
    looks: Looks,
    switches: Switches,
    executors: Executors,
    /// Lines that work once, and have.
    spent: FxHashSet<LineId>,
    spent_things: FxHashSet<ThingId>,
    /// With the lines that set them off. They wait for [`Self::settle`].
    new_looks: Vec<(LineAction, Option<LineId>)>,
    jumps: Vec<Jump>,
    triggered: Vec<Triggered>,
    hook_calls: Vec<LineId>,
    whereabouts: Option<Whereabouts>,
    bolts: Vec<Bolt>,
    cameras: FxHashMap<TextureId, cameras::Camera>,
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

    /// Whether something is on its way that will end, or that a player has started.
    pub fn is_busy(&self) -> bool {
        let mut under_way = self.movers.under_way().chain(self.polyobjects.under_way());
        under_way.any(|(activator, is_endless)| activator.is_player || !is_endless)
            || self.movers.is_arriving()
            || self.polyobjects.is_arriving()
            || self.looks.is_busy()
            || self.switches.is_busy()
            || self.executors.is_busy()
            || !self.bolts.is_empty()
    }

    /// Whether anything that a special has started will look different at a later tic.
    pub fn is_in_motion(&self) -> bool {
        let mut under_way = self.movers.under_way().chain(self.polyobjects.under_way());
        self.is_busy()
            || self.has_scripted_motion
            || self.has_cameras()
            || self.looks.ever_changes()
            || under_way.next().is_some()
    }

    pub fn fire(&mut self, ray: Ray) {
        self.bolts.push(Bolt::new(ray));
    }

    /// Whether a line's special is one that the simulation carries out.
    pub fn can_activate(world: &World, line: LineId) -> bool {
        let for_the_machine = || Triggered::of_line(world, line, Activator::PLAYER).is_some();
        world.model.action(line).map_or_else(for_the_machine, |action| action != LineAction::CallHook)
    }

    /// Sets a line's special off, however it is meant to be set off. Returns [`Self::can_activate`].
    pub fn activate(&mut self, world: &World, line: LineId) -> bool {
        if !Self::can_activate(world, line) {
            return false;
        }
        let triggers = world.rules().specials.triggers(&world.map().lines[line]);
        if self.set_off(world, line, Face::Front) && !triggers.crossing {
            self.switches.flip(line, triggers.repeats);
        }
        true
    }

    /// Runs one of Hexen's and ZDoom's specials, whatever numbers the map has. Returns whether it did anything, or
    /// `None` if it is not a mover, a light or a teleporter.
    pub fn run_special(&mut self, world: &mut World, special: i32, args: [i32; 5], by: Activator) -> Option<bool> {
        let has_acted = self.perform(world, &LineAction::of_zdoom(special, args)?, by);
        self.change_looks(world);
        Some(has_acted)
    }

    /// Whether a floor or a ceiling of any sector with a tag is on its way, or waits to go on.
    pub fn is_tag_moving(&self, world: &World, tag: i32) -> bool {
        world.model.effects.tags.sectors(tag).iter().any(|sector| self.movers.is_moving(*sector))
    }

    pub fn is_polyobject_moving(&self, world: &World, number: i32) -> bool {
        world.model.polyobject_numbered(number).is_some_and(|index| self.polyobjects.is_moving(index))
    }

    /// The specials that have been set off since this was last asked, and that the simulation does not carry out.
    pub fn take_triggered(&mut self) -> Vec<Triggered> {
        std::mem::take(&mut self.triggered)
    }

    /// The linedef executors that have called for a Lua hook since this was last asked.
    pub fn take_hook_calls(&mut self) -> Vec<LineId> {
        std::mem::take(&mut self.hook_calls)
    }

    /// Whether the player has set off an exit since this was last asked.
    pub fn take_exit(&mut self) -> bool {
        std::mem::take(&mut self.has_exited)
    }

    /// Lets a line that works once be set off again.
    pub fn rearm(&mut self, line: LineId) {
        self.spent.remove(&line);
    }

    /// Takes a viewpoint through the teleports that the player has made since this was last asked.
    pub fn follow_teleports(&mut self, world: &World, viewpoint: &mut Viewpoint) {
        self.jumps.drain(..).for_each(|jump| jump.carry(viewpoint, world.rules().player.eye_height));
    }

    /// Brings the world to this tic without advancing the clock. The first time, that runs the specials which act
    /// as the map starts. After [`Self::activate`] or [`Self::press`], it shows lights and switches at once.
    pub fn settle(&mut self, world: &mut World) {
        if !std::mem::replace(&mut self.has_started, true) {
            self.start_map(world);
        }
        self.present(world, 1.0);
        self.change_looks(world);
    }

    fn start_map(&mut self, world: &World) {
        let specials = world.rules().specials;
        let lines = world.map().lines.entries().filter(|(_, line)| specials.triggers(line).at_start);
        let mut actions: Vec<_> = lines.filter_map(|(id, _)| Some((id, world.model.action(id)?))).collect();
        // Executors find the other specials running.
        actions.sort_by_key(|(_, action)| *action == LineAction::Execute(Firing::AtStart));
        for (line, action) in actions {
            self.perform(world, &action, Activator::MAP.at(line, Face::Front));
        }
        self.movers.finish_instant_moves(&world.model);
    }

    fn change_looks(&mut self, world: &mut World) {
        self.movers.change_flats(world);
        self.switches.settle(world);
        for (action, line) in std::mem::take(&mut self.new_looks) {
            self.looks.apply(world, &action, line, self.tic);
        }
    }

    /// Advances one tic.
    pub fn step(&mut self, world: &mut World, controls: &Controls) {
        self.settle(world);
        self.tic = self.tic.wrapping_add(1);
        self.steps = 0;
        world.scroll_to(self.tic);
        self.movers.step(&world.model, self.walker.as_ref());
        self.polyobjects.step(&world.model, &mut self.movers, self.walker.as_mut());
        self.present(world, 1.0);
        world.accelerate_scrollers();
        self.looks.step(world, self.tic);
        self.switches.step();
        self.step_bolts(world);
        self.step_walker(world, controls);
        self.step_executors(world);
        self.change_looks(world);
    }

    fn step_bolts(&mut self, world: &World) {
        let mut touched = Vec::new();
        self.bolts.retain_mut(|bolt| bolt.step(world, &mut touched));
        touched.into_iter().for_each(|(line, face, touch)| self.touch(world, line, face, touch));
    }

    fn step_walker(&mut self, world: &World, controls: &Controls) {
        let Some(walker) = &mut self.walker else { return self.follow_walker(world) };
        if self.polyobjects.has_moved() {
            walker.make_way(&world.model);
        }
        let jumps = self.jumps.len();
        for (line, face, touch) in walker.step(&world.model, controls) {
            // The lines beyond a teleporter were never reached.
            if self.jumps.len() == jumps {
                self.touch(world, line, face, touch);
            }
        }
        if self.jumps.len() == jumps {
            self.jumps.extend(self.walker.as_mut().and_then(|walker| walker.pass_portal(world)));
        }
        self.follow_walker(world);
    }

    /// Puts moving sectors and polyobjects `fraction` of the way from the last tic to this one, for drawing.
    pub fn present(&self, world: &mut World, fraction: f64) {
        self.movers.present(world, fraction);
        self.polyobjects.present(world, fraction);
    }

    /// Undoes all play, and starts the clock again. Placed lights and the walker stay.
    pub fn reset(&mut self, world: &mut World) {
        world.rewind();
        world.scroll_to(0);
        *self = Self { lamps: std::mem::take(&mut self.lamps), walker: self.walker.take(), ..Self::default() };
    }

    /// The lights of the map, those that the user has placed, and the bolts.
    pub fn lights<'a>(&'a self, world: &'a World, fraction: f64) -> impl Iterator<Item = Light> + 'a {
        let plain = |light: PointLight| Light { position: light.position, radius: light.radius, colour: light.colour };
        self.point_lights(world, fraction).map(plain)
    }

    /// All the lights that are drawn.
    pub fn point_lights<'a>(&'a self, world: &'a World, fraction: f64) -> impl Iterator<Item = PointLight> + 'a {
        let bolts = self.bolts.iter().map(move |bolt| bolt.light(fraction));
        bolts.chain(self.lamps.iter().copied()).map(PointLight::from).chain(world.things().lights())
    }

    /// The walker's eyes, between two tics.
    pub fn eye(&self, fraction: f64) -> Option<DVec3> {
        self.walker.as_ref().map(|walker| walker.eye(fraction))
    }
}
