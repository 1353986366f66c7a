//! Copying, with an answer. egui's own clipboard only logs a failure.

use anyhow::{Context, Result};
use image::{RgbImage, RgbaImage, buffer::ConvertBuffer};

#[derive(Default)]
pub(crate) struct Clipboard {
    /// Under X11, what was copied lasts only as long as this does.
    connection: Option<arboard::Clipboard>,
}

impl Clipboard {
    pub(crate) fn copy_text(&mut self, text: &str) -> Result<()> {
        self.connect().and_then(|clipboard| clipboard.set_text(text)).context("nothing was copied")
    }

    pub(crate) fn copy_picture(&mut self, picture: &RgbImage) -> Result<()> {
        let with_alpha: RgbaImage = picture.convert();
        let image = arboard::ImageData {
            width: picture.width() as usize,
            height: picture.height() as usize,
            bytes: with_alpha.into_raw().into(),
        };
        self.connect().and_then(|clipboard| clipboard.set_image(image)).context("the picture was not copied")
    }

    fn connect(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let connection = self.connection.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.connection.insert(connection))
    }
}
