//! Which picture a surface, a thing or a sky wears.

use std::borrow::Cow;

use wadscope_geometry::{Appearance, Look, Paint, Sky, Surface, World};
use wadscope_wad::{Picture, TextureId, Textures};

use crate::view::art::Art;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum PictureSource {
    Art(Art),
    Texture(TextureId),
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

    pub(crate) fn of_look(look: Look) -> Self {
        match look {
            Look::Sprite(view) => Self::Texture(view.texture),
            Look::Marker { known } => Self::Art(Art::Marker { known }),
        }
    }

    pub(crate) fn of_sky(sky: &Sky) -> Self {
        sky.texture.map_or(Self::Art(Art::Sky), Self::Texture)
    }

    /// What an animated texture shows at a moment.
    pub(crate) fn frame(self, appearance: Appearance) -> Self {
        match self {
            Self::Art(_) => self,
            Self::Texture(id) => Self::Texture(appearance.frame(id)),
        }
    }

    /// A texture that cannot be decoded gives a placeholder.
    pub(crate) fn picture(self, textures: &Textures) -> Cow<'_, Picture> {
        match self {
            Self::Art(art) => Cow::Owned(art.picture()),
            Self::Texture(id) => match textures.get(id) {
                Some(texture) => Cow::Borrowed(&texture.picture),
                None => Cow::Owned(Art::Placeholder(0).picture()),
            },
        }
    }
}
