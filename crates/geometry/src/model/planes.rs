//! Where a sector's floor and ceiling are: the real ones, the fake ones, and the sky.

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId};

use super::{Model, Sky, Slope};
use crate::math::{HeightLine, PerPlane, Plane};

/// Past this many corners, two planes are compared over a sector's bounding box.
const MOST_CORNERS: usize = 64;

/// The gap that leads through a line.
pub(crate) struct Opening {
    /// The sector behind it.
    pub(crate) far: SectorId,
    pub(crate) limits: PerPlane<HeightLine>,
}

impl Model {
    /// The real floor or ceiling, slope included.
    pub fn plane(&self, sector: SectorId, kind: PlaneKind) -> Plane {
        Slope::plane(self.slope(sector, kind), self.map.sectors[sector].height(kind))
    }

    /// The real floor's height at a point, and the ceiling's.
    pub(crate) fn heights_at(&self, sector: SectorId, point: DVec2) -> [f64; 2] {
        PlaneKind::BOTH.map(|kind| self.plane(sector, kind).height_at(point))
    }

    pub fn slope(&self, sector: SectorId, kind: PlaneKind) -> Option<&Slope> {
        self.effects.sectors[sector].slope(kind)
    }

    /// The first is the map's own.
    pub fn skies(&self) -> &[Sky] {
        &self.effects.skies
    }

    pub fn is_polyobject(&self, line: LineId) -> bool {
        self.effects.line(line).polyobject.is_some()
    }

    /// The sector that a point is inside of: over its floor and under its ceiling.
    pub fn sector_around(&self, point: DVec3) -> Option<SectorId> {
        let is_clear_of = |sector: SectorId, kind: PlaneKind| {
            (point.z - self.bounding_plane(sector, kind).height_at(point.truncate())) * kind.inward() > 0.0
        };
        let sector = self.layout.sector_at(point.truncate())?;
        PlaneKind::BOTH.into_iter().all(|kind| is_clear_of(sector, kind)).then_some(sector)
    }

    pub(crate) fn is_sky(&self, sector: SectorId, kind: PlaneKind) -> bool {
        self.rules.flats.is_sky(&self.info, self.map.sectors[sector].flat(kind))
    }

    /// Whether any floor or ceiling is sky.
    pub fn has_sky(&self) -> bool {
        self.map.sectors.ids().any(|sector| PlaneKind::BOTH.into_iter().any(|kind| self.is_sky(sector, kind)))
    }

    /// The index in [`Self::skies`] of what a plane shows if it has a sky flat.
    pub(crate) fn sky_of(&self, sector: SectorId, kind: PlaneKind) -> usize {
        self.effects.sectors[sector].sky[kind] as usize
    }

    /// Sky that goes on for ever, so that things may show beyond the sector's own height.
    pub(crate) fn is_open_sky(&self, sector: SectorId, kind: PlaneKind) -> bool {
        self.is_sky(sector, kind) && self.rules.flats.sky_is_open(kind)
    }

    /// Between two open skies there is no wall.
    pub(crate) fn share_open_sky(&self, near: SectorId, far: SectorId, kind: PlaneKind) -> bool {
        self.is_open_sky(near, kind) && self.is_open_sky(far, kind)
    }

    pub(crate) fn sky_limit(&self, kind: PlaneKind) -> HeightLine {
        HeightLine::level(self.effects.sky_limits[kind])
    }

    pub(crate) fn fake_plane(&self, sector: SectorId, kind: PlaneKind) -> Option<Plane> {
        let transfer = self.effects.sectors[sector].height_transfer.as_ref()?;
        let lies_between = |fake: &Plane| PlaneKind::BOTH.into_iter().all(|bound| self.is_inside(sector, bound, fake));
        self.unclipped_fake_plane(sector, kind).filter(|fake| !transfer.is_clipped || lies_between(fake))
    }

    pub(super) fn unclipped_fake_plane(&self, sector: SectorId, kind: PlaneKind) -> Option<Plane> {
        let transfer = self.effects.sectors[sector].height_transfer.as_ref()?;
        let is_faked = !self.is_open_sky(sector, kind) && (kind == PlaneKind::Floor || !transfer.floor_only);
        is_faked.then(|| self.plane(transfer.control, kind))
    }

    /// The plane that closes a sector in. It is the real one, unless a fake one lies outside that: an invisible
    /// platform is a real floor above a fake one.
    pub(crate) fn bounding_plane(&self, sector: SectorId, kind: PlaneKind) -> Plane {
        let real = self.plane(sector, kind);
        let is_outside = |fake: &Plane| real.is_level() && self.inward_of(sector, kind, fake, &real) < 0.0;
        self.fake_plane(sector, kind).filter(is_outside).unwrap_or(real)
    }

    /// Where a sector's bounding planes meet a wall.
    pub(crate) fn bounds_along(&self, sector: SectorId, ends: [DVec2; 2]) -> PerPlane<HeightLine> {
        PerPlane::from_fn(|kind| HeightLine::along(&self.bounding_plane(sector, kind), ends))
    }

    /// A fake floor or ceiling that lies inside the sector, like the surface of deep water.
    pub(crate) fn fake_surface(&self, sector: SectorId, kind: PlaneKind) -> Option<Plane> {
        self.fake_plane(sector, kind).filter(|fake| self.is_inside(sector, kind, fake))
    }

    /// Whether some of `plane` lies on the room's side of the sector's real floor or ceiling.
    pub(super) fn is_inside(&self, sector: SectorId, kind: PlaneKind, plane: &Plane) -> bool {
        self.inward_of(sector, kind, plane, &self.plane(sector, kind)) > 0.0
    }

    /// The furthest that `plane` lies into the room from `other`, over the sector's corners.
    pub(crate) fn inward_of(&self, sector: SectorId, kind: PlaneKind, plane: &Plane, other: &Plane) -> f64 {
        let shape = &self.layout.shapes[sector];
        let box_corners = shape.bounds.corners();
        let points = match shape.points.len() {
            _ if plane.is_level() && other.is_level() => &[DVec2::ZERO][..],
            1..=MOST_CORNERS => &shape.points,
            _ => &box_corners,
        };
        let inward = |point: &DVec2| (plane.height_at(*point) - other.height_at(*point)) * kind.inward();
        points.iter().map(inward).fold(f64::MIN, f64::max)
    }

    /// What can be seen through from one face of a line, if anything. `own` are the bounds on that side.
    pub(crate) fn opening(&self, line: LineId, face: Face, own: PerPlane<HeightLine>) -> Option<Opening> {
        let near = self.map.lines[line].sector(face)?;
        let far = self.map.lines[line].sector(face.other())?;
        let beyond = self.bounds_along(far, self.map.ends(line, face));
        // Where slopes cross, the gap is widest between the ends. One whole line from each pair still bounds it.
        let limits = PerPlane::from_fn(|kind| {
            let least_inward = |line: HeightLine| (line.left * kind.inward()).min(line.right * kind.inward());
            if self.share_open_sky(near, far, kind) {
                self.sky_limit(kind)
            } else if least_inward(beyond[kind]) > least_inward(own[kind]) {
                beyond[kind]
            } else {
                own[kind]
            }
        });
        (!limits.floor.is_nowhere_below(limits.ceiling)).then_some(Opening { far, limits })
    }
}
