//! Where a portal leads.

use glam::{DAffine3, DMat3, DVec3};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, ThingId};

use super::World;
use crate::{
    math::polygon::back_to_back,
    model::{Origin, Portal, PortalId, Rule, Skybox, Surface},
};

/// A viewpoint that stands on its floor must still be inside its sector.
const VIEWPOINT_CLEARANCE: f64 = 1.0 / 1024.0;

/// A floor or ceiling that goes on to the horizon.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct EndlessFlat<'a> {
    /// It gives the picture and the light.
    pub flat: &'a Surface,
    /// The endless plane is level, even if the flat slopes.
    pub height: f64,
}

impl World {
    /// From this side of a portal to the other, for an eye that looks into `opening`. `None` for a horizon.
    pub(crate) fn portal_transform(&self, portal: PortalId, opening: &Surface, eye: DVec3) -> Option<DAffine3> {
        Some(match self.model.effects.portals.get(portal) {
            Portal::Horizon { .. } => return None,
            Portal::Skybox(skybox) => self.skybox_transform(skybox, eye),
            Portal::Mirror => reflection(opening.points[0], opening.normal),
            Portal::Line { from, to, aligned, .. } => self.line_portal_transform(from, to, aligned),
            Portal::Plane { transform, .. } => transform,
        })
    }

    /// The eye of a thing that is looked from.
    pub(crate) fn viewpoint_of(&self, thing: ThingId) -> DVec3 {
        self.things().position(thing) + DVec3::Z * VIEWPOINT_CLEARANCE
    }

    fn skybox_transform(&self, skybox: Skybox, eye: DVec3) -> DAffine3 {
        let turn = DAffine3::from_rotation_z(f64::from(self.map().things[skybox.viewpoint].angle).to_radians());
        let travel = turn.transform_vector3((eye - skybox.centre.extend(0.0)) * skybox.parallax);
        let inside = self.viewpoint_of(skybox.viewpoint) + travel;
        DAffine3::from_translation(inside) * turn * DAffine3::from_translation(-eye)
    }

    pub(crate) fn line_portal_transform(&self, from: LineId, to: LineId, aligned: Option<PlaneKind>) -> DAffine3 {
        let map = self.map();
        let height = |line: LineId| {
            let (sector, kind) = map.lines[line].sector(Face::Front).zip(aligned)?;
            Some(self.model.plane(sector, kind).height_at(map.midpoint(line)))
        };
        let rise = height(to).zip(height(from)).map_or(0.0, |(there, here)| there - here);
        DAffine3::from_translation(DVec3::Z * rise)
            * back_to_back(map.ends(from, Face::Front), map.ends(to, Face::Front))
    }

    /// What the `opening` of a horizon shows below the eye, or above it.
    pub fn endless_flat(&self, opening: &Surface, kind: PlaneKind, eye: DVec3) -> Option<EndlessFlat<'_>> {
        let Portal::Horizon { sector, follows_eye } = self.model.effects.portals.get(self.model.portal_of(opening)?)
        else {
            return None;
        };
        let sector = sector.unwrap_or(opening.lighting.room);
        let flat = self.outermost_flat(sector, kind)?;
        let plane = self.model.fake_surface(sector, kind).unwrap_or_else(|| self.model.bounding_plane(sector, kind));
        let height = plane.height_at(eye.truncate());
        Some(EndlessFlat { flat, height: if follows_eye { eye.z - height.abs() * kind.inward() } else { height } })
    }

    /// The sector's own floor or ceiling, or the surface of the deep water that covers it.
    pub(super) fn outermost_flat(&self, sector: SectorId, kind: PlaneKind) -> Option<&Surface> {
        self.surfaces(self.sector_chunk(sector)).iter().find(|flat| {
            flat.origin == Origin::Flat { sector, level: kind } && matches!(flat.rule, Rule::Own | Rule::FakeSurface)
        })
    }
}

fn reflection(on_mirror: DVec3, normal: DVec3) -> DAffine3 {
    let matrix = DMat3::from_cols_array_2d(&DVec3::AXES.map(|axis| axis.reflect(normal).to_array()));
    DAffine3::from_mat3_translation(matrix, 2.0 * normal.dot(on_mirror) * normal)
}
