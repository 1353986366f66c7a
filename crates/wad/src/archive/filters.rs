//! ZDoom's `filter/NAME/` folders, whose files count only for the games that NAME stands for.

use std::sync::Arc;

use super::{Archive, Lump, layout};
use crate::{Game, map};

/// The names of the folders that count, each overriding those before it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Filters(&'static [&'static str]);

impl Filters {
    pub(super) const DOOM_2: Self = Self(&["doom.id.doom2.commercial", "doom.doom2.commercial"]);

    /// For a stack of archives, whose base game is told by its lumps unless `game` says it.
    pub(crate) fn of(archives: &[Archive], game: Option<Game>) -> Self {
        let lumps = || archives.iter().flat_map(|archive| archive.stored.iter()).filter(|lump| lump.is_at_top());
        let has = |name: &str| lumps().any(|lump| lump.name.as_str() == name);
        let is_in_episodes = || {
            let maps = |archive| map::markers(archive).map(|(name, _)| name);
            let first = archives.iter().find_map(|archive| {
                maps(&archive.stored).next().or_else(|| archive.map_wads().next().map(|wad| &wad.name))
            });
            first.is_some_and(|name| matches!(name.as_bytes(), [b'E', _, b'M', ..]))
        };
        match game.unwrap_or_else(|| Game::by_resources(has).0) {
            Game::Srb2 => Self(&[]),
            Game::Hexen => Self(&["hexen.hexen"]),
            Game::Heretic if has("BLASPHEM") => Self(&["blasphemer"]),
            Game::Heretic if has("EXTENDED") => Self(&["heretic.shadow"]),
            Game::Heretic => Self(&["heretic.heretic"]),
            Game::Doom if has("FREEDM") => Self(&["doom.freedoom.freedm"]),
            Game::Doom if has("FREEDOOM") && is_in_episodes() => Self(&["doom.freedoom.phase1"]),
            Game::Doom if has("FREEDOOM") => Self(&["doom.freedoom.phase2"]),
            Game::Doom if is_in_episodes() => Self(&["doom.id.doom1.ultimate", "doom.doom1.ultimate"]),
            Game::Doom if has("REDTNT2") => Self(&["doom.id.doom2.tnt", "doom.doom2.tnt"]),
            Game::Doom if has("CAMO1") => Self(&["doom.id.doom2.plutonia", "doom.doom2.plutonia"]),
            Game::Doom => Self::DOOM_2,
        }
    }

    /// The game's families first, then `doom`, `doom.id`, `doom.id.doom2` and so on.
    fn folders(self) -> Vec<&'static str> {
        let families: &[&str] = match self.0.first().and_then(|name| name.split('.').next()) {
            Some("doom") => &["game-doomstrifechex", "game-doomchex", "game-doom"],
            Some("hexen") => &["game-raven", "game-hexen"],
            Some(_) => &["game-raven", "game-heretic"],
            None => &[],
        };
        let beginnings = |name: &&'static str| {
            let name = *name;
            name.match_indices('.').map(move |(end, _)| &name[..end]).chain([name])
        };
        families.iter().copied().chain(self.0.iter().flat_map(beginnings)).collect()
    }

    /// The lumps outside `filter/`, and after them those that count, as if they lay outside.
    pub(super) fn apply(self, stored: &Arc<[Lump]>) -> Arc<[Lump]> {
        if !stored.iter().any(is_filtered) {
            return stored.clone();
        }
        let folders = self.folders();
        let moved = |lump: &Lump| {
            let (folder, path) = inside_filter_folder(lump)?.split_once('/')?;
            let rank = folders.iter().position(|name| name.eq_ignore_ascii_case(folder))?;
            Some(Lump { filter_rank: rank as u8 + 1, ..layout::lump(path, lump.size, lump.source.clone()) })
        };
        let plain = stored.iter().filter(|lump| !is_filtered(lump)).cloned();
        let mut lumps: Vec<_> = plain.chain(stored.iter().filter_map(moved)).collect();
        lumps.sort_by_key(|lump| lump.filter_rank);
        lumps.into()
    }
}

pub(super) const FOLDER: &str = "filter";

fn inside_filter_folder(lump: &Lump) -> Option<&str> {
    let (folder, rest) = lump.path.as_deref()?.split_once('/')?;
    folder.eq_ignore_ascii_case(FOLDER).then_some(rest)
}

fn is_filtered(lump: &Lump) -> bool {
    inside_filter_folder(lump).is_some()
}

impl Archive {
    pub(crate) fn has_filter_folders(&self) -> bool {
        !Arc::ptr_eq(&self.lumps, &self.stored)
    }

    pub(crate) fn set_filters(&mut self, filters: Filters) {
        self.lumps = filters.apply(&self.stored);
    }
}
