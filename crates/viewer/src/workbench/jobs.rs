//! Work on other threads, and what it reports back.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, mpsc},
    thread::JoinHandle,
};

use anyhow::{Result, anyhow};

/// Wakes the window's event loop, from any thread.
pub(super) type Waker = Arc<dyn Fn() + Send + Sync>;

/// Sends a report, and wakes the window to read it.
pub(super) struct Reporter<Report> {
    sender: mpsc::Sender<Report>,
    waker: Waker,
}

impl<Report> Reporter<Report> {
    pub(super) fn send(&self, report: Report) {
        if self.sender.send(report).is_ok() {
            (self.waker)();
        }
    }
}

pub(super) struct Jobs<Report> {
    sender: mpsc::Sender<Report>,
    receiver: mpsc::Receiver<Report>,
    waker: Waker,
}

impl<Report: Send + 'static> Jobs<Report> {
    pub(super) fn new(waker: Waker) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver, waker }
    }

    pub(super) fn reporter(&self) -> Reporter<Report> {
        Reporter { sender: self.sender.clone(), waker: self.waker.clone() }
    }

    /// What `work` returns is its last report.
    pub(super) fn spawn(&self, work: impl FnOnce(&Reporter<Report>) -> Report + Send + 'static) -> JoinHandle<()> {
        let reporter = self.reporter();
        std::thread::spawn(move || reporter.send(work(&reporter)))
    }

    pub(super) fn next_report(&self) -> Option<Report> {
        self.receiver.try_recv().ok()
    }
}

/// For work whose last report is waited for before more of it is started.
pub(super) fn catch_panic<T>(activity: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("{activity} stopped on a bug in wadscope")))
}
