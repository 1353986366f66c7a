//! What holds for any map and any damage, tried on seeded random cases.

use fastrand::Rng;
use wadscope_wad::{Archive, CustomThing, Face, LevelInfo, Map, Name, Stack, Textures, Usage, Value};
use zip::CompressionMethod;

use crate::{build::*, open::*};

/// Fields as a generator means them: what reading must give back.
type Block = (&'static str, Vec<(String, Value)>);

fn text(blocks: &[Block]) -> String {
    let fields =
        |fields: &[(String, Value)]| fields.iter().map(|(key, value)| format!("{key} = {value}; ")).collect::<String>();
    blocks.iter().map(|(kind, list)| format!("{kind} {{ {}}}\n", fields(list))).collect()
}

fn listing(map: &Map) -> Vec<Block> {
    let point = |x, y| vec![("x".into(), Value::Number(x)), ("y".into(), Value::Number(y))];
    (map.vertices.iter().map(|vertex| ("vertex", point(vertex.position.x, vertex.position.y))))
        .chain(map.lines.iter().map(|line| ("linedef", line.udmf_fields())))
        .chain(map.sides.iter().map(|side| ("sidedef", side.udmf_fields())))
        .chain(map.sectors.iter().map(|sector| ("sector", sector.udmf_fields())))
        .chain(map.things.iter().map(|thing| ("thing", thing.udmf_fields())))
        .collect()
}

/// A random Doom-format map of `count` entries a table, and the same map as UDMF fields. No value is a default.
fn random_map(random: &mut Rng, count: i32) -> (Lumps, Vec<Block>) {
    let mut tables = Vec::new();
    let mut blocks = Vec::new();
    for (table, kind, keys) in [
        ("VERTEXES", "vertex", "x y"),
        ("LINEDEFS", "linedef", "v1 v2 flags special id sidefront sideback"),
        ("SIDEDEFS", "sidedef", "offsetx offsety texturetop texturebottom texturemiddle sector"),
        ("SECTORS", "sector", "heightfloor heightceiling texturefloor textureceiling lightlevel special id"),
        ("THINGS", "thing", "x y angle type flags"),
    ] {
        let mut bytes = Vec::new();
        for _ in 0..count {
            let mut fields = Vec::new();
            for key in keys.split(' ') {
                let signed = random.i32(1..=32767) * if random.bool() { 1 } else { -1 };
                let value = match key {
                    "flags" => Value::Integer(0),
                    "x" | "y" => Value::Number(signed.into()),
                    "v1" | "v2" | "sidefront" | "sideback" | "sector" => Value::Integer(random.i32(0..count)),
                    "special" | "id" | "type" => Value::Integer(random.i32(1..=65535)),
                    _ if key.starts_with("texture") => {
                        Value::Text((0..random.u8(1..=8)).map(|_| random.uppercase()).collect())
                    }
                    _ => Value::Integer(signed),
                };
                bytes.extend(match &value {
                    Value::Text(name) => names(&[name]),
                    Value::Integer(number) => shorts(&[*number]),
                    _ => shorts(&[signed]),
                });
                fields.extend((key != "flags").then(|| (key.to_string(), value)));
            }
            blocks.push((kind, fields));
        }
        tables.push((table.into(), bytes));
    }
    (binary_map("MAP01", tables), blocks)
}

fn sorted(mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.iter_mut().for_each(|(_, fields)| fields.sort_by(|a, b| a.0.cmp(&b.0)));
    blocks
}

#[test]
fn a_map_is_the_same_from_binary_tables_and_from_text() {
    for seed in 0..200 {
        let (tables, blocks) = random_map(&mut Rng::with_seed(seed), 1 + seed as i32 % 9);
        assert_eq!(sorted(listing(&map(tables))), sorted(blocks.clone()), "seed {seed}");
        assert_eq!(sorted(listing(&textmap(&text(&blocks)))), sorted(blocks), "seed {seed}");
    }
}

#[test]
fn any_value_survives_being_listed_and_read_again() {
    let mut random = Rng::with_seed(1);
    for _ in 0..500 {
        let letters = (0..random.u8(0..40))
            .map(|_| random.choice("\"\\;{}/*\n é=a".chars().collect::<Vec<_>>()).unwrap())
            .collect();
        let number = Some(f64::from_bits(random.u64(..))).filter(|number| number.is_finite()).unwrap_or(0.5);
        let fields = [
            ("edge_top_lower_offsety", Value::Number(random.f64() - 0.5)),
            ("text", Value::Text(letters)),
            ("number", Value::Number(number)),
            ("integer", Value::Integer(random.i32(..))),
            ("flag", Value::Flag(random.bool())),
        ];
        let blocks = [("sidedef", fields.map(|(key, value)| (key.into(), value)).into())];
        assert_eq!(listing(&textmap(&text(&blocks))), blocks);
    }
}

/// A small file of each container, with every kind of lump in it.
fn samples() -> [Vec<u8>; 3] {
    let (tables, blocks) = random_map(&mut Rng::with_seed(0), 2);
    let resources = lumps![
        "PLAYPAL" => palette(),
        "PNAMES" => patch_names(&["P"]),
        "TEXTURE1" => texture_table(&[texture("A", [2, 2], &[[0, -1, 0], [1, 0, 0]])]),
        "P" => patch("ab/c."),
        "TEXTURES" => "Texture B, 3, 3 { XScale 2 Patch A, 1, 1 { Rotate 90 Style Add } Patch C, 0, 0 }",
        "ANIMDEFS" => "texture A pic 1 tics 2 pic B rand 1 3 oscillate",
        "MAPINFO" => "map MAP01 \"A\" { sky1 = \"B\" fade = \"00 11 22\" }",
        "SOC_A" => "Level 1\nSkyNum = 2\n\nObject MT_A\nMapThingNum = 5\nHeight = 2*FU",
    ];
    let picture = png([2, 2], [1, 2, 3, 4]);
    let members = lumps!["maps/MAP01.wad" => wad(udmf("MAP01", &text(&blocks))), "textures/c.png" => picture.clone()];
    let members = [members, resources.clone()].concat();
    [
        wad([tables, resources, between("TX", lumps!["C" => picture])].concat()),
        zip_by(CompressionMethod::Stored, members.clone()),
        zip(members),
    ]
}

/// Reads everything in a file. Returns whether it has a map.
fn is_usable(bytes: Vec<u8>) -> bool {
    let Ok(stack) = Archive::from_bytes("test.wad", bytes).map(Stack::new) else { return false };
    let Ok(map) = stack.choose_map(None).and_then(|entry| stack.read_map(&entry, None)) else { return false };
    for (id, line) in map.lines.entries() {
        assert!(map.ends(id, Face::Front).iter().all(|end| end.is_finite()));
        assert!(
            line.facings()
                .all(|(_, facing)| map.sides.get(facing.side).is_some() && map.sectors.get(facing.sector).is_some())
        );
    }
    assert!(LevelInfo::read(&stack, &map).sky.is_some());
    assert!(CustomThing::read_all(&stack).iter().all(|thing| thing.height.is_finite()));
    let textures = Textures::new(&stack, wadscope_wad::Game::Doom);
    for texture in ["A", "B", "C"].iter().filter_map(|name| textures.find(Usage::Wall, &Name::new(name))) {
        assert!(texture.size.is_finite() && texture.size.min_element() > 0.0);
        textures.frame_at(texture.id, 99);
    }
    true
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    for sample in samples() {
        assert!(is_usable(sample.clone()));
        assert!((0..sample.len()).all(|length| !is_usable(sample[..length].into())));
    }
}

#[test]
fn a_file_with_any_bytes_changed_is_read_or_refused() {
    let mut random = Rng::with_seed(2);
    for sample in samples() {
        let mut mutant = || {
            let mut bytes = sample.clone();
            for _ in 0..random.u8(1..8) {
                bytes[random.usize(..sample.len())] = [0, 255, b'"', b'}', random.u8(..)][random.usize(..5)];
            }
            bytes
        };
        let usable = (0..2000).filter(|_| is_usable(mutant())).count();
        assert!((1..2000).contains(&usable), "{usable} of 2000 were usable, so one of the outcomes was never tried");
    }
}
