//! Sprite lumps: `TROOA2A8` is frame A of TROO from the second direction and, mirrored, from the eighth.

use super::{TextureId, Textures};
use crate::Name;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SpriteView {
    pub texture: TextureId,
    pub mirrored: bool,
}

impl Textures {
    /// The eight views of a frame such as `TROOA`: from the front, then on around it anticlockwise.
    pub fn sprite(&self, frame: &Name) -> Option<[SpriteView; 8]> {
        let (prefix, letter) = (frame.get(..4)?, *frame.as_bytes().get(4)?);
        let mut views = [None; 8];
        for &texture in self.catalogue.sprites.get(&Name::new(prefix))? {
            let (pairs, _) = self.name(texture).as_bytes()[4..].as_chunks();
            for (&[_, rotation], mirrored) in pairs.iter().zip([false, true]).filter(|([frame, _], _)| *frame == letter)
            {
                let seen_from = match rotation {
                    b'0' => 0..8,
                    b'1'..=b'8' => usize::from(rotation - b'1')..usize::from(rotation - b'0'),
                    b'L' => 0..4,
                    b'R' => 4..8,
                    _ => 0..0,
                };
                views[seen_from].fill(Some(SpriteView { texture, mirrored }));
            }
        }
        let any = views.iter().flatten().next().copied()?;
        Some(views.map(|view| view.unwrap_or(any)))
    }
}
