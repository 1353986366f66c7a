//! Which picture a surface, a thing or a sky wears.

use std::borrow::Cow;

use glam::UVec2;
use wadscope_geometry::{Appearance, Billboard, Look, Paint, Recolouring, Sky, Surface, World};
use wadscope_wad::{Picture, TextureId, Textures};

use crate::view::art::Art;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum PictureSource {
    Art(Art),
    Texture(TextureId),
    Recoloured(TextureId, Recolouring),
}

impl PictureSource {
    pub(crate) fn of(world: &World, surface: &Surface) -> Self {
        match surface.paint {
            Paint::Texture(id) => Self::Texture(id),
            Paint::Unknown => Self::Art(Art::placeholder(surface.name.as_deref().unwrap_or_default())),
            Paint::Hole => Self::Art(Art::Hole),
            Paint::Sky(index) => Self::of_sky(&world.model().skies()[index]),
            Paint::Fog => Self::Art(Art::White),
        }
    }

    pub(crate) fn of_billboard(billboard: &Billboard) -> Self {
        match billboard.look {
            Look::Sprite(view) => Self::of_skin(Some(view.texture), billboard.recolouring),
            Look::Marker { .. } => Self::Art(Art::Marker(billboard.category)),
        }
    }

    /// A sprite, or what a model wears.
    pub(crate) fn of_skin(texture: Option<TextureId>, recolouring: Option<Recolouring>) -> Self {
        match (texture, recolouring) {
            (Some(id), Some(recolouring)) => Self::Recoloured(id, recolouring),
            (Some(id), None) => Self::Texture(id),
            (None, _) => Self::Art(Art::White),
        }
    }

    pub(crate) fn of_sky(sky: &Sky) -> Self {
        sky.texture.map_or(Self::Art(Art::Sky), Self::Texture)
    }

    /// What an animated texture shows at a moment.
    pub(crate) fn frame(self, appearance: Appearance) -> Self {
        match self {
            Self::Art(_) | Self::Recoloured(..) => self,
            Self::Texture(id) => Self::Texture(appearance.frame(id)),
        }
    }

    pub(crate) fn brightmap(self, world: &World) -> Option<Self> {
        let Self::Texture(id) = self else { return None };
        world.model().brightmap(id).map(Self::Texture)
    }

    /// The picture, under the rules that a world is drawn by.
    pub(crate) fn as_drawn(self, world: &World) -> Cow<'_, Picture> {
        let picture = self.picture(world.textures());
        if let Self::Recoloured(_, recolouring) = self {
            return Cow::Owned(world.things().recoloured(&picture, recolouring));
        }
        let is_translucent = |id| world.textures().get(id).is_some_and(|texture| texture.is_translucent);
        if !(world.rules().has_solid_texels && matches!(self, Self::Texture(id) if is_translucent(id))) {
            return picture;
        }
        Cow::Owned(Picture::from_fn(picture.size(), |texel| {
            let [red, green, blue, alpha] = picture.pixel(texel.as_ivec2());
            [red, green, blue, if alpha > 0 { u8::MAX } else { 0 }]
        }))
    }

    /// That of [`Self::picture`].
    pub(crate) fn size(self, textures: &Textures) -> UVec2 {
        if let Self::Art(art) = self { art.size() } else { self.picture(textures).size() }
    }

    /// In its own colours. A texture that cannot be decoded gives a placeholder.
    pub(crate) fn picture(self, textures: &Textures) -> Cow<'_, Picture> {
        match self {
            Self::Art(art) => Cow::Owned(art.picture()),
            Self::Texture(id) | Self::Recoloured(id, _) => match textures.get(id) {
                Some(texture) => Cow::Borrowed(&texture.picture),
                None => Cow::Owned(Art::Placeholder(0).picture()),
            },
        }
    }
}
