//! Colours as the shaders take them.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wadscope_geometry::{Lighting, Model};

/// A colour in one word, for `unpack4x8unorm`.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct PackedColour {
    channels: [u8; 3],
    alpha: u8,
}

impl PackedColour {
    pub(super) fn new(colour: Vec3) -> Self {
        Self::with_alpha(colour, 0.0)
    }

    pub(super) fn with_alpha(colour: Vec3, alpha: f32) -> Self {
        Self { channels: to_bytes(colour), alpha: (alpha * 255.0).round() as u8 }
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
    fade_and_desaturation: PackedColour,
    add: PackedColour,
}

impl PackedTint {
    pub(super) fn new(model: &Model, lighting: &Lighting, add: Vec3) -> Self {
        let tint = model.tint(lighting);
        let [fade_start, fade_end] = tint.fade_rows;
        Self {
            keep: to_bytes(tint.keep),
            fade_start,
            wash: to_bytes(tint.wash),
            fade_end,
            fade_and_desaturation: PackedColour::with_alpha(tint.fade, model.desaturation(lighting)),
            add: PackedColour::new(add),
        }
    }
}

fn to_bytes(colour: Vec3) -> [u8; 3] {
    (colour * 255.0).round().to_array().map(|channel| channel as u8)
}
