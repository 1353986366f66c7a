//! Material colours, glows, brightmaps and the tint of the whole view.

use wadscope_sketch::Sketch;
use wadscope_wad::{Element, Value};

use super::fixture::{EAST_WALL, Fixture, ROOM, add_texture, assert_colour, colour, room};
use crate::{render::Gpu, view::style::Layer};

on_each_backend!(
    a_wall_has_its_gradient_and_follows_an_edit,
    desaturation_comes_before_the_colour_of_the_light,
    a_glow_adds_light_that_dwindles_from_its_plane,
    a_brightmap_lights_the_texels_of_its_own_frame,
    a_sprite_has_its_sectors_colour_and_its_brightmap,
    a_brightmap_can_take_the_place_of_a_bright_frame,
    water_tints_the_whole_view,
);

const GREY: [u8; 4] = [200, 200, 200, 255];
/// What is left of a colour in the last of 32 rows of darkness.
const DARKEST: f64 = 1.0 / 32.0;

fn grey_room(light: u8, fields: &str) -> Sketch {
    let mut sketch = room("zdoom", light);
    add_texture(&mut sketch, "GREY", |_, _| GREY);
    sketch.side(EAST_WALL, ROOM, r#"texturemiddle = "GREY";"#);
    sketch.sector(ROOM, fields);
    sketch
}

/// A pixel spans two units of the east wall, over which a gradient or a glow changes a little.
#[track_caller]
fn assert_lit(fixture: &mut Fixture, y: f64, z: f64, light: [f64; 3]) {
    let actual = fixture.colour_at([256.0, y, z]);
    let expected = light.map(|share| (200.0 * share) as u8);
    assert!(actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 5), "{actual:?} is not {expected:?}");
}

fn a_wall_has_its_gradient_and_follows_an_edit(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &grey_room(255, ""));
    assert_lit(&mut fixture, 128.0, 96.0, [1.0; 3]);
    for (key, rgb) in [("color_walltop", 0xFF0000), ("color_wallbottom", 0xFF), ("coloradd_floor", 0x400000)] {
        fixture.world.set_field(Element::Sector(ROOM), key, Some(&Value::Integer(rgb))).unwrap();
    }
    assert_lit(&mut fixture, 128.0, 96.0, [0.75, 0.0, 0.25]);
    assert_lit(&mut fixture, 128.0, 16.0, [0.125, 0.0, 0.875]);
    let [red, green, blue] = colour("FLOOR");
    assert_colour(fixture.colour_at([200.0, 128.0, 0.0]), [red + 0x40, green, blue]);
}

fn desaturation_comes_before_the_colour_of_the_light(gpu: &Gpu) {
    for (light_colour, expected) in [(0xFFFFFF, [130, 30, 30]), (0xFF00, [0, 30, 0])] {
        let mut sketch = room("zdoom", 255);
        sketch.sector(ROOM, &format!(r#"texturefloor = "RED"; desaturation = 0.5; lightcolor = {light_colour};"#));
        // The grey of a red of 200 is 60.
        assert_colour(Fixture::of(gpu, &sketch).colour_at([200.0, 128.0, 0.0]), expected);
    }
}

fn a_glow_adds_light_that_dwindles_from_its_plane(gpu: &Gpu) {
    let mut sketch = grey_room(0, "ceilingglowcolor = 255; ceilingglowheight = 96.0;");
    sketch.lump("GLDEFS", r#"glow { texture "FLOOR", "red", 64 }"#);
    let mut fixture = Fixture::of(gpu, &sketch);
    assert_lit(&mut fixture, 128.0, 16.0, [DARKEST + 0.75, DARKEST, DARKEST]);
    assert_lit(&mut fixture, 128.0, 56.0, [DARKEST + 0.125, DARKEST, DARKEST + 0.25]);
    assert_lit(&mut fixture, 128.0, 104.0, [DARKEST, DARKEST, DARKEST + 0.75]);
    fixture.style.hide(Layer::Glow);
    assert_lit(&mut fixture, 128.0, 16.0, [DARKEST; 3]);
}

fn a_brightmap_lights_the_texels_of_its_own_frame(gpu: &Gpu) {
    let mut sketch = grey_room(0, "");
    add_texture(&mut sketch, "LAMP", |_, _| GREY);
    add_texture(&mut sketch, "HALF", |x, _| if x < 32 { [255, 128, 0, 255] } else { [0, 0, 0, 255] });
    sketch.lump("ANIMDEFS", "texture GREY pic GREY tics 2 pic LAMP tics 2");
    sketch.lump("GLDEFS", "brightmap texture LAMP { map HALF }");
    let mut fixture = Fixture::of(gpu, &sketch);
    assert_lit(&mut fixture, 112.0, 64.0, [DARKEST; 3]);
    fixture.run(2);
    assert_lit(&mut fixture, 112.0, 64.0, [1.0, DARKEST + 0.5, DARKEST]);
    assert_lit(&mut fixture, 80.0, 64.0, [DARKEST; 3]);
}

fn a_sprite_has_its_sectors_colour_and_its_brightmap(gpu: &Gpu) {
    let mut sketch = room("zdoom", 0);
    sketch.sector(ROOM, "color_sprites = 16776960;");
    add_texture(&mut sketch, "GREY", |_, _| GREY);
    add_texture(&mut sketch, "CYAN", |_, _| [0, 255, 255, 255]);
    sketch.lump("TEXTURES", "sprite COL1A0, 64, 64 { offset 32, 64 patch GREY, 0, 0 }");
    sketch.lump("GLDEFS", "brightmap sprite COL1A0 { map CYAN }");
    sketch.thing(
        30,
        [200, 128],
        "skill1 = true; skill2 = true; skill3 = true; skill4 = true; skill5 = true; single = true;",
    );
    let mut fixture = Fixture::of(gpu, &sketch);
    fixture.style = Default::default();
    assert_colour(fixture.colour_at([200.0, 128.0, 32.0]), [6, 200, 0]);
}

fn a_brightmap_can_take_the_place_of_a_bright_frame(gpu: &Gpu) {
    const FLOOR_LAMP: i32 = 2028;
    for (flag, red) in [("", 200), ("disablefullbright", 6)] {
        let mut sketch = room("zdoom", 0);
        add_texture(&mut sketch, "GREY", |_, _| GREY);
        add_texture(&mut sketch, "CYAN", |_, _| [0, 255, 255, 255]);
        sketch.lump("TEXTURES", "sprite COLUA0, 64, 64 { offset 32, 64 patch GREY, 0, 0 }");
        sketch.lump("GLDEFS", format!("brightmap sprite COLUA0 {{ map CYAN {flag} }}"));
        sketch.thing(FLOOR_LAMP, [200, 128], "skill3 = true; single = true;");
        let mut fixture = Fixture::of(gpu, &sketch);
        fixture.style = Default::default();
        assert_colour(fixture.colour_at([200.0, 128.0, 32.0]), [red, 200, 200]);
    }
}

fn water_tints_the_whole_view(gpu: &Gpu) {
    let mut sketch = grey_room(255, "id = 3;");
    let (control, _) = sketch.control(0, 96, "special = 160; arg0 = 3; arg1 = 2;");
    sketch.sector(control, "fadecolor = 255;");
    let mut fixture = Fixture::of(gpu, &sketch);
    assert_colour(fixture.colour_at([256.0, 128.0, 64.0]), [100, 100, 228]);
    fixture.camera.viewpoint.eye.z = 112.0;
    assert_colour(fixture.colour_at([256.0, 128.0, 64.0]), [200; 3]);
}
