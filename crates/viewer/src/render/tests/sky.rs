//! The sky.

use super::fixture::{Fixture, ROOM, colour, room};
use crate::render::Gpu;

on_each_backend!(a_short_sky_repeats_up_to_the_top_of_dooms_screen, the_placeholder_sky_darkens_all_the_way_up,);

fn a_short_sky_repeats_up_to_the_top_of_dooms_screen(gpu: &Gpu) {
    let mut sketch = room("doom", 255);
    sketch.sector(ROOM, r#"textureceiling = "F_SKY1"; heightceiling = 65; id = 1;"#);
    let (control, _) = sketch.control(0, 8, "special = 272; id = 1;");
    sketch.side([[-8224, 0], [-8224, 16]], control, r#"texturetop = "GRATE";"#);
    let mut fixture = Fixture::of(gpu, &sketch);
    fixture.camera.size.y = 160;
    // The picture has 64 rows and the screen 100 over the horizon. Its clear half shows that it is there.
    let top: Vec<_> = fixture.picture().rows().nth(12).unwrap().map(|pixel| pixel.0).collect();
    assert!(top.contains(&colour("GRATE")) && top.contains(&[0; 3]));
}

fn the_placeholder_sky_darkens_all_the_way_up(gpu: &Gpu) {
    for namespace in ["doom", "srb2"] {
        let mut sketch = room(namespace, 255);
        sketch.sector(ROOM, r#"textureceiling = "F_SKY1"; heightceiling = 65; id = 1;"#);
        sketch.lump("MAPINFO", "map MAP01 { sky1 = \"ABSENT\" }");
        sketch.lump("SOC_A", "Level 1\nSkyNum = 77");
        let mut fixture = Fixture::of(gpu, &sketch);
        fixture.camera.size.y = 256;
        let picture = fixture.picture();
        let reds: Vec<_> = (0..120).map(|y| picture.get_pixel(128, y)[0]).collect();
        assert!(reds.is_sorted_by(|upper, lower| *upper <= lower + 2) && reds[0] < reds[119], "{namespace}: {reds:?}");
    }
}
