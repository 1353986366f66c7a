//! The few pictures that wadscope draws itself.

use glam::{UVec2, Vec2, Vec3};
use wadscope_wad::Picture;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Art {
    /// Stands in for a picture that the files lack. Different names get different tones, so that a map keeps its
    /// shape.
    Placeholder(u8),
    Hole,
    White,
    Sky,
    Marker {
        known: bool,
    },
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

impl Art {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let fixed = [Self::Hole, Self::White, Self::Sky, Self::Marker { known: true }, Self::Marker { known: false }];
        (0..TONES.len() as u8).map(Self::Placeholder).chain(fixed)
    }

    pub(crate) fn placeholder(name: &str) -> Self {
        Self::Placeholder(
            (name.bytes().fold(7u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
                % 251
                % TONES.len() as u32) as u8,
        )
    }

    pub(crate) fn picture(self) -> Picture {
        let size = match self {
            Self::White => UVec2::ONE,
            Self::Sky => UVec2::new(1, 128),
            Self::Marker { .. } => UVec2::new(40, 56),
            _ => UVec2::splat(64),
        };
        Picture::from_fn(size, |at| {
            let (colour, alpha) = self.paint(at, (at.as_vec2() + 0.5) / size.as_vec2());
            colour.extend(alpha).to_array().map(|channel| (channel * 255.0).round() as u8)
        })
    }

    /// `unit` is the same place as `at`, from 0 to 1.
    fn paint(self, at: UVec2, unit: Vec2) -> (Vec3, f32) {
        match self {
            Self::Placeholder(tone) => {
                let shade = if at.min_element() == 0 {
                    0.8
                } else if (at / 32).element_sum() == 1 {
                    0.95
                } else {
                    1.0
                };
                (Vec3::from(TONES[usize::from(tone)]) * shade, 1.0)
            }
            Self::Hole => {
                (if at.element_sum() % 32 < 16 { Vec3::new(1.0, 0.45, 0.05) } else { Vec3::new(0.16, 0.1, 0.16) }, 1.0)
            }
            Self::White => (Vec3::ONE, 1.0),
            Self::Sky => (Vec3::new(0.27, 0.42, 0.62).lerp(Vec3::new(0.74, 0.8, 0.86), unit.y), 1.0),
            Self::Marker { known } => {
                marker(at.as_vec2() + 0.5, if known { Vec3::new(0.25, 0.7, 0.85) } else { Vec3::new(0.95, 0.7, 0.2) })
            }
        }
    }
}

/// A map pin: a ring on a point.
fn marker(at: Vec2, colour: Vec3) -> (Vec3, f32) {
    let from_head = at.distance(Vec2::new(20.0, 19.0));
    let outside_point = if at.y > 28.0 { (at.x - 20.0).abs() - (56.0 - at.y) * 0.52 } else { f32::MAX };
    match (from_head - 17.0).min(outside_point) {
        0.0.. => (Vec3::ZERO, 0.0),
        depth if depth > -2.5 || from_head < 6.5 => (Vec3::splat(0.08), 1.0),
        _ => (colour, 1.0),
    }
}
