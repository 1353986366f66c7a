//! The numbers that ZDoom and Eternity add to Doom's, and the namespaces that keep Doom's.

use wadscope_geometry::{line_special_name, sector_type_name};
use wadscope_sketch::Sketch;
use wadscope_wad::{PlaneKind, Port};

use crate::rig::*;

fn step_with_special(namespace: &str, special: i32) -> Sketch {
    let mut sketch = pair(namespace, [0, 256], [64, 256]);
    sketch.line(JOINT, &format!("special = {special};"));
    sketch
}

#[test]
fn each_ports_number_for_a_slope_tilts_the_front_floor() {
    for (namespace, special, port) in [
        ("doom", 340, Port::ZDoom),
        ("zdoomtranslated", 340, Port::ZDoom),
        ("heretic", 340, Port::ZDoom),
        ("doom", 386, Port::Eternity),
    ] {
        let world = world(&step_with_special(namespace, special));
        assert_eq!((world.map().port, height(&world, PlaneKind::Floor, [32, 32])), (Some(port), 16.0), "{special}");
    }
}

#[test]
fn a_number_means_nothing_to_another_port() {
    let zdoom = world(&step_with_special("doom", 340));
    for port in [Port::Boom, Port::Eternity] {
        let mut map = zdoom.map().clone();
        map.port = Some(port);
        assert_eq!(height(&rebuilt(&zdoom, map), PlaneKind::Floor, [32, 32]), 0.0);
    }
}

#[test]
fn a_translated_3d_floor_goes_to_the_lines_tag() {
    for namespace in ["doom", "zdoomtranslated", "edge-classic"] {
        let mut sketch = pair(namespace, [0, 256], [0, 256]);
        sketch.sector(EAST, "id = 300;");
        sketch.control(64, 96, "special = 400; id = 300; arg0 = 300;");
        let joint = sketch.line(JOINT, "");
        assert_eq!(walls(&world(&sketch), joint, WEST).into_iter().map(span).collect::<Vec<_>>(), [[64.0, 96.0]]);
    }
}

#[test]
fn the_translated_namespace_has_zdooms_fields() {
    let mut sketch = pair("zdoomtranslated", [0, 256], [0, 256]);
    sketch.sector(EAST, "floorplane_a = 0.0; floorplane_b = 0.0; floorplane_c = 1.0; floorplane_d = -40.0;");
    assert_eq!(height(&world(&sketch), PlaneKind::Floor, [192, 32]), 40.0);
}

#[test]
fn translated_numbers_have_names() {
    let world = world(&step_with_special("doom", 340));
    let names = [336, 435, 242].map(|special| line_special_name(world.map(), special).unwrap());
    assert_eq!(names, ["Mirror", "SR Floor: raise by an amount", "Fake floor and ceiling"]);
    let zdoom = self::world(&pair("zdoom", [0, 64], [0, 64]));
    assert_eq!(sector_type_name(world.map(), 22), Some(sector_type_name(zdoom.map(), 2).unwrap()));
}
