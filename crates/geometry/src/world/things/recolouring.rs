//! Sprites in other colours than their own: translations and stencils.

use glam::UVec2;
use wadscope_wad::{ActorDef, ActorStyle, Picture, TextureId, Translation};

use super::{Things, kind::ThingKind};

/// One way in which some of a world's things change the colours of their sprites.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Recolouring(
    /// An index into the kinds of thing.
    pub(super) u32,
);

pub(super) enum ColourChange {
    Translation(Box<Translation>),
    Stencil([u8; 3]),
    /// A stencil that is as dense as the sprite is bright.
    Shaded([u8; 3]),
}

impl ColourChange {
    pub(super) fn of(actor: &ActorDef) -> Option<Self> {
        match actor.style {
            ActorStyle::Stencil(_) => Some(Self::Stencil(actor.fill)),
            ActorStyle::Shadow => Some(Self::Stencil([0; 3])),
            ActorStyle::Shaded(_) => Some(Self::Shaded(actor.fill)),
            _ if actor.translation.is_empty() => None,
            _ => {
                let ranges: Vec<_> = actor.translation.iter().map(String::as_str).collect();
                Some(Self::Translation(Translation::parse(&ranges)?.into()))
            }
        }
    }
}

impl<'a> Things<'a> {
    /// Every picture that the map's things can show: a sprite, and what is done to its colours.
    pub fn pictures(&self) -> impl Iterator<Item = (TextureId, Option<Recolouring>)> + use<'a> {
        let of_kind = |(kind, index): (&'a ThingKind, u32)| {
            kind.sprites().map(move |sprite| (sprite, kind.colour_change.as_ref().map(|_| Recolouring(index))))
        };
        self.index.kinds.iter().zip(0..).flat_map(of_kind)
    }

    pub fn recoloured(&self, sprite: &Picture, recolouring: Recolouring) -> Picture {
        let filled = |[red, green, blue]: [u8; 3], density: fn([u8; 4]) -> u8| {
            Picture::from_fn(sprite.size(), |texel: UVec2| [red, green, blue, density(sprite.pixel(texel.as_ivec2()))])
        };
        match self.index.kinds.get(recolouring.0 as usize).and_then(|kind| kind.colour_change.as_ref()) {
            Some(ColourChange::Translation(translation)) => self.model.textures.translate(sprite, translation),
            Some(ColourChange::Stencil(colour)) => filled(*colour, |[.., alpha]| alpha),
            Some(ColourChange::Shaded(colour)) => filled(*colour, brightness),
            None => filled([0; 3], |_| 0),
        }
    }
}

fn brightness([red, green, blue, alpha]: [u8; 4]) -> u8 {
    let grey = 0.3 * f32::from(red) + 0.56 * f32::from(green) + 0.14 * f32::from(blue);
    (grey * f32::from(alpha) / 255.0).round() as u8
}
