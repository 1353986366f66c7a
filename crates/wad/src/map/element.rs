//! Listing, comparing and setting the fields of any element of a map, by their UDMF names.

use std::collections::BTreeMap;

use super::{
    Element, FieldChange, Line, LineFlags, Map, Record, Sector, Side, Thing, Value,
    flag_bits::FlagBits,
    link::LineReferences,
    udmf_fields::{Expected, set_line, set_thing},
};

/// The fields that hold the number of another element. They are the map's shape, which nothing here changes.
const REFERENCES: [&str; 5] = ["v1", "v2", "sidefront", "sideback", "sector"];
/// The members of lines and things that are not listed while they are zero.
const ZERO_BY_DEFAULT: [&str; 10] =
    ["id", "special", "arg0", "arg1", "arg2", "arg3", "arg4", "height", "angle", "flags"];

impl Map {
    pub fn has(&self, element: Element) -> bool {
        match element {
            Element::Vertex(id) => self.vertices.get(id).is_some(),
            Element::Line(id) => self.lines.get(id).is_some(),
            Element::Side(id) => self.sides.get(id).is_some(),
            Element::Sector(id) => self.sectors.get(id).is_some(),
            Element::Thing(id) => self.things.get(id).is_some(),
        }
    }

    /// Every element, kind by kind.
    pub fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        let vertices = self.vertices.ids().map(Element::Vertex);
        let lines = self.lines.ids().map(Element::Line);
        let sides = self.sides.ids().map(Element::Side);
        let sectors = self.sectors.ids().map(Element::Sector);
        vertices.chain(lines).chain(sides).chain(sectors).chain(self.things.ids().map(Element::Thing))
    }

    /// An element's fields that are not at their defaults, a binary map's flags among them. The numbers of other
    /// elements are left out, so the list is the same however the map is numbered.
    pub fn fields_of(&self, element: Element) -> BTreeMap<String, Value> {
        let fields = match element {
            Element::Vertex(id) => {
                let vertex = &self.vertices[id];
                let place = [("x", vertex.position.x), ("y", vertex.position.y)];
                let place = place.map(|(key, number)| (key.into(), Value::Number(number)));
                place.into_iter().chain(vertex.fields.iter().map(|(key, value)| (key.into(), value.clone()))).collect()
            }
            Element::Line(id) => {
                let line = &self.lines[id];
                let own_bits = line.flags.difference(LineFlags::all()).bits();
                [line.udmf_fields(), FlagBits::of_lines(self).fields(own_bits)].concat()
            }
            Element::Side(id) => self.sides[id].udmf_fields(),
            Element::Sector(id) => self.sectors[id].udmf_fields(),
            Element::Thing(id) => {
                let thing = &self.things[id];
                [thing.udmf_fields(), FlagBits::of_things(self).fields(thing.bits)].concat()
            }
        };
        let says_something =
            |(key, value): &(String, Value)| !REFERENCES.contains(&key.as_str()) && *value != Value::Flag(false);
        fields.into_iter().filter(says_something).collect()
    }

    /// How `element` differs from `old_element` of another version of the map, sorted by key.
    pub fn changes_since(&self, element: Element, old: &Map, old_element: Element) -> Vec<FieldChange> {
        if self.is_plainly_same(element, old, old_element) {
            return Vec::new();
        }
        let before = old.fields_of(old_element);
        let after = self.fields_of(element);
        let mut keys: Vec<_> = before.keys().chain(after.keys()).collect();
        keys.sort_unstable();
        keys.dedup();
        let change = |key: &String| {
            let is_flag = matches!(before.get(key).or(after.get(key)), Some(Value::Flag(_)));
            let default = || if is_flag { Some(Value::Flag(false)) } else { default_of(element, key) };
            let [before, after] = [&before, &after].map(|fields| fields.get(key).cloned().or_else(default));
            let is_same = before.as_ref().zip(after.as_ref()).is_some_and(|(before, after)| before.means(after));
            (!is_same).then(|| FieldChange::new(element, key, before, after))
        };
        keys.into_iter().filter_map(change).collect()
    }

    /// Most elements are unchanged, and this finds that out without listing them.
    fn is_plainly_same(&self, element: Element, old: &Map, old_element: Element) -> bool {
        let has_same_bits = self.format == old.format && self.game == old.game;
        match (element, old_element) {
            (Element::Vertex(id), Element::Vertex(old_id)) => self.vertices[id] == old.vertices[old_id],
            (Element::Line(id), Element::Line(old_id)) => {
                let settings = |line: &Line| (line.flags, line.special, line.id, line.args);
                let [line, old_line] = [&self.lines[id], &old.lines[old_id]];
                has_same_bits && settings(line) == settings(old_line) && line.fields == old_line.fields
            }
            (Element::Side(id), Element::Side(old_id)) => {
                let [side, old_side] = [&self.sides[id], &old.sides[old_id]];
                (side.offset, &side.textures, &side.edges, &side.fields)
                    == (old_side.offset, &old_side.textures, &old_side.edges, &old_side.fields)
            }
            (Element::Sector(id), Element::Sector(old_id)) => self.sectors[id] == old.sectors[old_id],
            (Element::Thing(id), Element::Thing(old_id)) => has_same_bits && self.things[id] == old.things[old_id],
            _ => false,
        }
    }

    /// Sets a field of a line, side, sector or thing. `key` is in lower case. The error says what was expected.
    pub fn set_field(&mut self, element: Element, key: &str, value: &Value) -> Result<(), Expected> {
        const NO_SHAPE: Expected = "a field that leaves the map's shape as it is";
        if !self.has(element) {
            return Err("an element that the map has");
        }
        if REFERENCES.contains(&key) {
            return Err(NO_SHAPE);
        }
        let is_on = || if let Value::Flag(is_on) = value { Ok(*is_on) } else { Err("true or false") };
        let line_flags = FlagBits::of_lines(self);
        let thing_flags = FlagBits::of_things(self);
        match element {
            Element::Vertex(_) => return Err(NO_SHAPE),
            Element::Line(id) if line_flags.has(key) => {
                let flags = &mut self.lines[id].flags;
                *flags = LineFlags::from_bits_retain(line_flags.with(flags.bits(), key, is_on()?));
            }
            Element::Line(id) => set_line(&mut self.lines[id], &mut LineReferences::default(), key, value)?,
            Element::Side(id) => self.sides[id].set_field(key, Some(value))?,
            Element::Sector(id) => self.sectors[id].set_field(key, Some(value))?,
            Element::Thing(id) if thing_flags.has(key) => {
                let Thing { bits, .. } = &mut self.things[id];
                *bits = thing_flags.with(*bits, key, is_on()?);
            }
            Element::Thing(id) => set_thing(&mut self.things[id], key, value)?,
        }
        Ok(())
    }
}

fn default_of(element: Element, key: &str) -> Option<Value> {
    match element {
        Element::Side(_) => Side::default_of(key),
        Element::Sector(_) => Sector::default_of(key),
        Element::Line(_) | Element::Thing(_) => ZERO_BY_DEFAULT.contains(&key).then_some(Value::Integer(0)),
        Element::Vertex(_) => None,
    }
}

impl Value {
    /// Whether two values are the same, however each is written: 1 is 1.0.
    pub fn means(&self, other: &Self) -> bool {
        let is_nan = |value: &Self| matches!(value, Self::Number(number) if number.is_nan());
        match (self, other) {
            (Self::Integer(whole), Self::Number(number)) | (Self::Number(number), Self::Integer(whole)) => {
                f64::from(*whole) == *number
            }
            _ => self == other || (is_nan(self) && is_nan(other)),
        }
    }
}
