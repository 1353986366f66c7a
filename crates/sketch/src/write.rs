//! A sketch as a TEXTMAP, as a map's lumps, and as a whole WAD.

use wadscope_wad::{Archive, Face, Format, Map, Stack, write_wad};

use crate::{COLOURS, Sketch, binary, pictures, tables::Line};

impl Sketch {
    pub fn textmap(&self) -> String {
        let mut text = format!("namespace = \"{}\";\n", self.namespace);
        let mut block = |kind: &str, fields: &str| text += &format!("{kind} {{ {fields} }}\n");
        for fields in &self.things {
            block("thing", fields);
        }
        for vertex in self.vertices.iter() {
            block("vertex", &format!("x = {:?}; y = {:?}; {}", vertex.position.x, vertex.position.y, vertex.fields));
        }
        let mut next_side = 0;
        for line in self.lines.iter() {
            block("linedef", &format!("{} {}", line.references(next_side), line.fields));
            for side in &line.sides {
                block("sidedef", &format!("sector = {}; {} {}", side.sector, line.default_textures(), side.fields));
            }
            next_side += line.sides.len();
        }
        for fields in self.sectors.iter() {
            block("sector", fields);
        }
        text
    }

    /// The map's marker and its lumps.
    ///
    /// A binary format drops the fields that it has no place for. It takes the flags of a line or thing that have no
    /// common name from a field `flags`, as a number. In Doom's format a line's tag is its `id`.
    pub fn map_lumps(&self, name: &str, format: Format) -> Vec<(String, Vec<u8>)> {
        let tables = match format {
            Format::Udmf => {
                let behavior = self.behavior.clone().map(|lump| ("BEHAVIOR", lump));
                [("TEXTMAP", self.textmap().into())]
                    .into_iter()
                    .chain(behavior)
                    .chain([("ENDMAP", Vec::new())])
                    .collect()
            }
            Format::Doom => binary::doom_tables(&self.read_back()),
            Format::Hexen => binary::hexen_tables(&self.read_back(), self.behavior.clone().unwrap_or_default()),
        };
        [(name, Vec::new())].into_iter().chain(tables).map(|(name, bytes)| (name.into(), bytes)).collect()
    }

    /// The map as MAP01 in UDMF, with a picture for each of [`COLOURS`].
    pub fn wad(&self) -> Vec<u8> {
        self.wad_in(Format::Udmf)
    }

    /// As [`Self::wad`], in any format.
    pub fn wad_in(&self, format: Format) -> Vec<u8> {
        let mut lumps = self.map_lumps("MAP01", format);
        lumps.extend(self.lumps.iter().cloned());
        lumps.push(("TX_START".into(), Vec::new()));
        lumps.extend(COLOURS.map(|(name, colour)| (name.into(), pictures::png(name, colour))));
        lumps.push(("TX_END".into(), Vec::new()));
        write_wad(&lumps)
    }

    pub fn stack(&self) -> Stack {
        self.stack_in(Format::Udmf)
    }

    pub fn stack_in(&self, format: Format) -> Stack {
        open(self.wad_in(format))
    }

    fn read_back(&self) -> Map {
        let stack = open(write_wad(&self.map_lumps("MAP01", Format::Udmf)));
        stack.choose_map(None).and_then(|entry| stack.read_map(&entry, None)).expect("a sketch is within the limits")
    }
}

fn open(wad: Vec<u8>) -> Stack {
    Stack::new(Archive::from_bytes("sketch", wad).expect("a sketch is a sound WAD"))
}

impl Line {
    /// The fields that name its vertices and its sides, of which the first has the number `first_side`.
    fn references(&self, first_side: usize) -> String {
        let side = |face| self.sides.iter().position(|side| side.face == face).map(|index| first_side + index);
        let mut fields = format!("v1 = {}; v2 = {};", self.vertices[0], self.vertices[1]);
        if let Some(front) = side(Face::Front) {
            fields += &format!(" sidefront = {front};");
        }
        if let Some(back) = side(Face::Back) {
            fields += &format!(" sideback = {back}; twosided = true;");
        }
        fields
    }

    fn default_textures(&self) -> &'static str {
        match self.sides.len() {
            _ if !self.has_plain_textures => "",
            1 => r#"texturemiddle = "WALL";"#,
            _ => r#"texturetop = "WALL"; texturebottom = "WALL";"#,
        }
    }
}
