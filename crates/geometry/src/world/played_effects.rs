//! Play that changes a map's effects rather than its sides and sectors: polyobjects, 3D floors, colormaps and lights.

use wadscope_wad::{PlaneKind, SectorId};

use super::World;
use crate::{
    dialect::Affected,
    model::{Changes, Floor3d, PlayedLight, Polyobject, Pose, TintId},
};

impl World {
    /// Each pose comes with an index into the map's polyobjects.
    pub(crate) fn pose_polyobjects(&mut self, poses: impl Iterator<Item = (usize, Pose)>) {
        let model = &mut self.model;
        let mut lines = Vec::new();
        for (index, pose) in poses {
            let Some(object) = model.effects.polyobjects.get_mut(index).filter(|object| object.pose != pose) else {
                continue;
            };
            object.pose = pose;
            // A door that slides into a wall keeps the heights of its doorway.
            let is_open = |sector: &SectorId| {
                let [floor, ceiling] = PlaneKind::BOTH.map(|kind| model.map.sectors[*sector].height(kind));
                ceiling > floor && Some(*sector) != object.body
            };
            object.host = model.layout.sector_at(object.pivot()).filter(is_open).unwrap_or(object.host);
            lines.extend(&object.lines);
            model.effects.played.polyobjects.insert(index);
        }
        self.rebuild_affected(Affected { lines, ..Affected::default() });
    }

    pub(crate) fn play_polyobject(&mut self, index: usize, change: impl FnOnce(&mut Polyobject)) {
        let effects = &mut self.model.effects;
        let Some(object) = effects.polyobjects.get_mut(index) else { return };
        change(object);
        effects.played.polyobjects.insert(index);
        let lines = object.lines.clone();
        self.rebuild_affected(Affected { lines, ..Affected::default() });
    }

    pub(crate) fn play_floor_3d(&mut self, index: usize, floor: Floor3d) {
        let effects = &mut self.model.effects;
        if let Some(old) = effects.floors_3d.get_mut(index).filter(|old| old.line == floor.line && **old != floor) {
            let sectors = vec![floor.control];
            *old = floor;
            effects.played.floors_3d.insert(index);
            self.rebuild_affected(Affected { sectors, ..Affected::default() });
        }
    }

    pub(crate) fn play_colormap(&mut self, mut sectors: Vec<SectorId>, tint: TintId) {
        let effects = &mut self.model.effects;
        sectors.retain(|sector| std::mem::replace(&mut effects.sectors[*sector].tint, tint) != tint);
        effects.played.colormaps.extend(&sectors);
        self.rebuild_affected(Affected { sectors, ..Affected::default() });
    }

    /// No surface changes: [`super::Appearance`] works the level out for each tic.
    pub(crate) fn play_light(&mut self, sector: SectorId, light: PlayedLight) {
        self.model.effects.played.lights.insert(sector, light);
    }

    pub(super) fn rebuild_affected(&mut self, affected: Affected) {
        if affected.everything || !affected.lines.is_empty() || !affected.sectors.is_empty() {
            self.chunks.rebuild(&self.model, &Changes::default(), &affected);
        }
    }
}
