//! Pictures of every kind, decoded to RGBA. A file's extension means nothing; its content decides.

mod jpeg;
mod nearest;
mod palette;
mod patch;
mod png;
mod translation;

use glam::{BVec2, IVec2, UVec2};

pub(crate) use self::palette::Palette;
pub use self::{palette::Tint, translation::Translation};
use crate::{error::Cause, limits, problem::count};

/// The place of a pixel's alpha.
pub(crate) const ALPHA: usize = 3;
pub(crate) const OPAQUE: u8 = 255;
pub(crate) const NO_PALETTE: &str = "there is no palette";
/// The colour that is clear in SRB2's flats.
const HOLE: u8 = 255;
const USUAL_FLAT_SIDE: usize = 64;

/// Rows of RGBA pixels, top first, with straight (not premultiplied) alpha.
#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    size: UVec2,
    /// The point that a sprite stands on, from its top left.
    pub(crate) origin: Option<IVec2>,
    pub(crate) pixels: Vec<[u8; 4]>,
}

/// How to read bytes that are no PNG, JPEG or Doom patch.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Raw {
    Refuse,
    /// Among flats, whatever is long enough is one. In SRB2's, colour 255 is a hole.
    Flat {
        has_holes: bool,
    },
    /// Among textures, only the exact size of a flat tells it from a damaged patch.
    ExactFlat {
        has_holes: bool,
    },
}

/// Gives the transparent picture that a decoder fills, or refuses one of that size.
pub(crate) type Canvas<'a> = &'a mut dyn FnMut(UVec2) -> Result<Picture, Cause>;

impl Picture {
    /// The number of pixels in a picture of an acceptable size.
    pub(crate) fn area(size: UVec2) -> Result<u64, Cause> {
        let pixels = u64::from(size.x) * u64::from(size.y);
        if pixels == 0 {
            return Err("it has no pixels".into());
        }
        if size.max_element() > limits::PICTURE_SIDE || pixels > limits::PICTURE_PIXELS {
            let side = limits::PICTURE_SIDE;
            let area = limits::PICTURE_PIXELS / limits::MEGA;
            return Err(format!(
                "it is {} x {}, and the limit is {side} pixels a side and {area} megapixels",
                size.x, size.y
            ));
        }
        Ok(pixels)
    }

    /// A transparent picture, whose [`Self::area`] has been accepted.
    pub(crate) fn blank(size: UVec2) -> Self {
        Self { size, origin: None, pixels: vec![[0; 4]; size.element_product() as usize] }
    }

    pub fn from_fn(size: UVec2, pixel: impl Fn(UVec2) -> [u8; 4]) -> Self {
        let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))).map(pixel).collect();
        Self { size, origin: None, pixels }
    }

    pub(crate) fn decode(bytes: &[u8], raw: Raw, palette: Option<&Palette>, canvas: Canvas) -> Result<Self, Cause> {
        if png::is_png(bytes) {
            return png::decode(bytes, canvas);
        }
        if jpeg::is_jpeg(bytes) {
            // A raw flat may start with the same three bytes.
            let may_be_flat = raw != Raw::Refuse && square_side(bytes).is_some();
            let decoded = jpeg::decode(bytes, canvas);
            if decoded.is_ok() || !may_be_flat {
                return decoded;
            }
        }
        // A raw flat can look like a patch by chance, so one of a flat's size has to pass a stricter test.
        let is_flat_sized = raw != Raw::Refuse && bytes.len().is_power_of_two();
        let palette = palette.ok_or(NO_PALETTE);
        let header = patch::Header::read(bytes).filter(|header| !is_flat_sized || header.is_gapless());
        match (header, raw) {
            (Some(header), _) => header.decode(palette?, canvas),
            (None, Raw::Flat { has_holes } | Raw::ExactFlat { has_holes }) if square_side(bytes).is_some() => {
                flat(bytes, has_holes, palette?, canvas)
            }
            (None, Raw::Flat { has_holes }) => flat(bytes, has_holes, palette?, canvas),
            (None, _) => Err("it is no PNG, JPEG or Doom picture".into()),
        }
    }

    /// Whether the bytes are in a format that says what it is.
    pub(crate) fn is_recognised(bytes: &[u8]) -> bool {
        png::is_png(bytes) || jpeg::is_jpeg(bytes) || patch::Header::read(bytes).is_some()
    }

    /// Swaps left and right, top and bottom, or both.
    pub(crate) fn mirror(&mut self, axes: BVec2) {
        // Reversing all the pixels does both.
        if axes.y {
            self.pixels.reverse();
        }
        if axes.x != axes.y {
            self.pixels.chunks_mut(self.size.x as usize).for_each(<[_]>::reverse);
        }
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The pixel at `at`, with the picture tiled in every direction.
    pub fn pixel(&self, at: IVec2) -> [u8; 4] {
        let at = at.rem_euclid(self.size.as_ivec2()).as_uvec2();
        self.pixels[(at.y * self.size.x + at.x) as usize]
    }

    pub(crate) fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[ALPHA] == OPAQUE)
    }

    /// The mean colour of what is not transparent in the given rows, from 0 to 1.
    pub fn average(&self, rows: std::ops::Range<u32>) -> [f32; 3] {
        let pixels = &self.pixels[(rows.start * self.size.x) as usize..(rows.end * self.size.x) as usize];
        let weight: u64 = pixels.iter().map(|pixel| u64::from(pixel[ALPHA])).sum();
        [0, 1, 2].map(|channel| {
            let sum: u64 = pixels.iter().map(|pixel| u64::from(pixel[channel]) * u64::from(pixel[ALPHA])).sum();
            sum as f32 / (255 * weight.max(1)) as f32
        })
    }
}

fn square_side(bytes: &[u8]) -> Option<usize> {
    Some(bytes.len().isqrt()).filter(|side| side * side == bytes.len() && side.is_power_of_two())
}

/// Flats are square. Heretic's are 64 x 65 and Hexen's 64 x 128, of which the games use the first 64 rows.
fn flat(bytes: &[u8], has_holes: bool, palette: &Palette, canvas: Canvas) -> Result<Picture, Cause> {
    let side = square_side(bytes).unwrap_or(USUAL_FLAT_SIDE);
    if bytes.len() < side * side {
        return Err(format!("at {}, it is too short for a flat", count(bytes.len(), "byte")));
    }
    let mut picture = canvas(UVec2::splat(side as u32))?;
    for (pixel, &index) in picture.pixels.iter_mut().zip(bytes).filter(|(_, index)| !has_holes || **index != HOLE) {
        *pixel = palette.colour(index);
    }
    Ok(picture)
}
