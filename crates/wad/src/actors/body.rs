//! What one class says for itself, before it inherits anything.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{ActorDef, ActorFlags, ActorStyle, Animation, ThingCategory};
use crate::{LightKind, Name, limits};

/// What `Translation 0` to `2` do: a player's green becomes grey, brown or red.
const PLAYER_COLOURS: [&str; 3] = ["112:127=96:111", "112:127=64:79", "112:127=32:47"];

#[derive(Default, Clone)]
pub(super) struct Body {
    pub(super) properties: Properties,
    pub(super) states: Vec<State>,
    pub(super) labels: FxHashMap<Name, Target>,
    /// Why it could not be read, with the file and line.
    pub(super) flaw: Option<String>,
}

/// `None` is inherited.
#[derive(Default, Clone)]
pub(super) struct Properties {
    /// `Skip_Super`: only states are inherited.
    pub(super) resets: bool,
    set: ActorFlags,
    cleared: ActorFlags,
    pub(super) category: Option<ThingCategory>,
    pub(super) health: Option<f64>,
    pub(super) radius: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) gravity: Option<f64>,
    pub(super) x_scale: Option<f64>,
    pub(super) y_scale: Option<f64>,
    pub(super) alpha: Option<f64>,
    pub(super) style: Option<ActorStyle>,
    pub(super) fill: Option<[u8; 3]>,
    pub(super) translation: Option<Vec<String>>,
    pub(super) light: Option<LightKind>,
    pub(super) args: Option<[i32; 5]>,
    /// Each with its weight. A `RandomSpawner` turns into one of them.
    pub(super) drops: Vec<(Name, f64)>,
}

impl Properties {
    pub(super) fn flag(&mut self, flags: ActorFlags, is_set: bool) {
        self.set.set(flags, is_set);
        self.cleared.set(flags, !is_set);
    }

    /// Whether [`Self::set_number`] knows a property, in upper case.
    pub(super) fn is_number(key: &str) -> bool {
        matches!(key, "HEALTH" | "RADIUS" | "HEIGHT" | "GRAVITY" | "ALPHA" | "SCALE" | "XSCALE" | "YSCALE")
    }

    pub(super) fn set_number(&mut self, key: &str, number: f64) {
        let number = Some(number.clamp(-limits::COORDINATE, limits::COORDINATE));
        match key {
            "HEALTH" => self.health = number,
            "RADIUS" => self.radius = number,
            "HEIGHT" => self.height = number,
            "GRAVITY" => self.gravity = number,
            "ALPHA" => self.alpha = number,
            "XSCALE" => self.x_scale = number,
            "YSCALE" => self.y_scale = number,
            "SCALE" => [self.x_scale, self.y_scale] = [number; 2],
            _ => {}
        }
    }

    /// The timing comes from each thing that is placed.
    pub(super) fn set_light(&mut self, kind: &str) {
        self.light = Some(match Name::new(kind).as_str() {
            "PULSE" => LightKind::Pulse { tics: 0.0 },
            "FLICKER" => LightKind::Flicker { chance: 0.0 },
            "RANDOMFLICKER" => LightKind::RandomFlicker { tics: 0.0 },
            "SECTOR" => LightKind::Sector { size_per_level: 1.0 },
            _ => LightKind::Steady,
        });
    }

    pub(super) fn set_player_colour(&mut self, index: usize) {
        self.translation = PLAYER_COLOURS.get(index).map(|range| vec![(*range).into()]);
    }

    pub(super) fn apply_to(&self, actor: &mut ActorDef) {
        if self.resets {
            *actor = ActorDef::default();
        }
        actor.flags = (actor.flags - self.cleared) | self.set;
        actor.category = self.category.unwrap_or(actor.category);
        actor.health = self.health.map_or(actor.health, |health| health as i32);
        actor.radius = self.radius.unwrap_or(actor.radius).max(0.0);
        actor.height = self.height.unwrap_or(actor.height).max(0.0);
        actor.gravity = self.gravity.unwrap_or(actor.gravity);
        actor.scale.x = self.x_scale.unwrap_or(actor.scale.x);
        actor.scale.y = self.y_scale.unwrap_or(actor.scale.y);
        actor.alpha = self.alpha.unwrap_or(actor.alpha).clamp(0.0, 1.0);
        actor.style = self.style.unwrap_or(actor.style);
        actor.fill = self.fill.unwrap_or(actor.fill);
        actor.light = self.light.or(actor.light);
        actor.args = self.args.or(actor.args);
        if let Some(translation) = &self.translation {
            actor.translation.clone_from(translation);
        }
    }
}

#[derive(Clone)]
pub(super) struct State {
    /// `None`, here and for the letter, keeps that of the state before.
    pub(super) sprite: Option<Name>,
    pub(super) letter: Option<char>,
    pub(super) tics: i32,
    pub(super) is_bright: bool,
    pub(super) lights: Arc<[Name]>,
    /// Its action runs even if the thing starts in it.
    pub(super) has_no_delay: bool,
    pub(super) action: Option<Action>,
    pub(super) next: Target,
}

impl State {
    pub(super) fn new(sprite: &str, letter: char, tics: i32, is_bright: bool) -> Self {
        Self {
            sprite: (!matches!(sprite, "####" | "----")).then(|| Name::new(sprite)),
            letter: (letter != '#' && sprite != "----").then(|| letter.to_ascii_uppercase()),
            tics,
            is_bright,
            lights: Arc::default(),
            has_no_delay: false,
            action: None,
            next: Target::Stop,
        }
    }
}

/// The actions whose outcome is certain, and decides what is seen.
#[derive(Clone)]
pub(super) enum Action {
    /// To the first of its labels.
    Jump(Target),
    /// So many states on.
    Skip(usize),
    Spawn(Name),
}

#[derive(Clone)]
pub(super) enum Target {
    Stop,
    /// An index into the states of the same class.
    State(usize),
    Label {
        scope: Scope,
        label: Name,
        offset: usize,
    },
}

/// The class in which the search for a label starts.
#[derive(Clone)]
pub(super) enum Scope {
    /// The one that names the label.
    Own,
    Parent,
    Class(Name),
    /// That of the thing, which may be a descendant.
    Thing,
}

impl Body {
    /// Adds a state that leads to the one added after it.
    pub(super) fn add_state(&mut self, state: State) {
        self.states.push(State { next: Target::State(self.states.len() + 1), ..state });
    }

    /// Adds states that follow each other under a label. After them comes the one at `loop_start`, or none.
    pub(super) fn add_sequence(&mut self, label: &str, states: impl Iterator<Item = State>, loop_start: Option<usize>) {
        let first = self.states.len();
        states.for_each(|state| self.add_state(state));
        let Some(last) = self.states[first..].last_mut() else {
            self.labels.insert(Name::new(label), Target::Stop);
            return;
        };
        last.next = loop_start.map_or(Target::Stop, |start| Target::State(first + start));
        self.labels.insert(Name::new(label), Target::State(first));
    }

    pub(super) fn add_animation(&mut self, label: &str, animation: &Animation) {
        let (loop_start, tics) = animation.timing();
        let states = animation.frames.iter().zip(tics).map(|(frame, tics)| {
            let (sprite, letter) = frame.sprite_and_letter();
            State::new(sprite, letter, tics, frame.is_bright)
        });
        self.add_sequence(label, states, loop_start);
    }
}
