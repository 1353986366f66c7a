//! Colours as the shaders take them.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wadscope_wad::Tint;

/// A colour in one word, for `unpack4x8unorm`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct PackedColour {
    channels: [u8; 3],
    unused: u8,
}

impl PackedColour {
    pub(super) fn new(colour: Vec3) -> Self {
        Self { channels: to_bytes(colour), unused: 0 }
    }
}

/// What `unpack_tint` reads in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct PackedTint {
    keep: [u8; 3],
    fade_start: u8,
    wash: [u8; 3],
    fade_end: u8,
    fade: PackedColour,
    glow: PackedColour,
}

impl PackedTint {
    pub(super) fn new(tint: &Tint, glow: Vec3) -> Self {
        let [fade_start, fade_end] = tint.fade_rows;
        Self {
            keep: to_bytes(tint.keep),
            fade_start,
            wash: to_bytes(tint.wash),
            fade_end,
            fade: PackedColour::new(tint.fade),
            glow: PackedColour::new(glow),
        }
    }
}

fn to_bytes(colour: Vec3) -> [u8; 3] {
    (colour * 255.0).round().to_array().map(|channel| channel as u8)
}
