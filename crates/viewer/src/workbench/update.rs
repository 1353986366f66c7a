//! The passing of time: flight, tics, finished work, and knowing when there is nothing to do.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use glam::DVec2;
use image::RgbImage;
use wadscope_geometry::{Controls, Viewpoint};
use wadscope_wad::FieldChange;

use super::{
    Workbench,
    checker::FinishedCheck,
    comparer::Comparison,
    document::Document,
    edits::as_udmf_line,
    held_keys::HeldKey,
    keeping::Departure,
    loader::{FinishedLoad, LoadRequest},
    play,
    requests::{Capture, Destination},
    selection::Selection,
};
use crate::export::counted;

/// A script that takes longer than its tic must not starve the window, so tics stop for a frame after this long.
const TIC_BUDGET: Duration = Duration::from_millis(125);
/// Of more changes that a reload has cost, the rest are only counted.
const LISTED_LOSSES: usize = 4;

impl Workbench {
    /// Brings everything up to `now`.
    pub(crate) fn advance(&mut self, now: Instant) {
        let elapsed = self.clock.advance(now);
        self.collect_finished_work(now);
        let flown_in = self.document.as_ref().filter(|document| document.scene.simulation.walker.is_none());
        self.viewport.steer(flown_in.map(Document::world), &self.input.keys, &elapsed, self.settings.preferences.speed);
        let started = Instant::now();
        while self.clock.take_due_tic() {
            self.tic();
            if started.elapsed() > TIC_BUDGET {
                self.clock.snap_to_tic();
            }
        }
        self.interpolate();
    }

    /// Time is advanced first, so that a key counts for as long as it was down, however slow the frames are.
    pub(crate) fn press(&mut self, key: HeldKey, now: Instant) {
        self.advance(now);
        self.input.keys.press(key, now);
        self.interpolate();
    }

    pub(crate) fn release(&mut self, key: HeldKey, now: Instant) {
        self.advance(now);
        self.input.keys.release(key);
        self.interpolate();
    }

    /// `counts` is the mouse's own motion, right and down.
    pub(crate) fn look(&mut self, counts: DVec2) {
        self.viewport.look(counts * self.settings.preferences.mouse_scale());
    }

    /// Starts the work that a frame should not have to compete with.
    pub(crate) fn after_frame(&mut self) {
        if !self.checker.is_running()
            && self.loader.pending_request().is_none()
            && let Some(snapshot) = self.document.as_mut().and_then(Document::take_snapshot)
        {
            self.checker.start(snapshot);
        }
    }

    /// When the picture next changes by itself; `None` if only input or a job can change it.
    pub(crate) fn next_change(&self) -> Option<Instant> {
        if self.input.keys.is_active() || self.needs_tics() { Some(self.clock.now()) } else { self.loader.reload_at() }
    }

    fn needs_tics(&self) -> bool {
        let Some(document) = self.document.as_ref().filter(|_| !self.clock.is_paused) else { return false };
        let simulation = &document.scene.simulation;
        let keys = &self.input.keys;
        let is_walking = simulation.walker.as_ref().is_some_and(|walker| !walker.is_at_rest() || keys.is_active());
        let is_scripted = document.scene.is_ticking();
        let is_watched = self.settings.preferences.always_animate || self.clock.had_recent_input();
        document.scene.is_busy()
            || keys.is_held(HeldKey::Fire)
            || is_walking
            || (is_scripted && document.runs_user_scripts)
            || (is_watched && (is_scripted || document.is_animated || document.scene.is_in_motion()))
    }

    /// Puts the movers and the walker's eye where they are between two tics. Every change of state ends with this.
    pub(super) fn interpolate(&mut self) {
        self.clock.is_ticking = self.needs_tics();
        let Some(Document { scene, .. }) = &mut self.document else { return };
        scene.simulation.present(&mut scene.world, self.clock.fraction());
        scene.simulation.follow_teleports(&scene.world, &mut self.viewport.viewpoint);
        if scene.simulation.take_exit() {
            self.messages.status = "That was an exit: in the game, the map ends here".into();
        }
        if let Some(eye) = scene.simulation.eye(self.clock.fraction()) {
            self.viewport.viewpoint.eye = eye;
        }
    }

    pub(super) fn tic(&mut self) {
        let Some(document) = &mut self.document else { return };
        let controls = match self.viewport.overhead {
            Some(_) => Controls::default(),
            None => self.input.keys.controls(&self.viewport.viewpoint),
        };
        document.scene.step(&controls);
        document.scene.simulation.follow_teleports(&document.scene.world, &mut self.viewport.viewpoint);
        if self.input.keys.fires_at(document.scene.simulation.tic()) {
            self.fire();
        }
        self.collect_script_messages();
    }

    pub(super) fn fire(&mut self) {
        let mut aim = self.viewport.viewpoint;
        if let Some(pixel) = self.free_pointer().filter(|_| self.viewport.overhead.is_none()) {
            aim = Viewpoint::toward(aim.eye, self.camera().ray(pixel).at(1.0));
        }
        let Some(document) = &mut self.document else { return };
        play::fire(&mut document.scene, &aim);
        self.input.keys.last_shot = document.scene.simulation.tic();
    }

    pub(super) fn collect_script_messages(&mut self) {
        let Some(document) = &mut self.document else { return };
        if let Some(error) = self.console.collect(&mut document.scene)
            && !self.console.is_open
        {
            self.messages.add_alert(error);
        }
    }

