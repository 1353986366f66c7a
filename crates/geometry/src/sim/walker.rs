//! A body of the game's size that walks the map under gravity.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId};

use super::{
    body::{Body, Contact, STEEPEST, TOLERANCE, Touched, crossings, extent, face_toward, lines_across},
    teleports::{Feet, Jump},
};
use crate::{
    model::{Model, Polyobject, Pose},
    query::first_crossing,
    specials::{Teleport, Touch},
    world::World,
};

/// Doom's thrust when walking and its friction, which settle at 8.3 units a tic.
const THRUST: f64 = 25.0 / 32.0;
const FRICTION: f64 = 0.906_25;
const RUNNING: f64 = 2.0;
const CONTROL_IN_AIR: f64 = 0.5;
const STOP_SPEED: f64 = 1.0 / 16.0;
const GRAVITY: f64 = 1.0;
const JUMP: f64 = 8.0;
/// No move is longer, so none can pass through a wall.
const STRIDE: f64 = 6.0;
/// A stride is pushed out of this many walls before it is given up.
const SLIDES: usize = 4;
/// How much a rise of 1 per unit adds to the effort of walking.
const CLIMBING_EFFORT: f64 = 1.0;
/// The same in water, with Risen3D's water dynamics.
const CLIMBING_EFFORT_IN_WATER: f64 = 0.35;
/// After a step up or down, the eyes keep this share of their lag from one tic to the next.
const EYE_LAG: f64 = 0.6;
const MOST_EYE_LAG_DOWNWARD: f64 = 8.0;
const EYE_CLEARANCE: f64 = 2.0;
/// How long a player cannot move after a teleport.
const STUNNED_TICS: u32 = 18;
/// Feet this near to a surface stand on it.
const STANDING_RANGE: f64 = 0.5;

/// What the user asks of the walker for one tic.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Controls {
    /// The way to go on the map; length 1 walks and 2 runs.
    pub push: DVec2,
    pub jump: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Walker {
    feet: DVec3,
    velocity: DVec3,
    sector: SectorId,
    is_grounded: bool,
    stunned_tics: u32,
    eye: DVec3,
    /// At the last tic.
    last_eye: DVec3,
}

impl Walker {
    /// Stands a body under `eye`, pushed clear of the walls. `None` in the void, or where it does not fit.
    pub fn new(world: &World, eye: DVec3) -> Option<Self> {
        let model = &world.model;
        let player = model.rules.player;
        let at = eye.truncate();
        let sector = model.layout.standing_sector_at(at)?;
        let wanted = (eye.z - player.eye_height).max(model.plane(sector, PlaneKind::Floor).height_at(at));
        let gap = Body { model, feet: wanted }.gap(sector, at);
        let feet = at.extend(wanted.min(gap.ceiling - player.height).max(gap.floor));
        let eye = feet + DVec3::Z * player.eye_height;
        let mut walker =
            Self { feet, velocity: DVec3::ZERO, sector, is_grounded: false, stunned_tics: 0, eye, last_eye: eye };
        walker.stride(model, DVec2::ZERO);
        (gap.height() >= player.height).then_some(walker)
    }

    pub fn feet(&self) -> DVec3 {
        self.feet
    }

    pub fn is_at_rest(&self) -> bool {
        self.is_grounded && self.stunned_tics == 0 && self.velocity == DVec3::ZERO && self.last_eye == self.eye
    }

    pub(super) fn sector(&self) -> SectorId {
        self.sector
    }

    pub(super) fn is_grounded(&self) -> bool {
        self.is_grounded
    }

    pub(super) fn eye(&self, fraction: f64) -> DVec3 {
        self.last_eye.lerp(self.eye, fraction)
    }

