//! Culling, tiles, draw calls and failure.

use glam::{DVec2, DVec3, UVec2};
use wadscope_geometry::Viewpoint;
use wadscope_sketch::{freedoom, landscape};

use super::fixture::{Fixture, assert_colour, differences, open, room};
use crate::{
    render::{Frame, Gpu},
    view::style::Filter,
};

on_each_backend!(
    culling_changes_no_picture,
    tiles_join_without_a_seam,
    edges_add_no_draw_call_per_wall,
    a_lost_device_is_an_error_and_no_panic,
);

fn culling_changes_no_picture(gpu: &Gpu) {
    let game = open(&freedoom()[1]);
    let freedoom = ["MAP01", "MAP12", "MAP28"].map(|map| Fixture::new(gpu, &game, Some(map)));
    let demo = ["MAP01", "MAP02"].map(|map| Fixture::demo(gpu, map));
    let mut random = fastrand::Rng::with_seed(11);
    for mut fixture in freedoom.into_iter().chain(demo) {
        fixture.style.filter = Some(Filter::Nearest);
        for round in 0..60 {
            let world = &fixture.world;
            let bounds = world.layout().bounds();
            // Two in three stand in a sector. The others float anywhere, the void included.
            let anywhere = bounds.min + bounds.size() * DVec2::new(random.f64(), random.f64());
            let floating = anywhere.extend(random.f64() * 800.0 - 300.0);
            let sector = random.usize(..world.map().sectors.len()).into();
            let standing = Viewpoint::standing_eye(world, world.layout().interior_point(sector));
            let eye = standing.filter(|_| round % 3 != 0).unwrap_or(floating);
            let pitch_range = if round % 2 == 0 { 60.0 } else { 180.0 };
            let viewpoint = Viewpoint { eye, yaw: random.f64() * 360.0, pitch: (random.f64() - 0.5) * pitch_range };
            fixture.camera.viewpoint = viewpoint;
            let [culled, whole] = [true, false].map(|culls| {
                fixture.culls = culls;
                fixture.picture()
            });
            let wrong = differences(&culled, &whole);
            // Where two surfaces meet, either may win a pixel.
            assert!(wrong <= 8, "{wrong} pixels differ in {} from {viewpoint:?}", fixture.world.map().name);
        }
    }
}

fn tiles_join_without_a_seam(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &room("doom", 160));
    fixture.camera.size = UVec2::new(4200, 8);
    fixture.camera.viewpoint.yaw = -10.0;
    let picture = fixture.picture();
    for x in [2047, 2048, 4095, 4096] {
        assert_colour(picture.get_pixel(x, 4).0, picture.get_pixel(x - 1, 4).0);
    }
    // The corner of the room is where the camera says that it is.
    let [corner, _] = fixture.camera.project([DVec3::new(256.0, 0.0, 64.0); 2]).unwrap();
    assert!(corner.x > 2048.0);
    assert_ne!(picture.get_pixel(corner.x as u32 - 2, 4), picture.get_pixel(corner.x as u32 + 2, 4));
}

fn edges_add_no_draw_call_per_wall(gpu: &Gpu) {
    let calls = [4, 40].map(|cells| {
        let mut fixture = Fixture::of(gpu, &landscape("doom", cells));
        fixture.camera.viewpoint.eye.z = 300.0;
        fixture.camera.viewpoint.pitch = -50.0;
        fixture.draw_calls()
    });
    assert!(calls[1] == calls[0] && calls[0] <= 3, "{calls:?}");
}

fn a_lost_device_is_an_error_and_no_panic(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &room("doom", 160));
    fixture.renderer.gpu.device.destroy();
    let frame = Frame::new(fixture.camera, fixture.style, &fixture.simulation);
    let error = fixture.renderer.capture(&mut fixture.scene, &fixture.world, &frame).unwrap_err();
    assert!(error.to_string().contains("graphics adapter"), "{error:#}");
}
