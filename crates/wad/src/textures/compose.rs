//! Builds a texture from its patches.

use glam::{DVec2, IVec2, UVec2};

use super::{BAD_PICTURE, TextureId, Textures, budget::Lease, catalogue::Recipe, paint::paint};
use crate::{Check, Game, Name, Picture, RenderStyle, error::Cause, limits, picture::NO_PALETTE};

/// The work of reaching a picture, however small or broken, in pixels. Without it, textures that are built from each
/// other could multiply without end.
const WORK_PER_PICTURE: u64 = 2048;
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
    pub(crate) flip: [bool; 2],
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
            flip: [false; 2],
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
    pub(super) fn render(&self, recipe: &Recipe, within: &mut Vec<TextureId>) -> Result<(Picture, Lease<'_>), Cause> {
        match recipe {
            Recipe::Lump(lump, raw) => {
                self.budget.spend(lump.size.min(limits::SMALL_LUMP_BYTES) / 4)?;
                let mut lease = self.budget.lease(0)?;
                let picture = Picture::decode(&lump.read()?, *raw, self.palette.as_ref(), &mut |size| {
                    lease = self.budget.lease(Picture::area(size)?)?;
                    Ok(Picture::blank(size))
                })?;
                Ok((picture, lease))
            }
            Recipe::Composite(composite) => self.compose(composite, within),
        }
    }

    fn patch(&self, name: &Name, within: &mut Vec<TextureId>) -> Result<(Picture, Lease<'_>), Cause> {
        if within.len() > limits::TEXTURE_NESTING {
            return Err(format!("textures are nested past the limit of {}", limits::TEXTURE_NESTING));
        }
        let Some(id) = self.catalogue.patches(name).find(|id| !within.contains(id)) else {
            let exists = self.catalogue.patches(name).next().is_some();
            return Err(if exists { "it is built from itself".into() } else { "there is no such picture".into() });
        };
        within.push(id);
        let picture = self.render(&self.catalogue.entries[id.0 as usize].recipe, within);
        within.pop();
        picture
    }

    fn compose(&self, composite: &Composite, within: &mut Vec<TextureId>) -> Result<(Picture, Lease<'_>), Cause> {
        let name = self.name(within[within.len() - 1]);
        let lease = self.budget.lease(Picture::area(composite.size)?)?;
        let mut canvas = Picture::blank(composite.size);
        canvas.origin = composite.origin;
        // The skies of Heretic and Hexen are taller than their textures say.
        let is_whole_patch = composite.from_texture_lump
            && composite.layers.len() == 1
            && matches!(self.catalogue.game, Game::Heretic | Game::Hexen)
            && name.starts_with("SKY");
        let (mut failure, mut painted) = (None, false);
        for layers in composite.layers.chunk_by(|a, b| a.patch == b.patch) {
            self.budget.spend(WORK_PER_PICTURE)?;
            match self.patch(&layers[0].patch, within) {
                Ok(patch) if is_whole_patch => return Ok(patch),
                Ok((patch, _lease)) => {
                    self.paint_layers(&mut canvas, &patch, layers, composite.from_texture_lump)?;
                    painted = true;
                }
                Err(cause) => failure = Some(format!("patch {}: {cause}", layers[0].patch)),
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
        Ok((canvas, lease))
    }

    fn paint_layers(
        &self,
        canvas: &mut Picture,
        patch: &Picture,
        layers: &[Layer],
        as_doom: bool,
    ) -> Result<(), Cause> {
        let has_raised = as_doom && layers.iter().any(|layer| layer.position.y < 0);
        let is_lowered = has_raised && patch.pixels.iter().all(|pixel| pixel[3] == 255);
        for layer in layers {
            let cost = if layer.style.is_some() { BLENDING } else { 1 };
            self.budget.spend(cost * patch.pixels.len().min(canvas.pixels.len()).max(64) as u64)?;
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