    fn body<'a>(&self, model: &'a Model) -> Body<'a> {
        Body { model, feet: self.feet.z }
    }

    /// Returns the lines with specials that it crossed or bumped into.
    pub(super) fn step(&mut self, model: &Model, controls: &Controls) -> Vec<Touched> {
        let controls = if self.stunned_tics > 0 { &Controls::default() } else { controls };
        self.stunned_tics = self.stunned_tics.saturating_sub(1);
        let control = if self.is_grounded { 1.0 } else { CONTROL_IN_AIR };
        let speed = self.velocity.truncate() + controls.push.clamp_length_max(RUNNING) * THRUST * control;
        let start = self.feet.truncate();
        let way = speed / (1.0 + self.climbing_effort(model, speed));
        let strides = (way.length() / STRIDE).ceil();
        let mut touched = Vec::new();
        for _ in 0..strides as usize {
            let from = self.feet.truncate();
            let body = self.body(model);
            let has_special = |contact: &Contact| model.map.lines[contact.line].special != 0;
            for contact in body.contacts(from + way / strides).into_iter().filter(has_special) {
                let bump = (contact.line, face_toward(model, contact.line, from), Touch::Bump);
                if body.is_blocked_by(contact, from) && !touched.contains(&bump) {
                    touched.push(bump);
                }
            }
            self.stride(model, way / strides);
            touched.extend(crossings(model, [from, self.feet.truncate()], Touch::Cross));
        }
        // What a wall took from the move, it takes from the speed.
        let speed = (speed + self.feet.truncate() - start - way) * FRICTION;
        self.velocity = (if speed.length() < STOP_SPEED { DVec2::ZERO } else { speed }).extend(self.velocity.z);
        self.fall(model, controls);
        touched
    }

    /// Returns whether there was a place to arrive at.
    pub(super) fn teleport(&mut self, model: &Model, jump: Jump, teleport: Teleport) -> bool {
        let feet = jump.feet_from(self.feet);
        let Some(sector) = model.layout.standing_sector_at(feet.truncate()) else { return false };
        let rotation = DVec2::from_angle(jump.turn.to_radians());
        let turned = |way: DVec3| rotation.rotate(way.truncate()).extend(way.z);
        // The last tic's eye comes along, so that the view does not sweep across the map.
        let last_stride = if teleport.keeps_speed { turned(self.eye - self.last_eye) } else { DVec3::ZERO };
        self.velocity = if teleport.keeps_speed { turned(self.velocity) } else { DVec3::ZERO };
        self.eye += feet - self.feet;
        self.last_eye = self.eye - last_stride;
        self.feet = feet;
        self.sector = sector;
        self.stunned_tics = if teleport.is_silent || teleport.keeps_speed { 0 } else { STUNNED_TICS };
        true
    }

    /// Moves to the other side of a portal that its eyes have just gone into, so that they are never out of place.
    pub(super) fn pass_portal(&mut self, world: &World) -> Option<Jump> {
        let portal = first_crossing(world, [self.last_eye, self.eye]).filter(|portal| portal.is_passable)?;
        let transform = portal.transform;
        let feet = transform.transform_point3(self.feet);
        self.sector = world.layout().standing_sector_at(feet.truncate())?;
        self.feet = feet;
        self.velocity = transform.transform_vector3(self.velocity);
        self.last_eye = transform.transform_point3(self.last_eye.lerp(self.eye, portal.share.midpoint(1.0)));
        self.eye = transform.transform_point3(self.eye);
        let turn = transform.transform_vector3(DVec3::X).truncate().to_angle().to_degrees();
        Some(Jump { feet: Feet::At(feet), turn, yaw: None })
    }

    /// Goes along with a polyobject that is about to take a new pose, if it stands on that.
    pub(super) fn ride(&mut self, model: &Model, object: &Polyobject, pose: Pose) {
        let at = self.feet.truncate();
        let is_underfoot = extent(model, object).is_some_and(|[_, top]| (top - self.feet.z).abs() < STANDING_RANGE);
        if is_underfoot && object.contains(&model.map, at) {
            let change = pose + object.pose * -1.0;
            let to = object.pivot() + change.slide + change.rotation().rotate(at - object.pivot());
            self.stride(model, to - at);
        }
    }

    /// Steps out of any wall that has moved into it.
    pub(super) fn make_way(&mut self, model: &Model) {
        self.stride(model, DVec2::ZERO);
    }

    /// The control sector of the solid 3D floor that it stands on.
    pub(super) fn floor_3d_underfoot(&self, model: &Model) -> Option<SectorId> {
        let controls = self.surroundings(model).into_iter().skip(1);
        controls.filter(|(_, is_touched)| *is_touched && self.is_grounded).map(|(control, _)| control).next()
    }

    /// Its sector, and then the control sectors of the 3D floors that it is on or in. Each comes with whether the
    /// feet touch its floor or top.
    pub(super) fn surroundings(&self, model: &Model) -> SmallVec<[(SectorId, bool); 4]> {
        let at = self.feet.truncate();
        let is_touched = |height: f64| (height - self.feet.z).abs() < STANDING_RANGE;
        let floors = model.floors_3d(self.sector).filter_map(|floor| {
            let [bottom, top] = model.floor_3d_planes(floor).map(|plane| plane.height_at(at));
            let is_inside = self.feet.z < top && self.feet.z + model.rules.player.height > bottom;
            (is_inside || is_touched(top)).then(|| (floor.control, is_touched(top)))
        });
        let own = (self.sector, is_touched(model.plane(self.sector, PlaneKind::Floor).height_at(at)));
        [own].into_iter().chain(floors).collect()
    }

    fn climbing_effort(&self, model: &Model, way: DVec2) -> f64 {
        let at = self.feet.truncate();
        let solids = model.floors_3d(self.sector).filter(|floor| floor.is_solid);
        let tops = solids.map(|floor| model.floor_3d_planes(floor)).map(|[_, top]| top);
        let mut grounds = tops.chain([model.plane(self.sector, PlaneKind::Floor)]);
        let Some(ground) = grounds.find(|plane| (plane.height_at(at) - self.feet.z).abs() < STANDING_RANGE) else {
            return 0.0;
        };
        let water =
            model.fake_plane(self.sector, PlaneKind::Floor).filter(|_| model.effects.risen3d.has_water_dynamics);
        let is_buoyed = water.is_some_and(|surface| surface.height_at(at) > self.feet.z);
        let effort = if is_buoyed { CLIMBING_EFFORT_IN_WATER } else { CLIMBING_EFFORT };
        ground.gradient().dot(way.normalize_or_zero()).max(0.0) * effort
    }

    fn fall(&mut self, model: &Model, controls: &Controls) {
        let player = model.rules.player;
        let space = self.body(model).free_space(self.sector, self.feet.truncate());
        let was_grounded = self.is_grounded;
        let jumps = was_grounded && controls.jump;
        self.velocity.z = if jumps { JUMP } else { (self.velocity.z - GRAVITY).max(-player.step) };
        // Going down a slope, a stair or a lift, the feet stay on it.
        let clinging_range = player.step / 2.0 + self.velocity.truncate().length() / 2.0;
        let clings = was_grounded && !jumps && self.feet.z - space.floor <= clinging_range;
        let unhindered = self.feet.z + self.velocity.z;
        self.feet.z = if clings { space.floor } else { unhindered.min(space.ceiling - player.height).max(space.floor) };
        self.is_grounded = self.feet.z == space.floor;
        if self.feet.z != unhindered || self.is_grounded {
            self.velocity.z = 0.0;
        }

        let highest_eye = space.ceiling - EYE_CLEARANCE;
        let settled_eye = (self.feet.z + player.eye_height).min(highest_eye);
        let most_lag = (highest_eye - settled_eye).clamp(0.0, MOST_EYE_LAG_DOWNWARD);
        let lag = ((self.eye.z - settled_eye) * EYE_LAG).clamp(-player.step, most_lag);
        let lags = self.is_grounded && was_grounded && lag.abs() >= 0.05;
        self.last_eye = self.eye;
        self.eye = self.feet.with_z(if lags { settled_eye + lag } else { settled_eye });
    }

    /// Moves by `way` and slides along what is in it, or stays if that leads nowhere.
    fn stride(&mut self, model: &Model, way: DVec2) {
        let player = model.rules.player;
        let body = self.body(model);
        let from = self.feet.truncate();
        let to = (0..SLIDES).fold(from + way, |to, _| to + body.way_out(to));
        let goes_deeper = body.way_out(to).length() > body.way_out(from).length();
        if goes_deeper || lines_across(model, [from, to]).any(|contact| body.is_blocked_by(contact, from)) {
            return;
        }
        let Some(sector) = model.layout.standing_sector_at(to) else { return };

        let space = body.free_space(sector, to);
        let fits = space.height() >= (player.height - TOLERANCE).min(body.free_space(self.sector, from).height());
        let floor = model.plane(sector, PlaneKind::Floor);
        let rise = floor.gradient().dot((to - from).normalize_or_zero());
        let is_too_steep = rise > STEEPEST && floor.height_at(to) > self.feet.z;
        if fits && !is_too_steep && space.floor - self.feet.z <= player.step + STRIDE * STEEPEST {
            self.feet = to.extend(self.feet.z.max(space.floor));
            self.sector = sector;
        }
    }

    /// Whether the body is in a sector that is about to lose more headroom than it can spare.
    pub(super) fn would_be_crushed(&self, model: &Model, sector: SectorId, loss: f64) -> bool {
        let body = self.body(model);
        let at = self.feet.truncate();
        let overhangs_sector = |contact: Contact| {
            model.map.lines[contact.line].facings().any(|(_, facing)| facing.sector == sector)
                && !body.is_blocked_by(contact, at)
        };
        (self.sector == sector || body.contacts(at).into_iter().any(overhangs_sector))
            && body.free_space(self.sector, at).height() - loss < model.rules.player.height
    }

    /// The lines within arm's length that a press reaches, nearest first, with the faces that it meets.
    pub(super) fn usable_lines(&self, model: &Model, heading: DVec2) -> Vec<(LineId, Face)> {
        let at = self.feet.truncate();
        let is_shut = |contact: Contact| {
            let gaps = self.body(model).gaps(contact);
            gaps.is_none_or(|[front, back]| front.ceiling.min(back.ceiling) <= front.floor.max(back.floor))
        };
        let mut met: Vec<_> = lines_across(model, [at, at + heading * model.rules.player.use_range]).collect();
        met.sort_by(|a, b| a.point.distance(at).total_cmp(&b.point.distance(at)));
        let mut usable = Vec::new();
        for contact in met {
            let triggers = model.rules.specials.triggers(&model.map.lines[contact.line]);
            let face = face_toward(model, contact.line, at);
            let answers = triggers.answers(Touch::Use, face);
            usable.extend(answers.then_some((contact.line, face)));
            if (answers && !triggers.passes_use) || is_shut(contact) {
                break;
            }
        }
        usable
    }
}
