//! Edge textures: strips that tile sideways, most of them with holes.

use glam::{DVec2, dvec2};

use super::{
    Picture, ease,
    masonry::{bevel, weathering},
    noise::Noise,
    paint,
    palette::{AQUA, CLEAR, CRIMSON, GOLD, LAPIS, LEAF, SAND, SLATE, TERRACOTTA, WOOD, shadow, translucent},
    repeat,
};

const NOISE: Noise = Noise::new(128, 3);

/// Noise along a strip, from -1 to 1.
fn along(at: DVec2, size: f64) -> f64 {
    NOISE.smooth(at.with_y(0.0), DVec2::splat(size))
}

/// Two rows of hanging blades, and their shadow.
pub(super) fn grass_lip() -> Picture {
    paint(128, 32, |at| {
        let blades = |width: f64, shift: f64, length: f64| {
            let x = at.x + shift;
            let tip = 1.0 - repeat(x - width / 2.0, width).abs() / (width / 2.0);
            let reach = 0.75 + 0.3 * NOISE.boxes(dvec2(x, length), dvec2(width, 1.0));
            (length * (0.55 + 0.12 * along(at, 32.0) + 0.45 * tip * reach), repeat(x - width / 2.0, width) / width)
        };
        let (front, front_lean) = blades(128.0 / 24.0, 0.0, 13.0);
        let (back, back_lean) = blades(8.0, 3.0, 23.0);
        let grain = 0.03 * NOISE.grain(at);
        match at.y {
            y if y < front => LEAF.shade(0.62 + 0.16 * ease(0.0, 9.0, y) - 0.16 * front_lean + grain),
            y if y < back => LEAF.shade(0.3 + 0.24 * ease(front, front + 8.0, y) - 0.2 * back_lean + grain),
            y => shadow(0.5 * ease(back + 9.0, back - 2.0, y)),
        }
    })
}

pub(super) fn ivy() -> Picture {
    let leaf_at = |at: DVec2| {
        let size = DVec2::splat(128.0 / 20.0);
        let leaf = NOISE.cell(at, size);
        let centre = at - leaf.offset * size;
        let reach = 26.0 + 18.0 * along(centre, 16.0) + 12.0 * along(centre, 32.0);
        (centre.y < reach && (leaf.offset.length() < 0.56 || centre.y < reach - 10.0)).then_some(leaf)
    };
    paint(128, 64, |at| match (leaf_at(at), leaf_at(at - dvec2(1.0, 3.0))) {
        (Some(leaf), _) => LEAF.shade(0.52 + 0.16 * leaf.tone + 0.3 * leaf.lit() - 0.2 * ease(0.8, 0.0, leaf.margin)),
        (None, Some(_)) => shadow(0.35),
        (None, None) => CLEAR,
    })
}

pub(super) fn moss() -> Picture {
    paint(128, 32, |at| {
        let growth = at.y / 32.0 + 0.45 * NOISE.cloudy(at, DVec2::splat(16.0)) + 0.07 * NOISE.grain(at);
        match growth {
            0.66.. => LEAF.shade(0.56 - 0.3 * (growth - 0.66) + 0.07 * NOISE.other().grain(at)),
            _ => translucent(LEAF.shade(0.25), 0.5 * ease(0.2, 0.75, growth) * ease(0.0, 8.0, at.y)),
        }
    })
}

/// Damp that creeps up from the ground.
pub(super) fn grime() -> Picture {
    paint(128, 32, |at| {
        let streaks = 5.0 * NOISE.cloudy(at, dvec2(8.0, 32.0));
        translucent(WOOD.shade(0.0), 0.6 * ease(4.0, 38.0, at.y + streaks))
    })
}

/// A golden meander on blue.
pub(super) fn frieze() -> Picture {
    const KEY: [&[u8; 8]; 7] =
        [b"#######.", b"#.....#.", b"#.###.#.", b"#.#...#.", b"#.#####.", b"#.......", b"########"];
    let is_key = |at: DVec2| {
        (5.0..19.0).contains(&at.y) && KEY[(at.y - 5.0) as usize / 2][(at.x + 16.0) as usize / 2 % 8] == b'#'
    };
    paint(16, 28, |at| match at.y {
        ..3.0 => GOLD.shade(0.9 - 0.16 * at.y),
        _ if is_key(at) => GOLD.shade(if is_key(at - DVec2::Y) { 0.62 } else { 0.78 }),
        ..21.0 => LAPIS.shade(if is_key(at - 1.0) { 0.2 } else { 0.36 }),
        ..24.0 => GOLD.shade(0.85 - 0.18 * (at.y - 21.0)),
        y => shadow(0.5 * ease(29.0, 23.0, y)),
    })
}

