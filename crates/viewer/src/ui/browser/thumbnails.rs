//! The browser's pictures. They are made as they scroll into view, a few in each frame.

use std::time::{Duration, Instant};

use egui::{Context, TextureHandle};
use glam::UVec2;
use rustc_hash::FxHashMap;
use wadscope_wad::{Name, Textures, Usage};

use crate::ui::previews::small_copy;

const LARGEST_SIDE: u32 = 128;
const TIME_PER_FRAME: Duration = Duration::from_millis(12);
/// They take up to 64 KiB each.
const MOST_KEPT: usize = 2048;

pub(super) struct Thumbnail {
    pub(super) picture: TextureHandle,
    /// Of the picture itself.
    pub(super) size: UVec2,
}

#[derive(Default)]
pub(super) struct Thumbnails {
    /// `None` for a picture that is missing or damaged.
    made: FxHashMap<(Usage, Name), Option<Thumbnail>>,
    time_spent: Duration,
}

impl Thumbnails {
    pub(super) fn begin_frame(&mut self) {
        self.time_spent = Duration::ZERO;
        if self.made.len() > MOST_KEPT {
            self.made.clear();
        }
    }

    pub(super) fn get(
        &mut self,
        context: &Context,
        textures: &Textures,
        usage: Usage,
        name: &Name,
    ) -> Option<&Thumbnail> {
        let key = (usage, name.clone());
        if !self.made.contains_key(&key) && self.time_spent > TIME_PER_FRAME {
            context.request_repaint();
            return None;
        }
        let make = || {
            let started = Instant::now();
            let thumbnail = textures.preview(usage, name).map(|picture| Thumbnail {
                picture: small_copy(context, &picture, LARGEST_SIDE),
                size: picture.size(),
            });
            self.time_spent += started.elapsed();
            thumbnail
        };
        self.made.entry(key).or_insert_with(make).as_ref()
    }
}

#[cfg(test)]
mod tests {
    use wadscope_sketch::Sketch;
    use wadscope_wad::Game;

    use super::*;

    #[test]
    fn a_thumbnail_that_a_frame_had_no_time_for_is_made_in_the_next() {
        let textures = Textures::new(&Sketch::new("doom").stack(), Game::Doom);
        let context = Context::default();
        let size = |thumbnails: &mut Thumbnails| {
            thumbnails.get(&context, &textures, Usage::Wall, &Name::new("WALL")).map(|thumbnail| thumbnail.size)
        };
        let mut thumbnails = Thumbnails { time_spent: 2 * TIME_PER_FRAME, ..Thumbnails::default() };
        assert_eq!(size(&mut thumbnails), None);
        thumbnails.begin_frame();
        assert_eq!(size(&mut thumbnails), Some(UVec2::splat(64)));
    }
}
