//! What the files say about a map outside its own lumps.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{
    GlDefs, ProjectDefinitions, SkyDefinitions, SkyInfo, mapinfo, parse_lump, soc,
    titles::{Strings, without_colours},
};
use crate::{
    Game, Map, Name, Port, Problem, Stack,
    actors::{Actors, ProjectActors},
    archive::{Lump, Namespace},
    limits,
};

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelInfo {
    pub title: Option<String>,
    /// The sky's texture.
    pub sky: Option<Name>,
    pub skies: SkyInfo,
    /// A lump that replaces PLAYPAL.
    pub palette: Option<Name>,
    /// A lump that replaces COLORMAP.
    pub fade_table: Option<Name>,
    /// The colour that darkness fades to, as 0xRRGGBB.
    pub fog: Option<i32>,
    /// The same for sectors under the sky.
    pub outside_fog: Option<i32>,
    /// Walls are lit alike whichever way they face.
    pub even_lighting: bool,
    /// The light that is added to walls along x, and to walls along y, in place of the game's fake contrast.
    pub wall_shades: [Option<i32>; 2],
    /// A slanted wall has a share of both, by its angle.
    pub smooth_lighting: bool,
    /// Walls have fake contrast even in fog.
    pub forces_fake_contrast: bool,
    /// Every line has `clipmidtex`.
    pub clips_middles: bool,
    /// Every line has `wrapmidtex`.
    pub wraps_middles: bool,
    /// The number by which SRB2's scripts know the map.
    pub number: u32,
    /// MAPINFO or UMAPINFO makes something happen when the last monster of a kind dies.
    pub has_boss_actions: bool,
    /// The same for every map of the project.
    pub definitions: Arc<ProjectDefinitions>,
    /// Likewise.
    pub gldefs: Arc<GlDefs>,
    pub problems: Vec<Problem>,
    pub(crate) forces_world_panning: bool,
    pub(super) actors: Arc<ProjectActors>,
}

impl LevelInfo {
    /// The files are read for the first map, so this is cheap for the other maps of a [`Stack`].
    pub fn read(stack: &Stack, map: &Map) -> Self {
        let project = Project::of(stack, map.game);
        let number = map_number(&map.name);
        let mut info = project.section(&map.name).cloned().unwrap_or_default();
        info.title = stack.title_of(&map.name, map.game);
        info.gldefs = GlDefs::of(stack, map.game).clone();
        info.actors = project.actors.clone();
        info.problems.extend(project.problems.iter().chain(&info.gldefs.problems).cloned());
        info.skies.definitions = project.skies.clone();
        let sky = info.sky.take().or_else(|| Some(Name::new(default_sky(map, number))));
        Self { sky, number, definitions: project.definitions.clone(), ..info }
    }

    /// The kinds of thing that the map can have.
    pub fn actors(&self, game: Game) -> Actors {
        Actors::new(game, self.actors.clone())
    }

    /// The pictures that a sky of this name is made of.
    pub fn pictures_of_sky<'a>(&'a self, name: &'a Name) -> Vec<&'a Name> {
        if let Some(cube) = self.gldefs.skybox(name) {
            return cube.faces.iter().collect();
        }
        let front = self.skies.definitions.skies.get(name).and_then(|sky| Some(&sky.front.as_ref()?.picture));
        let back = self.skies.second.as_ref().filter(|_| self.skies.is_double);
        [name].into_iter().chain(front).chain(back).collect()
    }

    pub(super) fn set_title(&mut self, title: &str) {
        self.title = Some(shortened(&without_colours(title)));
    }
}

impl Stack {
    /// The title of the map called `name`, without reading the map.
    pub fn title_of(&self, name: &Name, game: Game) -> Option<String> {
        let project = Project::of(self, game);
        let written = project.section(name).and_then(|section| section.title.as_deref());
        let looked_up = if game == Game::Srb2 { None } else { Strings::title(&project.strings, self, name, written) };
        looked_up.map(|title| shortened(&without_colours(&title))).or(written.map(Into::into))
    }
}

