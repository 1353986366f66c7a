//! The text lumps. In each, a mistake costs only the definition that it is in.

pub(crate) mod animdefs;
mod dehacked;
mod includes;
mod level_info;
mod mapinfo;
mod soc;
mod soc_blocks;
mod soc_things;
pub(crate) mod textures;
mod tokens;

pub(crate) use self::{includes::Sources, tokens::Tokens};
pub use self::{level_info::LevelInfo, soc_blocks::SocBlock, soc_things::CustomThing};
use crate::{Check, Problem, archive::Lump, bytes::without_bom, limits};

const MISTAKE: Check = Check::warning("bad-definition");

pub(crate) struct Mistake {
    /// Counted from 1.
    line: usize,
    what: String,
}

impl Mistake {
    fn new(line: usize, what: impl Into<String>) -> Self {
        Self { line, what: what.into() }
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
    let text = String::from_utf8_lossy(without_bom(&bytes)).replace("\r\n", "\n").replace('\r', "\n");
    let parsed = parse(&text, &mut mistakes);
    let report = |Mistake { line, what }| MISTAKE.found(format!("{} line {line}: {what}", lump.label()));
    problems.extend(mistakes.into_iter().take(limits::MISTAKES).map(report));
    parsed
}

/// Keeps a mistake, unless there are already more than will be shown.
fn note(mistakes: &mut Vec<Mistake>, mistake: Mistake) {
    if mistakes.len() < limits::MISTAKES {
        mistakes.push(mistake);
    }
}
