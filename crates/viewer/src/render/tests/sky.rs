//! The sky.

use glam::DVec3;
use wadscope_geometry::GameRenderer;
use wadscope_sketch::Sketch;

use super::fixture::{Fixture, ROOM, add_gradient, assert_colour, colour, room};
use crate::{
    render::Gpu,
    view::{camera::Lens, style::Filter},
};

on_each_backend!(
    srb2s_sky_reads_from_left_to_right_and_repeats,
    a_short_sky_repeats_up_to_the_top_of_dooms_screen,
    the_placeholder_sky_darkens_all_the_way_up,
    a_second_sky_shows_through_the_holes_of_the_first,
    a_sky_drifts_by_its_columns_per_tic,
    each_face_of_a_cube_is_where_its_name_says,
);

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

fn srb2s_sky_reads_from_left_to_right_and_repeats(gpu: &Gpu) {
    let mut sketch = room("srb2", 255);
    sketch.sector(ROOM, r#"textureceiling = "F_SKY1"; heightceiling = 65;"#);
    sketch.lump("SOC_A", "Level 1\nSkyNum = 7");
    add_gradient(&mut sketch, "SKY7");
    let mut fixture = Fixture::of(gpu, &sketch);
    fixture.style.filter = Some(Filter::Nearest);
    fixture.camera.lens = Lens::Perspective { fov: 1.0 };
    // The dome's rows are at 200 t / 64 = 0.299 and 0.827, the second half way between two rings. The cylinder's are
    // 160 t above the middle.
    for (renderer, tangent, row) in [
        (None, 0.0957, 16),
        (None, 0.2646, 56),
        (Some(GameRenderer::Software), 0.1, 16),
        (Some(GameRenderer::Software), 0.5, 16),
    ] {
        fixture.world.draw_as(renderer);
        // A turn is 1,024 columns, so these are columns 32 and -48.
        for (yaw, column) in [(-11.25, 32), (16.875, 16)] {
            fixture.camera.viewpoint.yaw = yaw;
            fixture.camera.viewpoint.pitch = f64::atan(tangent).to_degrees();
            let ahead: DVec3 = fixture.camera.viewpoint.eye + fixture.camera.viewpoint.forward() * 100.0;
            let [red, green, _] = fixture.colour_at(ahead.into());
            assert!(
                (red / 4).abs_diff(column) <= 1 && (green / 4).abs_diff(row) <= 1,
                "{renderer:?} at {tangent}: {red}, {green}"
            );
        }
    }
}

/// The sky is all that is seen.
fn open_air(settings: &str) -> Sketch {
    let mut sketch = room("zdoom", 255);
    sketch.sector(ROOM, r#"texturefloor = "F_SKY1"; textureceiling = "F_SKY1"; heightfloor = 63; heightceiling = 65;"#);
    sketch.lump("MAPINFO", format!("map MAP01 \"Air\" {{ {settings} }}"));
    sketch
}

fn colour_toward(fixture: &mut Fixture, yaw: f64, pitch: f64) -> [u8; 3] {
    fixture.style.filter = Some(Filter::Nearest);
    fixture.camera.lens = Lens::Perspective { fov: 1.0 };
    fixture.camera.viewpoint.yaw = yaw;
    fixture.camera.viewpoint.pitch = pitch;
    fixture.picture().get_pixel(128, 72).0
}

fn a_second_sky_shows_through_the_holes_of_the_first(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &open_air(r#"sky1 = "GRATE" sky2 = "RED" doublesky"#));
    fixture.style.filter = Some(Filter::Nearest);
    let row: Vec<_> = fixture.picture().rows().nth(50).unwrap().map(|pixel| pixel.0).collect();
    assert!(row.contains(&colour("GRATE")) && row.contains(&colour("RED")) && !row.contains(&[0; 3]));
}

fn a_sky_drifts_by_its_columns_per_tic(gpu: &Gpu) {
    let mut sketch = open_air(r#"sky1 = "GRADIENT", 2"#);
    add_gradient(&mut sketch, "GRADIENT");
    let mut fixture = Fixture::of(gpu, &sketch);
    // Column 8.5 of 1,024.
    let yaw = 8.5 * 360.0 / 1024.0;
    assert_eq!(colour_toward(&mut fixture, yaw, 10.0)[0] / 4, 8);
    fixture.run(10);
    assert_eq!(colour_toward(&mut fixture, yaw, 10.0)[0] / 4, 28);
}

fn each_face_of_a_cube_is_where_its_name_says(gpu: &Gpu) {
    let mut sketch = open_air(r#"sky1 = "CUBE""#);
    sketch.lump("GLDEFS", "skybox CUBE { RED BLUE TRIM WALL CEIL FLOOR }");
    let mut fixture = Fixture::of(gpu, &sketch);
    let sides = [(90.0, "RED"), (0.0, "BLUE"), (270.0, "TRIM"), (180.0, "WALL")].map(|(yaw, name)| (yaw, 20.0, name));
    for (yaw, pitch, name) in sides.into_iter().chain([(0.0, 60.0, "CEIL"), (0.0, -60.0, "FLOOR")]) {
        assert_colour(colour_toward(&mut fixture, yaw, pitch), colour(name));
    }
}
