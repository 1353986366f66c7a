//! Noise that tiles. It uses only exactly rounded arithmetic, so every machine paints the same pictures.

use glam::{DVec2, dvec2};

use super::ease;

#[derive(Clone, Copy)]
pub(super) struct Noise {
    /// It repeats after this many texels, which every cell size must divide.
    tile: f64,
    seed: u32,
}

/// The pebble, leaf or ripple that a texel lies in.
pub(super) struct Cell {
    /// From -1 to 1, and the same all over the cell.
    pub(super) tone: f64,
    /// From the cell's centre, in cell sizes.
    pub(super) offset: DVec2,
    /// How many texels away the next cell begins.
    pub(super) margin: f64,
}

/// The centre of a Voronoi cell.
struct Site {
    /// The lattice square that it lies in.
    corner: DVec2,
    /// From it to the texel, in cell sizes.
    offset: DVec2,
}

impl Cell {
    /// Positive on the side that faces the light, which is the top left.
    pub(super) fn lit(&self) -> f64 {
        -self.offset.dot(dvec2(0.5, 0.85))
    }
}

impl Noise {
    pub(super) const fn new(tile: u32, seed: u32) -> Self {
        Self { tile: tile as f64, seed }
    }

    pub(super) fn other(self) -> Self {
        Self { seed: self.seed + 1000, ..self }
    }

    /// From -1 to 1, and the same all over each box of this size.
    pub(super) fn boxes(self, at: DVec2, size: DVec2) -> f64 {
        self.lattice((at / size).floor(), size)
    }

    pub(super) fn grain(self, at: DVec2) -> f64 {
        self.boxes(at, DVec2::ONE)
    }

    pub(super) fn smooth(self, at: DVec2, size: DVec2) -> f64 {
        let corner = (at / size).floor();
        let within = (at / size).fract_gl().map(|share| ease(0.0, 1.0, share));
        let row = |y| {
            let [left, right] = [0.0, 1.0].map(|x| self.lattice(corner + dvec2(x, y), size));
            left + (right - left) * within.x
        };
        row(0.0) + (row(1.0) - row(0.0)) * within.y
    }

    /// Blotches of this size, with ever finer ones on top.
    pub(super) fn cloudy(self, at: DVec2, size: DVec2) -> f64 {
        let octaves = [(1.0, 0.55), (2.0, 0.3), (4.0, 0.17), (8.0, 0.1)];
        octaves.iter().map(|(fineness, weight)| weight * self.smooth(at + 3.0 * fineness, size / *fineness)).sum()
    }

    /// `at`, pushed about by up to `reach`.
    pub(super) fn warp(self, at: DVec2, size: f64, reach: f64) -> DVec2 {
        at + reach * dvec2(self.smooth(at, DVec2::splat(size)), self.other().smooth(at, DVec2::splat(size)))
    }

    pub(super) fn cell(self, at: DVec2, size: DVec2) -> Cell {
        let mut sites: [_; 9] = std::array::from_fn(|index| {
            let corner = (at / size).floor() + dvec2((index % 3) as f64, (index / 3) as f64) - 1.0;
            let jitter = dvec2(self.lattice(corner, size), self.other().lattice(corner, size));
            Site { corner, offset: at / size - corner - 0.5 - 0.36 * jitter }
        });
        sites.sort_by(|a, b| a.offset.length_squared().total_cmp(&b.offset.length_squared()));
        let [Site { corner, offset }, neighbours @ ..] = sites;
        let to_border = |other: &Site| offset.midpoint(other.offset).dot((other.offset - offset).normalize());
        let margin = neighbours.iter().map(to_border).fold(f64::MAX, f64::min) * size.min_element();
        Cell { tone: self.other().other().lattice(corner, size), offset, margin }
    }

    /// A hash of a lattice point, from -1 to 1.
    fn lattice(self, corner: DVec2, size: DVec2) -> f64 {
        let corner = corner.rem_euclid((self.tile / size).round()).as_uvec2();
        let stir = |bits: u32, more: u32| {
            let bits = (bits ^ more).wrapping_mul(0x9E37_79B1);
            (bits ^ bits >> 15).wrapping_mul(0x85EB_CA6B).rotate_left(13)
        };
        f64::from([self.seed, corner.x, corner.y, 0].into_iter().fold(1, stir) as i32) / f64::from(i32::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_tiles_and_is_not_flat() {
        let noise = Noise::new(128, 1);
        let at = dvec2(5.5, 121.5);
        let size = dvec2(32.0, 16.0);
        let sample = |at| (noise.cloudy(at, size), noise.cell(at, size).tone);
        assert_eq!(sample(at), sample(at + dvec2(128.0, -128.0)));
        assert_ne!(sample(at), sample(at + 64.0));
    }
}
