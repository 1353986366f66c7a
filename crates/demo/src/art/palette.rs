//! The demo's colours. Every material is one ramp from a cool shadow to a warm highlight, in few enough shades that a
//! picture fits a palette.

use image::Rgba;

pub(super) type Colour = Rgba<u8>;

pub(super) const CLEAR: Colour = Rgba([0; 4]);
const SHADES: f64 = 31.0;

#[derive(Clone, Copy)]
pub(super) struct Ramp(pub(super) [u32; 4]);

pub(super) const SAND: Ramp = Ramp([0x3a2e2c, 0x8a7058, 0xcdb48c, 0xf7ecd0]);
pub(super) const STONE: Ramp = Ramp([0x26262e, 0x605c60, 0x9c948a, 0xd8d0bc]);
pub(super) const SLATE: Ramp = Ramp([0x12161f, 0x36425a, 0x66778e, 0xb4c2cc]);
pub(super) const BASALT: Ramp = Ramp([0x140f14, 0x3c3036, 0x6a5654, 0xa88c78]);
pub(super) const TERRACOTTA: Ramp = Ramp([0x2c1a1a, 0x763c2e, 0xb46a48, 0xecb488]);
pub(super) const WOOD: Ramp = Ramp([0x20140f, 0x583822, 0x94663a, 0xd4a868]);
pub(super) const LEAF: Ramp = Ramp([0x0c2420, 0x2a5a30, 0x629640, 0xc0d870]);
pub(super) const GOLD: Ramp = Ramp([0x3a2210, 0x9a6420, 0xe4b048, 0xfff4c0]);
pub(super) const LAPIS: Ramp = Ramp([0x0c1230, 0x22397c, 0x4a74c0, 0xb4d4f8]);
pub(super) const CRIMSON: Ramp = Ramp([0x280a14, 0x74182a, 0xbc3c3c, 0xf89c80]);
pub(super) const WATER: Ramp = Ramp([0x0c2a48, 0x1e5c88, 0x4aa0bc, 0xd4f4f0]);
pub(super) const AQUA: Ramp = Ramp([0x043848, 0x0c8c98, 0x3ce0cc, 0xe4fff4]);
pub(super) const FIRE: Ramp = Ramp([0x300808, 0xb02808, 0xfc8c18, 0xfff4a8]);

impl Ramp {
    /// From 0, the darkest, to 1.
    pub(super) fn shade(self, light: f64) -> Colour {
        self.blend((light * SHADES).round() / SHADES)
    }

    /// Like `shade`, but with no steps.
    pub(super) fn blend(self, light: f64) -> Colour {
        let place = light.clamp(0.0, 1.0) * 3.0;
        let below = (place as usize).min(2);
        let [dark, bright] = [below, below + 1].map(|stop| Rgba((self.0[stop] << 8 | 0xFF).to_be_bytes()));
        mix(dark, bright, place - below as f64)
    }
}

pub(super) fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    Rgba(std::array::from_fn(|at| (f64::from(from[at]) * (1.0 - share) + f64::from(to[at]) * share).round() as u8))
}

pub(super) fn translucent(Rgba([red, green, blue, _]): Colour, alpha: f64) -> Colour {
    match (alpha.clamp(0.0, 1.0) * 15.0).round() as u8 {
        0 => CLEAR,
        step => Rgba([red, green, blue, step * 17]),
    }
}

/// What an overhang casts on the wall behind it.
pub(super) fn shadow(alpha: f64) -> Colour {
    translucent(Rgba([12, 12, 20, 255]), alpha)
}
