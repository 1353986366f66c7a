//! The few pictures that wadscope draws itself.

use glam::{UVec2, Vec3, Vec4};
use wadscope_wad::{Picture, ThingCategory};

use crate::view::markers;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Art {
    /// Stands in for a picture that the files lack. Different names get different tones, so that a map keeps its
    /// shape.
    Placeholder(u8),
    /// The warning stripes on a wall that has no texture.
    Hole,
    White,
    Sky,
    /// For a thing that has no sprite. Without a category, it is not known.
    Marker(Option<ThingCategory>),
}

const TONES: [[f32; 3]; 8] = [
    [0.62, 0.60, 0.56],
    [0.53, 0.58, 0.63],
    [0.60, 0.54, 0.47],
    [0.52, 0.60, 0.52],
    [0.66, 0.63, 0.52],
    [0.57, 0.53, 0.61],
    [0.48, 0.56, 0.57],
    [0.64, 0.55, 0.54],
];

const STRIPE_ORANGE: Vec3 = Vec3::new(1.0, 0.45, 0.05);
const STRIPE_DARK: Vec3 = Vec3::new(0.16, 0.1, 0.16);
const ZENITH: Vec3 = Vec3::new(0.27, 0.42, 0.62);
const HORIZON: Vec3 = Vec3::new(0.74, 0.8, 0.86);

impl Art {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let fixed = [Self::Hole, Self::White, Self::Sky, Self::Marker(None)];
        let markers = ThingCategory::ALL.iter().map(|category| Self::Marker(Some(*category)));
        (0..TONES.len() as u8).map(Self::Placeholder).chain(fixed).chain(markers)
    }

    pub(crate) fn placeholder(name: &str) -> Self {
        let hash = name.bytes().fold(7u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        // The prime lets the high bits count too.
        Self::Placeholder((hash % 251 % TONES.len() as u32) as u8)
    }

    pub(super) fn size(self) -> UVec2 {
        match self {
            Self::White => UVec2::ONE,
            Self::Sky => UVec2::new(1, 128),
            Self::Marker(_) => UVec2::splat(markers::SIZE),
            Self::Placeholder(_) | Self::Hole => UVec2::splat(64),
        }
    }

    pub(crate) fn picture(self) -> Picture {
        let to_byte = |channel: f32| (channel * 255.0).round() as u8;
        Picture::from_fn(self.size(), |texel| self.colour_at(texel).to_array().map(to_byte))
    }

    fn colour_at(self, texel: UVec2) -> Vec4 {
        let centre = texel.as_vec2() + 0.5;
        let opaque = match self {
            Self::Placeholder(tone) => Vec3::from(TONES[usize::from(tone)]) * checker_shade(texel),
            Self::Hole if texel.element_sum() % 32 < 16 => STRIPE_ORANGE,
            Self::Hole => STRIPE_DARK,
            Self::White => Vec3::ONE,
            Self::Sky => ZENITH.lerp(HORIZON, centre.y / self.size().y as f32),
            Self::Marker(category) => return markers::colour_at(category, centre),
        };
        opaque.extend(1.0)
    }
}

/// A faint chequerboard, with a grid line where each copy starts.
fn checker_shade(texel: UVec2) -> f32 {
    if texel.min_element() == 0 {
        0.8
    } else if (texel / 32).element_sum() == 1 {
        0.95
    } else {
        1.0
    }
}
