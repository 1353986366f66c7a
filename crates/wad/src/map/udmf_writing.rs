//! A whole map as UDMF.

use std::fmt::Write;

use super::{
    Element, Face, Format, LineFlags, Map, Table, Value,
    flag_bits::{FlagBits, OTHER_BITS},
};

/// Old editors left rubbish in a Doom line's upper flags. Ports ignore those of a line that has this bit.
const RUBBISH_BIT: u32 = 11;
const DOOMS_LINE_BITS: u16 = (1 << 9) - 1;

impl Map {
    /// The same map with its flags as fields, and a side of its own on each face. Specials keep their numbers.
    pub fn to_udmf(&self, namespace: &str) -> Self {
        let mut map =
            Self { format: Format::Udmf, namespace: namespace.into(), sides: Table::default(), ..self.clone() };
        let is_named = |(key, _): &(String, Value)| key != OTHER_BITS;
        for line in map.lines.iter_mut() {
            for facing in line.facings.iter_mut().flatten() {
                facing.side = map.sides.push(self.sides[facing.side].clone());
            }
            let trusted = if self.format == Format::Doom && line.bit(RUBBISH_BIT) { DOOMS_LINE_BITS } else { u16::MAX };
            for (key, value) in
                FlagBits::of_lines(self).fields(line.flags.bits() & trusted).into_iter().filter(is_named)
            {
                line.fields.set(&key, value);
            }
            line.flags &= LineFlags::all();
        }
        for thing in map.things.iter_mut() {
            let bits = std::mem::take(&mut thing.bits);
            for (key, value) in FlagBits::of_things(self).fields(bits).into_iter().filter(is_named) {
                thing.fields.set(&key, value);
            }
        }
        map
    }

    /// The TEXTMAP of a map that [`Self::to_udmf`] gave. Lines without a side are left out.
    pub(crate) fn textmap(&self) -> String {
        let mut text = format!("namespace = {};\n", Value::text(&self.namespace));
        for element in self.elements() {
            let Some(required) = self.required_fields(element) else { continue };
            let mut fields = self.fields_of(element);
            for (key, value) in required {
                fields.entry(key.into()).or_insert(value);
            }
            _ = writeln!(text, "\n{} // {}\n{{", element.block_name(), element.number());
            fields.iter().for_each(|(key, value)| _ = writeln!(text, "{key} = {};", value.written()));
            text.push_str("}\n");
        }
        text
    }

    /// The fields that UDMF has no default for, which [`Self::fields_of`] may leave out.
    fn required_fields(&self, element: Element) -> Option<Vec<(&'static str, Value)>> {
        let index = |number: u32| Value::Integer(number as i32);
        Some(match element {
            Element::Vertex(_) => Vec::new(),
            Element::Line(id) => {
                let line = &self.lines[id];
                let (first_face, _) = line.facings().next()?;
                let ends = ["v1", "v2"].into_iter().zip(line.vertices_from(first_face).map(|vertex| index(vertex.0)));
                let sides = Face::BOTH.into_iter().filter_map(|face| Some(index(line.facing(face)?.side.0)));
                ends.chain(["sidefront", "sideback"].into_iter().zip(sides)).collect()
            }
            Element::Side(id) => vec![("sector", index(self.sides[id].sector?.0))],
            Element::Sector(_) => vec![("texturefloor", Value::text("-")), ("textureceiling", Value::text("-"))],
            Element::Thing(_) => vec![("x", Value::Number(0.0)), ("y", Value::Number(0.0)), ("type", index(0))],
        })
    }
}
