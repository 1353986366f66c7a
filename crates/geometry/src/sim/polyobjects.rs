//! Polyobjects that slide, turn, swing and follow waypoints.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, PlaneKind, SectorId};

use super::{Activator, Walker, movers::Movers};
use crate::{
    limits,
    model::{Model, Polyobject, Pose},
    specials::{PolyobjectAction, PolyobjectMove, Route, RouteEnd, Way},
    world::World,
};

#[derive(Clone)]
enum Motion {
    Stroke(Stroke),
    /// It goes `per_unit` for each unit that the sum of a sector's two heights rises.
    WithHeights {
        control: SectorId,
        last_sum: f64,
        per_unit: Pose,
    },
    Path(WaypointPath),
}

/// A slide or a turn, and a door's way back.
#[derive(Clone)]
struct Stroke {
    /// One map unit or one degree of it.
    unit: Pose,
    length: f64,
    left: f64,
    speed: f64,
    /// The tics that a door will wait before it comes back.
    wait_to_come: Option<u32>,
    wait: u32,
}

#[derive(Clone)]
struct WaypointPath {
    route: Route,
    waypoints: Vec<DVec3>,
    next: usize,
}

#[derive(Default)]
pub(super) struct Polyobjects {
    /// By index into the map's polyobjects.
    motions: BTreeMap<usize, Vec<(Motion, Activator)>>,
    /// The poses at the last tic and at this one, of those that have moved.
    strides: BTreeMap<usize, [Pose; 2]>,
}

impl Polyobjects {
    /// Who started each motion, and whether it goes on for ever.
    pub(super) fn under_way(&self) -> impl Iterator<Item = (Activator, bool)> {
        self.motions.values().flatten().filter_map(|(motion, activator)| match motion {
            Motion::Stroke(stroke) => Some((*activator, stroke.length.is_infinite())),
            Motion::Path(path) => Some((*activator, path.route.loops)),
            Motion::WithHeights { .. } => None,
        })
    }

    /// Whether the last stretch of some move is still to be drawn.
    pub(super) fn is_arriving(&self) -> bool {
        self.strides.keys().any(|index| !self.is_moving(*index))
    }

    pub(super) fn has_moved(&self) -> bool {
        !self.strides.is_empty()
    }

    pub(super) fn is_moving(&self, index: usize) -> bool {
        self.motions.contains_key(&index)
    }

    /// Returns whether anything started or stopped.
    pub(super) fn start(&mut self, world: &World, index: usize, action: PolyobjectAction, by: Activator) -> bool {
        let model = &world.model;
        if action == PolyobjectAction::Stop {
            return self.motions.remove(&index).is_some();
        }
        let Some(motion) = Motion::new(world, &model.effects.polyobjects[index], action, by) else { return false };
        let overrides = matches!(action, PolyobjectAction::Move(PolyobjectMove { overrides: true, .. }));
        let mut has_started = false;
        for (member, sign) in model.polyobject_family(index) {
            if self.is_moving(member) && !overrides {
                break;
            }
            let motions = self.motions.entry(member).or_default();
            if motions.len() == limits::POLYOBJECT_MOVES {
                motions.remove(0);
            }
            motions.push((motion.for_member(model, [index, member], sign), by));
            has_started = true;
        }
        has_started
    }

    /// Works out the next tic's poses. The map must have those of the last. Waypoints move heights too.
    pub(super) fn step(&mut self, model: &Model, movers: &mut Movers, mut walker: Option<&mut Walker>) {
        self.strides.clear();
        self.motions.retain(|&index, motions| {
            let Some(object) = model.effects.polyobjects.get(index) else { return false };
            let mut pose = object.pose;
            motions.retain_mut(|(motion, _)| motion.step(model, object, movers, &mut pose));
            if pose != object.pose {
                self.strides.insert(index, [object.pose, pose]);
                if let Some(walker) = &mut walker {
                    walker.ride(model, object, pose);
                }
            }
            !motions.is_empty()
        });
    }

    pub(super) fn present(&self, world: &mut World, fraction: f64) {
        let between =
            |[from, to]: [Pose; 2]| if fraction >= 1.0 { to } else { from * (1.0 - fraction) + to * fraction };
        world.pose_polyobjects(self.strides.iter().map(|(index, stride)| (*index, between(*stride))));
    }
}

/// The middle of its corners, half way up.
fn centre(model: &Model, object: &Polyobject) -> DVec3 {
    let corners = object.outline(&model.map);
    let heights = PlaneKind::BOTH.map(|kind| model.map.sectors[object.body.unwrap_or(object.host)].height(kind));
    (corners.iter().sum::<DVec2>() / corners.len() as f64).extend(heights[0].midpoint(heights[1]))
}

