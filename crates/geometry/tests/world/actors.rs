//! Things as their definitions and their own fields make them: pictures, falls and lights.

use glam::{DVec2, DVec3};
use wadscope_geometry::{Billboard, Blend, GameRenderer, Look, PointLight, Simulation, World};
use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::{RenderStyle, ThingCategory, ThingId};

use crate::rig::*;

const THING: ThingId = ThingId(1);
const EYE: DVec3 = DVec3::new(16.0, 64.0, 40.0);
/// The right-hand direction of a view to the east.
const RIGHT: DVec2 = DVec2::NEG_Y;

/// Two rooms, and in the middle of the second a thing. Its frames are 16 wide and 32 high, and reach 8 below its feet.
fn with_actor(properties: &str, states: &str, fields: &str) -> Sketch {
    let mut sketch = row("zdoom", &[[0, 256], [0, 256]]);
    sketch.lump("DECORATE", format!("actor Own 20000\n{{\n{properties}\nStates\n{{\nSpawn:\n{states}\n}}\n}}"));
    let frame = |letter| format!("Sprite FIGR{letter}0, 16, 32 {{ Offset 6, 24 Patch RED, 0, 0 }}\n");
    sketch.lump("TEXTURES", ['A', 'B', 'C'].map(frame).concat());
    sketch.thing(20000, middle_of(1), fields);
    sketch
}

fn still(properties: &str, fields: &str) -> Billboard {
    world(&with_actor(properties, "FIGR A -1", fields)).things().billboard(THING, EYE)
}

fn after<T, const N: usize>(sketch: &Sketch, tics: [u32; N], look: impl Fn(&World, &Simulation) -> T) -> [T; N] {
    let mut world = world(sketch);
    let mut simulation = Simulation::default();
    tics.map(|until| {
        let tics = until - simulation.tic();
        run(&mut simulation, &mut world, tics);
        assert_eq!(world.take_rebuilt(), []);
        look(&world, &simulation)
    })
}

fn heights<const N: usize>(sketch: &Sketch, tics: [u32; N]) -> [f64; N] {
    after(sketch, tics, |world, _| world.things().position(THING).z)
}

fn lights<const N: usize>(sketch: &Sketch, tics: [u32; N]) -> [Vec<PointLight>; N] {
    after(sketch, tics, |world, simulation| simulation.point_lights(world, 1.0).collect())
}

#[test]
fn frames_follow_the_tic_and_only_they_are_decoded() {
    let sketch = with_actor("+SYNCHRONIZED", "FIGR A 5\nTNT1 A 5\nFIGR B 5\nStop\nDeath:\nFIGR C -1\nStop", "");
    let shown = after(&sketch, [4, 5, 10, 15], |world, _| {
        match world.things().billboards(THING, EYE).next().map(|it| it.look) {
            Some(Look::Sprite(view)) => world.textures().name(view.texture).to_string(),
            Some(Look::Marker { .. }) => "marker".into(),
            None => "nothing".into(),
        }
    });
    assert_eq!(shown, ["FIGRA0", "nothing", "FIGRB0", "marker"]);
    let world = world(&sketch);
    assert!(world.things().sprites().all(|sprite| world.textures().name(sprite).as_str() != "FIGRC0"));
    assert!(world.appearance(0).ever_changes());
}

#[test]
fn a_things_scale_multiplies_its_actors_and_a_negative_one_mirrors() {
    let measures = |it: Billboard| [it.size.x, it.size.y, it.left, it.foot.z];
    assert_eq!(measures(still("", "")), [16.0, 32.0, 6.0, -8.0]);
    assert_eq!(measures(still("Scale 0.5", "scalex = -4.0;")), [32.0, 16.0, 20.0, -4.0]);
    assert_eq!(
        measures(still("Height 40 +SPAWNCEILING", "height = 16;")),
        [16.0, 32.0, 6.0, 256.0 - 16.0 - 40.0 - 8.0]
    );
}

#[test]
fn alpha_counts_only_with_a_style() {
    let blend = |style, alpha| Some(Blend { style, alpha });
    assert_eq!(still("Alpha 0.5", "").blend, None);
    assert_eq!(still("Alpha 0.5", "renderstyle = \"add\";").blend, blend(RenderStyle::Add, 0.5));
    assert_eq!(still("RenderStyle Translucent", "alpha = 0.25;").blend, blend(RenderStyle::Translucent, 0.25));
    assert!(still("RenderStyle Translucent", "alpha = 0.0;").is_marker() && still("+INVISIBLE", "").is_marker());
}

#[test]
fn wall_and_flat_sprites_keep_to_their_things_angle() {
    let corners = |flag| still(flag, "angle = 90;").corners(RIGHT).map(|corner| corner.round().as_ivec3().to_array());
    assert_eq!(corners("+WALLSPRITE"), [[198, 64, -8], [182, 64, -8], [182, 64, 24], [198, 64, 24]]);
    assert_eq!(corners("+FLATSPRITE"), [[186, 56, 0], [202, 56, 0], [202, 88, 0], [186, 88, 0]]);
}

