//! What GLDEFS says of pictures: which glow, which have a brightmap, and which are the faces of a sky.

use glam::Vec3;

use super::{Mistake, Tokens, block};
use crate::{Name, Usage, limits, text::parse_colour};

const USUAL_GLOW_HEIGHT: f64 = 128.0;

/// A sky on the inside of a cube.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CubeSky {
    /// North, east, south, west, top and bottom; or one picture that goes all round, top and bottom.
    pub faces: Vec<Name>,
    pub flips_top: bool,
}

/// A picture that, on a floor or ceiling, lights the walls beside it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GlowDef {
    pub(crate) usage: Usage,
    pub(crate) name: Name,
    /// From 0 to 1. Without one it has the picture's mean hue.
    pub colour: Option<Vec3>,
    /// How far along a wall it reaches.
    pub height: f64,
    /// As a flat, the picture itself is never darkened.
    pub is_fullbright: bool,
}

/// Where a picture's name is looked up first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PictureKind {
    Wall,
    Flat,
    Sprite,
}

/// A second picture that says how much light each texel of the first has of its own.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct BrightmapDef {
    pub(crate) kind: PictureKind,
    pub(crate) name: Name,
    /// The name or path of the second picture.
    pub(crate) map: Option<Name>,
    /// A sprite's bright frames are lit as any others are.
    pub(crate) disables_fullbright: bool,
    /// It is for the base game's picture, and not for one that replaces it.
    pub(crate) is_for_base: bool,
    /// It is for the picture in the archive that has this place in the stack.
    pub(crate) for_archive: Option<usize>,
}

pub(super) struct Material {
    pub(super) brightmap: Option<BrightmapDef>,
    pub(super) has_shader: bool,
}

pub(super) fn cube_sky(tokens: &mut Tokens) -> Result<CubeSky, Mistake> {
    let flips_top = tokens.eat("fliptop");
    let mut faces = Vec::new();
    block(tokens, |_, face| {
        faces.push(Name::new(face.text));
        Ok(())
    })?;
    match faces.len() {
        3 | 6 => Ok(CubeSky { faces, flips_top }),
        count => Err(tokens.mistake(format!("a skybox needs 3 or 6 faces, and this has {count}"))),
    }
}

/// Adds the entries of a `glow` block. Each is a definition of its own, so the first mistake comes after them all.
pub(super) fn glows(tokens: &mut Tokens, glows: &mut Vec<GlowDef>) -> Result<(), Mistake> {
    let mut first_mistake = Ok(());
    let mut add = |glow| glows.extend((glows.len() <= limits::DEFINITIONS).then_some(glow));
    block(tokens, |tokens, entry| {
        let usage = match entry.keyword().as_str() {
            "FLATS" => Usage::Flat,
            "WALLS" => Usage::Wall,
            "TEXTURE" => {
                match coloured_glow(tokens) {
                    Ok(glow) => add(glow),
                    Err(mistake) if first_mistake.is_ok() => first_mistake = Err(mistake),
                    Err(_) => {}
                }
                return Ok(());
            }
            // The game passes over any other word.
            _ => return Ok(()),
        };
        block(tokens, |_, picture| {
            let name = Name::new(picture.text);
            add(GlowDef { usage, name, colour: None, height: USUAL_GLOW_HEIGHT, is_fullbright: true });
            Ok(())
        })
    })?;
    first_mistake
}

/// `NAME, COLOUR [, HEIGHT] [, fullbright]`
fn coloured_glow(tokens: &mut Tokens) -> Result<GlowDef, Mistake> {
    let name = tokens.name()?;
    let colour = parse_colour(&tokens.name()?).ok_or_else(|| tokens.mistake("a colour should come next"))?;
    Ok(GlowDef {
        usage: Usage::Flat,
        name,
        colour: Some(Vec3::from(colour.map(f32::from)) / 255.0),
        height: tokens.number().map_or(USUAL_GLOW_HEIGHT, |height| height.clamp(0.0, u16::MAX.into())),
        is_fullbright: tokens.eat("fullbright"),
    })
}

/// A `brightmap` or a `material`. The game passes over words that it does not know in either.
pub(super) fn material(tokens: &mut Tokens, archive: usize) -> Result<Material, Mistake> {
    let kinds = [("texture", PictureKind::Wall), ("flat", PictureKind::Flat), ("sprite", PictureKind::Sprite)];
    let kind = kinds.into_iter().find(|(word, _)| tokens.eat(word)).map_or(PictureKind::Wall, |(_, kind)| kind);
    let name = tokens.name()?;
    let mut brightmap =
        BrightmapDef { kind, name, map: None, disables_fullbright: false, is_for_base: false, for_archive: None };
    let mut has_shader = false;
    block(tokens, |tokens, property| {
        match property.keyword().as_str() {
            "MAP" | "BRIGHTMAP" => brightmap.map = Some(Name::new(&tokens.name()?.replace('\\', "/"))),
            "DISABLEFULLBRIGHT" => brightmap.disables_fullbright = true,
            "IWAD" => brightmap.is_for_base = true,
            "THISWAD" => brightmap.for_archive = Some(archive),
            "SHADER" => has_shader = true,
            // A shader's own picture, under a name that may be any word.
            "TEXTURE" => _ = (tokens.name()?, tokens.name()?),
            _ => {}
        }
        Ok(())
    })?;
    let says_anything = brightmap.map.is_some() || brightmap.disables_fullbright;
    Ok(Material { brightmap: says_anything.then_some(brightmap), has_shader })
}
