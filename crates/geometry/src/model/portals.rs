//! Surfaces that show another place than their own picture: skyboxes, horizons, mirrors and portals.

use glam::{DAffine3, DVec2, DVec3};
use rustc_hash::FxHashMap;
use wadscope_wad::{LineId, PlaneKind, SectorId, ThingId};

use super::{Blend, Model, Origin, Rule, Surface};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PortalId(u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PortalKind {
    Skybox,
    /// A floor and a ceiling that go on without end.
    Horizon,
    Mirror,
    Line,
    /// Stacked sectors, and their kin.
    Plane,
}

impl PortalKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Skybox => "skybox",
            Self::Horizon => "horizon",
            Self::Mirror => "mirror",
            Self::Line => "line portal",
            Self::Plane => "sector portal",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Portal {
    Skybox(Skybox),
    Horizon {
        /// Whose flats go on. `None` is the sector that the surface faces.
        sector: Option<SectorId>,
        /// Their heights count from the eye, so they never come nearer.
        follows_eye: bool,
    },
    Mirror,
    /// It shows what lies before `to`, as if the two lines stood back to back.
    Line {
        from: LineId,
        to: LineId,
        /// The plane of the two front sectors that is brought to one height.
        aligned: Option<PlaneKind>,
        is_passable: bool,
    },
    Plane {
        /// From this side to the other.
        transform: DAffine3,
        is_passable: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Skybox {
    pub(crate) viewpoint: ThingId,
    /// With the camera here, the eye is at the viewpoint.
    pub(crate) centre: DVec2,
    /// How far the eye moves for each unit that the camera does.
    pub(crate) parallax: DVec3,
}

impl Skybox {
    pub(crate) fn fixed(viewpoint: ThingId) -> Self {
        Self { viewpoint, centre: DVec2::ZERO, parallax: DVec3::ZERO }
    }
}

/// What one floor or ceiling shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum PlaneView {
    /// If it has the sky flat: this skybox, or the plain sky, in place of the map's skybox.
    Sky(Option<PortalId>),
    /// Whatever its flat, which is laid over the view with this blend.
    Portal(PortalId, Blend),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Portals {
    all: Vec<Portal>,
    /// The one that every sky shows, unless `planes` says otherwise.
    pub(crate) skybox: Option<PortalId>,
    pub(crate) planes: FxHashMap<(SectorId, PlaneKind), PlaneView>,
    pub(crate) lines: FxHashMap<LineId, PortalId>,
}

impl Portals {
    pub(crate) fn add(&mut self, portal: Portal) -> PortalId {
        self.all.push(portal);
        PortalId(self.all.len() as u32 - 1)
    }

    pub(crate) fn get(&self, PortalId(index): PortalId) -> Portal {
        self.all[index as usize]
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(crate) fn on_line(&self, line: LineId) -> Option<Portal> {
        self.lines.get(&line).map(|id| self.get(*id))
    }

    /// The portal that a plane has whatever its flat, and the blend of that flat.
    pub(crate) fn on_plane(&self, sector: SectorId, kind: PlaneKind) -> Option<(PortalId, Blend)> {
        match self.planes.get(&(sector, kind))? {
            PlaneView::Portal(portal, overlay) => Some((*portal, *overlay)),
            PlaneView::Sky(_) => None,
        }
    }

    fn in_sky_of(&self, sector: SectorId, kind: PlaneKind) -> Option<PortalId> {
        match self.planes.get(&(sector, kind)) {
            Some(PlaneView::Portal(portal, _)) => Some(*portal),
            Some(PlaneView::Sky(picked)) => *picked,
            None => self.skybox,
        }
    }
}

impl Model {
    pub fn has_portals(&self) -> bool {
        !self.effects.portals.is_empty()
    }

    /// The portal that a surface is an opening of. Its own paint is what to show if the portal is not followed.
    pub fn portal_of(&self, surface: &Surface) -> Option<PortalId> {
        let portals = &self.effects.portals;
        if portals.is_empty() {
            return None;
        }
        let is_sky = surface.is_sky();
        match (surface.origin, surface.rule) {
            (Origin::Wall { line, .. }, Rule::Portal) => portals.lines.get(&line).copied(),
            (Origin::Flat { sector, level }, Rule::Own) if is_sky => portals.in_sky_of(sector, level),
            (Origin::Flat { sector, level }, Rule::Own) => portals.on_plane(sector, level).map(|(portal, _)| portal),
            _ if !is_sky => None,
            (Origin::Flat { .. }, _) => portals.skybox,
            (Origin::Wall { line, face, .. }, Rule::SkyShowsThrough) => {
                let far = self.map.lines[line].sector(face.other())?;
                let kind = if self.is_sky(far, PlaneKind::Ceiling) { PlaneKind::Ceiling } else { PlaneKind::Floor };
                portals.in_sky_of(far, kind)
            }
            (Origin::Wall { .. }, _) => portals.in_sky_of(surface.lighting.room, self.plane_of_sky_wall(surface)),
        }
    }

    pub fn portal_kind(&self, portal: PortalId) -> PortalKind {
        match self.effects.portals.get(portal) {
            Portal::Skybox(_) => PortalKind::Skybox,
            Portal::Horizon { .. } => PortalKind::Horizon,
            Portal::Mirror => PortalKind::Mirror,
            Portal::Line { .. } => PortalKind::Line,
            Portal::Plane { .. } => PortalKind::Plane,
        }
    }

    /// Whether a wall of sky stands for a ceiling, or hangs under a floor.
    pub(crate) fn plane_of_sky_wall(&self, surface: &Surface) -> PlaneKind {
        let is_below = surface.points.iter().any(|point| point.z == self.effects.sky_limits.floor);
        if is_below { PlaneKind::Floor } else { PlaneKind::Ceiling }
    }
}
