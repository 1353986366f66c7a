//! What DeHackEd patches do to the look of Doom's things, with the extensions of Boom, MBF21, DEHEXTRA and DSDHacked.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{
    ActorFlags, ActorFrame, ActorStyle, Animation, Place, ThingCategory,
    body::Body,
    stock::{StockClass, rows},
};
use crate::{Name, RenderStyle, limits, units::FRACUNIT};

/// In a state's frame.
const FULL_BRIGHT: i32 = 1 << 15;
/// The state in which a thing is removed.
const NULL_STATE: i32 = 0;
const BLANK_SPRITE: i32 = 138;
/// DEHEXTRA's `SP00` to `SP99`.
const EXTRA_SPRITES: std::ops::Range<i32> = 145..245;
const BOOM_ALPHA: f64 = 0.66;
/// ZDoom's name for a thing past Doom's own is this and its number, counted from 0.
const EXTRA_CLASS: &str = "Deh_Actor_";

/// A thing's bits, from the lowest.
const BITS: [&str; 32] = [
    "SPECIAL",
    "SOLID",
    "SHOOTABLE",
    "NOSECTOR",
    "NOBLOCKMAP",
    "AMBUSH",
    "JUSTHIT",
    "JUSTATTACKED",
    "SPAWNCEILING",
    "NOGRAVITY",
    "DROPOFF",
    "PICKUP",
    "NOCLIP",
    "SLIDE",
    "FLOAT",
    "TELEPORT",
    "MISSILE",
    "DROPPED",
    "SHADOW",
    "NOBLOOD",
    "CORPSE",
    "INFLOAT",
    "COUNTKILL",
    "COUNTITEM",
    "SKULLFLY",
    "NOTDMATCH",
    "TRANSLATION1",
    "TRANSLATION2",
    "TOUCHY",
    "BOUNCES",
    "FRIEND",
    "TRANSLUCENT",
];
/// The two bits that choose one of the players' colours start here.
const TRANSLATION_SHIFT: u32 = 26;

#[derive(Clone, Copy, PartialEq)]
struct State {
    sprite: i32,
    frame: i32,
    tics: i32,
    next: i32,
}

struct StockThing {
    class: &'static str,
    number: i32,
    first_state: i32,
    height: f64,
    bits: u32,
}

struct Tables {
    sprites: Vec<&'static str>,
    states: Vec<State>,
    things: Vec<StockThing>,
}

static STOCK: LazyLock<Tables> = LazyLock::new(|| {
    let state = |cells: Vec<&str>| {
        let [sprite, frame, tics, next] = [0, 1, 2, 3].map(|column| cells[column].parse().unwrap_or_default());
        State { sprite, frame, tics, next }
    };
    let thing = |cells: Vec<&'static str>| {
        let [class, number, first_state, height, bits] = cells[..] else { return None };
        let [number, first_state] = [number, first_state].map(|cell| cell.parse().unwrap_or_default());
        Some(StockThing { class, number, first_state, height: height.parse().ok()?, bits: bits.parse().ok()? })
    };
    let sprites = rows(include_str!("../../../../assets/tables/dehacked-sprites.txt"));
    Tables {
        sprites: sprites.flatten().flat_map(str::split_whitespace).collect(),
        states: rows(include_str!("../../../../assets/tables/dehacked-states.tsv")).map(state).collect(),
        things: rows(include_str!("../../../../assets/tables/dehacked-things.tsv")).filter_map(thing).collect(),
    }
});

fn stock_thing(index: i32) -> Option<&'static StockThing> {
    STOCK.things.get(usize::try_from(index).ok()?)
}

/// `None` is left as it was.
#[derive(Clone, Default, PartialEq)]
struct ThingChanges {
    place: Option<Place>,
    number: Option<i32>,
    first_state: Option<i32>,
    health: Option<i32>,
    radius: Option<i32>,
    height: Option<i32>,
    bits: Option<u32>,
    /// ZDoom's own fields.
    scale: Option<f64>,
    alpha: Option<f64>,
    style: Option<ActorStyle>,
}

#[derive(Clone, Copy)]
enum Section {
    /// Counted from 0.
    Thing(i32),
    Frame(i32),
    Sprites,
    Other,
}

/// All the patches of a project, each on top of those before it.
#[derive(Default, PartialEq)]
pub(super) struct Patch {
    things: FxHashMap<i32, ThingChanges>,
    states: FxHashMap<i32, (State, Place)>,
    sprites: FxHashMap<i32, (Name, Place)>,
    /// The things that have been given a number, by it.
    numbers: FxHashMap<i32, i32>,
}

/// A thing as the patches leave it.
pub(super) struct PatchedThing {
    pub(super) class: String,
    pub(super) place: Place,
    pub(super) body: Body,
}

