//! The system's own dialogs.

use std::{
    path::PathBuf,
    pin::Pin,
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Result, anyhow};
use rfd::{AsyncFileDialog, FileHandle, MessageDialog, MessageLevel};

use crate::workbench::{FilePurpose, FileQuestion};

/// Waits until it is closed.
pub(crate) fn show_error(message: &str) {
    MessageDialog::new().set_level(MessageLevel::Error).set_title("wadscope").set_description(message).show();
}

/// The dialog runs beside the window, which goes on drawing. `answer` is called from another thread, with no paths if
/// the user cancelled. Call this from the main thread, as macOS needs.
pub(crate) fn choose_files(question: &FileQuestion, answer: impl FnOnce(Result<Vec<PathBuf>>) + Send + 'static) {
    FAILURE_LOG.start();
    let choice = open_dialog(question);
    std::thread::spawn(move || {
        let paths: Vec<_> = pollster::block_on(choice).into_iter().map(PathBuf::from).collect();
        if paths.is_empty() && FAILURE_LOG.has_failed.load(Ordering::Relaxed) {
            answer(Err(anyhow!(
                "No file dialog could be opened: that takes a desktop portal, or zenity. Drop a file on the window, or name it on the command line"
            )));
        } else {
            answer(Ok(paths));
        }
    });
}

type Choice = Pin<Box<dyn Future<Output = Vec<FileHandle>> + Send>>;

fn open_dialog(question: &FileQuestion) -> Choice {
    fn one(choice: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Choice {
        Box::pin(async { choice.await.into_iter().collect() })
    }
    fn many(choice: impl Future<Output = Option<Vec<FileHandle>>> + Send + 'static) -> Choice {
        Box::pin(async { choice.await.unwrap_or_default() })
    }

    let mut dialog = AsyncFileDialog::new();
    if let Some(folder) = &question.folder {
        dialog = dialog.set_directory(folder);
    }
    let name = &question.name;
    match question.purpose {
        FilePurpose::Files | FilePurpose::MoreFiles => many(for_archives(dialog).pick_files()),
        FilePurpose::Folder => one(dialog.pick_folder()),
        FilePurpose::Base => one(for_archives(dialog).pick_file()),
        FilePurpose::Script => many(dialog.add_filter("Lua", &["lua"]).pick_files()),
        FilePurpose::Copy => one(for_archives(dialog).set_file_name(name).save_file()),
        FilePurpose::Picture => {
            let dialog = dialog.add_filter("PNG", &["png"]).add_filter("JPEG", &["jpg", "jpeg"]);
            one(dialog.set_file_name(format!("{name}.png")).save_file())
        }
        FilePurpose::Model => {
            one(dialog.add_filter("Binary glTF", &["glb"]).set_file_name(format!("{name}.glb")).save_file())
        }
    }
}

fn for_archives(dialog: AsyncFileDialog) -> AsyncFileDialog {
    // macOS merges the filters into one list of extensions, in which `*` stands for nothing.
    if cfg!(target_os = "macos") {
        return dialog;
    }
    dialog.add_filter("WADs and PK3s", &["wad", "pk3", "zip", "WAD", "PK3", "ZIP"]).add_filter("All files", &["*"])
}

/// rfd gives the same answer when the user cancels as when no dialog can be shown. Only its log tells them apart.
struct FailureLog {
    has_failed: AtomicBool,
}

static FAILURE_LOG: FailureLog = FailureLog { has_failed: AtomicBool::new(false) };

impl FailureLog {
    fn start(&'static self) {
        self.has_failed.store(false, Ordering::Relaxed);
        if log::set_logger(self).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
    }
}

impl log::Log for FailureLog {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        // The modules inside this one log a missing portal too, which zenity may still make up for.
        metadata.target() == "rfd::backend::xdg_desktop_portal"
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            self.has_failed.store(true, Ordering::Relaxed);
        }
    }

    fn flush(&self) {}
}
