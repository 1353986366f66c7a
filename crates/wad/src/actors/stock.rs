//! The games' own classes and editor numbers, from the tables under `assets/tables`.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::{
    ActorFlags, ActorStyle, ThingCategory,
    body::{Body, State},
};
use crate::{Game, Name};

/// Where two games use one name, ZDoom renames the sprite of Heretic or Hexen: ZDoom's name, and the game's.
const HERETIC_SPRITES: &[(&str, &str)] = &[("LICH", "HEAD")];
const HEXEN_SPRITES: &[(&str, &str)] = &[
    ("ZBAR", "BARL"),
    ("AR_1", "ARM1"),
    ("AR_2", "ARM2"),
    ("AR_3", "ARM3"),
    ("AR_4", "ARM4"),
    ("ZSUI", "SUIT"),
    ("ZTRE", "TRE1"),
    ("TRES", "TRE2"),
    ("BCAN", "CAND"),
    ("ROKK", "ROCK"),
    ("HWAT", "WATR"),
    ("POL5", "GIBS"),
    ("PRKM", "EGGM"),
    ("DEFN", "INVU"),
];
/// Risen3D's markers count in every game.
pub(crate) const RISEN3D_MARKERS: std::ops::RangeInclusive<i32> = 15500..=15503;

/// The cells of each row that is not a comment.
pub(super) fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

pub(super) struct StockClass {
    pub(super) name: &'static str,
    pub(super) parent: &'static str,
    properties: &'static str,
    states: [(&'static str, &'static str); 3],
    body: OnceLock<Body>,
}

impl StockClass {
    pub(super) fn named(name: &Name) -> Option<&'static Self> {
        static CLASSES: LazyLock<FxHashMap<Name, StockClass>> = LazyLock::new(|| {
            let class = |cells: Vec<_>| {
                let [name, parent, properties, spawn, inactive, death] = cells[..] else { return None };
                let states = [("Spawn", spawn), ("Inactive", inactive), ("Death", death)];
                Some((Name::new(name), StockClass { name, parent, properties, states, body: OnceLock::new() }))
            };
            rows(include_str!("../../../../assets/tables/classes.tsv")).filter_map(class).collect()
        });
        CLASSES.get(name)
    }

    pub(super) fn body(&self) -> &Body {
        self.body.get_or_init(|| {
            let mut body = Body::default();
            self.properties.split(',').for_each(|property| add_property(&mut body, property));
            for (label, cell) in self.states.into_iter().filter(|(_, cell)| *cell != "-") {
                let loop_start = cell.rsplit_once('@').and_then(|(_, start)| start.parse().ok());
                body.add_sequence(label, cell.split(',').filter_map(states_of_run).flatten(), loop_start);
            }
            body
        })
    }
}

fn add_property(body: &mut Body, property: &str) {
    let properties = &mut body.properties;
    match property.split_once('=') {
        Some(("kind", name)) => properties.category = ThingCategory::named(name),
        Some(("style", name)) => properties.style = ActorStyle::named(name),
        Some(("light", kind)) => properties.set_light(kind),
        Some((key, number)) => properties.set_number(&Name::new(key), number.parse().unwrap_or_default()),
        None if property == "reset" => properties.resets = true,
        None => properties.flag(ActorFlags::named(&property[1..]), property.starts_with('+')),
    }
}

/// `TRED/ABCD/4*`.
fn states_of_run(run: &str) -> Option<impl Iterator<Item = State>> {
    let (sprite, rest) = run.split_once('/')?;
    let (letters, tics) = rest.split_once('/')?;
    let is_bright = tics.ends_with('*');
    let tics = tics.trim_end_matches('*').parse().ok()?;
    Some(letters.chars().map(move |letter| State::new(sprite, letter, tics, is_bright)))
}

/// A row of a game's table of things.
#[derive(Clone, Copy)]
pub(super) struct StockNumber {
    pub(super) class: Option<&'static str>,
    pub(super) category: Option<ThingCategory>,
    pub(super) title: &'static str,
}

type Numbers = FxHashMap<i32, StockNumber>;

fn numbers(table: &'static str) -> Numbers {
    let row = |cells: Vec<&'static str>| {
        let [number, class, kind, _, title] = cells[..] else { return None };
        let class = (class != "-").then_some(class);
        Some((number.parse().ok()?, StockNumber { class, category: ThingCategory::named(kind), title }))
    };
    rows(table).filter_map(row).collect()
}

/// Without those that ZDoom adds to every game.
fn own_numbers(game: Game) -> &'static Numbers {
    static TABLES: [OnceLock<Numbers>; Game::ALL.len()] = [const { OnceLock::new() }; Game::ALL.len()];
    TABLES[game as usize].get_or_init(|| {
        numbers(match game {
            Game::Doom => include_str!("../../../../assets/tables/doom-things.tsv"),
            Game::Heretic => include_str!("../../../../assets/tables/heretic-things.tsv"),
            Game::Hexen => include_str!("../../../../assets/tables/hexen-things.tsv"),
            Game::Srb2 => include_str!("../../../../assets/tables/srb2-things.tsv"),
        })
    })
}

pub(crate) fn stock_numbers(game: Game) -> impl Iterator<Item = i32> {
    own_numbers(game).keys().copied()
}

impl StockNumber {
    pub(super) fn of(game: Game, number: i32) -> Option<Self> {
        static ZDOOM: LazyLock<Numbers> =
            LazyLock::new(|| numbers(include_str!("../../../../assets/tables/zdoom-things.tsv")));
        let from_a_port = || match game {
            _ if RISEN3D_MARKERS.contains(&number) => own_numbers(Game::Doom).get(&number),
            Game::Srb2 => None,
            _ => ZDOOM.get(&number),
        };
        own_numbers(game).get(&number).or_else(from_a_port).copied()
    }
}

/// The name that a frame such as `LICHA` has in the game's own file, if ZDoom renames it.
pub(super) fn original_frame(game: Game, frame: &Name) -> Option<Name> {
    let renamed = match game {
        Game::Heretic => HERETIC_SPRITES,
        Game::Hexen => HEXEN_SPRITES,
        Game::Doom | Game::Srb2 => &[],
    };
    renamed.iter().find_map(|(new, old)| Some(Name::new(&format!("{old}{}", frame.strip_prefix(new)?))))
}
