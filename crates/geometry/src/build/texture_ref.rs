use glam::DVec2;
use wadscope_wad::{Name, Texture, Usage};

use crate::model::{Blend, Finish, Model, Paint};

/// The size of the placeholders for holes and unknown pictures.
const PLACEHOLDER_SIZE: DVec2 = DVec2::splat(64.0);
/// A placeholder must not wall off an opening whose real picture may be a fence.
const PLACEHOLDER_ALPHA: f32 = 0.35;

/// A texture's name, and what was found under it.
#[derive(Clone, Copy)]
pub(super) struct TextureRef<'a> {
    pub(super) paint: Paint,
    pub(super) name: Option<&'a Name>,
    pub(super) texture: Option<&'a Texture>,
    /// Some texel is drawn neither solid nor clear.
    pub(super) is_translucent: bool,
}

impl<'a> TextureRef<'a> {
    pub(super) fn find(model: &'a Model, usage: Usage, name: Option<&'a Name>) -> Self {
        let texture = name.and_then(|name| model.textures.find(usage, name));
        let paint = match (name, texture) {
            (_, Some(texture)) => Paint::Texture(texture.id),
            (Some(_), None) => Paint::Unknown,
            (None, None) => Paint::Hole,
        };
        let is_translucent = !model.rules.has_solid_texels && texture.is_some_and(|texture| texture.is_translucent);
        Self { paint, name, texture, is_translucent }
    }

    /// The first texture that was loaded.
    pub(super) fn first(model: &'a Model) -> Option<Self> {
        Some(Self::find(model, Usage::Wall, Some(model.textures.name(model.textures.first()?))))
    }

    pub(super) fn unnamed(paint: Paint) -> Self {
        Self { paint, name: None, texture: None, is_translucent: false }
    }

    pub(super) fn size(&self) -> DVec2 {
        self.texture.map_or(PLACEHOLDER_SIZE, |texture| texture.size)
    }

    /// What one unit of offset moves the picture by, before a side's `scale` shrinks it.
    pub(super) fn offset_unit(&self, scale: DVec2) -> DVec2 {
        match self.texture {
            Some(texture) if texture.has_world_panning => scale.abs(),
            Some(texture) => texture.offset_unit,
            None => DVec2::ONE,
        }
    }

    /// The cheapest finish that shows what is behind through the picture's holes.
    pub(super) fn see_through(&self, blend: Blend) -> Finish {
        match self.texture {
            _ if blend != Blend::NONE || self.is_translucent => Finish::Blended(blend),
            Some(texture) if texture.has_holes => Finish::Masked,
            _ => Finish::Opaque,
        }
    }

    /// The blend with which to lay it over something else.
    pub(super) fn as_overlay(&self, blend: Blend) -> Blend {
        if self.paint == Paint::Unknown { Blend { alpha: blend.alpha * PLACEHOLDER_ALPHA, ..blend } } else { blend }
    }
}
