//! Opening and reloading, off the window's thread. One load runs at a time, and only the newest request counts.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use wadscope_wad::{MapEntry, Name};

use super::{
    jobs::{Jobs, Reporter, Waker, catch_panic},
    watch::Watch,
};
use crate::scene::{
    ScriptFiles, Setup,
    resources::{Loaded, Resources, Sources},
};

/// A save is several writes. The reload waits until there has been none for this long.
const DEBOUNCE: Duration = Duration::from_millis(60);

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct LoadRequest {
    pub(crate) sources: Sources,
    pub(crate) map: Option<String>,
    pub(crate) setup: Setup,
}

impl LoadRequest {
    /// The files, folders and scripts that it names.
    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.sources.paths().chain(&self.setup.scripts)
    }
}

/// What the loading thread makes of a request.
pub(super) struct LoadedMap {
    pub(super) loaded: Loaded,
    /// The absolute path of the file that holds it; `None` for the demo.
    pub(super) file: Option<PathBuf>,
    pub(super) entry: MapEntry,
    pub(super) scripts: ScriptFiles,
    pub(super) maps: Vec<Name>,
    pub(super) has_archive_scripts: bool,
}

pub(super) struct FinishedLoad {
    pub(super) request: LoadRequest,
    pub(super) outcome: Result<LoadedMap>,
    /// Of the request's paths, from before they were read.
    pub(super) watch: Watch,
}

enum Report {
    Stage(&'static str),
    Finished(Box<FinishedLoad>),
    FilesChanged,
}

struct RunningLoad {
    /// The newest request: this load's own, unless it has been overtaken.
    newest: LoadRequest,
    stage: &'static str,
    is_overtaken: Arc<AtomicBool>,
}

pub(crate) struct Loader {
    jobs: Jobs<Report>,
    running: Option<RunningLoad>,
    reload_at: Option<Instant>,
}

impl Loader {
    pub(super) fn new(waker: Waker) -> Self {
        Self { jobs: Jobs::new(waker), running: None, reload_at: None }
    }

    /// What is being done now.
    pub(crate) fn stage(&self) -> Option<&'static str> {
        self.running.as_ref().map(|running| running.stage)
    }

    pub(super) fn pending_request(&self) -> Option<&LoadRequest> {
        self.running.as_ref().map(|running| &running.newest)
    }

    /// A load that is running stops at the end of its stage, and this one starts then.
    pub(super) fn start(&mut self, request: LoadRequest) {
        if let Some(running) = &mut self.running {
            running.is_overtaken.store(true, Ordering::Relaxed);
            running.newest = request;
            return;
        }
        let is_overtaken = Arc::new(AtomicBool::new(false));
        self.running = Some(RunningLoad {
            newest: request.clone(),
            stage: "Opening the files",
            is_overtaken: is_overtaken.clone(),
        });
        let change_reporter = self.jobs.reporter();
        self.jobs.spawn(move |reporter| {
            // Before reading, so that no save falls between the two.
            let watch = Watch::new(request.paths(), move || change_reporter.send(Report::FilesChanged));
            let outcome = catch_panic("loading", || load(&request, reporter, &is_overtaken));
            Report::Finished(Box::new(FinishedLoad { request, outcome, watch }))
        });
    }

    /// Takes in the reports so far. Returns the load of the newest request, once.
    pub(super) fn poll(&mut self, now: Instant) -> Option<FinishedLoad> {
        while let Some(report) = self.jobs.next_report() {
            match report {
                Report::Stage(stage) => self.running.as_mut()?.stage = stage,
                Report::FilesChanged => self.reload_at = Some(now + DEBOUNCE),
                Report::Finished(finished) => {
                    let running = self.running.take()?;
                    if !running.is_overtaken.load(Ordering::Relaxed) {
                        return Some(*finished);
                    }
                    drop(finished);
                    self.start(running.newest);
                }
            }
        }
        None
    }

    /// When the files that have changed are to be read again.
    pub(super) fn reload_at(&self) -> Option<Instant> {
        self.reload_at
    }

    pub(super) fn take_due_reload(&mut self, now: Instant) -> bool {
        self.reload_at.take_if(|due| *due <= now).is_some()
    }
}

fn load(request: &LoadRequest, reporter: &Reporter<Report>, is_overtaken: &AtomicBool) -> Result<LoadedMap> {
    let stop_if_overtaken = || {
        ensure!(!is_overtaken.load(Ordering::Relaxed), "a newer load was asked for");
        Ok(())
    };
    let resources =
        Resources::open(&request.sources)?.with_assignments(request.map.as_deref(), &request.setup.assignments)?;
    let scripts = ScriptFiles::read(&resources, &request.setup)?;
    let entry = resources.stack.choose_map(request.map.as_deref())?;
    let file = request.sources.holder(&entry).map(std::path::absolute).transpose()?;
    stop_if_overtaken()?;

    let loaded = resources.load(&entry, |stage| reporter.send(Report::Stage(stage)))?;
    stop_if_overtaken()?;

    let maps = resources.stack.maps().iter().map(|entry| entry.name().clone()).collect();
    let has_archive_scripts = resources.stack.has_scripts();
    Ok(LoadedMap { loaded, file, entry, scripts, maps, has_archive_scripts })
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn of_many_requests_only_the_first_and_the_last_are_started() {
        let (wake, woken) = mpsc::channel();
        let mut loader = Loader::new(Arc::new(move || _ = wake.send(())));
        for map in ["MAP01"; 39].into_iter().chain(["MAP02"]) {
            loader.start(LoadRequest { map: Some(map.into()), ..LoadRequest::default() });
        }
        let mut reports = 0;
        let finished = loop {
            woken.recv().unwrap();
            reports += 1;
            if let Some(finished) = loader.poll(Instant::now()) {
                break finished;
            }
        };
        assert_eq!(finished.outcome.unwrap().loaded.world.map().name.as_str(), "MAP02");
        assert_eq!(loader.stage(), None);
        // A whole load reports three stages and its end.
        assert!(reports <= 2 * 4, "{reports}");
    }
}
