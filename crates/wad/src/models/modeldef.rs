//! MODELDEF: which models, frames and skins stand for an actor's frames.

use std::collections::{BTreeMap, VecDeque};

use glam::{Affine3A, Quat, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Name, Place, archive::Lump, error::Cause, limits, text::Tokens};

/// The game shows all else a fifth taller than it is, and makes up for that in models.
const PIXEL_ASPECT: f32 = 1.2;

/// The words of each `Model` block, by its class. They are made sense of when a map needs them.
#[derive(Default)]
pub(super) struct ModelBlocks(FxHashMap<Name, Vec<(Place, Vec<Name>)>>);

#[derive(Clone)]
pub(super) enum FrameChoice {
    Index(i32),
    Named(Name),
}

/// One of the models that make up a pose.
#[derive(Clone)]
pub(super) struct Slot {
    pub(super) file: Option<Name>,
    /// Empty, or with a slash at its end.
    pub(super) folder: Name,
    pub(super) frame: FrameChoice,
    pub(super) skin: Option<Name>,
    pub(super) surface_skins: BTreeMap<usize, Name>,
}

impl Default for Slot {
    fn default() -> Self {
        Self {
            file: None,
            folder: Name::default(),
            frame: FrameChoice::Index(0),
            skin: None,
            surface_skins: BTreeMap::new(),
        }
    }
}

impl Slot {
    pub(super) fn is_hidden(&self) -> bool {
        matches!(self.frame, FrameChoice::Index(..0))
    }
}

/// What a block has said by the time that it names a frame.
#[derive(Clone)]
pub(super) struct Pose {
    pub(super) place: Place,
    pub(super) slots: BTreeMap<usize, Slot>,
    scale: Vec3,
    offset: Vec3,
    /// Yaw, pitch and roll, in degrees.
    turn: Vec3,
    pub(super) takes_pitch: bool,
    pub(super) takes_roll: bool,
}

impl Pose {
    pub(super) fn transform(&self) -> Affine3A {
        let [yaw, pitch, roll] = self.turn.to_array().map(f32::to_radians);
        let turn = Quat::from_rotation_z(yaw) * Quat::from_rotation_y(-pitch) * Quat::from_rotation_x(roll);
        Affine3A::from_translation(self.offset)
            * Affine3A::from_scale(self.scale)
            * Affine3A::from_quat(turn)
            * Affine3A::from_scale(Vec3::ONE.with_z(PIXEL_ASPECT.recip()))
    }
}

impl ModelBlocks {
    /// Each lump is read once, so includes cannot loop or multiply.
    pub(super) fn read<'a>(lumps: Vec<&'a Lump>, files: &'a FxHashMap<Name, Lump>) -> Self {
        let mut blocks = Self::default();
        let mut waiting = VecDeque::from(lumps);
        let mut included = FxHashSet::default();
        while let Some(lump) = waiting.pop_front() {
            let text = lump.text().unwrap_or_default();
            let paths = blocks.add(lump.label(), &text).into_iter().filter(|path| included.insert(path.clone()));
            waiting.extend(paths.filter_map(|path| files.get(&path)));
        }
        blocks
    }

    /// Returns the paths that it includes.
    fn add(&mut self, file: &str, text: &str) -> Vec<Name> {
        let mut tokens = Tokens::new(text);
        let mut includes = Vec::new();
        while let Some(token) = tokens.next() {
            if token.is("#include") {
                includes.extend(tokens.name().ok());
            } else if token.is("model")
                && let Ok(class) = tokens.name()
                && tokens.eat("{")
            {
                let mut words = Vec::new();
                // A block whose closing brace is missing ends where the next one starts.
                while !starts_block(tokens.clone())
                    && let Some(word) = tokens.next().filter(|word| !word.is("}"))
                {
                    words.push(Name::new(&word.text.replace('\\', "/")));
                }
                self.0.entry(class).or_default().push((Place::new(file, token.line), words));
            }
        }
        includes
    }

    /// `frame` is such as `TREEA`. The last line that names it counts.
    pub(super) fn pose(&self, class: &Name, frame: &Name) -> Option<Result<Pose, Cause>> {
        let mut words_left = limits::MODELDEF_WORDS;
        self.0.get(class)?.iter().rev().find_map(|(place, words)| {
            words_left = words_left.checked_sub(words.len() + 1)?;
            read_block(place, words, frame).map_err(|what| format!("{place}: {what}")).transpose()
        })
    }
}

