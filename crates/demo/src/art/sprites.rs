//! Things. Each stands on the middle of its picture's bottom edge.

use glam::{DVec2, dvec2};

use super::{
    Picture, ease,
    noise::Noise,
    paint,
    palette::{AQUA, CLEAR, CRIMSON, Colour, FIRE, GOLD, LAPIS, LEAF, SAND, SLATE, WOOD},
};

const NOISE: Noise = Noise::new(256, 6);

/// `colour` is given x from the middle and y from the ground up.
fn sprite(width: u32, height: u32, colour: impl Fn(DVec2) -> Option<Colour>) -> Picture {
    paint(width, height, |at| colour(dvec2(at.x - f64::from(width / 2), f64::from(height) - at.y)).unwrap_or(CLEAR))
}

/// Clumps of leaves, wherever a clump's centre is within `half_width` of the middle at its height.
fn foliage(at: DVec2, clump: DVec2, light: f64, half_width: impl Fn(f64) -> f64) -> Option<Colour> {
    let leaves = NOISE.cell(at, clump);
    let centre = at - 0.7 * leaves.offset * clump;
    let aside = centre.x / half_width(centre.y);
    let relief = 0.2 * (leaves.offset.y - 0.5 * leaves.offset.x) + 0.06 * leaves.tone + 0.03 * NOISE.grain(at);
    (aside.abs() < 1.0).then(|| LEAF.shade(light - 0.17 * aside + relief))
}

pub(super) fn cypress() -> Picture {
    sprite(64, 192, |at| {
        let half_width = |y: f64| {
            let up = ((y - 14.0) / 174.0).clamp(0.0, 1.0);
            62.0 * up.sqrt() * (1.0 - up)
        };
        let trunk = (at.x.abs() < 3.5 && at.y < 30.0).then(|| WOOD.shade(0.35 - 0.04 * at.x));
        foliage(at, dvec2(5.0, 9.0), 0.28 + at.y / 1100.0, half_width).or(trunk)
    })
}

pub(super) fn bush() -> Picture {
    sprite(64, 44, |at| {
        let half_width = |y: f64| 1.1 * (26.0 * 26.0 - (y - 14.0) * (y - 14.0)).max(0.0).sqrt();
        let leaves = foliage(at, DVec2::splat(5.0), 0.26 + at.y / 110.0, half_width)?;
        let blossom = NOISE.other().cell(at, DVec2::splat(9.0));
        Some(if blossom.offset.length() < 0.16 && at.y > 10.0 {
            CRIMSON.shade(0.9 + 0.1 * blossom.tone)
        } else {
            leaves
        })
    })
}

pub(super) fn flowers() -> Picture {
    sprite(40, 28, |at| {
        let blooms = [(-12.0, 15.0, CRIMSON), (-2.0, 23.0, SAND), (6.0, 12.0, LAPIS), (13.0, 19.0, CRIMSON)];
        let head = blooms.iter().find_map(|&(x, y, petals)| match (at - dvec2(x, y)).abs() {
            from if from.length() < 1.5 => Some(GOLD.shade(0.75)),
            from if from.length() < 4.2 - 0.5 * from.min_element() => Some(petals.shade(1.0 - from.length() / 16.0)),
            _ => None,
        });
        let is_stalk = blooms.iter().any(|&(x, y, _)| at.y < y && (at.x - x * (0.4 + 0.6 * at.y / y)).abs() < 0.7);
        let is_tuft = at.y < (7.0 - at.x.abs() / 2.5) * (0.8 + 0.5 * NOISE.grain(at.with_y(0.0)));
        head.or((is_stalk || is_tuft).then(|| LEAF.shade(0.3 + at.y / 70.0)))
    })
}

struct Shard {
    foot: f64,
    lean: f64,
    height: f64,
    half_width: f64,
}

/// A tall shard between two that lean away from it.
pub(super) fn crystal() -> Picture {
    let shards = [
        Shard { foot: 0.0, lean: 0.0, height: 102.0, half_width: 12.0 },
        Shard { foot: -12.0, lean: -0.33, height: 56.0, half_width: 8.0 },
        Shard { foot: 12.0, lean: 0.38, height: 44.0, half_width: 7.0 },
    ];
    sprite(72, 104, |at| shards.iter().find_map(|shard| shard.colour(at)))
}

impl Shard {
    fn colour(&self, at: DVec2) -> Option<Colour> {
        let girth = (self.half_width * (0.7 + 0.4 * at.y / self.height)).min((self.height - at.y) * 0.55);
        let aside = (at.x - self.foot - self.lean * at.y) / girth;
        let facet = match aside {
            ..-0.4 => 0.62,
            ..-0.25 => 0.85,
            ..0.4 => 0.48,
            _ => 0.26,
        };
        let tip = if at.y > self.height - self.half_width * 1.9 { 0.1 } else { 0.0 };
        (girth > 0.0 && aside.abs() < 1.0).then(|| AQUA.shade(facet + 0.25 * at.y / self.height + tip))
    }
}

/// From one frame to the next, the eddies of its flame rise.
pub(super) fn brazier(frame: u32) -> Picture {
    let rise = DVec2::Y * 5.0 * f64::from(frame);
    sprite(28, 72, |at| {
        let half_width = match at.y {
            y @ ..6.0 => 8.0 - y,
            y @ ..34.0 => 1.6 + 1.8 * ease(3.0, 0.0, (y - 20.0).abs()),
            y @ ..44.0 => 3.8 * (y - 34.0).sqrt(),
            y => {
                let flame = NOISE.warp(at - rise, 8.0, (y - 44.0) / 5.0) + rise;
                let heat = 1.0 - (flame.x / 9.0).abs() - ease(40.0, 76.0, flame.y);
                return (heat > 0.0).then(|| FIRE.shade(0.55 + 0.75 * heat));
            }
        };
        (at.x.abs() < half_width).then(|| GOLD.shade(0.3 + at.y / 250.0 - 0.2 * at.x / half_width))
    })
}

/// It marks the player's start.
pub(super) fn pennant() -> Picture {
    sprite(48, 56, |at| {
        let wave = NOISE.smooth(at.with_y(0.0), DVec2::splat(8.0));
        if at.x.abs() < 1.0 || at.y < 5.0 - at.x.abs() {
            return Some(SLATE.shade(0.7 - 0.05 * at.x));
        }
        (at.x > 0.0 && (at.y - 46.0 + 1.5 * wave).abs() < 8.0 - at.x / 3.0).then(|| CRIMSON.shade(0.62 + 0.12 * wave))
    })
}
