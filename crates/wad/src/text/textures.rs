//! The TEXTURES lump of ZDoom and SRB2, which ZDoom also reads as HIRESTEX.

use glam::{DVec2, IVec2, Vec3};

use super::{Mistake, Sources, Tokens, note, parse_colour, tokens::Token};
use crate::{
    Name, Translation,
    archive::Lump,
    limits,
    textures::{Composite, Definition, Kind, Layer, PatchStyle},
};

/// Well outside any texture.
const FARTHEST_PATCH: IVec2 = IVec2::splat(65536);
const OTHER_STATEMENTS: [&str; 3] = ["#include", "define", "remap"];

pub(crate) enum Statement<'a> {
    Composite(Definition),
    /// Makes a picture a texture of this size in map units.
    Define {
        file: FileName,
        size: DVec2,
    },
    /// Gives the pictures of a name, or those of one kind, other pixels.
    Remap {
        kind: Option<Kind>,
        name: Name,
        file: FileName,
    },
    Include(&'a Lump),
}

/// A picture's lump or path, and the line that names it.
pub(crate) struct FileName {
    pub(crate) name: Name,
    pub(crate) line: usize,
}

impl FileName {
    fn read(tokens: &mut Tokens) -> Result<Self, Mistake> {
        let line = tokens.clone().next().map_or(0, |token| token.line);
        Ok(Self { name: tokens.name()?, line })
    }
}

fn kind(token: &Token) -> Option<Kind> {
    match token.keyword().as_str() {
        "TEXTURE" => Some(Kind::Both),
        "WALLTEXTURE" => Some(Kind::Wall),
        "FLAT" => Some(Kind::Flat),
        "SPRITE" => Some(Kind::Sprite),
        "GRAPHIC" => Some(Kind::Graphic),
        _ => None,
    }
}

/// Between braces, `Sprite` and `Graphic` name a patch. The other kinds mean that a brace is missing.
fn starts_definition(token: &Token, depth: usize) -> bool {
    kind(token).is_some_and(|kind| depth == 0 || !matches!(kind, Kind::Sprite | Kind::Graphic))
}

pub(crate) fn parse<'a>(text: &str, sources: &mut Sources<'a>, mistakes: &mut Vec<Mistake>) -> Vec<Statement<'a>> {
    let mut tokens = Tokens::new(text);
    let mut statements = Vec::new();
    // One past the limit is enough for the catalogue to report it.
    while let Some(token) = tokens.next().filter(|_| statements.len() <= limits::DEFINITIONS) {
        let read = match kind(&token) {
            Some(kind) => definition(&mut tokens, kind).map(Statement::Composite).map(Some),
            None if token.is("#include") => sources.take_included(&mut tokens).map(|lump| lump.map(Statement::Include)),
            None if token.is("define") => define(&mut tokens).map(Some),
            None if token.is("remap") => remap(&mut tokens).map(Some),
            None if token.is("notrim") => tokens.name().map(|_| None),
            None => Err(token.unknown()),
        };
        match read {
            Ok(statement) => statements.extend(statement),
            Err(mistake) => {
                note(mistakes, mistake);
                tokens.skip_to(|token, depth| starts_definition(token, depth) || token.is_any(&OTHER_STATEMENTS));
                tokens.depth = 0;
            }
        }
    }
    statements
}

fn define<'a>(tokens: &mut Tokens) -> Result<Statement<'a>, Mistake> {
    let file = FileName::read(tokens)?;
    tokens.eat("force32bit");
    let size = pair(tokens)?;
    if size.min_element() <= 0.0 {
        return Err(tokens.mistake("a size must be above zero"));
    }
    Ok(Statement::Define { file, size })
}

fn remap<'a>(tokens: &mut Tokens) -> Result<Statement<'a>, Mistake> {
    let kinds = [("wall", Kind::Wall), ("flat", Kind::Flat), ("sprite", Kind::Sprite)];
    let kind = kinds.into_iter().find(|(word, _)| tokens.eat(word)).map(|(_, kind)| kind);
    Ok(Statement::Remap { kind, name: tokens.name()?.short(), file: FileName::read(tokens)? })
}

fn pair(tokens: &mut Tokens) -> Result<DVec2, Mistake> {
    Ok(DVec2::new(tokens.number()?, tokens.number()?))
}

fn triple(tokens: &mut Tokens) -> Result<Vec3, Mistake> {
    Ok(pair(tokens)?.extend(tokens.number()?).as_vec3())
}

fn numbers_ahead(tokens: &Tokens) -> usize {
    let mut ahead = tokens.clone();
    std::iter::from_fn(|| ahead.number().ok()).take(3).count()
}

/// Calls `property` for each keyword between braces, if braces follow.
fn block(
    tokens: &mut Tokens,
    mut property: impl FnMut(&mut Tokens, Token) -> Result<(), Mistake>,
) -> Result<(), Mistake> {
    let Some(open) = tokens.next_if(|token| token.is("{")) else { return Ok(()) };
    while !tokens.eat("}") {
        let token = tokens.next_if(|token| !starts_definition(token, 1));
        property(tokens, token.ok_or_else(|| open.unclosed())?)?;
    }
    Ok(())
}

