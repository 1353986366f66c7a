//! Where a teleporter takes the walker, or the camera.

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, LineId, PlaneKind};

use super::Activator;
use crate::{
    math::polygon::{facing, nearest_on_segment, turn},
    model::Model,
    query::{Viewpoint, teleport_destination},
    specials::{Arrival, Heading, Teleport},
    world::World,
};

/// A line teleporter leaves a body at least this far from its exit, so that it is clearly on one side.
const CLEARANCE: f64 = 0.125;

/// One teleport, worked out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Jump {
    pub(super) feet: Feet,
    /// Degrees anticlockwise, for the view and the velocity.
    pub(super) turn: f64,
    /// The view takes this angle instead of turning.
    pub(super) yaw: Option<f64>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Feet {
    At(DVec3),
    MovedBy(DVec3),
}

impl Jump {
    /// `feet` are the walker's, if there is one.
    pub(super) fn new(world: &World, teleport: Teleport, by: Activator, feet: Option<DVec3>) -> Option<Self> {
        let model = &world.model;
        let floor_at = |at: DVec2| {
            model.layout.standing_sector_at(at).map(|sector| model.plane(sector, PlaneKind::Floor).height_at(at))
        };
        let over_floor =
            feet.filter(|_| teleport.keeps_height).and_then(|feet| Some(feet.z - floor_at(feet.truncate())?));
        let landing = |at: DVec2| Some(Feet::At(at.extend(floor_at(at)? + over_floor.unwrap_or(0.0))));
        match teleport.to {
            Arrival::Offset(offset) => Some(Self { feet: Feet::MovedBy(offset.as_dvec3()), turn: 0.0, yaw: None }),
            // The back of a line does nothing, so that a player can step off a pad.
            _ if by.face == Face::Back => None,
            Arrival::Line { id, is_reversed } => {
                let (at, turn) = through_lines(model, by.line?, id, is_reversed, feet.map(DVec3::truncate))?;
                Some(Self { feet: landing(at)?, turn, yaw: None })
            }
            Arrival::Thing { id, sector_tag } => {
                let thing = teleport_destination(world, id, sector_tag)?;
                let position = world.things().position(thing);
                let yaw = f64::from(model.map.things[thing].angle);
                let inward = |line| (-facing(model.line_ends(line, Face::Front))).to_angle().to_degrees();
                let squarely = by.line.map_or(0.0, |line| yaw - inward(line));
                let turn = match teleport.heading {
                    Heading::OfDestination | Heading::Kept => 0.0,
                    Heading::Relative => squarely,
                    Heading::AsInBoom => -squarely,
                };
                let feet = if teleport.keeps_height { landing(position.truncate())? } else { Feet::At(position) };
                Some(Self { feet, turn, yaw: (teleport.heading == Heading::OfDestination).then_some(yaw) })
            }
        }
    }

    pub(super) fn feet_from(self, from: DVec3) -> DVec3 {
        match self.feet {
            Feet::At(feet) => feet,
            Feet::MovedBy(offset) => from + offset,
        }
    }

    pub(super) fn carry(self, viewpoint: &mut Viewpoint, eye_height: f64) {
        let lift = DVec3::Z * eye_height;
        viewpoint.eye = self.feet_from(viewpoint.eye - lift) + lift;
        viewpoint.yaw = self.yaw.unwrap_or(viewpoint.yaw + self.turn).rem_euclid(360.0);
    }
}

/// Where a point just behind `entry` comes out of the other line with `id`, and the degrees that it turns by.
fn through_lines(model: &Model, entry: LineId, id: i32, is_reversed: bool, at: Option<DVec2>) -> Option<(DVec2, f64)> {
    let is_exit = |line: &&LineId| **line != entry && model.map.lines[**line].is_two_sided();
    let exit = *model.effects.tags.lines(id).iter().find(is_exit)?;
    let from = model.line_ends(entry, Face::Front);
    let to = model.line_ends(exit, if is_reversed { Face::Front } else { Face::Back });
    let length = from[0].distance(from[1]).max(f64::MIN_POSITIVE);
    let at = at.unwrap_or(from[0].midpoint(from[1]));
    let along = nearest_on_segment(from, at).distance(from[0]) / length;
    let behind = (turn(from, at) / length).max(CLEARANCE);
    let degrees = ((to[1] - to[0]).to_angle() - (from[1] - from[0]).to_angle()).to_degrees();
    Some((to[0].lerp(to[1], along) - facing(to) * behind, degrees))
}
