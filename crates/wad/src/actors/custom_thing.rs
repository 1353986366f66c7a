//! The gist of each thing that an SRB2 project defines in its SOC files. [`Actors`](super::Actors) has all of it.

use super::{ActorDef, ActorFlags, ActorFrame, Animation, srb2::Objects};
use crate::{Name, Stack};

/// A kind of thing that a project adds to its game.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CustomThing {
    pub kind: i32,
    pub name: String,
    /// The sprite and frame that it starts in, as in `RINGA`.
    pub sprite: Option<Name>,
    pub height: f64,
    pub hangs: bool,
    pub bright: bool,
}

impl CustomThing {
    /// In the order of their editor numbers.
    pub fn read_all(stack: &Stack) -> Vec<Self> {
        let objects = Objects::read(stack);
        let mut numbers: Vec<_> = objects.given_numbers().collect();
        numbers.sort_unstable();
        numbers.into_iter().filter_map(|number| Some(Self::new(number, objects.by_number(number)?))).collect()
    }

    fn new(kind: i32, actor: ActorDef) -> Self {
        let first_frame = actor.animation.frames.first();
        Self {
            kind,
            sprite: first_frame.and_then(|frame| frame.sprite.clone()),
            bright: first_frame.is_some_and(|frame| frame.is_bright),
            height: actor.height,
            hangs: actor.flags.contains(ActorFlags::SPAWNCEILING),
            name: actor.class,
        }
    }
}

impl From<&CustomThing> for ActorDef {
    fn from(thing: &CustomThing) -> Self {
        let frame = ActorFrame { sprite: thing.sprite.clone(), is_bright: thing.bright, ..ActorFrame::blank() };
        let mut actor = Self { class: thing.name.clone(), height: thing.height, ..Self::unplaced() };
        actor.flags.set(ActorFlags::SPAWNCEILING, thing.hangs);
        Self { animation: Animation::still(frame), ..actor }
    }
}
