//! Sprite lumps: `TROOA2A8` is frame A of TROO from the second direction and, mirrored, from the eighth.

use rustc_hash::FxHashMap;

use super::{TextureId, Textures};
use crate::Name;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SpriteView {
    pub texture: TextureId,
    pub mirrored: bool,
}

/// The views of each frame, by the sprite's four letters and the frame's one.
#[derive(Default)]
pub(super) struct Sprites(FxHashMap<([u8; 4], u8), [Option<SpriteView>; 8]>);

impl Sprites {
    pub(super) fn add(&mut self, name: &Name, texture: TextureId) {
        let Some((sprite, rest)) = name.as_bytes().split_first_chunk() else { return };
        for (&[frame, rotation], mirrored) in rest.as_chunks().0.iter().zip([false, true]) {
            let seen_from = match rotation {
                b'0' => 0..8,
                b'1'..=b'8' => usize::from(rotation - b'1')..usize::from(rotation - b'0'),
                // SRB2's pictures for the whole of the left or right side.
                b'L' => 0..4,
                b'R' => 4..8,
                _ => continue,
            };
            self.0.entry((*sprite, frame)).or_default()[seen_from].fill(Some(SpriteView { texture, mirrored }));
        }
    }
}

impl Textures {
    /// The eight views of a frame such as `TROOA`: from the front, then on around it anticlockwise.
    pub fn sprite(&self, frame: &Name) -> Option<[SpriteView; 8]> {
        let (sprite, rest) = frame.as_bytes().split_first_chunk()?;
        let views = self.index.catalogue.sprites.0.get(&(*sprite, *rest.first()?))?;
        let any = views.iter().flatten().next().copied()?;
        Some(views.map(|view| view.unwrap_or(any)))
    }
}
