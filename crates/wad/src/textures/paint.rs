//! Paints one patch onto a texture.

use glam::{IVec2, Vec3};

use super::Layer;
use crate::{
    Picture,
    picture::{ALPHA, OPAQUE},
};

/// How a patch's pixels join those under them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum PatchStyle {
    Copy,
    /// Copies, and multiplies the pixel's alpha by the patch's.
    CopyNewAlpha,
    /// Mixes by the pixel's alpha, which the result keeps.
    CopyAlpha,
    /// Mixes by the pixel's alpha. The result keeps the greater of the two.
    Overlay,
    Translucent,
    Add,
    Subtract,
    ReverseSubtract,
    Modulate,
}

/// Where and how one layer is painted.
pub(super) struct Placement {
    pub(super) position: IVec2,
    /// Of the patch's rows, those from this one on only fill what is still transparent.
    pub(super) covering_rows: i32,
    /// Where nothing lies under it, SRB2 copies a patch. ZDoom blends it with black.
    pub(super) copies_onto_clear: bool,
}

pub(super) fn paint(canvas: &mut Picture, patch: &Picture, layer: &Layer, placement: Placement) {
    let Placement { position, covering_rows, copies_onto_clear } = placement;
    let source = patch.size().as_ivec2();
    let size = if layer.quarter_turns % 2 == 1 { IVec2::new(source.y, source.x) } else { source };
    let corner = position.saturating_sub(patch.origin.filter(|_| layer.use_origin).unwrap_or_default());
    let from = corner.max(IVec2::ZERO);
    let to = corner.saturating_add(size).min(canvas.size().as_ivec2());
    if from.cmpge(to).any() {
        return;
    }
    let source_index = |local: IVec2| {
        let mirrored = size - 1 - local;
        let turned = match layer.quarter_turns {
            1 => IVec2::new(local.y, mirrored.x),
            2 => mirrored,
            3 => IVec2::new(mirrored.y, local.x),
            _ => local,
        };
        let at = IVec2::select(layer.flip, source - 1 - turned, turned);
        at.y * source.x + at.x
    };
    let width = canvas.size().x as i32;
    let step = source_index(IVec2::X) - source_index(IVec2::ZERO);
    for y in from.y..to.y {
        let local = IVec2::new(from.x, y) - corner;
        let first = source_index(local);
        let covers = local.y < covering_rows;
        let row = &mut canvas.pixels[(y * width + from.x) as usize..(y * width + to.x) as usize];
        // Nearly every row of every game is a plain copy.
        if step == 1 && covers && layer.style == PatchStyle::Copy {
            let source_row = &patch.pixels[first as usize..][..row.len()];
            if is_opaque(source_row) {
                row.copy_from_slice(source_row);
                continue;
            }
        }
        for (under, x) in row.iter_mut().zip(0..).filter(|(under, _)| covers || under[ALPHA] == 0) {
            let over = patch.pixels[(first + x * step) as usize];
            if over[ALPHA] != 0 {
                let copies = layer.style == PatchStyle::Copy || (copies_onto_clear && under[ALPHA] == 0);
                *under = if copies { over } else { blend(*under, over, layer) };
            }
        }
    }
}

/// With no early exit, so that it is vectorised.
fn is_opaque(row: &[[u8; 4]]) -> bool {
    row.iter().fold(OPAQUE, |all, pixel| all & pixel[ALPHA]) == OPAQUE
}

fn blend(under: [u8; 4], over: [u8; 4], layer: &Layer) -> [u8; 4] {
    let colour = |[red, green, blue, _]: [u8; 4]| Vec3::new(red.into(), green.into(), blue.into());
    let screen = colour(under);
    let source = colour(over);
    let mixed = match layer.style {
        PatchStyle::Copy | PatchStyle::CopyNewAlpha => source,
        PatchStyle::CopyAlpha | PatchStyle::Overlay => screen.lerp(source, f32::from(over[ALPHA]) / 255.0),
        PatchStyle::Translucent => screen.lerp(source, layer.alpha),
        PatchStyle::Add => screen + source * layer.alpha,
        PatchStyle::Subtract => screen - source * layer.alpha,
        PatchStyle::ReverseSubtract => source * layer.alpha - screen,
        PatchStyle::Modulate => screen * source / 255.0,
    }
    .round();
    let alpha = match layer.style {
        PatchStyle::CopyNewAlpha => (f32::from(over[ALPHA]) * layer.alpha) as u8,
        PatchStyle::Overlay => over[ALPHA].max(under[ALPHA]),
        _ => over[ALPHA],
    };
    [mixed.x as u8, mixed.y as u8, mixed.z as u8, alpha]
}
