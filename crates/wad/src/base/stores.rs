//! The games that Steam and GOG have installed.

use std::{
    env,
    path::{Path, PathBuf},
};

use steamlocate::SteamDir;
use walkdir::{DirEntry, WalkDir};

const STEAM_APPS: [u32; 7] = [
    2280,      // The Ultimate Doom, which became Doom + Doom II in 2024
    2300,      // Doom II
    2290,      // Final Doom
    2390,      // Heretic
    2360,      // Hexen
    3_286_930, // Heretic + Hexen
    208_200,   // Doom 3: BFG Edition
];
/// The folders of an installation that may lead to an IWAD, in any of the releases.
const GAME_FOLDERS: [&str; 14] = [
    "base",
    "doom2",
    "DOOM_Data",
    "DOOM II_Data",
    "dos",
    "dosdoom",
    "finaldoombase",
    "heretic",
    "hexen",
    "plutonia",
    "rerelease",
    "StreamingAssets",
    "tnt",
    "wads",
];
const GAME_FOLDER_DEPTH: usize = 3;
/// Where GOG's installers and the launchers for its games put them, under the user's home.
const GOG_IN_HOME: [&str; 2] = ["GOG Games", "Games/Heroic"];

pub(super) fn folders() -> Vec<PathBuf> {
    let steams = steamlocate::locate_all().unwrap_or_default();
    let mut installations: Vec<_> = steams.iter().flat_map(steam_installations).collect();
    #[cfg(windows)]
    installations.extend(registered_gog_installations());
    if let Some(home) = env::home_dir() {
        installations.extend(GOG_IN_HOME.iter().flat_map(|library| gog_installations(&home.join(library))));
    }
    installations.iter().flat_map(|installation| game_folders(installation)).collect()
}

fn steam_installations(steam: &SteamDir) -> Vec<PathBuf> {
    // A library on a disk that is not there hides none of the others.
    let libraries = steam.libraries().into_iter().flatten().flatten();
    let installations = libraries.flat_map(|library| {
        STEAM_APPS.into_iter().filter_map(move |id| Some(library.resolve_app_dir(&library.app(id)?.ok()?)))
    });
    installations.collect()
}

fn gog_installations(library: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(library).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| is_our_title(&entry.file_name().to_string_lossy())).map(DirEntry::into_path)
}

/// Each of its games has a key that names its folder.
#[cfg(windows)]
fn registered_gog_installations() -> Vec<PathBuf> {
    use winreg::{RegKey, enums::HKEY_LOCAL_MACHINE};

    let Ok(games) = RegKey::predef(HKEY_LOCAL_MACHINE).open_subkey(r"SOFTWARE\WOW6432Node\GOG.com\Games") else {
        return Vec::new();
    };
    let folder = |id: String| games.open_subkey(id).ok()?.get_value::<String, _>("path").ok();
    games.enum_keys().flatten().filter_map(folder).map(PathBuf::from).collect()
}

fn is_our_title(title: &str) -> bool {
    ["doom", "heretic", "hexen"].iter().any(|word| title.to_lowercase().contains(word))
}

/// The installation itself comes first, and `base` before `rerelease`.
fn game_folders(installation: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_game_folder = |entry: &DirEntry| {
        entry.depth() == 0 || GAME_FOLDERS.iter().any(|name| entry.file_name().eq_ignore_ascii_case(name))
    };
    let walk = WalkDir::new(installation).max_depth(GAME_FOLDER_DEPTH).sort_by_file_name();
    walk.into_iter().filter_entry(is_game_folder).flatten().map(DirEntry::into_path)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_game_is_found_in_a_second_steam_library_behind_a_missing_one() {
        let root = tempfile::tempdir().unwrap();
        let path = |inside: &str| root.path().join(inside);
        let installation = path("disk/steamapps/common/Ultimate Doom");
        for folder in ["rerelease/soundtrack", "base/DOOM2"] {
            fs::create_dir_all(installation.join(folder)).unwrap();
        }
        fs::create_dir_all(path("Steam/steamapps")).unwrap();
        let libraries = format!(
            r#""libraryfolders" {{ "0" {{ "path" {:?} }} "1" {{ "path" {:?} }} }}"#,
            path("gone"),
            path("disk")
        );
        fs::write(path("Steam/steamapps/libraryfolders.vdf"), libraries).unwrap();
        let manifest = r#""AppState" { "appid" "2280" "installdir" "Ultimate Doom" }"#;
        fs::write(path("disk/steamapps/appmanifest_2280.acf"), manifest).unwrap();

        assert_eq!(steam_installations(&SteamDir::from_dir(&path("Steam")).unwrap()), [installation.as_path()]);
        let folders: Vec<_> = game_folders(&installation).collect();
        assert_eq!(folders, ["", "base", "base/DOOM2", "rerelease"].map(|folder| installation.join(folder)));
    }

    #[test]
    fn only_the_doom_engines_titles_are_taken_from_a_gog_library() {
        let library = tempfile::tempdir().unwrap();
        for title in ["Final DOOM", "Quake", "Hexen"] {
            fs::create_dir(library.path().join(title)).unwrap();
        }
        let found: Vec<_> = gog_installations(library.path()).collect();
        assert_eq!(found, ["Final DOOM", "Hexen"].map(|title| library.path().join(title)));
    }
}
