use wadscope_script::LogLevel;
use wadscope_sketch::AcsFormat;

use super::rig::{Rig, map_with};

const SUM: &str = r#"script 1 open
    again:; incscriptvar 0; pushscriptvar 0; addscriptvar 1; pushscriptvar 0; push 10; lt; ifgoto again
    pushscriptvar 1; lspec1 112; lspec2direct 112 70000 0; special 80 2 0 9
    beginprint; do printstring "Done"; endprint
    script 2 closed 1; pushscriptvar 0; lspec1 112"#;

fn library(name: &str, source: &str) -> [(String, Vec<u8>); 3] {
    [("A_START".into(), Vec::new()), (name.into(), AcsFormat::Compact.assemble(source)), ("A_END".into(), Vec::new())]
}

fn open_with(behavior: Vec<u8>, lumps: &[(String, Vec<u8>)]) -> Rig {
    let lumps: Vec<_> = lumps.iter().map(|(name, bytes)| (name.as_str(), bytes.clone())).collect();
    Rig::of(map_with(behavior, &lumps).acs.unwrap())
}

#[test]
fn the_three_formats_give_the_same_program() {
    for format in AcsFormat::ALL {
        let mut rig = open_with(format.assemble(SUM), &[]);
        assert_eq!(rig.after(0), [55, 70000, 9], "{format:?}");
        assert_eq!(rig.log(LogLevel::Print), ["Done"], "{format:?}");
    }
}

#[test]
fn operands_of_one_byte_are_unsigned_in_both_of_zdooms_formats() {
    let source = "script 1 open; pushbyte 200; lspec1 112; push2bytes 255 1; add; lspec1 112; lspec2directb 112 130 0
        builtin 48 16; lspec1 112";
    for format in [AcsFormat::Enhanced, AcsFormat::Compact] {
        assert_eq!(open_with(format.assemble(source), &[]).after(0), [200, 256, 130, 4]);
    }
}

#[test]
fn a_library_shares_its_functions_variables_arrays_and_strings() {
    let tools = r#"variable 4 count 10; array 7 table 1 2 3
        function name 0; incmapvar 4; do tagstring "Tools"; returnval"#;
    let map = r#"library TOOLS; importfunction NAME; importvariable 0 count; importarray 1 table
        script 1 open; beginprint; do printstring "Map+"; call 0; printstring; endprint
        pushmapvar 0; lspec1 112; push 2; pushmaparray 1; lspec1 112"#;
    let mut rig = open_with(AcsFormat::Enhanced.assemble(map), &library("TOOLS", tools));
    assert_eq!(rig.after(0), [11, 3]);
    assert_eq!(rig.log(LogLevel::Print), ["Map+Tools"]);
}

#[test]
fn loadacs_adds_libraries_that_may_import_each_other() {
    let first = library("FIRST", "library SECOND; script 1 open; special 112 1");
    let second = library("SECOND", "library FIRST; script 2 open; special 112 2");
    let list = [("LOADACS".into(), b"\xef\xbb\xbf// for every map\r\nfirst\r\nabsent\r\n".into())];
    let mut rig = open_with(Vec::new(), &[&first[..], &second, &list].concat());
    assert_eq!(rig.after(0), [2, 1]);
    assert_eq!(rig.log(LogLevel::Warning), ["ACS: the library ABSENT is not in the files"]);
}

#[test]
fn a_map_with_unreadable_scripts_opens_and_names_the_cause() {
    let whole = AcsFormat::Hexen.assemble(SUM);
    let huge = AcsFormat::Compact.assemble("script 1 open; sized 2000000000");
    let source = b"script 1 OPEN { Print(s:\"not compiled\"); }".to_vec();
    for (lump, cause) in [(whole[..60].into(), "cut short"), (source, "not compiled ACS"), (huge, "elements")] {
        let map = map_with(lump, &[]);
        assert!(map.acs.is_none());
        assert!(map.problems.iter().any(|problem| problem.message.contains(cause)), "{:?}", map.problems);
    }
}

#[test]
fn no_damage_makes_reading_or_running_fail() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut programs = 0;
    for format in AcsFormat::ALL {
        for _ in 0..100 {
            let mut lump = format.assemble(SUM);
            for _ in 0..3 {
                let at = random.usize(4..lump.len());
                lump[at] = random.u8(..);
            }
            let Some(program) = map_with(lump, &[]).acs else { continue };
            wadscope_wad::acs::Survey::new(&program).of_events();
            Rig::of(program).after(2);
            programs += 1;
        }
    }
    assert!(programs > 100, "{programs}");
}

#[test]
fn a_librarys_string_variables_name_its_own_strings() {
    let words = r#"variable 0 word "Variable"; array 1 words "Element"; strings 0; stringarrays 1"#;
    let map = r#"library WORDS; importvariable 0 word; importarray 1 words
        script 1 open; beginprint; do printstring "Map"; pushmapvar 0; printstring
        push 0; pushmaparray 1; printstring; endprint"#;
    let mut rig = open_with(AcsFormat::Enhanced.assemble(map), &library("WORDS", words));
    assert_eq!(rig.log(LogLevel::Print), ["MapVariableElement"]);
}
