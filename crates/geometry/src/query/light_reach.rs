use rustc_hash::FxHashSet;
use wadscope_wad::SectorId;

use crate::{
    math::polygon::nearest_on_segment,
    model::{Light, Model},
};

impl Light {
    /// The sectors that it can get into: its own, and those that openings within its radius lead to.
    pub fn sectors_reached(&self, model: &Model) -> Vec<SectorId> {
        let centre = self.position.truncate();
        let mut reached = Vec::from_iter(model.layout.sector_at(centre));
        let mut is_reached: FxHashSet<_> = reached.iter().copied().collect();
        let mut next = 0;
        while let Some(&sector) = reached.get(next) {
            next += 1;
            for &(line, face) in model.layout.sides(sector) {
                let ends = model.map.ends(line, face);
                let distance = nearest_on_segment(ends, centre).distance(centre);
                if distance >= self.radius {
                    continue;
                }
                let Some(opening) = model.opening(line, face, model.bounds_along(sector, ends)) else { continue };
                let below_opening = opening.limits.floor.lowest() - self.position.z;
                let above_opening = self.position.z - opening.limits.ceiling.highest();
                if distance.hypot(below_opening.max(above_opening).max(0.0)) < self.radius
                    && is_reached.insert(opening.far)
                {
                    reached.push(opening.far);
                }
            }
        }
        reached
    }
}
