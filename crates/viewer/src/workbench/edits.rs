//! Changes that the user tries out. They live in memory only, and leave as text.

use wadscope_geometry::World;
use wadscope_wad::{EdgeSlot, Map, Name, PlaneKind, SectorId, SideId, Slot, Value};

/// One setting that can be changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Knob {
    Side(SideId, SideKnob),
    Sector(SectorId, SectorKnob),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SideKnob {
    /// 0 is x, and 1 is y.
    Offset(usize),
    /// A slope's amount is part of a texture's name.
    Texture(Slot),
    /// One of `Edge::settings`.
    Edge(EdgeSlot, &'static str),
    /// A field that the side already has.
    Field(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SectorKnob {
    Height(PlaneKind),
    Light,
}

/// Some games take only an integer where the number is whole.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 { Value::Integer(value as i32) } else { Value::Number(value) }
}

impl Knob {
    /// Its UDMF name.
    pub(crate) fn key(self) -> String {
        match self {
            Self::Side(_, SideKnob::Offset(axis)) => ["offsetx", "offsety"][axis].into(),
            Self::Side(_, SideKnob::Texture(slot)) => slot.key().into(),
            Self::Side(_, SideKnob::Edge(slot, setting)) => format!("edge_{}_{setting}", slot.name()),
            Self::Side(_, SideKnob::Field(key)) => key.into(),
            Self::Sector(_, SectorKnob::Height(level)) => format!("height{}", level.name()),
            Self::Sector(_, SectorKnob::Light) => "lightlevel".into(),
        }
    }

    pub(crate) fn owner(self) -> String {
        match self {
            Self::Side(side, _) => format!("sidedef {side}"),
            Self::Sector(sector, _) => format!("sector {sector}"),
        }
    }

    pub(crate) fn read(self, map: &Map) -> Option<Value> {
        Some(match self {
            Self::Side(id, knob) => match (map.sides.get(id)?, knob) {
                (side, SideKnob::Offset(axis)) => number(side.offset[axis]),
                (side, SideKnob::Texture(slot)) => Value::text(side.texture(slot).map_or("-", Name::as_str)),
                (side, SideKnob::Edge(slot, setting)) => {
                    side.edge(slot).settings().into_iter().find(|(name, _)| *name == setting)?.1
                }
                (side, SideKnob::Field(key)) => Value::Number(side.fields.number(key)?),
            },
            Self::Sector(id, SectorKnob::Height(level)) => number(map.sectors.get(id)?.height(level)),
            Self::Sector(id, SectorKnob::Light) => Value::Integer(map.sectors.get(id)?.light),
        })
    }

    /// A value that the setting cannot take changes nothing.
    fn write(self, map: &mut Map, value: &Value) {
        match (self, value, value.number()) {
            (Self::Side(id, SideKnob::Offset(axis)), _, Some(offset)) => map.sides[id].offset[axis] = offset,
            (Self::Side(id, SideKnob::Texture(slot)), Value::Text(name), _) => {
                map.sides[id].set_texture(slot, Name::of_texture(name))
            }
            (Self::Side(id, SideKnob::Edge(slot, setting)), ..) => _ = map.sides[id].edge_mut(slot).set(setting, value),
            (Self::Side(id, SideKnob::Field(key)), _, Some(number)) => {
                map.sides[id].fields.set(key, Value::Number(number))
            }
            (Self::Sector(id, SectorKnob::Height(level)), _, Some(height)) => map.sectors[id].set_height(level, height),
            (Self::Sector(id, SectorKnob::Light), _, Some(light)) => map.sectors[id].light = light as i32,
            _ => {}
        }
    }

    fn turn(self, world: &mut World, value: &Value) {
        let change = |map: &mut Map| {
            self.write(map, value);
            match self {
                Self::Side(side, _) => (vec![side], Vec::new()),
                Self::Sector(sector, _) => (Vec::new(), vec![sector]),
            }
        };
        // Slopes and specials read names, heights and offsets, but never an edge.
        if matches!(self, Self::Side(_, SideKnob::Edge(..))) { world.alter(change) } else { world.revise(change) }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Edit {
    pub(crate) knob: Knob,
    pub(crate) before: Value,
    pub(crate) after: Value,
}

#[derive(Default)]
pub(crate) struct Edits {
    done: Vec<Edit>,
    undone: Vec<Edit>,
    /// The last edit is a drag that goes on.
    is_open: bool,
}

impl Edits {
    pub(super) fn turn(&mut self, world: &mut World, knob: Knob, value: &Value) {
        let Some(before) = knob.read(world.map()) else { return };
        knob.turn(world, value);
        let Some(after) = knob.read(world.map()).filter(|after| *after != before) else { return };
        match self.done.last_mut() {
            Some(last) if self.is_open && last.knob == knob => last.after = after,
            _ => self.done.push(Edit { knob, before, after }),
        }
        self.undone.clear();
        self.is_open = true;
    }

    /// Ends a drag. Returns whether there was one.
    pub(super) fn settle(&mut self) -> bool {
        std::mem::take(&mut self.is_open)
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn undo(&mut self, world: &mut World) {
        self.undone.extend(self.done.pop().inspect(|edit| edit.knob.turn(world, &edit.before)));
        self.is_open = false;
    }

    pub(super) fn redo(&mut self, world: &mut World) {
        self.done.extend(self.undone.pop().inspect(|edit| edit.knob.turn(world, &edit.after)));
    }

    /// How the map now differs from its file, by owner.
    pub(crate) fn net(&self) -> Vec<Edit> {
        let mut sorted: Vec<_> = self.done.iter().collect();
        sorted.sort_by_key(|edit| edit.knob);
        let whole = |edits: &[&Edit]| Edit { after: edits[edits.len() - 1].after.clone(), ..edits[0].clone() };
        sorted.chunk_by(|a, b| a.knob == b.knob).map(whole).filter(|edit| edit.before != edit.after).collect()
    }

    /// Makes the changes again in a map that was read anew, except where the file has changed that setting itself.
    pub(super) fn replay(&mut self, world: &mut World) {
        let kept: Vec<_> =
            self.net().into_iter().filter(|edit| edit.knob.read(world.map()).as_ref() == Some(&edit.before)).collect();
        self.done.retain(|edit| kept.iter().any(|kept| kept.knob == edit.knob));
        self.undone.clear();
        self.reassert(world);
    }

    /// Makes the changes again, after something else has put the map back.
    pub(super) fn reassert(&self, world: &mut World) {
        self.net().iter().for_each(|edit| edit.knob.turn(world, &edit.after));
    }

    /// Fields to paste, under a comment that names their block.
    pub(crate) fn as_udmf(&self) -> String {
        let block = |edits: &[Edit]| {
            let fields: String = edits.iter().map(|edit| format!("{} = {};\n", edit.knob.key(), edit.after)).collect();
            format!("// {}\n{fields}", edits[0].knob.owner())
        };
        self.net().chunk_by(|a, b| a.knob.owner() == b.knob.owner()).map(block).collect::<Vec<_>>().join("\n")
    }
}
