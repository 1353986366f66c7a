//! Small PNGs: a picture of few colours is stored with a palette.

use anyhow::Result;
use image::RgbaImage;
use png::{ColorType, DeflateCompression, Encoder, Filter};

const PALETTE_SIZE: usize = 256;

pub(crate) fn encode_png(picture: &RgbaImage) -> Result<Vec<u8>> {
    let mut colours: Vec<_> = picture.pixels().map(|pixel| pixel.0).collect();
    colours.sort_unstable();
    colours.dedup();

    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_deflate_compression(DeflateCompression::Level(9));
    let data = if colours.len() <= PALETTE_SIZE {
        encoder.set_color(ColorType::Indexed);
        encoder.set_filter(Filter::NoFilter);
        encoder.set_palette(colours.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect::<Vec<_>>());
        if colours.iter().any(|colour| colour[3] < u8::MAX) {
            encoder.set_trns(colours.iter().map(|colour| colour[3]).collect::<Vec<_>>());
        }
        &picture.pixels().map(|pixel| colours.partition_point(|colour| *colour < pixel.0) as u8).collect()
    } else {
        encoder.set_color(ColorType::Rgba);
        picture.as_raw()
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(data)?;
    writer.finish()?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    #[test]
    fn no_colour_is_lost_on_either_side_of_a_full_palette() -> Result<()> {
        for width in [1, 256, 257] {
            let picture = RgbaImage::from_fn(width, 2, |x, _| Rgba([x as u8, (x >> 8) as u8, 7, !(x as u8)]));
            assert_eq!(image::load_from_memory(&encode_png(&picture)?)?.into_rgba8(), picture, "{width} colours");
        }
        Ok(())
    }
}
