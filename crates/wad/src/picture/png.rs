//! PNG pictures, with the `grAb` chunk in which Doom editors keep a sprite's origin.

use std::io::Cursor;

use glam::IVec2;
use png::{ColorType, Decoder, Transformations};

use super::{Canvas, Picture};
use crate::{bytes::Reader, error::Cause};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const CHECKSUM_SIZE: usize = 4;

pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub(super) fn decode(bytes: &[u8], canvas: Canvas) -> Result<Picture, Cause> {
    let damaged = |error| format!("the PNG is damaged: {error}");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(damaged)?;
    // The decoder takes a palette's length on trust, and panics on a wrong one.
    if reader.info().palette.as_ref().is_some_and(|palette| palette.len() % 3 != 0 || palette.len() > 3 * 256) {
        return Err("the PNG is damaged: its palette is not a list of up to 256 colours".into());
    }
    let mut picture = Picture { origin: origin(bytes), ..canvas(reader.info().size().into())? };
    let frame = reader.next_frame(picture.pixels.as_flattened_mut()).map_err(damaged)?;
    if frame.color_type == ColorType::GrayscaleAlpha {
        // Two bytes a pixel, spread out in place from the end.
        for index in (0..picture.pixels.len()).rev() {
            let [value, alpha] = picture.pixels[index / 2].as_chunks().0[index % 2];
            picture.pixels[index] = [value, value, value, alpha];
        }
    }
    Ok(picture)
}

fn origin(bytes: &[u8]) -> Option<IVec2> {
    let mut chunks = Reader::at(bytes, SIGNATURE.len())?;
    loop {
        let length = u32::from_be_bytes(chunks.array()?) as usize;
        match chunks.take(4)? {
            b"grAb" => return Some(IVec2::from([chunks.array()?, chunks.array()?].map(i32::from_be_bytes))),
            b"IDAT" => return None,
            _ => chunks.take(length.checked_add(CHECKSUM_SIZE)?)?,
        };
    }
}
