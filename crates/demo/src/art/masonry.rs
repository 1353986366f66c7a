//! Built surfaces: blocks, boards and plates.

use glam::{DVec2, dvec2};

use super::{
    Picture, ease,
    noise::Noise,
    paint,
    palette::{Colour, GOLD, Ramp, SAND, SLATE, STONE, WOOD},
    repeat,
};

const NOISE: Noise = Noise::new(128, 1);

/// How much lighter or darker a point of a raised block is: dark in the joint, and bevelled toward the top left.
pub(super) fn bevel(within: DVec2, size: DVec2) -> f64 {
    let width = (size.min_element() / 10.0).clamp(1.0, 2.5);
    let lit = within.min_element();
    let shaded = (size - within).min_element();
    if shaded < 1.0 { -0.3 } else { 0.13 * ease(width + 0.5, 0.0, lit) - 0.13 * ease(width + 1.5, 1.0, shaded) }
}

/// The slight unevenness of any stone.
pub(super) fn weathering(at: DVec2) -> f64 {
    0.07 * NOISE.cloudy(at, dvec2(32.0, 16.0)) + 0.022 * NOISE.grain(at)
}

/// Blocks in a running bond.
pub(super) fn block(ramp: Ramp, size: DVec2, at: DVec2) -> Colour {
    let at = at + DVec2::X * ((at.y / size.y).floor() * size.x / 2.0).floor();
    let pit = if NOISE.other().grain(at) > 0.97 { -0.07 } else { 0.0 };
    ramp.shade(0.6 + 0.075 * NOISE.boxes(at, size) + bevel(at.rem_euclid(size), size) + weathering(at) + pit)
}

pub(super) fn courses(ramp: Ramp, size: DVec2) -> Picture {
    paint(128, 128, |at| block(ramp, size, at))
}

/// Flagstones, with a small dark one set on its point wherever four meet.
pub(super) fn paving() -> Picture {
    let size = DVec2::splat(32.0);
    paint(128, 128, |at| {
        let from_joint = (at + 0.5).map(|value| repeat(value, 64.0)).abs().element_sum();
        match from_joint {
            ..7.0 => SLATE.shade(0.5 + weathering(at)),
            ..8.5 => SAND.shade(0.35),
            _ => SAND.shade(0.62 + 0.06 * NOISE.boxes(at, size) + 0.7 * bevel(at % size, size) + weathering(at)),
        }
    })
}

/// Calm and middling grey, to set off whatever is drawn over it.
pub(super) fn plaster() -> Picture {
    let size = DVec2::splat(16.0);
    paint(128, 128, |at| {
        let check = if (at / size).floor().element_sum() % 2.0 == 0.0 { 0.035 } else { -0.035 };
        STONE.shade(0.72 + check + 0.4 * bevel(at % size, size) + 0.4 * weathering(at))
    })
}

pub(super) fn planks() -> Picture {
    let size = dvec2(128.0, 16.0);
    paint(128, 128, |at| {
        let tone = NOISE.boxes(at, size);
        let at = at + DVec2::X * (tone * 64.0).floor();
        let within = at.rem_euclid(size);
        let is_nail = (repeat(within.x, 128.0).abs() - 5.0).abs() < 1.0 && repeat(within.y - 3.5, 8.0).abs() < 0.6;
        let wood_grain = 0.11 * NOISE.smooth(NOISE.warp(at, 32.0, 2.0), dvec2(64.0, 2.0)) + 0.02 * NOISE.grain(at);
        if is_nail { SLATE.shade(0.25) } else { WOOD.shade(0.6 + 0.08 * tone + wood_grain + bevel(within, size)) }
    })
}

/// Brushed plates with brass rivets.
pub(super) fn metal() -> Picture {
    let size = dvec2(32.0, 64.0);
    paint(64, 64, |at| {
        let within = at % size;
        let from_rivet = dvec2(within.x - if within.x < 16.0 { 5.0 } else { 26.0 }, repeat(within.y - 8.0, 16.0));
        let brushing = 0.035 * NOISE.smooth(at, dvec2(1.0, 32.0)) + 0.1 * ease(64.0, 0.0, within.y);
        match from_rivet.length() {
            ..1.8 => GOLD.shade(0.6 - 0.15 * from_rivet.element_sum()),
            _ if from_rivet.distance(DVec2::ONE) < 1.8 => SLATE.shade(0.18),
            _ => SLATE.shade(0.36 + brushing + bevel(within, size)),
        }
    })
}
