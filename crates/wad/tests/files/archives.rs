use std::{
    fs,
    io::Write,
    path::Path,
    time::{Duration, SystemTime},
};

use wadscope_wad::{Archive, Game, Name, Stack, Textures, Usage, write_wad};
use zip::CompressionMethod;

use crate::{build::*, open::*};

/// A map that can be told by its number of things.
fn marked(name: &str, things: usize) -> Lumps {
    udmf(name, &"thing {}".repeat(things))
}

fn mark(stack: &Stack, name: Option<&str>) -> usize {
    stack.read_map(&stack.choose_map(name).unwrap(), None).unwrap().things.len()
}

fn unpack(members: &Lumps, folder: &Path) {
    for (path, bytes) in members {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), bytes).unwrap();
    }
}

#[test]
fn a_written_wad_is_header_lumps_and_directory() {
    let expected = b"PWAD\x02\0\0\0\x0f\0\0\0abc\x0c\0\0\0\x03\0\0\0ONE\0\0\0\0\0\x0f\0\0\0\0\0\0\0LONGNAME";
    assert_eq!(write_wad(&[("ONE", "abc"), ("LONGNAMES", "")]), expected);
}

#[test]
fn a_later_map_replaces_one_of_its_name_and_keeps_its_place() {
    let first = wad([marked("MAP02", 1), marked("MAP01", 2)].concat());
    let stack = stack([first, wad([marked("MAP03", 3), marked("map02", 4)].concat()), wad(lumps!["DEHACKED" => "x"])]);
    assert_eq!(map_names(&stack), ["MAP02", "MAP01", "MAP03"]);
    assert_eq!(stack.read_map(&stack.maps()[0], None).unwrap().things.len(), 4);
    assert_eq!([Some("Map01"), Some("MAP02"), None].map(|name| mark(&stack, name)), [2, 4, 3]);
}

#[test]
fn the_base_games_maps_are_not_listed_but_can_be_named() {
    let base = Archive::from_bytes("base.wad", wad([marked("MAP01", 1), marked("MAP02", 2)].concat())).unwrap();
    let stack = stack([wad(marked("MAP02", 3))]).with_base(base);
    assert_eq!(map_names(&stack), ["MAP02"]);
    assert_eq!([None, Some("MAP01")].map(|name| mark(&stack, name)), [3, 1]);
}

#[test]
fn names_end_at_their_first_nul_and_empty_lumps_may_point_anywhere() {
    let entries = [(0xDEAD_BEEF, 0, "e1m1\0xyz"), (12, 8, "TEXTMAP "), (0xFFFF_FFFF, 0, "ENDMAP")];
    assert_eq!(mark(&stack([raw_wad(b"thing {}", &entries)]), Some("E1M1")), 1);
}

#[test]
fn a_project_reads_the_same_zipped_wrapped_and_unpacked() {
    let project = lumps![
        "MAPS/Act 1/map01.WAD" => wad(marked("OTHER", 5)),
        "MAPS/--- divider ---.wad" => "",
        "Lua/a.lua" => "\u{feff}print(1)",
        "PLAYPAL.lmp" => palette(),
        "flats/Deep/er and/deeper/grass.raw" => flat(7),
        "flats/.hidden" => "x",
        "__MACOSX/flats/._grass.raw" => "x",
    ];
    let wrapped =
        |prefix: &str| project.iter().map(|(path, bytes)| (format!("{prefix}{path}"), bytes.clone())).collect();
    let backslashed = project.iter().map(|(path, bytes)| (path.replace('/', "\\"), bytes.clone())).collect();
    let folder = tempfile::tempdir().unwrap();
    unpack(&project, folder.path());

    let zips = [
        zip_by(CompressionMethod::Stored, project.clone()),
        zip(wrapped("My Mod/src/")),
        zip(wrapped("./")),
        zip(backslashed),
    ];
    for stack in zips.map(|bytes| stack([bytes])).into_iter().chain([Stack::new(Archive::open(folder.path()).unwrap())])
    {
        assert_eq!((map_names(&stack), mark(&stack, None)), (vec!["MAP01".into()], 5));
        assert_eq!(stack.read_map(&stack.maps()[0], None).unwrap().things.len(), 5);
        assert_eq!(ink(&Textures::new(&stack, Game::Doom), Usage::Flat, "GRASS"), Some(7));
        let scripts: Vec<_> = stack.scripts().concat().into_iter().map(|file| (file.path, file.source)).collect();
        assert_eq!(scripts, lumps!["Lua/a.lua" => "print(1)"]);
        assert_problems(stack.problems(), &[]);
    }
}

