//! Titles that are looked up by a key.

use wadscope_wad::{Archive, LevelInfo};

use crate::{build::*, open::*};

fn title(map: &str, texts: Lumps) -> Option<String> {
    let stack = stack([wad([udmf(map, ""), texts].concat())]);
    LevelInfo::read(&stack, &first_map(&stack)).title
}

#[test]
fn a_key_is_looked_up_in_english_however_the_lump_is_saved() {
    let language =
        "[enu default]\nOTHER = \"x\"; MILL = \"level 3: Old \"\n\"Mill\";\n[de]\nMILL = \"Alte M\u{fc}hle\";";
    for heading in ["lookup \"MILL\"", "lookup mill", "\"$MILL\""] {
        for language in spellings(language, "//").into_iter().filter(|text| !text.contains("level\t")) {
            let texts = lumps!["MAPINFO" => format!("map MAP03 {heading} {{ }}"), "LANGUAGE" => language.as_str()];
            assert_eq!(title("MAP03", texts).unwrap().to_lowercase(), "old mill", "{language:?}");
        }
    }
}

#[test]
fn a_key_without_a_text_is_the_title() {
    assert_eq!(title("MAP01", lumps!["MAPINFO" => "map MAP01 lookup \"Old Mill\" { }"]).unwrap(), "Old Mill");
}

#[test]
fn a_spreadsheet_may_quote_commas_quotes_and_line_ends() {
    let sheet =
        "default,Identifier,Remarks,de\r\n\"two\r\nlines\",OTHER\r\n\"The \"\"Mill\"\", again\",MILL,,Die M\u{fc}hle";
    let texts = lumps!["MAPINFO" => "map MAP01 lookup MILL", "LANGUAGE" => sheet];
    assert_eq!(title("MAP01", texts).unwrap(), "The \"Mill\", again");
}

#[test]
fn a_patch_retitles_dooms_own_maps_unless_it_is_the_base_games() {
    let patch =
        || lumps!["DEHACKED" => "[PARS]\nHUSTR_8 = no\n[STRINGS]\nHUSTR_7 = MAP07: Mill #2\nhustr_e2m1 = E2M1: Pond\n"];
    let titles = ["MAP07", "E2M1", "MAP08"].map(|map| title(map, patch()));
    assert_eq!(titles, [Some("Mill #2".into()), Some("Pond".into()), None]);

    let stack = stack([wad(udmf("MAP07", ""))]).with_base(Archive::from_bytes("base", wad(patch())).unwrap());
    assert_eq!(LevelInfo::read(&stack, &first_map(&stack)).title, None);
}

#[test]
fn a_title_loses_its_colours_and_keeps_its_accents_in_utf_8_and_utf_16() {
    let text = "map MAP01 \"\\c[Gold]Caf\u{e9} \\cgNoir\" { }";
    let wide = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    for bytes in [text.as_bytes().to_vec(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        assert_eq!(title("MAP01", lumps!["MAPINFO" => bytes]).unwrap(), "Caf\u{e9} Noir");
    }
}
