//! Map objects as UDMF fields again, for inspectors and for pasting into an editor.

use super::{Edge, Face, Fields, Line, LineFlags, PlaneKind, Sector, Side, Slot, Thing, Value};
use crate::Name;

#[derive(Default)]
struct Listing(Vec<(String, Value)>);

impl Listing {
    fn add(&mut self, key: impl Into<String>, value: Value) {
        self.0.push((key.into(), value));
    }

    /// A whole number is written as an integer, which is the only kind that some games accept.
    fn number(&mut self, key: impl Into<String>, value: impl Into<f64>) {
        let value = value.into();
        self.add(key, if value.fract() == 0.0 { Value::Integer(value as i32) } else { Value::Number(value) });
    }

    fn unless_zero(&mut self, key: impl Into<String>, value: impl Into<f64> + Copy) {
        if value.into() != 0.0 {
            self.number(key, value);
        }
    }

    fn texture(&mut self, key: impl Into<String>, name: Option<&Name>) {
        if let Some(name) = name {
            self.add(key, Value::text(name));
        }
    }

    fn action(&mut self, id: i32, special: i32, args: &[i32]) {
        self.unless_zero("id", id);
        self.unless_zero("special", special);
        for (index, arg) in args.iter().enumerate() {
            self.unless_zero(format!("arg{index}"), *arg);
        }
    }

    fn finish(mut self, fields: &Fields) -> Vec<(String, Value)> {
        self.0.extend(fields.iter().map(|(key, value)| (key.into(), value.clone())));
        self.0
    }
}

impl Line {
    /// Every field that is not at its default.
    pub fn udmf_fields(&self) -> Vec<(String, Value)> {
        let mut list = Listing::default();
        list.number("v1", self.vertices[0].0);
        list.number("v2", self.vertices[1].0);
        for (face, facing) in self.facings() {
            list.number(if face == Face::Front { "sidefront" } else { "sideback" }, facing.side.0);
        }
        for (key, _) in LineFlags::KEYS.iter().filter(|(_, flag)| self.flags.contains(*flag)) {
            list.add(*key, Value::Flag(true));
        }
        list.action(self.id, self.special, &self.args);
        list.finish(&self.fields)
    }
}

impl Side {
    /// Every field that is not at its default.
    pub fn udmf_fields(&self) -> Vec<(String, Value)> {
        let mut list = Listing::default();
        if let Some(sector) = self.sector {
            list.number("sector", sector.0);
        }
        list.unless_zero("offsetx", self.offset.x);
        list.unless_zero("offsety", self.offset.y);
        for slot in Slot::ALL {
            list.texture(slot.key(), self.texture(slot));
        }
        for (slot, edge) in &self.edges {
            for ((setting, value), (_, default)) in edge.settings().into_iter().zip(Edge::DEFAULT.settings()) {
                if value != default {
                    list.add(format!("edge_{}_{setting}", slot.name()), value);
                }
            }
        }
        list.finish(&self.fields)
    }
}

impl Sector {
    /// Its heights, flats and light, and every other field that is not at its default.
    pub fn udmf_fields(&self) -> Vec<(String, Value)> {
        let mut list = Listing::default();
        for kind in PlaneKind::BOTH {
            list.number(format!("height{}", kind.name()), self.height(kind));
            list.texture(format!("texture{}", kind.name()), self.flat(kind));
        }
        list.number("lightlevel", self.light);
        list.action(self.id, self.special, &[]);
        list.finish(&self.fields)
    }
}

impl Thing {
    /// Every field that is not at its default.
    pub fn udmf_fields(&self) -> Vec<(String, Value)> {
        let mut list = Listing::default();
        list.number("type", self.kind);
        list.add("x", Value::Number(self.position.x));
        list.add("y", Value::Number(self.position.y));
        list.unless_zero("height", self.height);
        list.unless_zero("angle", self.angle);
        list.action(self.id, self.special, &self.args);
        list.finish(&self.fields)
    }
}
