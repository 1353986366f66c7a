//! What a view is drawn from, and which shader each part of it gets.

use wadscope_geometry::{Billboard, Lighting, Origin, PortalKind, Surface, World};
use wadscope_wad::Tint;

use crate::{
    render::{
        Frame, GpuScene,
        colours::ColourRecord,
        models::MeshRange,
        pass::{Detail, Pass},
        plan::View,
        sprites::{self, Sprite},
    },
    view::style::Shading,
};

/// All that one view's draw calls depend on.
pub(in crate::render) struct DrawInputs<'a> {
    pub(in crate::render) world: &'a World,
    pub(in crate::render) scene: &'a GpuScene,
    /// With the view's camera.
    pub(in crate::render) frame: &'a Frame<'a>,
    pub(in crate::render) view: &'a View,
}

impl DrawInputs<'_> {
    /// Solid surfaces cover most pixels, so each gets the cheapest shader that will do.
    pub(super) fn cheapest_detail(&self, surface: &Surface, record: u32) -> Detail {
        let detail = self.detail_in(&surface.lighting).coloured_if(self.is_coloured(surface));
        if self.scene.lightmap_atlas.lights(record) { detail.point_lit() } else { detail }
    }

    pub(super) fn detail_in(&self, lighting: &Lighting) -> Detail {
        let style = &self.frame.style;
        let model = self.world.model();
        let is_tinted =
            || !style.full_bright && (*model.tint(lighting) != Tint::NONE || model.desaturation(lighting) > 0.0);
        if style.shading == Shading::Textured && !is_tinted() { Detail::Plain } else { Detail::Tinted }
    }

    pub(super) fn is_coloured(&self, surface: &Surface) -> bool {
        ColourRecord::is_needed_by(surface) && !self.frame.style.full_bright
    }

    /// The other passes cover few pixels, so one shader serves each of them.
    pub(super) fn shared_detail(&self) -> Detail {
        if self.scene.lightmaps.is_dark() { Detail::Tinted } else { Detail::TintedPointLit }
    }

    /// One for each layer of a sky.
    pub(super) fn sky_passes(&self, index: usize) -> impl Iterator<Item = Pass> + use<> {
        let sky = &self.world.model().skies()[index];
        [Pass::Sky(sky.shape)].into_iter().chain(sky.has_front_layer.then_some(Pass::FrontSky))
    }

    pub(super) fn record_of(&self, flat: &Surface) -> Option<u32> {
        let Origin::Flat { sector, .. } = flat.origin else { return None };
        let chunk = self.world.sector_chunk(sector);
        let index = self.world.surfaces(chunk).element_offset(flat)?;
        Some(self.scene.surfaces.start_of(chunk).record + index as u32)
    }

    /// Whether another view shows in a surface's place.
    pub(super) fn is_open(&self, surface: &Surface) -> bool {
        !self.view.openings.is_empty()
            && self.world.model().portal_of(surface).is_some_and(|portal| self.view.is_open(portal))
    }

    pub(super) fn is_horizon(&self, surface: &Surface) -> bool {
        let model = self.world.model();
        model.portal_of(surface).is_some_and(|portal| model.portal_kind(portal) == PortalKind::Horizon)
            && self.frame.style.opens(PortalKind::Horizon)
            && self.view.shows_sky_surfaces()
    }

    /// The flat that is seen in place of a hole, and the index of its record.
    pub(super) fn flat_bleeding_over(&self, hole: &Surface) -> Option<(&Surface, u32)> {
        let is_shown = |flat: &&Surface| {
            flat.is_seen_from(self.frame.camera.vantage()) && self.frame.style.shows(self.world, flat)
        };
        let flat = self.world.flat_bleeding_over(hole).filter(is_shown)?;
        Some((flat, self.record_of(flat)?))
    }

    pub(super) fn instances(&self, billboard: &Billboard, add: impl FnMut(Sprite, Option<MeshRange>)) {
        sprites::instances(self.frame.appearance(self.world), self.scene, &self.frame.camera, billboard, add);
    }

    pub(super) fn needs_backdrop(&self) -> bool {
        let may_see_out = !self.view.shows_sky_surfaces() || self.frame.style.opens_walls();
        self.scene.has_sky && self.frame.camera.is_perspective() && may_see_out
    }
}
