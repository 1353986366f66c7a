//! From an entry of the catalogue to a picture with its size in the world.

use glam::{DVec2, UVec2};

use super::{
    BAD_PICTURE, Kind, Texture, TextureId, Textures,
    catalogue::{Content, Entry},
};
use crate::{
    error::Cause,
    picture::{ALPHA, NO_PALETTE, OPAQUE, Raw},
};

/// ZDoom shrinks flats of these sizes to that of the usual flat.
const SHRUNK_FLATS: [UVec2; 2] = [UVec2::splat(128), UVec2::splat(256)];
const FLAT_SIZE: f64 = 64.0;
const SMALLEST_SCALE: DVec2 = DVec2::splat(1e-3);
const LARGEST_SCALE: DVec2 = DVec2::splat(1e3);

struct Scaling {
    /// Pixels per map unit. A negative one mirrors the picture.
    scale: DVec2,
    world_panning: bool,
}

impl Textures {
    pub(super) fn decode(&self, id: TextureId) -> Result<Texture, Cause> {
        let entry = self.index.catalogue.entry(id);
        let (original, reservation) = self.render(&entry.content, &mut vec![id])?;
        let scaling = self.scaling(entry, original.size());
        let scale = scaling.scale.abs().clamp(SMALLEST_SCALE, LARGEST_SCALE);
        let size = original.size().as_dvec2() / scale;
        let bottom_middle = size * DVec2::new(0.5, 1.0);
        let origin = original.origin.map_or(bottom_middle, |origin| origin.as_dvec2() / scale);

        let replacement = entry.replacement.as_ref().map(|lump| self.read_picture(lump, Raw::Refuse));
        let is_replaced = matches!(replacement, Some(Ok(_)));
        let (mut picture, reservation) = match replacement {
            Some(Ok(replacement)) => {
                drop(reservation);
                replacement
            }
            Some(Err(cause)) if !cause.ends_with(NO_PALETTE) => {
                self.report(BAD_PICTURE.found(format!("the replacement of {} cannot be shown: {cause}", entry.name)));
                (original, reservation)
            }
            _ => (original, reservation),
        };
        reservation.keep();
        picture.mirror(scaling.scale.cmplt(DVec2::ZERO));
        let has_world_panning = scaling.world_panning || is_replaced || self.rules.forces_world_panning;
        Ok(Texture {
            id,
            size,
            origin,
            offset_unit: if has_world_panning { DVec2::ONE } else { scale.recip() },
            has_world_panning,
            has_holes: !picture.is_opaque(),
            is_translucent: picture.pixels.iter().any(|pixel| !matches!(pixel[ALPHA], 0 | OPAQUE)),
            picture,
        })
    }

    fn scaling(&self, entry: &Entry, pixels: UVec2) -> Scaling {
        let shrinks = entry.kind == Kind::Flat && self.rules.shrinks_flats && SHRUNK_FLATS.contains(&pixels);
        match &entry.content {
            Content::Composite(composite) => Scaling { scale: composite.scale, world_panning: composite.world_panning },
            Content::Sized(_, size) => Scaling { scale: pixels.as_dvec2() / *size, world_panning: true },
            Content::Lump(..) if shrinks => Scaling { scale: pixels.as_dvec2() / FLAT_SIZE, world_panning: true },
            Content::Lump(..) => Scaling { scale: DVec2::ONE, world_panning: false },
        }
    }
}
