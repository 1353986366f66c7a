//! The ANIMDEFS lump of Hexen, ZDoom and SRB2.

use glam::{DVec2, UVec2};

use super::{Mistake, Tokens, note, tokens::Token};
use crate::{
    Name, Usage, limits,
    textures::{Animation, Composite, Frame, Frames, Motion, WarpStyle},
};

/// Sections that say nothing about how a map at rest looks, or that wadscope does not draw.
const OTHER_SECTIONS: &[&str] = &["SWITCH", "WARP", "WARP2", "ANIMATEDDOOR", "SKYOFFSET"];
const LIVE_SECTIONS: &[&str] = &["CAMERATEXTURE", "CANVASTEXTURE", "FIRETEXTURE"];

const PROPERTIES: &[&str] = &["pic", "range", "oscillate", "allowdecals", "random", "notrim"];

fn usage(token: &Token) -> Option<Usage> {
    match token.keyword().as_str() {
        "TEXTURE" => Some(Usage::Wall),
        "FLAT" => Some(Usage::Flat),
        _ => None,
    }
}

fn starts_section(token: &Token) -> bool {
    usage(token).is_some() || token.is_any(OTHER_SECTIONS) || token.is_any(LIVE_SECTIONS)
}

pub(crate) fn parse(text: &str, mistakes: &mut Vec<Mistake>) -> Vec<Animation> {
    let mut tokens = Tokens::new(text);
    let mut animations = Vec::new();
    while let Some(token) = tokens.next().filter(|_| animations.len() < limits::DEFINITIONS) {
        match usage(&token).map(|usage| animation(&mut tokens, usage)) {
            Some(Ok(animation)) => {
                animations.push(animation);
                continue;
            }
            Some(Err(mistake)) => note(mistakes, mistake),
            None if token.is("warp") => animations.extend(warp(&mut tokens, WarpStyle::Swell)),
            None if token.is("warp2") => animations.extend(warp(&mut tokens, WarpStyle::Ripple)),
            None if token.is("cameratexture") => match camera(&mut tokens) {
                Ok(camera) => animations.push(camera),
                Err(mistake) => note(mistakes, mistake),
            },
            None if token.is_any(LIVE_SECTIONS) => animations.extend(live(&mut tokens)),
            None if starts_section(&token) => {}
            None => note(mistakes, token.unknown()),
        }
        tokens.skip_to(|token, _| starts_section(token));
    }
    animations
}

fn warp(tokens: &mut Tokens, style: WarpStyle) -> Option<Animation> {
    let usage = usage(&tokens.next()?)?;
    let first = tokens.name().ok()?;
    let speed = tokens.number().unwrap_or(1.0);
    Some(Animation { usage, first, frames: Frames::Warped(Motion::Warp { style, speed }), oscillates: false })
}

/// `NAME WIDTH HEIGHT [fit WIDTH HEIGHT] [worldpanning]`: its pixels, and the map units that they cover.
fn camera(tokens: &mut Tokens) -> Result<Animation, Mistake> {
    let size = |tokens: &mut Tokens| Ok(DVec2::new(tokens.number()?, tokens.number()?).max(DVec2::ONE));
    let first = tokens.name()?;
    let stated = size(tokens)?;
    let on_wall = if tokens.eat("fit") { size(tokens)? } else { stated };
    let pixels = stated.as_uvec2().min(UVec2::splat(limits::CAMERA_TEXTURE_SIDE));
    let world_panning = tokens.eat("worldpanning");
    let blank = Composite { scale: pixels.as_dvec2() / on_wall, world_panning, ..Composite::new(pixels) };
    Ok(Animation { usage: Usage::Wall, first, frames: Frames::Camera(blank), oscillates: false })
}

fn live(tokens: &mut Tokens) -> Option<Animation> {
    Some(Animation { usage: Usage::Wall, first: tokens.name().ok()?, frames: Frames::Live, oscillates: false })
}

fn animation(tokens: &mut Tokens, usage: Usage) -> Result<Animation, Mistake> {
    tokens.eat("optional");
    let first = tokens.name()?;
    let mut listed = Vec::new();
    let mut range = None;
    let mut oscillates = false;
    // Any other word may be the misspelt start of the next definition, so it ends this one and does not spoil it.
    while let Some(token) = tokens.next_if(|token| token.is_any(PROPERTIES)) {
        match token.keyword().as_str() {
            "PIC" => listed.push((frame(tokens.name()?), tics(tokens)?)),
            "RANGE" => range = Some(Frames::Range { last: frame(tokens.name()?), tics: tics(tokens)? }),
            "OSCILLATE" => oscillates = true,
            _ => {}
        }
    }
    Ok(Animation { usage, first, frames: range.unwrap_or(Frames::Listed(listed)), oscillates })
}

/// A number counts pictures from the first, starting at 1.
fn frame(word: Name) -> Frame {
    word.parse().map_or(Frame::Named(word), Frame::Numbered)
}

/// A random duration is played at its mean, so that every run shows the same.
fn tics(tokens: &mut Tokens) -> Result<u32, Mistake> {
    let tics = if tokens.eat("rand") {
        tokens.number()?.midpoint(tokens.number()?)
    } else {
        tokens.eat("tics");
        tokens.number()?
    };
    Ok((tics as u32).clamp(1, limits::FRAME_TICS))
}
