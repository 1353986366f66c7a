//! How a sector is lit at each height. 3D floors and deep water divide it into bands.

use glam::DVec3;
use smallvec::SmallVec;
use wadscope_wad::{PlaneKind, SectorId};

use super::{Glow, LightLevel, Lighting, Model, Shadow};
use crate::math::Plane;

/// From `top` down to the next band, a sector has this light.
#[derive(Clone, Copy)]
pub(crate) struct LightBand {
    pub(crate) top: Plane,
    pub(crate) lighting: Lighting,
}

/// Highest first. Above them all, a sector has its own light.
pub(crate) type LightBands = SmallVec<[LightBand; 2]>;

/// `None` above every band.
pub(crate) fn lighting_in(bands: &[LightBand], point: DVec3) -> Option<Lighting> {
    bands.iter().rfind(|band| band.top.height_at(point.truncate()) >= point.z).map(|band| band.lighting)
}

impl Model {
    pub(crate) fn own_lighting(&self, sector: SectorId) -> Lighting {
        Lighting { level: LightLevel::of(sector), tint: self.effects.sectors[sector].tint, room: sector }
    }

    pub(crate) fn lighting_at(&self, sector: SectorId, point: DVec3) -> Lighting {
        lighting_in(&self.light_bands(sector), point).unwrap_or(self.own_lighting(sector))
    }

    pub(crate) fn light_bands(&self, sector: SectorId) -> LightBands {
        let mut bands = LightBands::new();
        self.add_deep_water_bands(sector, &mut bands);
        if !self.effects.sectors[sector].floors_3d.is_empty() {
            self.add_shadow_bands(sector, &mut bands);
        }
        bands
    }

    fn add_deep_water_bands(&self, sector: SectorId, bands: &mut LightBands) {
        let Some(transfer) = &self.effects.sectors[sector].height_transfer else { return };
        let level = LightLevel::of(if transfer.keeps_light { sector } else { transfer.control });
        let of_control = self.effects.sectors[transfer.control].tint;
        let beyond = transfer.tints.map(|tint| Lighting { level, tint: tint.unwrap_or(of_control), room: sector });
        // A fake floor over the ceiling is not drawn, and still floods the sector.
        let surface = |kind| self.unclipped_fake_plane(sector, kind).filter(|fake| self.is_inside(sector, kind, fake));
        if let Some(top) = surface(PlaneKind::Ceiling) {
            bands.push(LightBand { top: Plane::level(self.effects.sky_limits.ceiling), lighting: beyond.ceiling });
            bands.push(LightBand { top, lighting: self.own_lighting(sector) });
        }
        if let Some(top) = surface(PlaneKind::Floor) {
            bands.push(LightBand { top, lighting: beyond.floor });
        }
    }

    fn add_shadow_bands(&self, sector: SectorId, bands: &mut LightBands) {
        let centre = self.layout.shapes[sector].bounds.centre();
        let height = |plane: &Plane| plane.height_at(centre);
        let place_of = |bands: &[LightBand], plane| bands.partition_point(|band| height(&band.top) >= height(&plane));
        let shadowing = self.floors_3d(sector).filter(|floor| floor.shadow != Shadow::None);
        let mut shadows: SmallVec<[_; 4]> = shadowing.map(|floor| (floor, self.floor_3d_planes(floor))).collect();
        shadows.sort_by(|(_, [_, a]), (_, [_, b])| height(b).total_cmp(&height(a)));
        let mut is_reset = false;
        for (floor, [bottom, top]) in shadows {
            let index = place_of(bands, top);
            let above = index.checked_sub(1).map_or(self.own_lighting(sector), |index| bands[index].lighting);
            let level = if floor.tints_only { above.level } else { LightLevel::of(floor.control) };
            let tint = self.effects.shadow_tint(floor, sector);
            bands.insert(index, LightBand { top, lighting: Lighting { level, tint, room: sector } });
            is_reset = floor.resets_light || (is_reset && floor.shadow == Shadow::Within);
            if floor.shadow == Shadow::Within {
                let lighting = if is_reset { self.own_lighting(sector) } else { above };
                bands.insert(place_of(bands, bottom), LightBand { top: bottom, lighting });
            }
        }
    }

    pub(crate) fn glow(&self, sector: SectorId) -> Option<Glow> {
        let colour = self.effects.sectors[sector].glow?;
        let liquid = self.fake_plane(sector, PlaneKind::Floor).unwrap_or(self.plane(sector, PlaneKind::Floor));
        Some(Glow { colour, liquid })
    }
}