impl Motion {
    fn new(world: &World, object: &Polyobject, action: PolyobjectAction, by: Activator) -> Option<Self> {
        let map = world.map();
        match action {
            PolyobjectAction::Move(order) => Stroke::new(world, object, order).map(Self::Stroke),
            PolyobjectAction::Follow(route) => WaypointPath::new(world, route).map(Self::Path),
            PolyobjectAction::FollowHeights { slide, degrees } => {
                let control = map.lines[by.line?].sector(Face::Front)?;
                let last_sum = PlaneKind::BOTH.iter().map(|kind| map.sectors[control].height(*kind)).sum();
                Some(Self::WithHeights { control, last_sum, per_unit: Pose { slide, degrees } })
            }
            PolyobjectAction::Stop | PolyobjectAction::Show { .. } | PolyobjectAction::Fade { .. } => None,
        }
    }

    /// The same motion for a member of the leader's family.
    fn for_member(&self, model: &Model, leader_and_member: [usize; 2], sign: f64) -> Self {
        let mut motion = self.clone();
        match &mut motion {
            Self::Stroke(Stroke { unit, .. }) | Self::WithHeights { per_unit: unit, .. } => *unit = *unit * sign,
            Self::Path(path) => {
                let [leader, member] = leader_and_member.map(|index| centre(model, &model.effects.polyobjects[index]));
                path.waypoints.iter_mut().for_each(|waypoint| *waypoint += member - leader);
            }
        }
        motion
    }

    /// Returns whether it goes on.
    fn step(&mut self, model: &Model, object: &Polyobject, movers: &mut Movers, pose: &mut Pose) -> bool {
        match self {
            Self::Stroke(stroke) => stroke.step(pose),
            Self::WithHeights { control, last_sum, per_unit } => {
                let sum = PlaneKind::BOTH.iter().map(|kind| movers.height(&model.map, (*control, *kind))).sum();
                *pose = *pose + *per_unit * (sum - std::mem::replace(last_sum, sum));
                true
            }
            Self::Path(path) => {
                let from = centre(model, object);
                let mut to = from;
                let goes_on = path.step(&mut to);
                pose.slide += (to - from).truncate();
                if let Some(body) = object.body {
                    PlaneKind::BOTH.into_iter().for_each(|kind| movers.shift(&model.map, (body, kind), to.z - from.z));
                }
                goes_on
            }
        }
    }
}

impl Stroke {
    fn new(world: &World, object: &Polyobject, order: PolyobjectMove) -> Option<Self> {
        let PolyobjectMove { way, speed, wait, .. } = order;
        let slide = |by: DVec2| (Pose { slide: by.normalize_or_zero(), degrees: 0.0 }, by.length());
        let (unit, length) = match way {
            Way::Turn(degrees) => (Pose { slide: DVec2::ZERO, degrees: degrees.signum() }, degrees.abs()),
            Way::Slide(by) => slide(by),
            Way::ToPoint(point) => slide(point - object.pivot()),
            Way::ToThing(id) => {
                let thing = world.map().things.iter().find(|thing| thing.tags().any(|tag| tag == id))?;
                slide(thing.position - object.pivot())
            }
        };
        let unit = unit * speed.signum();
        (speed != 0.0).then_some(Self { unit, length, left: length, speed: speed.abs(), wait_to_come: wait, wait: 0 })
    }

    /// Returns whether it goes on.
    fn step(&mut self, pose: &mut Pose) -> bool {
        if self.wait > 0 {
            self.wait -= 1;
            return true;
        }
        let stride = self.speed.min(self.left);
        *pose = *pose + self.unit * stride;
        self.left -= stride;
        if self.left > 0.0 {
            return true;
        }
        let Some(wait) = self.wait_to_come else { return false };
        *self = Self { unit: self.unit * -1.0, left: self.length, wait_to_come: None, wait, ..*self };
        true
    }
}

impl WaypointPath {
    fn new(world: &World, route: Route) -> Option<Self> {
        let in_sequence = world.map().things.entries().filter_map(|(id, thing)| {
            let [sequence, place] = world.rules().specials.waypoint(thing)?;
            (sequence == route.sequence).then(|| (place, world.things().position(id)))
        });
        let mut waypoints = Vec::from_iter(BTreeMap::from_iter(in_sequence).into_values());
        if route.is_reversed {
            waypoints.reverse();
        }
        (!waypoints.is_empty() && route.speed > 0.0).then_some(Self { route, waypoints, next: 0 })
    }

    /// Moves `at` on by one tic. Returns whether it goes on.
    fn step(&mut self, at: &mut DVec3) -> bool {
        let mut budget = self.route.speed;
        // Waypoints that all lie in one place must not hold a tic up for ever.
        for _ in 0..=self.waypoints.len() {
            let target = self.waypoints[self.next];
            let distance = at.distance(target);
            if distance > budget {
                *at = at.lerp(target, budget / distance);
                break;
            }
            *at = target;
            budget -= distance;
            self.next = (self.next + 1) % self.waypoints.len();
            if self.next == 0 {
                match self.route.end {
                    RouteEnd::Stop => return false,
                    RouteEnd::Wrap => {}
                    RouteEnd::ComeBack => self.waypoints.reverse(),
                }
                if !self.route.loops {
                    self.route.end = RouteEnd::Stop;
                }
            }
        }
        true
    }
}
