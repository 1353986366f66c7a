//! Small files that ask for a great deal. The figures are those of `docs/limits.md`.

use wadscope_wad::{Game, LevelInfo, Usage, VertexId};

use crate::{build::*, open::*};

const MIB: usize = 1 << 20;

#[track_caller]
fn assert_refused(bytes: Vec<u8>, cause: &str) {
    let message = refusal(bytes);
    assert!(message.starts_with("test.wad") && message.contains(cause), "{message}");
}

fn numbered(count: usize, lump: impl Fn(usize) -> (String, Vec<u8>)) -> Lumps {
    (0..count).map(lump).collect()
}

/// Rewrites the unpacked size that the directory of a zip gives for each member.
fn claiming(size: usize, mut zip: Vec<u8>) -> Vec<u8> {
    let entries: Vec<_> = (0..zip.len()).filter(|at| zip[*at..].starts_with(b"PK\x01\x02")).collect();
    for entry in entries {
        zip[entry + 24..entry + 28].copy_from_slice(&longs(&[size]));
    }
    zip
}

fn overlapping(copies: usize) -> Vec<u8> {
    raw_wad(&[b' '; 65536], &vec![(12, 65536, "SOC_A"); copies])
}

#[test]
fn a_zip_bomb_is_refused_by_its_directory() {
    assert_refused(
        claiming(4000 * MIB, zip(lumps!["a" => "x"])),
        "unpacks to 4000 MiB, and the limit for a file of its size is 16 MiB",
    );
    assert_refused(claiming(MIB, zip(numbered(17, |index| (format!("Lua/{index}"), vec![0])))), "unpacks to 17 MiB");
}

#[test]
fn a_member_gets_no_more_than_the_size_that_it_states() {
    let textures = textures([claiming(4096, zip(lumps!["flats/a" => vec![0; MIB]]))]);
    assert_eq!(ink(&textures, Usage::Flat, "A"), None);
    assert_problems(&textures.problems(), &["picture A cannot be shown"]);
}

#[test]
fn lumps_may_share_bytes_but_not_without_end() {
    assert_refused(overlapping(256), "there is no map in it");
    assert_refused(overlapping(257), "unpacks to 17 MiB");
    assert_refused(zip(lumps!["a.wad" => overlapping(160), "b.wad" => overlapping(160)]), "unpacks to 20 MiB");
}

#[test]
fn counts_in_archives_are_limited() {
    assert_refused(raw_wad(b"", &vec![(0, 0, "A"); 500_001]), "500001 lumps, and the limit is 500000");
    assert_refused(
        wad((0..2001).flat_map(|index| udmf(&format!("M{index}"), "")).collect()),
        "maps than the limit of 2000",
    );
    assert_refused(zip(numbered(257, |index| (format!("{index}.wad"), wad(Vec::new())))), "limit of 256 files");
}

#[test]
fn counts_in_maps_are_limited() {
    assert_refused(
        wad(binary_map("A", lumps!["VERTEXES" => vec![0; 4 * 1_000_001]])),
        "more VERTEXES than the limit of 1000000",
    );
    assert_refused(wad(udmf("A", &"sector{}".repeat(500_001))), "more sectors than the limit of 500000");
    let fields: String = (0..129).map(|index| format!("f{index} = 1;")).collect();
    let map = textmap(&format!("vertex {{ {fields} x = 5; }}"));
    assert_eq!((map.vertices[VertexId(0)].fields.iter().count(), map.vertices[VertexId(0)].position.x), (128, 5.0));
    assert_problems(&map.problems, &["f128 = 1 is ignored"]);
}

#[test]
fn floods_of_mistakes_are_counted_and_not_listed() {
    let map = textmap(&("@\n".repeat(1_000_000) + "thing { x = 1; }"));
    assert_eq!(
        (map.things.len(), map.problems.len(), &*map.problems[100].message),
        (1, 101, "TEXTMAP has 999900 more mistakes")
    );
    let map = textmap(&"linedef {}".repeat(10_005));
    assert_eq!((map.problems.len(), &*map.problems[10_000].message), (10_001, "the map has 5 more bad references"));
    assert_eq!(textures([wad(lumps!["TEXTURES" => "Texture A x\n".repeat(1000)])]).problems().len(), 100);
}

