//! What DeHackEd patches do to the look of Doom's things, with the extensions of Boom, MBF21, DEHEXTRA and DSDHacked.

mod bits;
mod tables;

use rustc_hash::FxHashMap;

use self::{
    bits::Bits,
    tables::{BLANK_SPRITE, EXTRA_SPRITES, STOCK, State, StockThing, class_of, stock_sprite, stock_thing},
};
use super::{ActorFlags, ActorFrame, ActorStyle, Animation, Place, ThingCategory, body::Body, stock::StockClass};
use crate::{
    Name, RenderStyle, limits,
    text::dehacked::{self, Statement},
    units::{FRACUNIT, SPRITE_NAME_LENGTH},
};

/// In a state's frame.
const FULL_BRIGHT: i32 = 1 << 15;
/// After `Z` come `[`, `\` and `]`.
const LAST_FRAME: i32 = 28;
/// The state in which a thing is removed.
const NULL_STATE: i32 = 0;
const BOOM_ALPHA: f64 = 0.66;

/// `None` is left as it was.
#[derive(Clone, Default, PartialEq)]
struct ThingChanges {
    place: Option<Place>,
    number: Option<i32>,
    first_state: Option<i32>,
    health: Option<i32>,
    radius: Option<i32>,
    height: Option<i32>,
    bits: Option<Bits>,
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
        let mut statements = dehacked::statements(text);
        while let Some((line, statement)) = statements.next() {
            if self.things.len() + self.states.len() + self.sprites.len() >= limits::DEFINITIONS {
                return;
            }
            let place = || Place::new(file, line);
            let (kind, numbers) = match statement {
                Statement::Heading(heading) => dehacked::kind_and_numbers(heading),
                Statement::Field { key, value } => {
                    self.set(section, &key, dehacked::without_comment(value), place);
                    continue;
                }
            };
            section = match (kind.as_str(), numbers) {
                ("THING", [Some(index @ 1..), _]) => {
                    self.things.entry(index - 1).or_default().place = Some(place());
                    Section::Thing(index - 1)
                }
                ("FRAME", [Some(index), _]) => Section::Frame(index),
                ("[SPRITES]", _) => Section::Sprites,
                // The old name and the new one follow as one word.
                ("TEXT", lengths) if lengths == [Some(SPRITE_NAME_LENGTH as i32); 2] => {
                    if let Some((_, Statement::Heading(names))) = statements.next()
                        && let Some((old, new)) = names.split_at_checked(SPRITE_NAME_LENGTH)
                    {
                        self.rename_sprite(old, new, place());
                    }
                    Section::Other
                }
                _ => Section::Other,
            };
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
            "BITS" => thing.bits = Some(Bits::parse(value)),
            "SCALE" => thing.scale = fraction(),
            "ALPHA" => thing.alpha = fraction(),
            "RENDER STYLE" => thing.style = ActorStyle::named(value),
            _ => {}
        }
    }

    /// `old` is a sprite's first name or, in DSDHacked, its number.
    fn rename_sprite(&mut self, old: &str, new: &str, place: Place) {
        let named = || (0..EXTRA_SPRITES.end).find(|index| stock_sprite(*index).eq_ignore_ascii_case(old));
        if let Some(index) = named().or_else(|| old.parse().ok()).filter(|_| new.len() == SPRITE_NAME_LENGTH) {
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
            let letter = char::from(b'A' + (state.frame & !FULL_BRIGHT).clamp(0, LAST_FRAME) as u8);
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
            let has = |bit| bits.contains(bit);
            for (bit, flag) in Bits::FLAGS {
                properties.flag(flag, has(bit));
            }
            if !has(Bits::SHOOTABLE) {
                properties.flag(ActorFlags::ISMONSTER, false);
            }
            let is_pickup = has(Bits::SPECIAL);
            if is_pickup != stock.is_some_and(|stock| stock.bits.contains(Bits::SPECIAL)) {
                properties.category = Some(if is_pickup { ThingCategory::Item } else { ThingCategory::Other });
            }
            properties.alpha = Some(if has(Bits::TRANSLUCENT) { BOOM_ALPHA } else { 1.0 });
            properties.style = Some(match (has(Bits::SHADOW), has(Bits::TRANSLUCENT)) {
                (true, _) => ActorStyle::Fuzzy,
                (_, true) => ActorStyle::Blended(RenderStyle::Translucent),
                _ => ActorStyle::Normal,
            });
            if let Some(colour) = bits.player_colour() {
                properties.set_player_colour(colour);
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