/// A moulding of red and white stones in turn.
pub(super) fn band() -> Picture {
    let size = dvec2(8.0, 11.0);
    paint(32, 14, |at| {
        let (ramp, light) = if at.x % 16.0 < 8.0 { (SAND, 0.88) } else { (TERRACOTTA, 0.6) };
        match at.y {
            ..2.0 => SAND.shade(1.05 - 0.25 * at.y),
            ..13.0 => ramp.shade(light + 0.6 * bevel((at - 2.0 * DVec2::Y) % size, size) + weathering(at)),
            _ => SAND.shade(0.3),
        }
    })
}

pub(super) fn coping() -> Picture {
    let size = dvec2(32.0, 8.0);
    paint(128, 12, |at| match at.y {
        ..8.0 => SAND.shade(0.8 + bevel(at % size, size) + weathering(at)),
        y => shadow(0.5 * ease(13.0, 7.0, y)),
    })
}

pub(super) fn skirting() -> Picture {
    let size = dvec2(32.0, 27.0);
    paint(128, 32, |at| match at.y {
        ..3.0 => GOLD.shade(0.88 - 0.17 * at.y),
        ..5.0 => SLATE.shade(0.2),
        _ => SLATE.shade(0.5 + bevel((at - 5.0 * DVec2::Y) % size, size) + 1.5 * weathering(at)),
    })
}

pub(super) fn chevron() -> Picture {
    paint(16, 16, |at| match (at.y - 8.0).abs() {
        6.0.. => GOLD.shade(0.85 - 0.3 * (at.y % 2.0).floor()),
        rise if (at.x + rise) % 16.0 < 8.0 && rise < 5.0 => GOLD.shade(0.84 - 0.02 * at.y),
        _ => SLATE.shade(0.14),
    })
}

/// Red and blue flags on a cord. It has an obvious top, width and height, so any change of setting shows.
pub(super) fn bunting() -> Picture {
    let inset = |at: DVec2| 14.0 * (1.0 - (at.y - 3.0) / 22.0) - repeat(at.x - 16.0, 32.0).abs();
    paint(64, 28, |at| match inset(at) {
        _ if at.y < 3.0 => GOLD.shade(0.9 - 0.17 * at.y),
        2.0.. => (if at.x < 32.0 { CRIMSON } else { LAPIS }).shade(0.7 - 0.012 * at.y),
        0.0.. => GOLD.shade(0.75),
        _ if inset(at - dvec2(1.0, 2.0)) > 0.0 => shadow(0.35),
        _ => CLEAR,
    })
}

/// A strip light with a halo, made to be added.
pub(super) fn glow() -> Picture {
    paint(32, 32, |at| {
        let from_tube = dvec2((repeat(at.x - 16.0, 32.0).abs() - 11.0).max(0.0), at.y - 20.0).length();
        let halo = ease(if at.y < 20.0 { 22.0 } else { 14.0 }, -4.0, from_tube);
        if from_tube < 2.0 { AQUA.shade(1.0) } else { translucent(AQUA.shade(0.6), halo * halo) }
    })
}

/// Three coloured discs over a scale of greys, to show what a render style does with each.
pub(super) fn prism() -> Picture {
    paint(128, 80, |at| {
        let discs = [(24.0, CRIMSON), (64.0, LEAF), (104.0, LAPIS)];
        let disc =
            discs.into_iter().map(|(x, ramp)| (at - dvec2(x, 28.0), ramp)).find(|(from, _)| from.length() < 18.0);
        match disc {
            Some((from, ramp)) => ramp.shade(0.85 - from.distance(DVec2::splat(-6.0)) / 60.0),
            None if (54.0..70.0).contains(&at.y) && (8.0..120.0).contains(&at.x) => {
                let grey = ((at.x - 8.0) / 14.0) as u8 * 36;
                image::Rgba([grey, grey, grey, 255])
            }
            None => CLEAR,
        }
    })
}
