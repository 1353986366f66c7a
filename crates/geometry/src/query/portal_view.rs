//! The view through a portal: where it is seen from, how much of the picture it takes, and where it begins.

use glam::{DAffine3, DVec2, DVec3};
use wadscope_wad::{Face, SectorId};

use super::{Frustum, Piece};
use crate::{
    math::{Rect, polygon::clip},
    model::{Origin, Part, Portal, PortalId, Surface},
    world::World,
};

/// What lies this near to a portal's plane is in it, and so not beyond it.
const ON_PLANE: f64 = 1.0 / 64.0;
/// The part of an opening that is nearer to the eye than this has no place in the picture.
const NEAREST: f64 = 1e-4;

/// Only what lies on the side that the normal points to is seen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ClipPlane {
    point: DVec3,
    normal: DVec3,
}

/// How much of a surface a [`ClipPlane`] leaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    All,
    Part,
    Nothing,
}

impl ClipPlane {
    /// It keeps what is below a height, or with a positive `way` what is above.
    pub fn level(height: f64, way: f64) -> Self {
        Self { point: DVec3::Z * height, normal: DVec3::Z * way.signum() }
    }

    pub(crate) fn clearance(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.point)
    }

    /// A sprite is kept or left out whole, and a floor or ceiling leaves it to the portal's opening to cut it.
    pub fn keeps_sprite_at(&self, foot: DVec3) -> bool {
        self.normal.z != 0.0 || self.clearance(foot) > 0.0
    }

    pub fn keeps(&self, surface: &Surface) -> Kept {
        let reaches = |way: f64| surface.points.iter().any(|point| self.clearance(*point) * way > ON_PLANE);
        match (reaches(1.0), reaches(-1.0)) {
            (false, _) => Kept::Nothing,
            (true, false) => Kept::All,
            (true, true) => Kept::Part,
        }
    }
}

/// The openings of one portal that an eye may see.
pub struct Aperture {
    pub portal: PortalId,
    transform: DAffine3,
    pieces: Vec<Piece<()>>,
    /// On this side. It points away from the eye.
    plane: ClipPlane,
    /// The sector that the first opening faces.
    room: SectorId,
    /// Where sight can cross the plane, seen from above.
    ground: Rect,
}

impl Aperture {
    /// `None` for a horizon, which is no view of its own.
    pub fn new(world: &World, portal: PortalId, opening: &Surface, eye: DVec3) -> Option<Self> {
        Some(Self {
            portal,
            transform: world.portal_transform(portal, opening, eye)?,
            pieces: Vec::new(),
            plane: plane_and_ground(world, opening).0,
            room: opening.lighting.room,
            ground: Rect::around([]),
        })
    }

    /// Adds `pieces` of an opening. Of openings at several heights, the nearest says where the view begins.
    pub fn add(&mut self, world: &World, opening: &Surface, eye: DVec3, pieces: impl Iterator<Item = Piece<()>>) {
        let (plane, ground) = plane_and_ground(world, opening);
        if plane.clearance(eye) > self.plane.clearance(eye) {
            self.plane = plane;
        }
        self.ground = self.ground.union(ground);
        self.pieces.extend(pieces);
    }

    pub fn pieces(&self) -> &[Piece<()>] {
        &self.pieces
    }

    /// What is seen through it from a view that takes `bounds` of its picture. `None` if it lies outside those.
    pub fn view(&self, world: &World, frustum: &Frustum, bounds: Rect) -> Option<PortalView> {
        let to_view = frustum.to_view();
        let in_picture = |piece: &Piece<()>| {
            let in_view: Vec<_> = piece.points().iter().map(|point| to_view(*point)).collect();
            let ahead = clip(&in_view, |point| point.z - NEAREST);
            Rect::around(ahead.iter().map(|point| point.truncate() / point.z)).intersection(bounds)
        };
        let covered = self.pieces.iter().filter_map(in_picture).reduce(Rect::union)?;

        let transform = self.transform;
        let is_mirror = transform.matrix3.determinant() < 0.0;
        let heading = transform.transform_vector3(DVec2::from_angle(frustum.yaw).extend(0.0));
        let plane = ClipPlane {
            point: transform.transform_point3(self.plane.point),
            normal: transform.transform_vector3(self.plane.normal),
        };
        let entrance = match world.model.effects.portals.get(self.portal) {
            Portal::Skybox(_) | Portal::Horizon { .. } => None,
            Portal::Mirror => Some(vec![self.room]),
            Portal::Line { to, .. } => Some(world.map().lines[to].sector(Face::Front).into_iter().collect()),
            Portal::Plane { .. } => {
                let corners = self.ground.corners().map(|corner| transform.transform_point3(corner.extend(0.0)));
                let ground = Rect::around(corners.map(DVec3::truncate));
                Some(world.layout().sectors_where(|rect| rect.touches(&ground)).collect())
            }
        };
        Some(PortalView {
            frustum: Frustum {
                eye: transform.transform_point3(frustum.eye),
                yaw: heading.truncate().to_angle(),
                ..*frustum
            },
            bounds: if is_mirror { covered.mirrored() } else { covered },
            is_mirror,
            clip: entrance.is_some().then_some(plane),
            entrance,
        })
    }
}

/// Open sky is drawn far from the floor or ceiling that it stands for.
fn plane_and_ground(world: &World, opening: &Surface) -> (ClipPlane, Rect) {
    let (sector, kind) = match opening.origin {
        Origin::Flat { sector, level } => (sector, level),
        Origin::Wall { part: Part::Sky, .. } => (opening.lighting.room, world.model.plane_of_sky_wall(opening)),
        Origin::Wall { .. } => {
            let ground = Rect::around(opening.points.iter().map(|point| point.truncate()));
            return (ClipPlane { point: opening.points[0], normal: -opening.normal }, ground);
        }
    };
    let plane = world.model.plane(sector, kind);
    let ground = world.layout().shapes[sector].bounds;
    (ClipPlane { point: plane.point_at(ground.centre()), normal: -plane.upward_normal() * kind.inward() }, ground)
}

/// One more view of a frame.
#[derive(Debug, Clone)]
pub struct PortalView {
    pub frustum: Frustum,
    /// The part of its own picture that is wanted. That runs from -1 to 1, rightward and upward.
    pub bounds: Rect,
    /// Its picture is shown with left and right swapped.
    pub is_mirror: bool,
    /// What lies between the eye and the portal must not be drawn. A skybox has no such thing.
    pub clip: Option<ClipPlane>,
    /// The sectors that sight comes out in, where that is not around the eye.
    pub(super) entrance: Option<Vec<SectorId>>,
}

impl PortalView {
    /// So many portals are followed one behind another. The next shows its own picture, or the sky.
    pub const DEEPEST: usize = 6;
    /// The views of one frame, its own included.
    pub const MOST_IN_A_FRAME: usize = 48;
}