fn starts_block(mut tokens: Tokens) -> bool {
    tokens.eat("model") && tokens.nth(1).is_some_and(|token| token.is("{"))
}

struct Words<'a>(std::slice::Iter<'a, Name>);

impl<'a> Words<'a> {
    fn name(&mut self) -> Result<&'a Name, Cause> {
        self.0.next().ok_or_else(|| "its last line is cut short".into())
    }

    fn number(&mut self) -> Result<f32, Cause> {
        let word = self.name()?;
        word.parse()
            .ok()
            .filter(|number: &f32| number.is_finite())
            .ok_or_else(|| "a word stands where a number should".into())
    }

    fn vector(&mut self) -> Result<Vec3, Cause> {
        Ok(Vec3::new(self.number()?, self.number()?, self.number()?))
    }

    /// Of a model, or of one of its surfaces.
    fn index(&mut self) -> Result<usize, Cause> {
        let too_large = || format!("an index passes the limit of {}", limits::MODEL_PARTS);
        Some(self.number()? as usize).filter(|index| *index < limits::MODEL_PARTS).ok_or_else(too_large)
    }
}

fn read_block(place: &Place, words: &[Name], wanted: &Name) -> Result<Option<Pose>, Cause> {
    let mut words = Words(words.iter());
    let mut pose = Pose {
        place: place.clone(),
        slots: BTreeMap::new(),
        scale: Vec3::ONE,
        offset: Vec3::ZERO,
        turn: Vec3::ZERO,
        takes_pitch: false,
        takes_roll: false,
    };
    let mut folder = Name::default();
    let mut found = None;
    while let Ok(keyword) = words.name() {
        let path = |file: &Name| Some(Name::new(&format!("{folder}{file}"))).filter(|_| !file.is_empty());
        match keyword.as_str() {
            "PATH" => {
                let path = words.name()?.trim_end_matches('/');
                folder = if path.is_empty() { Name::default() } else { Name::new(&format!("{path}/")) };
            }
            "MODEL" => {
                let slot = pose.slots.entry(words.index()?).or_default();
                slot.file = path(words.name()?);
                slot.folder = folder.clone();
            }
            "SKIN" => {
                let slot = pose.slots.entry(words.index()?).or_default();
                slot.skin = path(words.name()?);
            }
            "SURFACESKIN" => {
                let slot = pose.slots.entry(words.index()?).or_default();
                let surface = words.index()?;
                slot.surface_skins.extend(path(words.name()?).map(|skin| (surface, skin)));
            }
            "SCALE" => pose.scale = words.vector()?,
            "OFFSET" => pose.offset = words.vector()?,
            "ZOFFSET" => pose.offset.z = words.number()?,
            "ANGLEOFFSET" => pose.turn.x = words.number()?,
            "PITCHOFFSET" => pose.turn.y = words.number()?,
            "ROLLOFFSET" => pose.turn.z = words.number()?,
            "USEACTORPITCH" | "INHERITACTORPITCH" => pose.takes_pitch = true,
            "USEACTORROLL" | "INHERITACTORROLL" => pose.takes_roll = true,
            "FRAME" | "FRAMEINDEX" => {
                let letter = wanted.strip_prefix(words.name()?.as_str());
                let letters = words.name()?;
                let slot = pose.slots.entry(words.index()?).or_default();
                slot.frame = match keyword.as_str() {
                    "FRAME" => FrameChoice::Named(words.name()?.clone()),
                    _ => FrameChoice::Index(words.number()? as i32),
                };
                if letter.is_some_and(|letter| letter.len() == 1 && letters.contains(letter)) {
                    found = Some(pose.clone());
                }
            }
            _ => {}
        }
    }
    Ok(found)
}
