//! Flats that bleed over missing textures.

use wadscope_sketch::{Sketch, rectangle};

use super::fixture::{EAST_WALL, Fixture, ROOM, add_gradient, assert_colour, colour, room};
use crate::{
    render::Gpu,
    view::style::{AsGame, Filter},
};

on_each_backend!(
    a_flat_is_drawn_on_toward_the_eye_that_sees_it,
    from_its_other_side_the_hole_shows,
    a_bleeding_flat_hides_nothing_in_front_of_the_hole,
);

/// East of the room, the floor is at 32 and the ceiling at 96, and neither step has a texture.
fn bare_steps() -> Sketch {
    let mut sketch = room("doom", 255);
    let beyond = sketch.room(&rectangle([256, 0], [512, 256]), 32, 96);
    sketch.sector(beyond, r#"texturefloor = "GRADIENT"; textureceiling = "GRADIENT";"#);
    sketch.side(EAST_WALL, ROOM, r#"texturetop = "-"; texturebottom = "-";"#);
    add_gradient(&mut sketch, "GRADIENT");
    sketch
}

fn fixture(gpu: &Gpu, sketch: &Sketch) -> Fixture {
    let mut fixture = Fixture::of(gpu, sketch);
    fixture.style.full_bright = true;
    fixture.style.filter = Some(Filter::Nearest);
    fixture.camera.size *= 4;
    fixture
}

fn a_flat_is_drawn_on_toward_the_eye_that_sees_it(gpu: &Gpu) {
    let mut fixture = fixture(gpu, &bare_steps());
    for as_game in [None, Some(AsGame::Opengl)] {
        fixture.style.as_game = as_game;
        // These points are in the air of the room, level with the two flats. A flat's rows run southward.
        for point in [[160.5, 107.5, 32.0], [210.5, 150.5, 32.0], [160.5, 107.5, 96.0]] {
            let [red, green, _] = fixture.colour_at(point);
            let expected = [point[0], -point[1]].map(|texel: f64| texel.rem_euclid(64.0) as u8);
            assert!(
                (red / 4).abs_diff(expected[0]) <= 1 && (green / 4).abs_diff(expected[1]) <= 1,
                "{point:?}: {red}, {green}"
            );
        }
    }
}

fn from_its_other_side_the_hole_shows(gpu: &Gpu) {
    let mut fixture = fixture(gpu, &bare_steps());
    fixture.camera.viewpoint.eye.z = 24.0;
    let stripes = [[255, 115, 13], [41, 26, 41]];
    assert!(stripes.contains(&fixture.colour_at([256.0, 128.0, 16.0])));
    assert!(!stripes.contains(&fixture.colour_at([256.0, 128.0, 112.0])));
}

fn a_bleeding_flat_hides_nothing_in_front_of_the_hole(gpu: &Gpu) {
    let mut sketch = bare_steps();
    let block = sketch.island(ROOM, &rectangle([208, 96], [248, 160]), 16, 128);
    sketch.sector(block, r#"texturefloor = "RED";"#);
    assert_colour(fixture(gpu, &sketch).colour_at([228.0, 128.0, 16.0]), colour("RED"));
}
