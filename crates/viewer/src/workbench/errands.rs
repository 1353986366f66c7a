//! Work on other threads, and what it reports back.

use std::{
    path::PathBuf,
    sync::{Arc, mpsc},
    thread::JoinHandle,
};

use anyhow::Result;

use super::{Purpose, Workbench, loading::Arrival};

pub(super) enum Report {
    /// These two carry the number of the load that they belong to.
    Progress(u64, &'static str),
    Loaded(u64, Box<Result<Arrival>>),
    FilesChanged,
    Chosen(Purpose, Vec<PathBuf>),
    Saved(Result<PathBuf>),
}

/// Sends a report, and wakes the window to read it.
#[derive(Clone)]
pub(super) struct Courier {
    sender: mpsc::Sender<Report>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Courier {
    pub(super) fn send(&self, report: Report) {
        if self.sender.send(report).is_ok() {
            (self.wake)();
        }
    }
}

pub(super) struct Errands {
    courier: Courier,
    reports: mpsc::Receiver<Report>,
    writers: Vec<JoinHandle<()>>,
}

impl Errands {
    pub(super) fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (sender, reports) = mpsc::channel();
        Self { courier: Courier { sender, wake: Arc::new(wake) }, reports, writers: Vec::new() }
    }

    pub(super) fn run(&self, work: impl FnOnce(&Courier) -> Report + Send + 'static) -> JoinHandle<()> {
        let courier = self.courier.clone();
        std::thread::spawn(move || courier.send(work(&courier)))
    }

    /// As [`Self::run`], but quitting waits for it.
    pub(super) fn write(&mut self, work: impl FnOnce() -> Result<PathBuf> + Send + 'static) {
        self.writers.retain(|writer| !writer.is_finished());
        self.writers.push(self.run(|_| Report::Saved(work())));
    }
}

impl Drop for Errands {
    fn drop(&mut self) {
        self.writers.drain(..).for_each(|writer| _ = writer.join());
    }
}

impl Workbench {
    pub(super) fn collect_reports(&mut self) {
        while let Ok(report) = self.errands.reports.try_recv() {
            match report {
                Report::Progress(number, stage) => self.loading.progress(number, stage),
                Report::Loaded(number, arrival) => self.arrive(number, *arrival),
                Report::FilesChanged => self.loading.files_changed(self.clock.now),
                Report::Chosen(purpose, paths) => self.take_chosen(purpose, paths),
                Report::Saved(saved) => self.conclude(saved.map(|path| format!("Saved {}", path.display()))),
            }
        }
        if self.loading.reload_at.take_if(|due| *due <= self.clock.now).is_some() {
            self.reload();
        }
    }
}
