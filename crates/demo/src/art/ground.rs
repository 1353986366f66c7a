//! Natural surfaces: turf, rock and liquids.

use glam::{DVec2, dvec2};

use super::{
    Picture, ease,
    masonry::weathering,
    noise::Noise,
    paint,
    palette::{FIRE, LEAF, Ramp, SAND, STONE, WOOD},
};

const NOISE: Noise = Noise::new(128, 2);

pub(super) fn grass() -> Picture {
    paint(128, 128, |at| {
        let tuft = NOISE.cell(at, DVec2::splat(4.0));
        let patches = 0.06 * NOISE.cloudy(at, DVec2::splat(32.0));
        LEAF.shade(0.6 + patches + 0.035 * tuft.tone + 0.08 * tuft.lit() + 0.025 * NOISE.grain(at))
    })
}

/// Wavy strata with a few stones in them.
pub(super) fn earth() -> Picture {
    paint(128, 128, |at| {
        let stone = NOISE.cell(at, dvec2(128.0 / 6.0, 16.0));
        let radius = 0.34 * stone.tone;
        let strata = 0.13 * NOISE.smooth(NOISE.warp(at, 32.0, 4.0), dvec2(128.0, 8.0));
        let shadow = if stone.offset.distance(dvec2(0.04, 0.1)) < radius && radius > 0.12 { 0.16 } else { 0.0 };
        if stone.offset.length() < radius && radius > 0.12 {
            SAND.shade(0.48 + 0.7 * stone.lit())
        } else {
            WOOD.shade(0.58 + strata + 1.3 * weathering(at) - shadow)
        }
    })
}

/// Tilted faces, about `size` across, with cracks between them.
pub(super) fn rock(ramp: Ramp, size: f64) -> Picture {
    paint(128, 128, |at| {
        let face = NOISE.cell(NOISE.warp(at, 16.0, 2.0), dvec2(size, size * 0.75));
        let crack = 0.24 * ease(2.0, 0.0, face.margin);
        ramp.shade(0.58 + 0.08 * face.tone + 0.2 * face.lit() - crack + 1.3 * weathering(at))
    })
}

pub(super) fn cobbles() -> Picture {
    paint(128, 128, |at| {
        let stone = NOISE.cell(at, DVec2::splat(16.0));
        let rounding = ease(3.5, 0.5, stone.margin) * (0.35 * stone.lit() - 0.13);
        let ramp = if stone.tone > 0.0 { SAND } else { STONE };
        match stone.margin {
            ..0.7 => STONE.shade(0.3),
            _ => ramp.shade(0.66 - 0.09 * stone.tone + rounding + weathering(at)),
        }
    })
}

/// The net of light that ripples make.
pub(super) fn ripples(ramp: Ramp) -> Picture {
    paint(128, 128, |at| {
        let net =
            |noise: Noise, size| ease(3.0, -0.5, noise.cell(noise.warp(at, 16.0, 5.0), DVec2::splat(size)).margin);
        let depth = 0.12 * NOISE.smooth(at, DVec2::splat(32.0));
        ramp.shade(0.5 + depth + 0.27 * net(NOISE, 32.0) + 0.09 * net(NOISE.other(), 128.0 / 6.0))
    })
}

/// Plates of crust, adrift on the melt.
pub(super) fn lava() -> Picture {
    paint(128, 128, |at| {
        let plate = NOISE.cell(NOISE.warp(at, 16.0, 4.0), DVec2::splat(128.0 / 5.0));
        FIRE.shade(0.92 - (0.55 + 0.2 * plate.tone) * ease(-1.0, 7.0, plate.margin) + 1.5 * weathering(at))
    })
}
