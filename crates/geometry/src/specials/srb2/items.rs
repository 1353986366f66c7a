//! Things of SRB2 that do not start where they are placed: those that float, and rows and circles of items.

use std::{f64::consts::TAU, ops::RangeInclusive};

use glam::{DVec2, DVec3};
use wadscope_wad::Thing;

const GOLD_BUZZ: i32 = 103;
const RED_BUZZ: i32 = 104;
/// The two Jetty-Syns, the Crawla commander and the Deton.
const HOVERING_ENEMIES: RangeInclusive<i32> = 105..=108;
const EGG_MOBILE: i32 = 200;
const EGG_SLIMER: i32 = 201;
const RING: i32 = 300;
/// Plain rings, weapon rings and team rings.
const RINGS: RangeInclusive<i32> = 300..=309;
const RED_TEAM_RING: i32 = 308;
const BLUE_TEAM_RING: i32 = 309;
const TOKEN: i32 = 312;
const EMERALD_HUNT_SPOT: i32 = 320;
const EMERALD_SPAWN: i32 = 321;
const EMBLEM: i32 = 322;
const WEAPON_PANELS: RangeInclusive<i32> = 330..=335;
const BOMB_SPHERE: i32 = 520;
const SPIKE_BALL: i32 = 521;
const HORIZONTAL_SPRINGS: RangeInclusive<i32> = 558..=560;
const COLUMN_FOR_YELLOW_SPRING: i32 = 600;
const COLUMN_FOR_RED_SPRING: i32 = 601;
const DIAGONAL_FOR_YELLOW_SPRING: i32 = 602;
const DIAGONAL_FOR_RED_SPRING: i32 = 603;
const RING_CIRCLE: i32 = 604;
const LARGE_RING_CIRCLE: i32 = 605;
const SPHERE_CIRCLE: i32 = 606;
const LARGE_SPHERE_CIRCLE: i32 = 607;
const MIXED_CIRCLE: i32 = 608;
const LARGE_MIXED_CIRCLE: i32 = 609;
const CUSTOM_ROW: i32 = 610;
const CUSTOM_CIRCLE: i32 = 611;
/// The axes and transfers of a NiGHTS track.
const AXES: RangeInclusive<i32> = 1700..=1702;
const BLUE_SPHERE: i32 = 1706;
const COIN: i32 = 1800;

const ITEM_FLOAT: f64 = 24.0;
const SPRING_FLOAT: f64 = 16.0;
/// In a binary map, this flag makes an item float.
const AMBUSH: u16 = 8;
/// A custom row or circle shows no more than this.
const MOST_ITEMS: i32 = 256;

/// The height that a thing starts at, when the mapper gave it `placed`.
pub(crate) fn start_height(editor_number: i32, placed: f64) -> f64 {
    match editor_number {
        number if AXES.contains(&number) => 0.0,
        _ if placed != 0.0 => placed,
        GOLD_BUZZ | RED_BUZZ => 288.0,
        EGG_MOBILE => 128.0,
        number if number == EGG_SLIMER || HOVERING_ENEMIES.contains(&number) => 33.0,
        _ => placed,
    }
}

/// How far a kind of thing floats above that, unless it is told not to.
fn float_height(editor_number: i32) -> f64 {
    match editor_number {
        TOKEN | EMERALD_HUNT_SPOT | EMERALD_SPAWN | EMBLEM | BOMB_SPHERE | SPIKE_BALL | BLUE_SPHERE | COIN => {
            ITEM_FLOAT
        }
        number if RINGS.contains(&number) || WEAPON_PANELS.contains(&number) => ITEM_FLOAT,
        number if HORIZONTAL_SPRINGS.contains(&number) => SPRING_FLOAT,
        _ => 0.0,
    }
}

pub(crate) fn float_in_udmf(editor_number: i32, thing: &Thing) -> f64 {
    let is_grounded = thing.args[usize::from(editor_number == EMBLEM)] != 0;
    if is_grounded { 0.0 } else { float_height(editor_number) }
}

pub(crate) fn float_in_binary(editor_number: i32, thing: &Thing) -> f64 {
    if thing.bits & AMBUSH != 0 { float_height(editor_number) } else { 0.0 }
}

/// One place in a row or circle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Item {
    EditorNumber(i32),
    /// Of a type that wadscope does not know by its name.
    Unknown,
    Gap,
}

