//! What every command starts from.

use std::{
    cell::{Cell, RefCell},
    path::PathBuf,
    thread::JoinHandle,
    time::Instant,
};

use anyhow::{Context, Result};
use wadscope_geometry::Viewpoint;
use wadscope_script::LogLevel;
use wadscope_wad::MapEntry;

use super::{args::Options, progress, terminal::say};
use crate::{
    export::{DEFAULT_PICTURE_SIZE, Inputs},
    render::{Gpu, Renderer},
    scene::{Scene, ScriptFiles, Setup, resources::Resources},
    view::{
        camera::{Camera, DEFAULT_FOV, Lens, default_stretch},
        style::Style,
    },
};

/// One run of a command: its options, and the files that they name, opened.
pub(super) struct Invocation<'a> {
    pub(super) options: &'a Options,
    pub(super) resources: Resources,
    pub(super) started: Instant,
    /// A map or a script had errors, which sets the exit status.
    pub(super) has_errors: Cell<bool>,
    scripts: ScriptFiles,
    has_advised: Cell<bool>,
    /// The base games that the maps so far were found to need.
    found_bases: RefCell<Vec<PathBuf>>,
}

impl<'a> Invocation<'a> {
    pub(super) fn open(options: &'a Options, files: &[PathBuf]) -> Result<Self> {
        let started = Instant::now();
        let resources = Resources::open(&options.sources(files))?
            .with_assignments(options.map.as_deref(), &options.setup().assignments)?;
        let scripts = ScriptFiles::read(&resources, &options.setup())?;
        Ok(Self {
            options,
            resources,
            started,
            has_errors: Cell::new(false),
            scripts,
            has_advised: Cell::new(false),
            found_bases: RefCell::default(),
        })
    }

    pub(super) fn chosen_map(&self) -> Result<MapEntry> {
        Ok(self.resources.stack.choose_map(self.options.map.as_deref())?)
    }

    /// The map that `--map` names, or else all of them.
    pub(super) fn all_maps(&self) -> Result<Vec<MapEntry>> {
        let maps = if self.options.map.is_none() { self.resources.stack.maps() } else { Vec::new() };
        progress::expect_maps(maps.len().max(1));
        Ok(if maps.is_empty() { vec![self.chosen_map()?] } else { maps })
    }

    /// Loads a map, runs its scripts and tics, and passes on what the scripts said.
    pub(super) fn scene(&self, entry: &MapEntry) -> Result<(Scene, Viewpoint)> {
        self.scene_with(entry, &self.options.setup())
    }

    /// For a command that is about the map as its author wrote it, which ACS does not change.
    pub(super) fn scene_without_acs(&self, entry: &MapEntry) -> Result<(Scene, Viewpoint)> {
        self.scene_with(entry, &Setup { skips_acs: true, ..self.options.setup() })
    }

    /// For a command that writes a copy of the map. `None` after a script has failed, which is said.
    pub(super) fn scene_to_write(&self, entry: &MapEntry) -> Result<Option<Scene>> {
        let (scene, _) = self.scene_without_acs(entry)?;
        if self.has_errors.get() {
            say("wadscope: a script failed before it had made all its changes, so nothing is written");
            return Ok(None);
        }
        Ok(Some(scene))
    }

    /// Calls `visit` with each of [`Self::all_maps`] as it was authored.
    pub(super) fn for_each_map(&self, mut visit: impl FnMut(Scene) -> Result<()>) -> Result<()> {
        let entries = self.all_maps()?;
        for entry in &entries {
            if let Some((scene, _)) = self.skip_if_broken(self.scene_without_acs(entry), &entries)? {
                visit(scene)?;
            }
        }
        Ok(())
    }

    /// One broken map among `entries` does not hide the others: its error is said, and sets the exit status.
    pub(super) fn skip_if_broken<T>(&self, loaded: Result<T>, entries: &[MapEntry]) -> Result<Option<T>> {
        match loaded {
            Err(error) if entries.len() > 1 && error.is::<wadscope_wad::Error>() => {
                say(format!("wadscope: {error:#}"));
                self.has_errors.set(true);
                Ok(None)
            }
            loaded => loaded.map(Some),
        }
    }

    fn scene_with(&self, entry: &MapEntry, setup: &Setup) -> Result<(Scene, Viewpoint)> {
        let mut loaded = self.resources.load(entry, |stage| progress::begin_stage(entry.name(), stage))?;
        progress::begin_stage(entry.name(), "Working on it");
        let mut found_bases = self.found_bases.borrow_mut();
        loaded.found_base.retain(|path| !found_bases.contains(path));
        found_bases.extend(loaded.found_base);
        if let Some(advice) = loaded.advice
            && !self.has_advised.replace(true)
        {
            say(format!("wadscope: {advice}"));
        }

        let (mut scene, viewpoint) = Scene::start(loaded.world, &self.scripts, setup)?;
        for entry in scene.take_log() {
            if entry.level == LogLevel::Error {
                self.has_errors.set(true);
            }
            let prefix = match entry.level {
                LogLevel::Warning => "wadscope: warning: ",
                LogLevel::Note => "wadscope: ",
                _ => "",
            };
            entry.text.split('\n').for_each(|line| say(format!("{prefix}{line}")));
        }
        if let Some(idle) = scene.scripts().map(|scripts| scripts.idle_hooks()).filter(|hooks| !hooks.is_empty()) {
            say(format!("wadscope: these hooks are accepted but never fire here: {}", idle.join(", ")));
        }
        Ok((scene, viewpoint))
    }

    /// All that has been read so far. A base game is only known once a map that needs it has been loaded.
    pub(super) fn inputs(&self) -> Inputs {
        self.resources.sources.paths().chain(&self.options.setup().scripts).chain(&*self.found_bases.borrow()).collect()
    }

    pub(super) fn camera(&self, scene: &Scene, viewpoint: Viewpoint) -> Camera {
        Camera {
            viewpoint,
            lens: Lens::Perspective { fov: self.options.fov.unwrap_or(DEFAULT_FOV) },
            stretch: self.options.stretch.unwrap_or(default_stretch(&scene.world)),
            size: self.options.size.unwrap_or(DEFAULT_PICTURE_SIZE),
        }
    }
}

/// Starts the GPU on another thread, while the caller loads a map. Returns what waits for it.
pub(super) fn start_renderer(style: Style) -> impl FnOnce() -> Result<Renderer> {
    // No thread can start while another loads a library, so the pool's threads go first.
    rayon::broadcast(|_| ());
    let thread = std::thread::spawn(move || {
        let mut renderer = Renderer::new(Gpu::headless()?);
        renderer.warm_up(renderer.filter(&style));
        Ok(renderer)
    });
    let mut starting = StartingRenderer(Some(thread));
    move || starting.join().context("the graphics adapter's driver crashed")?
}

/// A process that ends while a thread is inside the driver can die without its exit status, so even a command that fails
/// early waits for the thread.
struct StartingRenderer(Option<JoinHandle<Result<Renderer>>>);

impl StartingRenderer {
    fn join(&mut self) -> Option<Result<Renderer>> {
        self.0.take()?.join().ok()
    }
}

impl Drop for StartingRenderer {
    fn drop(&mut self) {
        self.join();
    }
}

/// The program is about to end, and the system frees a map or a graphics device faster than we can.
pub(super) fn leak<T>(finished_with: T) {
    std::mem::forget(finished_with);
}
