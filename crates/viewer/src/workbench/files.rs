//! Files that the user chooses, and those that the window writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glam::UVec2;
use image::RgbImage;
use rfd::AsyncFileDialog;

use super::{Dialog, Order, Purpose, Workbench, errands::Report};
use crate::{
    export::{self, Caption},
    scene::resources::Sources,
    view::camera::{Camera, Lens},
};

/// A picture that the window is asked to draw.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Capture {
    pub(crate) camera: Camera,
    pub(crate) destination: Destination,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Destination {
    /// A new file in the screenshot folder.
    Numbered,
    File(PathBuf),
    Clipboard,
}

/// Something that only the window can do.
pub(crate) enum Request {
    Capture(Capture),
    CopyText(String),
}

pub(crate) fn usual_shot_folder() -> PathBuf {
    let folders = directories::UserDirs::new();
    let pictures = folders
        .map(|folders| folders.picture_dir().map_or_else(|| folders.home_dir().join("Pictures"), Path::to_owned));
    pictures.unwrap_or_default().join("wadscope")
}

impl Workbench {
    /// The dialog runs beside the window, which goes on drawing.
    pub(super) fn choose(&mut self, purpose: Purpose) {
        let folder = self.document.as_ref().and_then(|document| document.file.as_deref().and_then(Path::parent));
        let dialog = folder.iter().fold(AsyncFileDialog::new(), AsyncFileDialog::set_directory);
        let archives = |dialog: AsyncFileDialog| {
            dialog
                .add_filter("WADs and PK3s", &["wad", "pk3", "zip", "WAD", "PK3", "ZIP"])
                .add_filter("All files", &["*"])
        };
        let named = |dialog: AsyncFileDialog, extension: &str| {
            dialog.add_filter(extension, &[extension]).set_file_name(format!("{}.{extension}", self.file_stem()))
        };
        match purpose {
            Purpose::Files | Purpose::MoreFiles => {
                self.await_choice(purpose, archives(dialog).pick_files(), |files| files)
            }
            Purpose::Folder => self.await_choice(purpose, dialog.pick_folder(), |folder| vec![folder]),
            Purpose::Base => self.await_choice(purpose, archives(dialog).pick_file(), |file| vec![file]),
            Purpose::Script => {
                self.await_choice(purpose, dialog.add_filter("Lua", &["lua"]).pick_files(), |files| files)
            }
            Purpose::Picture => self.await_choice(purpose, named(dialog, "png").save_file(), |file| vec![file]),
            Purpose::Model => self.await_choice(purpose, named(dialog, "glb").save_file(), |file| vec![file]),
        }
    }

    fn await_choice<T: 'static>(
        &self,
        purpose: Purpose,
        choice: impl Future<Output = Option<T>> + Send + 'static,
        list: fn(T) -> Vec<rfd::FileHandle>,
    ) {
        self.errands.run(move |_| {
            let files = pollster::block_on(choice).map(list).unwrap_or_default();
            Report::Chosen(purpose, files.into_iter().map(PathBuf::from).collect())
        });
    }

    /// Dropped scripts run on the open map. Other files replace it.
    pub(crate) fn take_dropped(&mut self, paths: Vec<PathBuf>) {
        let (scripts, files): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("lua")));
        for (purpose, paths) in [(Purpose::Files, files), (Purpose::Script, scripts)] {
            if !paths.is_empty() {
                self.take_chosen(purpose, paths);
            }
        }
    }

    pub(super) fn take_chosen(&mut self, purpose: Purpose, paths: Vec<PathBuf>) {
        let Some(first) = paths.first().cloned() else {
            return self.status = "No file was chosen. Files can also be dropped on the window".into();
        };
        match purpose {
            Purpose::Files | Purpose::Folder => self.amend(|order| {
                *order = Order {
                    sources: Sources { files: paths, iwad: order.sources.iwad.take(), game: None },
                    ..Order::default()
                }
            }),
            Purpose::MoreFiles => self.amend(|order| order.sources.files.extend(paths)),
            Purpose::Base => self.amend(|order| order.sources.iwad = Some(first)),
            Purpose::Script => self.amend(|order| {
                order.setup.scripts.retain(|script| !paths.contains(script));
                order.setup.scripts.extend(paths);
            }),
            Purpose::Picture => {
                if let Some(Dialog::Export { path, .. }) = &mut self.dialog {
                    *path = first.display().to_string();
                }
            }
            Purpose::Model => {
                let saved = self.write_model(&first).map(|()| format!("Saved {}", first.display()));
                self.conclude(saved);
            }
        }
    }

    pub(super) fn file_stem(&self) -> String {
        export::file_stem(self.document.as_ref().map_or("", |document| &document.map().name))
    }

    fn guard(&self, output: &Path) -> Result<()> {
        let orders = self.document.iter().map(|document| &document.order);
        export::guard_inputs(output, orders.flat_map(|order| order.sources.paths().chain(&order.setup.scripts)))
    }

    fn write_model(&self, path: &Path) -> Result<()> {
        self.guard(path)?;
        let world = self.world().context("no map is open")?;
        export::replace(path, |out| export::write_glb(out, world, &self.style))
    }

    pub(super) fn caption(&self, camera: &Camera) -> Option<Caption> {
        let document = self.document.as_ref()?;
        let lamps = &document.scene.simulation.lamps;
        let setup = crate::scene::Setup { lights: lamps.clone(), ..document.order.setup.clone() };
        Some(Caption::new(
            &document.order.sources.absolute(),
            &setup,
            &document.scene.world,
            camera,
            &self.shown_style(),
        ))
    }

    /// A picture of another size shows as much from left to right as the window does.
    pub(super) fn capture(&mut self, size: UVec2, destination: Destination) {
        let mut camera = self.camera();
        if let Lens::Parallel { pixels_per_unit } = &mut camera.lens {
            *pixels_per_unit *= f64::from(size.x) / f64::from(camera.size.x);
        }
        self.requests.push(Request::Capture(Capture { camera: Camera { size, ..camera }, destination }));
    }

    /// Writes a picture that the window has drawn.
    pub(crate) fn keep(&mut self, capture: Capture, picture: RgbImage) -> Result<()> {
        let caption = self.caption(&capture.camera).context("no map is open")?;
        let write = move |out: &mut dyn std::io::Write| export::write_png(out, &picture, &caption);
        if let Destination::File(path) = capture.destination {
            self.guard(&path)?;
            // The dialog suggests this folder. If it cannot be made, the write says so.
            if path.parent() == Some(&self.shot_folder) {
                _ = std::fs::create_dir_all(&self.shot_folder);
            }
            self.errands.write(move || export::replace(&path, write).map(|()| path));
        } else {
            let (folder, stem) = (self.shot_folder.clone(), self.file_stem());
            self.errands.write(move || export::create_numbered(&folder, &stem, "png", write));
        }
        Ok(())
    }
}
