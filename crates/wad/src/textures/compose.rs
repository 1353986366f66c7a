//! Builds a texture from its patches.

use glam::{DVec2, IVec2, UVec2, Vec3};
use rustc_hash::FxHashMap;

use super::{BAD_PICTURE, TextureId, Textures, catalogue::Recipe, charge};
use crate::{Game, Name, Picture, RenderStyle, error::Cause, limits, picture::NO_PALETTE};

/// Patches overlap, so building a map's textures may touch several times the pixels that it keeps.
const WORK: u64 = 4 * limits::MAP_PIXELS;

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
}

impl Layer {
    pub(crate) fn new(patch: Name, position: IVec2) -> Self {
        Self { patch, position, flip: [false; 2], quarter_turns: 0, use_origin: false, style: None, alpha: 1.0 }
    }
}

impl Textures {
    /// `within` holds the entries being built, outermost first, so that none is built from itself.
    pub(super) fn render(&self, recipe: &Recipe, within: &mut Vec<TextureId>) -> Result<Picture, Cause> {
        charge(&self.spent, 0, WORK)?;
        let picture = match recipe {
            Recipe::Lump(lump, raw) => {
                charge(&self.spent, lump.size as usize / 4, WORK)?;
                Picture::decode(&lump.read()?, *raw, self.palette.as_ref())?
            }
            Recipe::Composite(composite) => self.compose(composite, within)?,
        };
        // Even a tiny picture costs something, or textures nested in each other could multiply without end.
        charge(&self.spent, picture.pixels.len().max(4096), WORK)?;
        Ok(picture)
    }

    fn patch(&self, name: &Name, within: &mut Vec<TextureId>) -> Result<Picture, Cause> {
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

    fn compose(&self, composite: &Composite, within: &mut Vec<TextureId>) -> Result<Picture, Cause> {
        let name = self.name(within[within.len() - 1]);
        let mut canvas = Picture::blank(composite.size)?;
        canvas.origin = composite.origin;
        let (mut patches, mut failure, mut painted) = (FxHashMap::default(), None, false);
        for layer in &composite.layers {
            let patch = match patches.entry(&layer.patch).or_insert_with(|| self.patch(&layer.patch, within)) {
                Ok(patch) => patch,
                Err(cause) => {
                    failure = Some(format!("patch {}: {cause}", layer.patch));
                    continue;
                }
            };
            let mut position = layer.position;
            if composite.from_texture_lump
                && composite.layers.len() == 1
                && patch.pixels.iter().all(|pixel| pixel[3] == 255)
            {
                // Doom draws a solid wall's column straight from its only patch, so the offset plays no part, and
                // the skies of Heretic and Hexen are taller than their textures say.
                position.y = position.y.max(0);
                if matches!(self.catalogue.game, Game::Heretic | Game::Hexen) && name.starts_with("SKY") {
                    return Ok(patch.clone());
                }
            }
            charge(&self.spent, patch.pixels.len().min(canvas.pixels.len()), WORK)?;
            paint(&mut canvas, patch, layer, position);
            painted = true;
        }
        match failure {
            Some(cause) if !painted || cause.ends_with(NO_PALETTE) => return Err(cause),
            Some(cause) => self.report(BAD_PICTURE.found(format!("texture {name} is incomplete: {cause}"))),
            None => {}
        }
        Ok(canvas)
    }
}

fn paint(canvas: &mut Picture, patch: &Picture, layer: &Layer, position: IVec2) {
    let source = patch.size().as_ivec2();
    let size = if layer.quarter_turns % 2 == 1 { IVec2::new(source.y, source.x) } else { source };
    let corner = position.saturating_sub(patch.origin.filter(|_| layer.use_origin).unwrap_or_default());
    let (from, to) = (corner.max(IVec2::ZERO), corner.saturating_add(size).min(canvas.size().as_ivec2()));
    let width = canvas.size().x as i32;
    for y in from.y..to.y {
        for x in from.x..to.x {
            let local = IVec2::new(x, y) - corner;
            let mirrored = size - 1 - local;
            let mut at = match layer.quarter_turns {
                1 => IVec2::new(local.y, mirrored.x),
                2 => mirrored,
                3 => IVec2::new(mirrored.y, local.x),
                _ => local,
            };
            at = IVec2::select(layer.flip.into(), source - 1 - at, at);
            let under = &mut canvas.pixels[(y * width + x) as usize];
            *under = blend(*under, patch.pixels[(at.y * source.x + at.x) as usize], layer);
        }
    }
}

fn blend(under: [u8; 4], over: [u8; 4], layer: &Layer) -> [u8; 4] {
    match (over[3], under[3], layer.style) {
        (0, ..) => return under,
        (255, _, None) | (_, 0, _) => return over,
        _ => {}
    }
    let colour = |[red, green, blue, _]: [u8; 4]| Vec3::new(red.into(), green.into(), blue.into());
    let (screen, source, alpha) = (colour(under), colour(over), layer.alpha * f32::from(over[3]) / 255.0);
    let mixed = match layer.style {
        Some(RenderStyle::Add) => screen + source * alpha,
        Some(RenderStyle::Subtract) => source * alpha - screen,
        Some(RenderStyle::ReverseSubtract) => screen - source * alpha,
        Some(RenderStyle::Modulate) => screen * source / 255.0,
        _ => screen.lerp(source, alpha),
    }
    .round();
    [mixed.x as u8, mixed.y as u8, mixed.z as u8, under[3].max(over[3])]
}
