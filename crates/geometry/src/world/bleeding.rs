//! Where an upper or lower texture is missing, Doom goes on drawing the ceiling or floor behind the line, over the gap.

use wadscope_wad::{PlaneKind, Slot};

use super::World;
use crate::model::{Origin, Paint, Part, Rule, Surface};

impl World {
    /// The flat that is drawn over a hole, as if it reached on toward the eye. That happens only for an eye that the
    /// flat [is seen from](Surface::is_seen_from). For any other, the hole shows.
    pub fn flat_bleeding_over(&self, hole: &Surface) -> Option<&Surface> {
        if hole.paint != Paint::Hole || hole.rule != Rule::Missing || !self.rules().flats.bleeds {
            return None;
        }
        let Origin::Wall { line, face, part: Part::Wall(slot @ (Slot::Upper | Slot::Lower)) } = hole.origin else {
            return None;
        };
        let far = self.map().lines[line].sector(face.other())?;
        // Risen3D draws its slopes as polygons, which end where they end.
        if self.model.effects.sectors[far].risen3d.is_defined {
            return None;
        }
        let kind = if slot == Slot::Lower { PlaneKind::Floor } else { PlaneKind::Ceiling };
        self.outermost_flat(far, kind).filter(|flat| !matches!(flat.paint, Paint::Sky(_)))
    }
}
