//! A body of the game's size that walks the map: an upright cylinder under gravity.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;
use wadscope_wad::{Face, Game, LineFlags, LineId, PlaneKind, SectorId};

use crate::{
    Rect, World,
    polygon::{crossing, nearest_on_segment, turn},
};

const RADIUS: f64 = 16.0;
const STEP: f64 = 24.0;
/// Doom's thrust when walking and its friction, which settle at 8.3 units a tic.
const THRUST: f64 = 25.0 / 32.0;
const FRICTION: f64 = 0.906_25;
const GRAVITY: f64 = 1.0;
const JUMP: f64 = 8.0;
const REACH: f64 = 64.0;
/// No move is longer, so none can pass through a wall.
const STRIDE: f64 = 6.0;
/// The steepest rise per unit that can be climbed.
const STEEPEST: f64 = 2.0;
/// How much a rise of 1 per unit adds to the effort of walking: dry, and in water with Risen3D's water dynamics.
const CLIMBING_EFFORT: [f64; 2] = [1.0, 0.35];
/// A body exactly as wide as a gap fits through it.
const PLAY: f64 = 0.01;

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
    /// At the last tic, and at this one.
    eyes: [DVec3; 2],
}

/// A free height range.
#[derive(Debug, Clone, Copy)]
struct Gap {
    floor: f64,
    ceiling: f64,
}

fn body_height(world: &World) -> f64 {
    if world.map.game == Game::Srb2 { 48.0 } else { 56.0 }
}

/// The gap in a sector that feet at `feet` could step into, between its planes and its solid 3D floors.
fn gap(world: &World, sector: SectorId, at: DVec2, feet: f64) -> Gap {
    let [floor, ceiling] = PlaneKind::BOTH.map(|level| world.plane(sector, level).height_at(at));
    let mut gap = Gap { floor, ceiling };
    for slab in world.slabs(sector).filter(|slab| slab.is_solid) {
        match world.slab_planes(slab).map(|plane| plane.height_at(at)) {
            [_, top] if top <= feet + STEP => gap.floor = gap.floor.max(top),
            [bottom, _] => gap.ceiling = gap.ceiling.min(bottom),
        }
    }
    gap
}

impl Walker {
    /// Stands a body under `eye`, pushed clear of the walls. `None` in the void, or where it does not fit.
    pub fn new(world: &World, eye: DVec3) -> Option<Self> {
        let (at, sector) = (eye.truncate(), world.footing_at(eye.truncate())?);
        let feet = (eye.z - world.eye_height()).max(world.plane(sector, PlaneKind::Floor).height_at(at));
        let room = gap(world, sector, at, feet);
        let feet = at.extend(feet.min(room.ceiling - body_height(world)).max(room.floor));
        let mut walker = Self {
            feet,
            velocity: DVec3::ZERO,
            sector,
            is_grounded: false,
            eyes: [feet + DVec3::Z * world.eye_height(); 2],
        };
        walker.stride(world, DVec2::ZERO);
        (room.ceiling - room.floor >= body_height(world)).then_some(walker)
    }

    pub fn feet(&self) -> DVec3 {
        self.feet
    }

    pub fn is_at_rest(&self) -> bool {
        self.is_grounded && self.velocity == DVec3::ZERO && self.eyes[0] == self.eyes[1]
    }

    pub(super) fn eye(&self, fraction: f64) -> DVec3 {
        self.eyes[0].lerp(self.eyes[1], fraction)
    }

    /// Returns the lines that it crossed.
    pub(super) fn step(&mut self, world: &World, controls: &Controls) -> Vec<LineId> {
        let control = if self.is_grounded { 1.0 } else { 0.5 };
        let speed = self.velocity.truncate() + controls.push.clamp_length_max(2.0) * THRUST * control;
        let (start, way) = (self.feet.truncate(), speed / (1.0 + self.climbing_effort(world, speed)));
        let strides = (way.length() / STRIDE).ceil();
        let mut crossed = Vec::new();
        for _ in 0..strides as usize {
            let from = self.feet.truncate();
            self.stride(world, way / strides);
            let path = [from, self.feet.truncate()];
            let specials = world.lines_in(Rect::around(path)).filter(|line| world.map.lines[*line].special != 0);
            crossed.extend(specials.filter(|line| crossing(path, world.map.ends(*line, Face::Front)).is_some()));
        }
        // What a wall took from the move, it takes from the speed.
        let speed = (speed + self.feet.truncate() - start - way) * FRICTION;
        self.velocity = (if speed.length() < 1.0 / 16.0 { DVec2::ZERO } else { speed }).extend(self.velocity.z);
        self.fall(world, controls.jump);
        crossed
    }

