//! Sprites, voxels and models as they reach the screen.

use wadscope_sketch::{Sketch, rectangle};

use super::fixture::{Fixture, ROOM, assert_colour, colour, room};
use crate::{
    render::Gpu,
    view::style::{Filter, Layer},
};

on_each_backend!(
    a_sprite_covers_the_floor_and_the_ceiling_but_not_a_wall,
    see_through_sprites_blend_from_the_furthest,
    a_stencil_has_its_own_colour,
    a_model_stands_in_for_its_sprite,
);

/// Each actor is its properties and its frame. Frame A is red and B blue. Both are 64 square, with 16 below their feet.
fn with_actors(actors: &[(&str, char)]) -> Sketch {
    let mut sketch = room("zdoom", 255);
    let actor = |(index, (properties, frame)): (usize, &(&str, char))| {
        format!("actor A{index} {}\n{{\n{properties}\nStates\n{{\nSpawn:\nFIGR {frame} -1\n}}\n}}\n", 20000 + index)
    };
    sketch.lump("DECORATE", actors.iter().enumerate().map(actor).collect::<String>());
    let frame = |(letter, patch)| format!("Sprite FIGR{letter}0, 64, 64 {{ Offset 32, 48 Patch {patch}, 0, 0 }}\n");
    sketch.lump("TEXTURES", [('A', "RED"), ('B', "BLUE")].map(frame).concat());
    sketch
}

fn seen(gpu: &Gpu, sketch: &Sketch) -> Fixture {
    let mut fixture = Fixture::of(gpu, sketch);
    fixture.style.toggle(Layer::Things);
    fixture.style.full_bright = true;
    fixture.style.filter = Some(Filter::Nearest);
    fixture
}

fn a_sprite_covers_the_floor_and_the_ceiling_but_not_a_wall(gpu: &Gpu) {
    let mut sketch = with_actors(&[("YScale 3", 'A')]);
    sketch.thing(20000, [240, 128], "");
    let mut fixture = seen(gpu, &sketch);
    for z in [-40.0, 64.0, 138.0] {
        assert_colour(fixture.colour_at([240.0, 128.0, z]), colour("RED"));
    }
    assert_colour(fixture.colour_at([240.0, 128.0, -56.0]), colour("FLOOR"));

    sketch.island(ROOM, &rectangle([210, 60], [220, 128]), 128, 128);
    let mut fixture = seen(gpu, &sketch);
    assert_colour(fixture.colour_at([240.0, 144.0, -40.0]), colour("RED"));
    assert_colour(fixture.colour_at([240.0, 112.0, -40.0]), colour("FLOOR"));
}

fn see_through_sprites_blend_from_the_furthest(gpu: &Gpu) {
    let half = "RenderStyle Translucent Alpha 0.5 YScale 2";
    for (red_at, expected) in [(100, [140, 30, 70]), (200, [90, 30, 120])] {
        let mut sketch = with_actors(&[(half, 'A'), (half, 'B')]);
        sketch.thing(20000, [red_at, 128], "");
        sketch.thing(20001, [150, 128], "");
        // A half, a quarter and a quarter of the nearer, the further and WALL's (160, 120, 80).
        assert_colour(seen(gpu, &sketch).colour_at([256.0, 128.0, 64.0]), expected);
    }
}

fn a_stencil_has_its_own_colour(gpu: &Gpu) {
    let mut sketch = with_actors(&[("RenderStyle Stencil StencilColor \"10 e0 20\"", 'A')]);
    sketch.thing(20000, [200, 170], "");
    sketch.thing(20000, [200, 80], "fillcolor = 255;");
    let mut fixture = seen(gpu, &sketch);
    assert_colour(fixture.colour_at([200.0, 170.0, 24.0]), [0x10, 0xE0, 0x20]);
    assert_colour(fixture.colour_at([200.0, 80.0, 24.0]), [0, 0, 255]);
}

fn a_model_stands_in_for_its_sprite(gpu: &Gpu) {
    let mut sketch = with_actors(&[("", 'A')]);
    sketch.lump("MODELDEF", "Model A0 { Model 0 SAIL.OBJ Skin 0 TRIM FrameIndex FIGR A 0 0 }");
    // A sail that reaches 60 ahead of its thing, and stands 120 / 1.2 high.
    sketch.lump("SAIL.OBJ", "v 0 0 0\nv 60 0 0\nv 60 120 0\nv 0 120 0\nf 1 2 3 4");
    sketch.thing(20000, [200, 128], "angle = 90;");
    let mut fixture = seen(gpu, &sketch);
    assert_colour(fixture.colour_at([200.0, 180.0, 92.0]), colour("TRIM"));
    assert_colour(fixture.colour_at([200.0, 180.0, 108.0]), colour("WALL"));
    assert_colour(fixture.colour_at([200.0, 112.0, 40.0]), colour("WALL"));
}
