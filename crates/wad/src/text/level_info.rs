//! What the files say about a map outside its own lumps.

use super::{dehacked, mapinfo, parse_lump, soc};
use crate::{Check, Game, Map, Name, Problem, Stack, archive::Namespace, limits};

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelInfo {
    pub title: Option<String>,
    /// The sky's texture.
    pub sky: Option<Name>,
    /// A lump that replaces PLAYPAL.
    pub palette: Option<Name>,
    /// A lump that replaces COLORMAP.
    pub fade_table: Option<Name>,
    /// The colour that darkness fades to, as 0xRRGGBB.
    pub fog: Option<i32>,
    /// Walls are lit alike whichever way they face.
    pub even_lighting: bool,
    /// The number by which SRB2's scripts know the map.
    pub number: u32,
    pub problems: Vec<Problem>,
    pub(super) sky_drifts: bool,
    pub(super) has_second_sky: bool,
}

impl LevelInfo {
    pub fn read(stack: &Stack, map: &Map) -> Self {
        let mut info = Self::default();
        let mut problems = Vec::new();
        let number = map.name.strip_prefix("MAP").and_then(soc::map_number).unwrap_or(0);
        for archive in &stack.archives {
            if map.game == Game::Srb2 {
                for lump in archive.in_namespace(Namespace::Soc) {
                    parse_lump(lump, &mut problems, |text, mistakes| {
                        soc::level_header(text, number, &mut info, mistakes)
                    });
                }
            } else {
                info = mapinfo::read(archive, &map.name, &mut problems).unwrap_or(info);
            }
        }
        let mut patches = stack.archives.iter().flat_map(|archive| archive.definitions("DEHACKED"));
        let is_patched = patches.any(|lump| parse_lump(lump, &mut problems, |text, _| dehacked::changes_looks(text)));
        let undrawn = [
            (info.sky_drifts, "the sky drifts in the game, and stands still here"),
            (info.has_second_sky, "the sky has a second layer, which wadscope does not draw"),
            (is_patched, "DEHACKED changes some things, which wadscope shows as in the unpatched game"),
        ];
        problems
            .extend(undrawn.into_iter().filter(|(is_used, _)| *is_used).map(|(_, what)| Check::NOT_DRAWN.found(what)));
        let sky = info.sky.take().or_else(|| Some(Name::new(default_sky(map, number))));
        Self { sky, number, problems, ..info }
    }

    pub(super) fn set_title(&mut self, title: &str) {
        self.title = Some(title.chars().take(limits::TITLE_CHARACTERS).collect());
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
        // Doom II changes its sky after MAP11 and after MAP20.
        (Game::Doom, _) if number > 20 => "SKY3",
        (Game::Doom, _) if number > 11 => "SKY2",
        _ => "SKY1",
    }
}