    fn climbing_effort(&self, world: &World, way: DVec2) -> f64 {
        let at = self.feet.truncate();
        let tops = world.slabs(self.sector).filter(|slab| slab.is_solid).map(|slab| world.slab_planes(slab)[1]);
        let ground = tops
            .chain([world.plane(self.sector, PlaneKind::Floor)])
            .find(|plane| (plane.height_at(at) - self.feet.z).abs() < 0.5);
        let is_submerged =
            world.fake_plane(self.sector, PlaneKind::Floor).is_some_and(|fake| fake.height_at(at) > self.feet.z);
        let effort = CLIMBING_EFFORT[usize::from(is_submerged && world.scenery.risen3d.has_water_dynamics)];
        ground.map_or(0.0, |plane| plane.gradient().dot(way.normalize_or_zero()).max(0.0) * effort)
    }

    fn fall(&mut self, world: &World, jump: bool) {
        let room = self.room(world, self.sector, self.feet.truncate());
        let was_grounded = self.is_grounded;
        self.velocity.z = if was_grounded && jump { JUMP } else { (self.velocity.z - GRAVITY).max(-STEP) };
        // Going down a slope, a stair or a lift, the feet stay on it.
        let clings =
            was_grounded && !jump && self.feet.z - room.floor <= STEP / 2.0 + self.velocity.truncate().length() / 2.0;
        let free = self.feet.z + self.velocity.z;
        self.feet.z = if clings { room.floor } else { free.min(room.ceiling - body_height(world)).max(room.floor) };
        self.is_grounded = self.feet.z == room.floor;
        if self.feet.z != free || self.is_grounded {
            self.velocity.z = 0.0;
        }
        // The eyes follow a step up or down over a few tics.
        let eye = (self.feet.z + world.eye_height()).min(room.ceiling - 2.0);
        let lag = if self.is_grounded && was_grounded {
            ((self.eyes[1].z - eye) * 0.6).clamp(-STEP, (room.ceiling - 2.0 - eye).clamp(0.0, 8.0))
        } else {
            0.0
        };
        self.eyes = [self.eyes[1], self.feet.with_z(if lag.abs() < 0.05 { eye } else { eye + lag })];
    }

    /// The lines within the body's radius of `at`, each with its nearest point.
    fn touching(world: &World, at: DVec2) -> SmallVec<[(LineId, DVec2); 8]> {
        let in_place = world
            .lines_in(Rect::around([at]).grown(RADIUS))
            .filter(|line| world.scenery.line(*line).polyobject.is_none());
        let moved =
            world.scenery.polyobjects.iter().flat_map(|object| object.lines.iter().map(|line| (*line, object.shift)));
        let nearest = |(line, shift): (LineId, DVec2)| {
            (line, nearest_on_segment(world.map.ends(line, Face::Front).map(|end| end + shift), at))
        };
        in_place
            .map(|line| (line, DVec2::ZERO))
            .chain(moved)
            .map(nearest)
            .filter(|(_, point)| point.distance(at) < RADIUS - PLAY)
            .collect()
    }

    /// The gaps on both sides of a line, at a point on it.
    fn gaps(&self, world: &World, line: LineId, point: DVec2) -> Option<[Gap; 2]> {
        let [front, back] = Face::BOTH
            .map(|face| world.map.lines[line].sector(face).map(|sector| gap(world, sector, point, self.feet.z)));
        Some([front?, back?])
    }

    fn blocks(&self, world: &World, line: LineId, point: DVec2, at: DVec2) -> bool {
        if let Some(object) = world.scenery.line(line).polyobject {
            let body = world.scenery.polyobjects[object]
                .body
                .map(|body| PlaneKind::BOTH.map(|level| world.map.sectors[body].height(level)));
            return body.is_none_or(|[bottom, top]| top > self.feet.z && bottom < self.feet.z + body_height(world));
        }
        let data = &world.map.lines[line];
        let Some(mut gaps) = self.gaps(world, line, point) else { return data.facings().next().is_some() };
        if turn(world.map.ends(line, Face::Front), at) > 0.0 {
            gaps.reverse();
        }
        // On a slope, a step is measured from the floor at its own foot.
        let [near, far] = gaps;
        let feet = self.feet.z.max(near.floor.min(self.feet.z + RADIUS * STEEPEST));
        let is_too_low = far.ceiling - feet.max(far.floor) < body_height(world) - PLAY
            && (far.ceiling < near.ceiling || far.floor > near.floor);
        data.flags.contains(LineFlags::BLOCKING) || far.floor - feet > STEP + PLAY || is_too_low
    }

