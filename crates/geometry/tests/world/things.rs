use wadscope_geometry::{Look, Mode, ThingFilter};
use wadscope_wad::ThingId;

use crate::{rig::*, slopes::ramp};

#[test]
fn things_stand_on_slopes_and_hang_from_ceilings() {
    let mut sketch = ramp("$B000000", 64);
    sketch.thing(2035, [96, 32], "");
    // A hanging body, 84 tall.
    sketch.thing(51, [96, 32], "");
    let world = world(&sketch);
    assert_eq!([2, 3].map(|thing| world.things().position(ThingId(thing)).z), [48.0, 256.0 - 84.0]);
}

#[test]
fn a_thing_without_a_sprite_is_a_marker() {
    let mut sketch = pair("doom", [0, 128], [0, 128]);
    [3001, 31999].into_iter().for_each(|kind| sketch.thing(kind, [96, 32], ""));
    let world = world(&sketch);
    let looks = [1, 2].map(|thing| world.things().billboard(ThingId(thing), glam::DVec3::ZERO).look);
    assert_eq!(looks, [Look::Marker { known: true }, Look::Marker { known: false }]);
}

#[test]
fn things_are_filtered_by_skill_and_mode() {
    let mut sketch = pair("doom", [0, 128], [0, 128]);
    sketch.thing(3001, [96, 32], "skill4 = true; dm = true;");
    let world = world(&sketch);
    let admits = |skill, mode| ThingFilter { skill, mode }.admits(world.map(), &world.map().things[ThingId(1)]);
    assert_eq!(
        [
            admits(None, None),
            admits(Some(4), Some(Mode::Deathmatch)),
            admits(Some(3), None),
            admits(None, Some(Mode::Single))
        ],
        [true, true, false, false]
    );
}

#[test]
fn lights_blink_by_the_tic_and_rewrite_no_geometry() {
    let mut sketch = pair("doom", [0, 128], [0, 128]);
    sketch.sector(WEST, "special = 12; lightlevel = 200;");
    sketch.sector(EAST, "lightlevel = 96;");
    let mut world = world(&sketch);
    let levels: Vec<_> =
        (1..=400).flat_map(|tic| world.appearance(tic).changing_lights()).map(|(_, kind)| kind).collect();
    // Doom's slow strobe is bright for 5 tics and dark for 35.
    assert_eq!([200, 96].map(|kind| levels.iter().filter(|other| **other == kind).count()), [50, 350]);
    run(&mut Default::default(), &mut world, 40);
    assert_eq!(world.take_rebuilt(), []);
}
