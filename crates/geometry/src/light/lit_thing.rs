//! The light on a thing. It is the same from whichever side the thing is seen.

use glam::{DVec2, DVec3, Vec3, Vec4};
use wadscope_wad::ThingId;

use super::{
    falloff::{self, ConeEdge},
    source::Source,
};
use crate::{
    model::PointLight,
    world::{Billboard, World},
};

/// A thing is lit at these shares of its height. Each is shaded as a card would be that faces the light.
const SAMPLE_HEIGHTS: [f64; 2] = [0.3, 0.7];
const CARD_SHARE_OF_HEIGHT: f64 = 0.4;
const CARD_WIDTH: f64 = 12.0;

/// All that its light depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct LitThing {
    pub(super) thing: ThingId,
    foot: DVec3,
    height: f64,
}

impl LitThing {
    pub(super) fn of(billboard: &Billboard) -> Self {
        Self { thing: billboard.thing, foot: billboard.foot, height: billboard.size.y.max(1.0) }
    }

    /// The points that are lit, from the lower to the upper.
    pub(super) fn samples(&self) -> [DVec3; 2] {
        SAMPLE_HEIGHTS.map(|share| self.foot + DVec3::Z * self.height * share)
    }

    pub(super) fn light_at(&self, sample: DVec3, source: &Source, world: &World) -> Vec3 {
        let from_light = sample - source.position;
        let occluders = source.occluders(world);
        let size = DVec2::new(CARD_WIDTH, self.height * CARD_SHARE_OF_HEIGHT);
        let sideways = (from_light.truncate().perp().normalize_or(DVec2::X) * size.x / 2.0).extend(0.0);
        let upward = DVec3::Z * size.y / 2.0;
        let card = [-sideways - upward, sideways - upward, sideways + upward, upward - sideways];
        let mut lit_area = 0.0;
        occluders.cut(card.iter().map(|corner| from_light + *corner).collect(), |piece| lit_area += area(piece));

        let distance_squared = Vec4::splat(from_light.length_squared() as f32);
        let unshaded = |light: &PointLight| {
            let in_beam = light.cone.map_or(Vec4::ONE, |cone| {
                ConeEdge::of(&cone).share(Vec4::splat(cone.direction.dot(from_light.normalize_or_zero()) as f32))
            });
            let radius = light.radius.min(occluders.reach);
            light.colour * (falloff::by_distance(distance_squared, radius.powi(-2) as f32) * in_beam).x
        };
        let falls_on_it =
            |light: &&PointLight| light.radius > 0.0 && light.lights_things && light.spared_thing != Some(self.thing);
        let total: Vec3 = source.lights.iter().filter(falls_on_it).map(unshaded).sum();
        total * (lit_area / size.element_product()) as f32
    }
}

fn area(corners: &[DVec3]) -> f64 {
    let fan = corners[1..].array_windows().map(|[from, to]| (*from - corners[0]).cross(*to - corners[0]));
    fan.sum::<DVec3>().length() / 2.0
}
