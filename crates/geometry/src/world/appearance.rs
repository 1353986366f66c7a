//! How surfaces look at a moment. The picture, the picker and the exporters all ask here.

use glam::{DVec2, DVec3, Vec3};
use wadscope_wad::{SectorId, SpriteView, TextureId};

use super::World;
use crate::model::{Finish, LightLevel, Model, Origin, Paint, PlayedLight, Surface};

/// The warning pattern must show in the dark too.
const HOLE_LIGHT: i32 = 224;

#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Appearance<'a> {
    pub world: &'a World,
    /// Animations and light effects change only on whole tics.
    pub tic: u32,
    /// Scrolling goes on between them.
    pub scroll_tics: f64,
}

impl<'a> Appearance<'a> {
    pub(super) fn new(world: &'a World, tic: u32) -> Self {
        Self { world, tic, scroll_tics: tic.into() }
    }

    /// The moment that lies `fraction` of the way from the tic before to this one.
    pub(crate) fn at_fraction(self, fraction: f64) -> Self {
        Self { scroll_tics: (f64::from(self.tic) + fraction - 1.0).max(0.0), ..self }
    }

    /// Whether anything looks different as tics pass.
    pub fn ever_changes(&self) -> bool {
        let model = &self.world.model;
        let plays = |id| model.textures.frames(id).next().is_some() || model.textures.moves(id);
        let is_animated = |surface: &Surface| matches!(surface.paint, Paint::Texture(id) if plays(id));
        !model.effects.light_effects.is_empty()
            || !model.effects.played.lights.is_empty()
            || model.effects.has_scrollers()
            || model.skies().iter().any(|sky| sky.scroll != DVec2::ZERO || sky.texture.is_some_and(plays))
            || self.world.things().ever_change()
            || self.world.all_surfaces().any(is_animated)
    }

    /// The frame that an animated texture shows.
    pub fn frame(&self, texture: TextureId) -> TextureId {
        self.world.textures().frame_at(texture, self.tic)
    }

    /// [`Surface::uv`], scrolled.
    pub fn uv(&self, surface: &Surface, point: DVec3) -> DVec2 {
        surface.uv(point) + (surface.scroll.as_dvec2() * self.scroll_tics).fract_gl()
    }

    /// Whether a surface draws anything at a point of it.
    pub fn covers(&self, surface: &Surface, point: DVec3) -> bool {
        match (surface.finish, surface.paint) {
            (Finish::Opaque, _) => true,
            (Finish::Decal(blend) | Finish::Blended(blend), _) if blend.alpha == 0.0 => false,
            (finish, Paint::Texture(id)) => self.alpha(id, self.uv(surface, point)) >= finish.alpha_cut(),
            _ => true,
        }
    }

    pub(crate) fn sprite_covers(&self, view: SpriteView, uv: DVec2) -> bool {
        let uv = if view.mirrored { uv.with_x(1.0 - uv.x) } else { uv };
        self.alpha(view.texture, uv) >= Finish::Masked.alpha_cut()
    }

    fn alpha(&self, texture: TextureId, uv: DVec2) -> f32 {
        let Some(texture) = self.world.textures().get(self.frame(texture)) else { return 1.0 };
        let [.., alpha] = texture.picture.pixel((uv.fract_gl() * texture.picture.size().as_dvec2()).as_ivec2());
        if self.world.rules().has_solid_texels { f32::from(alpha > 0) } else { f32::from(alpha) / 255.0 }
    }

    /// The sectors whose light blinks, flickers or glows, with their levels.
    pub fn changing_lights(&self) -> impl Iterator<Item = (SectorId, i32)> + use<'a> {
        let appearance = *self;
        let effects = &self.world.model.effects;
        let played = effects.played.lights.keys().filter(|sector| !effects.light_effects.contains_key(sector));
        effects.light_effects.keys().chain(played).map(move |sector| (*sector, appearance.sector_light(*sector)))
    }

    pub fn sector_light(&self, sector: SectorId) -> i32 {
        let own = self.world.map().sectors[sector].light;
        let effects = &self.world.model.effects;
        match effects.played.lights.get(&sector) {
            Some(PlayedLight::Steady) => own,
            Some(&PlayedLight::Cycling { cycle, since_tic }) => {
                cycle.light_at(own, sector, self.tic.saturating_sub(since_tic))
            }
            None => effects.light_effects.get(&sector).map_or(own, |effect| effect.light_at(own, sector, self.tic)),
        }
    }

    /// Where a surface takes its light from.
    pub fn light_of(surface: &Surface) -> LightLevel {
        if surface.paint == Paint::Hole { LightLevel::fixed(HOLE_LIGHT) } else { surface.lighting.level }
    }

    pub fn light_level(&self, light: LightLevel) -> i32 {
        light.source.map_or(0, |sector| self.sector_light(sector)).saturating_add(light.offset.into())
    }

    /// What sector light, tint and fade make of a texel's colour, at a distance along the direction of view.
    /// A gradient counts as it is in the middle of the surface; glows and brightmaps are left out.
    pub fn shade(&self, surface: &Surface, texel: Vec3, distance: f32) -> Vec3 {
        let tint = self.world.model.tint(&surface.lighting);
        let middle = || surface.points().iter().sum::<DVec3>() / surface.points().len() as f64;
        let coloured = surface.colours.as_ref().map_or(texel, |colours| colours.colour(texel, middle()));
        let grey = Vec3::splat(coloured.dot(Model::GREY));
        let texel = coloured + (grey - coloured) * self.world.model.desaturation(&surface.lighting);
        let tinted = (texel * tint.keep + texel.length() * tint.wash).min(Vec3::ONE);
        let curve = &self.world.rules().light;
        let falloff = if matches!(surface.origin, Origin::Flat { .. }) { &curve.flats } else { &curve.walls };
        let row = curve.row(falloff, self.light_level(Self::light_of(surface)), distance);
        tinted.lerp(tint.fade, curve.faded_share(tint, row))
    }
}
