//! Pictures that are made for one place: the rotunda's dome, floor and niches.

use glam::{DVec2, dvec2};

use super::{
    Picture, ease,
    masonry::{bevel, block, weathering},
    noise::Noise,
    paint,
    palette::{AQUA, CLEAR, CRIMSON, Colour, FIRE, GOLD, LAPIS, Ramp, SAND, SLATE, TERRACOTTA, WOOD},
    repeat,
};

pub(crate) const WEDGE_WIDTH: u32 = 256;
/// The tangent of 15 degrees: half the width of a twelfth of a circle, for each unit from its centre.
const SPREAD: f64 = 0.267_949;
const NOISE: Noise = Noise::new(256, 4);

/// A twelfth of a round picture, with its point at the top. `colour` is given x from its middle.
fn wedge(colour: impl Fn(DVec2) -> Colour) -> Picture {
    paint(WEDGE_WIDTH, 384, |at| {
        // Past its sides, each row goes on in its last colour, which costs no bytes and keeps mipmaps clean.
        let reach = (at.y * SPREAD).floor() + 1.5;
        colour(at.with_x((at.x - f64::from(WEDGE_WIDTH / 2)).clamp(-reach, reach)))
    })
}

/// Below 1 inside a four-pointed star of this radius.
fn star(from_centre: DVec2, radius: f64) -> f64 {
    (from_centre.abs() / radius).map(f64::sqrt).element_sum()
}

/// Starry coffers between gilded ribs.
pub(super) fn dome() -> Picture {
    // The circles where the dome bends, and how much its slope stretches the picture between them.
    const COFFERS: [(f64, f64, f64); 4] =
        [(56.0, 160.0, 1.0), (160.0, 248.0, 1.1), (248.0, 328.0, 1.25), (328.0, 385.0, 1.4)];
    wedge(|at| {
        let (top, bottom, stretch) = COFFERS[COFFERS.partition_point(|coffer| coffer.1 < at.y)];
        let from_rib = (at.y * SPREAD - at.x.abs()).min((at.y - top).min(bottom - at.y) * stretch + 2.0);
        let from_centre = dvec2(at.x, (at.y - top.midpoint(bottom)) * stretch);
        let speck = NOISE.cell(at * dvec2(1.0, stretch), DVec2::splat(16.0));
        match from_rib {
            ..7.0 => SAND.shade(0.92 - 0.035 * from_rib + weathering(at)),
            ..8.0 => SAND.shade(0.3),
            ..11.0 => GOLD.shade(0.95 - 0.15 * (from_rib - 8.0)),
            _ if star(from_centre, 10.0 + at.y / 24.0) < 1.0 => {
                GOLD.shade(if from_centre.x * from_centre.y > 0.0 { 0.95 } else { 0.72 })
            }
            15.0.. if speck.offset.length() < 0.09 * speck.tone + 0.02 => GOLD.shade(0.9),
            _ => LAPIS.shade(0.3 + 0.3 * ease(9.0, 24.0, from_rib) + 0.07 * NOISE.cloudy(at, DVec2::splat(32.0))),
        }
    })
}

/// A sunburst of small tiles around the pool.
pub(super) fn mosaic() -> Picture {
    let tile = DVec2::splat(4.0);
    wedge(|at| {
        let centre = ((at / tile).floor() + 0.5) * tile;
        // From 0 in the wedge's middle to 1 at its sides.
        let aside = centre.x.abs() / (centre.y * SPREAD);
        let (ramp, light) = match centre.y {
            ..160.0 => return SLATE.shade(0.5),
            ..172.0 => (SAND, 0.85),
            ..176.0 | 240.0..248.0 | 324.0..332.0 => (GOLD, 0.62),
            y @ ..240.0 if aside < (236.0 - y) / 60.0 => (AQUA, 0.36),
            ..240.0 => (LAPIS, 0.36),
            y @ ..324.0 => match repeat(aside, 1.0).abs() * 2.0 + (y - 286.0).abs() / 36.0 {
                ..0.35 => (GOLD, 0.66),
                ..0.85 => (TERRACOTTA, 0.55),
                _ => (SAND, 0.76),
            },
            _ => return block(SLATE, dvec2(32.0, 26.0), at - 332.0 * DVec2::Y),
        };
        let joint = if at.rem_euclid(tile).max_element() > 3.0 { -0.07 } else { 0.0 };
        ramp.shade(light + 0.045 * NOISE.boxes(at, tile) + joint)
    })
}

/// An edge texture that fills the back of a niche. `colour` is given x from its middle.
fn hanging(colour: impl Fn(DVec2) -> Option<Colour>) -> Picture {
    paint(160, 192, |at| colour(at - 80.0 * DVec2::X).unwrap_or(CLEAR))
}

/// A lancet of stained glass, with a sun over the sea.
pub(super) fn window() -> Picture {
    hanging(|at| {
        let inset = (70.0 - dvec2(at.x.abs() + 26.0, (at.y - 108.0).min(0.0)).length()).min(178.0 - at.y);
        let pane = NOISE.cell(at.with_x(at.x.abs()), DVec2::splat(32.0 / 3.0));
        let from_sun = at.distance(dvec2(0.0, 98.0));
        let glass = |ramp: Ramp, light: f64| match pane.margin {
            ..0.55 => SLATE.shade(0.12),
            _ => ramp.shade(light + 0.13 * pane.tone + 0.12 * pane.lit()),
        };
        Some(match inset {
            ..0.0 => return None,
            ..6.0 => SAND.shade(0.85 - 0.06 * inset + weathering(at)),
            _ if inset < 7.5 || (inset - 13.0).abs() < 0.7 || (from_sun - 17.0).abs() < 0.9 => SLATE.shade(0.08),
            ..13.0 => glass(CRIMSON, 0.68),
            _ if from_sun < 17.0 => GOLD.shade(1.05 - from_sun / 50.0),
            _ if from_sun < 27.0 => glass(FIRE, 0.76),
            _ if at.y > 134.0 + repeat(at.x, 20.0).abs() * 0.6 => glass(AQUA, 0.58),
            _ => glass(LAPIS, 0.7),
        })
    })
}

pub(super) fn banner() -> Picture {
    hanging(|at| {
        let inset = (30.0 - at.x.abs()).min((168.0 - 0.7 * at.x.abs() - at.y) * 0.8);
        let folds = 0.09 * NOISE.smooth(at, dvec2(8.0, 128.0));
        let from_badge = at - dvec2(0.0, 104.0);
        Some(match inset {
            _ if (54.0..58.0).contains(&at.y) && at.x.abs() < 36.0 => GOLD.shade(0.9 - 0.14 * (at.y - 54.0)),
            _ if at.y < 58.0 || inset < 0.0 => return None,
            _ if (3.0..5.5).contains(&inset) || star(from_badge, 24.0) < 1.0 => GOLD.shade(0.7 + folds),
            _ if (from_badge.length() - 14.0).abs() < 1.0 => GOLD.shade(0.55 + folds),
            _ => CRIMSON.shade(0.52 + folds),
        })
    })
}

pub(super) fn lattice() -> Picture {
    let size = dvec2(64.0, 32.0);
    paint(64, 32, |at| {
        let [rising, falling] = [at.x + at.y, at.x - at.y].map(|diagonal| repeat(diagonal, 16.0));
        match at.min(size - at).min_element() {
            ..3.0 => WOOD.shade(0.75 + bevel(at, size)),
            _ if rising.abs() < 2.5 => WOOD.shade(0.88 - 0.04 * rising),
            _ if falling.abs() < 2.5 => WOOD.shade(0.7),
            _ => CLEAR,
        }
    })
}