impl Patch {
    pub(super) fn add(&mut self, file: &str, text: &str) {
        let mut section = Section::Other;
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            let line = line.split('#').next().filter(|_| !is_number_field(line)).unwrap_or(line).trim();
            let place = || Place::new(file, number);
            if self.things.len() + self.states.len() + self.sprites.len() >= limits::DEFINITIONS {
                return;
            } else if let Some((key, value)) = line.split_once('=') {
                let key = Name::new(&key.split_whitespace().collect::<Vec<_>>().join(" "));
                self.set(section, &key, value.split('#').next().unwrap_or_default().trim(), place);
            } else if !line.is_empty() {
                let mut words = line.split(|c: char| c.is_whitespace() || c == '(').filter(|word| !word.is_empty());
                let kind = Name::new(words.next().unwrap_or_default());
                let [first, second] = [(); 2].map(|()| words.next().and_then(|word| word.parse::<i32>().ok()));
                section = match (kind.as_str(), first, second) {
                    ("THING", Some(index @ 1..), _) => {
                        self.things.entry(index - 1).or_default().place = Some(place());
                        Section::Thing(index - 1)
                    }
                    ("FRAME", Some(index), _) => Section::Frame(index),
                    ("[SPRITES]", ..) => Section::Sprites,
                    ("TEXT", Some(4), Some(4)) => {
                        if let Some((old, new)) = lines.next().and_then(|(_, text)| text.split_at_checked(4)) {
                            self.rename_sprite(old, new.trim(), place());
                        }
                        Section::Other
                    }
                    _ => Section::Other,
                };
            }
        }
    }

    fn set(&mut self, section: Section, key: &str, value: &str, place: impl Fn() -> Place) {
        let number = value.split_whitespace().next().and_then(|word| word.parse::<i64>().ok()).map(|n| n as i32);
        match (section, number) {
            (Section::Thing(index), _) => self.set_in_thing(index, key, value, number),
            (Section::Frame(index), Some(number)) => {
                let mut state = self.state(index);
                match key {
                    "SPRITE NUMBER" => state.sprite = number,
                    "SPRITE SUBNUMBER" => state.frame = number,
                    "DURATION" => state.tics = number,
                    "NEXT FRAME" => state.next = number,
                    _ => return,
                }
                self.states.insert(index, (state, place()));
            }
            (Section::Sprites, _) => self.rename_sprite(key, value, place()),
            _ => {}
        }
    }

    fn set_in_thing(&mut self, index: i32, key: &str, value: &str, number: Option<i32>) {
        let thing = self.things.entry(index).or_default();
        let fraction = || value.parse().ok().filter(|number: &f64| number.is_finite());
        match key {
            "ID #" => {
                thing.number = number;
                self.numbers.extend(number.map(|number| (number, index)));
            }
            "INITIAL FRAME" => thing.first_state = number,
            "HIT POINTS" => thing.health = number,
            "WIDTH" => thing.radius = number,
            "HEIGHT" => thing.height = number,
            "BITS" => thing.bits = Some(value.split(['+', '|', ',', ' ', '\t']).map(bits_of).fold(0, |a, b| a | b)),
            "SCALE" => thing.scale = fraction(),
            "ALPHA" => thing.alpha = fraction(),
            "RENDER STYLE" => thing.style = ActorStyle::named(value),
            _ => {}
        }
    }

    /// `old` is a sprite's first name or, in DSDHacked, its number.
    fn rename_sprite(&mut self, old: &str, new: &str, place: Place) {
        let named = || (0..EXTRA_SPRITES.end).find(|index| stock_sprite(*index).eq_ignore_ascii_case(old));
        if let Some(index) = named().or_else(|| old.parse().ok()).filter(|_| new.len() == 4) {
            self.sprites.insert(index, (Name::new(new), place));
        }
    }

    /// A state past Doom's own starts blank, and leads to itself.
    fn state(&self, index: i32) -> State {
        let stock = || STOCK.states.get(usize::try_from(index).ok()?).copied();
        let blank = State { sprite: BLANK_SPRITE, frame: 0, tics: -1, next: index };
        self.states.get(&index).map(|(state, _)| *state).or_else(stock).unwrap_or(blank)
    }

    /// The class of the thing that has been given an editor number.
    pub(super) fn class_numbered(&self, number: i32) -> Option<Name> {
        let index = *self.numbers.get(&number).filter(|index| self.things[index].number == Some(number))?;
        Some(Name::new(&class_of(index)))
    }

    /// Whether Doom's thing of this number has been given another.
    pub(super) fn takes_number_away(&self, number: i32) -> bool {
        let is_renumbered = |index: usize| self.things.get(&(index as i32)).is_some_and(|thing| thing.number.is_some());
        !self.numbers.is_empty()
            && STOCK.things.iter().position(|thing| thing.number == number).is_some_and(is_renumbered)
    }

    /// Each thing whose properties or first states are changed, by its class.
    pub(super) fn patched_things(&self) -> FxHashMap<Name, PatchedThing> {
        if *self == Self::default() {
            return FxHashMap::default();
        }
        let stock_count = STOCK.things.len() as i32;
        let extra = self.things.keys().copied().filter(|index| *index >= stock_count);
        let mut budget = limits::FRAMES;
        let mut indices: Vec<_> = (0..stock_count).chain(extra).collect();
        indices.sort_unstable();
        let things = indices.into_iter().filter_map(|index| self.patched_thing(index, &mut budget));
        things.map(|thing| (Name::new(&thing.class), thing)).collect()
    }

    /// `budget` is how many more states may be followed.
    fn patched_thing(&self, index: i32, budget: &mut usize) -> Option<PatchedThing> {
        let stock = stock_thing(index);
        let changes = self.things.get(&index).cloned().unwrap_or_default();
        let mut place = changes.place.clone();
        let first = changes.first_state.or(stock.map(|stock| stock.first_state));
        let animation = Animation::follow(first.filter(|first| *first != NULL_STATE), |&index, animation| {
            *budget = budget.checked_sub(1)?;
            let state = self.state(index);
            let renamed = self.sprites.get(&state.sprite);
            let changed_at = self.states.get(&index).map(|(_, place)| place).or(renamed.map(|(_, place)| place));
            place = place.take().or_else(|| changed_at.cloned());
            let sprite = renamed.map_or_else(|| stock_sprite(state.sprite), |(name, _)| name.to_string());
            let letter = char::from(b'A'.saturating_add((state.frame & !FULL_BRIGHT).clamp(0, 28) as u8));
            animation.add(ActorFrame::new(&sprite, letter, state.frame & FULL_BRIGHT != 0), state.tics);
            Some(state.next).filter(|next| *next != NULL_STATE)
        });
        let place = place?;
        let class = class_of(index);
        let mut body = StockClass::named(&Name::new(&class)).map(StockClass::body).cloned().unwrap_or_default();
        body.add_animation("Spawn", &animation);
        changes.apply_to(&mut body, stock);
        Some(PatchedThing { class, place, body })
    }
}

