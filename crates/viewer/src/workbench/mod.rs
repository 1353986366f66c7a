//! Everything that the window shows and does, as plain state. There is no window and no GPU here: time and input
//! come in as arguments, and what only a window can do goes out as a [`Request`].
//!
//! Each part of the [`Workbench`] owns its state and knows nothing of the whole. Three files join them: `update` passes
//! time and takes in finished work, `dispatch` carries out an [`Action`], and `keeping` saves and leaves a map.

mod actions;
mod batch;
mod checker;
mod clock;
mod command;
mod comparer;
mod console;
mod copy;
mod dispatch;
mod document;
mod editing;
mod edits;
mod exporter;
mod find;
mod held_keys;
mod input;
mod jobs;
mod keeping;
mod loader;
mod messages;
mod navigation;
mod neighbours;
mod opening;
mod overhead;
mod play;
mod requests;
mod selection;
mod settings;
mod target;
mod texture_slot;
mod update;
mod viewport;
mod watch;

use std::{path::PathBuf, sync::Arc, time::Instant};

use anyhow::Result;
use glam::DVec2;
use wadscope_geometry::{Picker, World};

#[cfg(test)]
pub(crate) use self::command::Direction;
pub(crate) use self::{
    actions::{Action, Dialog},
    command::{Command, FilePurpose, Key, MENUS, MenuEntry, MenuGroup, Tab, menu_entries},
    console::LineKind,
    document::Document,
    edits::{Field, as_udmf_line},
    find::FindBy,
    held_keys::HeldKey,
    input::{Pointer, Scroll},
    keeping::AfterSaving,
    loader::LoadRequest,
    overhead::Overhead,
    requests::{Capture, Destination, FileQuestion, Request},
    settings::{Bookmark, SPEEDS},
    target::{Sighting, Target},
    texture_slot::TextureSlot,
};
use self::{
    batch::CopiedTextures, checker::Checker, clock::Clock, comparer::Comparer, console::Console, exporter::Exporter,
    input::Input, jobs::Waker, keeping::Keeper, loader::Loader, messages::Messages, selection::Selection,
    settings::Settings, viewport::Viewport,
};
use crate::{
    render::Frame,
    view::{camera::Camera, style::Style},
};

/// How the window starts.
#[derive(Default)]
pub(crate) struct Startup {
    pub(crate) request: LoadRequest,
    pub(crate) style: Style,
    pub(crate) fov: Option<f64>,
    pub(crate) stretch: Option<f64>,
    pub(crate) shot_folder: PathBuf,
    /// Without one, no settings are kept.
    pub(crate) settings_path: Option<PathBuf>,
}

pub(crate) struct Workbench {
    pub(crate) document: Option<Document>,
    pub(crate) loader: Loader,
    pub(crate) selection: Selection,
    pub(crate) console: Console,
    pub(crate) viewport: Viewport,
    pub(crate) input: Input,
    pub(crate) clock: Clock,
    pub(crate) settings: Settings,
    pub(crate) messages: Messages,
    checker: Checker,
    comparer: Comparer,
    exporter: Exporter,
    keeper: Keeper,
    copied: Option<CopiedTextures>,
    /// Where the texture browser puts a picture. `None` is in the place of the one that each surface shows.
    pub(crate) browsed_slot: Option<TextureSlot>,
    pub(crate) marks_last_save: bool,
    /// Counts the times that a list was asked for, each of which gives its text field the keyboard.
    pub(crate) tab_requests: u32,
    /// The open list of the left panel.
    pub(crate) tab: Option<Tab>,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) requests: Vec<Request>,
    /// Set when the program is to end, with the error that ends it, if any.
    pub(crate) exit: Option<Result<()>>,
}

impl Workbench {
    /// `wake` is called, from any thread, when [`Self::advance`] has finished work to collect.
    pub(crate) fn new(startup: Startup, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let waker: Waker = Arc::new(wake);
        let mut messages = Messages::default();
        let mut settings = Settings::at(startup.settings_path);
        messages.report_failure(settings.load());
        settings.override_for_this_run(startup.fov, startup.style.filter);
        let mut loader = Loader::new(waker.clone());
        loader.start(startup.request);
        Self {
            document: None,
            loader,
            selection: Selection::default(),
            console: Console::default(),
            viewport: Viewport::new(startup.style, startup.stretch),
            input: Input::default(),
            clock: Clock::new(Instant::now()),
            settings,
            messages,
            checker: Checker::new(waker.clone()),
            comparer: Comparer::new(waker.clone()),
            exporter: Exporter::new(startup.shot_folder, waker.clone()),
            keeper: Keeper::new(waker),
            copied: None,
            browsed_slot: None,
            marks_last_save: false,
            tab_requests: 0,
            tab: None,
            dialog: None,
            requests: Vec::new(),
            exit: None,
        }
    }

    pub(crate) fn world(&self) -> Option<&World> {
        self.document.as_ref().map(Document::world)
    }

    pub(crate) fn camera(&self) -> Camera {
        self.viewport.camera(self.world(), self.settings.preferences.fov)
    }

