//! What kind of thing has changed where. That decides what is lowered, built and uploaded again.

use wadscope_wad::{Fields, Journal, Map, PlaneKind, Sector, SectorId, Side, SideId, Slot};

use super::is_flat_field;
use crate::specials::risen3d::NameMeaning;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Change {
    /// A side's edges, scales, light or flags: what only the side itself shows.
    SideLook(SideId),
    /// A side's offsets, which a special may read as numbers.
    SideOffset(SideId),
    SideTexture(SideId),
    /// A texture slot has gained, lost or changed a Risen3D name.
    SlopeDefinition(SideId),
    /// A sector's light, or the way that its flats lie.
    SectorLook(SectorId),
    Flat(SectorId),
    Height(SectorId),
    Tag(SectorId),
    /// A sector's type, or a field that acts as a special does: a colour, or the equation of a plane.
    Special(SectorId),
}

/// Sorted, and without repeats.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes(Vec<Change>);

impl Changes {
    pub fn iter(&self) -> impl Iterator<Item = Change> + Clone {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Compares the map with what the journal remembers of it.
    pub(crate) fn since(journal: &Journal, map: &Map) -> Self {
        let sides = journal.sides.iter().flat_map(|(id, old)| Change::of_side(*id, old, &map.sides[*id]));
        let sectors = journal.sectors.iter().flat_map(|(id, old)| Change::of_sector(*id, old, &map.sectors[*id]));
        sides.chain(sectors).collect()
    }
}

impl FromIterator<Change> for Changes {
    fn from_iter<I: IntoIterator<Item = Change>>(changes: I) -> Self {
        let mut changes = Vec::from_iter(changes);
        changes.sort_unstable();
        changes.dedup();
        Self(changes)
    }
}

impl Change {
    pub(crate) fn of_side(id: SideId, old: &Side, new: &Side) -> impl Iterator<Item = Self> + use<> {
        let changed_slots = || Slot::ALL.into_iter().filter(|slot| old.texture(*slot) != new.texture(*slot));
        let mut changed_names = changed_slots().flat_map(|slot| [old.texture(slot), new.texture(slot)]).flatten();
        let changes = [
            (old.fields != new.fields || old.edges().ne(new.edges())).then_some(Self::SideLook(id)),
            (old.offset != new.offset).then_some(Self::SideOffset(id)),
            changed_slots().next().map(|_| Self::SideTexture(id)),
            changed_names.any(NameMeaning::may_be_instruction).then_some(Self::SlopeDefinition(id)),
        ];
        changes.into_iter().flatten()
    }

    pub(crate) fn of_sector(id: SectorId, old: &Sector, new: &Sector) -> impl Iterator<Item = Self> + use<> {
        let fields_differ = |is_compared: fn(&str) -> bool| differ(&old.fields, &new.fields, is_compared);
        let is_special_field = |key: &str| !is_flat_field(key) && key != "moreids";
        let changes = [
            (old.light != new.light || fields_differ(is_flat_field)).then_some(Self::SectorLook(id)),
            PlaneKind::BOTH.iter().any(|kind| old.flat(*kind) != new.flat(*kind)).then_some(Self::Flat(id)),
            PlaneKind::BOTH.iter().any(|kind| old.height(*kind) != new.height(*kind)).then_some(Self::Height(id)),
            old.tags().ne(new.tags()).then_some(Self::Tag(id)),
            (old.special != new.special || fields_differ(is_special_field)).then_some(Self::Special(id)),
        ];
        changes.into_iter().flatten()
    }
}

fn differ(old: &Fields, new: &Fields, is_compared: fn(&str) -> bool) -> bool {
    old.iter().filter(|(key, _)| is_compared(key)).ne(new.iter().filter(|(key, _)| is_compared(key)))
}
