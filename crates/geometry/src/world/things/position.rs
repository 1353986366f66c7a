//! Where a thing stands, hangs or floats, and how far it has fallen.
//!
//! A fall is a function of the tic, so it costs nothing until someone looks, and needs no undoing.

use glam::DVec3;
use wadscope_wad::{ActorFlags, PlaneKind, SectorId, ThingCategory, ThingId};

use super::{Things, index::body_of};

impl Things<'_> {
    /// Where a thing's feet are. In the void, they are at its own height.
    pub fn position(&self, id: ThingId) -> DVec3 {
        let model = self.model;
        let thing = &model.map.things[id];
        let placed = &self.index.placed[id];
        let kind = self.kind(id);
        let offset = model.rules.things.height(thing);
        let Some(sector) = placed.standing_sector else { return thing.position.extend(offset) };
        let [floor, ceiling] = model.heights_at(sector, thing.position);
        let height = kind.actor.height;
        let is_flipped = self.is_flipped(id);
        let hangs = kind.has(ActorFlags::SPAWNCEILING) != is_flipped;
        // A thing in the air does not ride its sector's floor.
        let authored_floor = floor - self.rise(sector, PlaneKind::Floor);
        let (authored, start) = match () {
            () if placed.has_absolute_height => (offset, offset),
            () if hangs => (ceiling - offset - height, ceiling - offset - height),
            () if offset > 0.0 => (authored_floor + offset, authored_floor + offset),
            () => (authored_floor + offset, floor + offset),
        };

        // A thing that would start inside a solid 3D floor ends up on top of it.
        let mut ground = f64::MIN;
        let mut roof = ceiling;
        for block in model.floors_3d(sector).filter(|block| block.is_solid) {
            let [bottom, top] = model.floor_3d_planes(block).map(|plane| plane.height_at(thing.position));
            if bottom - self.rise(block.control, PlaneKind::Floor) <= authored {
                ground = ground.max(top);
            } else {
                roof = roof.min(bottom);
            }
        }
        let falls = self.falls(id);
        let is_confined = falls || (kind.has_sprite && !kind.has(ActorFlags::NOINTERACTION));
        if self.age(id) == 0 || !is_confined {
            return thing.position.extend(if hangs || placed.has_absolute_height { start } else { start.max(ground) });
        }
        if let Some(bridge) = placed.bridge {
            let top = self.position(bridge).z + body_of(&self.kind(bridge).actor, &model.map.things[bridge]).y;
            ground = ground.max(top);
        }
        let drop = if falls { self.drop(id, sector) } else { 0.0 };
        let feet = if is_flipped { start + drop } else { start - drop };
        thing.position.extend(feet.min(roof - height).max(ground.max(floor)))
    }

    /// Things that the map is seen from or shaped by stay where they are put.
    pub(super) fn falls(&self, id: ThingId) -> bool {
        use ThingCategory::{Camera, Start, Structure};
        let kind = self.kind(id);
        kind.is_known
            && !kind.has(ActorFlags::NOGRAVITY | ActorFlags::NOINTERACTION)
            && !matches!(kind.actor.category, Camera | Start | Structure)
            && !self.is_pattern(id)
    }

    /// How far it would have fallen with nothing in its way. Each tic moves it first, and then speeds it up.
    fn drop(&self, id: ThingId, sector: SectorId) -> f64 {
        let tics = f64::from(self.age(id));
        let in_sector = self.model.map.sectors[sector].fields.number("gravity").map_or(1.0, |factor| factor.max(0.0));
        let gravity = self.model.rules.things.gravity * f64::from(self.index.placed[id].gravity) * in_sector;
        gravity * tics * (tics - 1.0) / 2.0
    }

    /// How far play has raised a plane.
    fn rise(&self, sector: SectorId, kind: PlaneKind) -> f64 {
        let live = self.model.map.sectors[sector].height(kind);
        self.authored.sectors.get(&sector).map_or(0.0, |authored| live - authored.height(kind))
    }
}
