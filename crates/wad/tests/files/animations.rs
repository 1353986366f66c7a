use wadscope_wad::{Game, Name, Textures, Usage};

use crate::{build::*, open::*};

fn flats(names: &str) -> Lumps {
    between("F", names.split(' ').map(|name| (name.into(), flat(0))).collect())
}

fn with_animdefs(text: &str) -> Textures {
    textures([wad([
        lumps!["ANIMDEFS" => text],
        flats("A B C D E"),
        between("TX", lumps!["X" => patch("x"), "Y" => patch("y")]),
    ]
    .concat())])
}

/// What is shown in place of `name` at each of `tics`.
fn shown(textures: &Textures, name: &str, tics: impl IntoIterator<Item = u32>) -> String {
    let id = textures.id(Usage::Flat, &Name::new(name)).unwrap();
    tics.into_iter().map(|tic| textures.name(textures.frame_at(id, tic)).as_str()).collect::<Vec<_>>().join(" ")
}

/// A record of Boom's ANIMATED.
fn record(kind: u8, last: &str, first: &str, tics: usize) -> Vec<u8> {
    [vec![kind], format!("{last:\0<9}{first:\0<9}").into(), longs(&[tics])].concat()
}

#[test]
fn dooms_own_ranges_turn_every_eight_tics_from_any_frame() {
    let textures = textures([wad(flats("NUKAGE1 NUKAGE2 NUKAGE3 OTHER"))]);
    assert_eq!(shown(&textures, "NUKAGE1", [0, 7, 8, 16, 24]), "NUKAGE1 NUKAGE1 NUKAGE2 NUKAGE3 NUKAGE1");
    assert_eq!(shown(&textures, "NUKAGE3", [0, 8]), "NUKAGE3 NUKAGE1");
    assert_eq!(shown(&textures, "OTHER", [8]), "OTHER");
}

#[test]
fn each_game_has_its_own_table() {
    let second = |game| shown(&textures_for(game, [wad(flats("FLTWAWA1 FLTWAWA2 FLTWAWA3"))]), "FLTWAWA1", [8]);
    assert_eq!([Game::Heretic, Game::Doom].map(second), ["FLTWAWA2", "FLTWAWA1"]);
}

#[test]
fn a_later_file_may_replace_any_one_frame() {
    for (place, name) in [(0, "NUKAGE1"), (1, "NUKAGE2"), (2, "NUKAGE3")] {
        for kind in ["FF", "TX"] {
            let addon = wad(between(kind, lumps!["BEFORE" => flat(1), name => flat(9), "AFTER" => flat(1)]));
            let textures = textures([wad(flats("NUKAGE1 NUKAGE2 NUKAGE3")), addon]);
            let id = textures.id(Usage::Flat, &Name::new("NUKAGE1")).unwrap();
            let inks: Vec<_> =
                textures.frames(id).map(|frame| textures.get(frame).unwrap().picture.pixels()[0][0]).collect();
            assert_eq!(inks, [0, 1, 2].map(|frame| if frame == place { 9 } else { 0 }), "{name} in {kind}");
        }
    }
}

#[test]
fn animated_replaces_the_games_table_and_ends_at_255() {
    let table = [record(0, "B", "A", 2), record(1, "Y", "X", 1), vec![255; 23], record(0, "D", "C", 1)].concat();
    let walls = between("TX", lumps!["X" => patch("x"), "Y" => patch("y")]);
    let textures =
        textures([wad([lumps!["ANIMATED" => table], flats("A B C D NUKAGE1 NUKAGE2 NUKAGE3"), walls].concat())]);
    assert_eq!(["A", "X", "C"].map(|name| shown(&textures, name, 0..4)), ["A A B B", "X Y X Y", "C C C C"]);
    assert_eq!(shown(&textures, "NUKAGE1", [8]), "NUKAGE1");
}

#[test]
fn broken_ranges_stand_still() {
    let table = [
        record(0, "B", "B", 1),
        record(0, "ABSENT", "C", 1),
        record(0, "X", "C", 1),
        record(0, "E", "D", 0),
        vec![0; 5],
    ];
    let textures = textures([wad([
        lumps!["ANIMATED" => table.concat()],
        flats("A B C D E"),
        between("TX", lumps!["X" => patch("x")]),
    ]
    .concat())]);
    assert_eq!(["A", "B", "C", "D"].map(|name| shown(&textures, name, 0..2)), ["A A", "B B", "C C", "D E"]);
}

#[test]
fn frames_may_have_long_names() {
    let frame = |number| (format!("flats/waterfall{number}.raw"), flat(0));
    let textures = textures([zip([
        lumps!["animdefs.txt" => "flat waterfall1 range waterfall3 tics 1"],
        [1, 2, 3].map(frame).into(),
    ]
    .concat())]);
    assert_eq!(shown(&textures, "WATERFALL1", 0..3), "WATERFALL1 WATERFALL2 WATERFALL3");
}

#[test]
fn every_spelling_of_animdefs_reads_the_same() {
    let text = r#"Flat Optional A Range "C" Tics 1 Oscillate
warp flat D
switch X on pic Y tics 0
flat D
    pic 2 tics 2
    pic A rand 1 5
texture X allowdecals range Y tics 3"#;
    for text in [spellings(text, "//"), spellings(text, ";")].concat() {
        let textures = with_animdefs(&text);
        assert_eq!(
            ["A", "D", "X"].map(|name| shown(&textures, name, 0..6)),
            ["A B C B A B", "E E A A A E", "X X X Y Y Y"]
        );
        assert_problems(&textures.problems(), &[]);
    }
}

#[test]
fn a_mistake_in_animdefs_costs_only_its_definition() {
    for (broken, message) in [
        ("flot C range D tics 1", "`flot` is not a known keyword"),
        ("flat C rang D tics 1", "`rang` is not a known keyword"),
        ("flat C range D tics fast", "a number should come next"),
        ("flat C range D", "a number should come next"),
        ("{ flut", "`{` is not a known keyword"),
    ] {
        let textures = with_animdefs(&format!("flat A range B tics 1\n{broken}\ntexture X range Y tics 1"));
        assert_eq!(["A", "C", "X"].map(|name| shown(&textures, name, 0..2)), ["A B", "C C", "X Y"], "{broken}");
        assert_problems(&textures.problems(), &[&format!("bad-definition: ANIMDEFS line 2: {message}")]);
    }
}

#[test]
fn a_range_may_run_backward() {
    let textures = with_animdefs("flat D range B tics 1");
    assert_eq!(["D", "C", "A"].map(|name| shown(&textures, name, 0..4)), ["D C B D", "C B D C", "A A A A"]);
    let boom = crate::open::textures([wad([lumps!["ANIMATED" => record(0, "A", "C", 1)], flats("A B C")].concat())]);
    assert_eq!(shown(&boom, "C", 0..4), "C B A C");
}

#[test]
fn a_range_passes_over_definitions_of_another_kind() {
    let definitions =
        lumps!["TEXTURES" => "Flat A, 1, 1 Sprite TROOA0, 1, 1 Flat B, 1, 1", "ANIMDEFS" => "flat A range B tics 1"];
    assert_eq!(shown(&textures([wad(definitions)]), "A", 0..3), "A B A");
}
