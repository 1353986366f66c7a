//! The shape of `settings.json`.
//!
//! Every later release must read this format whole. A change of shape needs a new [`VERSION`] and a migration. A new
//! key needs neither: each object keeps the keys that it does not know.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use wadscope_geometry::Viewpoint;

use crate::{
    scene::resources::Sources,
    view::{
        camera::{DEFAULT_FOV, FOV_RANGE},
        style::Filter,
    },
};

pub(super) const VERSION: u64 = 1;
const MOST_RECENT_FILES: usize = 12;
/// Of flight, in map units a second.
pub(crate) const SPEEDS: RangeInclusive<f64> = 16.0..=16384.0;
const MOUSE_SPEEDS: RangeInclusive<f64> = 0.01..=100.0;

type UnknownKeys = serde_json::Map<String, serde_json::Value>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Contents {
    pub(super) version: u64,
    #[serde(default)]
    pub(super) preferences: StoredPreferences,
    #[serde(default)]
    pub(super) recent: Vec<Recent>,
    #[serde(default)]
    pub(super) bookmarks: Vec<Bookmark>,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

impl Contents {
    pub(super) fn add_recent(&mut self, mut recent: Recent) {
        let has_same_files = |old: &mut Recent| old.files == recent.files && old.iwad == recent.iwad;
        if let Some(old) = self.recent.extract_if(.., has_same_files).last() {
            recent.unknown = old.unknown;
        }
        self.recent.insert(0, recent);
        self.recent.truncate(MOST_RECENT_FILES);
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredPreferences {
    #[serde(flatten)]
    pub(super) known: Preferences,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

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
    pub(crate) fn clamped(self) -> Self {
        let within = |value: f64, range: RangeInclusive<f64>| value.clamp(*range.start(), *range.end());
        Self {
            fov: within(self.fov, FOV_RANGE),
            speed: within(self.speed, SPEEDS),
            mouse_speed: within(self.mouse_speed, MOUSE_SPEEDS),
            ..self
        }
    }

    /// What the mouse's motion is multiplied by.
    pub(crate) fn mouse_scale(&self) -> DVec2 {
        DVec2::new(self.mouse_speed, if self.invert_mouse { -self.mouse_speed } else { self.mouse_speed })
    }

    /// Takes from `new` each preference in which it differs from `old`.
    pub(super) fn take_changes(&mut self, old: Self, new: Self) {
        fn merge<T: PartialEq>(own: T, old: T, new: T) -> T {
            if old == new { own } else { new }
        }
        *self = Self {
            fov: merge(self.fov, old.fov, new.fov),
            filter: merge(self.filter, old.filter, new.filter),
            speed: merge(self.speed, old.speed, new.speed),
            mouse_speed: merge(self.mouse_speed, old.mouse_speed, new.mouse_speed),
            invert_mouse: merge(self.invert_mouse, old.invert_mouse, new.invert_mouse),
            highlight: merge(self.highlight, old.highlight, new.highlight),
            always_animate: merge(self.always_animate, old.always_animate, new.always_animate),
        };
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recent {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) iwad: Option<PathBuf>,
    pub(crate) map: String,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

impl Recent {
    /// `None` for the demo, and for paths that JSON cannot hold exactly: they could not be opened again.
    pub(super) fn new(sources: &Sources, map: &str) -> Option<Self> {
        let sources = sources.absolute();
        let is_storable = !sources.is_demo() && sources.paths().all(|path| path.to_str().is_some());
        is_storable.then(|| Self {
            files: sources.files,
            iwad: sources.iwad,
            map: map.into(),
            unknown: UnknownKeys::new(),
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub(crate) name: String,
    /// The file that holds the map; `None` for the demo. It is only compared, so bytes that are not UTF-8 are replaced.
    file: Option<String>,
    map: String,
    /// X, Y, Z, yaw and pitch.
    camera: [f64; 5],
    #[serde(flatten)]
    unknown: UnknownKeys,
}

impl Bookmark {
    pub(crate) fn new(name: String, file: Option<&Path>, map: &str, Viewpoint { eye, yaw, pitch }: Viewpoint) -> Self {
        Self {
            name,
            file: file.map(|file| file.to_string_lossy().into()),
            map: map.into(),
            camera: [eye.x, eye.y, eye.z, yaw, pitch],
            unknown: UnknownKeys::new(),
        }
    }

    pub(crate) fn viewpoint(&self) -> Viewpoint {
        let [x, y, z, yaw, pitch] = self.camera;
        Viewpoint { eye: DVec3::new(x, y, z), yaw, pitch: pitch.clamp(-90.0, 90.0) }
    }

    pub(super) fn is_in(&self, file: Option<&Path>, map: &str) -> bool {
        let file = file.map(Path::to_string_lossy);
        self.map == map && self.file.as_deref().map(Path::new) == file.as_deref().map(Path::new)
    }

    /// A number may come back from the file with another last digit.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let has_same_camera = self.camera.iter().zip(other.camera).all(|(own, other)| (own - other).abs() < 1e-6);
        self.name == other.name && self.file == other.file && self.map == other.map && has_same_camera
    }
}
