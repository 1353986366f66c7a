//! Warps and camera textures.

use glam::DVec3;
use wadscope_wad::{Name, ThingId};

use super::fixture::{EAST_WALL, Fixture, ROOM, add_gradient, assert_colour, colour, differences, room};
use crate::{render::Gpu, view::style::Layer};

on_each_backend!(a_warp_moves_until_it_is_hidden, a_camera_texture_shows_what_its_thing_sees);

fn a_warp_moves_until_it_is_hidden(gpu: &Gpu) {
    let mut sketch = room("zdoom", 255);
    add_gradient(&mut sketch, "GRADIENT");
    sketch.side(EAST_WALL, ROOM, r#"texturemiddle = "GRADIENT";"#);
    let still = Fixture::of(gpu, &sketch).picture();
    sketch.lump("ANIMDEFS", "warp texture GRADIENT");
    let mut fixture = Fixture::of(gpu, &sketch);
    let first = fixture.picture();
    fixture.run(70);
    assert!(differences(&first, &still) > 1000 && differences(&first, &fixture.picture()) > 1000);
    fixture.style.hide(Layer::Warps);
    assert_eq!(differences(&fixture.picture(), &still), 0);
}

fn a_camera_texture_shows_what_its_thing_sees(gpu: &Gpu) {
    let mut sketch = room("zdoom", 255);
    sketch.lump("ANIMDEFS", "cameratexture SCREEN 64 32 fit 256 128");
    sketch.side(EAST_WALL, ROOM, r#"texturemiddle = "SCREEN";"#);
    sketch.side([[0, 0], [0, 256]], ROOM, r#"texturemiddle = "RED";"#);
    sketch.thing(9025, [32, 128], "height = 64; angle = 180;");
    let mut fixture = Fixture::of(gpu, &sketch);
    let middle = DVec3::new(256.0, 128.0, 64.0).into();
    assert_colour(fixture.colour_at(middle), [0; 3]);
    assert!(fixture.simulation.point_camera(&fixture.world, &Name::new("SCREEN"), ThingId(0), 90.0));
    assert_colour(fixture.colour_at(middle), colour("RED"));
    fixture.style.hide(Layer::CameraTextures);
    assert_colour(fixture.colour_at(middle), [0; 3]);
}
