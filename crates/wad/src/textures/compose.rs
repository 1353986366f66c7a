//! Builds a texture from its patches.

use glam::{BVec2, DVec2, IVec2, UVec2};

use super::{
    BAD_PICTURE, Kind, PatchStyle, TextureId, Textures,
    budget::Reservation,
    catalogue::Content,
    paint::{Placement, paint},
};
use crate::{
    Game, Name, Picture, Translation,
    archive::Lump,
    error::Cause,
    limits,
    picture::{NO_PALETTE, Raw},
};

/// The work of reaching a picture, however small or broken, in pixels. Without it, textures that are built from each
/// other could multiply without end.
const WORK_PER_PICTURE: u64 = 2048;
/// The least that painting a patch costs.
const WORK_PER_LAYER: usize = 64;
/// Reading this many bytes takes as long as copying a pixel.
const BYTES_PER_PIXEL: u64 = 4;
/// Blending a pixel takes this many times as long as copying it.
const BLENDING: u64 = 4;
/// Doom's own textures that are only right if their patches start at the top: the name, and the patches' y.
const MISPLACED_PATCHES: [(&str, i32); 2] = [("SKY1", -8), ("BIGDOOR7", -4)];

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Composite {
    pub(crate) size: UVec2,
    pub(crate) scale: DVec2,
    pub(crate) origin: Option<IVec2>,
    pub(crate) world_panning: bool,
    /// It comes from TEXTURE1 or TEXTURE2, so the original engines' quirks apply.
    pub(crate) from_texture_lump: bool,
    /// On a wall it means no texture.
    pub(crate) is_null: bool,
    /// A missing patch is no mistake.
    pub(crate) is_optional: bool,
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
            is_null: false,
            is_optional: false,
            layers: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Layer {
    pub(crate) patch: Name,
    /// What to prefer among the pictures of that name.
    pub(crate) kind: Kind,
    pub(crate) position: IVec2,
    pub(crate) flip: BVec2,
    /// Clockwise.
    pub(crate) quarter_turns: u8,
    pub(crate) use_origin: bool,
    pub(crate) style: PatchStyle,
    pub(crate) alpha: f32,
    pub(crate) translation: Option<Box<Translation>>,
}

impl Layer {
    pub(crate) fn new(patch: Name, position: IVec2) -> Self {
        Self {
            patch,
            kind: Kind::Patch,
            position,
            flip: BVec2::FALSE,
            quarter_turns: 0,
            use_origin: false,
            style: PatchStyle::Copy,
            alpha: 1.0,
            translation: None,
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
            Content::Lump(lump, raw) => self.read_picture(lump, *raw),
            Content::Sized(lump, _) => self.read_picture(lump, Raw::Refuse),
            Content::Composite(composite) => self.compose(composite, within),
        }
    }

    pub(super) fn read_picture(&self, lump: &Lump, raw: Raw) -> Result<(Picture, Reservation<'_>), Cause> {
        self.budget.spend(lump.size.min(limits::SMALL_LUMP_BYTES) / BYTES_PER_PIXEL)?;
        let mut reservation = self.budget.reserve(0)?;
        let picture = Picture::decode(&lump.read()?, raw, self.palette.as_ref(), &mut |size| {
            reservation = self.budget.reserve(Picture::area(size)?)?;
            Ok(Picture::blank(size))
        })?;
        Ok((picture, reservation))
    }

    /// A copy of one of these pictures in other colours.
    pub fn translate(&self, picture: &Picture, translation: &Translation) -> Picture {
        let mut translated = picture.clone();
        translation.apply(&mut translated, self.palette.as_ref());
        translated
    }

    fn patch(&self, layer: &Layer, within: &mut Vec<TextureId>) -> Result<(Picture, Reservation<'_>), Cause> {
        if within.len() > limits::TEXTURE_NESTING {
            return Err(format!("textures are nested past the limit of {}", limits::TEXTURE_NESTING));
        }
        let candidates = || self.index.catalogue.patches_of(layer.kind, &layer.patch);
        let Some(id) = candidates().find(|id| !within.contains(id)) else {
            let exists = candidates().next().is_some();
            return Err(if exists { "it is built from itself".into() } else { "it is in none of the files".into() });
        };
        within.push(id);
        let rendered = self.render(&self.index.catalogue.entry(id).content, within);
        within.pop();
        let (mut picture, reservation) = rendered?;
        if let Some(translation) = &layer.translation {
            self.budget.spend(BLENDING * (picture.pixels.len() as u64 + translation.setup_cost()))?;
            translation.apply(&mut picture, self.palette.as_ref());
        }
        Ok((picture, reservation))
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
        let lowers_patches = self.lowers_patches(name, composite);
        let mut failure = None;
        let mut painted = false;
        for layers in
            composite.layers.chunk_by(|a, b| a.patch == b.patch && a.kind == b.kind && a.translation == b.translation)
        {
            self.budget.spend(WORK_PER_PICTURE)?;
            match self.patch(&layers[0], within) {
                Ok(patch) if is_whole_patch => return Ok(patch),
                Ok((patch, _reservation)) => {
                    self.paint_layers(&mut canvas, &patch, layers, lowers_patches)?;
                    painted = true;
                }
                Err(cause) => failure = Some(format!("its patch {} cannot be used, since {cause}", layers[0].patch)),
            }
        }
        match failure {
            Some(cause) if !painted || cause.ends_with(NO_PALETTE) => return Err(cause),
            Some(_) if composite.is_optional => {}
            Some(cause) => self.report(BAD_PICTURE.found(format!("texture {name} is incomplete: {cause}"))),
            None => {}
        }
        Ok((canvas, reservation))
    }

    /// Whether Doom's way with a patch that starts above its texture holds. ZDoom puts one where it is told to.
    fn lowers_patches(&self, name: &str, composite: &Composite) -> bool {
        let is_misplaced = composite.layers.iter().all(|layer| MISPLACED_PATCHES.contains(&(name, layer.position.y)));
        composite.from_texture_lump && (!self.rules.honours_raised_patches || is_misplaced)
    }

    fn paint_layers(
        &self,
        canvas: &mut Picture,
        patch: &Picture,
        layers: &[Layer],
        lowers_patches: bool,
    ) -> Result<(), Cause> {
        let has_raised = lowers_patches && layers.iter().any(|layer| layer.position.y < 0);
        let is_lowered = has_raised && patch.is_opaque();
        for layer in layers {
            let cost = if layer.style == PatchStyle::Copy { 1 } else { BLENDING };
            self.budget.spend(cost * patch.pixels.len().min(canvas.pixels.len()).max(WORK_PER_LAYER) as u64)?;
            let copies_onto_clear = self.index.catalogue.game == Game::Srb2;
            let mut placement = Placement { position: layer.position, covering_rows: i32::MAX, copies_onto_clear };
            // Doom draws a solid patch that starts above the texture from the top row. Over another patch, it ends
            // where it should have.
            if is_lowered && layer.position.y < 0 {
                placement.position.y = 0;
                placement.covering_rows = patch.size().y as i32 + layer.position.y;
            }
            paint(canvas, patch, layer, placement);
        }
        Ok(())
    }
}
