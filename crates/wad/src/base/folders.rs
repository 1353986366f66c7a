//! Where base games are looked for.

use std::{env, path::PathBuf};

use super::stores;

const IN_HOME: [&str; 7] = [
    ".local/share/games/doom",
    ".config/gzdoom",
    ".srb2",
    "SRB2",
    "Library/Application Support/gzdoom",
    // Files that were copied here are not in Steam's own lists.
    ".local/share/Steam/steamapps/common/Ultimate Doom/base",
    ".local/share/Steam/steamapps/common/Doom 2/base",
];
const IN_SYSTEM: [&str; 9] = [
    "/usr/local/share/games/doom",
    "/usr/share/games/doom",
    "/usr/share/doom",
    "/usr/local/share/games/SRB2",
    "/usr/share/games/SRB2",
    "/var/lib/flatpak/app/org.srb2.SRB2/current/active/files/share/games/SRB2",
    "/Applications/Sonic Robo Blast 2.app/Contents/Resources",
    r"C:\Program Files (x86)\Steam\steamapps\common\Ultimate Doom\base",
    r"C:\Program Files (x86)\Steam\steamapps\common\Doom 2\base",
];

/// Where games are looked for, best first.
pub fn base_folders() -> Vec<PathBuf> {
    base_folders_near(&[])
}

/// As [`base_folders`], with the folders that hold `files` after those that the environment names.
pub(super) fn base_folders_near(files: &[PathBuf]) -> Vec<PathBuf> {
    let mut folders: Vec<_> = ["DOOMWADDIR", "SRB2WADDIR"].iter().filter_map(env::var_os).map(PathBuf::from).collect();
    folders.extend(env::var_os("DOOMWADPATH").iter().flat_map(env::split_paths));
    folders.extend(files.iter().rev().filter_map(|file| Some(std::path::absolute(file).ok()?.parent()?.into())));
    folders.push(".".into());
    folders.extend(env::home_dir().iter().flat_map(|home| IN_HOME.map(|folder| home.join(folder))));
    folders.extend(stores::folders());
    folders.extend(IN_SYSTEM.map(PathBuf::from));
    folders
}
