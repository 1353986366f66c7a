//! UMAPINFO, and the MAPINFO of Hexen and ZDoom in its old and new syntax.
//!
//! These lumps have hundreds of keywords that say nothing about how a map looks, so unknown ones are not mistakes.

use super::{LevelInfo, Mistake, Tokens, note, tokens::Token};
use crate::Name;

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

/// What the lump says about the map called `wanted`, if it names it.
pub(super) fn parse(text: &str, wanted: &Name, mistakes: &mut Vec<Mistake>) -> Option<LevelInfo> {
    let mut tokens = Tokens::new(text);
    let (mut defaults, mut found) = (LevelInfo::default(), None);
    loop {
        tokens.skip_to(starts_section);
        let Some(section) = tokens.next() else { return found };
        let read = match section.keyword().as_str() {
            "MAP" => map(&mut tokens, defaults.clone()).map(|(name, info)| {
                if name == *wanted {
                    found = Some(info);
                }
            }),
            "DEFAULTMAP" => properties(&mut tokens, LevelInfo::default()).map(|info| defaults = info),
            "ADDDEFAULTMAP" => properties(&mut tokens, defaults.clone()).map(|info| defaults = info),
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
        info.title = Some(unescape(title.text));
    }
    Ok((name, properties(tokens, info)?))
}

fn unescape(text: &str) -> String {
    text.replace("\\\"", "\"")
}

fn properties(tokens: &mut Tokens, mut info: LevelInfo) -> Result<LevelInfo, Mistake> {
    let open = tokens.next_if(|token| token.is("{"));
    let mut depth = 0usize;
    loop {
        let ends = |token: &Token| if open.is_some() { token.is("map") } else { starts_section(token) };
        let Some(token) = tokens.next_if(|token| !ends(token)) else {
            return open.map_or(Ok(info), |open| Err((open.line, "this `{` is never closed".into())));
        };
        let value = |tokens: &mut Tokens| {
            tokens
                .next_on_line()
                .ok_or((token.line, format!("`{}` needs a value", token.text)))
                .map(|value| unescape(value.text))
        };
        match token.keyword().as_str() {
            "{" => depth += 1,
            "}" if depth == 0 => return Ok(info),
            "}" => depth -= 1,
            "LEVELNAME" => info.title = Some(value(tokens)?),
            "SKY1" | "SKYTEXTURE" => info.sky = Some(Name::new(&value(tokens)?)),
            "FADETABLE" => info.fade_table = Some(Name::new(&value(tokens)?)),
            "FADE" => info.fog = colour(&value(tokens)?),
            "EVENLIGHTING" => info.even_lighting = true,
            _ => {}
        }
    }
}

/// `"80 80 ff"` or `"#8080ff"`, as 0xRRGGBB.
fn colour(text: &str) -> Option<i32> {
    let digits: String = text.chars().filter(|c| !matches!(c, ' ' | '#')).collect();
    i32::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 6)
}