#[test]
fn a_thing_falls_by_its_gravity_onto_what_is_below() {
    let dropped = |properties, fields: &str| with_actor(properties, "FIGR A -1", &format!("height = 100; {fields}"));
    // 0 + 1 + ... + 9 is 45.
    assert_eq!(heights(&dropped("", ""), [0, 10, 70]), [100.0, 55.0, 0.0]);
    assert_eq!(heights(&dropped("Gravity 0.5", "gravity = 2.0;"), [10]), [55.0]);
    assert_eq!(heights(&dropped("+NOGRAVITY", ""), [70]), [100.0]);

    let mut over_a_block = dropped("", "");
    over_a_block.sector(EAST, "id = 5;");
    over_a_block.control(32, 48, "special = 160; arg0 = 5; arg1 = 1; arg3 = 255;");
    assert_eq!(heights(&over_a_block, [70]), [48.0]);

    let mut over_a_bridge = dropped("Monster", "");
    over_a_bridge.thing(9990, middle_of(1), "height = 60; arg1 = 6;");
    assert_eq!(heights(&over_a_bridge, [70]), [66.0]);
}

#[test]
fn the_rows_below_a_things_feet_show_where_no_wall_is_before_them() {
    let overhang = |sketch: &Sketch| {
        let world = world(sketch);
        let [floor, ceiling] = world.things().overhangs(&world.things().billboard(THING, EYE), EYE, RIGHT);
        assert_eq!(ceiling, None);
        floor.map(|floor| (floor.columns, floor.flat_rows, floor.eye_height))
    };
    let mut sketch = with_actor("", "FIGR A -1", "");
    assert_eq!(overhang(&sketch), Some(([0.0, 1.0], [0.25; 2], 1.25)));
    // A pillar that starts on the line of sight to the thing, and hides all to the right of that.
    sketch.island(EAST, &rectangle([170, 40], [180, 64]), 128, 128);
    assert_near(overhang(&sketch).unwrap().0[1], 6.0 / 16.0);
}

#[test]
fn a_marker_says_what_its_thing_is_for_and_a_flaw_is_a_note() {
    let mut sketch = with_actor("Scale big", "FIGR A -1", "");
    [9001, 14001, 9025].into_iter().for_each(|kind| sketch.thing(kind, middle_of(0), ""));
    let world = world(&sketch);
    let categories = [1, 2, 3, 4].map(|thing| world.things().billboard(ThingId(thing), EYE).category);
    assert_eq!(categories, [None, Some(ThingCategory::Spot), Some(ThingCategory::Sound), Some(ThingCategory::Camera)]);
    let note = problem(&sketch, "thing-definition");
    assert_eq!(
        (note.message.as_str(), note.things),
        ("DECORATE line 3: Own cannot be read: scale should be a number", vec![THING])
    );
}

#[test]
fn in_the_game_only_a_voodoo_doll_stands_on_a_start() {
    let mut sketch = row("doom", &[[0, 256]]);
    sketch.lump("TEXTURES", "Sprite PLAYA0, 16, 32 { Patch RED, 0, 0 }");
    [1, 2].into_iter().for_each(|kind| sketch.thing(kind, middle_of(0), ""));
    let mut world = world(&sketch);
    let markers = |world: &World| [0, 1, 2].map(|thing| world.things().billboard(ThingId(thing), EYE).is_marker());
    assert_eq!(markers(&world), [false, false, true], "the other players' starts are always markers");
    world.draw_as(Some(GameRenderer::OpenGl));
    assert_eq!(markers(&world), [false, true, true]);
}

#[test]
fn a_thing_carries_the_light_of_its_frame() {
    let mut sketch = with_actor("+SYNCHRONIZED", "FIGR A 5\nFIGR B 5 Light(\"SMALL\")\nFIGR C 5\nLoop", "angle = 90;");
    let gldefs = "pointlight LARGE { color 1 0 0 size 50 offset 10 20 0 }\npointlight SMALL { color 1 1 1 size 8 }\n\
                  object Own { frame FIGRA { light LARGE } }";
    sketch.lump("GLDEFS", gldefs);
    let gist = |lights: Vec<PointLight>| lights.first().map(|light| (light.position.round().to_array(), light.radius));
    assert_eq!(
        lights(&sketch, [0, 5, 10]).map(gist),
        [Some(([192.0, 74.0, 20.0], 100.0)), Some(([192.0, 64.0, 5.0], 16.0)), None]
    );
}

#[test]
fn light_things_pulse_point_and_subtract() {
    let placed = |kind, fields: &str| {
        let mut sketch = row("zdoom", &[[0, 256]]);
        sketch.thing(kind, middle_of(0), &format!("height = 64; arg3 = 20; {fields}"));
        sketch
    };
    let pulse = placed(9801, "arg0 = 255; arg4 = 60; angle = 40;");
    assert_eq!(
        lights(&pulse, [0, 10, 30]).map(|all| (all[0].radius.round(), all[0].largest_radius)),
        [80.0, 40.0, 120.0].map(|radius| (radius, 120.0))
    );
    let [spot] = lights(&placed(9840, "arg0 = 65280; arg1 = 10; arg2 = 30; pitch = 90;"), [0]);
    let cone = spot[0].cone.unwrap();
    assert!(cone.direction.abs_diff_eq(DVec3::NEG_Z, 1e-9) && cone.outer_degrees == 30.0);
    assert_eq!(spot[0].colour.to_array().map(|channel| channel > 0.0), [false, true, false]);
    assert!(lights(&placed(9820, "arg0 = 255;"), [0])[0][0].colour.x < 0.0);
    assert_eq!(lights(&placed(9800, "arg0 = 255; dormant = true;"), [0]), [[]]);
}
