//! The program's icon: a ramp with a grass lip, under a plasma bolt.

use glam::{DVec2, dvec2};
use image::imageops::thumbnail;

use super::{
    Picture, ease, paint,
    palette::{Colour, LAPIS, LEAF, TERRACOTTA, mix},
    repeat,
};

/// The side of the square that it is drawn in.
const DESIGN_SIZE: f64 = 128.0;
/// Samples along each side of a pixel.
const SAMPLES: u32 = 4;

pub(crate) fn icon(size: u32) -> Picture {
    let samples = size * SAMPLES;
    thumbnail(&paint(samples, samples, |at| colour(at * DESIGN_SIZE / f64::from(samples))), size, size)
}

fn colour(at: DVec2) -> Colour {
    let depth = at.y - (104.0 - 0.62 * at.x).clamp(42.0, 94.0);
    let lip = 16.0 - 1.1 * repeat(at.x, 14.0).abs();
    let course = (at.y / 16.0).floor();
    let is_joint = at.y % 16.0 < 2.0 || (at.x + 16.0 * course) % 32.0 < 2.0;
    let mut colour = match depth {
        ..0.0 => {
            let from_bolt = at.distance(dvec2(40.0, 37.0));
            let halo = LAPIS.blend(0.12 + 0.75 * ease(48.0, -8.0, from_bolt) * ease(64.0, 0.0, from_bolt));
            mix(halo, image::Rgba([255; 4]), ease(13.0, 7.0, from_bolt))
        }
        _ if depth < lip => LEAF.blend(0.92 - depth / 45.0),
        _ => TERRACOTTA.blend(if is_joint { 0.35 } else { 0.7 } - 0.25 * ease(lip + 8.0, lip, depth)),
    };
    let is_past_rounded_corner = ((at - 64.0).abs() - 36.0).max(DVec2::ZERO).length() > 24.0;
    if is_past_rounded_corner {
        colour[3] = 0;
    }
    colour
}
