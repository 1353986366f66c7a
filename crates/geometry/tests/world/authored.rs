//! The authored map and the live map are two things.

use wadscope_geometry::{Simulation, World};
use wadscope_wad::{Element, FieldChange, Journal, PlaneKind, Value};

use crate::{rig::*, slopes::ramp};

const DOOR: Element = Element::Sector(EAST);

/// The door of the east room, 20 units open.
fn opening_door() -> (World, Simulation) {
    let mut sketch = pair("doom", [0, 132], [0, 0]);
    let line = sketch.line(JOINT, "special = 1;");
    let mut world = world(&sketch);
    let mut simulation = Simulation::default();
    simulation.activate(&world, line);
    run(&mut simulation, &mut world, 10);
    (world, simulation)
}

#[test]
fn a_door_moves_only_in_the_live_map() {
    let (world, _) = opening_door();
    assert_eq!(world.map().sectors[EAST].height(PlaneKind::Ceiling), 20.0);
    assert_eq!(world.authored().field(DOOR, "heightceiling"), Some(Value::Integer(0)));
    assert_eq!(world.authored().to_map().sectors[EAST].height(PlaneKind::Ceiling), 0.0);
}

#[test]
fn a_reset_undoes_play_and_keeps_edits() {
    let (mut world, mut simulation) = opening_door();
    set(&mut world, DOOR, "lightlevel", Value::Integer(96));
    simulation.reset(&mut world);
    let door = &world.map().sectors[EAST];
    assert_eq!((door.light, door.height(PlaneKind::Ceiling)), (96, 0.0));
    assert!(world.all_surfaces().eq(rebuilt(&world, world.authored().to_map()).all_surfaces()));
}

#[test]
fn a_field_that_play_has_already_given_its_new_value_is_still_edited() {
    let (mut world, _) = opening_door();
    set(&mut world, DOOR, "heightceiling", Value::Integer(20));
    assert_eq!(world.authored().field(DOOR, "heightceiling"), Some(Value::Integer(20)));
}

#[test]
fn an_edit_of_the_live_map_takes_none_of_the_play_with_it() {
    let (mut world, _) = opening_door();
    let edit = world.edit(|map| {
        let mut journal = Journal::default();
        journal.sector_mut(map, EAST).light = 96;
        journal
    });
    let expected = FieldChange::new(DOOR, "lightlevel", Some(Value::Integer(255)), Some(Value::Integer(96)));
    assert_eq!(edit.fields(&world), [expected]);
    assert_eq!(world.authored().field(DOOR, "heightceiling"), Some(Value::Integer(0)));
}

#[test]
fn a_slope_keeps_its_authored_shape_while_its_neighbour_is_moved() {
    let mut sketch = ramp("$B000000", 48);
    sketch.sector(EAST, "id = 1;");
    let raise_by_24 = sketch.line(WEST_WALL, "special = 92; id = 1;");
    let mut world = world(&sketch);
    let mut simulation = Simulation::default();
    simulation.activate(&world, raise_by_24);
    run(&mut simulation, &mut world, 100);
    // A new tag lowers every special again.
    set(&mut world, Element::Sector(WEST), "id", Value::Integer(2));
    assert_eq!(height(&world, PlaneKind::Floor, [192, 32]), 72.0);
    assert_eq!(height(&world, PlaneKind::Floor, [64, 32]), 24.0);
}