    fn collect_finished_work(&mut self, now: Instant) {
        while let Some(outcome) = self.exporter.poll() {
            self.messages.report(outcome);
        }
        while let Some(finished) = self.loader.poll(now) {
            self.finish_load(finished);
        }
        if let Some(finished) = self.checker.poll() {
            self.finish_check(finished);
        }
        while let Some(comparison) = self.comparer.poll() {
            self.finish_comparison(comparison);
        }
        self.collect_saved_copy();
        if self.loader.take_due_reload(now) {
            self.reload();
        }
    }

    fn finish_check(&mut self, FinishedCheck { generation, outcome }: FinishedCheck) {
        let Some(document) = self.document.as_mut().filter(|open| open.generation == generation) else { return };
        match outcome {
            Ok(findings) => {
                self.selection.drop_mended_problem(&findings.problems);
                document.findings = Some(findings);
            }
            Err(error) => self.messages.report_error(&error),
        }
    }

    fn finish_comparison(&mut self, Comparison { generation, last_save, is_new }: Comparison) {
        let Some(document) = self.document.as_mut().filter(|open| open.generation == generation) else { return };
        if is_new {
            let changes = counted(last_save.differences.len(), "change");
            self.messages.status += &format!(", with {changes} marked in green. F6 lists them, and C clears the marks");
            self.marks_last_save = true;
        }
        document.last_save = last_save;
    }

    /// What is being loaded, or else what is open.
    pub(super) fn latest_request(&self) -> LoadRequest {
        let open = self.document.as_ref().map(|document| &document.request);
        self.loader.pending_request().or(open).cloned().unwrap_or_default()
    }

    pub(super) fn load(&mut self, mut request: LoadRequest) {
        request.setup.as_game = self.viewport.style.as_game;
        // What `--set` has changed belongs to one map.
        if self.latest_request().map != request.map {
            request.setup.assignments.clear();
        }
        self.loader.start(request);
    }

    pub(super) fn reload(&mut self) {
        self.load(self.latest_request());
    }

    /// The open map stays until another has loaded whole.
    fn finish_load(&mut self, FinishedLoad { request, outcome, mut watch }: FinishedLoad) {
        let started = outcome.and_then(|map| Document::start(&request, map));
        match (started, &mut self.document) {
            (Ok((mut document, viewpoint)), _) => {
                let watch_failure = watch.failure.take();
                document.watch = Some(watch);
                if self.document.as_ref().is_some_and(|open| open.goes_on_as(&document)) {
                    self.replace_document(document, viewpoint);
                } else {
                    self.leave(Departure::To(Box::new(document), viewpoint));
                }
                self.messages.report_failure(watch_failure.map_or(Ok(()), Err));
            }
            (Err(error), Some(open)) => {
                self.messages.alert = Some(format!("{error:#}. {} stays open as it was.", open.map().name));
                // The old watch may be on a folder that is gone.
                if request.paths().eq(open.request.paths()) {
                    open.watch = Some(watch);
                }
            }
            (Err(error), None) => self.exit = Some(Err(error)),
        }
    }

    pub(super) fn replace_document(&mut self, mut document: Document, start: Viewpoint) {
        let old = self.document.take();
        // An alert from before the first load is about the settings. Any later one is out of date now.
        if old.is_some() {
            self.messages.alert = None;
        }
        let has_same_files = old.as_ref().is_some_and(|old| old.request.sources == document.request.sources);
        if let Some(advice) = document.advice.take().filter(|_| !has_same_files) {
            self.messages.add_alert(advice);
        }

        if let Some(old) = old.filter(|old| old.goes_on_as(&document)) {
            let name = &document.map().name;
            self.messages.status = if old.file == document.file {
                format!("Reloaded {name}")
            } else {
                format!("Opened the copy of {name}")
            };
            let earlier = old.last_save.earlier.clone();
            self.comparer.start(document.generation, document.map_as_loaded(), old.map_as_loaded(), earlier);
            let lost = document.carry_over(old, self.viewport.viewpoint.eye);
            if !lost.is_empty() {
                self.messages.add_alert(describe_losses(&lost));
            }
            self.selection.keep_within(document.map());
            self.selection.problem = None;
        } else {
            self.messages.status.clear();
            self.viewport.viewpoint = start;
            self.viewport.overhead = None;
            self.selection = Selection::default();
        }
        self.messages.report_failure(self.settings.add_recent(&document.request.sources, &document.map().name));
        self.document = Some(document);
        self.console.clear();
        self.collect_script_messages();
    }

    /// Writes a picture that the window has drawn.
    pub(crate) fn save_capture(&mut self, capture: Capture, picture: RgbImage) -> Result<()> {
        let document = self.document.as_ref().context("no map is open")?;
        let caption = document.caption(&capture.camera, &self.shown_style());
        match capture.destination {
            Destination::File(path) => self.exporter.save_picture(document, path, picture, caption),
            _ => self.exporter.save_numbered(document, picture, caption),
        }
        Ok(())
    }
}

fn describe_losses(lost: &[FieldChange]) -> String {
    let listed = lost.iter().take(LISTED_LOSSES).map(|change| format!(" {}: {}", change.element, as_udmf_line(change)));
    let more = if lost.len() > LISTED_LOSSES { " …" } else { "" };
    let changes = counted(lost.len(), "change");
    format!("The file has overtaken {changes} of yours.{}{more}", listed.collect::<String>())
}