impl Item {
    fn named(name: &str) -> Self {
        Self::EditorNumber(match name.to_ascii_uppercase().as_str() {
            "MT_RING" => RING,
            "MT_REDTEAMRING" => RED_TEAM_RING,
            "MT_BLUETEAMRING" => BLUE_TEAM_RING,
            "MT_BLUESPHERE" => BLUE_SPHERE,
            "MT_BOMBSPHERE" => BOMB_SPHERE,
            "MT_SPIKEBALL" => SPIKE_BALL,
            "MT_TOKEN" => TOKEN,
            "MT_COIN" => COIN,
            "MT_NULL" | "0" => return Self::Gap,
            _ => return Self::Unknown,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Shape {
    /// Each item, the first too, lies this much further ahead and higher.
    Row { ahead: f64, up: f64 },
    /// It stands upright, along the way that the thing faces.
    Circle { radius: f64 },
}

/// The items that one thing stands for.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Pattern {
    shape: Shape,
    count: i32,
    /// They take turns.
    pub(crate) items: Vec<Item>,
}

impl Pattern {
    pub(crate) fn of(editor_number: i32, thing: &Thing) -> Option<Self> {
        let stock = |count, shape, numbers: &[i32]| {
            Some(Self { shape, count, items: numbers.iter().copied().map(Item::EditorNumber).collect() })
        };
        let small_circle = |numbers| stock(8, Shape::Circle { radius: 96.0 }, numbers);
        let large_circle = |numbers| stock(16, Shape::Circle { radius: 192.0 }, numbers);
        let [_, first_measure, second_measure, ..] = thing.args.map(f64::from);
        match editor_number {
            COLUMN_FOR_YELLOW_SPRING => stock(5, Shape::Row { ahead: 0.0, up: 64.0 }, &[RING]),
            COLUMN_FOR_RED_SPRING => stock(5, Shape::Row { ahead: 0.0, up: 128.0 }, &[RING]),
            DIAGONAL_FOR_YELLOW_SPRING => stock(5, Shape::Row { ahead: 64.0, up: 64.0 }, &[RING]),
            DIAGONAL_FOR_RED_SPRING => stock(10, Shape::Row { ahead: 64.0, up: 64.0 }, &[RING]),
            RING_CIRCLE => small_circle(&[RING]),
            LARGE_RING_CIRCLE => large_circle(&[RING]),
            SPHERE_CIRCLE => small_circle(&[BLUE_SPHERE]),
            LARGE_SPHERE_CIRCLE => large_circle(&[BLUE_SPHERE]),
            MIXED_CIRCLE => small_circle(&[RING, BLUE_SPHERE]),
            LARGE_MIXED_CIRCLE => large_circle(&[RING, BLUE_SPHERE]),
            CUSTOM_ROW => Self::custom(thing, Shape::Row { ahead: first_measure, up: second_measure }),
            CUSTOM_CIRCLE => Self::custom(thing, Shape::Circle { radius: first_measure }),
            _ => None,
        }
    }

    /// `None` if it has no items, so that the thing itself is still shown.
    fn custom(thing: &Thing, shape: Shape) -> Option<Self> {
        let count = thing.args[0].min(MOST_ITEMS);
        let names = thing.fields.text("stringarg0").filter(|names| !names.trim().is_empty()).unwrap_or("MT_RING");
        let items: Vec<_> = names.split_whitespace().take(count.max(0) as usize).map(Item::named).collect();
        items.iter().any(|item| *item != Item::Gap).then_some(Self { shape, count, items })
    }

    /// A circle is around its thing. A row starts from it, and hangs down if the thing is flipped.
    pub(crate) fn is_circle(&self) -> bool {
        matches!(self.shape, Shape::Circle { .. })
    }

    pub(crate) fn len(&self) -> usize {
        self.count as usize
    }

    /// Each item, and where it is from the thing.
    pub(crate) fn places(&self, facing_degrees: i32) -> impl Iterator<Item = (Item, DVec3)> {
        let heading = DVec2::from_angle(f64::from(facing_degrees).to_radians());
        (0..self.count).map(move |index| {
            let ahead_and_up = match self.shape {
                Shape::Row { ahead, up } => DVec2::new(ahead, up) * f64::from(index + 1),
                Shape::Circle { radius } => DVec2::from_angle(TAU * f64::from(index) / f64::from(self.count)) * radius,
            };
            (self.items[index as usize % self.items.len()], (heading * ahead_and_up.x).extend(ahead_and_up.y))
        })
    }
}
