//! The two textures of each switch: the games' own, Boom's SWITCHES and ANIMDEFS.

use rustc_hash::FxHashMap;

use super::{Textures, Usage};
use crate::{
    Name, Problem, Stack,
    bytes::Reader,
    limits,
    text::{self, Tokens},
};

const STOCK: &str = include_str!("../../../../assets/tables/switches.txt");
const BOOM_RECORD_SIZE: usize = 20;
const BOOM_END_OF_TABLE: u16 = 0;
const GAMES: [&str; 5] = ["doom", "heretic", "hexen", "strife", "any"];

/// What each texture of a switch turns into.
pub(super) struct Switches(FxHashMap<Name, Name>);

impl Switches {
    pub(super) fn new(stack: &Stack, problems: &mut Vec<Problem>) -> Self {
        let mut pairs = in_animdefs(STOCK);
        if let Some(bytes) = stack.find("SWITCHES").and_then(|lump| lump.read_or_report(problems)) {
            let pair = |record| boom_record(Reader::new(record));
            pairs.extend(bytes.chunks(BOOM_RECORD_SIZE).map_while(pair).take(limits::DEFINITIONS));
        }
        for lump in stack.definitions("ANIMDEFS") {
            // The animations' reader reports what is wrong with the lump.
            pairs.extend(text::parse_lump(lump, &mut Vec::new(), |text, _| in_animdefs(text)));
            pairs.truncate(limits::DEFINITIONS);
        }
        Self(pairs.into_iter().flat_map(|[off, on]| [(off.clone(), on.clone()), (on, off)]).collect())
    }
}

fn boom_record(mut record: Reader) -> Option<[Name; 2]> {
    let pair = [record.terminated_name()?, record.terminated_name()?];
    let episode = record.u16()?;
    (episode != BOOM_END_OF_TABLE).then_some(pair)
}

fn in_animdefs(text: &str) -> Vec<[Name; 2]> {
    let mut tokens = Tokens::new(text);
    let mut pairs = Vec::new();
    while let Some(token) = tokens.next().filter(|_| pairs.len() < limits::DEFINITIONS) {
        if token.is("switch") {
            pairs.extend(switch(&mut tokens));
        }
    }
    pairs
}

/// A switch that is animated goes straight to its last picture.
fn switch(tokens: &mut Tokens) -> Option<[Name; 2]> {
    if GAMES.iter().any(|game| tokens.eat(game)) {
        // Doom's switches name the release that has them.
        _ = tokens.number();
    }
    let off = tokens.name().ok()?;
    tokens.eat("quest");
    let mut on = None;
    let mut is_on = false;
    while let Some(word) = ["on", "off", "sound", "pic", "tics", "rand"].into_iter().find(|word| tokens.eat(word)) {
        match word {
            "on" | "off" => is_on = word == "on",
            "pic" if is_on => on = tokens.name().ok(),
            "rand" => _ = (tokens.next(), tokens.next()),
            _ => _ = tokens.next(),
        }
    }
    Some([off, on?])
}

impl Textures {
    /// The texture that a switch shows once it is used, or once it has popped back. `None` for any other texture.
    pub fn switched(&self, name: &Name) -> Option<Name> {
        let renamed = |from, to| Some(Name::new(&format!("{to}{}", name.strip_prefix(from)?)));
        let listed = self.index.switches.0.get(name).cloned();
        let other = listed.or_else(|| renamed("SW1", "SW2")).or_else(|| renamed("SW2", "SW1"));
        other.filter(|other| self.id(Usage::Wall, other).is_some())
    }
}
