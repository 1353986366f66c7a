//! PLAYPAL and COLORMAP.

use glam::Vec3;

/// The darkness rows of a colormap.
const ROWS: usize = 32;

pub(crate) struct Palette([[u8; 3]; 256]);

impl Palette {
    pub(crate) fn read(bytes: &[u8]) -> Option<Self> {
        bytes.as_chunks().0.first_chunk().copied().map(Self)
    }

    pub(crate) fn colour(&self, index: u8) -> [u8; 4] {
        let [red, green, blue] = self.0[usize::from(index)];
        [red, green, blue, 255]
    }

    fn unit_colour(&self, index: u8) -> Vec3 {
        Vec3::from(self.0[usize::from(index)].map(f32::from)) / 255.0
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
        let sum = |term: fn(Vec3, Vec3) -> Vec3| pairs.iter().map(|(from, to)| term(*from, *to)).sum::<Vec3>();
        let (cc, cl, ll) = (sum(|c, _| c * c), sum(|c, _| c * c.length()), sum(|c, _| Vec3::splat(c.length_squared())));
        let (ct, lt) = (sum(|c, to| c * to), sum(|c, to| to * c.length()));
        let keep = ((ct * ll - lt * cl) / (cc * ll - cl * cl).max(Vec3::splat(1e-3))).clamp(Vec3::ZERO, Vec3::ONE);
        let wash = ((lt - keep * cl) / ll.max(Vec3::splat(1e-3))).clamp(Vec3::ZERO, Vec3::ONE);
        let fade = rows[ROWS - 1].iter().map(|index| palette.unit_colour(*index)).sum::<Vec3>() / 256.0;

        let leaves_colours = pairs.iter().map(|(from, to)| from.distance(*to)).sum::<f32>() / 256.0 < 0.02;
        let (keep, wash) = if leaves_colours { (Vec3::ONE, Vec3::ZERO) } else { (keep, wash) };
        Some(Self { keep, wash, fade: if fade.max_element() < 0.08 { Vec3::ZERO } else { fade }, ..Self::NONE })
    }
}
