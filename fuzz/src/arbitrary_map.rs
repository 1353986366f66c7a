//! Maps made from fuzz input. Their numbers come from short lists, so that lines meet and tags match.

use std::fmt;

use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};
use wadscope_sketch::{Fields, Sketch, field, point};
use wadscope_wad::{EdgeSlot, Element, Face, Format, Game, SectorId, Slot, Value, VertexId};

// The specials, things, names and fields that wadscope acts on, and values at the edges of their ranges.
const BOOM_SPECIALS: &[i32] = &[1, 9, 10, 19, 48, 53, 62, 213, 242, 250, 254, 255, 260, 261, 271, 0x3C10, 0x6340];
const ZDOOM_SPECIALS: &[i32] = &[1, 5, 9, 50, 100, 118, 121, 160, 160, 181, 181, 190, 208, 209, 210, 222, 223, 225];
const SRB2_SPECIALS: &[i32] =
    &[7, 20, 22, 41, 96, 99, 100, 102, 120, 150, 200, 202, 220, 259, 510, 600, 606, 700, 704, 713, 720, 735, 909];
const THINGS: &[i32] = &[1, 750, 760, 761, 1500, 1504, 1505, 3000, 3001, 9300, 9301, 9500, 9502, 9503, 9510, 9800];
const WALLS: &[&str] =
    &["-", "T", "F", "ABSENT", "$A000000", "$B000000", "$A000016", "$B000032", "$A999999", "#127", "#FF0000Z"];
const FLATS: &[&str] = &["F", "G", "F_SKY1", "F_SKY", "-"];
const VALUES: &str = r#"true 0 1 -1 2 0.5 64 255 -300 1e-9 1e-300 1e6 1e30 nan "T" "add" "fog" "1""#;

const VERTEX_FIELDS: &str = "zfloor zceiling";
const LINE_FIELDS: &str = "alpha renderstyle clipmidtex wrapmidtex midpeg noskew skewtd transfer moreids arg1 arg3";
const SIDE_FIELDS: &str = "scalex_mid scaley_mid scaley_top scalex_bottom offsety_mid offsetx_top repeatcnt \
    clipmidtex wrapmidtex light light_mid lightabsolute";
const EDGE_FIELDS: &str = "offsetx offsety scalex scaley alpha renderstyle noskew noclip wrap repeatcnt";
const SECTOR_FIELDS: &str = "floorplane_a floorplane_b floorplane_c floorplane_d ceilingplane_a ceilingplane_b \
    ceilingplane_c ceilingplane_d xscalefloor yscaleceiling xpanningfloor rotationfloor lightfloor lightcolor \
    fadecolor fadestart fadeend lightalpha desaturation moreids heightfloor heightceiling lightlevel";
const THING_FIELDS: &str = "scale scalex mobjscale flip absolutez arg0 height";

const MOST_LINES: usize = 100;

#[derive(Clone, Copy)]
struct Target {
    game: Game,
    format: Format,
    namespace: &'static str,
    specials: &'static [i32],
}

const TARGETS: [Target; 6] = [
    Target { game: Game::Srb2, format: Format::Udmf, namespace: "srb2", specials: SRB2_SPECIALS },
    Target { game: Game::Srb2, format: Format::Doom, namespace: "", specials: SRB2_SPECIALS },
    Target { game: Game::Doom, format: Format::Udmf, namespace: "zdoom", specials: ZDOOM_SPECIALS },
    Target { game: Game::Hexen, format: Format::Hexen, namespace: "", specials: ZDOOM_SPECIALS },
    Target { game: Game::Doom, format: Format::Udmf, namespace: "doom", specials: BOOM_SPECIALS },
    Target { game: Game::Doom, format: Format::Doom, namespace: "", specials: BOOM_SPECIALS },
];

/// A change to make once the map is loaded.
#[derive(Debug)]
pub struct Edit {
    pub element: Element,
    pub key: &'static str,
    pub value: Value,
}

