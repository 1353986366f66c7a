//! The things whose views are shown on camera textures.

use std::f64::consts::TAU;

use wadscope_wad::{Name, TextureId, ThingId, Usage};

use super::Simulation;
use crate::{
    query::Viewpoint,
    specials::{
        portals::thing::{AIMING_CAMERA, SECURITY_CAMERA},
        units::TICS_PER_OCTIC,
    },
    world::World,
};

const STEEPEST_PITCH: f64 = 89.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Camera {
    thing: ThingId,
    fov: f64,
}

/// What a camera texture shows at a moment.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct CameraFeed {
    pub viewpoint: Viewpoint,
    /// In degrees, from side to side.
    pub fov: f64,
}

impl Simulation {
    /// Has a camera texture show what a thing sees, until play is undone. Returns whether there is such a texture.
    pub fn point_camera(&mut self, world: &World, texture: &Name, thing: ThingId, fov: f64) -> bool {
        let texture = world.textures().id(Usage::Wall, texture).filter(|id| world.textures().is_camera(*id));
        self.cameras.extend(texture.map(|texture| (texture, Camera { thing, fov })));
        texture.is_some()
    }

    pub fn has_cameras(&self) -> bool {
        !self.cameras.is_empty()
    }

    pub fn camera_feed(&self, world: &World, texture: TextureId) -> Option<CameraFeed> {
        let Camera { thing: id, fov } = *self.cameras.get(&texture)?;
        let thing = world.map().things.get(id)?;
        let mut yaw = f64::from(thing.angle);
        let mut downward = thing.fields.number("pitch").unwrap_or(0.0);
        let [tilt, swing, period, ..] = thing.args;
        if [SECURITY_CAMERA, AIMING_CAMERA].contains(&thing.kind) {
            downward = f64::from(tilt as i8);
        }
        if thing.kind == SECURITY_CAMERA && period > 0 {
            let swings = f64::from(self.tic) / TICS_PER_OCTIC / f64::from(period);
            yaw += f64::from(swing) * (TAU * swings).sin();
        }
        let pitch = -downward.clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        Some(CameraFeed { viewpoint: Viewpoint { eye: world.viewpoint_of(id), yaw, pitch }, fov })
    }
}
