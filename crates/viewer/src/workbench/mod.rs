//! Everything that the window shows and does, as plain state. There is no window and no GPU here: time and input
//! come in as arguments, and what only a window can do goes out as a [`Request`].

mod actions;
mod command;
mod console;
mod edits;
mod errands;
mod files;
mod find;
mod loading;
mod overhead;
mod perform;
mod pilot;
mod selection;
mod settings;
mod time;
mod watch;

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use glam::{DVec2, DVec3, UVec2};
use wadscope_geometry::{Viewpoint, World};
use wadscope_wad::Problem;

pub(crate) use self::{
    actions::Action,
    command::{Command, Entry, Key, MENUS, Menu, Purpose, Tab, entries},
    console::Voice,
    edits::{Knob, SectorKnob, SideKnob},
    files::{Capture, Destination, Request, usual_shot_folder},
    find::By,
    loading::{Document, Order},
    overhead::Overhead,
    pilot::{Hold, SPEEDS},
    selection::Target,
    settings::{Bookmark, Preferences, Store},
};
use self::{
    console::Console, edits::Edits, errands::Errands, loading::Loading, pilot::Pilot, selection::Selection,
    settings::Settings, time::Clock,
};
use crate::{
    cli::DEFAULT_SIZE,
    render::Frame,
    view::camera::{Camera, Lens, default_stretch},
    view::style::{Shading, Style},
};

/// How the window starts.
#[derive(Default)]
pub(crate) struct Launch {
    pub(crate) order: Order,
    pub(crate) style: Style,
    pub(crate) fov: Option<f64>,
    pub(crate) stretch: Option<f64>,
    pub(crate) shot_folder: PathBuf,
    pub(crate) settings_path: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Dialog {
    Keys,
    Export { path: String, size: UVec2 },
    Bookmark { name: String },
}

pub(crate) struct Workbench {
    pub(crate) document: Option<Document>,
    pub(crate) loading: Loading,
    pub(crate) selection: Selection,
    /// The problem that is being looked at.
    pub(crate) problem: Option<Problem>,
    pub(crate) edits: Edits,
    pub(crate) console: Console,

    pub(crate) viewpoint: Viewpoint,
    pub(crate) overhead: Option<Overhead>,
    pub(crate) style: Style,
    stretch: Option<f64>,
    /// Of the window, in pixels. The panels lie over the picture, so opening one moves nothing.
    pub(crate) size: UVec2,
    /// In pixels, while it is over the picture.
    pub(crate) pointer: Option<DVec2>,
    pub(crate) is_mouse_locked: bool,
    /// The right button went down on the picture, and is still down.
    pub(crate) is_looking: bool,
    pub(crate) pilot: Pilot,
    clock: Clock,

    pub(crate) tab: Option<Tab>,
    pub(crate) dialog: Option<Dialog>,
    /// What has just happened.
    pub(crate) status: String,
    /// What has gone wrong. It stays until it is dismissed or mended.
    pub(crate) alert: Option<String>,

    pub(crate) preferences: Preferences,
    /// The preferences as they were when last saved.
    settled: Preferences,
    pub(crate) store: Store,
    shot_folder: PathBuf,
    errands: Errands,
    pub(crate) requests: Vec<Request>,
    pub(crate) exit: Option<Result<()>>,
}

impl Workbench {
    /// `wake` is called, from any thread, when [`Self::advance`] has news to collect.
    pub(crate) fn new(launch: Launch, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let mut store = Store::at(launch.settings_path);
        let trouble = store.load().err().map(|error| format!("{error:#}"));
        let stored = store.settings.preferences.usable();
        let preferences = Preferences {
            fov: launch.fov.unwrap_or(stored.fov),
            filter: launch.style.filter.or(stored.filter),
            ..stored
        };
        let mut bench = Self {
            document: None,
            loading: Loading::default(),
            selection: Selection::default(),
            problem: None,
            edits: Edits::default(),
            console: Console::default(),
            viewpoint: Viewpoint { eye: DVec3::ZERO, yaw: 0.0, pitch: 0.0 },
            overhead: None,
            style: launch.style,
            stretch: launch.stretch,
            size: DEFAULT_SIZE,
            pointer: None,
            is_mouse_locked: false,
            is_looking: false,
            pilot: Pilot::default(),
            clock: Clock::new(Instant::now()),
            tab: None,
            dialog: None,
            status: String::new(),
            alert: trouble,
            preferences,
            settled: preferences,
            store,
            shot_folder: launch.shot_folder,
            errands: Errands::new(wake),
            requests: Vec::new(),
            exit: None,
        };
        bench.open(launch.order);
        bench
    }

    pub(crate) fn world(&self) -> Option<&World> {
        self.document.as_ref().map(|document| &document.scene.world)
    }

    pub(crate) fn camera(&self) -> Camera {
        let stretch = self.stretch.or(self.world().map(default_stretch)).unwrap_or(1.0);
        let eyes = Camera {
            viewpoint: self.viewpoint,
            lens: Lens::Perspective { fov: self.preferences.fov },
            stretch,
            size: self.size,
        };
        self.overhead.map_or(eyes, |overhead| overhead.camera(self.size))
    }

    /// From above, slopes show only by their shading.
    fn shown_style(&self) -> Style {
        let mut style = self.style;
        style.filter = self.preferences.filter;
        if self.overhead.is_some() && style.shading == Shading::Textured {
            style.shading = Shading::Relief;
        }
        style
    }

    pub(crate) fn frame(&self) -> Option<Frame<'_>> {
        let simulation = &self.document.as_ref()?.scene.simulation;
        Some(Frame { fraction: self.clock.fraction, ..Frame::new(self.camera(), self.shown_style(), simulation) })
    }

    pub(crate) fn steers_by_mouse(&self) -> bool {
        (self.is_mouse_locked || self.is_looking) && self.overhead.is_none() && self.dialog.is_none()
    }

    pub(crate) fn target_at(&self, pixel: DVec2) -> Option<Target> {
        Target::at(self.world()?, &self.camera(), &self.style, pixel)
    }

    pub(crate) fn hovered(&self) -> Option<Target> {
        self.target_at(self.pointer?)
    }

    pub(crate) fn hold(&mut self, hold: Hold, is_down: bool, now: Instant) {
        self.advance(now);
        self.pilot.set(hold, is_down, now);
        self.present();
    }

    /// For when key releases will no longer arrive.
    pub(crate) fn let_go(&mut self) {
        self.pilot.let_go();
        self.is_looking = false;
    }

    /// Tells the user how something went.
    pub(crate) fn conclude(&mut self, outcome: Result<String>) {
        match outcome {
            Ok(status) => self.status = status,
            Err(error) => self.alert = Some(format!("{error:#}")),
        }
    }

    fn save(&mut self, change: impl FnOnce(&mut Settings)) {
        if let Err(error) = self.store.change(change) {
            self.conclude(Err(error));
        }
    }
}