#[test]
fn a_picture_is_refused_by_its_header() {
    let empty: &[(u8, &[u8])] = &[];
    let textures = textures([zip(lumps![
        "textures/tall" => posts(65535, [0, 0], &[empty]),
        "textures/vast" => posts(8192, [0, 0], &[empty; 4097]),
        "textures/wide" => png([8193, 1], [0; 4]),
        "TEXTURES" => "Texture HUGE, 1e30, 4294967297 {} Texture NONE, -5, 0 {}",
    ])]);
    assert!(["TALL", "VAST", "WIDE", "HUGE", "NONE"].iter().all(|name| !has_wall(&textures, name)));
    let limit = "it is 4097 x 8192, and the limit is 8192 pixels a side and 32 megapixels";
    assert_problems(
        &textures.problems(),
        &["it is 1 x 65535", limit, "it is 8193 x 1", "HUGE cannot be shown: it is", "it has no pixels"],
    );
}

#[test]
fn big_textures_fill_the_budget_and_leave_room_for_small_ones() {
    let big: String = (0..1000).map(|index| format!("Texture T{index}, 8000, 4000 {{}}\n")).collect();
    let textures = textures([zip(lumps!["TEXTURES" => big, "textures/small" => patch("a")])]);
    assert_eq!((0..1000).filter(|index| has_wall(&textures, &format!("T{index}"))).count(), 4);
    assert_eq!(drawing(&textures, "SMALL"), "a");
    assert!(textures.problems().iter().all(|problem| problem.message.ends_with("the limit of 128 megapixels")));
}

/// Textures `L0_0` and so on, each built from every texture of the next level. The last level is built from `leaf`.
fn pyramid(levels: usize, width: usize, leaf: &str) -> Vec<u8> {
    let texture = |level: usize, index| {
        let name = |index| if level + 1 == levels { leaf.into() } else { format!("L{}_{index}", level + 1) };
        let patches: String = (0..width).map(|index| format!("Patch {}, 0, 0 ", name(index))).collect();
        format!("Texture L{level}_{index}, 1, 1 {{ {patches}}}\n")
    };
    let text: String = (0..levels).flat_map(|level| (0..width).map(move |index| texture(level, index))).collect();
    zip(lumps!["TEXTURES" => text, "patches/p" => patch("a")])
}

#[test]
fn textures_nest_eight_deep() {
    assert_eq!(drawing(&textures([pyramid(8, 1, "P")]), "L0_0"), "a");
    let textures = textures([pyramid(9, 1, "P")]);
    assert!(!has_wall(&textures, "L0_0"));
    assert_problems(&textures.problems(), &["nested past the limit of 8"]);
}

#[test]
fn textures_that_multiply_each_other_end_even_when_all_are_broken() {
    for leaf in ["P", "ABSENT"] {
        let textures = textures([pyramid(8, 30, leaf)]);
        assert!(!has_wall(&textures, "L0_0"));
        assert!(said(&textures.problems()).iter().any(|problem| problem.contains("limit of 512 megapixels")));
    }
}

#[test]
fn definitions_are_limited_in_size_and_number() {
    let many: String = (0..=100_000).map(|index| format!("Flat T{index},1,1\n")).collect();
    let textures = textures([wad(lumps!["TEXTURES" => many, "ANIMDEFS" => vec![b' '; 9 * MIB]])]);
    assert_eq!(["T99999", "T100000"].map(|name| has_wall(&textures, name)), [true, false]);
    assert_problems(
        &textures.problems(),
        &["limit of 100000 textures", "ANIMDEFS cannot be read: it holds 9 MiB, and the limit is 8"],
    );
}

#[test]
fn a_title_is_cut() {
    let stack = stack([wad([udmf("A", ""), lumps!["MAPINFO" => format!("map A \"{}\"", "é".repeat(999))]].concat())]);
    let map = stack.read_map(&stack.choose_map(None).unwrap(), Some(Game::Doom)).unwrap();
    assert_eq!(LevelInfo::read(&stack, &map).title, Some("é".repeat(200)));
}
