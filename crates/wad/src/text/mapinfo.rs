//! UMAPINFO, and the MAPINFO of Hexen and ZDoom in its old and new syntax.
//!
//! These lumps have hundreds of keywords that say nothing about how a map looks, so unknown ones are not mistakes.

use rustc_hash::FxHashMap;

use super::{
    LevelInfo, Mistake, ProjectDefinitions, Sources, Tokens, note, parse_colour, parse_lump, titles::KEY_MARK,
    tokens::Token,
};
use crate::{Archive, Name, Problem, limits};

/// The words that end a map's section in the old syntax, which has no braces.
const SECTIONS: &[&str] = &[
    "MAP",
    "DEFAULTMAP",
    "ADDDEFAULTMAP",
    "GAMEDEFAULTS",
    "CLUSTERDEF",
    "EPISODE",
    "CLEAREPISODES",
    "SKILL",
    "CLEARSKILLS",
    "GAMEINFO",
    "INCLUDE",
    "DOOMEDNUMS",
];

/// ZDoom's words for what the death of a boss does. UMAPINFO has `bossaction`.
const BOSS_ACTIONS: &[&str] = &[
    "SPECIALACTION",
    "SPECIALACTION_EXITLEVEL",
    "SPECIALACTION_OPENDOOR",
    "SPECIALACTION_LOWERFLOOR",
    "SPECIALACTION_LOWERFLOORTOHIGHEST",
    "MAP07SPECIAL",
    "E1M8SPECIAL",
    "E2M8SPECIAL",
    "E3M8SPECIAL",
    "E4M6SPECIAL",
    "E4M8SPECIAL",
];

const HEXEN_DRIFT_PER_TEXEL: f64 = 256.0;

fn starts_section(token: &Token) -> bool {
    token.is_any(SECTIONS)
}

/// Adds what an archive says about each map that it names. The first kind of lump hides the others.
pub(super) fn read(
    archive: &Archive,
    maps: &mut FxHashMap<Name, LevelInfo>,
    project: &mut ProjectDefinitions,
    sky_flat: &mut Option<Name>,
    problems: &mut Vec<Problem>,
) {
    let is_present = |name: &&str| archive.definitions(name).next().is_some();
    let Some(name) = ["ZMAPINFO", "MAPINFO", "UMAPINFO"].into_iter().find(is_present) else { return };
    let mut reader =
        Reader { sources: Sources::new(archive, name), defaults: LevelInfo::default(), maps, project, sky_flat };
    while let Some(lump) = reader.sources.next() {
        let was_read = parse_lump(lump, problems, |text, mistakes| {
            reader.sections(text, mistakes);
            true
        });
        reader.project.lacks_numbers |= !was_read;
    }
}

struct Reader<'a> {
    sources: Sources<'a>,
    defaults: LevelInfo,
    maps: &'a mut FxHashMap<Name, LevelInfo>,
    project: &'a mut ProjectDefinitions,
    sky_flat: &'a mut Option<Name>,
}

impl Reader<'_> {
    fn sections(&mut self, text: &str, mistakes: &mut Vec<Mistake>) {
        let mut tokens = Tokens::new(text).with_strings_across_lines();
        loop {
            // `map` counts at any depth, so that a missing brace costs only one section.
            let is_top_level = |token: &Token| starts_section(token) || token.is("{");
            tokens.skip_to(|token, depth| token.is("map") || (depth == 0 && is_top_level(token)));
            let Some(heading) = tokens.next() else { return };
            tokens.depth = usize::from(heading.is("{"));
            if let Err(mistake) = self.section(&mut tokens, heading) {
                note(mistakes, mistake);
            }
        }
    }

    fn section(&mut self, tokens: &mut Tokens, heading: Token) -> Result<(), Mistake> {
        match heading.keyword().as_str() {
            "MAP" => {
                let (name, info) = map(tokens, self.defaults.clone())?;
                if self.maps.len() < limits::DEFINITIONS {
                    self.maps.insert(name, info);
                }
            }
            "DEFAULTMAP" => self.defaults = properties(tokens, LevelInfo::default())?,
            "ADDDEFAULTMAP" => self.defaults = properties(tokens, self.defaults.clone())?,
            "INCLUDE" => self.sources.include(tokens).inspect_err(|_| self.project.lacks_numbers = true)?,
            "DOOMEDNUMS" => self.editor_numbers(tokens).inspect_err(|_| self.project.lacks_numbers = true)?,
            "GAMEINFO" => self.game_info(tokens)?,
            // The body of a section that says nothing about maps.
            "{" => body(tokens, Some(heading), |_, _| Ok(()))?,
            _ => {}
        }
        Ok(())
    }

    fn game_info(&mut self, tokens: &mut Tokens) -> Result<(), Mistake> {
        let open = tokens.next_if(|token| token.is("{"));
        body(tokens, open, |tokens, token| {
            if token.is("skyflatname") {
                *self.sky_flat = Some(tokens.name()?);
            }
            Ok(())
        })
    }

    /// In `9000 = Lamp, 80, 1`, the editor number is the one that a name follows.
    fn editor_numbers(&mut self, tokens: &mut Tokens) -> Result<(), Mistake> {
        let open = tokens.next_if(|token| token.is("{"));
        body(tokens, open, |tokens, token| {
            let is_class = |next: &Token| next.text.starts_with(|c: char| c.is_alphabetic() || matches!(c, '_' | '$'));
            if let Ok(number) = token.text.parse()
                && let Some(class) = tokens.next_if(is_class)
            {
                self.project.define(number);
                if self.project.class_names.len() < limits::DEFINITIONS {
                    self.project.class_names.insert(number, class.text.into());
                }
            }
            Ok(())
        })
    }
}

