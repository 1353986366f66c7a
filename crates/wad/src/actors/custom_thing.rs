//! The things that an SRB2 project defines in its SOC files.

use rustc_hash::FxHashMap;

use super::{
    parse_lump,
    soc::{Block, for_each_block},
};
use crate::{Name, Stack, archive::Namespace, limits, units::FRACUNIT};

/// For a thing whose height is missing, or is an expression that only the game can work out.
const USUAL_HEIGHT: f64 = 32.0;
/// The rest of a frame's number is flags.
const FRAME_MASK: u32 = 0xFF;

/// A kind of thing that a project adds to its game.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CustomThing {
    pub kind: i32,
    pub name: String,
    /// The sprite and frame that it starts in, as in `RINGA`.
    pub sprite: Option<Name>,
    pub height: f64,
    pub hangs: bool,
    pub bright: bool,
}

/// How a state looks.
struct State {
    sprite: Name,
    bright: bool,
}

/// What the SOCs define. A state may come after the object that starts in it.
#[derive(Default)]
struct Definitions {
    /// Each with the name of its first state.
    objects: Vec<(CustomThing, Name)>,
    states: FxHashMap<Name, State>,
}

impl CustomThing {
    pub fn read_all(stack: &Stack) -> Vec<Self> {
        stack.custom_things.get_or_init(|| Self::read_socs(stack)).clone()
    }

    fn read_socs(stack: &Stack) -> Vec<Self> {
        let mut definitions = Definitions::default();
        for lump in stack.in_namespace(Namespace::Soc) {
            // A damaged lump is reported where level headers are read.
            parse_lump(lump, &mut Vec::new(), |text, _| for_each_block(text, |block| definitions.add(block)));
        }
        let with_sprite = |(thing, state): (Self, Name)| match definitions.states.get(&state) {
            Some(state) => Self { sprite: Some(state.sprite.clone()), bright: state.bright, ..thing },
            None => thing,
        };
        definitions.objects.into_iter().map(with_sprite).collect()
    }
}

impl Definitions {
    fn add(&mut self, block: &Block) {
        if self.objects.len() + self.states.len() >= limits::DEFINITIONS {
            return;
        }
        let value = |key| block.get(key).unwrap_or_default().to_ascii_uppercase();
        match block.kind.as_str() {
            "OBJECT" | "THING" | "MOBJ" => {
                let Ok(kind @ 1..) = value("MapThingNum").parse() else { return };
                let thing = CustomThing {
                    kind,
                    name: block.subject.into(),
                    sprite: None,
                    height: units(&value("Height")).unwrap_or(USUAL_HEIGHT),
                    hangs: value("Flags").contains("MF_SPAWNCEILING"),
                    bright: false,
                };
                self.objects.push((thing, Name::new(&value("SpawnState"))));
            }
            "STATE" | "FRAME" => {
                let sprite = value("SpriteName") + &value("SpriteNumber");
                let frame = value("SpriteFrame") + &value("SpriteSubNumber");
                let sprite = Name::new(&format!("{}{}", sprite.trim_start_matches("SPR_"), frame_letter(&frame)));
                self.states.insert(Name::new(block.subject), State { sprite, bright: frame.contains("FF_FULLBRIGHT") });
            }
            _ => {}
        }
    }
}

/// A product such as `32*FRACUNIT`, `32<<FRACBITS` or one fixed-point number, in map units.
fn units(text: &str) -> Option<f64> {
    let factor = |text: &str| match text.trim() {
        "FRACUNIT" | "FU" | "FRACBITS" => Some(FRACUNIT),
        number => number.parse::<i32>().ok().map(f64::from),
    };
    let product = text.replace("<<", "*").split('*').map(factor).product::<Option<f64>>()?;
    Some(product / FRACUNIT).filter(|height| (0.0..=limits::COORDINATE).contains(height))
}

/// The frame in `FF_FULLBRIGHT|C` or `2`.
fn frame_letter(text: &str) -> char {
    let letter = |term: &str| match (term.parse::<u32>(), term.as_bytes()) {
        (Ok(number), _) => Some(('A'..='Z').nth((number & FRAME_MASK) as usize).unwrap_or('Z')),
        (_, [letter]) => Some(char::from(*letter)),
        _ => None,
    };
    text.split(['|', '+']).find_map(|term| letter(term.trim())).unwrap_or('A')
}
