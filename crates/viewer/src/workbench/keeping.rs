//! Keeping what was tried: saving a copy, and asking before changes are lost.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wadscope_geometry::Viewpoint;

use super::{
    Workbench,
    actions::Dialog,
    copy::{self, SavedCopy},
    document::Document,
    jobs::{Jobs, Waker, catch_panic},
};

/// What would lose the open map's changes, and so waits for the user's word.
pub(super) enum Departure {
    Quit,
    /// It is loaded already, so that nothing is asked for a map that cannot be opened.
    To(Box<Document>, Viewpoint),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum AfterSaving {
    /// With the original, or with the departure that was waiting.
    GoOn,
    OpenTheCopy,
}

struct RunningSave {
    path: PathBuf,
    after: AfterSaving,
    departure: Option<Departure>,
    /// The file and the name of the map that is being saved.
    map: (Option<PathBuf>, Option<String>),
}

/// One copy is written at a time.
pub(super) struct Keeper {
    jobs: Jobs<Result<SavedCopy>>,
    running: Option<RunningSave>,
    /// The one that the open dialog asks about.
    pub(super) departure: Option<Departure>,
}

impl Keeper {
    pub(super) fn new(waker: Waker) -> Self {
        Self { jobs: Jobs::new(waker), running: None, departure: None }
    }

    pub(super) fn is_saving(&self) -> bool {
        self.running.is_some()
    }
}

impl Workbench {
    /// Whether the dialog for saving is open because the changes are about to be lost.
    pub(crate) fn is_leaving(&self) -> bool {
        self.keeper.departure.is_some()
    }

    /// Goes ahead if nothing would be lost, and else asks.
    pub(super) fn leave(&mut self, departure: Departure) {
        if let Some(running) = &mut self.keeper.running {
            running.departure = Some(departure);
        } else if self.document.as_ref().is_some_and(|document| document.has_unsaved_changes) {
            self.ask_where_to_save();
            self.keeper.departure = Some(departure);
        } else {
            self.depart(departure);
        }
    }

    pub(super) fn discard_changes(&mut self) {
        if let Some(departure) = self.keeper.departure.take() {
            self.depart(departure);
        }
    }

    fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Quit => self.exit = Some(Ok(())),
            Departure::To(document, start) => self.replace_document(*document, start),
        }
    }

    /// Over the last copy, unless something else has written to it since.
    pub(super) fn save_again(&mut self) {
        let last_copy = self.document.as_ref().and_then(|document| document.copy.as_ref());
        match last_copy.filter(|copy| copy.is_untouched()) {
            Some(copy) => self.save_copy(copy.path.clone(), AfterSaving::GoOn),
            None => self.ask_where_to_save(),
        }
    }

    pub(super) fn ask_where_to_save(&mut self) {
        let Some(document) = &self.document else { return };
        let last_copy = document.copy.as_ref().filter(|copy| copy.is_untouched()).map(|copy| copy.path.clone());
        let path = last_copy.unwrap_or_else(|| {
            let original = document.file.clone().unwrap_or_else(|| self.exporter.in_shot_folder("demo.wad"));
            copy::free_name_beside(&original, &document.file_stem())
        });
        self.show_save_dialog(&path, None);
    }

    fn show_save_dialog(&mut self, path: &Path, refusal: Option<String>) {
        self.keeper.departure = None;
        self.input.release_all();
        self.input.is_mouse_locked = false;
        self.dialog = Some(Dialog::Save { path: path.display().to_string(), refusal });
    }

    pub(super) fn save_copy(&mut self, path: PathBuf, after: AfterSaving) {
        let Some(document) = self.document.as_ref().filter(|_| !self.keeper.is_saving()) else { return };
        self.exporter.make_room_for(&path);
        let order = document.copy_order(path.clone());
        self.keeper.jobs.spawn(|_| catch_panic("saving", || order.write()));
        self.messages.status = format!("Saving {}…", path.display());
        let departure = self.keeper.departure.take();
        self.keeper.running = Some(RunningSave { path, after, departure, map: document.identity() });
    }

    pub(super) fn collect_saved_copy(&mut self) {
        let Some(outcome) = self.keeper.jobs.next_report() else { return };
        let Some(RunningSave { path, after, departure, map }) = self.keeper.running.take() else { return };
        let Some(document) = self.document.as_mut().filter(|document| document.identity() == map) else { return };
        match outcome {
            Ok(saved) => document.note_copy(saved),
            Err(error) => {
                self.messages.status.clear();
                self.show_save_dialog(&path, Some(format!("{error:#}")));
                self.keeper.departure = departure;
                return;
            }
        }
        self.messages.status = format!("Saved {}", path.display());
        if let Some(departure) = departure {
            self.leave(departure);
        } else if after == AfterSaving::OpenTheCopy {
            let request = copy::request_for(&path, document.file.as_deref(), document.request.clone());
            self.load(request);
        }
    }
}
