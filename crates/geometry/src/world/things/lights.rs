//! The lights that things are, and those that GLDEFS gives them to carry.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3};
use wadscope_wad::{LightDef, LightFlags, LightKind, ThingId};

use super::{Things, billboard::orientation, noise};
use crate::model::{Cone, PointLight};

/// A light reaches twice its stated size.
const RADIUS_PER_SIZE: f64 = 2.0;
const LARGEST_SECTOR_SIZE: f64 = 255.0;
/// A light in the plane of a flat would light none of it, so the game keeps it this far away.
const CLEARANCE: f64 = 5.0;
const STRENGTH: f32 = 0.6;

impl<'a> Things<'a> {
    pub(crate) fn lights(self) -> impl Iterator<Item = PointLight> + use<'a> {
        self.index.lit.iter().filter(move |id| !self.is_removed(**id)).flat_map(move |&id| {
            let kind = self.kind(id);
            let own = LightDef::of_thing(&kind.actor, &self.model.map.things[id]);
            let carried =
                self.frame(id, kind).into_iter().flat_map(move |index| kind.frames[index].lights.iter().copied());
            own.into_iter().chain(carried).filter_map(move |light| self.light(id, &light))
        })
    }

    fn light(&self, id: ThingId, light: &LightDef) -> Option<PointLight> {
        let thing = &self.model.map.things[id];
        let sector = self.sector(id)?;
        let level = self.model.map.sectors[sector].light;
        let tic = self.age(id);
        let smaller = light.size.min(light.other_size);
        let larger = light.size.max(light.other_size);
        let between = |share: f64| light.size + (light.other_size - light.size) * share;
        let (size, largest) = match light.kind {
            LightKind::Pulse { tics } if tics > 0.0 => {
                (between(0.5 - (TAU * f64::from(tic) / tics).sin() / 2.0), larger)
            }
            LightKind::Flicker { chance } => (if noise((id, tic)) < chance { smaller } else { larger }, larger),
            LightKind::RandomFlicker { tics } => (between(noise((id, tic / (tics as u32).saturating_add(1)))), larger),
            LightKind::Sector { size_per_level } => {
                ((size_per_level * f64::from(level)).min(LARGEST_SECTOR_SIZE), LARGEST_SECTOR_SIZE)
            }
            _ => (light.size, light.size),
        };
        let facing = DVec2::from_angle(f64::from(thing.angle).to_radians());
        let position = self.position(id) + facing.rotate(light.offset.truncate()).extend(light.offset.z);
        let [floor, ceiling] = self.model.heights_at(sector, thing.position);
        let position = position.with_z(position.z.min(ceiling - CLEARANCE).max(floor + CLEARANCE));
        let has = |flag| light.flags.intersects(flag);
        let sign = if has(LightFlags::SUBTRACTIVE) { -1.0 } else { 1.0 };
        let colour = light.colour * light.intensity * STRENGTH * sign;
        (size > 0.0 && colour != Vec3::ZERO).then(|| PointLight {
            largest_radius: RADIUS_PER_SIZE * largest,
            cone: light.spot.map(|[inner_degrees, outer_degrees]| Cone {
                direction: orientation(thing, [true; 2]) * DVec3::X,
                inner_degrees,
                outer_degrees,
            }),
            is_attenuated: has(LightFlags::ATTENUATE),
            casts_shadows: !has(LightFlags::NO_SHADOW_MAP),
            lights_surfaces: !has(LightFlags::DONT_LIGHT_MAP),
            lights_things: !has(LightFlags::DONT_LIGHT_ACTORS | LightFlags::DONT_LIGHT_OTHERS),
            spared_thing: has(LightFlags::DONT_LIGHT_SELF).then_some(id),
            carrier: Some(id),
            ..PointLight::new(position, RADIUS_PER_SIZE * size, colour)
        })
    }
}
