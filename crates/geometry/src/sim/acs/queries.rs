//! What scripts ask. They are told of a game with one player, who stands where the walker does, or else at the start.

use glam::{DVec2, DVec3};
use wadscope_wad::{
    Face, Fields, Name, PlaneKind, ThingId,
    acs::{Answer, Arguments, Builtin, spawn_class},
};

use super::{
    AcsEngine,
    things::{THINGS_PER_STEP, property},
};
use crate::{query::Viewpoint, sim::Activator, world::Mode};

/// "Hurt me plenty".
const USUAL_SKILL: u8 = 3;
const PLAYER_HEALTH: i32 = 100;
/// `GetLevelInfo`'s number for the map's own.
const LEVEL_NUMBER: i32 = 2;
/// Where `UniqueTID` starts, if it is not told.
const FIRST_UNIQUE_ID: i32 = 1 << 20;

/// Where an actor is.
struct Stance {
    feet: DVec3,
    degrees: f64,
}

impl AcsEngine<'_> {
    pub(super) fn query(&mut self, builtin: Builtin, args: Arguments, activator: Activator) -> Option<Answer> {
        use Builtin::*;
        let first = args.integer(0);
        let mode = self.filter.mode.unwrap_or(Mode::Single);
        Some(match builtin {
            PlayerCount => 1.into(),
            PlayerInGame => (first == 0).into(),
            PlayerNumber => (i32::from(activator.is_player) - 1).into(),
            PlayerIsBot | IsNetworkGame => false.into(),
            PlayerHealth => PLAYER_HEALTH.into(),
            SinglePlayer => (mode == Mode::Single).into(),
            GameType => (mode as i32).into(),
            GameSkill => (i32::from(self.filter.skill.unwrap_or(USUAL_SKILL)) - 1).into(),
            GetLevelInfo if first == LEVEL_NUMBER => (self.world.info().number as i32).into(),
            LineSide => (activator.face as i32).into(),
            GetLineRowOffset => {
                let side = activator.line.and_then(|line| self.world.map().side(line, Face::Front));
                side.map_or(0, |side| side.offset.y as i32).into()
            }
            ActivatorTID => activator.thing.map_or(0, |thing| self.world.map().things[thing].id).into(),
            IsTIDUsed => (!self.things(first, activator).is_empty()).into(),
            UniqueTID => self.unused_id(if first == 0 { FIRST_UNIQUE_ID } else { first }).into(),
            ThingCount if first == 0 => self.count(None, args.integer(1)).into(),
            ThingCount => {
                let class = Name::new(spawn_class(self.world.map().game, first).unwrap_or_default());
                self.count(Some(&class), args.integer(1)).into()
            }
            ThingCountName => self.count(Some(&args.name(0)), args.integer(1)).into(),
            GetActorProperty if args.integer(1) == property::HEALTH => match self.things(first, activator).first() {
                Some(thing) => self.world.things().definition(*thing).map_or(0, |actor| actor.health).into(),
                None => (PLAYER_HEALTH * i32::from(first == 0 && activator.is_player)).into(),
            },
            GetActorX | GetActorY | GetActorZ | GetActorAngle | GetActorFloorZ | GetActorCeilingZ => {
                Answer::fixed(self.stance(first, activator).map_or(0.0, |stance| self.measure(builtin, &stance)))
            }
            GetSectorFloorZ | GetSectorCeilingZ => {
                let kind = if builtin == GetSectorFloorZ { PlaneKind::Floor } else { PlaneKind::Ceiling };
                let point = DVec2::from(args.integers(1).map(f64::from));
                let model = &self.world.model;
                let tagged = model.effects.tags.sectors(first).first().copied();
                let sector = if first == 0 { model.layout.sector_at(point) } else { tagged };
                Answer::fixed(sector.map_or(0.0, |sector| model.plane(sector, kind).height_at(point)))
            }
            GetSectorLightLevel => {
                let sector = self.world.model.effects.tags.sectors(first).first();
                sector.map_or(-1, |sector| self.world.appearance(self.simulation.tic).sector_light(*sector)).into()
            }
            GetLineUDMFInt | GetSectorUDMFInt | GetThingUDMFInt => (self.field(builtin, args, activator) as i32).into(),
            GetLineUDMFFixed | GetSectorUDMFFixed | GetThingUDMFFixed => {
                Answer::fixed(self.field(builtin, args, activator))
            }
            _ => return None,
        })
    }

    fn unused_id(&mut self, from: i32) -> i32 {
        let taken = self.things_where(|thing| thing.id >= from);
        let mut ids: Vec<_> = taken.into_iter().map(|thing| self.world.map().things[thing].id).collect();
        ids.sort_unstable();
        ids.into_iter().fold(from, |free, id| if id == free { free.saturating_add(1) } else { free })
    }

    /// With id 0, of the whole map.
    fn count(&mut self, class: Option<&Name>, id: i32) -> i32 {
        let things = self.things_where(|thing| id == 0 || thing.id == id);
        let is_of_class = |thing: &ThingId, class: &Name| {
            let actor = self.world.things().definition(*thing);
            let mut names = actor.into_iter().flat_map(|actor| actor.replaces.iter().chain([&actor.class]));
            names.any(|name| name.eq_ignore_ascii_case(class))
        };
        things.iter().filter(|thing| class.is_none_or(|class| is_of_class(thing, class))).count() as i32
    }

    fn stance(&mut self, id: i32, activator: Activator) -> Option<Stance> {
        if let Some(thing) = self.things(id, activator).first() {
            let degrees = self.world.map().things[*thing].angle.into();
            return Some(Stance { feet: self.world.things().position(*thing), degrees });
        }
        if id != 0 || !activator.is_player {
            return None;
        }
        self.cost += self.world.map().things.len() / THINGS_PER_STEP;
        let start = Viewpoint::at_start(self.world);
        let at_start = start.eye - DVec3::Z * self.world.rules().player.eye_height;
        Some(Stance {
            feet: self.simulation.walker.as_ref().map_or(at_start, |walker| walker.feet()),
            degrees: start.yaw,
        })
    }

    fn measure(&self, builtin: Builtin, Stance { feet, degrees }: &Stance) -> f64 {
        let model = &self.world.model;
        let height_of = |kind| {
            let sector = model.layout.sector_at(feet.truncate());
            sector.map_or(0.0, |sector| model.plane(sector, kind).height_at(feet.truncate()))
        };
        match builtin {
            Builtin::GetActorX => feet.x,
            Builtin::GetActorY => feet.y,
            Builtin::GetActorZ => feet.z,
            Builtin::GetActorFloorZ => height_of(PlaneKind::Floor),
            Builtin::GetActorCeilingZ => height_of(PlaneKind::Ceiling),
            _ => (degrees / 360.0).rem_euclid(1.0),
        }
    }

    fn field(&mut self, builtin: Builtin, args: Arguments, activator: Activator) -> f64 {
        let id = args.integer(0);
        let is_of_thing = matches!(builtin, Builtin::GetThingUDMFInt | Builtin::GetThingUDMFFixed);
        let thing = if is_of_thing { self.things(id, activator).first().copied() } else { None };
        let map = self.world.map();
        let tags = &self.world.model.effects.tags;
        let fields: Option<&Fields> = match builtin {
            Builtin::GetLineUDMFInt | Builtin::GetLineUDMFFixed => {
                let line = if id == 0 { activator.line } else { tags.lines(id).first().copied() };
                line.map(|line| &map.lines[line].fields)
            }
            _ if is_of_thing => thing.map(|thing| &map.things[thing].fields),
            _ => tags.sectors(id).first().map(|sector| &map.sectors[*sector].fields),
        };
        fields.and_then(|fields| fields.number(&args.name(1).to_ascii_lowercase())).unwrap_or(0.0)
    }
}