    fn shown_style(&self) -> Style {
        self.viewport.shown_style(self.settings.preferences.filter)
    }

    pub(crate) fn frame(&self) -> Option<Frame<'_>> {
        let simulation = &self.document.as_ref()?.scene.simulation;
        Some(Frame { fraction: self.clock.fraction(), ..Frame::new(self.camera(), self.shown_style(), simulation) })
    }

    pub(crate) fn steers_by_mouse(&self) -> bool {
        let is_looking = self.input.is_mouse_locked || self.input.pointer.is_looking;
        is_looking && self.viewport.overhead.is_none() && self.dialog.is_none()
    }

    pub(crate) fn target_at(&self, pixel: DVec2) -> Option<Target> {
        Some(self.sighting_at(pixel)?.target)
    }

    fn sighting_at(&self, pixel: DVec2) -> Option<Sighting> {
        let scene = &self.document.as_ref()?.scene;
        let shown = scene.simulation.appearance(&scene.world, self.clock.fraction());
        Target::at(&scene.world, Picker::new(shown), &self.camera(), &self.viewport.style, pixel)
    }

    /// What the pointer is over, or the crosshair while the mouse is locked.
    pub(crate) fn hovered(&self) -> Option<Target> {
        if self.input.is_mouse_locked {
            return self.target_at(self.viewport.centre());
        }
        self.target_at(self.free_pointer()?)
    }

    /// The pixel of the picture that the pointer is over, unless the mouse is turning the view.
    pub(crate) fn free_pointer(&self) -> Option<DVec2> {
        self.input.pointer.pixel.filter(|_| !self.steers_by_mouse())
    }

    /// The slot that the texture browser fills, unless the inspected target has none such.
    pub(crate) fn texture_slot(&self) -> Option<TextureSlot> {
        let is_flat = matches!(self.selection.current(), Some(Target::Sector { .. }));
        self.browsed_slot.filter(|slot| matches!(slot, TextureSlot::Flat(_)) == is_flat)
    }

    /// Those of the open map.
    pub(crate) fn bookmarks(&self) -> impl Iterator<Item = &Bookmark> {
        self.document.iter().flat_map(|open| self.settings.bookmarks_of(open.file.as_deref(), &open.map().name))
    }

    /// `None` for a command that is not a switch.
    pub(crate) fn is_on(&self, command: Command) -> Option<bool> {
        let style = &self.viewport.style;
        Some(match command {
            Command::Show(tab) => self.tab == Some(tab),
            Command::Highlight => self.settings.preferences.highlight,
            Command::MarkLastSave => self.marks_last_save,
            Command::Overhead => self.viewport.overhead.is_some(),
            Command::ShadeReach => self.viewport.shades_reach,
            Command::FindMisalignment => self.checker.finds_misalignment,
            Command::FullBright => style.full_bright,
            Command::Shade(shading) => style.shading == shading,
            Command::Toggle(layer) => !style.hides(layer),
            Command::AsGame(renderer) => style.as_game == Some(renderer),
            Command::Walk => self.document.as_ref().is_some_and(|document| document.scene.simulation.walker.is_some()),
            Command::LockMouse => self.input.is_mouse_locked,
            Command::Pause => self.clock.is_paused,
            Command::AlwaysAnimate => self.settings.preferences.always_animate,
            Command::Console => self.console.is_open,
            Command::RunAcs => self.document.as_ref().is_some_and(|document| !document.request.setup.skips_acs),
            _ => return None,
        })
    }

    pub(crate) fn is_enabled(&self, command: Command) -> bool {
        let Some(document) = &self.document else { return matches!(command, Command::Quit | Command::Help) };
        let is_demo = document.request.sources.is_demo();
        let has_selection = self.selection.current().is_some();
        match command {
            Command::Undo | Command::CopyChanges => document.edits.can_undo(),
            Command::Redo => document.edits.can_redo(),
            Command::Save | Command::SaveAs => !self.keeper.is_saving(),
            Command::Deselect => has_selection || self.selection.problem.is_some() || self.marks_last_save,
            Command::Visit | Command::SelectRoom | Command::SelectAlike | Command::CopyTextures | Command::Nudge(_) => {
                has_selection
            }
            Command::PasteTextures => has_selection && self.copied.is_some(),
            Command::MarkLastSave => !document.last_save.differences.is_empty(),
            Command::Back => self.selection.can_go_back(),
            Command::Forward => self.selection.can_go_forward(),
            Command::NextMap | Command::PreviousMap => document.maps.len() > 1,
            Command::LockMouse | Command::Fire => self.viewport.overhead.is_none(),
            Command::ShadeReach => self.viewport.overhead.is_some(),
            Command::ClearLights => !document.scene.simulation.lamps.is_empty(),
            Command::Choose(FilePurpose::MoreFiles | FilePurpose::Base) => !is_demo,
            Command::RunArchiveScripts => {
                document.has_archive_scripts && !document.request.setup.run_archive_scripts && !is_demo
            }
            Command::RunAcs => document.map().acs.is_some(),
            Command::StopScripts => document.runs_user_scripts,
            _ => true,
        }
    }
}
