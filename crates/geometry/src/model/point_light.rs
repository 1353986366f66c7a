//! A point light, with all that a game can say about it.

use glam::{DVec3, Vec3};
use wadscope_wad::ThingId;

use super::Light;

/// A light that shines from a point, and fades to nothing at its radius.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PointLight {
    pub position: DVec3,
    pub radius: f64,
    /// The most that its radius ever is. Its shadows are worked out that far, and kept while it pulses or flickers.
    pub largest_radius: f64,
    /// A negative channel takes light away.
    pub colour: Vec3,
    /// Makes it a spot light.
    pub cone: Option<Cone>,
    /// It is weaker on a surface that it meets at a slant.
    pub is_attenuated: bool,
    /// Without shadows it shines into every sector that an opening within its radius leads to.
    pub casts_shadows: bool,
    pub lights_surfaces: bool,
    pub lights_things: bool,
    /// A thing that it does not light: the one that carries it.
    pub spared_thing: Option<ThingId>,
    /// The thing that it is or that carries it. It is absent from the skills and modes that lack that thing.
    pub carrier: Option<ThingId>,
}

impl PointLight {
    /// It shines every way, on everything, and casts shadows.
    pub fn new(position: DVec3, radius: f64, colour: Vec3) -> Self {
        Self {
            position,
            radius,
            largest_radius: radius,
            colour,
            cone: None,
            is_attenuated: true,
            casts_shadows: true,
            lights_surfaces: true,
            lights_things: true,
            spared_thing: None,
            carrier: None,
        }
    }
}

impl From<Light> for PointLight {
    fn from(light: Light) -> Self {
        Self::new(light.position, light.radius, light.colour)
    }
}

/// The beam of a spot light. Its angles are measured from its axis.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cone {
    /// Of unit length.
    pub direction: DVec3,
    /// Within this the light is at its full strength.
    pub inner_degrees: f64,
    /// Beyond this there is none.
    pub outer_degrees: f64,
}
