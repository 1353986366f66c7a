//! JPEG pictures.

use glam::UVec2;
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use super::{Canvas, OPAQUE, Picture};
use crate::error::Cause;

/// The start of the picture, and the first byte of whichever marker follows.
const SIGNATURE: &[u8] = b"\xFF\xD8\xFF";

pub(super) fn is_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub(super) fn decode(bytes: &[u8], canvas: Canvas) -> Result<Picture, Cause> {
    let damaged = |error| format!("the JPEG is damaged: {error}");
    // Any size passes here, so that the canvas refuses it in the same words as for other pictures.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(ColorSpace::RGB));
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.output_dimensions().unwrap_or_default();
    let mut picture = canvas(UVec2::new(width as u32, height as u32))?;
    let colours = decoder.decode().map_err(damaged)?;
    if colours.len() != 3 * picture.pixels.len() {
        return Err("the JPEG's colours are of an unknown kind".into());
    }
    for (pixel, &[red, green, blue]) in picture.pixels.iter_mut().zip(colours.as_chunks().0) {
        *pixel = [red, green, blue, OPAQUE];
    }
    Ok(picture)
}
