//! The commands. Results go to stdout and messages to stderr; `docs/command-line.md` is their contract.

mod args;
mod as_game;
mod bench;
mod check;
mod inspect;
mod maps;
mod save;
mod terminal;

use std::{cell::Cell, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser};
use glam::UVec2;
use wadscope_geometry::Viewpoint;
use wadscope_script::Message;
use wadscope_wad::MapEntry;

use self::args::{Cli, Command};
pub(crate) use self::{
    args::{DEFAULT_SIZE, Options},
    terminal::{printable, say},
};
use crate::{
    render::{Gpu, Renderer},
    scene::resources::Resources,
    scene::{Scene, ScriptFiles},
    view::camera::{Camera, DEFAULT_FOV, Lens, default_stretch},
    view::style::Style,
};

const FOUND_ERRORS: u8 = 1;
const UNUSABLE: u8 = 2;

pub(crate) fn run() -> ExitCode {
    match dispatch(Cli::parse_from(as_game::translate(std::env::args_os().collect()))) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => FOUND_ERRORS.into(),
        Err(error) => {
            say(format!("wadscope: {error:#}"));
            UNUSABLE.into()
        }
    }
}

/// Returns whether the maps and scripts were free of errors.
fn dispatch(Cli { command, files, options }: Cli) -> Result<bool> {
    let open = |own: &[PathBuf]| Job::open(&options, &[&files.paths, own].concat());
    let job = match &command {
        None => return crate::window::run(options.sources(&files.paths), &options).map(|()| true),
        Some(Command::Manual { shell }) => return manual(*shell).map(|()| true),
        Some(Command::Maps(files)) => maps::run(open(&files.paths)?)?,
        Some(Command::Check(files)) => check::run(open(&files.paths)?)?,
        Some(Command::Inspect(args)) => inspect::run(open(&args.files.paths)?, &args.subject)?,
        Some(Command::Shot(args)) => save::shot(open(&args.files.paths)?, args)?,
        Some(Command::Export(args)) => save::export(open(&args.files.paths)?, args)?,
        Some(Command::Bench(args)) => bench::run(open(&args.files.paths)?, args)?,
    };
    Ok(!job.has_errors.get())
}

fn manual(shell: Option<clap_complete::Shell>) -> Result<()> {
    let mut text = Vec::new();
    match shell {
        Some(shell) => clap_complete::generate(shell, &mut Cli::command(), "wadscope", &mut text),
        None => clap_mangen::Man::new(Cli::command()).render(&mut text)?,
    }
    terminal::print(|out| out.write_all(&text))
}

/// What every command starts from.
struct Job<'a> {
    options: &'a Options,
    library: Resources,
    program: ScriptFiles,
    started: std::time::Instant,
    has_errors: Cell<bool>,
    has_advised: Cell<bool>,
}

impl<'a> Job<'a> {
    fn open(options: &'a Options, files: &[PathBuf]) -> Result<Self> {
        let started = std::time::Instant::now();
        let library = Resources::open(&options.sources(files))?;
        let program = ScriptFiles::read(&library, &options.setup())?;
        Ok(Self { options, library, program, started, has_errors: Cell::new(false), has_advised: Cell::new(false) })
    }

    fn chosen_map(&self) -> Result<MapEntry> {
        Ok(self.library.stack.choose_map(self.options.map.as_deref())?)
    }

    /// The map that `--map` names, or else all of them.
    fn all_maps(&self) -> Result<Vec<MapEntry>> {
        let maps = if self.options.map.is_none() { self.library.stack.maps() } else { Vec::new() };
        Ok(if maps.is_empty() { vec![self.chosen_map()?] } else { maps })
    }

    /// Loads a map, runs its scripts and tics, and passes on what the scripts said.
    fn scene(&self, entry: &MapEntry) -> Result<(Scene, Viewpoint)> {
        let loaded = self.library.load(entry, |_| ())?;
        if let Some(advice) = loaded.advice.filter(|_| !self.has_advised.replace(true)) {
            say(format!("wadscope: {advice}"));
        }
        let (mut scene, viewpoint) = Scene::start(loaded.world, &self.program, &self.options.setup())?;
        for message in scene.take_messages() {
            self.has_errors.set(self.has_errors.get() || matches!(message, Message::Error(_)));
            let (Message::Print(text) | Message::Error(text)) = message;
            text.split('\n').for_each(say);
        }
        if let Some(idle) = scene.scripts().map(|scripts| scripts.idle_hooks()).filter(|hooks| !hooks.is_empty()) {
            say(format!("wadscope: these hooks are accepted but never fire here: {}", idle.join(", ")));
        }
        Ok((scene, viewpoint))
    }

    fn size(&self) -> UVec2 {
        self.options.size.unwrap_or(DEFAULT_SIZE)
    }

    fn camera(&self, scene: &Scene, viewpoint: Viewpoint) -> Camera {
        let lens = Lens::Perspective { fov: self.options.fov.unwrap_or(DEFAULT_FOV) };
        Camera {
            viewpoint,
            lens,
            stretch: self.options.stretch.unwrap_or(default_stretch(&scene.world)),
            size: self.size(),
        }
    }
}

/// Starts the GPU on another thread, while the caller loads a map.
fn start_renderer(style: Style) -> impl FnOnce() -> Result<Renderer> {
    let thread = std::thread::spawn(move || {
        let mut renderer = Renderer::new(Gpu::headless()?);
        renderer.warm_up(renderer.filter(&style));
        Ok(renderer)
    });
    || thread.join().unwrap_or_else(|_| Err(anyhow::anyhow!("the graphics adapter's driver crashed")))
}

/// The program is about to end, and the system frees a large map faster than we can.
fn abandon(scene: Scene) {
    std::mem::forget(scene);
}
