//! The point light on one surface, as a small picture.

use glam::{DVec2, DVec3, DVec4, UVec2, Vec3, Vec4};

use super::{
    grid::{Axes, Grid},
    sum::{Colours, Sum},
};
use crate::model::Surface;

/// Adding this to a small number leaves it, rounded, in the lowest bits of the float.
const ROUNDER: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;

/// All the point lights that fall on a surface, with their shadows. It covers only the lit part of the surface: a
/// point beyond takes the nearest texel, which is dark.
pub struct Lightmap {
    grid: Grid,
    axes: Axes,
    texels: Vec<[u8; 4]>,
    version: u64,
}

impl Lightmap {
    /// The strongest light that a texel can hold.
    pub const BRIGHTEST: f32 = 4.0;
    /// No lightmap is wider or higher.
    pub const LONGEST_SIDE: u32 = 2000;

    pub(super) fn new(surface: &Surface, sum: &Sum, version: u64) -> Self {
        let mut texels = sum.groups.iter().map(encode).collect::<Vec<_>>().into_flattened();
        darken_border(&mut texels, sum.grid.size.x as usize);
        Self { grid: sum.grid, axes: Axes::of(surface.normal), texels, version }
    }

    pub fn size(&self) -> UVec2 {
        self.grid.size.as_uvec2()
    }

    /// Row by row. Each byte is the square root of a share of [`Self::BRIGHTEST`], which keeps dim light smooth. The
    /// fourth is taken away from the red, the green and the blue.
    pub fn texels(&self) -> &[[u8; 4]] {
        &self.texels
    }

    /// A surface's next lightmap has a higher one.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The dot products of these with a point, extended by 1, are its column and its row. Whole numbers are the centres
    /// of texels.
    pub fn mapping(&self) -> [DVec4; 2] {
        let Grid { first, spacing, .. } = self.grid;
        [(self.axes.across, first.x), (self.axes.up, first.y)]
            .map(|(axis, first)| (axis / spacing).extend((-first).into()))
    }

    /// The light at a point of the surface, as it is drawn.
    pub fn at(&self, point: DVec3) -> Vec3 {
        let last = self.size() - 1;
        let place =
            DVec2::from(self.mapping().map(|row| row.dot(point.extend(1.0)))).clamp(DVec2::ZERO, last.as_dvec2());
        let texel = |step: UVec2| {
            let at = (place.as_uvec2() + step).min(last);
            Vec4::from(self.texels[(at.y * self.size().x + at.x) as usize].map(f32::from)) / 255.0
        };
        let blend = place.fract().as_vec2();
        let [lower, upper] = [UVec2::ZERO, UVec2::Y].map(|row| texel(row).lerp(texel(row + UVec2::X), blend.x));
        let root = lower.lerp(upper, blend.y);
        ((root * root).truncate() - root.w * root.w) * Self::BRIGHTEST
    }

    pub(super) fn grid(&self) -> Grid {
        self.grid
    }
}

fn encode(&[red, green, blue]: &Colours) -> [[u8; 4]; 4] {
    let taken_away = -red.min(green).min(blue).min(Vec4::ZERO);
    let bytes = |light: Vec4| {
        let root = (light * (1.0 / Lightmap::BRIGHTEST)).min(Vec4::ONE).sqrt();
        (root * 255.0 + ROUNDER).to_array().map(|rounded| rounded.to_bits() & 0xFF)
    };
    let [red, green, blue] = [red, green, blue].map(|channel| bytes(channel + taken_away));
    let taken_away = bytes(taken_away);
    std::array::from_fn(|lane| (red[lane] | green[lane] << 8 | blue[lane] << 16 | taken_away[lane] << 24).to_le_bytes())
}

/// A light may reach past the part of a surface that it falls on, where another part lies further off.
fn darken_border(texels: &mut [[u8; 4]], width: usize) {
    const DARK: [u8; 4] = [0; 4];
    let last_row = texels.len() - width;
    texels[..width].fill(DARK);
    texels[last_row..].fill(DARK);
    for row in texels.chunks_exact_mut(width) {
        row[0] = DARK;
        row[width - 1] = DARK;
    }
}
