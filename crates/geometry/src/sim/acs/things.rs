//! What scripts do to things. No monster moves or dies here, so a script that waits for a death waits for ever.

use glam::DVec3;
use wadscope_wad::{
    ActorStyle, Name, RenderStyle, Thing, ThingId, Value,
    acs::{Answer, Arguments, Builtin, spawn_class},
};

use super::{AcsEngine, COST_OF_A_CHANGE};
use crate::{
    sim::Activator,
    specials::{acs::*, units::DEGREES_PER_BYTE},
};

/// Of finding a thing's sectors.
const COST_OF_PLACING: usize = 8 * COST_OF_A_CHANGE;
/// So many things are looked at for the cost of one instruction.
pub(super) const THINGS_PER_STEP: usize = 16;

/// The numbers of `SetActorProperty`.
pub(super) mod property {
    pub(in crate::sim::acs) const HEALTH: i32 = 0;
    pub(in crate::sim::acs) const ALPHA: i32 = 3;
    pub(in crate::sim::acs) const RENDER_STYLE: i32 = 4;
    pub(in crate::sim::acs) const SCALE_X: i32 = 29;
    pub(in crate::sim::acs) const SCALE_Y: i32 = 30;
}

fn style_numbered(number: i32) -> Option<ActorStyle> {
    const STYLES: [(i32, ActorStyle); 7] = [
        (0, ActorStyle::Hidden),
        (1, ActorStyle::Normal),
        (2, ActorStyle::Fuzzy),
        (5, ActorStyle::Stencil(None)),
        (64, ActorStyle::Blended(RenderStyle::Translucent)),
        (65, ActorStyle::Blended(RenderStyle::Add)),
        (66, ActorStyle::Shaded(RenderStyle::Translucent)),
    ];
    STYLES.into_iter().find(|(own, _)| *own == number).map(|(_, style)| style)
}

fn degrees_of_byte(angle: i32) -> i32 {
    (f64::from(angle as u8) * DEGREES_PER_BYTE).round() as i32
}