    /// The gap at `at`, narrowed by the steps that the body overhangs.
    fn room(&self, world: &World, sector: SectorId, at: DVec2) -> Gap {
        let mut room = gap(world, sector, at, self.feet.z);
        for (line, point) in
            Self::touching(world, at).into_iter().filter(|(line, point)| !self.blocks(world, *line, *point, at))
        {
            let Some([front, back]) =
                self.gaps(world, line, point).filter(|_| world.scenery.line(line).polyobject.is_none())
            else {
                continue;
            };
            if (front.floor - back.floor).abs() > PLAY && front.floor.max(back.floor) <= self.feet.z + STEP + PLAY {
                room.floor = room.floor.max(front.floor.max(back.floor));
            }
            if (front.ceiling - back.ceiling).abs() > PLAY {
                room.ceiling = room.ceiling.min(front.ceiling.min(back.ceiling));
            }
        }
        room
    }

    /// How deep the body at `at` is in the worst wall, and the way out of it.
    fn intrusion(&self, world: &World, at: DVec2) -> Option<DVec2> {
        let walls = Self::touching(world, at).into_iter().filter(|(line, point)| self.blocks(world, *line, *point, at));
        let nearest = walls.map(|(_, point)| point).min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))?;
        Some((at - nearest).try_normalize().unwrap_or(DVec2::X) * (RADIUS - at.distance(nearest)))
    }

    /// Moves by `way` and slides along what is in it, or stays if that leads nowhere.
    fn stride(&mut self, world: &World, way: DVec2) {
        let (from, depth) = (self.feet.truncate(), |at| self.intrusion(world, at).map_or(0.0, DVec2::length));
        let mut to = from + way;
        for _ in 0..4 {
            to += self.intrusion(world, to).unwrap_or_default();
        }
        let jumps_wall = |line: LineId| {
            let along = crossing([from, to], world.map.ends(line, Face::Front));
            along.is_some_and(|along| self.blocks(world, line, from.lerp(to, along), from))
        };
        let is_clear = depth(to) <= depth(from) && !world.lines_in(Rect::around([from, to])).any(jumps_wall);
        let Some(sector) = world.footing_at(to).filter(|_| is_clear) else { return };

        let (before, after) = (self.room(world, self.sector, from), self.room(world, sector, to));
        let fits = after.ceiling - after.floor >= (body_height(world) - PLAY).min(before.ceiling - before.floor);
        let rise = world.plane(sector, PlaneKind::Floor).gradient().dot((to - from).normalize_or_zero());
        let is_too_steep = rise > STEEPEST && world.plane(sector, PlaneKind::Floor).height_at(to) > self.feet.z;
        if fits && !is_too_steep && after.floor - self.feet.z <= STEP + STRIDE * STEEPEST {
            (self.feet, self.sector) = (to.extend(self.feet.z.max(after.floor)), sector);
        }
    }

    /// Whether the body is in a sector that is about to lose more headroom than it can spare.
    pub(super) fn would_be_crushed(&self, world: &World, sector: SectorId, loss: f64) -> bool {
        let at = self.feet.truncate();
        let overhangs = |(line, point): (LineId, DVec2)| {
            world.map.lines[line].facings().any(|(_, facing)| facing.sector == sector)
                && !self.blocks(world, line, point, at)
        };
        let room = self.room(world, self.sector, at);
        (self.sector == sector || Self::touching(world, at).into_iter().any(overhangs))
            && room.ceiling - room.floor - loss < body_height(world)
    }

    /// The first line with a special that is within arm's length and faces the body, with no wall before it.
    pub(super) fn reach(&self, world: &World, heading: DVec2) -> Option<LineId> {
        let path = [self.feet.truncate(), self.feet.truncate() + heading * REACH];
        let mut met: Vec<_> = world
            .lines_in(Rect::around(path))
            .filter_map(|line| Some((crossing(path, world.map.ends(line, Face::Front))?, line)))
            .collect();
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_shut = |along: f64, line| {
            self.gaps(world, line, path[0].lerp(path[1], along))
                .is_none_or(|[a, b]| a.ceiling.min(b.ceiling) <= a.floor.max(b.floor))
        };
        let is_walked = |line: LineId| {
            super::Special::of(&world.map, world.map.lines[line].special)
                .is_some_and(|special| special.trigger == super::Trigger::Walk)
        };
        let (_, line) = met.into_iter().find(|(along, line)| {
            (world.map.lines[*line].special != 0 && !is_walked(*line)) || is_shut(*along, *line)
        })?;
        (world.map.lines[line].special != 0 && turn(world.map.ends(line, Face::Front), path[0]) < 0.0).then_some(line)
    }
}
