//! Following a change must give what loading the changed map would, and touch no more than it has to.

use wadscope_geometry::{Change, Simulation, World, problems};
use wadscope_sketch::{Sketch, landscape, rectangle};
use wadscope_wad::{Element, Journal, LineId, PlaneKind, SectorId, SideId, Value};

use crate::{rig::*, slopes::ramp};

#[track_caller]
fn assert_as_if_loaded(world: &World, what: &str) {
    let loaded = rebuilt(world, world.authored().to_map());
    assert!(world.all_surfaces().eq(loaded.all_surfaces()), "stale surfaces after {what}");
    assert_eq!(problems(world), problems(&loaded), "after {what}");
    assert!(world.appearance(40).changing_lights().eq(loaded.appearance(40).changing_lights()), "after {what}");
}

#[test]
fn one_moving_sector_rebuilds_only_what_it_touches() {
    let mut world = world(&landscape("doom", 12));
    let mut simulation = Simulation::default();
    simulation.activate(&world, LineId(0));
    run(&mut simulation, &mut world, 1);
    // The corner cell, its four lines, and the four more that end at its vertices.
    assert_eq!(world.take_rebuilt().len(), 9);
    assert!(world.all_surfaces().eq(rebuilt(&world, world.map().clone()).all_surfaces()));
}

#[test]
fn each_field_is_a_change_of_its_own_kind() {
    let mut world = world(&pair("srb2", [0, 128], [0, 128]));
    let side = SideId(0);
    let cases = [
        (Element::Sector(WEST), "heightfloor", Value::Integer(8), vec![Change::Height(WEST)]),
        (Element::Sector(WEST), "heightfloor", Value::Number(8.0), vec![]),
        (Element::Sector(WEST), "lightlevel", Value::Integer(8), vec![Change::SectorLook(WEST)]),
        (Element::Sector(WEST), "xpanningfloor", Value::Integer(8), vec![Change::SectorLook(WEST)]),
        (Element::Sector(WEST), "texturefloor", Value::text("RED"), vec![Change::Flat(WEST)]),
        (Element::Sector(WEST), "id", Value::Integer(8), vec![Change::Tag(WEST)]),
        (Element::Sector(WEST), "moreids", Value::text("3"), vec![Change::Tag(WEST)]),
        (Element::Sector(WEST), "lightcolor", Value::Integer(8), vec![Change::Special(WEST)]),
        (Element::Side(side), "edge_top_upper_texture", Value::text("TRIM"), vec![Change::SideLook(side)]),
        (Element::Side(side), "offsetx", Value::Integer(8), vec![Change::SideOffset(side)]),
        (Element::Side(side), "texturetop", Value::text("RED"), vec![Change::SideTexture(side)]),
        (
            Element::Side(side),
            "texturetop",
            Value::text("$B000008"),
            vec![Change::SideTexture(side), Change::SlopeDefinition(side)],
        ),
    ];
    for (element, key, value, expected) in cases {
        assert_eq!(set(&mut world, element, key, value), expected, "{key}");
    }
}

#[test]
fn an_edited_height_reshapes_the_ramp_that_leads_to_it() {
    let mut world = world(&ramp("$B000000", 48));
    set(&mut world, Element::Sector(EAST), "heightfloor", Value::Integer(100));
    assert_eq!(height(&world, PlaneKind::Floor, [64, 32]), 50.0);
}

#[test]
fn an_edit_of_a_large_map_rebuilds_only_its_surroundings() {
    let mut world = world(&landscape("doom", 16));
    let ramp_top = Element::Sector(SectorId(16 * 8 + 6));
    set(&mut world, ramp_top, "heightfloor", Value::Integer(200));
    // The cell and its ramp, their 7 lines, and the 10 more that end at their vertices.
    assert_eq!(world.take_rebuilt().len(), 2 + 7 + 10);
    set(&mut world, ramp_top, "id", Value::Integer(77));
    assert_eq!(world.take_rebuilt(), []);
}

#[test]
fn a_sector_that_play_retags_gains_the_3d_floor_of_its_new_tag() {
    let mut sketch = pair("srb2", [0, 128], [0, 128]);
    let (_, control) = sketch.control(40, 80, "special = 100; arg0 = 5; arg1 = 255;");
    let mut world = world(&sketch);
    world.play(|map| {
        let mut journal = Journal::default();
        journal.sector_mut(map, EAST).id = 5;
        journal
    });
    let heights = world.surfaces(world.sector_chunk(EAST)).iter().filter(|surface| surface.control == Some(control));
    assert_eq!(heights.map(|surface| surface.points()[0].z).collect::<Vec<_>>(), [40.0, 80.0]);
}

/// A landscape with specials that read heights, planes, offsets and names.
fn entangled_landscape(namespace: &str, specials: &[&str]) -> Sketch {
    let mut sketch = landscape(namespace, 4);
    for (sector, tag) in [(5, 5), (6, 5), (10, 5), (9, 6)] {
        sketch.sector(SectorId(sector), &format!("id = {tag};"));
    }
    sketch.thing(9500, [140, 140], "height = 30; arg0 = 7;");
    for (special, row) in specials.iter().zip(0..) {
        sketch.line([[128, 64 * row], [128, 64 * row + 64]], special);
    }
    sketch.control(40, 80, specials[0]);
    sketch
}