impl AcsEngine<'_> {
    /// Id 0 is whoever started the script.
    pub(super) fn things(&mut self, id: i32, activator: Activator) -> Vec<ThingId> {
        if id == 0 {
            return Vec::from_iter(activator.thing);
        }
        self.things_where(|thing| thing.id == id)
    }

    pub(super) fn things_where(&mut self, is_wanted: impl Fn(&Thing) -> bool) -> Vec<ThingId> {
        let all = &self.world.map().things;
        let wanted = all.entries().filter(|(_, thing)| is_wanted(thing)).map(|(id, _)| id);
        let found: Vec<_> = wanted.filter(|id| self.world.things().is_admitted(*id, self.filter)).collect();
        self.cost += all.len() / THINGS_PER_STEP + found.len();
        found
    }

    pub(super) fn thing_special(&mut self, number: i32, args: [i32; 5], activator: Activator) -> Option<bool> {
        what_it_changes(number).filter(|(subject, _)| *subject == Subject::Things)?;
        let [id, first, second, third, fourth] = args;
        let things = self.things(id, activator);
        self.cost += things.len() * COST_OF_PLACING;
        match number {
            THING_ACTIVATE | THING_DEACTIVATE => {
                things.iter().for_each(|thing| self.world.set_thing_dormant(*thing, number == THING_DEACTIVATE));
            }
            THING_REMOVE => things.iter().for_each(|thing| self.world.remove_thing(*thing)),
            THING_CHANGE_TID => self.change(&things, |thing| thing.id = first),
            THING_SET_SPECIAL => self.change(&things, |thing| {
                thing.special = first;
                thing.args[..3].copy_from_slice(&[second, third, fourth]);
            }),
            THING_MOVE => {
                let spot = self.things(first, activator).first().map(|spot| self.world.things().position(*spot));
                spot.into_iter().for_each(|spot| self.put(&things[..things.len().min(1)], spot));
            }
            _ => {
                let class = Name::new(spawn_class(self.world.map().game, first).unwrap_or_default());
                let angle = (number != THING_SPAWN_FACING).then(|| degrees_of_byte(second));
                return Some(self.spawn_at_spots(&class, &things, third, angle) > 0);
            }
        }
        Some(!things.is_empty())
    }

    pub(super) fn thing_builtin(
        &mut self,
        builtin: Builtin,
        args: Arguments,
        activator: &mut Activator,
    ) -> Option<Answer> {
        use Builtin::*;
        let point = || DVec3::new(args.fixed(1), args.fixed(2), args.fixed(3));
        match builtin {
            Spawn | SpawnForced => {
                let angle = degrees_of_byte(args.integer(5));
                return Some(self.spawn(&args.name(0), point(), args.integer(4), angle).into());
            }
            SpawnSpot | SpawnSpotForced | SpawnSpotFacing | SpawnSpotFacingForced => {
                let angle = matches!(builtin, SpawnSpot | SpawnSpotForced).then(|| degrees_of_byte(args.integer(3)));
                let spots = self.things(args.integer(1), *activator);
                return Some((self.spawn_at_spots(&args.name(0), &spots, args.integer(2), angle) as i32).into());
            }
            SetActivator | SetCameraToTexture | SetActorPosition | SetActorAngle | ChangeActorAngle | SetActorPitch
            | ChangeActorPitch | SetThingSpecial | SetActorProperty => {}
            _ => return None,
        }
        let things = self.things(args.integer(0), *activator);
        let first = things.first().copied();
        let degrees = args.fixed(1) * 360.0;
        match builtin {
            SetActivator => *activator = Activator { thing: first, is_player: false, ..*activator },
            SetCameraToTexture => {
                if let Some(camera) = first {
                    self.simulation.point_camera(self.world, &args.name(1), camera, args.integer(2).into());
                }
            }
            SetActorPosition => self.put(first.as_slice(), point()),
            SetActorAngle | ChangeActorAngle => self.change(&things, |thing| thing.angle = degrees.round() as i32),
            SetActorPitch | ChangeActorPitch => {
                self.set_field(&things, "pitch", (degrees + 180.0).rem_euclid(360.0) - 180.0);
            }
            SetThingSpecial => self.change(&things, |thing| {
                thing.special = args.integer(1);
                thing.args = args.integers(2);
            }),
            _ => self.set_property(&things, args)?,
        }
        Some(first.is_some().into())
    }

    /// `None` for a property that does not show.
    fn set_property(&mut self, things: &[ThingId], args: Arguments) -> Option<()> {
        match args.integer(1) {
            property::ALPHA => self.set_field(things, "alpha", args.fixed(2).max(0.0)),
            property::RENDER_STYLE => {
                let style = style_numbered(args.integer(2))?;
                self.cost += things.len() * COST_OF_PLACING;
                things.iter().for_each(|thing| self.world.set_thing_style(*thing, style));
            }
            // The fields multiply the scale of the class, and the property replaces it.
            scale @ (property::SCALE_X | property::SCALE_Y) => {
                let axis = usize::from(scale == property::SCALE_Y);
                for thing in things {
                    let of_class = self.world.things().definition(*thing).map_or(1.0, |actor| actor.scale[axis]);
                    self.set_field(&[*thing], ["scalex", "scaley"][axis], args.fixed(2) / of_class);
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn change(&mut self, things: &[ThingId], change: impl Fn(&mut Thing)) {
        self.cost += things.len() * COST_OF_PLACING;
        things.iter().for_each(|thing| self.world.script_thing(*thing, &change));
    }

    fn set_field(&mut self, things: &[ThingId], key: &str, value: f64) {
        self.change(things, |thing| thing.fields.set(key, Value::Number(value)));
    }

    fn put(&mut self, things: &[ThingId], place: DVec3) {
        self.change(things, |thing| {
            thing.position = place.truncate();
            thing.height = place.z;
            thing.fields.set("absolutez", Value::Flag(true));
        });
    }

    /// Without an angle, each faces as its spot does. Returns how many there are.
    fn spawn_at_spots(&mut self, class: &Name, spots: &[ThingId], id: i32, angle: Option<i32>) -> usize {
        let spawn = |spot: &&ThingId| {
            let angle = angle.unwrap_or(self.world.map().things[**spot].angle);
            self.spawn(class, self.world.things().position(**spot), id, angle)
        };
        spots.iter().filter(spawn).count()
    }

    fn spawn(&mut self, class: &Name, place: DVec3, id: i32, angle: i32) -> bool {
        self.cost += COST_OF_PLACING;
        let mut thing = Thing::default();
        thing.position = place.truncate();
        thing.height = place.z;
        thing.id = id;
        thing.angle = angle;
        self.world.spawn_thing(class, thing).is_some()
    }
}
