//! Doom's own things, states and sprites, by the numbers that DeHackEd knows them by.

use std::sync::LazyLock;

use super::bits::Bits;
use crate::actors::stock::rows;

pub(super) const BLANK_SPRITE: i32 = 138;
/// DEHEXTRA's `SP00` to `SP99`.
pub(super) const EXTRA_SPRITES: std::ops::Range<i32> = 145..245;
/// ZDoom's name for a thing past Doom's own is this and its number, counted from 0.
const EXTRA_CLASS: &str = "Deh_Actor_";

#[derive(Clone, Copy, PartialEq)]
pub(super) struct State {
    pub(super) sprite: i32,
    pub(super) frame: i32,
    pub(super) tics: i32,
    pub(super) next: i32,
}

pub(super) struct StockThing {
    class: &'static str,
    pub(super) number: i32,
    pub(super) first_state: i32,
    pub(super) height: f64,
    pub(super) bits: Bits,
}

pub(super) struct Tables {
    sprites: Vec<&'static str>,
    pub(super) states: Vec<State>,
    pub(super) things: Vec<StockThing>,
}

pub(super) static STOCK: LazyLock<Tables> = LazyLock::new(|| {
    let state = |cells: Vec<&str>| {
        let [sprite, frame, tics, next] = [0, 1, 2, 3].map(|column| cells[column].parse().unwrap_or_default());
        State { sprite, frame, tics, next }
    };
    let thing = |cells: Vec<&'static str>| {
        let [class, number, first_state, height, bits] = cells[..] else { return None };
        let bits = Bits::from_bits_retain(bits.parse().ok()?);
        let [number, first_state] = [number, first_state].map(|cell| cell.parse().unwrap_or_default());
        Some(StockThing { class, number, first_state, height: height.parse().ok()?, bits })
    };
    let sprites = rows(include_str!("../../../../../assets/tables/dehacked-sprites.txt"));
    Tables {
        sprites: sprites.flatten().flat_map(str::split_whitespace).collect(),
        states: rows(include_str!("../../../../../assets/tables/dehacked-states.tsv")).map(state).collect(),
        things: rows(include_str!("../../../../../assets/tables/dehacked-things.tsv")).filter_map(thing).collect(),
    }
});

pub(super) fn stock_thing(index: i32) -> Option<&'static StockThing> {
    STOCK.things.get(usize::try_from(index).ok()?)
}

pub(super) fn stock_sprite(index: i32) -> String {
    if EXTRA_SPRITES.contains(&index) {
        return format!("SP{:02}", index - EXTRA_SPRITES.start);
    }
    usize::try_from(index).ok().and_then(|index| STOCK.sprites.get(index)).copied().unwrap_or_default().into()
}

pub(super) fn class_of(index: i32) -> String {
    stock_thing(index).map_or_else(|| format!("{EXTRA_CLASS}{index}"), |thing| thing.class.into())
}
