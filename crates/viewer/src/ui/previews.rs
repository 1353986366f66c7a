//! Small copies of the map's pictures, for the inspector.

use egui::{Color32, ColorImage, Context, Rect, TextureHandle, TextureOptions, Ui};
use glam::UVec2;
use rustc_hash::FxHashMap;
use wadscope_wad::Picture;

use crate::{view::pictures::PictureSource, workbench::Document};

const LARGEST_SIDE: u32 = 256;

#[derive(Default)]
pub(super) struct Previews {
    /// Of the document that the pictures are from.
    generation: u64,
    pictures: FxHashMap<PictureSource, TextureHandle>,
}

impl Previews {
    pub(super) fn get(&mut self, context: &Context, document: &Document, source: PictureSource) -> &TextureHandle {
        if self.generation != document.generation {
            self.generation = document.generation;
            self.pictures.clear();
        }
        self.pictures
            .entry(source)
            .or_insert_with(|| small_copy(context, &source.picture(document.world().textures()), LARGEST_SIDE))
    }
}

pub(super) fn small_copy(context: &Context, picture: &Picture, largest_side: u32) -> TextureHandle {
    let step = picture.size().max_element().div_ceil(largest_side);
    let size = (picture.size() / step).max(UVec2::ONE);
    let pixel = |at: UVec2| {
        let [red, green, blue, alpha] = picture.pixel((at * step).as_ivec2());
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    };
    let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))).map(pixel).collect();
    let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST_REPEAT };
    context.load_texture("preview", ColorImage::new([size.x as usize, size.y as usize], pixels), options)
}

/// As large as fits in the middle of `square`.
pub(super) fn paint_fitted(ui: &Ui, picture: &TextureHandle, square: Rect) {
    let fitted = picture.resolution_vec2() * (square.width() / picture.resolution_vec2().max_elem());
    egui::Image::new(picture).paint_at(ui, Rect::from_center_size(square.center(), fitted));
}
