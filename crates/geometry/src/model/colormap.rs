//! The colour of a sector's light and of its fog.

use glam::{DVec3, Vec3, Vec4};
use wadscope_wad::{PlaneKind, SectorId, Slot, Tint};

use super::{Floor3d, Lighting, MapEffects, Model, TintId};

/// How much of the view a 3D floor's fog colour covers, from inside it.
const UNDERWATER_ALPHA: f32 = 128.0 / 255.0;
/// Looking further back for an equal colormap would take the square of a map's sectors.
const RECENT_COLORMAPS: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Colormap {
    pub(crate) tint: Tint,
    /// From 0 to 1. It comes before the tint.
    pub(crate) desaturation: f32,
    /// The tint's fade is fog, in which walls are lit evenly.
    pub(crate) is_foggy: bool,
}

impl From<Tint> for Colormap {
    fn from(tint: Tint) -> Self {
        Self { tint, desaturation: 0.0, is_foggy: false }
    }
}

impl Colormap {
    pub(crate) fn with_light(self, colour: Vec3) -> Self {
        Self { tint: Tint { keep: colour, ..self.tint }, ..self }
    }

    pub(crate) fn with_desaturation(self, desaturation: f32) -> Self {
        Self { desaturation: desaturation.clamp(0.0, 1.0), ..self }
    }

    /// Black is no fog.
    pub(crate) fn with_fog(self, colour: Vec3) -> Self {
        Self { tint: Tint { fade: colour, ..self.tint }, is_foggy: colour != Vec3::ZERO, ..self }
    }
}

impl MapEffects {
    pub(crate) fn colormap(&self, id: TintId) -> &Colormap {
        &self.tints[id.0 as usize]
    }

    pub(crate) fn colormap_of(&self, sector: SectorId) -> &Colormap {
        self.colormap(self.sectors[sector].tint)
    }

    pub(crate) fn add_tint(&mut self, colormap: impl Into<Colormap>) -> TintId {
        let colormap = colormap.into();
        // Sectors with one colour come in runs, so the last few are enough to look through.
        let mut recent = self.tints.iter().enumerate().rev().take(RECENT_COLORMAPS);
        let index = recent.find(|(_, known)| **known == colormap).map_or(self.tints.len(), |(index, _)| index);
        if index == self.tints.len() {
            self.tints.push(colormap);
        }
        TintId(index as u32)
    }

    /// Changes a sector's colormap, and with it the shadows of the 3D floors that it holds or controls.
    pub(crate) fn recolour(&mut self, sector: SectorId, change: impl FnOnce(Colormap) -> Colormap) {
        let old = *self.colormap_of(sector);
        let new = change(old);
        if new == old {
            return;
        }
        self.sectors[sector].tint = self.add_tint(new);
        self.mix_shadow_tints(sector);
        for target in self.controlled_by(sector).to_vec() {
            self.mix_shadow_tints(target);
        }
    }

    /// Makes the colormaps that [`Self::shadow_tint`] needs for a sector.
    pub(crate) fn mix_shadow_tints(&mut self, sector: SectorId) {
        let around = self.sectors[sector].tint;
        let fog = self.colormap(around).tint.fade;
        for index in self.sectors[sector].floors_3d.clone() {
            let floor = &self.floors_3d[index as usize];
            let own = self.sectors[floor.control].tint;
            let colormap = *self.colormap(own);
            if !floor.has_own_fog && colormap.tint.fade != fog && !self.shadow_tints.contains_key(&(own, around)) {
                let mixed = self.add_tint(colormap.with_fog(fog));
                self.shadow_tints.insert((own, around), mixed);
            }
        }
    }

    /// What colours the space under a 3D floor's top.
    pub(super) fn shadow_tint(&self, floor: &Floor3d, sector: SectorId) -> TintId {
        let own = self.sectors[floor.control].tint;
        let mixed = self.shadow_tints.get(&(own, self.sectors[sector].tint));
        mixed.filter(|_| !floor.has_own_fog).copied().unwrap_or(own)
    }
}

impl Model {
    /// The weights of red, green and blue in the grey of a desaturated colour.
    pub const GREY: Vec3 = Vec3::new(77.0 / 256.0, 143.0 / 256.0, 36.0 / 256.0);

    pub fn tint(&self, lighting: &Lighting) -> &Tint {
        &self.effects.colormap(lighting.tint).tint
    }

    /// How far colours are turned to [grey](Self::GREY) before they are tinted, from 0 to 1.
    pub fn desaturation(&self, lighting: &Lighting) -> f32 {
        self.effects.colormap(lighting.tint).desaturation
    }

    /// Whether the game counts a place as foggy. A fog of the whole map counts even in a sector that has cleared it,
    /// and a 3D floor's does not.
    pub(crate) fn is_foggy(&self, lighting: &Lighting) -> bool {
        let own =
            if self.shadowing(lighting).is_some() { self.effects.sectors[lighting.room].tint } else { lighting.tint };
        [TintId::default(), own].into_iter().any(|tint| self.effects.colormap(tint).is_foggy)
    }

    /// The 3D floor whose shadow gives a place its light.
    pub(crate) fn shadowing(&self, lighting: &Lighting) -> Option<&Floor3d> {
        self.floors_3d(lighting.room).find(|floor| lighting.level.source == Some(floor.control))
    }

    /// The colour and alpha that are laid over the whole view from a place, as under water.
    pub fn view_blend(&self, eye: DVec3) -> Option<Vec4> {
        let sector = self.sector_around(eye)?;
        let blend = self.blend_in_floor_3d(sector, eye).or_else(|| self.blend_in_deep_water(sector, eye));
        blend.filter(|blend| blend.w > 0.0)
    }

    fn blend_in_floor_3d(&self, sector: SectorId, eye: DVec3) -> Option<Vec4> {
        let floor = self.shadowing(&self.lighting_at(sector, eye)).filter(|floor| floor.tints_view)?;
        let [fog, around] = [floor.control, sector].map(|sector| self.effects.colormap_of(sector).tint.fade);
        (fog != around && fog != Vec3::ZERO).then(|| fog.extend(UNDERWATER_ALPHA))
    }

    fn blend_in_deep_water(&self, sector: SectorId, eye: DVec3) -> Option<Vec4> {
        let transfer = self.effects.sectors[sector].height_transfer.as_ref()?;
        let is_beyond = |kind: &PlaneKind| {
            (eye.z - self.plane(transfer.control, *kind).height_at(eye.truncate())) * kind.inward() < 0.0
        };
        let zone = PlaneKind::BOTH.into_iter().find(is_beyond).map_or(Slot::Middle, PlaneKind::slot);
        Some(transfer.view_blends[zone as usize])
    }
}
