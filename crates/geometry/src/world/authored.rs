use wadscope_wad::{Element, Journal, Map, Record, Sector, SectorId, Side, SideId, Value};

use super::scripted::Originals;

/// The map as its author wrote it and has since edited it. Play does not show here.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct AuthoredMap<'a> {
    pub(super) live: &'a Map,
    pub(super) played: &'a Journal,
    pub(super) originals: &'a Originals,
}

impl<'a> AuthoredMap<'a> {
    pub fn side(&self, id: SideId) -> &'a Side {
        self.played.sides.get(&id).unwrap_or(&self.live.sides[id])
    }

    pub fn sector(&self, id: SectorId) -> &'a Sector {
        self.played.sectors.get(&id).unwrap_or(&self.live.sectors[id])
    }

    /// A field by its UDMF name. `None` if the map has no such element, or the field is absent and has no default.
    pub fn field(&self, element: Element, key: &str) -> Option<Value> {
        match element {
            Element::Side(id) => self.live.sides.get(id).and_then(|_| self.side(id).field(key)),
            Element::Sector(id) => self.live.sectors.get(id).and_then(|_| self.sector(id).field(key)),
            _ => None,
        }
    }

    /// A whole copy, such as could be saved.
    pub fn to_map(&self) -> Map {
        let mut map = self.live.clone();
        self.played.sides.iter().for_each(|(id, side)| map.sides[*id] = side.clone());
        self.played.sectors.iter().for_each(|(id, sector)| map.sectors[*id] = sector.clone());
        self.originals.restore(&mut map);
        map
    }
}
