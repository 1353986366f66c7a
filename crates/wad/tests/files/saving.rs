//! Copies with changed fields. Each is compared with a file that is built here with the new value in it.

use wadscope_wad::{Assignment, Map};

use crate::{build::*, open::*};

fn edited(mut map: Map, assignments: &[&str]) -> Result<Map, String> {
    assignments.iter().try_for_each(|text| text.parse::<Assignment>()?.apply(&mut map))?;
    Ok(map)
}

fn saved(file: Vec<u8>, map: &str, assignments: &[&str]) -> Result<Vec<u8>, String> {
    let stack = stack([file]);
    let entry = stack.choose_map(Some(map)).unwrap();
    let map = edited(stack.read_map(&entry, None).unwrap(), assignments)?;
    stack.copy_with_changes(&entry, &map).map_err(|error| error.to_string())
}

fn textmap_wad(text: impl Into<Vec<u8>>) -> Vec<u8> {
    wad(
        lumps!["BEFORE" => "1", "MAP01" => "", "TEXTMAP" => text.into(), "ZNODES" => "XGLN", "ENDMAP" => "", "AFTER" => "2"],
    )
}

fn sector(floor: i32, flat: &str) -> Vec<u8> {
    [shorts(&[floor, 128]), names(&[flat, "CEIL"]), shorts(&[160, 0, 0])].concat()
}

