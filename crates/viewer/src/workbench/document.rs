//! The open map, and the changes that are being tried on it.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering},
};

use anyhow::Result;
use glam::DVec3;
use wadscope_geometry::{Context, Renumbering, Viewpoint, Walker, World};
use wadscope_wad::{FieldChange, Map, MapEntry, Name, Problem};

use super::{
    checker::{Findings, Snapshot},
    comparer::LastSave,
    copy::{CopyOrder, SavedCopy},
    edits::{Batch, Edits, Gesture},
    loader::{LoadRequest, LoadedMap},
    target::Target,
    watch::Watch,
};
use crate::{
    export::{self, Caption, Inputs},
    scene::{Scene, Setup},
    view::{camera::Camera, style::Style},
};

pub(crate) struct Document {
    /// What loads it again.
    pub(crate) request: LoadRequest,
    /// The absolute path of the file that holds it; `None` for the demo.
    pub(crate) file: Option<PathBuf>,
    entry: MapEntry,
    pub(crate) scene: Scene,
    pub(crate) edits: Edits,
    /// What the edits come to, sorted by element. It follows a drag when that ends.
    pub(crate) changes: Vec<FieldChange>,
    /// Neither the file nor the last copy holds the edits as they are now.
    pub(crate) has_unsaved_changes: bool,
    /// The last that was saved.
    pub(super) copy: Option<SavedCopy>,
    pub(crate) last_save: LastSave,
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
            entry: map.entry,
            scene,
            edits: Edits::default(),
            changes: Vec::new(),
            has_unsaved_changes: false,
            copy: None,
            last_save: LastSave::default(),
            maps: map.maps,
            findings: None,
            needs_check: true,
            context: map.loaded.context,
            generation: GENERATIONS.fetch_add(1, Ordering::Relaxed),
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

    /// Its file, and its name there.
    pub(super) fn identity(&self) -> (Option<PathBuf>, Option<String>) {
        (self.file.clone(), self.request.map.clone())
    }

    /// Whether `later` is this map read again, from its own file or from the copy that was saved of it.
    pub(super) fn goes_on_as(&self, later: &Self) -> bool {
        let copy = self.copy.as_ref().and_then(|copy| std::path::absolute(&copy.path).ok());
        self.request.map == later.request.map && (self.file == later.file || (copy.is_some() && copy == later.file))
    }

    /// As the file and its scripts made it, without the edits.
    pub(super) fn map_as_loaded(&self) -> Map {
        let mut map = self.world().authored().to_map();
        self.edits.revert(&mut map);
        map
    }

    /// Takes the edits, the walker and the placed lights from an earlier load of this map. Returns the edits that no
    /// longer fit it.
    pub(super) fn carry_over(&mut self, old: Self, eye: DVec3) -> Vec<FieldChange> {
        let mut lost = Vec::new();
        self.last_save.earlier = old.last_save.earlier;
        self.copy = old.copy.filter(|_| old.file == self.file);
        if old.edits.can_undo() {
            // Editors renumber as they save.
            let numbers = Renumbering::between(old.scene.world.map(), self.map());
            self.edits = old.edits;
            lost = self.edits.replay(&mut self.scene.world, &numbers);
            self.note_edit();
        }
        if old.scene.simulation.walker.is_some() {
            self.scene.simulation.walker = Walker::new(&self.scene.world, eye);
        }
        self.scene.simulation.lamps = old.scene.simulation.lamps;
        lost
    }

    /// The name of the map that is `steps` after the one called `current`, going round at the ends.
    pub(super) fn map_after(&self, current: Option<&str>, steps: isize) -> Option<&Name> {
        let index = self.maps.iter().position(|name| current == Some(name)).unwrap_or(0);
        let next = (index as isize + steps).checked_rem_euclid(self.maps.len() as isize)?;
        self.maps.get(next as usize)
    }

    /// Returns whether anything has changed.
    pub(super) fn edit(&mut self, batch: &Batch, gesture: Option<Gesture>) -> bool {
        let has_changed = self.edits.set(&mut self.scene.world, batch, gesture);
        // A drag is checked once, at its end.
        if has_changed && gesture != Some(Gesture::Drag) {
            self.note_edit();
        }
        has_changed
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
        self.scene.reset();
    }

    fn note_edit(&mut self) {
        self.needs_check = true;
        self.is_animated = self.scene.world.appearance(0).ever_changes();
        self.sum_up_changes();
    }

    pub(super) fn copy_order(&self, path: PathBuf) -> CopyOrder {
        CopyOrder {
            path,
            stack: self.scene.stack().clone(),
            entry: self.entry.clone(),
            map: self.world().authored().to_map(),
            changes: self.edits.net(),
            inputs: self.inputs(),
        }
    }

    pub(super) fn note_copy(&mut self, copy: SavedCopy) {
        self.copy = Some(copy);
        self.sum_up_changes();
    }

    fn sum_up_changes(&mut self) {
        self.changes = self.edits.net();
        let is_in_copy = self.copy.as_ref().is_some_and(|copy| copy.changes == self.changes);
        self.has_unsaved_changes = !self.changes.is_empty() && !is_in_copy;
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