fn definition(tokens: &mut Tokens, kind: Kind) -> Result<Definition, Mistake> {
    let first_word = tokens.name()?;
    // Right before the size, the word is the texture's name.
    let is_optional = first_word.as_str() == "OPTIONAL" && numbers_ahead(tokens) != 2;
    let name = if is_optional { tokens.name()? } else { first_word };
    let mut composite = Composite { is_optional, ..Composite::new(pair(tokens)?.as_uvec2()) };
    block(tokens, |tokens, token| {
        let scale = |tokens: &mut Tokens| {
            let scale = tokens.number()?;
            if scale == 0.0 { Err(Mistake::new(token.line, "a scale cannot be zero")) } else { Ok(scale) }
        };
        match Name::new(token.text).as_str() {
            "PATCH" => composite.layers.push(layer(tokens, Kind::Patch)?),
            "SPRITE" => composite.layers.push(layer(tokens, Kind::Sprite)?),
            "GRAPHIC" => composite.layers.push(layer(tokens, Kind::Graphic)?),
            "XSCALE" => composite.scale.x = scale(tokens)?,
            "YSCALE" => composite.scale.y = scale(tokens)?,
            "OFFSET" => composite.origin = Some(pair(tokens)?.as_ivec2()),
            "OFFSET2" => _ = pair(tokens)?,
            "WORLDPANNING" => composite.world_panning = true,
            "NULLTEXTURE" => composite.is_null = true,
            "NODECALS" | "NOTRIM" => {}
            _ => return Err(token.unknown()),
        }
        Ok(())
    })?;
    composite.layers.retain(|layer| !layer.patch.is_empty());
    Ok(Definition { kind, name, composite })
}

fn layer(tokens: &mut Tokens, kind: Kind) -> Result<Layer, Mistake> {
    let patch = tokens.name()?;
    let position = pair(tokens)?.as_ivec2().clamp(-FARTHEST_PATCH, FARTHEST_PATCH);
    let mut layer = Layer { kind, ..Layer::new(patch, position) };
    block(tokens, |tokens, token| {
        match Name::new(token.text).as_str() {
            "FLIPX" => layer.flip.x = true,
            "FLIPY" => layer.flip.y = true,
            "USEOFFSETS" => layer.use_origin = true,
            "ROTATE" => layer.quarter_turns = (tokens.number()? / 90.0).rem_euclid(4.0) as u8,
            "ALPHA" => layer.alpha = tokens.number()?.clamp(0.0, 1.0) as f32,
            "STYLE" => layer.style = style(&tokens.name()?),
            "TRANSLATION" => layer.translation = translation(tokens)?.map(Box::new),
            "COLORMAP" => layer.translation = Some(colormap(tokens)?.into()),
            "BLEND" => layer.translation = Some(blend(tokens)?.into()),
            // The game passes over any other word here, and projects have come to rely on that.
            _ => {}
        }
        Ok(())
    })?;
    Ok(layer)
}

fn style(name: &str) -> PatchStyle {
    match name {
        "TRANSLUCENT" => PatchStyle::Translucent,
        "ADD" => PatchStyle::Add,
        "SUBTRACT" => PatchStyle::Subtract,
        "REVERSESUBTRACT" => PatchStyle::ReverseSubtract,
        "MODULATE" => PatchStyle::Modulate,
        "COPYALPHA" => PatchStyle::CopyAlpha,
        "COPYNEWALPHA" => PatchStyle::CopyNewAlpha,
        "OVERLAY" => PatchStyle::Overlay,
        _ => PatchStyle::Copy,
    }
}

/// As in the game, a malformed range costs only itself.
fn translation(tokens: &mut Tokens) -> Result<Option<Translation>, Mistake> {
    let first = tokens.name()?;
    if first.as_str() == "DESATURATE" {
        return Ok(Some(Translation::desaturated(tokens.number()? as f32)));
    }
    let others = std::iter::from_fn(|| tokens.next_if(|token| token.quoted && token.text.contains('=')));
    let ranges = std::iter::once(first.as_str()).chain(others.map(|token| token.text));
    let sound = ranges.filter(|range| Translation::parse(&[range]).is_some()).take(limits::TRANSLATION_RANGES);
    Ok(Translation::parse(&sound.collect::<Vec<_>>()))
}

/// The colour that white becomes, after the one that black becomes, if that is given.
fn colormap(tokens: &mut Tokens) -> Result<Translation, Mistake> {
    let first = triple(tokens)?;
    Ok(Translation::gradient(if numbers_ahead(tokens) > 0 { [first, triple(tokens)?] } else { [Vec3::ZERO, first] }))
}

fn blend(tokens: &mut Tokens) -> Result<Translation, Mistake> {
    let colour = if numbers_ahead(tokens) >= 3 {
        triple(tokens)?.to_array().map(|channel| channel as u8)
    } else {
        // The game takes what it does not know for black.
        parse_colour(&tokens.name()?).unwrap_or_default()
    };
    Ok(Translation::blend(colour, tokens.number().ok().map(|amount| amount as f32)))
}