#[test]
fn a_wad_at_the_top_of_a_zip_loads_after_it() {
    let inner = wad([marked("MAP07", 2), between("F", lumps!["GRASS" => flat(2)])].concat());
    let file = zip(lumps!["Level.WAD" => inner, "flats/grass" => flat(1), "level.txt" => "Read me"]);
    assert_eq!(mark(&stack([file.clone()]), Some("MAP07")), 2);
    assert_eq!(ink(&textures([file]), Usage::Flat, "GRASS"), Some(2));
}

#[test]
fn a_wad_under_maps_without_a_map_does_not_hide_the_others() {
    let stack = stack([zip(lumps![
        "maps/a.wad" => wad(lumps!["MUSIC" => "x"]),
        "maps/b.wad" => "not a WAD",
        "maps/c.wad" => wad(marked("MAP01", 1)),
    ])]);
    assert_eq!((map_names(&stack), mark(&stack, None)), (vec!["C".into()], 1));
    let refusal = |name| stack.choose_map(Some(name)).err().unwrap().to_string();
    assert_eq!(refusal("a"), "test.wad: maps/a.wad: there is no map in it");
    assert_eq!(refusal("b"), "test.wad: maps/b.wad: not a WAD, PK3, PK7 or ZIP file");
}

#[test]
fn scripts_are_told_by_name_in_a_wad_and_by_place_in_a_pk3() {
    let pk3 = zip(lumps!["Lua/z.lua" => "", "INIT.lua" => "", "other/b.lua" => "", "lua/sub/a" => ""]);
    let stack = stack([wad(lumps!["LUA_B" => "", "LUAX" => "", "lua_a" => ""]), pk3]);
    let paths: Vec<Vec<_>> =
        stack.scripts().into_iter().map(|files| files.into_iter().map(|file| file.path).collect()).collect();
    assert_eq!(paths, [vec!["LUA_B", "LUA_A"], vec!["Lua/z.lua", "INIT.lua", "lua/sub/a"]]);
}

#[test]
fn no_name_in_a_zip_reaches_outside_it() {
    let folder = tempfile::tempdir().unwrap();
    let members = lumps!["../outside.lua" => "packed", "Lua/../../outside.lua" => "packed", "Lua/inside.lua" => "kept"];
    unpack(&lumps!["outside.lua" => "on disk", "mod/test.pk3" => zip(members)], folder.path());
    let stack = Stack::new(Archive::open(&folder.path().join("mod/test.pk3")).unwrap());
    assert_eq!(stack.scripts().concat().into_iter().map(|file| file.source).collect::<Vec<_>>(), [b"kept"]);
    assert_eq!(fs::read(folder.path().join("outside.lua")).unwrap(), b"on disk");
}

#[cfg(unix)]
#[test]
fn links_that_loop_or_dangle_cost_only_themselves() {
    let folder = tempfile::tempdir().unwrap();
    unpack(&lumps!["maps/MAP01.wad" => wad(marked("MAP01", 1))], folder.path());
    for (link, target) in [("maps/up", ".."), ("maps/here", "."), ("self", "self"), ("gone.wad", "nowhere")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    std::os::unix::fs::symlink("MAP01.wad", folder.path().join("maps/MAP02.wad")).unwrap();
    assert_eq!(map_names(&Stack::new(Archive::open(folder.path()).unwrap())), ["MAP01", "MAP02"]);
}

#[cfg(unix)]
#[test]
fn a_folder_is_read_once_for_each_namespace_however_many_links_lead_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let link = |target: String, link: String| std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    unpack(&lumps!["PLAYPAL" => palette(), "art/grass" => flat(7)], folder.path());
    link("art".into(), "flats".into());
    link("art".into(), "textures".into());
    for from in 0..12 {
        unpack(&lumps![format!("Lua/{from:02}/a.lua") => ""], folder.path());
        (0..12).for_each(|to| link(format!("../{to:02}"), format!("Lua/{from:02}/{to:02}")));
    }
    let stack = Stack::new(Archive::open(folder.path()).unwrap());
    let scripts: Vec<_> = stack.scripts().concat().into_iter().map(|file| file.path).collect();
    assert_eq!(scripts, (0..12).map(|index| format!("Lua/{index:02}/a.lua")).collect::<Vec<_>>());
    let textures = Textures::new(&stack, Game::Doom);
    assert_eq!(["flats/grass", "textures/grass"].map(|path| ink(&textures, Usage::Flat, path)), [Some(7); 2]);
}

