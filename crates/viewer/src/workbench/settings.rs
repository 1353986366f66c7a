//! What is kept between runs. `docs/window.md` describes the file.
//!
//! Every later release must read this format whole. A change of shape needs a new [`VERSION`] and a migration.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use wadscope_geometry::Viewpoint;

use super::pilot::SPEEDS;
use crate::{
    export,
    view::camera::{DEFAULT_FOV, FOV_RANGE},
    view::style::Filter,
};

const VERSION: u64 = 1;
const RECENT: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) fov: f64,
    pub(crate) filter: Option<Filter>,
    /// Of flight, in map units a second.
    pub(crate) speed: f64,
    pub(crate) mouse_speed: f64,
    pub(crate) invert_mouse: bool,
    pub(crate) highlight: bool,
    pub(crate) always_animate: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            fov: DEFAULT_FOV,
            filter: None,
            speed: 400.0,
            mouse_speed: 1.0,
            invert_mouse: false,
            highlight: true,
            always_animate: false,
        }
    }
}

impl Preferences {
    /// The file may have been edited by hand.
    pub(super) fn usable(self) -> Self {
        Self {
            fov: self.fov.clamp(*FOV_RANGE.start(), *FOV_RANGE.end()),
            speed: self.speed.clamp(*SPEEDS.start(), *SPEEDS.end()),
            mouse_speed: self.mouse_speed.clamp(0.01, 100.0),
            ..self
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recent {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) iwad: Option<PathBuf>,
    pub(crate) map: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub(crate) name: String,
    /// The last of the open files; `None` for the demo.
    pub(crate) file: Option<PathBuf>,
    pub(crate) map: String,
    /// X, Y, Z, yaw and pitch.
    pub(crate) camera: [f64; 5],
}

impl Bookmark {
    pub(crate) fn viewpoint(&self) -> Viewpoint {
        let [x, y, z, yaw, pitch] = self.camera;
        Viewpoint { eye: glam::DVec3::new(x, y, z), yaw, pitch: pitch.clamp(-90.0, 90.0) }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    version: u64,
    #[serde(default)]
    pub(crate) preferences: Preferences,
    #[serde(default)]
    pub(crate) recent: Vec<Recent>,
    #[serde(default)]
    pub(crate) bookmarks: Vec<Bookmark>,
}

impl Settings {
    fn read(path: &Path) -> Result<Self> {
        let text = match std::fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            text => text?,
        };
        let json: serde_json::Value =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).context("it is damaged")?;
        let version = json["version"].as_u64().context("it has no version")?;
        ensure!(version <= VERSION, "it is from a newer wadscope (format {version})");
        serde_json::from_value(json).context("it is damaged")
    }

    pub(super) fn remember(&mut self, recent: Recent) {
        self.recent.retain(|old| (&old.files, &old.iwad) != (&recent.files, &recent.iwad));
        self.recent.insert(0, recent);
        self.recent.truncate(RECENT);
    }
}

/// The settings and their file.
#[derive(Default)]
pub(crate) struct Store {
    pub(crate) settings: Settings,
    /// `None` once the file has turned out to be unusable: from then on it is left alone.
    path: Option<PathBuf>,
}

impl Store {
    pub(crate) fn usual_path() -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", "wadscope").map(|folders| folders.config_dir().join("settings.json"))
    }

    pub(super) fn at(path: Option<PathBuf>) -> Self {
        Self { settings: Settings::default(), path }
    }

    pub(super) fn load(&mut self) -> Result<()> {
        let Some(path) = self.path.take() else { return Ok(()) };
        self.settings = Settings::read(&path)
            .with_context(|| format!("{} is left untouched, and no settings are saved", path.display()))?;
        self.path = Some(path);
        Ok(())
    }

    /// Reads the file afresh first, so that two windows keep each other's changes.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let loaded = self.load();
        let before = self.settings.clone();
        change(&mut self.settings);
        let Some(path) = self.path.as_ref().filter(|_| self.settings != before) else { return loaded };
        self.settings.version = VERSION;
        // If this fails, so does the write, with the better message.
        _ = path.parent().map(std::fs::create_dir_all);
        export::replace(path, |out| Ok(serde_json::to_writer_pretty(out, &self.settings)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the first release wrote it. Never edit this: it is the promise that old files keep opening.
    const FORMAT_1: &str = r#"{
      "version": 1,
      "preferences": {"fov": 100.0, "filter": "nearest", "speed": 800.0, "mouse_speed": 2.0, "invert_mouse": true,
                      "highlight": false, "always_animate": true},
      "recent": [{"files": ["/maps/a.wad"], "iwad": "/games/doom2.wad", "map": "MAP07"}],
      "bookmarks": [{"name": "Dome", "file": null, "map": "MAP01", "camera": [1.0, 2.0, 3.0, 90.0, -10.0]}]
    }"#;

    fn store_of(text: &str) -> (tempfile::TempDir, PathBuf, Store) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        std::fs::write(&path, text).unwrap();
        (folder, path.clone(), Store::at(Some(path)))
    }

    #[test]
    fn format_1_opens_whole_however_it_was_saved() {
        for text in [FORMAT_1.to_owned(), format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"))] {
            let (_folder, _, mut store) = store_of(&text);
            store.load().unwrap();
            assert_eq!(serde_json::to_value(&store.settings).unwrap(), FORMAT_1.parse::<serde_json::Value>().unwrap());
        }
    }

    #[test]
    fn a_damaged_or_newer_file_is_left_untouched() {
        for (text, cause) in
            [(&FORMAT_1[..90], "damaged"), (r#"{"version": 2, "recent": 5}"#, "newer"), ("[]", "no version")]
        {
            let (_folder, path, mut store) = store_of(text);
            let error = store.change(|settings| settings.preferences.fov = 60.0).unwrap_err();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
            store.change(|settings| settings.preferences.fov = 70.0).unwrap();
            assert_eq!((std::fs::read_to_string(path).unwrap().as_str(), store.settings.preferences.fov), (text, 70.0));
        }
    }

    #[test]
    fn two_windows_keep_each_others_changes() {
        let (_folder, path, mut first) = store_of(FORMAT_1);
        let mut second = Store::at(Some(path));
        second.load().unwrap();
        first.change(|settings| settings.bookmarks[0].name = "Crater".into()).unwrap();
        second.change(|settings| settings.preferences.fov = 75.0).unwrap();
        first.load().unwrap();
        assert_eq!((first.settings.bookmarks[0].name.as_str(), first.settings.preferences.fov), ("Crater", 75.0));
    }
}