fn map(tokens: &mut Tokens, mut info: LevelInfo) -> Result<(Name, LevelInfo), Mistake> {
    let name = tokens.name()?;
    // Hexen numbers its maps.
    let is_hexens = name.parse::<u8>().is_ok();
    let name = name.parse::<u8>().map_or(name, |number| Name::new(&format!("MAP{number:02}")));
    if tokens.eat("lookup") {
        info.set_title(&format!("{KEY_MARK}{}", tokens.next().map_or("", |key| key.text)));
    } else if let Some(title) = tokens.next_if(|token| token.quoted) {
        info.set_title(&unescape(title.text));
    }
    let mut info = properties(tokens, info)?;
    if is_hexens {
        info.skies.drift /= HEXEN_DRIFT_PER_TEXEL;
        info.skies.second_drift /= HEXEN_DRIFT_PER_TEXEL;
    }
    Ok((name, info))
}

fn unescape(text: &str) -> String {
    text.replace("\\\"", "\"")
}

/// Calls `property` for each word up to the brace that closes `open`, or in the old syntax up to the next section.
fn body(
    tokens: &mut Tokens,
    open: Option<Token>,
    mut property: impl FnMut(&mut Tokens, Token) -> Result<(), Mistake>,
) -> Result<(), Mistake> {
    while open.is_none() || tokens.depth > 0 {
        let is_old_syntax = open.is_none() && tokens.depth == 0;
        let ends_body = |token: &Token| token.is("map") || (is_old_syntax && starts_section(token));
        match tokens.next_if(|token| !ends_body(token)) {
            Some(token) => property(tokens, token)?,
            None => return open.map_or(Ok(()), |open| Err(open.unclosed())),
        }
    }
    Ok(())
}

fn properties(tokens: &mut Tokens, mut info: LevelInfo) -> Result<LevelInfo, Mistake> {
    let open = tokens.next_if(|token| token.is("{"));
    body(tokens, open, |tokens, token| {
        let mut value = || match tokens.next_on_line().or_else(|| tokens.next_if(|token| token.quoted)) {
            Some(value) => Ok(unescape(value.text)),
            None => Err(Mistake::new(token.line, format!("`{}` needs a value", token.text))),
        };
        match token.keyword().as_str() {
            "LEVELNAME" => info.set_title(&value()?),
            "SKY1" | "SKYTEXTURE" => {
                info.sky = Some(Name::new(&value()?));
                info.skies.drift = tokens.number().unwrap_or(0.0);
            }
            "SKY2" => {
                info.skies.second = Some(Name::new(&value()?));
                info.skies.second_drift = tokens.number().unwrap_or(0.0);
            }
            "FADETABLE" => info.fade_table = Some(Name::new(&value()?)),
            "FADE" => info.fog = colour(&value()?),
            "DOUBLESKY" => info.skies.is_double = true,
            "OUTSIDEFOG" => info.outside_fog = colour(&value()?),
            "EVENLIGHTING" => {
                info.even_lighting = true;
                info.wall_shades = [Some(0); 2];
            }
            "HORIZWALLSHADE" | "VERTWALLSHADE" => {
                info.even_lighting = false;
                info.wall_shades[usize::from(token.is("vertwallshade"))] = Some(wall_shade(tokens.number()?));
            }
            "SMOOTHLIGHTING" => info.smooth_lighting = true,
            "FORCEFAKECONTRAST" => info.forces_fake_contrast = true,
            "CLIPMIDTEXTURES" => info.clips_middles = true,
            "WRAPMIDTEXTURES" => info.wraps_middles = true,
            "FORCEWORLDPANNING" => info.forces_world_panning = true,
            "BOSSACTION" => info.has_boss_actions = !tokens.eat("clear"),
            word => info.has_boss_actions |= BOSS_ACTIONS.contains(&word),
        }
        Ok(())
    })?;
    Ok(info)
}

/// As 0xRRGGBB.
fn colour(text: &str) -> Option<i32> {
    parse_colour(text).map(|[red, green, blue]| i32::from_be_bytes([0, red, green, blue]))
}

/// The game keeps half of it, in a byte.
fn wall_shade(levels: f64) -> i32 {
    2 * i32::from((levels / 2.0) as i8)
}
