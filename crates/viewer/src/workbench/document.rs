//! The open map, and the changes that are being tried on it.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering},
};

use anyhow::Result;
use glam::DVec3;
use wadscope_geometry::{Context, Viewpoint, Walker, World};
use wadscope_wad::{Map, Name, Problem, Value};

use super::{
    checker::{Findings, Snapshot},
    edits::{Edits, Field},
    loader::{LoadRequest, LoadedMap},
    target::Target,
    watch::Watch,
};
use crate::{
    export::{self, Caption, Inputs},
    render::PreparedScene,
    scene::{Scene, Setup},
    view::{camera::Camera, style::Style},
};

pub(crate) struct Document {
    /// What loads it again.
    pub(crate) request: LoadRequest,
    /// The absolute path of the file that holds it; `None` for the demo.
    pub(crate) file: Option<PathBuf>,
    pub(crate) scene: Scene,
    pub(crate) edits: Edits,
    /// The names of all the maps in the open files.
    pub(crate) maps: Vec<Name>,
    /// `None` until the first check has ended. After an edit, those of the last check stay until the next.
    pub(crate) findings: Option<Findings>,
    /// The last check to start is out of date.
    pub(super) needs_check: bool,
    /// What its world was built with.
    context: Context,
    /// Differs from one load to the next, for whatever is cached about it.
    pub(crate) generation: u64,
    /// Until the window takes it to the GPU.
    pub(crate) prepared: Option<PreparedScene>,
    pub(super) has_archive_scripts: bool,
    /// Unlike the demo's, these run even while the window is idle: their author is watching from an editor.
    pub(super) runs_user_scripts: bool,
    /// Whether it has textures or lights that animate.
    pub(super) is_animated: bool,
    /// How to get the pictures that are missing.
    pub(super) advice: Option<String>,
    /// The files of the base game, if it was searched for.
    found_base: Vec<PathBuf>,
    pub(super) watch: Option<Watch>,
}

impl Document {
    /// Runs the scripts and tics of the request. Also returns where the map is first seen from.
    pub(super) fn start(request: &LoadRequest, map: LoadedMap) -> Result<(Self, Viewpoint)> {
        static GENERATIONS: AtomicU64 = AtomicU64::new(1);

        let (scene, viewpoint) = Scene::start(map.loaded.world, &map.scripts, &request.setup)?;
        // The camera, the triggers and the tics of the command line are for the first load only.
        let setup = Setup {
            camera: None,
            activate: Vec::new(),
            lights: Vec::new(),
            fire: false,
            tics: 0,
            ..request.setup.clone()
        };
        let document = Self {
            runs_user_scripts: setup.run_archive_scripts || !setup.scripts.is_empty(),
            is_animated: scene.world.appearance(0).ever_changes(),
            request: LoadRequest {
                sources: request.sources.clone(),
                map: Some(scene.world.map().name.to_string()),
                setup,
            },
            file: map.file,
            scene,
            edits: Edits::default(),
            maps: map.maps,
            findings: None,
            needs_check: true,
            context: map.loaded.context,
            generation: GENERATIONS.fetch_add(1, Ordering::Relaxed),
            prepared: Some(map.prepared),
            has_archive_scripts: map.has_archive_scripts,
            advice: map.loaded.advice,
            found_base: map.loaded.found_base,
            watch: None,
        };
        Ok((document, viewpoint))
    }

    pub(crate) fn world(&self) -> &World {
        &self.scene.world
    }

    pub(crate) fn map(&self) -> &Map {
        self.scene.world.map()
    }

    /// Worst first. There are none until the first check has ended.
    pub(crate) fn problems(&self) -> &[Problem] {
        self.findings.as_ref().map_or(&[], |findings| &findings.problems)
    }

    /// A copy to check, if the map has changed since the last one was taken.
    pub(super) fn take_snapshot(&mut self) -> Option<Snapshot> {
        std::mem::take(&mut self.needs_check).then(|| Snapshot {
            generation: self.generation,
            map: self.world().authored().to_map(),
            textures: self.world().textures().clone(),
            context: self.context.clone(),
            as_game: self.request.setup.as_game,
        })
    }

    pub(super) fn is_same_map_as(&self, other: &Self) -> bool {
        self.request.map == other.request.map && self.file == other.file
    }

    /// Takes the edits, the walker and the placed lights from an earlier load of this map. Returns what to tell the
    /// user.
    pub(super) fn carry_over(&mut self, old: Self, eye: DVec3) -> String {
        let mut status = format!("Reloaded {}", self.map().name);
        // Once an editor has renumbered things, a change would land on the wrong one.
        let counts = |map: &Map| [map.lines.len(), map.sides.len(), map.sectors.len()];
        if counts(old.map()) == counts(self.map()) {
            self.edits = old.edits;
            self.edits.replay(&mut self.scene.world);
        } else if !old.edits.net().is_empty() {
            status += "; its numbering has changed, so the changes that you were trying are dropped";
        }
        if self.edits.can_undo() {
            self.note_edit();
        }
        if old.scene.simulation.walker.is_some() {
            self.scene.simulation.walker = Walker::new(&self.scene.world, eye);
        }
        self.scene.simulation.lamps = old.scene.simulation.lamps;
        status
    }

    /// The name of the map that is `steps` after the one called `current`, going round at the ends.
    pub(super) fn map_after(&self, current: Option<&str>, steps: isize) -> Option<&Name> {
        let index = self.maps.iter().position(|name| current == Some(name)).unwrap_or(0);
        let next = (index as isize + steps).checked_rem_euclid(self.maps.len() as isize)?;
        self.maps.get(next as usize)
    }

    pub(super) fn set_field(&mut self, field: &Field, value: &Value) {
        self.edits.set_field(&mut self.scene.world, field, value);
    }

    pub(super) fn end_drag(&mut self) {
        if self.edits.end_drag() {
            self.note_edit();
        }
    }

    pub(super) fn undo(&mut self) {
        self.edits.undo(&mut self.scene.world);
        self.note_edit();
    }

    pub(super) fn redo(&mut self) {
        self.edits.redo(&mut self.scene.world);
        self.note_edit();
    }

    /// Runs a line of Lua. What it changes is one step to undo.
    pub(super) fn evaluate(&mut self, input: &str, selected: Option<Target>) {
        let selected = selected.and_then(|target| target.for_scripts(self.map()));
        // The demo's own hooks do not become the user's by a line typed here.
        self.runs_user_scripts |= !self.scene.is_ticking();
        let changes = self.scene.evaluate(input, selected);
        if !changes.is_empty() {
            self.edits.record(changes);
            self.note_edit();
        }
    }

    /// Undoes all play, and keeps the edits.
    pub(super) fn reset(&mut self) {
        self.scene.simulation.reset(&mut self.scene.world);
        self.scene.settle();
    }

    fn note_edit(&mut self) {
        self.needs_check = true;
        self.is_animated = self.scene.world.appearance(0).ever_changes();
    }

    pub(super) fn file_stem(&self) -> String {
        export::file_stem(&self.map().name)
    }

    pub(super) fn inputs(&self) -> Inputs {
        self.request.paths().chain(&self.found_base).collect()
    }

    pub(super) fn caption(&self, camera: &Camera, style: &Style) -> Caption {
        let setup = Setup { lights: self.scene.simulation.lamps.clone(), ..self.request.setup.clone() };
        Caption::new(&self.request.sources.absolute(), &setup, self.world(), camera, style)
    }
}