/// A WAD, a ZIP and a folder, with the flats A and B in two inks.
fn one_project_of_each_kind([a, b]: [u8; 2]) -> Lumps {
    lumps![
        "one.wad" => wad([lumps!["PLAYPAL" => palette()], between("F", lumps!["A" => flat(a), "B" => flat(b)])].concat()),
        "two.pk3" => zip(lumps!["PLAYPAL" => palette(), "flats/A" => flat(a), "flats/B" => flat(b)]),
        "three/PLAYPAL" => palette(),
        "three/flats/A" => flat(a),
        "three/flats/B" => flat(b),
    ]
}

fn open_each_kind(folder: &Path) -> [Textures; 3] {
    let open = |name| Textures::new(&Stack::new(Archive::open(&folder.join(name)).unwrap()), Game::Doom);
    ["one.wad", "two.pk3", "three"].map(open)
}

#[cfg(any(target_os = "linux", windows))]
#[test]
fn no_file_stays_open_between_reads() {
    #[cfg(target_os = "linux")]
    fn is_open(path: &Path) -> bool {
        let path = path.canonicalize().unwrap();
        fs::read_dir("/proc/self/fd").unwrap().flatten().any(|fd| fd.path().read_link().is_ok_and(|file| file == path))
    }
    #[cfg(windows)]
    fn is_open(path: &Path) -> bool {
        use std::os::windows::fs::OpenOptionsExt;
        fs::File::options().write(true).share_mode(0).open(path).is_err()
    }

    let folder = tempfile::tempdir().unwrap();
    let files = one_project_of_each_kind([1, 2]);
    unpack(&files, folder.path());
    let opened = open_each_kind(folder.path());
    assert!(opened.iter().all(|textures| ink(textures, Usage::Flat, "A") == Some(1)));
    for (path, _) in files {
        assert!(!is_open(&folder.path().join(&path)), "{path}");
    }
}

#[test]
fn a_file_that_has_changed_is_not_read_by_its_old_directory() {
    let folder = tempfile::tempdir().unwrap();
    unpack(&one_project_of_each_kind([1, 2]), folder.path());
    let opened = open_each_kind(folder.path());
    assert!(opened.iter().all(|textures| ink(textures, Usage::Flat, "A") == Some(1)));

    for (path, bytes) in one_project_of_each_kind([3, 4]) {
        let mut file = fs::File::create(folder.path().join(path)).unwrap();
        file.write_all(&bytes).unwrap();
        file.set_modified(SystemTime::now() + Duration::from_secs(10)).unwrap();
    }
    for textures in opened {
        assert_eq!(["A", "B"].map(|name| ink(&textures, Usage::Flat, name)), [Some(1), None]);
        assert_problems(&textures.problems(), &["the file has changed since it was opened"]);
    }
    assert!(open_each_kind(folder.path()).iter().all(|textures| ink(textures, Usage::Flat, "B") == Some(4)));
}

#[test]
fn the_maps_of_a_stack_share_its_definitions_but_not_their_problems() {
    let folder = tempfile::tempdir().unwrap();
    unpack(&lumps!["TEXTURES" => "Texture LOST, 8, 8 { Patch NONE, 0, 0 }"], folder.path());
    let stack = Stack::new(Archive::open(folder.path()).unwrap());
    let first = Textures::new(&stack, Game::Doom);
    assert!(!has_wall(&first, "LOST"));
    assert_problems(&first.problems(), &["picture LOST cannot be shown"]);

    fs::remove_file(folder.path().join("TEXTURES")).unwrap();
    let second = Textures::new(&stack.with_base(Vec::new()), Game::Doom);
    assert!(second.id(Usage::Wall, &Name::new("LOST")).is_some());
    assert_problems(&second.problems(), &[]);
}
