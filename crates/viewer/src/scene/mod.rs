//! A world in time: its simulation and its scripts.

pub(crate) mod resources;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec3};
use wadscope_geometry::{Controls, Edit, Light, Ray, Simulation, Viewpoint, World};
use wadscope_script::{Message, Scripts, Selected};
use wadscope_wad::{FieldChange, LineId, Map, ScriptFile};

use crate::scene::resources::Resources;

/// A script that is larger is not one.
const SCRIPT_BYTES: u64 = 64 << 20;

/// What is done to a map before it is shown.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Setup {
    pub(crate) scripts: Vec<PathBuf>,
    /// The Lua inside the opened files runs too.
    pub(crate) run_archive_scripts: bool,
    pub(crate) camera: Option<Viewpoint>,
    pub(crate) activate: Vec<LineId>,
    pub(crate) lights: Vec<Light>,
    pub(crate) fire: bool,
    pub(crate) tics: u32,
}

/// The scripts of a [`Setup`], read.
#[derive(Default)]
pub(crate) struct ScriptFiles {
    archives: Vec<Vec<ScriptFile>>,
    files: Vec<ScriptFile>,
}

impl ScriptFiles {
    pub(crate) fn read(library: &Resources, setup: &Setup) -> Result<Self> {
        let read = |path: &PathBuf| {
            let metadata = path.metadata()?;
            ensure!(
                metadata.is_file() && metadata.len() <= SCRIPT_BYTES,
                "not a script of up to {} MiB",
                SCRIPT_BYTES >> 20
            );
            Ok(ScriptFile {
                path: path.file_name().unwrap_or_default().to_string_lossy().into(),
                source: std::fs::read(path)?,
            })
        };
        let files = setup
            .scripts
            .iter()
            .map(|path| read(path).with_context(|| path.display().to_string()))
            .collect::<Result<_>>()?;
        // The demo's script is our own, so it needs no permission.
        let archives =
            if setup.run_archive_scripts || library.sources.is_demo() { library.stack.scripts() } else { Vec::new() };
        Ok(Self { archives: archives.into_iter().filter(|files| !files.is_empty()).collect(), files })
    }
}

pub(crate) fn white_light(position: DVec3, radius: f64) -> Light {
    Light { position, radius, colour: Vec3::ONE }
}

pub(crate) struct Scene {
    pub(crate) world: World,
    pub(crate) simulation: Simulation,
    scripts: Option<Scripts>,
}

impl Scene {
    /// Returns the scene once its tics have run, and where it is seen from.
    pub(crate) fn start(world: World, program: &ScriptFiles, setup: &Setup) -> Result<(Self, Viewpoint)> {
        let viewpoint = setup.camera.unwrap_or_else(|| Viewpoint::at_start(&world));
        let mut scene = Self { world, simulation: Simulation::default(), scripts: None };
        if !program.archives.is_empty() || !program.files.is_empty() {
            scene.edit_by_script(|scripts, map| {
                program.archives.iter().for_each(|files| scripts.load_archive(map, files));
                program.files.iter().for_each(|file| scripts.load(map, file));
                scripts.start(map);
            });
        }
        for &line in &setup.activate {
            let map = scene.world.map();
            let special = map
                .lines
                .get(line)
                .with_context(|| format!("--activate: {} has no line {line}; it has {}", map.name, map.lines.len()))?
                .special;
            ensure!(
                scene.activate(line),
                "--activate: line {line} has special {special}, which moves no sector here and runs no hook"
            );
        }
        scene.simulation.lamps.clone_from(&setup.lights);
        if setup.fire {
            scene.simulation.fire(Ray { origin: viewpoint.eye, direction: viewpoint.forward() });
        }
        (0..setup.tics).for_each(|_| scene.step(&Controls::default()));
        Ok((scene, viewpoint))
    }

    /// Runs scripts whose changes belong to the authored map.
    fn edit_by_script(&mut self, run: impl FnOnce(&mut Scripts, &mut Map)) -> Edit {
        let scripts =
            self.scripts.get_or_insert_with(|| Scripts::new(self.world.textures().clone(), self.world.info().number));
        self.world.edit(|map| {
            run(scripts, map);
            scripts.take_journal()
        })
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
        self.play_by_script(Scripts::tic);
    }

    /// Returns whether the line's special is one that wadscope carries out.
    pub(crate) fn activate(&mut self, line: LineId) -> bool {
        let mut hook_ran = false;
        self.play_by_script(|scripts, map| hook_ran = scripts.execute_line(map, line));
        self.simulation.activate(&self.world, line) || hook_ran
    }

    /// Runs a line typed at the console. Returns the authored fields that it changed.
    pub(crate) fn evaluate(&mut self, input: &str, selection: Option<Selected>) -> Vec<FieldChange> {
        self.edit_by_script(|scripts, map| scripts.evaluate(map, input, selection)).fields(&self.world)
    }

    pub(crate) fn scripts(&self) -> Option<&Scripts> {
        self.scripts.as_ref()
    }

    /// Whether a script runs each tic.
    pub(crate) fn is_ticking(&self) -> bool {
        self.scripts.as_ref().is_some_and(Scripts::is_ticking)
    }

    pub(crate) fn take_messages(&mut self) -> Vec<Message> {
        self.scripts.as_mut().map(Scripts::take_messages).unwrap_or_default()
    }
}
