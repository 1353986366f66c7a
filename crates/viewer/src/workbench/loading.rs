//! Opening and reloading, off the window's thread. The open map stays until another has loaded whole.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Result;
use wadscope_geometry::Walker;
use wadscope_wad::{Map, Name, Problem};

use super::{
    Edits, Selection, Workbench,
    errands::{Courier, Report},
    settings::Recent,
    watch::Watch,
};
use crate::{
    render::PreparedScene,
    scene::resources::{Loaded, Resources, Sources},
    scene::{Scene, ScriptFiles, Setup},
};

/// A save is several writes. The reload waits for this much quiet.
const QUIET: Duration = Duration::from_millis(60);

/// What to load.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Order {
    pub(crate) sources: Sources,
    pub(crate) map: Option<String>,
    pub(crate) setup: Setup,
}

/// What the loading thread makes of an order.
pub(super) struct Arrival {
    loaded: Loaded,
    file: Option<PathBuf>,
    prepared: PreparedScene,
    program: ScriptFiles,
    maps: Vec<Name>,
    problems: Vec<Problem>,
    has_archive_scripts: bool,
    watch: Result<Watch>,
}

fn load(order: &Order, number: u64, courier: &Courier) -> Result<Arrival> {
    let on_change = courier.clone();
    // Before reading, so that no save falls between the two.
    let watch =
        Watch::new(order.sources.paths().chain(&order.setup.scripts), move || on_change.send(Report::FilesChanged));
    let progress = |stage| courier.send(Report::Progress(number, stage));
    let library = Resources::open(&order.sources)?;
    let program = ScriptFiles::read(&library, &order.setup)?;
    let entry = library.stack.choose_map(order.map.as_deref())?;
    let file = order.sources.holder(&entry).map(std::path::absolute).transpose()?;
    let loaded = library.load(&entry, progress)?;
    progress("Checking it");
    let list = || library.stack.maps().iter().map(|entry| entry.name().clone()).collect();
    let (prepared, (problems, maps)) =
        rayon::join(|| PreparedScene::new(&loaded.world), || rayon::join(|| loaded.world.problems(), list));
    let has_archive_scripts = library.stack.has_scripts();
    Ok(Arrival { loaded, file, prepared, program, maps, problems, has_archive_scripts, watch })
}

/// The open map.
pub(crate) struct Document {
    /// What loads it again.
    pub(crate) order: Order,
    /// The absolute path of the file that holds it; `None` for the demo.
    pub(crate) file: Option<PathBuf>,
    pub(crate) scene: Scene,
    pub(crate) maps: Vec<Name>,
    pub(crate) problems: Vec<Problem>,
    /// Differs from one load to the next, for whatever is cached about it.
    pub(crate) number: u64,
    /// Until the window takes it to the GPU.
    pub(crate) prepared: Option<PreparedScene>,
    pub(super) has_archive_scripts: bool,
    /// Unlike the demo's, these run even while the window is idle: their author is watching from an editor.
    pub(super) runs_user_scripts: bool,
    pub(super) is_lively: bool,
    _watch: Option<Watch>,
}

impl Document {
    pub(crate) fn map(&self) -> &Map {
        self.scene.world.map()
    }
}

#[derive(Default)]
pub(crate) struct Loading {
    /// Only the newest load counts.
    number: u64,
    pending: Option<(Order, &'static str)>,
    pub(super) reload_at: Option<Instant>,
}

impl Loading {
    /// What is being done now.
    pub(crate) fn stage(&self) -> Option<&'static str> {
        self.pending.as_ref().map(|(_, stage)| *stage)
    }

    pub(super) fn progress(&mut self, number: u64, stage: &'static str) {
        if let Some((_, current)) = self.pending.as_mut().filter(|_| number == self.number) {
            *current = stage;
        }
    }

    pub(super) fn files_changed(&mut self, now: Instant) {
        self.reload_at = Some(now + QUIET);
    }
}

impl Workbench {
    pub(super) fn open(&mut self, order: Order) {
        self.loading.number += 1;
        self.loading.pending = Some((order.clone(), "Opening the files"));
        let number = self.loading.number;
        self.errands.run(move |courier| Report::Loaded(number, Box::new(load(&order, number, courier))));
    }