fn shortened(title: &str) -> String {
    title.chars().take(limits::TITLE_CHARACTERS).collect()
}

fn map_number(name: &Name) -> u32 {
    name.strip_prefix("MAP").and_then(soc::map_number).unwrap_or(0)
}

/// One for each game, since they read different lumps. The clones of a stack share them.
#[derive(Clone, Default)]
pub(crate) struct Projects {
    projects: Arc<[OnceLock<Project>; Game::ALL.len()]>,
    pub(super) gldefs: Arc<[OnceLock<Arc<GlDefs>>; Game::ALL.len()]>,
}

/// What the files say about all their maps.
#[derive(Default)]
struct Project {
    /// From MAPINFO and UMAPINFO.
    sections: FxHashMap<Name, LevelInfo>,
    /// From SOCs, by the map's number. Each holds its own mistakes.
    level_headers: FxHashMap<u32, LevelInfo>,
    /// Read when a title first needs them.
    strings: OnceLock<Strings>,
    definitions: Arc<ProjectDefinitions>,
    actors: Arc<ProjectActors>,
    skies: Arc<SkyDefinitions>,
    problems: Vec<Problem>,
}

impl Project {
    fn of(stack: &Stack, game: Game) -> &Self {
        stack.projects.projects[game as usize].get_or_init(|| Self::read(stack, game))
    }

    fn section(&self, map: &Name) -> Option<&LevelInfo> {
        self.sections.get(map).or_else(|| self.level_headers.get(&map_number(map)))
    }

    fn read(stack: &Stack, game: Game) -> Self {
        let mut project = Self::default();
        let mut definitions = ProjectDefinitions::default();
        let mut skies = SkyDefinitions::read(stack, &mut project.problems);
        for archive in &stack.archives {
            if game == Game::Srb2 {
                archive.in_namespace(Namespace::Soc).for_each(|lump| project.add_level_headers(lump));
            } else {
                mapinfo::read(archive, &mut project.sections, &mut definitions, &mut skies.flat, &mut project.problems);
            }
        }
        project.actors = ProjectActors::read(stack, game, std::mem::take(&mut definitions.class_names)).into();
        definitions.scan(stack, game, &project.actors);
        Self { definitions: Arc::new(definitions), skies: Arc::new(skies), ..project }
    }

    fn add_level_headers(&mut self, lump: &Lump) {
        let add = |block: &soc::Block| {
            let number = soc::map_number(block.subject).filter(|number| *number <= soc::LAST_MAP);
            let Some(number) = number.filter(|_| block.kind.as_str() == "LEVEL") else { return };
            let info = self.level_headers.entry(number).or_default();
            let mut mistakes = Vec::new();
            soc::level_header(block, info, &mut mistakes);
            mistakes.truncate(limits::MISTAKES - info.problems.len());
            info.problems.extend(mistakes.iter().map(|mistake| mistake.report(lump)));
        };
        parse_lump(lump, &mut self.problems, |text, _| soc::for_each_block(text, add));
    }
}

fn default_sky(map: &Map, number: u32) -> &'static str {
    let episode = match map.name.as_bytes() {
        [b'E', digit, b'M', ..] => char::from(*digit).to_digit(10),
        _ => None,
    };
    match (map.game, episode) {
        (Game::Doom | Game::Heretic, Some(2)) => "SKY2",
        (Game::Doom | Game::Heretic, Some(3)) | (Game::Heretic, Some(5)) => "SKY3",
        (Game::Doom, Some(4)) => "SKY4",
        // ZDoom goes by its list of the game's maps, which ends at MAP32.
        (Game::Doom, _) if number > 32 && map.port == Some(Port::ZDoom) => "SKY1",
        // Doom II changes its sky after MAP11 and after MAP20.
        (Game::Doom, _) if number > 20 => "SKY3",
        (Game::Doom, _) if number > 11 => "SKY2",
        _ => "SKY1",
    }
}