fn random_edit(random: &mut fastrand::Rng, world: &World) -> (Element, &'static str, Value) {
    let side = Element::Side(random.usize(..world.map().sides.len()).into());
    let sector = Element::Sector(random.usize(..world.map().sectors.len()).into());
    let number = |random: &mut fastrand::Rng, choices: &[i32]| Value::Integer(*random.choice(choices).unwrap());
    let name = |random: &mut fastrand::Rng, choices: &[&str]| Value::text(random.choice(choices).unwrap());
    match random.u8(..12) {
        0..3 => (sector, "heightfloor", number(random, &[-40, 0, 0, 8, 16, 16, 100])),
        3 => (sector, "heightceiling", number(random, &[20, 512, 512, 9000])),
        4 => (sector, "texturefloor", name(random, &["FLOOR", "F_SKY1", "RED"])),
        5 => (sector, "id", number(random, &[0, 5, 6])),
        6 => (sector, "lightlevel", number(random, &[0, 128, 255])),
        7 => (sector, "special", number(random, &[0, 2, 66])),
        8 => (side, "texturebottom", name(random, &["$B000000", "$B000020", "-", "-", "-", "RED"])),
        9 => (side, "texturemiddle", name(random, &["-", "WALL"])),
        10 => (side, "offsetx", number(random, &[0, 7])),
        _ => (side, "edge_bottom_upper_texture", name(random, &["-", "TRIM"])),
    }
}

#[test]
fn random_edits_leave_the_world_as_if_it_had_been_loaded_with_them() {
    let games: [(_, &[_]); 3] = [
        ("doom", &["special = 242; id = 5;", "special = 255;", "special = 7; id = 6;"]),
        (
            "srb2",
            &["special = 100; arg0 = 5; arg1 = 255;", "special = 700; arg0 = 1; arg2 = 4;", "special = 720; arg2 = 5;"],
        ),
        (
            "zdoom",
            &[
                "special = 160; arg0 = 5; arg1 = 1; arg3 = 255;",
                "special = 181; arg0 = 1;",
                "id = 7;",
                "special = 118; arg2 = 6;",
            ],
        ),
    ];
    let mut random = fastrand::Rng::with_seed(9);
    for (namespace, specials) in games {
        let mut world = world(&entangled_landscape(namespace, specials));
        for round in 0..600 {
            let (element, key, value) = random_edit(&mut random, &world);
            let what = format!("{namespace}, edit {round}: {element} {key} = {value}");
            set(&mut world, element, key, value);
            assert_as_if_loaded(&world, &what);
        }
    }
}

#[test]
fn a_world_that_is_built_on_demand_follows_edits_whichever_of_its_chunks_are_built() {
    let mut random = fastrand::Rng::with_seed(10);
    let mut whole = world(&entangled_landscape("zdoom", &["special = 160; arg0 = 5; arg1 = 1; arg3 = 255;"]));
    for round in 0..40 {
        let mut partial = World::on_demand(whole.map().clone(), whole.textures().clone(), Default::default());
        for _ in 0..5 {
            partial.build_surfaces(partial.chunks().filter(|_| random.u8(..4) == 0));
            let (element, key, value) = random_edit(&mut random, &whole);
            set(&mut whole, element, key, value.clone());
            set(&mut partial, element, key, value);
        }
        assert!(partial.all_surfaces().eq(whole.all_surfaces()), "round {round}");
    }
}

#[test]
fn a_pit_fills_and_empties_as_its_walls_are_edited() {
    let mut sketch = landscape("doom", 5);
    for sector in 0..25 {
        sketch.sector(SectorId(sector), "heightfloor = 0;");
    }
    let mut world = world(&sketch);
    for side in world.map().sides.ids() {
        set(&mut world, Element::Side(side), "texturebottom", Value::text("-"));
    }
    let mut random = fastrand::Rng::with_seed(4);
    let mut bleeds = 0;
    for round in 0..400 {
        let inner_cell = SectorId(5 * random.u32(1..4) + random.u32(1..4));
        set(
            &mut world,
            Element::Sector(inner_cell),
            "heightfloor",
            Value::Integer(-8 * random.i32(0..5).saturating_sub(2).max(0)),
        );
        assert_as_if_loaded(&world, &format!("edit {round}"));
        bleeds += usize::from(codes(&world).contains(&"flat-bleed"));
    }
    assert!((100..400).contains(&bleeds), "{bleeds} of the maps had a pit");
}

#[test]
fn a_3d_floor_follows_the_line_outside_its_control_sector_that_it_counts_to() {
    let mut sketch = Sketch::new("srb2");
    sketch.control(16, 48, "special = 100; arg0 = 1; arg1 = 255; transfer = true;");
    // Its first line is the control sector's first plus four, and so is the last that the floor can count to.
    sketch.room(&rectangle([0, 0], [512, 512]), 0, 256);
    let hexagon = [[200, 100], [100, 200], [200, 300], [300, 300], [400, 200], [300, 100]]
        .map(|corner| glam::IVec2::from(corner).as_dvec2());
    let holder = sketch.island(SectorId(1), &hexagon, 0, 256);
    sketch.sector(holder, "id = 1;");
    let mut world = world(&sketch);
    let side = world.map().lines[LineId(4)].facings().next().unwrap().1.side;
    world.set_field(Element::Side(side), "texturemiddle", Some(&Value::Text("ABSENT".into()))).unwrap();
    assert_as_if_loaded(&world, "a line that is counted to");
}
