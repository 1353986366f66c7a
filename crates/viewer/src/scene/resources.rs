//! From the files that a user names to a world.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use wadscope_geometry::{Context, World, pictures_used};
use wadscope_wad::{Archive, CustomThing, Game, LevelInfo, Map, MapEntry, Stack, Textures, base_folders, find_base};

const DEMO: &[u8] = include_bytes!("../../../../assets/demo.wad");

/// What to open. No files means the demo.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Sources {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) iwad: Option<PathBuf>,
    pub(crate) game: Option<Game>,
}

impl Sources {
    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(&self.iwad)
    }

    /// The same files, named so that they are found from any folder.
    pub(crate) fn absolute(&self) -> Self {
        let absolute = |path: &PathBuf| std::path::absolute(path).unwrap_or_else(|_| path.clone());
        Self {
            files: self.files.iter().map(absolute).collect(),
            iwad: self.iwad.as_ref().map(absolute),
            game: self.game,
        }
    }

    /// The one that holds this map; `None` for the demo.
    pub(crate) fn holder(&self, entry: &MapEntry) -> Option<&PathBuf> {
        let holds = |path: &&PathBuf| Path::new(entry.file()).starts_with(&*path.to_string_lossy());
        // A WAD may be named beside the folder that it lies in.
        self.paths().filter(holds).max_by_key(|path| path.components().count())
    }

    pub(crate) fn is_demo(&self) -> bool {
        self.paths().next().is_none()
    }
}

/// Opened files.
pub(crate) struct Resources {
    pub(crate) stack: Stack,
    pub(crate) sources: Sources,
}

pub(crate) struct Loaded {
    pub(crate) world: World,
    /// How to get the pictures that are missing for want of the base game.
    pub(crate) advice: Option<String>,
}

impl Resources {
    pub(crate) fn open(sources: &Sources) -> Result<Self> {
        let base = sources.iwad.as_deref().map(Archive::open).transpose()?;
        let own = sources.files.iter().map(|file| Archive::open(file)).collect::<Result<Vec<_>, _>>()?.concat();
        let stack = match base {
            Some(base) if own.is_empty() => Stack::new(base),
            None if own.is_empty() => Stack::new(Archive::from_bytes("the demo", DEMO)?),
            base => Stack::new(own).with_base(base.unwrap_or_default()),
        };
        Ok(Self { stack, sources: sources.clone() })
    }

    pub(crate) fn read(&self, entry: &MapEntry) -> Result<Map> {
        Ok(self.stack.read_map(entry, self.sources.game)?)
    }

    /// `progress` is told each stage as it starts.
    pub(crate) fn load(&self, entry: &MapEntry, progress: impl Fn(&'static str)) -> Result<Loaded> {
        progress("Reading the map");
        let mut map = self.read(entry)?;
        progress("Finding its pictures");
        let (mut info, mut textures) = resources(&self.stack, &map);
        let mut lacking = pictures_used(&map, &info);
        lacking.retain(|(usage, name)| textures.lacks(*usage, name));

        let base = (self.sources.iwad.is_none() && !lacking.is_empty())
            .then(|| find_base(&map, &lacking, &base_folders()))
            .flatten();
        let has_game = base.is_some() || self.sources.iwad.is_some();
        let stack = self.stack.with_base(base.clone().unwrap_or_default());
        if base.is_some() {
            map.game = self.sources.game.unwrap_or_else(|| stack.game_of(&map));
            (info, textures) = resources(&stack, &map);
        }
        info.problems.extend(stack.problems().cloned());
        let advice = (!has_game && !lacking.is_empty()).then(|| {
            let game = if map.game == Game::Srb2 { "SRB2's srb2.pk3" } else { "the game's IWAD" };
            format!(
                "{} pictures are shown as placeholders; name {game} with --iwad, or its folder in DOOMWADDIR",
                lacking.len()
            )
        });

        progress("Building its surfaces");
        let custom_things = if map.game == Game::Srb2 { CustomThing::read_all(&stack) } else { Vec::new() };
        Ok(Loaded { world: World::new(map, Arc::new(textures), Context { info, custom_things }), advice })
    }
}

fn resources(stack: &Stack, map: &Map) -> (LevelInfo, Textures) {
    let (info, textures) = (LevelInfo::read(stack, map), Textures::new(stack, map.game));
    let textures = match &info.palette {
        Some(palette) => textures.with_palette(palette),
        None => textures,
    };
    (info, textures)
}