#[test]
fn a_field_is_replaced_added_or_removed_in_the_style_of_its_block() {
    let floor = "sector:0:heightfloor=56";
    let untag = "line:0:id=0";
    for (before, assignment, after) in [
        ("sector { HeightFloor /* a */ = 0x30 ; } // b", floor, "sector { HeightFloor /* a */ = 56 ; } // b"),
        ("sector{heightfloor=1;heightfloor=2;}", floor, "sector{heightfloor=1;heightfloor=56;}"),
        ("sector { id = 1; }", floor, "sector { id = 1; heightfloor = 56; }"),
        ("sector{id=1}", floor, "sector{id=1;heightfloor=56;}"),
        ("sector { id = 1;", floor, "sector { heightfloor = 56; id = 1;"),
        (
            "sector\r\n{\r\n\tid = 1; // }\r\n}\r\n",
            floor,
            "sector\r\n{\r\n\tid = 1; // }\r\n\theightfloor = 56;\r\n}\r\n",
        ),
        (
            "\u{feff}// sector { é }\nodd { heightfloor = 1; } sector { c = \"}\"; heightfloor = 1; }",
            floor,
            "\u{feff}// sector { é }\nodd { heightfloor = 1; } sector { c = \"}\"; heightfloor = 56; }",
        ),
        ("linedef\n{\n  id = 4;\n  v1 = 0;\n}", untag, "linedef\n{\n  v1 = 0;\n}"),
        ("linedef { id = 3; v1 = 0; id = 4; }", untag, "linedef { v1 = 0; }"),
        ("thing { ambush = true; }", "thing:0:ambush=false", "thing { ambush = false; }"),
        ("thing { }", "thing:0:alpha=1e-7", "thing { alpha = 0.0000001; }"),
        ("thing { }", r#"thing:0:comment=a"; x = 9; \"#, r#"thing { comment = "a\"; x = 9; \\"; }"#),
        ("sidedef { }", "SIDE:0:TextureTop=128", r#"sidedef { texturetop = "128"; }"#),
    ] {
        let copy = saved(textmap_wad(before), "MAP01", &[assignment]).unwrap();
        assert!(copy == textmap_wad(after), "{before:?} became {:?}", String::from_utf8_lossy(&copy));
    }
}

#[test]
fn text_that_is_not_utf_8_is_kept() {
    let file =
        |height: &[u8]| textmap_wad([b"// \xe9\xe8\nsector { c = \"\xfc\"; heightfloor = ", height, b"; }"].concat());
    assert!(saved(file(b"8"), "MAP01", &["sector:0:heightfloor=-16"]).unwrap() == file(b"-16"));
}

#[test]
fn a_binary_field_changes_only_its_own_bytes() {
    let file = |floor, line_flags, thing_flags| {
        wad(binary_map(
            "MAP01",
            lumps![
                "SECTORS" => [sector(0, "flat\0odd"), sector(floor, "flat\0odd"), vec![7]].concat(),
                "LINEDEFS" => shorts(&[0, 0, line_flags, 0, 0, -1, -1]),
                "THINGS" => shorts(&[0, 0, 0, 3001, thing_flags]),
            ],
        ))
    };
    let assignments =
        ["sector:1:heightfloor=-8", "line:0:secret=true", "line:0:blocking=false", "thing:0:single=false"];
    assert!(saved(file(48, 0x8001, 7), "MAP01", &assignments).unwrap() == file(-8, 0x8020, 0x17));
}

#[test]
fn a_hexen_line_has_one_activation() {
    let file = |flags, arg| {
        let line = [shorts(&[0, 0, flags]), vec![12, 0, 0, arg, 0, 0], shorts(&[-1, -1])].concat();
        wad(binary_map("MAP01", lumps!["LINEDEFS" => line, "BEHAVIOR" => "ACS"]))
    };
    assert!(
        saved(file(0x400, 0), "MAP01", &["line:0:playerpush=true", "line:0:arg2=255"]).unwrap() == file(0x1000, 255)
    );
    assert!(saved(file(0, 0), "MAP01", &["line:0:arg2=256"]).unwrap_err().contains("arg2 = 256 of line 0"));
}

#[test]
fn what_cannot_be_held_is_refused_by_name() {
    let file = || wad(binary_map("MAP01", lumps!["SECTORS" => sector(0, "FLAT"), "THINGS" => shorts(&[0; 5])]));
    for (assignment, why) in [
        ("sector:0:heightfloor=32768", "heightfloor = 32768 of sector 0 cannot be saved"),
        ("sector:0:heightfloor=0.5", "whole numbers from -32768 to 32767"),
        ("sector:0:id=65536", "from 0 to 65535"),
        ("sector:0:texturefloor=NINECHARS", "up to eight"),
        (
            "sector:0:lightcolor=255",
            "lightcolor = 255 of sector 0 cannot be saved: Doom's map format has no such field",
        ),
        ("thing:0:height=8", "no such field"),
        ("thing:0:flags=8", "would not read back"),
        ("sector:0:lightlevel=1.5", "the nearest it can be is 1"),
        ("sector:0:lightlevel=dim", "expected a whole number"),
        ("sector:1:lightlevel=1", "MAP01 has no sector 1; it has 1"),
        ("vertex:0:x=1", "KIND should be"),
        ("sector:0:a;b=1", "FIELD should be"),
        ("sector:0:=1", "FIELD should be"),
    ] {
        let refusal = saved(file(), "MAP01", &[assignment]).unwrap_err();
        assert!(refusal.contains(why), "{assignment}: {refusal}");
    }
}

#[test]
fn a_lump_that_another_map_shares_stays_for_that_map() {
    let tables =
        |marker| [(0, 0, marker), (0, 0, "LINEDEFS"), (0, 0, "SIDEDEFS"), (0, 0, "VERTEXES"), (12, 26, "SECTORS")];
    let packed = raw_wad(&sector(48, "FLAT"), &[tables("MAP01"), tables("MAP02")].concat());
    let copy = stack([saved(packed, "MAP02", &["sector:0:heightfloor=56"]).unwrap()]);
    let floor =
        |entry| copy.read_map(entry, None).unwrap().sectors.first().unwrap().height(wadscope_wad::PlaneKind::Floor);
    assert_eq!(copy.maps().iter().map(floor).collect::<Vec<_>>(), [48.0, 56.0]);
}

#[test]
fn a_pk3_keeps_its_other_members_and_their_order() {
    for path in ["maps/MAP01.wad", "wrapped/maps/map01.WAD", "level.wad"] {
        let folder = path.strip_suffix("maps/map01.WAD").unwrap_or_default();
        let file = |text: &str| {
            zip(lumps![format!("{folder}z.txt") => "z", path => textmap_wad(text), format!("{folder}a.txt") => "a"])
        };
        let before = file("sector { heightfloor = 8; }");
        assert!(saved(before.clone(), "MAP01", &[]).unwrap() == before, "{path}");
        assert!(
            saved(before, "MAP01", &["sector:0:heightfloor=128"]).unwrap() == file("sector { heightfloor = 128; }"),
            "{path}"
        );
    }
}
