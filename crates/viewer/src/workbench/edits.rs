//! Changes that the user tries out, with their history. They change the authored map, in memory only.

use std::collections::BTreeMap;

use wadscope_geometry::{Renumbering, World};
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

/// Values to set at once.
pub(super) type Batch = BTreeMap<Field, Value>;

/// A way of making many small changes that are taken back together.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gesture {
    Drag,
    Nudge,
}

/// What one undo takes back.
type Step = Vec<FieldChange>;

#[derive(Default)]
pub(crate) struct Edits {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// How the last step is being made, and of which fields, while more may be added to it.
    open: Option<(Gesture, Vec<Field>)>,
}

impl Edits {
    /// Returns whether anything has changed. A value that its field cannot take changes nothing.
    pub(super) fn set(&mut self, world: &mut World, batch: &Batch, gesture: Option<Gesture>) -> bool {
        let wanted = |(field, value): (&Field, &Value)| {
            FieldChange::new(field.element, &field.key, field.authored_value(world), Some(value.clone()))
        };
        let mut step: Step = batch.iter().map(wanted).filter(|change| change.before != change.after).collect();
        write(world, &step, |change| change.after.as_ref());
        for change in &mut step {
            change.after = world.authored().field(change.element, &change.key);
        }
        step.retain(|change| change.before != change.after);
        if step.is_empty() {
            return false;
        }
        let open = gesture.map(|gesture| (gesture, batch.keys().cloned().collect()));
        if open.is_some() && open == self.open {
            step = sum_of(self.done.pop().iter().flatten().chain(&step)).collect();
        }
        self.record(step);
        self.open = open;
        true
    }

    /// Adds changes that have been made already, as one step.
    pub(super) fn record(&mut self, step: Step) {
        self.done.push(step);
        self.undone.clear();
        self.open = None;
    }

    /// Returns whether there was one.
    pub(super) fn end_drag(&mut self) -> bool {
        self.open.take_if(|(gesture, _)| *gesture == Gesture::Drag).is_some()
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
        self.open = None;
    }

    pub(super) fn redo(&mut self, world: &mut World) {
        let Some(step) = self.undone.pop() else { return };
        write(world, &step, |change| change.after.as_ref());
        self.done.push(step);
    }

    /// How the map now differs from its file, sorted by element and key.
    pub(crate) fn net(&self) -> Vec<FieldChange> {
        sum_of(self.done.iter().flatten()).filter(|change| change.before != change.after).collect()
    }

    /// Takes them out of a copy of the authored map.
    pub(super) fn revert(&self, map: &mut Map) {
        write_to_map(map, &self.net(), |change| change.before.as_ref());
    }

    /// Makes the changes again in a map that was read anew. Returns those that are lost, since the file no longer has
    /// their element or has given the field another value.
    pub(super) fn replay(&mut self, world: &mut World, numbers: &Renumbering) -> Vec<FieldChange> {
        let in_file = |change: &FieldChange| Some(world.authored().field(numbers.of(change.element)?, &change.key));
        let (kept, mut lost): (Vec<_>, Vec<_>) =
            self.net().into_iter().partition(|change| in_file(change).as_ref() == Some(&change.before));
        lost.retain(|change| in_file(change).as_ref() != Some(&change.after));
        let is_kept = |change: &FieldChange| {
            kept.binary_search_by_key(&(change.element, &change.key), |kept| (kept.element, &kept.key)).is_ok()
        };
        for step in &mut self.done {
            step.retain(is_kept);
            step.iter_mut().for_each(|change| change.element = numbers.of(change.element).unwrap_or(change.element));
        }
        self.done.retain(|step| !step.is_empty());
        self.undone.clear();
        self.open = None;
        write(world, &self.net(), |change| change.after.as_ref());
        lost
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

/// One change for each field, from its first old value to its last new one, sorted by element and key.
fn sum_of<'a>(changes: impl Iterator<Item = &'a FieldChange>) -> impl Iterator<Item = FieldChange> {
    let mut sums = BTreeMap::new();
    for change in changes {
        let sum = sums.entry((change.element, &change.key)).or_insert_with(|| change.clone());
        sum.after.clone_from(&change.after);
    }
    sums.into_values()
}

/// Chooses a change's old value or its new one.
type Choice = fn(&FieldChange) -> Option<&Value>;

fn write_to_map(map: &mut Map, changes: &[FieldChange], value_of: Choice) -> Journal {
    let mut journal = Journal::default();
    for change in changes {
        _ = match change.element {
            Element::Side(side) => journal.side_mut(map, side).set_field(&change.key, value_of(change)),
            Element::Sector(sector) => journal.sector_mut(map, sector).set_field(&change.key, value_of(change)),
            _ => Ok(()),
        };
    }
    journal
}

fn write(world: &mut World, changes: &[FieldChange], value_of: Choice) {
    // All at once, since one step may have changed the whole map.
    world.edit(|map| write_to_map(map, changes, value_of));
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
