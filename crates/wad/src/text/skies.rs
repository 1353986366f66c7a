//! What the files say about skies: MAPINFO's layers, SRB2's skybox scales, and ID24's SKYDEFS.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{Mistake, note, parse_lump};
use crate::{Name, Problem, Stack, limits, units::TICS_PER_SECOND};

const DEFAULT_SKYBOX_SCALE: i32 = 16;
/// No number of a sky is taken to be further from zero.
const LARGEST_NUMBER: f64 = 32768.0;

// The values of a sky's `type`.
const FIRE: u64 = 1;
const WITH_FOREGROUND: u64 = 2;

/// All of a map's sky but the name of its picture.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SkyInfo {
    /// Texels per tic.
    pub drift: f64,
    /// The picture that some sectors show instead.
    pub second: Option<Name>,
    pub second_drift: f64,
    /// The second picture shows through the holes of the first.
    pub is_double: bool,
    pub(super) skybox_scale: [i32; 3],
    /// The same for every map of the project.
    pub definitions: Arc<SkyDefinitions>,
}

impl Default for SkyInfo {
    fn default() -> Self {
        Self {
            drift: 0.0,
            second: None,
            second_drift: 0.0,
            is_double: false,
            skybox_scale: [DEFAULT_SKYBOX_SCALE; 3],
            definitions: Arc::default(),
        }
    }
}

impl SkyInfo {
    /// How far the eye moves in SRB2's skybox for each unit that the camera does. A positive scale divides, and a
    /// negative one multiplies.
    pub fn skybox_parallax(&self) -> [f64; 3] {
        self.skybox_scale.map(f64::from).map(|scale| if scale > 0.0 { scale.recip() } else { -scale })
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct SkyDefinitions {
    /// The flat that stands for the sky in place of the game's own.
    pub flat: Option<Name>,
    /// More flats that stand for a sky, each with its picture.
    pub flats: FxHashMap<Name, Name>,
    /// By the name of the picture.
    pub skies: FxHashMap<Name, SkyDefinition>,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SkyDefinition {
    pub layer: SkyLayer,
    pub front: Option<SkyLayer>,
    pub(crate) fire: Option<Fire>,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SkyLayer {
    pub picture: Name,
    /// The row that lies on the horizon.
    pub horizon: f64,
    /// Texels per tic.
    pub scroll: DVec2,
    /// How much larger than usual it is drawn.
    pub scale: DVec2,
}

/// Flames that take the place of a picture.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Fire {
    /// Indices into the palette, from the coldest.
    pub(crate) colours: Vec<u8>,
    pub(crate) tics_per_step: u32,
}

impl SkyDefinitions {
    /// Only the last SKYDEFS counts.
    pub(crate) fn read(stack: &Stack, problems: &mut Vec<Problem>) -> Self {
        stack.definitions("SKYDEFS").last().map(|lump| parse_lump(lump, problems, parse)).unwrap_or_default()
    }
}

fn parse(text: &str, mistakes: &mut Vec<Mistake>) -> SkyDefinitions {
    let mut definitions = SkyDefinitions::default();
    let root: Value = match serde_json::from_str(text) {
        Ok(root) => root,
        Err(error) => {
            note(mistakes, Mistake::new(error.line(), "this is not JSON"));
            return definitions;
        }
    };
    let entries = |key: &str| (1..).zip(root["data"][key].as_array().into_iter().flatten()).take(limits::DEFINITIONS);
    for (number, entry) in entries("skies") {
        match sky(entry) {
            Some(sky) => _ = definitions.skies.insert(sky.layer.picture.clone(), sky),
            None => note(mistakes, Mistake::new(1, format!("sky {number} of `skies` lacks a `name`"))),
        }
    }
    for (number, entry) in entries("flatmapping") {
        match name(&entry["flat"]).zip(name(&entry["sky"])) {
            Some((flat, sky)) => _ = definitions.flats.insert(flat, sky),
            None => note(mistakes, Mistake::new(1, format!("entry {number} of `flatmapping` lacks a `flat` or `sky`"))),
        }
    }
    definitions
}

fn name(value: &Value) -> Option<Name> {
    value.as_str().map(Name::new)
}

fn sky(entry: &Value) -> Option<SkyDefinition> {
    let is = |sky_type: u64| entry["type"].as_u64() == Some(sky_type);
    Some(SkyDefinition {
        layer: layer(entry)?,
        front: layer(&entry["foregroundtex"]).filter(|_| is(WITH_FOREGROUND)),
        fire: fire(&entry["fire"]).filter(|_| is(FIRE)),
    })
}

fn layer(entry: &Value) -> Option<SkyLayer> {
    let number = |key: &str| entry[key].as_f64().map(|number| number.clamp(-LARGEST_NUMBER, LARGEST_NUMBER));
    let scale = |key| number(key).filter(|scale| scale.abs() * LARGEST_NUMBER > 1.0).unwrap_or(1.0);
    Some(SkyLayer {
        picture: name(&entry["name"])?,
        horizon: number("mid").unwrap_or(100.0),
        scroll: DVec2::from(["scrollx", "scrolly"].map(|key| number(key).unwrap_or(0.0))) / TICS_PER_SECOND,
        scale: ["scalex", "scaley"].map(scale).into(),
    })
}

fn fire(entry: &Value) -> Option<Fire> {
    let indices = entry["palette"].as_array()?.iter().filter_map(|index| u8::try_from(index.as_u64()?).ok());
    let colours: Vec<_> = indices.take(u8::MAX.into()).collect();
    let tics_per_step = ((entry["updatetime"].as_f64()? * TICS_PER_SECOND).round() as u32).max(1);
    (!colours.is_empty()).then_some(Fire { colours, tics_per_step })
}
