//! A saved copy opens as the map that was on the screen.

use std::sync::Arc;

use fastrand::Rng;
use wadscope_geometry::{Context, Simulation, World, differences};
use wadscope_sketch::{COLOURS, landscape};
use wadscope_wad::{Archive, EdgeSlot, Element, Format, LineId, Map, Slot, Stack, Textures, Value};

use crate::rig::run;

fn read(stack: &Stack) -> Map {
    stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap()
}

fn world_of(stack: &Stack, map: Map) -> World {
    let textures = Arc::new(Textures::new(stack, map.game));
    World::new(map, textures, Context::default())
}

/// A field that the map's format can hold, and a value for it.
fn random_field(random: &mut Rng, element: Element, format: Format) -> (String, Value) {
    let number = Value::Integer(random.i32(-300..300));
    let byte = Value::Integer(random.i32(0..256));
    let flag = Value::Flag(random.bool());
    let fraction = Value::Number(random.f64() + 0.01);
    let texture = Value::text(if random.u8(..8) == 0 { "-" } else { random.choice(COLOURS).unwrap().0 });
    let slot = random.choice(Slot::ALL).unwrap().key();
    let edge = random.choice(EdgeSlot::ALL).unwrap().name();
    let [edge_texture, edge_alpha, edge_wrap] = ["texture", "alpha", "wrap"].map(|key| format!("edge_{edge}_{key}"));
    let (everywhere, in_udmf) = match element {
        Element::Side(_) => (
            vec![("offsetx", &number), ("offsety", &number), (slot, &texture)],
            vec![
                (&*edge_texture, &texture),
                (&*edge_alpha, &fraction),
                (&*edge_wrap, &flag),
                ("scalex_mid", &fraction),
            ],
        ),
        Element::Sector(_) => (
            vec![("heightfloor", &number), ("lightlevel", &byte), ("texturefloor", &texture), ("id", &byte)],
            vec![("xpanningfloor", &fraction), ("lightcolor", &byte)],
        ),
        Element::Line(_) => {
            (vec![("dontpegtop", &flag), ("dontpegbottom", &flag), ("secret", &flag)], vec![("alpha", &fraction)])
        }
        _ => (vec![("x", &byte), ("angle", &number), ("ambush", &flag), ("skill3", &flag)], vec![("scale", &fraction)]),
    };
    let choices = if format == Format::Udmf { [everywhere, in_udmf].concat() } else { everywhere };
    let (key, value) = random.choice(choices).unwrap();
    (key.into(), value.clone())
}

#[test]
fn random_changes_in_each_format_open_again_as_the_same_surfaces() {
    let kinds = [("doom", Format::Doom), ("zdoom", Format::Hexen), ("zdoom", Format::Udmf), ("srb2", Format::Udmf)];
    for (seed, (namespace, format)) in (0..).zip(kinds.repeat(6)) {
        let mut random = Rng::with_seed(seed);
        let stack = landscape(namespace, 3).stack_in(format);
        let mut map = read(&stack);
        let elements: Vec<_> = map.elements().filter(|element| !matches!(element, Element::Vertex(_))).collect();
        let changes: Vec<_> = (0..80)
            .map(|_| {
                let element = *random.choice(&elements).unwrap();
                (element, random_field(&mut random, element, format))
            })
            .collect();
        let (at_load, later): (Vec<_>, Vec<_>) =
            changes.iter().partition(|(element, _)| matches!(element, Element::Line(_) | Element::Thing(_)));
        for (element, (key, value)) in at_load {
            map.set_field(*element, key, value).unwrap();
        }
        let mut world = world_of(&stack, map);
        for (element, (key, value)) in later {
            world.set_field(*element, key, Some(value)).unwrap();
        }
        let shown: Vec<_> = world.all_surfaces().cloned().collect();
        let mut simulation = Simulation::default();
        simulation.activate(&world, LineId(0));
        run(&mut simulation, &mut world, 5);

        let authored = world.authored().to_map();
        let bytes = stack.copy_with_changes(&stack.choose_map(None).unwrap(), &authored).unwrap();
        let copy = Stack::new(Archive::from_bytes("copy", bytes).unwrap());
        assert!(world_of(&copy, read(&copy)).all_surfaces().eq(&shown), "seed {seed}");
        assert_eq!(differences(&authored, &read(&copy)), [], "seed {seed}");
        assert!(differences(&read(&stack), &read(&copy)).len() > 20, "seed {seed}");
    }
}
