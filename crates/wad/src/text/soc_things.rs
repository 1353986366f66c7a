//! The things that an SRB2 project defines in its SOC files.

use rustc_hash::FxHashMap;

use super::{parse_lump, soc::for_each_block};
use crate::{Name, Stack, archive::Namespace, limits};

/// For a thing whose height is missing, or is an expression that only the game can work out.
const USUAL_HEIGHT: f64 = 32.0;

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

impl CustomThing {
    pub fn read_all(stack: &Stack) -> Vec<Self> {
        let (mut objects, mut states) = (Vec::new(), FxHashMap::default());
        for lump in stack.lumps().filter(|lump| lump.namespace == Namespace::Soc) {
            // A damaged lump is reported where level headers are read.
            parse_lump(lump, &mut Vec::new(), |text, _| {
                for_each_block(text, |block| {
                    let upper = |key| block.get(key).unwrap_or_default().to_ascii_uppercase();
                    match (block.kind.as_str(), block.get("MapThingNum").and_then(|kind| kind.parse().ok())) {
                        _ if objects.len() + states.len() >= limits::DEFINITIONS => {}
                        ("OBJECT" | "THING" | "MOBJ", Some(kind @ 1..)) => {
                            let (height, hangs) = (
                                units(&upper("Height")).unwrap_or(USUAL_HEIGHT),
                                upper("Flags").contains("MF_SPAWNCEILING"),
                            );
                            let thing =
                                Self { kind, name: block.subject.into(), sprite: None, height, hangs, bright: false };
                            objects.push((thing, Name::new(&upper("SpawnState"))));
                        }
                        ("STATE" | "FRAME", _) => {
                            let sprite = upper("SpriteName") + &upper("SpriteNumber");
                            let frame = upper("SpriteFrame") + &upper("SpriteSubNumber");
                            let name = format!("{}{}", sprite.trim_start_matches("SPR_"), frame_letter(&frame));
                            states
                                .insert(Name::new(block.subject), (Name::new(&name), frame.contains("FF_FULLBRIGHT")));
                        }
                        _ => {}
                    }
                });
            });
        }
        let dressed = |(thing, state): (Self, Name)| match states.get(&state) {
            Some((sprite, bright)) => Self { sprite: Some(sprite.clone()), bright: *bright, ..thing },
            None => thing,
        };
        objects.into_iter().map(dressed).collect()
    }
}

/// A product such as `32*FRACUNIT`, `32<<FRACBITS` or one fixed-point number, in map units.
fn units(text: &str) -> Option<f64> {
    let factor = |text: &str| match text.trim() {
        "FRACUNIT" | "FU" | "FRACBITS" => Some(65536.0),
        number => number.parse::<i32>().ok().map(f64::from),
    };
    let product = text.replace("<<", "*").split('*').map(factor).product::<Option<f64>>()?;
    Some(product / 65536.0).filter(|height| (0.0..=limits::COORDINATE).contains(height))
}

/// The frame in `FF_FULLBRIGHT|C` or `2`.
fn frame_letter(text: &str) -> char {
    let letter = |term: &str| match (term.parse::<u32>(), term.as_bytes()) {
        (Ok(number), _) => char::from_u32(u32::from('A') + (number & 0xFF).min(25)),
        (_, [letter]) => Some(char::from(*letter)),
        _ => None,
    };
    text.split(['|', '+']).find_map(|term| letter(term.trim())).unwrap_or('A')
}
