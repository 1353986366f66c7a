//! Things that are themselves lights. Their colours and sizes are in their arguments.

use glam::{DVec3, Vec3};

use super::{ActorDef, ActorFlags};
use crate::{LightDef, LightFlags, LightKind, Thing, parse_colour};

const LARGEST_SIZE: i32 = 4096;
const LARGEST_INTENSITY: f64 = 16.0;
/// A light that takes its size from its sector's light level states a factor, in eighths.
const SECTOR_SIZE_UNIT: f64 = 8.0;
/// Vavoom's lights state a quarter of their size, and twice their colour.
const VAVOOM_SIZE_UNIT: i32 = 4;
const VAVOOM_WHITE: i32 = 128;

/// Each flag of an actor, the UDMF field that also sets it, and what it does to its light.
const FLAGS: [(ActorFlags, &str, LightFlags); 6] = [
    (ActorFlags::SUBTRACTIVE, "", LightFlags::SUBTRACTIVE),
    (ActorFlags::ADDITIVE, "", LightFlags::ADDITIVE),
    (ActorFlags::ATTENUATE, "", LightFlags::ATTENUATE),
    (ActorFlags::NOSHADOWMAP, "light_noshadowmap", LightFlags::NO_SHADOW_MAP),
    (ActorFlags::DONTLIGHTACTORS, "light_dontlightactors", LightFlags::DONT_LIGHT_ACTORS),
    (ActorFlags::DONTLIGHTMAP, "light_dontlightmap", LightFlags::DONT_LIGHT_MAP),
];

impl LightDef {
    /// `None` unless the actor is one of ZDoom's dynamic lights.
    pub fn of_thing(actor: &ActorDef, thing: &Thing) -> Option<Self> {
        let kind = actor.light?;
        let args = actor.args.unwrap_or(thing.args);
        let is_spot = actor.flags.contains(ActorFlags::SPOT);
        let vavoom_size = args[0].saturating_mul(VAVOOM_SIZE_UNIT);
        let [red, green, blue, size, other_size] = match () {
            () if actor.is_a("VavoomLightWhite") => [VAVOOM_WHITE, VAVOOM_WHITE, VAVOOM_WHITE, vavoom_size, 0],
            () if actor.is_a("VavoomLightColor") => [args[1] / 2, args[2] / 2, args[3] / 2, vavoom_size, 0],
            () if is_spot => [args[0] >> 16 & 0xFF, args[0] >> 8 & 0xFF, args[0] & 0xFF, args[3], args[4]],
            () => args,
        };
        let named = thing.fields.text("arg0str").and_then(parse_colour).map(|colour| colour.map(i32::from));
        let colour = named.unwrap_or([red, green, blue]).map(|channel| channel.clamp(0, 255) as f32 / 255.0);
        let [size, other_size] = [size, other_size].map(|size| f64::from(size.clamp(0, LARGEST_SIZE)));
        // The thing's angle doubles as its timing.
        let angle = f64::from(thing.angle.rem_euclid(360));
        let is_set = |(flag, field, _): &(ActorFlags, &str, _)| actor.flags.contains(*flag) || thing.fields.flag(field);
        let alpha = thing.fields.number("alpha").filter(|alpha| *alpha >= 0.0).unwrap_or(actor.alpha);
        Some(Self {
            kind: match kind {
                LightKind::Steady => kind,
                LightKind::Pulse { .. } => LightKind::Pulse { tics: angle },
                LightKind::Flicker { .. } if size > other_size => LightKind::Flicker { chance: 1.0 - angle / 360.0 },
                LightKind::Flicker { .. } => LightKind::Flicker { chance: angle / 360.0 },
                LightKind::RandomFlicker { .. } => LightKind::RandomFlicker { tics: angle },
                LightKind::Sector { .. } if size == 0.0 => LightKind::Sector { size_per_level: 1.0 },
                LightKind::Sector { .. } => LightKind::Sector { size_per_level: size / SECTOR_SIZE_UNIT },
            },
            colour: Vec3::from(colour),
            intensity: alpha.min(LARGEST_INTENSITY) as f32,
            size,
            other_size,
            offset: DVec3::ZERO,
            spot: is_spot.then(|| [args[1], args[2]].map(|degrees| degrees.clamp(0, 180).into())),
            flags: FLAGS.into_iter().filter(is_set).map(|(.., flag)| flag).collect(),
        })
    }
}
