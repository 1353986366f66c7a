//! Changes that the user tries out, with their history. They change the authored map, in memory only,
//! and leave as text.

use std::collections::BTreeMap;

use wadscope_geometry::World;
use wadscope_wad::{Element, FieldChange, Journal, Map, Record, SectorId, SideId, Value};

/// One field of a side or a sector, by its UDMF name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Field {
    pub(crate) element: Element,
    pub(crate) key: String,
}

impl Field {
    pub(crate) fn of_side(side: SideId, key: impl Into<String>) -> Self {
        Self { element: Element::Side(side), key: key.into() }
    }

    pub(crate) fn of_sector(sector: SectorId, key: impl Into<String>) -> Self {
        Self { element: Element::Sector(sector), key: key.into() }
    }

    /// As the file has it or an edit has left it. `None` if it is absent and has no default.
    pub(crate) fn authored_value(&self, world: &World) -> Option<Value> {
        world.authored().field(self.element, &self.key)
    }

    /// As play has left it.
    pub(crate) fn live_value(&self, map: &Map) -> Option<Value> {
        match self.element {
            Element::Side(side) => map.sides.get(side)?.field(&self.key),
            Element::Sector(sector) => map.sectors.get(sector)?.field(&self.key),
            _ => None,
        }
    }
}

/// What one undo takes back.
type Step = Vec<FieldChange>;

#[derive(Default)]
pub(crate) struct Edits {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The field of the last step, while its drag goes on.
    dragged: Option<Field>,
}

impl Edits {
    pub(super) fn set_field(&mut self, world: &mut World, field: &Field, value: &Value) {
        let before = field.authored_value(world);
        // A value that the field cannot take changes nothing.
        _ = world.set_field(field.element, &field.key, Some(value));
        let after = field.authored_value(world);
        if after == before {
            return;
        }
        match self.done.last_mut().and_then(|step| step.first_mut()) {
            Some(last) if self.dragged.as_ref() == Some(field) => last.after = after,
            _ => self.record(vec![FieldChange::new(field.element, &field.key, before, after)]),
        }
        self.dragged = Some(field.clone());
    }

    /// Adds changes that have been made already, as one step.
    pub(super) fn record(&mut self, step: Step) {
        self.done.push(step);
        self.undone.clear();
        self.dragged = None;
    }

    /// Returns whether there was one.
    pub(super) fn end_drag(&mut self) -> bool {
        self.dragged.take().is_some()
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn undo(&mut self, world: &mut World) {
        let Some(step) = self.done.pop() else { return };
        write(world, &step, |change| change.before.as_ref());
        self.undone.push(step);
        self.dragged = None;
    }

    pub(super) fn redo(&mut self, world: &mut World) {
        let Some(step) = self.undone.pop() else { return };
        write(world, &step, |change| change.after.as_ref());
        self.done.push(step);
    }

    /// How the map now differs from its file, sorted by element and key.
    pub(crate) fn net(&self) -> Vec<FieldChange> {
        let mut net = BTreeMap::new();
        for change in self.done.iter().flatten() {
            let whole = net.entry((change.element, &change.key)).or_insert_with(|| change.clone());
            whole.after.clone_from(&change.after);
        }
        net.into_values().filter(|change| change.before != change.after).collect()
    }

    /// Makes the changes again in a map that was read anew, except where the file has changed that field itself.
    pub(super) fn replay(&mut self, world: &mut World) {
        let mut kept = self.net();
        kept.retain(|change| world.authored().field(change.element, &change.key) == change.before);
        let is_kept = |change: &FieldChange| {
            kept.binary_search_by_key(&(change.element, &change.key), |kept| (kept.element, &kept.key)).is_ok()
        };
        for step in &mut self.done {
            step.retain(is_kept);
        }
        self.done.retain(|step| !step.is_empty());
        self.undone.clear();
        self.dragged = None;
        write(world, &kept, |change| change.after.as_ref());
    }

    /// Fields to paste, under a comment that names their block.
    pub(crate) fn as_udmf(&self) -> String {
        let block = |changes: &[FieldChange]| {
            let fields: String = changes.iter().map(|change| as_udmf_line(change) + "\n").collect();
            format!("// {}\n{fields}", changes[0].element)
        };
        let blocks: Vec<_> = self.net().chunk_by(|a, b| a.element == b.element).map(block).collect();
        blocks.join("\n")
    }
}

/// Sets each changed field to its old or its new value, as `value_of` chooses.
fn write(world: &mut World, changes: &[FieldChange], value_of: fn(&FieldChange) -> Option<&Value>) {
    // All at once, since one line of Lua may have changed the whole map.
    world.edit(|map| {
        let mut journal = Journal::default();
        for change in changes {
            _ = match change.element {
                Element::Side(side) => journal.side_mut(map, side).set_field(&change.key, value_of(change)),
                Element::Sector(sector) => journal.sector_mut(map, sector).set_field(&change.key, value_of(change)),
                _ => Ok(()),
            };
        }
        journal
    });
    // That misses a field to which play happens to have given the same value already.
    for change in changes {
        if world.authored().field(change.element, &change.key).as_ref() != value_of(change) {
            _ = world.set_field(change.element, &change.key, value_of(change));
        }
    }
}

pub(crate) fn as_udmf_line(change: &FieldChange) -> String {
    match &change.after {
        Some(value) => format!("{} = {value};", change.key),
        None => format!("// no {}", change.key),
    }
}
