//! Where each system keeps a user's files.

use std::path::{Path, PathBuf};

use directories::{ProjectDirs, UserDirs};

pub(crate) fn settings_path() -> Option<PathBuf> {
    ProjectDirs::from("", "", "wadscope").map(|folders| folders.config_dir().join("settings.json"))
}

pub(crate) fn shot_folder() -> PathBuf {
    let Some(folders) = UserDirs::new() else { return "wadscope".into() };
    let pictures = folders.picture_dir().map_or_else(|| folders.home_dir().join("Pictures"), Path::to_owned);
    pictures.join("wadscope")
}
