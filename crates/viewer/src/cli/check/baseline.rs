//! The problems of an earlier `check --json`. An editor renumbers a map at each save, so they are known by their places.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use wadscope_geometry::World;
use wadscope_wad::{Problem, SectorId, Severity};

use super::report::whole_message;

/// Places are compared on a grid of so many steps to the map unit.
const STEPS_PER_UNIT: f64 = 16.0;

#[derive(Default, Deserialize)]
pub(super) struct Baseline {
    maps: Vec<KnownMap>,
}

#[derive(Deserialize)]
struct KnownMap {
    name: String,
    problems: Vec<KnownProblem>,
}

#[derive(Deserialize)]
struct KnownProblem {
    code: String,
    severity: String,
    message: String,
    at: Option<[f64; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    /// As a mistake in a text lump is.
    Nowhere,
    Point([i64; 2]),
    Sector(SectorId),
}

impl Place {
    fn point(at: DVec2) -> Self {
        Self::Point(at.to_array().map(|axis| (axis * STEPS_PER_UNIT).round() as i64))
    }
}

/// How alike two problems of one code must be. The closest matches are made first.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    PlaceAndWording,
    /// A problem of several lines is placed at the first of them, which renumbering may change.
    AnyOfItsPlacesAndWording,
    /// Another release may word it otherwise.
    AnyOfItsPlaces,
}

impl Baseline {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let read = || {
            ensure!(!path.is_dir(), "this is a folder");
            serde_json::from_str(&decode(&std::fs::read(path)?)).context("this is not the output of `check --json`")
        };
        read().with_context(|| format!("--baseline {}", path.display()))
    }

    /// Each known problem accounts for one problem, of its severity or less. An unreadable map has no `world`.
    pub(super) fn remove_known(&self, map_name: &str, world: Option<&World>, problems: Vec<Problem>) -> Vec<Problem> {
        let Some(map) = self.maps.iter().find(|map| map.name.eq_ignore_ascii_case(map_name)) else { return problems };
        let mut by_place = FxHashMap::<(&str, Place), Vec<usize>>::default();
        for (index, known) in map.problems.iter().enumerate() {
            let at = known.at.map(DVec2::from);
            let sector = at.and_then(|at| world?.layout().sector_at(at)).map(Place::Sector);
            for place in [at.map_or(Place::Nowhere, Place::point)].into_iter().chain(sector) {
                by_place.entry((&known.code, place)).or_default().push(index);
            }
        }
        let wordings: Vec<_> = map.problems.iter().map(|known| wording(&known.message)).collect();
        let mut is_used = vec![false; map.problems.len()];

        let mut new = problems;
        for likeness in [Likeness::PlaceAndWording, Likeness::AnyOfItsPlacesAndWording, Likeness::AnyOfItsPlaces] {
            new.retain(|problem| {
                let own_wording = wording(&whole_message(problem));
                let needs_wording = likeness != Likeness::AnyOfItsPlaces || problem.at.is_none();
                let matches = |index: &&usize| {
                    !is_used[**index]
                        && map.problems[**index].covers(problem.check.severity)
                        && (!needs_wording || wordings[**index] == own_wording)
                };
                let mut places = vec![problem.at.map_or(Place::Nowhere, Place::point)];
                if likeness != Likeness::PlaceAndWording
                    && let Some(world) = world
                {
                    places.extend(other_places(problem, world));
                }
                let candidates = places.into_iter().filter_map(|place| by_place.get(&(problem.check.code, place)));
                let Some(&index) = candidates.flatten().find(matches) else { return true };
                is_used[index] = true;
                false
            });
        }
        new
    }
}

impl KnownProblem {
    /// A note that has become a warning is news.
    fn covers(&self, severity: Severity) -> bool {
        // The worst sorts first.
        Severity::ALL.into_iter().any(|own| own.name() == self.severity && own <= severity)
    }
}

fn other_places(problem: &Problem, world: &World) -> Vec<Place> {
    if problem.lines.is_empty() && problem.things.is_empty() {
        return problem.sectors.iter().copied().map(Place::Sector).collect();
    }
    let map = world.map();
    let lines = problem.lines.iter().map(|line| map.midpoint(*line));
    let things = problem.things.iter().map(|thing| map.things[*thing].position);
    lines.chain(things).map(Place::point).collect()
}

/// A message without the numbers in it. Digits inside a name, such as `BRICK7`, stay.
fn wording(message: &str) -> String {
    let words = message.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| word.contains(char::is_alphabetic)).collect::<Vec<_>>().join(" ")
}

/// Windows PowerShell's `>` writes UTF-16, and Notepad may add a byte order mark.
fn decode(bytes: &[u8]) -> String {
    let Some(wide) = bytes.strip_prefix(b"\xff\xfe") else {
        return String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').into();
    };
    let units: Vec<_> = wide.as_chunks().0.iter().map(|pair| u16::from_le_bytes(*pair)).collect();
    String::from_utf16_lossy(&units)
}
