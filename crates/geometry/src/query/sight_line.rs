//! A ray, followed through the portals that it meets.

use glam::{DAffine3, DVec3};
use wadscope_wad::PlaneKind;

use super::{Hit, Picker, PortalView};
use crate::{
    math::Ray,
    model::{PortalId, PortalKind, Surface},
};

/// A leg starts this far past its portal, so that it does not meet the back of the line that it comes out of.
const PAST_PORTAL: f64 = 1.0 / 64.0;

/// One straight part of a line of sight.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Leg<'a> {
    /// The portal that it comes out of, and the surface at which the leg before went in.
    pub through: Option<(PortalKind, &'a Surface)>,
    /// From the camera's space to this leg's.
    pub transform: DAffine3,
    pub ray: Ray,
    pub hit: Option<Hit<'a>>,
}

impl<'a> Picker<'a> {
    /// The legs of a ray from the eye, as far as the picture follows it: through each kind of portal that `opens`, to
    /// the first other surface that is `shown`.
    pub fn sight_line(
        &self,
        ray: Ray,
        opens: impl Fn(PortalKind) -> bool,
        shown: impl Fn(&Surface) -> bool,
    ) -> Vec<Leg<'a>> {
        let world = self.world();
        let eye = ray.origin;
        let mut legs = Vec::new();
        let mut skyboxes: Vec<PortalId> = Vec::new();
        let mut leg = Leg { through: None, transform: DAffine3::IDENTITY, ray, hit: self.surface(&ray, &shown) };
        loop {
            legs.push(leg);
            let Some(Hit { surface, distance }) = leg.hit else { return legs };
            let portal = world.model.portal_of(surface).filter(|portal| !skyboxes.contains(portal));
            let Some(portal) = portal.filter(|_| legs.len() <= PortalView::DEEPEST) else { return legs };
            let kind = world.model.portal_kind(portal);
            if !opens(kind) {
                return legs;
            }
            let through = Some((kind, surface));
            let leg_eye = leg.transform.transform_point3(eye);
            let Some(transform) = world.portal_transform(portal, surface, leg_eye) else {
                leg = Leg { through, hit: self.endless_flat(surface, &leg.ray, leg_eye), ..leg };
                continue;
            };
            let start = if kind == PortalKind::Skybox { leg_eye } else { leg.ray.at(distance + PAST_PORTAL) };
            skyboxes.extend((kind == PortalKind::Skybox).then_some(portal));
            let ray = Ray { origin: start, direction: leg.ray.direction }.transformed(transform);
            leg = Leg { through, transform: transform * leg.transform, ray, hit: self.surface(&ray, &shown) };
        }
    }

    fn endless_flat(&self, opening: &Surface, ray: &Ray, eye: DVec3) -> Option<Hit<'a>> {
        let kind = if ray.direction.z < 0.0 { PlaneKind::Floor } else { PlaneKind::Ceiling };
        let endless = self.world().endless_flat(opening, kind, eye)?;
        Some(Hit { surface: endless.flat, distance: ((endless.height - ray.origin.z) / ray.direction.z).abs() })
    }
}
