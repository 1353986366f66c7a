//! Finding the base game (the IWAD) that a map leans on.

use std::{env, path::PathBuf};

use crate::{Archive, Game, Map, Name, Stack, Textures, Usage};

const DOOM_1: &[&str] = &["doom.wad", "doomu.wad", "freedoom1.wad", "doom1.wad"];
const DOOM_2: &[&str] = &["doom2.wad", "freedoom2.wad", "tnt.wad", "plutonia.wad", "freedm.wad"];
const HERETIC: &[&str] = &["heretic.wad", "blasphem.wad", "blasphemer.wad", "heretic1.wad"];
const HEXEN: &[&str] = &["hexen.wad"];

/// Where games are looked for, best first.
pub fn base_folders() -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> =
        ["DOOMWADDIR", "SRB2WADDIR"].iter().filter_map(env::var_os).map(PathBuf::from).collect();
    folders.extend(env::var_os("DOOMWADPATH").iter().flat_map(env::split_paths));
    folders.push(".".into());
    if let Some(home) = env::home_dir() {
        let inside = [
            ".local/share/games/doom",
            ".config/gzdoom",
            ".srb2",
            "SRB2",
            "Library/Application Support/gzdoom",
            ".local/share/Steam/steamapps/common/Ultimate Doom/base",
            ".local/share/Steam/steamapps/common/Doom 2/base",
        ];
        folders.extend(inside.map(|folder| home.join(folder)));
    }
    let system = [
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
    folders.extend(system.map(PathBuf::from));
    folders
}

/// The game in `folders` that has the most of the `lacking` pictures. Among equals, the map's name decides:
/// `E1M1` is for Doom, `MAP01` for Doom II.
pub fn find_base(map: &Map, lacking: &[(Usage, Name)], folders: &[PathBuf]) -> Option<Vec<Archive>> {
    let episodic = matches!(map.name.as_bytes(), [b'E', _, b'M', ..]);
    let names = match map.game {
        Game::Srb2 => vec!["srb2.pk3"],
        Game::Heretic => HERETIC.into(),
        Game::Hexen => HEXEN.into(),
        Game::Doom if episodic => [DOOM_1, HERETIC, DOOM_2].concat(),
        Game::Doom => [DOOM_2, HEXEN, DOOM_1].concat(),
    };
    let files: Vec<_> = folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten().collect();
    let candidates = names.iter().filter_map(|name| {
        files
            .iter()
            .filter(|file| file.file_name().eq_ignore_ascii_case(name))
            .find_map(|file| Archive::open(&file.path()).ok())
    });

    let mut best: Option<(usize, Vec<Archive>)> = None;
    for archives in candidates {
        let textures = Textures::new(&Stack::new(archives.clone()), map.game);
        let supplied = lacking.iter().filter(|(usage, name)| textures.id(*usage, name).is_some()).count();
        if best.as_ref().is_none_or(|(most, _)| supplied > *most) {
            best = Some((supplied, archives));
        }
        if supplied == lacking.len() {
            break;
        }
    }
    best.map(|(_, archives)| archives)
}
