//! Finding the base game (the IWAD) that a map leans on.

mod folders;
mod stores;

use std::{
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use rustc_hash::FxHashMap;

pub use self::folders::base_folders;
use self::folders::base_folders_near;
use crate::{Archive, Game, Map, Name, Stack, Textures, Usage};

const DOOM_1: &[&str] = &["doom.wad", "doomu.wad", "freedoom1.wad", "doom1.wad"];
const DOOM_2: &[&str] = &["doom2.wad", "freedoom2.wad", "tnt.wad", "plutonia.wad", "freedm.wad"];
const HERETIC: &[&str] = &["heretic.wad", "blasphem.wad", "blasphemer.wad", "heretic1.wad"];
const HEXEN: &[&str] = &["hexen.wad"];
const SRB2: &[&str] = &["srb2.pk3"];

/// Finds the base game for any number of maps of one stack. It looks only when asked, and opens each game once.
pub struct BaseGames {
    own: Stack,
    near: Vec<PathBuf>,
    search: Mutex<Option<Search>>,
}

impl BaseGames {
    /// For the maps of `own`, which was opened from `files`. It looks beside those, and in [`base_folders`].
    pub fn new(own: &Stack, files: &[PathBuf]) -> Self {
        Self { own: own.clone(), near: files.into(), search: Mutex::default() }
    }

    /// The stack over the game that [`find_base`] would choose.
    pub fn complete(&self, map: &Map, lacking: &[(Usage, Name)]) -> Option<Stack> {
        let mut search = self.search.lock().unwrap_or_else(PoisonError::into_inner);
        let search = search.get_or_insert_with(|| Search::new(&base_folders_near(&self.near)));
        let game = search.best(map, lacking)?;
        Some(game.under_own.get_or_insert_with(|| self.own.with_base(game.alone.archives.clone())).clone())
    }
}

/// The game in `folders` that has the most of the `lacking` pictures. Among equals, the map's name decides:
/// `E1M1` is for Doom, `MAP01` for Doom II.
pub fn find_base(map: &Map, lacking: &[(Usage, Name)], folders: &[PathBuf]) -> Option<Vec<Archive>> {
    Search::new(folders).best(map, lacking).map(|game| game.alone.archives.clone())
}

struct Search {
    /// Everything in the folders, best folder first.
    files: Vec<PathBuf>,
    /// What has been found for each file name that was tried.
    games: FxHashMap<&'static str, Option<OpenGame>>,
}

struct OpenGame {
    alone: Stack,
    under_own: Option<Stack>,
}

impl Search {
    fn new(folders: &[PathBuf]) -> Self {
        let entries = folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
        Self { files: entries.map(|entry| entry.path()).collect(), games: FxHashMap::default() }
    }

    fn best(&mut self, map: &Map, lacking: &[(Usage, Name)]) -> Option<&mut OpenGame> {
        let mut best = None;
        for name in file_names(map) {
            let Some(game) = self.open(name) else { continue };
            let textures = Textures::new(&game.alone, map.game);
            let supplied = lacking.iter().filter(|(usage, name)| textures.id(*usage, name).is_some()).count();
            if best.is_none_or(|(_, most)| supplied > most) {
                best = Some((name, supplied));
            }
            if supplied == lacking.len() {
                break;
            }
        }
        let (name, _) = best?;
        self.open(name)
    }

    /// The first sound file of this name, in any letter case.
    fn open(&mut self, name: &'static str) -> Option<&mut OpenGame> {
        let open = || {
            let has_name = |path: &&PathBuf| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
            let archives = self.files.iter().filter(has_name).find_map(|path| Archive::open(path).ok())?;
            Some(OpenGame { alone: Stack::new(archives), under_own: None })
        };
        self.games.entry(name).or_insert_with(open).as_mut()
    }
}

/// The games that a map may be for, likeliest first.
fn file_names(map: &Map) -> Vec<&'static str> {
    let is_in_episode = matches!(map.name.as_bytes(), [b'E', _, b'M', ..]);
    match map.game {
        Game::Srb2 => SRB2.into(),
        Game::Heretic => HERETIC.into(),
        Game::Hexen => HEXEN.into(),
        Game::Doom if is_in_episode => [DOOM_1, HERETIC, DOOM_2].concat(),
        Game::Doom => [DOOM_2, HEXEN, DOOM_1].concat(),
    }
}
