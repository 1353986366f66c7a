//! A body of the game's size that walks the map under gravity.

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId};

use super::body::{Body, Contact, STEEPEST, TOLERANCE};
use crate::{
    math::{
        Rect,
        polygon::{crossing, turn},
    },
    model::Model,
    specials::Trigger,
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
const USE_RANGE: f64 = 64.0;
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
        let mut walker = Self { feet, velocity: DVec3::ZERO, sector, is_grounded: false, eye, last_eye: eye };
        walker.stride(model, DVec2::ZERO);
        (gap.height() >= player.height).then_some(walker)
    }

    pub fn feet(&self) -> DVec3 {
        self.feet
    }

    pub fn is_at_rest(&self) -> bool {
        self.is_grounded && self.velocity == DVec3::ZERO && self.last_eye == self.eye
    }

    pub(super) fn eye(&self, fraction: f64) -> DVec3 {
        self.last_eye.lerp(self.eye, fraction)
    }

    fn body<'a>(&self, model: &'a Model) -> Body<'a> {
        Body { model, feet: self.feet.z }
    }

    /// Returns the lines with specials that it crossed.
    pub(super) fn step(&mut self, model: &Model, controls: &Controls) -> Vec<LineId> {
        let control = if self.is_grounded { 1.0 } else { CONTROL_IN_AIR };
        let speed = self.velocity.truncate() + controls.push.clamp_length_max(RUNNING) * THRUST * control;
        let start = self.feet.truncate();
        let way = speed / (1.0 + self.climbing_effort(model, speed));
        let strides = (way.length() / STRIDE).ceil();
        let mut crossed = Vec::new();
        for _ in 0..strides as usize {
            let from = self.feet.truncate();
            self.stride(model, way / strides);
            let lines = lines_across(model, [from, self.feet.truncate()]).map(|contact| contact.line);
            crossed.extend(lines.filter(|line| model.map.lines[*line].special != 0));
        }
        // What a wall took from the move, it takes from the speed.
        let speed = (speed + self.feet.truncate() - start - way) * FRICTION;
        self.velocity = (if speed.length() < STOP_SPEED { DVec2::ZERO } else { speed }).extend(self.velocity.z);
        self.fall(model, controls);
        crossed
    }

    fn climbing_effort(&self, model: &Model, way: DVec2) -> f64 {
        let at = self.feet.truncate();
        let solids = model.floors_3d(self.sector).filter(|floor| floor.is_solid);
        let tops = solids.map(|floor| model.floor_3d_planes(floor)).map(|[_, top]| top);
        let mut grounds = tops.chain([model.plane(self.sector, PlaneKind::Floor)]);
        let Some(ground) = grounds.find(|plane| (plane.height_at(at) - self.feet.z).abs() < 0.5) else { return 0.0 };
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

    /// The first line with a special that is within arm's length and faces the body, with no wall before it.
    pub(super) fn usable_line(&self, model: &Model, heading: DVec2) -> Option<LineId> {
        let at = self.feet.truncate();
        let special = |line: LineId| model.map.lines[line].special;
        let is_walked =
            |line| model.rules.specials.action(special(line)).is_some_and(|action| action.trigger == Trigger::Walk);
        let is_shut = |contact: Contact| {
            let gaps = self.body(model).gaps(contact);
            gaps.is_none_or(|[front, back]| front.ceiling.min(back.ceiling) <= front.floor.max(back.floor))
        };
        let stops = |contact: &Contact| (special(contact.line) != 0 && !is_walked(contact.line)) || is_shut(*contact);
        let met = lines_across(model, [at, at + heading * USE_RANGE]).filter(stops);
        let line = met.min_by(|a, b| a.point.distance(at).total_cmp(&b.point.distance(at)))?.line;
        (special(line) != 0 && turn(model.map.ends(line, Face::Front), at) < 0.0).then_some(line)
    }
}

fn lines_across(model: &Model, path @ [from, to]: [DVec2; 2]) -> impl Iterator<Item = Contact> {
    model.layout.lines_in(Rect::around(path)).filter_map(move |line| {
        Some(Contact { line, point: from.lerp(to, crossing(path, model.map.ends(line, Face::Front))?) })
    })
}
