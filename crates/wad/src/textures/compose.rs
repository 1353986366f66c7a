//! Builds a texture from its patches.

use glam::{BVec2, DVec2, IVec2, UVec2};

use super::{BAD_PICTURE, TextureId, Textures, budget::Reservation, catalogue::Content, paint::paint};
use crate::{Check, Game, Name, Picture, RenderStyle, error::Cause, limits, picture::NO_PALETTE};

/// The work of reaching a picture, however small or broken, in pixels. Without it, textures that are built from each
/// other could multiply without end.
const WORK_PER_PICTURE: u64 = 2048;
/// The least that painting a patch costs.
const WORK_PER_LAYER: usize = 64;
/// Reading this many bytes takes as long as copying a pixel.
const BYTES_PER_PIXEL: u64 = 4;
/// Blending a pixel takes this many times as long as copying it.
const BLENDING: u64 = 4;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Composite {
    pub(crate) size: UVec2,
    pub(crate) scale: DVec2,
    pub(crate) origin: Option<IVec2>,
    pub(crate) world_panning: bool,
    /// It comes from TEXTURE1 or TEXTURE2, so the original engines' quirks apply.
    pub(crate) from_texture_lump: bool,
    pub(crate) layers: Vec<Layer>,
}

impl Composite {
    pub(crate) fn new(size: UVec2) -> Self {
        Self {
            size,
            scale: DVec2::ONE,
            origin: None,
            world_panning: false,
            from_texture_lump: false,
            layers: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Layer {
    pub(crate) patch: Name,
    pub(crate) position: IVec2,
    pub(crate) flip: BVec2,
    /// Clockwise.
    pub(crate) quarter_turns: u8,
    pub(crate) use_origin: bool,
    /// `None` copies.
    pub(crate) style: Option<RenderStyle>,
    pub(crate) alpha: f32,
    /// It has a `Translation` or a `Blend`, which are not applied.
    pub(crate) is_recoloured: bool,
}

impl Layer {
    pub(crate) fn new(patch: Name, position: IVec2) -> Self {
        Self {
            patch,
            position,
            flip: BVec2::FALSE,
            quarter_turns: 0,
            use_origin: false,
            style: None,
            alpha: 1.0,
            is_recoloured: false,
        }
    }
}

impl Textures {
    /// `within` holds the entries being built, outermost first, so that none is built from itself.
    pub(super) fn render(
        &self,
        content: &Content,
        within: &mut Vec<TextureId>,
    ) -> Result<(Picture, Reservation<'_>), Cause> {
        match content {
            Content::Lump(lump, raw) => {
                self.budget.spend(lump.size.min(limits::SMALL_LUMP_BYTES) / BYTES_PER_PIXEL)?;
                let mut reservation = self.budget.reserve(0)?;
                let picture = Picture::decode(&lump.read()?, *raw, self.palette.as_ref(), &mut |size| {
                    reservation = self.budget.reserve(Picture::area(size)?)?;
                    Ok(Picture::blank(size))
                })?;
                Ok((picture, reservation))
            }
            Content::Composite(composite) => self.compose(composite, within),
        }
    }

    fn patch(&self, name: &Name, within: &mut Vec<TextureId>) -> Result<(Picture, Reservation<'_>), Cause> {
        if within.len() > limits::TEXTURE_NESTING {
            return Err(format!("textures are nested past the limit of {}", limits::TEXTURE_NESTING));
        }
        let Some(id) = self.index.catalogue.patches(name).find(|id| !within.contains(id)) else {
            let exists = self.index.catalogue.patches(name).next().is_some();
            return Err(if exists { "it is built from itself".into() } else { "it is in none of the files".into() });
        };
        within.push(id);
        let picture = self.render(&self.index.catalogue.entry(id).content, within);
        within.pop();
        picture
    }

    fn compose(&self, composite: &Composite, within: &mut Vec<TextureId>) -> Result<(Picture, Reservation<'_>), Cause> {
        let name = self.name(within[within.len() - 1]);
        let reservation = self.budget.reserve(Picture::area(composite.size)?)?;
        let mut canvas = Picture::blank(composite.size);
        canvas.origin = composite.origin;
        // The skies of Heretic and Hexen are taller than their textures say.
        let is_whole_patch = composite.from_texture_lump
            && composite.layers.len() == 1
            && matches!(self.index.catalogue.game, Game::Heretic | Game::Hexen)
            && name.starts_with("SKY");
        let mut failure = None;
        let mut painted = false;
        for layers in composite.layers.chunk_by(|a, b| a.patch == b.patch) {
            self.budget.spend(WORK_PER_PICTURE)?;
            match self.patch(&layers[0].patch, within) {
                Ok(patch) if is_whole_patch => return Ok(patch),
                Ok((patch, _reservation)) => {
                    self.paint_layers(&mut canvas, &patch, layers, composite)?;
                    painted = true;
                }
                Err(cause) => failure = Some(format!("its patch {} cannot be used, since {cause}", layers[0].patch)),
            }
        }
        match failure {
            Some(cause) if !painted || cause.ends_with(NO_PALETTE) => return Err(cause),
            Some(cause) => self.report(BAD_PICTURE.found(format!("texture {name} is incomplete: {cause}"))),
            None => {}
        }
        if composite.layers.iter().any(|layer| layer.is_recoloured) {
            self.report(Check::NOT_DRAWN.found(format!("texture {name} recolours a patch, which is shown as stored")));
        }
        Ok((canvas, reservation))
    }

    fn paint_layers(
        &self,
        canvas: &mut Picture,
        patch: &Picture,
        layers: &[Layer],
        composite: &Composite,
    ) -> Result<(), Cause> {
        let has_raised = composite.from_texture_lump && layers.iter().any(|layer| layer.position.y < 0);
        let is_lowered = has_raised && patch.is_opaque();
        for layer in layers {
            let cost = if layer.style.is_some() { BLENDING } else { 1 };
            self.budget.spend(cost * patch.pixels.len().min(canvas.pixels.len()).max(WORK_PER_LAYER) as u64)?;
            // Doom draws a solid patch that starts above the texture from the top row. Over another patch, it ends
            // where it should have.
            if is_lowered && layer.position.y < 0 {
                paint(canvas, patch, layer, layer.position.with_y(0), patch.size().y as i32 + layer.position.y);
            } else {
                paint(canvas, patch, layer, layer.position, i32::MAX);
            }
        }
        Ok(())
    }
}
