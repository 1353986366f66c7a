//! The frames that a thing goes through when nothing disturbs it.

use std::{hash::Hash, sync::Arc};

use rustc_hash::FxHashMap;

use crate::{Name, limits};

/// The sprite that ZDoom and Boom never draw.
const BLANK_SPRITE: &str = "TNT1";

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ActorFrame {
    /// The sprite and the frame's letter, as in `TREDA`. `None` shows nothing.
    pub sprite: Option<Name>,
    pub is_bright: bool,
    /// It multiplies the thing's own.
    pub alpha: f32,
    pub is_mirrored: bool,
    /// The lights of GLDEFS that its state names.
    pub lights: Arc<[Name]>,
}

impl ActorFrame {
    /// A blank frame is `TNT1` and `A`.
    pub fn sprite_and_letter(&self) -> (&str, char) {
        let mut name = self.sprite.as_deref().unwrap_or_default().chars();
        name.next_back().map_or((BLANK_SPRITE, 'A'), |letter| (name.as_str(), letter))
    }

    pub(super) fn blank() -> Self {
        Self { sprite: None, is_bright: false, alpha: 1.0, is_mirrored: false, lights: Arc::default() }
    }

    pub(super) fn new(sprite: &str, letter: char, is_bright: bool) -> Self {
        let is_blank = sprite.is_empty() || sprite.eq_ignore_ascii_case(BLANK_SPRITE);
        Self { sprite: (!is_blank).then(|| Name::new(&format!("{sprite}{letter}"))), is_bright, ..Self::blank() }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Ending {
    /// The thing is removed.
    #[default]
    Vanishes,
    /// The last frame stays.
    Holds,
    /// It goes on from the frame of this index.
    Loops(usize),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Animation {
    pub(super) frames: Vec<ActorFrame>,
    /// The tic at which each frame gives way to the next.
    ends: Vec<u32>,
    ending: Ending,
}

impl Animation {
    /// Follows a chain of states. `enter` [adds](Self::add) what a state shows, and returns the state after it.
    pub(super) fn follow<State: Clone + Eq + Hash>(
        first: Option<State>,
        mut enter: impl FnMut(&State, &mut Self) -> Option<State>,
    ) -> Self {
        let mut animation = Self::default();
        let mut frames_before = FxHashMap::default();
        let mut next = first;
        while let Some(state) = next.filter(|_| animation.ending == Ending::Vanishes) {
            let is_too_long = frames_before.len().max(animation.frames.len()) >= limits::SPAWN_STATES;
            if let Some(start) = frames_before.get(&state).copied().or(is_too_long.then_some(0)) {
                let takes_time = start < animation.frames.len();
                animation.ending = if takes_time { Ending::Loops(start) } else { Ending::Holds };
                break;
            }
            frames_before.insert(state.clone(), animation.frames.len());
            next = enter(&state, &mut animation);
        }
        animation
    }

    pub(super) fn still(frame: ActorFrame) -> Self {
        Self { frames: vec![frame], ends: vec![1], ending: Ending::Holds }
    }

    /// A frame of no tics is never seen, and one of fewer stays for ever.
    pub(super) fn add(&mut self, frame: ActorFrame, tics: i32) {
        if tics < 0 {
            self.ending = Ending::Holds;
        }
        if tics != 0 {
            self.ends.push(self.length() + tics.unsigned_abs().min(limits::FRAME_TICS));
            self.frames.push(frame);
        }
    }

    fn length(&self) -> u32 {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn frames(&self) -> &[ActorFrame] {
        &self.frames
    }

    /// The index of the frame at a tic; `None` once the thing is gone.
    pub fn index_at(&self, tic: u32) -> Option<usize> {
        let tic = match self.ending {
            _ if tic < self.length() => tic,
            Ending::Vanishes => return None,
            Ending::Holds => return self.frames.len().checked_sub(1),
            Ending::Loops(first) => {
                let start = first.checked_sub(1).map_or(0, |before| self.ends[before]);
                start + (tic - start) % (self.length() - start)
            }
        };
        Some(self.ends.partition_point(|end| *end <= tic))
    }

    /// How long the first frame lasts.
    pub fn first_tics(&self) -> u32 {
        self.ends.first().copied().unwrap_or(1)
    }

    pub(super) fn shows_anything(&self) -> bool {
        self.frames.iter().any(|frame| frame.sprite.is_some())
    }

    /// Whether it looks the same at every tic.
    pub fn is_still(&self) -> bool {
        !self.shows_anything() || (!self.vanishes() && self.frames.windows(2).all(|pair| pair[0] == pair[1]))
    }

    pub(super) fn vanishes(&self) -> bool {
        self.ending == Ending::Vanishes
    }

    /// Where its loop starts, and how long each frame lasts. The last is -1 if it holds.
    pub(super) fn timing(&self) -> (Option<usize>, impl Iterator<Item = i32>) {
        let tics = |index: usize| match self.ending {
            Ending::Holds if index + 1 == self.ends.len() => -1,
            _ => (self.ends[index] - index.checked_sub(1).map_or(0, |before| self.ends[before])) as i32,
        };
        let loop_start = if let Ending::Loops(start) = self.ending { Some(start) } else { None };
        (loop_start, (0..self.ends.len()).map(tics))
    }
}