pub struct ArbitraryMap {
    target: Target,
    sketch: Sketch,
    vertices: Vec<VertexId>,
    sectors: Vec<SectorId>,
    line_count: usize,
    side_count: usize,
    edits: Vec<Edit>,
}

impl<'a> Arbitrary<'a> for ArbitraryMap {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        let target = *input.choose(&TARGETS)?;
        let sketch = Sketch::new(target.namespace);
        let mut map = Self {
            target,
            sketch,
            vertices: Vec::new(),
            sectors: Vec::new(),
            line_count: 0,
            side_count: 0,
            edits: Vec::new(),
        };
        map.add_room(input)?;
        while !input.is_empty() && map.line_count < MOST_LINES {
            let add = input.choose(&[
                Self::add_room,
                Self::add_room,
                Self::add_stray_line,
                Self::add_thing,
                Self::add_edit,
            ])?;
            add(&mut map, input)?;
        }
        Ok(map)
    }
}

impl ArbitraryMap {
    pub fn game(&self) -> Game {
        self.target.game
    }

    pub fn lumps(&self) -> Vec<(String, Vec<u8>)> {
        self.sketch.map_lumps("MAP01", self.target.format)
    }

    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    fn any_sector_or_none(&self, input: &mut Unstructured) -> Result<Option<SectorId>> {
        let index = input.choose_index(self.sectors.len() + 1)?.checked_sub(1);
        Ok(index.map(|index| self.sectors[index]))
    }

    /// A sector with a closed outline, which may lie inside another.
    fn add_room(&mut self, input: &mut Unstructured) -> Result<()> {
        let host = self.any_sector_or_none(input)?;
        let basics = field("heightfloor", coordinate(input)?)
            .with("heightceiling", coordinate(input)? + 128)
            .with("texturefloor", input.choose(FLATS)?)
            .with("textureceiling", input.choose(FLATS)?)
            .with("special", input.arbitrary::<u8>()?)
            .with("id", tag(input)?);
        let sector = self.sketch.add_sector(&format!("{basics}{}", fields(input, "", SECTOR_FIELDS)?));
        self.sectors.push(sector);

        let mut corners = Vec::new();
        for _ in 0..input.int_in_range(3..=5)? {
            corners.push(self.sketch.add_vertex(point(position(input)?), &fields(input, "", VERTEX_FIELDS)?));
        }
        self.vertices.extend(&corners);
        corners.push(corners[0]);
        corners.array_windows().try_for_each(|ends| self.add_line(input, *ends, [Some(sector), host]))
    }

    fn add_stray_line(&mut self, input: &mut Unstructured) -> Result<()> {
        let ends = [*input.choose(&self.vertices)?, *input.choose(&self.vertices)?];
        let sectors = [self.any_sector_or_none(input)?, self.any_sector_or_none(input)?];
        self.add_line(input, ends, sectors)
    }

    fn add_line(
        &mut self,
        input: &mut Unstructured,
        ends: [VertexId; 2],
        sectors: [Option<SectorId>; 2],
    ) -> Result<()> {
        let special = if input.arbitrary()? { *input.choose(self.target.specials)? } else { 0 };
        let basics = args(input)?
            .with("special", special)
            .with("id", tag(input)?)
            .with("flags", input.arbitrary::<u16>()?)
            .with("dontpegtop", input.arbitrary::<bool>()?)
            .with("dontpegbottom", input.arbitrary::<bool>()?);
        let line = self.sketch.add_line(ends, &format!("{basics}{}", fields(input, "", LINE_FIELDS)?));
        self.line_count += 1;
        for (face, sector) in Face::BOTH.into_iter().zip(sectors) {
            if let Some(sector) = sector {
                self.sketch.add_side(line, face, sector, &side_fields(input)?);
                self.side_count += 1;
            }
        }
        Ok(())
    }

