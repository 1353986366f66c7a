//! The TEXTURES lump of ZDoom and SRB2.

use glam::{DVec2, IVec2};

use super::{Mistake, Sources, Tokens, note, tokens::Token};
use crate::{
    RenderStyle, limits,
    textures::{Composite, Definition, Kind, Layer},
};

/// Well outside any texture.
const FARTHEST_PATCH: IVec2 = IVec2::splat(65536);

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

pub(crate) fn parse(text: &str, sources: &mut Sources, mistakes: &mut Vec<Mistake>) -> Vec<Definition> {
    let mut tokens = Tokens::new(text);
    let mut definitions = Vec::new();
    // One past the limit is enough for the catalogue to report it.
    while let Some(token) = tokens.next().filter(|_| definitions.len() <= limits::DEFINITIONS) {
        let read = match kind(&token) {
            Some(kind) => definition(&mut tokens, kind).map(|definition| definitions.push(definition)),
            None if token.is("#include") => sources.include(&mut tokens),
            None => Err(token.unknown()),
        };
        if let Err(mistake) = read {
            note(mistakes, mistake);
            tokens.skip_to(|token, depth| starts_definition(token, depth) || token.is("#include"));
            tokens.depth = 0;
        }
    }
    definitions
}

fn pair(tokens: &mut Tokens) -> Result<DVec2, Mistake> {
    Ok(DVec2::new(tokens.number()?, tokens.number()?))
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
    tokens.eat("optional");
    let name = tokens.name()?;
    let mut composite = Composite::new(pair(tokens)?.as_uvec2());
    block(tokens, |tokens, token| {
        let scale = |tokens: &mut Tokens| {
            let scale = tokens.number()?;
            if scale == 0.0 { Err(Mistake::new(token.line, "a scale cannot be zero")) } else { Ok(scale) }
        };
        match token.keyword().as_str() {
            "PATCH" | "SPRITE" | "GRAPHIC" => composite.layers.push(layer(tokens)?),
            "XSCALE" => composite.scale.x = scale(tokens)?,
            "YSCALE" => composite.scale.y = scale(tokens)?,
            "OFFSET" => composite.origin = Some(pair(tokens)?.as_ivec2()),
            "OFFSET2" => _ = pair(tokens)?,
            "WORLDPANNING" => composite.world_panning = true,
            "NODECALS" | "NULLTEXTURE" | "NOTRIM" => {}
            _ => return Err(token.unknown()),
        }
        Ok(())
    })?;
    Ok(Definition { kind, name, composite })
}

fn layer(tokens: &mut Tokens) -> Result<Layer, Mistake> {
    let patch = tokens.name()?;
    let mut layer = Layer::new(patch, pair(tokens)?.as_ivec2().clamp(-FARTHEST_PATCH, FARTHEST_PATCH));
    let mut alpha = 1.0;
    block(tokens, |tokens, token| {
        match token.keyword().as_str() {
            "FLIPX" => layer.flip.x = true,
            "FLIPY" => layer.flip.y = true,
            "USEOFFSETS" => layer.use_origin = true,
            "ROTATE" => layer.quarter_turns = (tokens.number()? / 90.0).rem_euclid(4.0) as u8,
            "ALPHA" => alpha = tokens.number()?.clamp(0.0, 1.0) as f32,
            "STYLE" => layer.style = RenderStyle::named(&tokens.name()?),
            "TRANSLATION" | "BLEND" => {
                layer.is_recoloured = true;
                while tokens.next_on_line().is_some() {}
            }
            _ => return Err(token.unknown()),
        }
        Ok(())
    })?;
    // The plain `Copy` style ignores alpha.
    layer.alpha = if layer.style.is_some() { alpha } else { 1.0 };
    Ok(layer)
}
