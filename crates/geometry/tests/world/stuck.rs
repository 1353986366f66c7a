//! Monsters and starts that cannot move.

use wadscope_wad::SectorId;

use crate::rig::*;

/// Its radius is 20, and its height 56.
const IMP: i32 = 3001;
const BARREL: i32 = 2035;
const OPEN: [i32; 2] = [0, 128];

fn is_stuck(things: &[(i32, [i32; 2], &str)]) -> bool {
    let mut sketch = row("doom", &[OPEN, OPEN]);
    things.iter().for_each(|(kind, at, fields)| sketch.thing(*kind, *at, fields));
    warnings(&sketch) == ["thing-stuck"]
}

#[test]
fn a_monster_is_stuck_in_a_wall_that_one_step_does_not_clear() {
    assert_eq!([236, 240, 244, 250].map(|x| is_stuck(&[(IMP, [x, 64], ALWAYS)])), [false, false, true, true]);
}

#[test]
fn things_are_stuck_in_each_other_only_in_a_game_that_has_both() {
    assert!(is_stuck(&[(IMP, [180, 64], ALWAYS), (BARREL, [190, 64], ALWAYS)]));
    assert!(!is_stuck(&[(IMP, [180, 64], ALWAYS), (BARREL, [210, 64], ALWAYS)]));
    let easy = "skill1 = true; single = true;";
    let hard = "skill4 = true; single = true;";
    assert!(!is_stuck(&[(IMP, [180, 64], easy), (IMP, [190, 64], hard)]));
}

#[test]
fn a_start_can_be_stuck_but_a_voodoo_doll_cannot() {
    assert!(is_stuck(&[(1, [250, 64], "")]));
    assert!(!is_stuck(&[(1, [250, 64], ""), (1, [64, 64], "")]));
}

#[test]
fn a_monster_needs_headroom_at_some_position_of_its_sector() {
    let mut sketch = row("doom", &[OPEN, [0, 48]]);
    sketch.thing(IMP, middle_of(1), ALWAYS);
    assert_eq!(warnings(&sketch), ["thing-stuck"]);
    sketch.sector(SectorId(1), "id = 1;");
    sketch.line(west_of(0), "special = 103; id = 1;");
    assert_eq!(warnings(&sketch), [""; 0]);
}

#[test]
fn a_monster_that_can_walk_free_is_not_stuck() {
    // A demon's radius is 30, and its step 10.
    const DEMON: i32 = 3002;
    assert_eq!([235, 237].map(|x| is_stuck(&[(DEMON, [x, 64], ALWAYS)])), [false, true]);
    let pair_is_stuck = |apart: i32| is_stuck(&[(IMP, [160, 64], ALWAYS), (IMP, [160 + apart, 64], ALWAYS)]);
    assert_eq!([32, 31].map(pair_is_stuck), [false, true]);
    // The first has its back to the wall, and the second steps away.
    assert!(!is_stuck(&[(IMP, [236, 64], ALWAYS), (IMP, [202, 64], ALWAYS)]));
}