    fn add_edit(&mut self, input: &mut Unstructured) -> Result<()> {
        let sector = Element::Sector(*input.choose(&self.sectors)?);
        let side = Element::Side(input.choose_index(self.side_count)?.into());
        let number = Value::Integer(coordinate(input)?);
        let wall = Value::text(input.choose(WALLS)?);
        let flat = Value::text(input.choose(FLATS)?);
        self.edits.push(match input.choose_index(6)? {
            0 => Edit { element: sector, key: word(input, "heightfloor heightceiling")?, value: number },
            1 => Edit { element: sector, key: word(input, SECTOR_FIELDS)?, value: number },
            2 => Edit { element: sector, key: word(input, "id special")?, value: Value::Integer(tag(input)?.into()) },
            3 => Edit { element: sector, key: word(input, "texturefloor textureceiling")?, value: flat },
            4 => Edit { element: side, key: word(input, "offsetx offsety offsety_mid repeatcnt")?, value: number },
            _ => Edit { element: side, key: input.choose(&Slot::ALL)?.key(), value: wall },
        });
        Ok(())
    }

    fn add_thing(&mut self, input: &mut Unstructured) -> Result<()> {
        // Some kinds take their angle for a tag, and SRB2's binary things keep their height in their flags.
        let basics = args(input)?
            .with("id", tag(input)?)
            .with("angle", tag(input)?)
            .with("height", coordinate(input)?)
            .with("flags", input.arbitrary::<u16>()?);
        let all_fields = format!("{basics}{}", fields(input, "", THING_FIELDS)?);
        self.sketch.thing(*input.choose(THINGS)?, position(input)?, &all_fields);
        Ok(())
    }
}

/// A finding is shown as UDMF, whatever its format.
impl fmt::Debug for ArbitraryMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "// {:?}, {:?} format\n{}", self.target.game, self.target.format, self.sketch.textmap())?;
        self.edits.iter().try_for_each(|edit| writeln!(f, "// then {}: {} = {}", edit.element, edit.key, edit.value))
    }
}

/// Mostly on a coarse grid; sometimes just off it, or far away.
fn coordinate(input: &mut Unstructured) -> Result<i32> {
    let byte: u8 = input.arbitrary()?;
    let on_grid = i32::from(byte % 16) * 32;
    Ok(match byte {
        ..224 => on_grid,
        224..254 => on_grid + 1,
        254 => i16::MIN.into(),
        255 => i16::MAX.into(),
    })
}

fn position(input: &mut Unstructured) -> Result<[i32; 2]> {
    Ok([coordinate(input)?, coordinate(input)?])
}

fn tag(input: &mut Unstructured) -> Result<u8> {
    input.int_in_range(0..=3)
}

/// The first is a tag. The others are small half the time, as flags and types are.
fn args(input: &mut Unstructured) -> Result<Fields> {
    let mut args = field("arg0", tag(input)?);
    for key in ["arg1", "arg2", "arg3", "arg4"] {
        let byte: u8 = input.arbitrary()?;
        args.set(key, if byte < 128 { byte % 8 } else { byte });
    }
    Ok(args)
}

fn side_fields(input: &mut Unstructured) -> Result<String> {
    let mut basics = field("offsetx", coordinate(input)?).with("offsety", coordinate(input)?);
    for slot in Slot::ALL {
        basics.set(slot.key(), input.choose(WALLS)?);
    }
    Ok(format!("{basics}{}{}", fields(input, "", SIDE_FIELDS)?, edge_fields(input)?))
}

fn edge_fields(input: &mut Unstructured) -> Result<String> {
    if !input.arbitrary::<bool>()? {
        return Ok(String::new());
    }
    let prefix = format!("edge_{}_", input.choose(&EdgeSlot::ALL)?.name());
    Ok(format!("{prefix}texture = \"T\"; {}", fields(input, &prefix, EDGE_FIELDS)?))
}

/// Most often none, and at most six.
fn fields(input: &mut Unstructured, prefix: &str, keys: &'static str) -> Result<String> {
    let count = input.int_in_range(0..=15u8)?.saturating_sub(9);
    (0..count).map(|_| Ok(format!("{prefix}{} = {}; ", word(input, keys)?, word(input, VALUES)?))).collect()
}

fn word(input: &mut Unstructured, words: &'static str) -> Result<&'static str> {
    input.choose(&words.split_whitespace().collect::<Vec<_>>()).copied()
}
