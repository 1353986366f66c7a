//! Keys, teleporters and exits.

use wadscope_sketch::Sketch;
use wadscope_wad::Severity;

use crate::rig::*;

const OPEN: [i32; 2] = [0, 128];
const SHUT: [i32; 2] = [0, 0];
const BLUE_CARD: i32 = 5;
const BLUE_SKULL: i32 = 40;
const RED_CARD: i32 = 13;
const NONE: [&str; 0] = [];

/// Rooms 0, 2 and 4, with a door between each two. Each key is a type and a room.
fn doors(namespace: &str, specials: [&str; 2], keys: &[(i32, i32)]) -> Sketch {
    let mut sketch = row(namespace, &[OPEN, SHUT, OPEN, SHUT, OPEN]);
    sketch.line(west_of(1), specials[0]);
    sketch.line(west_of(3), specials[1]);
    keys.iter().for_each(|(key, room)| sketch.thing(*key, middle_of(*room), ALWAYS));
    sketch
}

const BLUE_THEN_RED: [&str; 2] = ["special = 26;", "special = 28;"];

#[test]
fn each_key_must_lie_before_its_lock() {
    assert_eq!(warnings(&doors("doom", BLUE_THEN_RED, &[(BLUE_SKULL, 0), (RED_CARD, 2)])), NONE);
    assert_eq!(warnings(&doors("doom", BLUE_THEN_RED, &[(BLUE_CARD, 0)])), ["key-missing"]);
    assert_eq!(warnings(&doors("doom", BLUE_THEN_RED, &[(BLUE_CARD, 0), (RED_CARD, 4)])), ["key-unreachable"]);
    assert_eq!(warnings(&doors("doom", BLUE_THEN_RED, &[(BLUE_CARD, 4), (RED_CARD, 0)])), ["key-unreachable"]);
}

#[test]
fn a_key_that_some_skills_lack_is_missing_on_those() {
    let mut sketch = doors("doom", ["special = 26;", "special = 1;"], &[]);
    sketch.thing(BLUE_CARD, middle_of(0), "skill3 = true; skill4 = true; skill5 = true; single = true;");
    assert!(problem(&sketch, "key-missing").message.ends_with("on skills 1, 2"));
}

#[test]
fn boom_and_zdoom_tell_cards_from_skulls() {
    // A generalised locked door starts at 0x3800. It is pushed (7), and wants the blue card (2 << 6).
    let generalised = format!("special = {};", 0x3800 | 7 | 2 << 6);
    for (namespace, lock) in [
        ("doom", generalised.as_str()),
        ("zdoom", "special = 13; arg3 = 2;"),
        ("zdoom", "special = 12; locknumber = 2;"),
    ] {
        assert_eq!(warnings(&doors(namespace, [lock, ""], &[(BLUE_CARD, 0)])), NONE, "{lock}");
        assert_eq!(warnings(&doors(namespace, [lock, ""], &[(BLUE_SKULL, 0)])), ["key-missing"], "{lock}");
    }
}

#[test]
fn heretic_has_keys_of_its_own() {
    assert_eq!(warnings(&doors("heretic", BLUE_THEN_RED, &[(79, 0), (73, 2)])), NONE);
    assert!(problem(&doors("heretic", BLUE_THEN_RED, &[(79, 0)]), "key-missing").message.contains("the green key"));
}

#[test]
fn a_teleporter_to_nowhere_matters_if_a_player_can_get_to_it() {
    for (room, severity) in [(1, Severity::Warning), (4, Severity::Note)] {
        let mut sketch = row("doom", &[OPEN, OPEN, SHUT, OPEN, OPEN]);
        sketch.sector(WEST, "id = 1;");
        sketch.line(west_of(room), "special = 97; id = 1;");
        assert_eq!(problem(&sketch, "teleport-no-destination").check.severity, severity);
        sketch.thing(14, middle_of(0), "");
        assert_eq!(codes(&world(&sketch)), NONE);
    }
}

#[test]
fn an_exit_has_to_be_reached() {
    let has_note = |sketch: &Sketch| {
        wadscope_geometry::problems(&world(sketch)).iter().any(|problem| problem.check.code == "no-exit")
    };
    let mut sketch = row("doom", &[OPEN, SHUT, OPEN]);
    assert!(has_note(&sketch));
    let exit = sketch.line(west_of(3), "special = 11;");
    assert_eq!(problem(&sketch, "no-exit").lines, [exit]);
    sketch.line(west_of(1), "special = 1;");
    assert!(!has_note(&sketch));
}
