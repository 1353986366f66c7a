//! Reading, writing and comparing sides and sectors by the UDMF names of their fields, whatever the map's format.

use std::fmt;

use super::{
    Edge, EdgeSlot, LineId, Sector, SectorId, Side, SideId, Slot, ThingId, Value, VertexId,
    udmf::DEFAULT_LIGHT,
    udmf_fields::{set_sector, set_side},
};

/// One record of a map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Element {
    Side(SideId),
    Sector(SectorId),
    Line(LineId),
    Thing(ThingId),
    Vertex(VertexId),
}

impl Element {
    /// "side", "sector", "line", "thing" or "vertex".
    pub fn kind(self) -> &'static str {
        match self {
            Self::Side(_) => "side",
            Self::Sector(_) => "sector",
            Self::Line(_) => "line",
            Self::Thing(_) => "thing",
            Self::Vertex(_) => "vertex",
        }
    }

    pub(super) fn block_name(self) -> &'static str {
        match self {
            Self::Side(_) => "sidedef",
            Self::Line(_) => "linedef",
            _ => self.kind(),
        }
    }

    pub fn number(self) -> u32 {
        match self {
            Self::Side(SideId(number))
            | Self::Sector(SectorId(number))
            | Self::Line(LineId(number))
            | Self::Thing(ThingId(number))
            | Self::Vertex(VertexId(number)) => number,
        }
    }
}

/// As a TEXTMAP calls its block, with its number.
impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.block_name(), self.number())
    }
}

/// One field's old and new value. `None` is a field that is absent and has no default.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FieldChange {
    pub element: Element,
    pub key: String,
    pub before: Option<Value>,
    pub after: Option<Value>,
}

impl FieldChange {
    pub fn new(element: Element, key: &str, before: Option<Value>, after: Option<Value>) -> Self {
        Self { element, key: key.into(), before, after }
    }
}

/// What sides and sectors have in common. Keys are in lower case.
pub trait Record: Clone + PartialEq {
    /// The fields that are not at their defaults.
    fn listed_fields(&self) -> Vec<(String, Value)>;

    /// The value of a field that is not listed, if it has one.
    fn default_of(key: &str) -> Option<Value>;

    /// `None` removes a field, or resets it to its default. A bad value changes nothing; the error says what was
    /// expected.
    fn set_field(&mut self, key: &str, value: Option<&Value>) -> Result<(), &'static str>;

    fn field(&self, key: &str) -> Option<Value> {
        let listed = self.listed_fields().into_iter().find(|(name, _)| name == key);
        listed.map(|(_, value)| value).or_else(|| Self::default_of(key))
    }

    /// The fields that differ from those of `before`, sorted by key.
    fn changes_since(&self, before: &Self, element: Element) -> Vec<FieldChange> {
        let old = before.listed_fields();
        let new = self.listed_fields();
        let removed = old.iter().filter(|field| !new.contains(field));
        let added = new.iter().filter(|field| !old.contains(field));
        let mut keys: Vec<_> = removed.chain(added).map(|(key, _)| key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.into_iter().map(|key| FieldChange::new(element, key, before.field(key), self.field(key))).collect()
    }
}

const NO_TEXTURE: &str = "-";

impl Record for Side {
    fn listed_fields(&self) -> Vec<(String, Value)> {
        self.udmf_fields()
    }

    fn default_of(key: &str) -> Option<Value> {
        if let Some((_, setting)) = EdgeSlot::of_key(key) {
            return Edge::DEFAULT.settings().into_iter().find(|(name, _)| *name == setting).map(|(_, value)| value);
        }
        if Slot::ALL.iter().any(|slot| slot.key() == key) {
            return Some(Value::text(NO_TEXTURE));
        }
        matches!(key, "offsetx" | "offsety").then_some(Value::Integer(0))
    }

    fn set_field(&mut self, key: &str, value: Option<&Value>) -> Result<(), &'static str> {
        if key == "sector" {
            return Err("a field other than the side's sector, which cannot change");
        }
        match value.cloned().or_else(|| Self::default_of(key)) {
            Some(value) => set_side(self, &mut None, key, &value)?,
            None => self.fields.remove(key),
        }
        self.edges.retain(|(_, edge)| *edge != Edge::DEFAULT);
        Ok(())
    }
}

impl Record for Sector {
    fn listed_fields(&self) -> Vec<(String, Value)> {
        self.udmf_fields()
    }

    fn default_of(key: &str) -> Option<Value> {
        match key {
            "heightfloor" | "heightceiling" | "special" | "id" => Some(Value::Integer(0)),
            "texturefloor" | "textureceiling" => Some(Value::text(NO_TEXTURE)),
            "lightlevel" => Some(Value::Integer(DEFAULT_LIGHT)),
            _ => None,
        }
    }

    fn set_field(&mut self, key: &str, value: Option<&Value>) -> Result<(), &'static str> {
        match value.cloned().or_else(|| Self::default_of(key)) {
            Some(value) => set_sector(self, &mut false, key, &value)?,
            None => self.fields.remove(key),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_back_the_old_values_undoes_any_changes() {
        let fields = [
            ("offsetx", Value::Number(1.5)),
            ("texturetop", Value::text("BRICK")),
            ("edge_top_upper_alpha", Value::Number(0.5)),
            ("scalex_mid", Value::Number(2.0)),
        ];
        let mut side = Side::default();
        for (key, value) in &fields {
            side.set_field(key, Some(value)).unwrap();
            assert_eq!(side.field(key).as_ref(), Some(value));
        }
        let changes = side.changes_since(&Side::default(), Element::Side(SideId(0)));
        let before: Vec<_> = changes.iter().map(|change| (change.key.as_str(), change.before.clone())).collect();
        assert_eq!(
            before,
            [
                ("edge_top_upper_alpha", Some(Value::Number(1.0))),
                ("offsetx", Some(Value::Integer(0))),
                ("scalex_mid", None),
                ("texturetop", Some(Value::text("-"))),
            ]
        );
        for change in &changes {
            side.set_field(&change.key, change.before.as_ref()).unwrap();
        }
        assert_eq!(side, Side::default());
    }

    #[test]
    fn a_bad_value_changes_nothing() {
        let mut sector = Sector::default();
        assert_eq!(sector.set_field("lightlevel", Some(&Value::text("dim"))), Err("a whole number"));
        assert_eq!(sector, Sector::default());
    }
}