    /// Loads again what is being loaded, or else what is open, with a change.
    pub(super) fn amend(&mut self, change: impl FnOnce(&mut Order)) {
        let latest = self
            .loading
            .pending
            .as_ref()
            .map(|(order, _)| order)
            .or(self.document.as_ref().map(|document| &document.order));
        let mut order = latest.cloned().unwrap_or_default();
        change(&mut order);
        self.open(order);
    }

    pub(super) fn reload(&mut self) {
        self.amend(|_| ());
    }

    pub(super) fn arrive(&mut self, number: u64, arrival: Result<Arrival>) {
        let Some((order, _)) = self.loading.pending.take_if(|_| number == self.loading.number) else { return };
        match (arrival.and_then(|arrival| self.adopt(order, arrival)), &self.document) {
            (Ok(()), _) => {}
            (Err(error), Some(open)) => {
                self.alert = Some(format!("{error:#}. {} stays open as it was.", open.map().name))
            }
            (Err(error), None) => self.exit = Some(Err(error)),
        }
    }

    fn adopt(&mut self, order: Order, arrival: Arrival) -> Result<()> {
        let Arrival { loaded, file, prepared, program, maps, problems, has_archive_scripts, watch } = arrival;
        let (scene, viewpoint) = Scene::start(loaded.world, &program, &order.setup)?;
        // The camera, the triggers and the tics of the command line are for the first load only.
        let setup = Setup {
            scripts: order.setup.scripts,
            run_archive_scripts: order.setup.run_archive_scripts,
            ..Setup::default()
        };
        let mut document = Document {
            runs_user_scripts: setup.run_archive_scripts || !setup.scripts.is_empty(),
            order: Order { sources: order.sources, map: Some(scene.world.map().name.to_string()), setup },
            is_lively: scene.world.is_lively(),
            number: self.loading.number,
            prepared: Some(prepared),
            file,
            scene,
            maps,
            problems,
            has_archive_scripts,
            _watch: None,
        };
        // An alert from before the first load is about the settings. Any later one is out of date now.
        self.alert = self.alert.take().filter(|_| self.document.is_none());
        let is_advised = self.document.as_ref().is_some_and(|old| old.order.sources == document.order.sources);
        self.alert = self.alert.take().or(loaded.advice.filter(|_| !is_advised));
        document._watch = watch.map_err(|error| self.alert = Some(format!("{error:#}"))).ok();
        self.problem = None;

        let is_same_map = |old: &Document| old.order.map == document.order.map && old.file == document.file;
        match self.document.take().filter(is_same_map) {
            Some(old) => self.carry_over(old, &mut document),
            None => {
                (self.viewpoint, self.overhead, self.selection, self.edits) =
                    (viewpoint, None, Selection::default(), Edits::default());
                self.status.clear();
            }
        }
        let Sources { files, iwad, .. } = document.order.sources.absolute();
        if !document.order.sources.is_demo() && files.iter().chain(&iwad).all(|path| path.to_str().is_some()) {
            let map = document.map().name.to_string();
            self.save(|settings| settings.remember(Recent { files, iwad, map }));
        }
        self.document = Some(document);
        self.console.clear();
        self.collect_messages();
        Ok(())
    }

    /// Keeps the user's place in a map that was read again.
    fn carry_over(&mut self, old: Document, new: &mut Document) {
        self.status = format!("Reloaded {}", new.map().name);
        self.selection.keep_within(new.map());
        // Once an editor has renumbered things, a change would land on the wrong one.
        let counts = |map: &Map| [map.lines.len(), map.sides.len(), map.sectors.len()];
        if counts(old.map()) != counts(new.map()) && !std::mem::take(&mut self.edits).net().is_empty() {
            self.status += "; its numbering has changed, so the changes that you were trying are dropped";
        }
        self.edits.replay(&mut new.scene.world);
        if self.edits.can_undo() {
            new.problems = new.scene.world.problems();
        }
        let simulation = old.scene.simulation;
        new.scene.simulation.walker = simulation.walker.and_then(|_| Walker::new(&new.scene.world, self.viewpoint.eye));
        new.scene.simulation.lamps = simulation.lamps;
    }
}
