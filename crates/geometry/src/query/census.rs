//! What a single player finds in a map.

use wadscope_wad::{ActorFlags, ThingCategory};

use crate::{
    specials::zdoom,
    world::{Mode, ThingFilter, World},
};

/// The things of one skill.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    pub monsters: usize,
    /// Of all the monsters together.
    pub health: i64,
    pub weapons: usize,
    pub keys: usize,
    /// All else that is picked up.
    pub items: usize,
}

impl Census {
    /// `skill` is from 1 to 5.
    pub fn of(world: &World, skill: u8) -> Self {
        let things = world.things();
        let filter = ThingFilter { skill: Some(skill), mode: Some(Mode::Single) };
        let present = world.map().things.ids().filter(|thing| things.is_admitted(*thing, filter));
        let mut census = Self::default();
        for actor in present.filter_map(|thing| things.definition(thing)) {
            match actor.category {
                category if category == ThingCategory::Monster || actor.flags.contains(ActorFlags::COUNTKILL) => {
                    census.monsters += 1;
                    census.health += i64::from(actor.health);
                }
                ThingCategory::Weapon => census.weapons += 1,
                ThingCategory::Key => census.keys += 1,
                ThingCategory::Item => census.items += 1,
                _ => {}
            }
        }
        census
    }
}

/// Secret sectors, and ZDoom's secret triggers.
pub fn secrets(world: &World) -> usize {
    let map = world.map();
    let sectors = map.sectors.iter().filter(|sector| world.rules().specials.is_secret(sector));
    sectors.count() + map.things.iter().filter(|thing| thing.kind == zdoom::thing::SECRET_TRIGGER).count()
}
