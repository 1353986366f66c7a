//! Lines that are drawn somewhere else than where they were built, and that can move.

use std::ops::{Add, Mul};

use glam::DVec2;
use wadscope_wad::{Face, LineId, Map, SectorId};

use super::{Blend, Model};
use crate::{
    limits,
    math::polygon::{ring, turn},
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Polyobject {
    pub(crate) number: i32,
    /// The first is its control line.
    pub(crate) lines: Vec<LineId>,
    /// From its anchor to its spawn spot.
    pub(crate) shift: DVec2,
    /// It turns about this point.
    pub(crate) spawn_spot: DVec2,
    pub(crate) pose: Pose,
    /// The number of the one that makes each of its moves the opposite way.
    pub(crate) mirror: Option<i32>,
    /// The number of the one whose moves it makes too.
    pub(crate) parent: Option<i32>,
    /// The sector that it stands in.
    pub(crate) host: SectorId,
    /// The sector that gives its heights and flats; without one it reaches from its host's floor to its ceiling.
    pub(crate) body: Option<SectorId>,
    pub(crate) blend: Blend,
    pub(crate) is_shown: bool,
    pub(crate) is_solid: bool,
    pub(crate) has_planes: bool,
    pub(crate) has_inner_sides: bool,
    pub(crate) has_holes: bool,
}

/// How far a polyobject has slid and turned since it was spawned.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Pose {
    pub(crate) slide: DVec2,
    /// Anticlockwise.
    pub(crate) degrees: f64,
}

impl Pose {
    /// The turn, as the unit vector that [`DVec2::rotate`] takes.
    pub(crate) fn rotation(self) -> DVec2 {
        // Quarter turns are exact, so that a wall which ends along an axis gets that axis's fake contrast.
        let rotation = DVec2::from_angle(self.degrees.to_radians());
        if self.degrees % 90.0 == 0.0 { rotation.round() } else { rotation }
    }
}

impl Add for Pose {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { slide: self.slide + other.slide, degrees: self.degrees + other.degrees }
    }
}

impl Mul<f64> for Pose {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { slide: self.slide * factor, degrees: self.degrees * factor }
    }
}

impl Polyobject {
    /// Where its spawn spot has got to.
    pub(crate) fn pivot(&self) -> DVec2 {
        self.spawn_spot + self.pose.slide
    }

    /// Where a point is now, from where it was built.
    pub(crate) fn place(&self, built: DVec2) -> DVec2 {
        self.pivot() + self.pose.rotation().rotate(built + self.shift - self.spawn_spot)
    }

    pub(crate) fn outline(&self, map: &Map) -> Vec<DVec2> {
        self.lines.iter().map(|line| self.place(map.ends(*line, Face::Front)[0])).collect()
    }

    /// Like the games, this takes it to be convex, with its lines facing outward.
    pub(crate) fn contains(&self, map: &Map, point: DVec2) -> bool {
        ring(&self.outline(map)).all(|(from, to)| turn([from, to], point) >= 0.0)
    }
}

impl Model {
    /// Where a line is now. Only a polyobject's are not where they were built.
    pub fn line_ends(&self, line: LineId, face: Face) -> [DVec2; 2] {
        let built = self.map.ends(line, face);
        self.polyobject_of(line).map_or(built, |object| built.map(|end| object.place(end)))
    }

    pub(crate) fn polyobject_of(&self, line: LineId) -> Option<&Polyobject> {
        self.effects.line(line).polyobject.map(|index| &self.effects.polyobjects[index])
    }

    /// A polyobject and all that move with it, each with 1, or with -1 if it goes the opposite way.
    pub(crate) fn polyobject_family(&self, index: usize) -> Vec<(usize, f64)> {
        let objects = &self.effects.polyobjects;
        let mut members = vec![(index, 1.0)];
        let mut is_member = vec![false; objects.len()];
        is_member[index] = true;
        for place in 0..limits::POLYOBJECT_FAMILY {
            let Some(&(leader, sign)) = members.get(place) else { break };
            let leader = &objects[leader];
            for (other, object) in objects.iter().enumerate() {
                let is_mirror = leader.mirror == Some(object.number);
                if (is_mirror || object.parent == Some(leader.number))
                    && !std::mem::replace(&mut is_member[other], true)
                {
                    members.push((other, if is_mirror { -sign } else { sign }));
                }
            }
        }
        members
    }

    /// An index into the map's polyobjects.
    pub(crate) fn polyobject_numbered(&self, number: i32) -> Option<usize> {
        self.effects.polyobjects.iter().position(|object| object.number == number)
    }
}
