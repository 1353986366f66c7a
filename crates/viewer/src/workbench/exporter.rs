//! The files that the window writes.

use std::{
    path::{Path, PathBuf},
    thread::JoinHandle,
};

use anyhow::Result;
use image::RgbImage;

use super::{
    document::Document,
    jobs::{Jobs, Waker},
};
use crate::{
    export::{self, Caption, Output},
    view::style::Style,
};

pub(super) struct Exporter {
    shot_folder: PathBuf,
    /// Each reports the path that it wrote.
    jobs: Jobs<Result<PathBuf>>,
    threads: Vec<JoinHandle<()>>,
}

impl Exporter {
    pub(super) fn new(shot_folder: PathBuf, waker: Waker) -> Self {
        Self { shot_folder, jobs: Jobs::new(waker), threads: Vec::new() }
    }

    pub(super) fn in_shot_folder(&self, name: &str) -> PathBuf {
        self.shot_folder.join(name)
    }

    /// The dialogs suggest the screenshot folder, which may not exist yet. If it cannot be made, the write says so.
    pub(super) fn make_room_for(&self, path: &Path) {
        if path.parent() == Some(&self.shot_folder) {
            _ = std::fs::create_dir_all(&self.shot_folder);
        }
    }

    /// Saves in the screenshot folder, under a name that is still free.
    pub(super) fn save_numbered(&mut self, document: &Document, picture: RgbImage, caption: Caption) {
        let folder = self.shot_folder.clone();
        let stem = document.file_stem();
        self.spawn(move || {
            export::create_numbered(&folder, &stem, "png", |out| export::write_png(out, &picture, &caption))
        });
    }

    pub(super) fn save_picture(&mut self, document: &Document, path: PathBuf, picture: RgbImage, caption: Caption) {
        self.make_room_for(&path);
        let inputs = document.inputs();
        self.spawn(move || {
            Output::for_picture(&path, &inputs)?.write_picture(&picture, &caption)?;
            Ok(path)
        });
    }

    /// Returns what to tell the user.
    pub(super) fn save_model(&self, document: &Document, path: &Path, style: &Style) -> Result<String> {
        let appearance = document.scene.simulation.appearance(document.world(), 1.0);
        Output::for_model(path, &document.inputs())?.write_model(appearance, style)?;
        Ok(saved(path))
    }

    /// What to tell the user of a picture that has been written, or has failed.
    pub(super) fn poll(&self) -> Option<Result<String>> {
        Some(self.jobs.next_report()?.map(|path| saved(&path)))
    }

    fn spawn(&mut self, write: impl FnOnce() -> Result<PathBuf> + Send + 'static) {
        self.threads.retain(|thread| !thread.is_finished());
        self.threads.push(self.jobs.spawn(|_| write()));
    }
}

/// Quitting waits for the files that are being written.
impl Drop for Exporter {
    fn drop(&mut self) {
        for thread in self.threads.drain(..) {
            _ = thread.join();
        }
    }
}

fn saved(path: &Path) -> String {
    format!("Saved {}", path.display())
}
