//! A world in time: its simulation and its scripts.

mod acs;
pub(crate) mod resources;
mod script_files;
mod structures;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec3};
use wadscope_geometry::{Controls, Edit, Light, Ray, Simulation, ThingFilter, Viewpoint, World};
use wadscope_script::{LogEntry, Scripts, Selected, Strictness};
use wadscope_wad::{Assignment, FieldChange, LineId, Map, Stack};

use self::acs::Acs;
pub(crate) use self::script_files::ScriptFiles;
use crate::view::style::AsGame;

/// What is done to a map before it is shown.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Setup {
    /// Made as the map is read, before any script.
    pub(crate) assignments: Vec<Assignment>,
    pub(crate) scripts: Vec<PathBuf>,
    /// The Lua inside the opened files runs too.
    pub(crate) run_archive_scripts: bool,
    pub(crate) skips_acs: bool,
    /// The skill and mode that ACS is told of.
    pub(crate) things: ThingFilter,
    pub(crate) as_game: Option<AsGame>,
    pub(crate) camera: Option<Viewpoint>,
    pub(crate) activate: Vec<LineId>,
    pub(crate) lights: Vec<Light>,
    pub(crate) fire: bool,
    pub(crate) tics: u32,
}

pub(crate) fn white_light(position: DVec3, radius: f64) -> Light {
    Light { position, radius, colour: Vec3::ONE }
}

pub(crate) struct Scene {
    pub(crate) world: World,
    pub(crate) simulation: Simulation,
    /// `None` until some Lua runs.
    scripts: Option<Scripts>,
    acs: Acs,
    /// The files that the map came from, for the console's sake.
    stack: Stack,
    strictness: Strictness,
}

impl Scene {
    /// Returns the scene once its tics have run, and where it is seen from.
    pub(crate) fn start(mut world: World, script_files: &ScriptFiles, setup: &Setup) -> Result<(Self, Viewpoint)> {
        world.draw_as(setup.as_game.map(AsGame::renderer));
        let mut scene = Self {
            acs: Acs::new(&world, !setup.skips_acs, setup.things),
            world,
            simulation: Simulation::default(),
            scripts: None,
            stack: script_files.stack.clone(),
            strictness: if setup.as_game.is_some() { Strictness::AsGame } else { Strictness::Lenient },
        };
        if !script_files.is_empty() {
            scene.start_scripts(script_files);
        }
        scene.settle();
        let start = setup.camera.unwrap_or_else(|| Viewpoint::at_start(&scene.world));
        for &line in &setup.activate {
            let map = scene.world.map();
            let special = map
                .lines
                .get(line)
                .with_context(|| format!("--activate: {} has no line {line}; it has {}", map.name, map.lines.len()))?
                .special;
            ensure!(
                scene.activate(line),
                "--activate: line {line} has special {special}, which wadscope does not carry out"
            );
        }
        scene.simulation.lamps.clone_from(&setup.lights);
        if setup.fire {
            scene.simulation.fire(Ray { origin: start.eye, direction: start.forward() });
        }
        (0..setup.tics).for_each(|_| scene.step(&Controls::default()));
        let mut teleported = start;
        scene.simulation.follow_teleports(&scene.world, &mut teleported);
        Ok((scene, setup.camera.unwrap_or(teleported)))
    }

    fn start_scripts(&mut self, files: &ScriptFiles) {
        let scripts = Scripts::new(self.world.textures().clone(), self.world.info().number);
        self.scripts = Some(scripts.with_strictness(self.strictness).with_structures(structures::of(&self.world)));
        self.edit_by_script(|scripts, map| {
            files.load(scripts, map);
            scripts.start(map);
        });
        let definitions = self.scripts.as_mut().map(Scripts::definitions).unwrap_or_default();
        if !definitions.is_empty() {
            self.world
                .redefine_things(|actors| definitions.iter().for_each(|[at, block]| actors.add_scripted(at, block)));
        }
    }

    /// Runs scripts, if there are any, whose changes belong to the authored map.
    fn edit_by_script(&mut self, run: impl FnOnce(&mut Scripts, &mut Map)) -> Option<Edit> {
        let scripts = self.scripts.as_mut()?;
        Some(self.world.edit(|map| {
            run(scripts, map);
            scripts.take_journal()
        }))
    }

    /// Runs scripts, if there are any, whose changes are only play.
    fn play_by_script(&mut self, run: impl FnOnce(&mut Scripts, &mut Map)) {
        if let Some(scripts) = &mut self.scripts {
            self.world.play(|map| {
                run(scripts, map);
                scripts.take_journal()
            });
        }
    }

    pub(crate) fn step(&mut self, controls: &Controls) {
        self.simulation.step(&mut self.world, controls);
        self.acs.run(&mut self.simulation, &mut self.world, true);
        self.call_hooks();
        self.play_by_script(Scripts::tic);
    }

    /// Shows what has been set off since the last tic, or as the map starts.
    pub(crate) fn settle(&mut self) {
        self.simulation.settle(&mut self.world);
        self.acs.run(&mut self.simulation, &mut self.world, false);
        self.call_hooks();
    }

    /// Undoes all play, and starts the map and its ACS again.
    pub(crate) fn reset(&mut self) {
        self.simulation.reset(&mut self.world);
        self.acs.restart(&self.world);
        self.settle();
    }

    fn call_hooks(&mut self) {
        for line in self.simulation.take_hook_calls() {
            self.play_by_script(|scripts, map| _ = scripts.execute_line(map, line));
        }
    }

    /// Returns whether the line's special is one that wadscope carries out.
    pub(crate) fn activate(&mut self, line: LineId) -> bool {
        self.settle();
        let mut hook_ran = false;
        self.play_by_script(|scripts, map| hook_ran = scripts.execute_line(map, line));
        let is_carried_out = self.simulation.activate(&self.world, line);
        self.settle();
        is_carried_out || hook_ran
    }

    /// Runs a line typed at the console. Returns the authored fields that it changed.
    pub(crate) fn evaluate(&mut self, input: &str, selection: Option<Selected>) -> Vec<FieldChange> {
        if self.scripts.is_none() {
            self.start_scripts(&ScriptFiles::none_in(self.stack.clone()));
        }
        let edit = self.edit_by_script(|scripts, map| scripts.evaluate(map, input, selection));
        edit.map(|edit| edit.fields(&self.world)).unwrap_or_default()
    }

    pub(crate) fn stack(&self) -> &Stack {
        &self.stack
    }

    pub(crate) fn scripts(&self) -> Option<&Scripts> {
        self.scripts.as_ref()
    }

    /// Whether a Lua script runs each tic.
    pub(crate) fn is_ticking(&self) -> bool {
        self.scripts.as_ref().is_some_and(Scripts::is_ticking)
    }

    /// Whether something that a player has started is still on its way.
    pub(crate) fn is_busy(&self) -> bool {
        self.simulation.is_busy() || self.acs.is_busy()
    }

    /// Whether movers or ACS will change anything at a later tic.
    pub(crate) fn is_in_motion(&self) -> bool {
        self.simulation.is_in_motion() || self.acs.is_ticking()
    }

    pub(crate) fn take_log(&mut self) -> Vec<LogEntry> {
        [self.scripts.as_mut().map(Scripts::take_log).unwrap_or_default(), self.acs.take_log()].concat()
    }
}
