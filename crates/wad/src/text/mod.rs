//! The text lumps. In each, a mistake costs only the definition that it is in.

pub(crate) mod animdefs;
mod colour;
pub(crate) mod dehacked;
mod gldefs;
mod includes;
mod level_info;
mod lua_things;
mod mapinfo;
mod project;
mod skies;
pub(crate) mod soc;
mod soc_blocks;
pub(crate) mod textures;
mod titles;
mod tokens;

pub(crate) use self::gldefs::{BrightmapDef, PictureKind};
pub(crate) use self::skies::Fire;
pub use self::skies::{SkyDefinition, SkyDefinitions, SkyInfo, SkyLayer};
pub use self::{
    colour::parse_colour,
    gldefs::{CubeSky, GlDefs, GlowDef, LightDef, LightFlags, LightKind},
};
pub(crate) use self::{includes::Sources, level_info::Projects, tokens::Tokens};
pub use self::{level_info::LevelInfo, project::ProjectDefinitions, soc_blocks::SocBlock};
use crate::{Check, Problem, archive::Lump, error::Cause, limits};

pub(crate) const MISTAKE: Check = Check::warning("bad-definition");

pub(crate) struct Mistake {
    /// Counted from 1.
    line: usize,
    what: String,
}

impl Mistake {
    pub(crate) fn new(line: usize, what: impl Into<String>) -> Self {
        Self { line, what: what.into() }
    }

    pub(crate) fn report(&self, lump: &Lump) -> Problem {
        MISTAKE.found(format!("{} line {}: {}", lump.label(), self.line, self.what))
    }
}

/// Runs `parse` over a lump's text and reports the mistakes that it collects.
pub(crate) fn parse_lump<T: Default>(
    lump: &Lump,
    problems: &mut Vec<Problem>,
    parse: impl FnOnce(&str, &mut Vec<Mistake>) -> T,
) -> T {
    let Some(bytes) = lump.read_or_report(problems) else { return T::default() };
    let mut mistakes = Vec::new();
    let parsed = parse(&text_of(&bytes), &mut mistakes);
    problems.extend(mistakes.iter().take(limits::MISTAKES).map(|mistake| mistake.report(lump)));
    parsed
}

impl Lump {
    /// A lump of definitions, for a reader that has its own way with failure.
    pub(crate) fn text(&self) -> Result<String, Cause> {
        self.read_up_to(limits::TEXT_BYTES).map(|bytes| text_of(&bytes))
    }
}

/// UTF-8, or the UTF-16 that a byte order mark announces.
pub(crate) fn text_of(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Keeps a mistake, unless there are already more than will be shown.
fn note(mistakes: &mut Vec<Mistake>, mistake: Mistake) {
    if mistakes.len() < limits::MISTAKES {
        mistakes.push(mistake);
    }
}
