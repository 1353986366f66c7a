//! Maps made from fuzz input. Their numbers come from short lists, so that lines meet and tags match.

use std::fmt;

use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};
use wadscope_wad::{EdgeSlot, Format, Game};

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

/// UDMF fields, as text.
type Fields = String;

pub struct Sketch {
    pub game: Game,
    pub(crate) format: Format,
    pub(crate) namespace: &'static str,
    pub(crate) vertices: Vec<([i16; 2], Fields)>,
    pub(crate) lines: Vec<Line>,
    pub(crate) sides: Vec<Side>,
    pub(crate) sectors: Vec<Sector>,
    pub(crate) things: Vec<Thing>,
}

pub(crate) struct Line {
    pub(crate) vertices: [usize; 2],
    pub(crate) sides: [Option<usize>; 2],
    pub(crate) flags: u16,
    pub(crate) special: i32,
    pub(crate) id: u8,
    pub(crate) args: [u8; 5],
    pub(crate) fields: Fields,
}

pub(crate) struct Side {
    pub(crate) sector: usize,
    pub(crate) offset: [i16; 2],
    /// Upper, lower, middle.
    pub(crate) textures: [&'static str; 3],
    pub(crate) fields: Fields,
}

pub(crate) struct Sector {
    pub(crate) heights: [i16; 2],
    pub(crate) flats: [&'static str; 2],
    pub(crate) special: u8,
    pub(crate) id: u8,
    pub(crate) fields: Fields,
}

pub(crate) struct Thing {
    pub(crate) position: [i16; 2],
    pub(crate) height: i16,
    pub(crate) kind: i32,
    /// Its angle too, which is a tag to some kinds.
    pub(crate) id: u8,
    pub(crate) args: [u8; 5],
    pub(crate) fields: Fields,
}

impl<'a> Arbitrary<'a> for Sketch {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        let (game, format, namespace, specials) = *input.choose(&[
            (Game::Srb2, Format::Udmf, "srb2", SRB2_SPECIALS),
            (Game::Srb2, Format::Doom, "", SRB2_SPECIALS),
            (Game::Doom, Format::Udmf, "zdoom", ZDOOM_SPECIALS),
            (Game::Hexen, Format::Hexen, "", ZDOOM_SPECIALS),
            (Game::Doom, Format::Udmf, "doom", BOOM_SPECIALS),
            (Game::Doom, Format::Doom, "", BOOM_SPECIALS),
        ])?;
        let (vertices, lines, sides, sectors, things) = Default::default();
        let mut sketch = Self { game, format, namespace, vertices, lines, sides, sectors, things };
        while !input.is_empty() && sketch.lines.len() < 100 {
            match input.choose_index(4)? {
                _ if sketch.sectors.is_empty() => sketch.add_room(input, specials)?,
                0 | 1 => sketch.add_room(input, specials)?,
                2 => {
                    let count = sketch.vertices.len();
                    let ends = [input.choose_index(count)?, input.choose_index(count)?];
                    let sectors = [sketch.any_sector(input)?, sketch.any_sector(input)?];
                    sketch.add_line(input, ends, sectors, specials)?;
                }
                _ => sketch.things.push(Thing {
                    position: point(input)?,
                    height: coordinate(input)?,
                    kind: *input.choose(THINGS)?,
                    id: tag(input)?,
                    args: args(input)?,
                    fields: fields(input, "", THING_FIELDS)?,
                }),
            }
        }
        Ok(sketch)
    }
}

impl Sketch {
    fn any_sector(&self, input: &mut Unstructured) -> Result<Option<usize>> {
        Ok(input.choose_index(self.sectors.len() + 1)?.checked_sub(1))
    }

    /// A sector with a closed outline, which may lie inside another.
    fn add_room(&mut self, input: &mut Unstructured, specials: &[i32]) -> Result<()> {
        let sectors = [Some(self.sectors.len()), self.any_sector(input)?];
        self.sectors.push(Sector {
            heights: [coordinate(input)?, coordinate(input)?.saturating_add(128)],
            flats: [*input.choose(FLATS)?, *input.choose(FLATS)?],
            special: input.arbitrary()?,
            id: tag(input)?,
            fields: fields(input, "", SECTOR_FIELDS)?,
        });
        let (first, corners) = (self.vertices.len(), input.int_in_range(3..=5)?);
        for _ in 0..corners {
            self.vertices.push((point(input)?, fields(input, "", VERTEX_FIELDS)?));
        }
        (0..corners).try_for_each(|n| self.add_line(input, [first + n, first + (n + 1) % corners], sectors, specials))
    }

    fn add_line(
        &mut self,
        input: &mut Unstructured,
        vertices: [usize; 2],
        sectors: [Option<usize>; 2],
        specials: &[i32],
    ) -> Result<()> {
        let mut sides = [None; 2];
        for (side, sector) in sides.iter_mut().zip(sectors) {
            let Some(sector) = sector else { continue };
            *side = Some(self.sides.len());
            self.sides.push(Side {
                sector,
                offset: point(input)?,
                textures: [*input.choose(WALLS)?, *input.choose(WALLS)?, *input.choose(WALLS)?],
                fields: fields(input, "", SIDE_FIELDS)? + &edge(input)?,
            });
        }
        self.lines.push(Line {
            vertices,
            sides,
            flags: input.arbitrary()?,
            special: if input.arbitrary()? { *input.choose(specials)? } else { 0 },
            id: tag(input)?,
            args: args(input)?,
            fields: fields(input, "", LINE_FIELDS)?,
        });
        Ok(())
    }
}

/// A finding is shown as UDMF, whatever its format.
impl fmt::Debug for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "// {:?}, {:?} format\n{}", self.game, self.format, self.textmap())
    }
}

/// Mostly on a coarse grid; sometimes just off it, or far away.
fn coordinate(input: &mut Unstructured) -> Result<i16> {
    Ok(match input.arbitrary::<u8>()? {
        255 => i16::MAX,
        254 => i16::MIN,
        byte => i16::from(byte % 16) * 32 + i16::from(byte >= 224),
    })
}

fn point(input: &mut Unstructured) -> Result<[i16; 2]> {
    Ok([coordinate(input)?, coordinate(input)?])
}

fn tag(input: &mut Unstructured) -> Result<u8> {
    input.int_in_range(0..=3)
}

fn args(input: &mut Unstructured) -> Result<[u8; 5]> {
    let rest: [u8; 4] = input.arbitrary()?;
    let [second, third, fourth, fifth] = rest.map(|arg| if arg < 128 { arg % 8 } else { arg });
    Ok([tag(input)?, second, third, fourth, fifth])
}

fn word(input: &mut Unstructured, words: &'static str) -> Result<&'static str> {
    input.choose(&words.split_whitespace().collect::<Vec<_>>()).copied()
}

fn fields(input: &mut Unstructured, prefix: &str, keys: &'static str) -> Result<Fields> {
    let count = input.int_in_range(0..=15u8)?.saturating_sub(9);
    (0..count).map(|_| Ok(format!("{prefix}{} = {}; ", word(input, keys)?, word(input, VALUES)?))).collect()
}

fn edge(input: &mut Unstructured) -> Result<Fields> {
    let Some(slot) = input.choose_index(8)?.checked_sub(4) else { return Ok(Fields::new()) };
    let prefix = format!("edge_{}_", EdgeSlot::ALL[slot].name());
    Ok(format!("{prefix}texture = \"T\"; {}", fields(input, &prefix, EDGE_FIELDS)?))
}
