//! Where a player can get to.

use wadscope_geometry::Reach;
use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::SectorId;

use crate::rig::*;

const OPEN: [i32; 2] = [0, 256];
const SHUT: [i32; 2] = [0, 0];

/// A letter for each sector: `R` if it is reached.
fn reached(sketch: &Sketch) -> String {
    let world = world(sketch);
    let reach = Reach::of(&world);
    world.map().sectors.ids().map(|sector| if reach.is_reached(sector) { 'R' } else { '-' }).collect()
}

#[test]
fn a_player_climbs_24_fits_under_56_and_drops_any_height() {
    assert_eq!(reached(&row("doom", &[OPEN, [24, 256], [49, 256]])), "RR-");
    assert_eq!(reached(&row("doom", &[OPEN, [0, 56], [0, 55]])), "RR-");
    assert_eq!(reached(&row("doom", &[OPEN, [-900, 256]])), "RR");
}

#[test]
fn where_the_game_lets_players_jump_or_fly_any_ledge_is_reached() {
    for namespace in ["zdoom", "srb2"] {
        assert_eq!(reached(&row(namespace, &[OPEN, [100, 256], SHUT])), "RR-");
    }
    let mut heretic = row("heretic", &[OPEN, [100, 256]]);
    assert_eq!(reached(&heretic), "R-");
    heretic.thing(83, middle_of(0), "");
    assert_eq!(reached(&heretic), "RR");
}

#[test]
fn a_running_player_clears_a_gap_of_128_but_not_of_256() {
    const PIT: [i32; 2] = [-200, 256];
    assert_eq!(reached(&row("doom", &[OPEN, PIT, OPEN])), "RRR");
    assert_eq!(reached(&row("doom", &[OPEN, PIT, PIT, OPEN])), "RRR-");
}

#[test]
fn an_impassable_line_stops_a_player() {
    for (namespace, fields, expected) in [
        ("doom", "blocking = true;", "R-"),
        ("doom", "blocking = true; id = 5;", "R-"),
        ("zdoom", "blockplayers = true;", "R-"),
        ("zdoom", "blockeverything = true;", "R-"),
        ("zdoom", "blockmonsters = true;", "RR"),
        // `Line_SetBlocking` may open it.
        ("zdoom", "blockeverything = true; id = 5;", "RR"),
    ] {
        let mut sketch = row(namespace, &[OPEN, OPEN]);
        sketch.line(west_of(1), fields);
        assert_eq!(reached(&sketch), expected, "{namespace}: {fields}");
    }
}

#[test]
fn a_lift_carries_a_player_up() {
    let mut sketch = row("doom", &[OPEN, [128, 256], [128, 256]]);
    sketch.sector(SectorId(1), "id = 1;");
    let switch = sketch.line(west_of(1), "special = 62; id = 1;");
    assert_eq!(reached(&sketch), "RRR");
    let described = Reach::of(&world(&sketch)).describe(SectorId(1));
    assert_eq!(described, format!("reached from sector 0, across line {switch}; line {switch} moves it"));
}

#[test]
fn a_door_opens_only_if_its_switch_is_reached() {
    for (switch_room, expected) in [(0, "RRR"), (3, "R--")] {
        let mut sketch = row("doom", &[OPEN, SHUT, OPEN]);
        sketch.sector(SectorId(1), "id = 1;");
        sketch.line(west_of(switch_room), "special = 103; id = 1;");
        assert_eq!(reached(&sketch), expected);
    }
}

#[test]
fn a_special_that_is_not_understood_opens_what_it_tags() {
    for (namespace, fields) in [("doom", "special = 5000; id = 1;"), ("zdoom", "special = 900; arg0 = 1;")] {
        let mut sketch = row(namespace, &[OPEN, SHUT, OPEN, SHUT]);
        sketch.sector(SectorId(1), "id = 1;");
        sketch.line(west_of(0), fields);
        assert_eq!(reached(&sketch), "RRR-", "{namespace}");
    }
}

#[test]
fn the_movers_of_every_game_open_only_as_far_as_they_go() {
    for (namespace, fields, expected) in [
        ("zdoom", "special = 11; arg0 = 1; arg1 = 16; playeruse = true;", "RRR-"),
        ("zdoom", "special = 41; arg0 = 1; arg1 = 16; arg2 = 8; playeruse = true;", "R---"),
        ("zdoom", "special = 41; arg0 = 1; arg1 = 16; arg2 = 8; playeruse = true; repeatspecial = true;", "RRR-"),
        ("zdoom", "special = 30; arg0 = 1; arg1 = 16; arg2 = 16; arg3 = 100; playeruse = true;", "RRR-"),
        ("zdoom", "special = 23; arg0 = 1; arg1 = 16; arg2 = 8; playeruse = true;", "R---"),
        ("srb2", "special = 403; arg0 = 1; arg1 = 1;", "RRR-"),
    ] {
        let mut sketch = row(namespace, &[OPEN, SHUT, OPEN, SHUT]);
        sketch.sector(SectorId(1), "id = 1;");
        sketch.line(west_of(0), fields);
        assert_eq!(reached(&sketch), expected, "{namespace}: {fields}");
    }
}

#[test]
fn a_teleporter_leads_to_its_destination_unless_it_is_for_monsters() {
    let cases = [
        ("doom", "special = 97; id = 1;", "RR-R"),
        ("doom", "special = 126; id = 1;", "RR--"),
        ("zdoom", "special = 70; arg0 = 5;", "RR-R"),
    ];
    for (namespace, fields, expected) in cases {
        let mut sketch = row(namespace, &[OPEN, OPEN, SHUT, OPEN]);
        sketch.sector(SectorId(3), "id = 1;");
        sketch.thing(14, middle_of(3), "id = 5;");
        sketch.line(west_of(1), fields);
        assert_eq!(reached(&sketch), expected, "{fields}");
    }
}

#[test]
fn a_far_room_that_is_joined_into_a_reached_sector_leads_nowhere() {
    let mut sketch = row("doom", &[OPEN]);
    sketch.inner_walls(SectorId(0), &rectangle([1000, 0], [1128, 128]));
    sketch.room(&rectangle([1128, 0], [1256, 128]), 0, 256);
    assert_eq!(reached(&sketch), "R-");
}

#[test]
fn a_map_with_no_start_is_reached_whole() {
    let mut sketch = Sketch::new("doom");
    sketch.room(&rectangle([0, 0], [64, 64]), 0, 0);
    assert_eq!(reached(&sketch), "R");
}

#[test]
fn every_exit_and_key_of_freedoom_is_reached() {
    for world in freedoom() {
        let problems = wadscope_geometry::problems(&world);
        let blocked =
            problems.iter().find(|problem| ["no-exit", "key-missing", "key-unreachable"].contains(&problem.check.code));
        assert_eq!(blocked, None, "{}", world.map().name);
    }
}
