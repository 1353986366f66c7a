//! UMAPINFO, and the MAPINFO of Hexen and ZDoom in its old and new syntax.
//!
//! These lumps have hundreds of keywords that say nothing about how a map looks, so unknown ones are not mistakes.

use super::{LevelInfo, Mistake, Sources, Tokens, note, parse_lump, tokens::Token};
use crate::{Archive, Name, Problem};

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
];

fn starts_section(token: &Token) -> bool {
    SECTIONS.contains(&token.keyword().as_str())
}

/// What an archive says about the map called `wanted`, if it names it. The first kind of lump hides the others.
pub(super) fn read(archive: &Archive, wanted: &Name, problems: &mut Vec<Problem>) -> Option<LevelInfo> {
    let name =
        ["ZMAPINFO", "MAPINFO", "UMAPINFO"].into_iter().find(|name| archive.definitions(name).next().is_some())?;
    let mut sources = Sources::new(archive, name);
    let mut defaults = LevelInfo::default();
    let mut found = None;
    while let Some(lump) = sources.next() {
        let parse = |text: &str, mistakes: &mut _| sections(text, wanted, &mut defaults, &mut sources, mistakes);
        found = parse_lump(lump, problems, parse).or(found);
    }
    found
}

fn sections(
    text: &str,
    wanted: &Name,
    defaults: &mut LevelInfo,
    sources: &mut Sources,
    mistakes: &mut Vec<Mistake>,
) -> Option<LevelInfo> {
    let mut tokens = Tokens::new(text).with_strings_across_lines();
    let mut found = None;
    loop {
        // `map` counts at any depth, so that a missing brace costs only one section.
        let is_top_level = |token: &Token| starts_section(token) || token.is("{");
        tokens.skip_to(|token, depth| token.is("map") || (depth == 0 && is_top_level(token)));
        let Some(section) = tokens.next() else { return found };
        tokens.depth = usize::from(section.is("{"));
        let read = match section.keyword().as_str() {
            "MAP" => map(&mut tokens, defaults.clone()).map(|(name, info)| {
                if name == *wanted {
                    found = Some(info);
                }
            }),
            "DEFAULTMAP" => properties(&mut tokens, LevelInfo::default()).map(|info| *defaults = info),
            "ADDDEFAULTMAP" => properties(&mut tokens, defaults.clone()).map(|info| *defaults = info),
            "INCLUDE" => sources.include(&mut tokens),
            // The body of a section that says nothing about maps.
            "{" => body(&mut tokens, Some(section), |_, _| Ok(())),
            _ => Ok(()),
        };
        if let Err(mistake) = read {
            note(mistakes, mistake);
        }
    }
}

fn map(tokens: &mut Tokens, mut info: LevelInfo) -> Result<(Name, LevelInfo), Mistake> {
    let name = tokens.name()?;
    // Hexen numbers its maps.
    let name = name.parse::<u8>().map_or(name, |number| Name::new(&format!("MAP{number:02}")));
    if tokens.eat("lookup") {
        tokens.next();
    } else if let Some(title) = tokens.next_if(|token| token.quoted) {
        info.set_title(&unescape(title.text));
    }
    Ok((name, properties(tokens, info)?))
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
                info.sky_drifts = tokens.number().is_ok_and(|speed| speed != 0.0);
            }
            "FADETABLE" => info.fade_table = Some(Name::new(&value()?)),
            "FADE" => info.fog = colour(&value()?),
            "DOUBLESKY" => info.has_second_sky = true,
            "EVENLIGHTING" => info.even_lighting = true,
            _ => {}
        }
        Ok(())
    })?;
    Ok(info)
}

/// `"80 80 ff"` or `"#8080ff"`, as 0xRRGGBB.
fn colour(text: &str) -> Option<i32> {
    let digits: String = text.chars().filter(|c| !matches!(c, ' ' | '#')).collect();
    i32::from_str_radix(&digits, 16).ok().filter(|rgb| digits.len() == 6 && *rgb >= 0)
}
