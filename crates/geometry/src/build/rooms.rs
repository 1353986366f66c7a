//! What a sector looks like from inside: where its floor, ceiling and sky are drawn, and how it is lit.

use glam::DVec3;
use smallvec::SmallVec;
use wadscope_wad::{PlaneKind, SectorId};

use crate::{
    Glow, LightLevel, Lighting, Plane, World, dialect,
    scenery::{Shadow, Slab, TintId},
};

/// From `top` down to the next band, a sector has this light.
#[derive(Clone, Copy)]
pub(crate) struct Band {
    pub(crate) top: Plane,
    pub(crate) lighting: Lighting,
}

impl World {
    pub(crate) fn is_sky(&self, sector: SectorId, level: PlaneKind) -> bool {
        self.map.sectors[sector].flat(level).is_some_and(|flat| flat.as_str() == self.map.game.sky_flat())
    }

    /// Sky that goes on for ever, so that things may show beyond the sector's own height.
    pub(crate) fn is_open(&self, sector: SectorId, level: PlaneKind) -> bool {
        self.is_sky(sector, level) && dialect::sky_opens(&self.map, level)
    }

    pub(crate) fn fake_plane(&self, sector: SectorId, level: PlaneKind) -> Option<Plane> {
        let fake = self.scenery.sectors[sector].fake.as_ref()?;
        let is_faked = !self.is_open(sector, level) && (level == PlaneKind::Floor || !fake.floor_only);
        is_faked.then(|| self.plane(fake.control, level))
    }

    /// The plane that closes a sector in. It is the real one, unless a fake one lies outside that: an invisible
    /// platform is a real floor above a fake one.
    pub(crate) fn shell(&self, sector: SectorId, level: PlaneKind) -> Plane {
        let real = self.plane(sector, level);
        let is_outside = |fake: &Plane| real.is_level() && self.inward_of(sector, level, fake, &real) < 0.0;
        self.fake_plane(sector, level).filter(is_outside).unwrap_or(real)
    }

    /// A fake floor or ceiling that lies inside the sector, like the surface of deep water.
    pub(crate) fn fake_surface(&self, sector: SectorId, level: PlaneKind) -> Option<Plane> {
        self.fake_plane(sector, level)
            .filter(|fake| self.inward_of(sector, level, fake, &self.plane(sector, level)) > 0.0)
    }

    /// The furthest that `plane` lies into the room from `other`, over the sector's corners.
    pub(crate) fn inward_of(&self, sector: SectorId, level: PlaneKind, plane: &Plane, other: &Plane) -> f64 {
        let points = &self.layout.shapes[sector].points;
        let bounds = self.layout.shapes[sector].bounds.corners();
        let points = match points.len() {
            _ if plane.is_level() && other.is_level() => &[glam::DVec2::ZERO][..],
            1..=64 => points,
            _ => &bounds,
        };
        points
            .iter()
            .map(|point| (plane.height_at(*point) - other.height_at(*point)) * level.inward())
            .fold(f64::MIN, f64::max)
    }

    pub(crate) fn slabs(&self, sector: SectorId) -> impl Iterator<Item = &Slab> + Clone {
        self.scenery.sectors[sector].slabs.iter().map(|index| &self.scenery.slabs[*index as usize])
    }

    /// Its bottom and its top.
    pub(crate) fn slab_planes(&self, slab: &Slab) -> [Plane; 2] {
        slab.levels.map(|level| self.plane(slab.control, level))
    }

    pub(crate) fn own_lighting(&self, sector: SectorId) -> Lighting {
        Lighting { level: LightLevel::of(sector), tint: self.scenery.sectors[sector].tint, room: sector }
    }

    /// The bands below a sector's own light, highest first.
    pub(crate) fn bands(&self, sector: SectorId) -> SmallVec<[Band; 2]> {
        let (room, own) = (&self.scenery.sectors[sector], self.own_lighting(sector));
        let mut bands = SmallVec::<[Band; 2]>::new();
        if let Some(fake) = &room.fake {
            let zone = |tint: TintId| Lighting { level: LightLevel::of(fake.control), tint, room: sector };
            if let Some(top) = self.fake_surface(sector, PlaneKind::Ceiling) {
                bands.push(Band { top: Plane::level(self.scenery.sky_limits[1]), lighting: zone(fake.tints[1]) });
                bands.push(Band { top, lighting: own });
            }
            bands.extend(
                self.fake_surface(sector, PlaneKind::Floor).map(|top| Band { top, lighting: zone(fake.tints[0]) }),
            );
        }
        if room.slabs.is_empty() {
            return bands;
        }

        let centre = self.layout.shapes[sector].bounds.centre();
        let mut shadows: SmallVec<[_; 4]> = self
            .slabs(sector)
            .filter(|slab| slab.shadow != Shadow::None)
            .map(|slab| (slab, self.slab_planes(slab)))
            .collect();
        shadows.sort_by(|(_, a), (_, b)| b[1].height_at(centre).total_cmp(&a[1].height_at(centre)));
        for (slab, [bottom, top]) in shadows {
            let place = |bands: &[Band], plane: &Plane| {
                bands.partition_point(|band| band.top.height_at(centre) >= plane.height_at(centre))
            };
            let index = place(&bands, &top);
            let lighting_above =
                |bands: &[Band], index: usize| index.checked_sub(1).map_or(own, |index| bands[index].lighting);
            let above = lighting_above(&bands, index);
            let level = if slab.tints_only { above.level } else { LightLevel::of(slab.control) };
            bands.insert(
                index,
                Band { top, lighting: Lighting { level, tint: self.scenery.sectors[slab.control].tint, room: sector } },
            );
            if slab.shadow == Shadow::Within {
                bands.insert(place(&bands, &bottom), Band { top: bottom, lighting: above });
            }
        }
        bands
    }

    pub(crate) fn lighting_at(&self, sector: SectorId, point: DVec3) -> Lighting {
        lighting_in(&self.bands(sector), point).unwrap_or(self.own_lighting(sector))
    }

    pub(crate) fn glow(&self, sector: SectorId) -> Option<Glow> {
        let colour = self.scenery.sectors[sector].glow?;
        Some(Glow {
            colour,
            liquid: self.fake_plane(sector, PlaneKind::Floor).unwrap_or(self.plane(sector, PlaneKind::Floor)),
        })
    }
}

/// `None` above every band.
pub(super) fn lighting_in(bands: &[Band], point: DVec3) -> Option<Lighting> {
    bands.iter().rfind(|band| band.top.height_at(point.truncate()) >= point.z).map(|band| band.lighting)
}
