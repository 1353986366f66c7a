//! What is kept between runs: preferences, recent files and bookmarks. `docs/window.md` describes the file.

mod format;
mod store;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub(crate) use self::format::{Bookmark, Preferences, Recent, SPEEDS};
use self::store::Store;
use crate::{scene::resources::Sources, view::style::Filter};

pub(crate) struct Settings {
    /// Those in force. They are saved at the end of a drag, not in each frame of it.
    pub(crate) preferences: Preferences,
    /// Those in force at the last save, to tell which of them this window has changed since.
    saved_preferences: Preferences,
    store: Store,
}

impl Settings {
    pub(super) fn at(path: Option<PathBuf>) -> Self {
        Self { preferences: Preferences::default(), saved_preferences: Preferences::default(), store: Store::at(path) }
    }

    pub(super) fn load(&mut self) -> Result<()> {
        let outcome = self.store.load();
        self.preferences = self.store.contents.preferences.known.clamped();
        self.saved_preferences = self.preferences;
        outcome
    }

    /// What the command line sets is only saved once the user changes it.
    pub(super) fn override_for_this_run(&mut self, fov: Option<f64>, filter: Option<Filter>) {
        self.preferences.fov = fov.unwrap_or(self.preferences.fov);
        self.preferences.filter = filter.or(self.preferences.filter);
        self.saved_preferences = self.preferences;
    }

    /// Saves only those that have changed here, since another window may have changed the others.
    pub(super) fn save_preferences(&mut self) -> Result<()> {
        let new = self.preferences;
        let old = std::mem::replace(&mut self.saved_preferences, new);
        if old == new {
            return Ok(());
        }
        self.store.update(|contents| contents.preferences.known.take_changes(old, new))
    }

    /// Newest first.
    pub(crate) fn recent(&self) -> &[Recent] {
        &self.store.contents.recent
    }

    pub(super) fn add_recent(&mut self, sources: &Sources, map: &str) -> Result<()> {
        match Recent::new(sources, map) {
            Some(recent) => self.store.update(|contents| contents.add_recent(recent)),
            None => Ok(()),
        }
    }

    /// `file` is the one that holds the map; `None` for the demo.
    pub(super) fn bookmarks_of<'a>(
        &'a self,
        file: Option<&'a Path>,
        map: &'a str,
    ) -> impl Iterator<Item = &'a Bookmark> {
        self.store.contents.bookmarks.iter().filter(move |bookmark| bookmark.is_in(file, map))
    }

    pub(super) fn add_bookmark(&mut self, bookmark: Bookmark) -> Result<()> {
        self.store.update(|contents| contents.bookmarks.push(bookmark))
    }

    pub(super) fn remove_bookmark(&mut self, bookmark: &Bookmark) -> Result<()> {
        self.store.update(|contents| contents.bookmarks.retain(|other| !other.is_same_as(bookmark)))
    }
}

#[cfg(test)]
mod tests;
