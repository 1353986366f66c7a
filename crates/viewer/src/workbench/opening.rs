//! Opening other files, or the same ones in another way.

use std::path::PathBuf;

use super::{Workbench, actions::Dialog, command::FilePurpose, loader::LoadRequest};
use crate::scene::resources::Sources;

impl Workbench {
    pub(super) fn reload_with(&mut self, change: impl FnOnce(&mut LoadRequest)) {
        let mut request = self.latest_request();
        change(&mut request);
        self.load(request);
    }

    pub(super) fn open_map_after(&mut self, steps: isize) {
        let request = self.latest_request();
        if let Some(name) = self.document.as_ref().and_then(|open| open.map_after(request.map.as_deref(), steps)) {
            self.load(LoadRequest { map: Some(name.to_string()), ..request });
        }
    }

    pub(super) fn open_dropped(&mut self, paths: Vec<PathBuf>) {
        let is_script = |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("lua"));
        let (scripts, files): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_script);
        if !files.is_empty() {
            self.use_files(FilePurpose::Files, files);
        }
        if !scripts.is_empty() {
            self.use_files(FilePurpose::Script, scripts);
        }
    }

    pub(super) fn use_files(&mut self, purpose: FilePurpose, paths: Vec<PathBuf>) {
        let Some(first) = paths.first().cloned() else {
            self.messages.status = "No file was chosen. Files can also be dropped on the window".into();
            return;
        };
        match purpose {
            FilePurpose::Files | FilePurpose::Folder => {
                let sources = Sources { files: paths, iwad: self.latest_request().sources.iwad, ..Sources::default() };
                self.load(LoadRequest { sources, ..LoadRequest::default() });
            }
            FilePurpose::MoreFiles => self.reload_with(|request| request.sources.files.extend(paths)),
            FilePurpose::Base => self.reload_with(|request| request.sources.iwad = Some(first)),
            FilePurpose::Script => self.reload_with(|request| {
                request.setup.scripts.retain(|script| !paths.contains(script));
                request.setup.scripts.extend(paths);
            }),
            FilePurpose::Picture | FilePurpose::Copy => {
                if let Some(Dialog::Export { path, .. } | Dialog::Save { path, .. }) = &mut self.dialog {
                    *path = first.display().to_string();
                }
            }
            FilePurpose::Model => {
                if let Some(document) = &self.document {
                    self.messages.report(self.exporter.save_model(document, &first, &self.viewport.style));
                }
            }
        }
    }
}