impl ThingChanges {
    fn apply_to(&self, body: &mut Body, stock: Option<&StockThing>) {
        let properties = &mut body.properties;
        let units = |fixed: Option<i32>| fixed.map(|fixed| f64::from(fixed) / FRACUNIT);
        properties.health = self.health.map(f64::from).or(properties.health);
        properties.radius = units(self.radius).or(properties.radius);
        if let Some(bits) = self.bits.filter(|bits| stock.is_none_or(|stock| stock.bits != *bits)) {
            let has = |name| bits & bits_of(name) != 0;
            for name in ["SOLID", "NOSECTOR", "SPAWNCEILING", "NOGRAVITY", "COUNTKILL", "COUNTITEM"] {
                properties.flag(ActorFlags::named(name), has(name));
            }
            if !has("SHOOTABLE") {
                properties.flag(ActorFlags::ISMONSTER, false);
            }
            if has("SPECIAL") != stock.is_some_and(|stock| stock.bits & bits_of("SPECIAL") != 0) {
                properties.category = Some(if has("SPECIAL") { ThingCategory::Item } else { ThingCategory::Other });
            }
            properties.alpha = Some(if has("TRANSLUCENT") { BOOM_ALPHA } else { 1.0 });
            properties.style = Some(match (has("SHADOW"), has("TRANSLUCENT")) {
                (true, _) => ActorStyle::Fuzzy,
                (_, true) => ActorStyle::Blended(RenderStyle::Translucent),
                _ => ActorStyle::Normal,
            });
            if let Some(colour) = (bits >> TRANSLATION_SHIFT & 0b11).checked_sub(1) {
                properties.set_player_colour(colour as usize);
            }
            // ZDoom makes decorations taller than Doom does, but a patch that hangs one counts on Doom's height.
            properties.height = stock.map(|stock| stock.height).or(properties.height);
        }
        properties.height = units(self.height).or(properties.height);
        if let Some(alpha) = self.alpha {
            properties.set_number("ALPHA", alpha);
            properties.style = Some(ActorStyle::Blended(RenderStyle::Translucent));
        }
        self.scale.into_iter().for_each(|scale| properties.set_number("SCALE", scale));
        properties.style = self.style.or(properties.style);
    }
}

/// `ID #` is the one field with a `#` that starts no comment.
fn is_number_field(line: &str) -> bool {
    line.split_once('#').is_some_and(|(before, _)| before.trim().eq_ignore_ascii_case("id"))
}

/// A number, or Boom's name for one bit.
fn bits_of(word: &str) -> u32 {
    let name = Name::new(word);
    let name = if name.as_str() == "TRANSLATION" { "TRANSLATION1" } else { &name };
    let named = || BITS.iter().position(|bit| *bit == name).map_or(0, |bit| 1 << bit);
    word.parse::<i64>().map_or_else(|_| named(), |bits| bits as u32)
}

fn stock_sprite(index: i32) -> String {
    if EXTRA_SPRITES.contains(&index) {
        return format!("SP{:02}", index - EXTRA_SPRITES.start);
    }
    usize::try_from(index).ok().and_then(|index| STOCK.sprites.get(index)).copied().unwrap_or_default().into()
}

fn class_of(index: i32) -> String {
    stock_thing(index).map_or_else(|| format!("{EXTRA_CLASS}{index}"), |thing| thing.class.into())
}
