//! Writes a [`Sketch`] in its map format.

use wadscope_wad::Format;

use crate::sketch::{Line, Sector, Side, Sketch, Thing};

impl Sketch {
    pub fn lumps(&self) -> Vec<(&'static str, Vec<u8>)> {
        if self.format == Format::Udmf {
            return vec![("MAP01", Vec::new()), ("TEXTMAP", self.textmap().into()), ("ENDMAP", Vec::new())];
        }
        let hexen = self.format == Format::Hexen;
        let mut lumps = vec![
            ("MAP01", Vec::new()),
            ("THINGS", self.things.iter().flat_map(|thing| thing.record(hexen)).collect()),
            ("LINEDEFS", self.lines.iter().flat_map(|line| line.record(hexen)).collect()),
            ("SIDEDEFS", self.sides.iter().flat_map(Side::record).collect()),
            ("VERTEXES", self.vertices.iter().flat_map(|(position, _)| shorts(position)).collect()),
            ("SECTORS", self.sectors.iter().flat_map(Sector::record).collect()),
        ];
        lumps.extend(hexen.then(|| ("BEHAVIOR", Vec::new())));
        lumps
    }

    pub(crate) fn textmap(&self) -> String {
        let vertices = self.vertices.iter().map(|([x, y], fields)| format!("vertex {{ x = {x}; y = {y}; {fields}}}\n"));
        std::iter::once(format!("namespace = {:?};\n", self.namespace))
            .chain(vertices)
            .chain(self.lines.iter().map(Line::block))
            .chain(self.sides.iter().map(Side::block))
            .chain(self.sectors.iter().map(Sector::block))
            .chain(self.things.iter().map(Thing::block))
            .collect()
    }
}

fn shorts(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn names(names: &[&str]) -> Vec<u8> {
    names.iter().flat_map(|name| format!("{name:\0<8}").into_bytes()).collect()
}

fn arg_fields(args: [u8; 5]) -> String {
    (0..5).filter(|index| args[*index] != 0).map(|index| format!("arg{index} = {}; ", args[index])).collect()
}

impl Line {
    fn side_numbers(&self) -> [i16; 2] {
        self.sides.map(|side| side.map_or(-1, |side| side as i16))
    }

    fn record(&self, hexen: bool) -> Vec<u8> {
        let start = shorts(&[self.vertices[0] as i16, self.vertices[1] as i16, self.flags as i16]);
        let action = if hexen {
            [&[self.special as u8], &self.args[..]].concat()
        } else {
            shorts(&[self.special as i16, self.id.into()])
        };
        [start, action, shorts(&self.side_numbers())].concat()
    }

    fn block(&self) -> String {
        let (Self { vertices: [v1, v2], special, id, fields, .. }, [front, back]) = (self, self.side_numbers());
        let (args, [top, bottom]) = (arg_fields(self.args), [8, 16].map(|bit| self.flags & bit != 0));
        format!(
            "linedef {{ v1 = {v1}; v2 = {v2}; sidefront = {front}; sideback = {back}; special = {special}; id = {id}; \
             dontpegtop = {top}; dontpegbottom = {bottom}; {args}{fields}}}\n"
        )
    }
}

impl Side {
    fn record(&self) -> Vec<u8> {
        [shorts(&self.offset), names(&self.textures), shorts(&[self.sector as i16])].concat()
    }

    fn block(&self) -> String {
        let Self { sector, offset: [x, y], textures: [upper, lower, middle], fields } = self;
        format!(
            "sidedef {{ sector = {sector}; offsetx = {x}; offsety = {y}; texturetop = {upper:?}; \
             texturebottom = {lower:?}; texturemiddle = {middle:?}; {fields}}}\n"
        )
    }
}

impl Sector {
    fn record(&self) -> Vec<u8> {
        [shorts(&self.heights), names(&self.flats), shorts(&[160, self.special.into(), self.id.into()])].concat()
    }

    fn block(&self) -> String {
        let Self { heights: [low, high], flats: [floor, ceiling], special, id, fields } = self;
        format!(
            "sector {{ heightfloor = {low}; heightceiling = {high}; texturefloor = {floor:?}; \
             textureceiling = {ceiling:?}; special = {special}; id = {id}; {fields}}}\n"
        )
    }
}

impl Thing {
    fn record(&self, hexen: bool) -> Vec<u8> {
        let ([x, y], id, kind) = (self.position, i16::from(self.id), self.kind as i16);
        if hexen {
            [shorts(&[id, x, y, self.height, id, kind, 0x707]), vec![0], self.args.into()].concat()
        } else {
            shorts(&[x, y, id, kind, self.height << 4 | 7])
        }
    }

    fn block(&self) -> String {
        let (Self { position: [x, y], height, kind, id, fields, .. }, args) = (self, arg_fields(self.args));
        format!(
            "thing {{ x = {x}; y = {y}; height = {height}; type = {kind}; id = {id}; angle = {id}; {args}{fields}}}\n"
        )
    }
}
