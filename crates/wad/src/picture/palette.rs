//! PLAYPAL and COLORMAP.

use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::nearest::NearestColours;

/// The darkness rows of a colormap.
const ROWS: usize = 32;
/// A colormap that moves the mean colour less than this only rounds to the palette.
const LEAST_CHANGE: f32 = 0.02;
/// A darker last row is meant as black.
const DARKEST_FADE: f32 = 0.08;

#[derive(Clone)]
pub(crate) struct Palette {
    colours: [[u8; 3]; Palette::SIZE],
    /// Made when a translation first needs it.
    nearest: Arc<OnceLock<NearestColours>>,
}

impl Palette {
    pub(super) const SIZE: usize = 256;

    pub(crate) fn read(bytes: &[u8]) -> Option<Self> {
        Some(Self { colours: *bytes.as_chunks().0.first_chunk()?, nearest: Arc::default() })
    }

    pub(super) fn colours(&self) -> &[[u8; 3]; Self::SIZE] {
        &self.colours
    }

    pub(super) fn nearest(&self, colour: [u8; 3]) -> u8 {
        self.nearest.get_or_init(|| NearestColours::new(&self.colours)).index_of(colour, &self.colours)
    }

    pub(crate) fn colour(&self, index: u8) -> [u8; 4] {
        let [red, green, blue] = self.colours[usize::from(index)];
        [red, green, blue, 255]
    }

    fn unit_colour(&self, index: u8) -> Vec3 {
        Vec3::from(self.colours[usize::from(index)].map(f32::from)) / 255.0
    }
}

/// How a place colours what is in it: `keep * c + wash * |c|`, which darkness then turns into `fade`.
///
/// SRB2's colormaps, ZDoom's coloured light and fog, and Boom's colormap lumps all come down to this.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tint {
    pub keep: Vec3,
    pub wash: Vec3,
    pub fade: Vec3,
    /// The darkness rows, of 32, at which fading starts and is complete.
    pub fade_rows: [u8; 2],
}

impl Tint {
    pub const NONE: Self = Self { keep: Vec3::ONE, wash: Vec3::ZERO, fade: Vec3::ZERO, fade_rows: [0, ROWS as u8] };

    /// The tint nearest to a colormap lump: its brightest row by least squares, and the mean of its darkest.
    pub(crate) fn fit(colormap: &[u8], palette: &Palette) -> Option<Self> {
        let rows: &[[u8; 256]; ROWS] = colormap.as_chunks().0.first_chunk()?;
        let pairs: Vec<_> =
            (0..=255).zip(rows[0]).map(|(from, to)| (palette.unit_colour(from), palette.unit_colour(to))).collect();
        let mean_change = pairs.iter().map(|(from, to)| from.distance(*to)).sum::<f32>() / 256.0;
        let colouring = if mean_change < LEAST_CHANGE { Self::NONE } else { Self::least_squares(&pairs) };
        let darkest = rows[ROWS - 1].iter().map(|index| palette.unit_colour(*index)).sum::<Vec3>() / 256.0;
        Some(Self { fade: if darkest.max_element() < DARKEST_FADE { Vec3::ZERO } else { darkest }, ..colouring })
    }

    /// Solves `to = keep * from + wash * |from|` for each channel.
    fn least_squares(pairs: &[(Vec3, Vec3)]) -> Self {
        let sum = |term: fn(Vec3, Vec3) -> Vec3| pairs.iter().map(|(from, to)| term(*from, *to)).sum::<Vec3>();
        let colour_squared = sum(|from, _| from * from);
        let colour_by_length = sum(|from, _| from * from.length());
        let length_squared = sum(|from, _| Vec3::splat(from.length_squared()));
        let target_by_colour = sum(|from, to| from * to);
        let target_by_length = sum(|from, to| to * from.length());

        let share = |part: Vec3, whole: Vec3| (part / whole.max(Vec3::splat(1e-3))).clamp(Vec3::ZERO, Vec3::ONE);
        let determinant = colour_squared * length_squared - colour_by_length * colour_by_length;
        let keep = share(target_by_colour * length_squared - target_by_length * colour_by_length, determinant);
        let wash = share(target_by_length - keep * colour_by_length, length_squared);
        Self { keep, wash, ..Self::NONE }
    }
}
