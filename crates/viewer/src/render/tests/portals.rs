//! Mirrors, portals, skyboxes and horizons.

use glam::{DVec2, DVec3, UVec2};
use image::imageops;
use wadscope_geometry::{PortalView, Viewpoint};
use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::SectorId;

use super::fixture::{EAST_WALL, Fixture, ROOM, add_gradient, assert_colour, colour, differences, room};
use crate::{
    render::{Frame, Gpu, plan::Plan},
    view::{
        camera::Lens,
        style::{Filter, Layer},
    },
};

on_each_backend!(
    a_mirror_shows_what_an_eye_behind_it_would_see_reversed,
    a_line_portal_shows_the_room_before_its_exit_and_nothing_behind_that,
    a_skybox_fills_the_sky_and_has_the_plain_sky_for_its_own,
    a_horizon_looks_like_a_floor_that_really_goes_on,
    a_stacked_floor_shows_the_room_below_through_its_flat,
    mirrors_that_face_each_other_end,
    culling_through_portals_changes_no_pixel,
    a_mirror_goes_on_from_one_tile_to_the_next,
);

const WEST_WALL: [[i32; 2]; 2] = [[0, 0], [0, 256]];
const MIRROR: &str = "special = 182;";
/// The middle of the east wall.
const AHEAD: [f64; 3] = [256.0, 128.0, 64.0];

/// A room like the first, further east, whose east wall is red.
fn add_far_room(sketch: &mut Sketch, floor: i32, ceiling: i32) -> SectorId {
    let far = sketch.room(&rectangle([1024, 0], [1280, 256]), floor, ceiling);
    sketch.side([[1280, 0], [1280, 256]], far, r#"texturemiddle = "RED";"#);
    far
}

fn a_mirror_shows_what_an_eye_behind_it_would_see_reversed(gpu: &Gpu) {
    let mut sketch = room("zdoom", 255);
    add_gradient(&mut sketch, "GRADIENT");
    sketch.side(WEST_WALL, ROOM, r#"texturemiddle = "GRADIENT";"#);
    sketch.line(EAST_WALL, MIRROR);
    let mut fixture = Fixture::of(gpu, &sketch);
    fixture.style.filter = Some(Filter::Nearest);
    fixture.camera.lens = Lens::Perspective { fov: 20.0 };
    fixture.camera.viewpoint.eye = DVec3::new(200.0, 100.3, 60.3);
    let in_mirror = fixture.picture();
    // From the void, the back of the mirror's wall is not drawn.
    fixture.camera.viewpoint = Viewpoint { eye: DVec3::new(312.0, 100.3, 60.3), yaw: 180.0, pitch: 0.0 };
    assert!(differences(&in_mirror, &imageops::flip_horizontal(&fixture.picture())) < 300);

    fixture.camera.viewpoint = Viewpoint { eye: DVec3::new(200.0, 128.0, 64.0), yaw: 0.0, pitch: 0.0 };
    fixture.style.hide(Layer::Mirrors);
    assert_colour(fixture.colour_at(AHEAD), colour("WALL"));
}

/// The east wall looks out of the middle of the far room, where a blue pillar stands behind the exit.
fn line_portal() -> Sketch {
    let mut sketch = room("zdoom", 255);
    let far = add_far_room(&mut sketch, 0, 128);
    let pillar = sketch.island(far, &rectangle([1100, 100], [1120, 156]), 128, 128);
    sketch.side([[1100, 100], [1100, 156]], far, r#"texturebottom = "BLUE";"#);
    sketch.sector(pillar, "lightlevel = 255;");
    sketch.outer_walls(far, &rectangle([1140, 8], [1150, 248]));
    sketch.line([[1150, 8], [1150, 248]], "id = 2;");
    sketch.line(EAST_WALL, "special = 156; arg0 = 2;");
    sketch
}

fn a_line_portal_shows_the_room_before_its_exit_and_nothing_behind_that(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &line_portal());
    assert_colour(fixture.colour_at(AHEAD), colour("RED"));
    // Nothing of the far room spills past the opening.
    assert_colour(fixture.colour_at([200.0, 0.0, 64.0]), colour("WALL"));
    fixture.style.hide(Layer::Portals);
    assert_colour(fixture.colour_at(AHEAD), colour("WALL"));
}

fn skybox() -> Sketch {
    let mut sketch = room("zdoom", 255);
    sketch.sector(ROOM, r#"textureceiling = "F_SKY1"; heightceiling = 70;"#);
    let far = add_far_room(&mut sketch, 0, 128);
    sketch.sector(far, r#"textureceiling = "F_SKY1";"#);
    sketch.thing(9080, [1152, 128], "height = 64;");
    sketch
}

fn a_skybox_fills_the_sky_and_has_the_plain_sky_for_its_own(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &skybox());
    // The red wall is 128 away, and ends 64 over the viewpoint.
    let at_tangent = |tangent: f64| [116.0, 128.0, 64.0 + 100.0 * tangent];
    assert_colour(fixture.colour_at(at_tangent(0.47)), colour("RED"));
    assert_colour(fixture.colour_at(at_tangent(0.53)), colour("SKY1"));
    assert_colour(fixture.colour_at(at_tangent(-0.1)), colour("WALL"));
    fixture.style.hide(Layer::Skyboxes);
    assert_colour(fixture.colour_at(at_tangent(0.47)), colour("SKY1"));
}

fn a_horizon_looks_like_a_floor_that_really_goes_on(gpu: &Gpu) {
    let picture = |mut sketch: Sketch| {
        add_gradient(&mut sketch, "GRADIENT");
        sketch.sector(ROOM, r#"texturefloor = "GRADIENT"; lightlevel = 160;"#);
        let mut fixture = Fixture::of(gpu, &sketch);
        fixture.style.filter = Some(Filter::Nearest);
        fixture.camera.lens = Lens::Perspective { fov: 30.0 };
        fixture.camera.viewpoint = Viewpoint { eye: DVec3::new(200.3, 128.3, 64.0), yaw: 7.0, pitch: -10.0 };
        fixture.picture()
    };
    let mut with_horizon = room("zdoom", 255);
    with_horizon.line(EAST_WALL, "special = 9;");
    let mut wide = Sketch::new("zdoom");
    wide.room(&rectangle([0, -8192], [16384, 8192]), 0, 128);
    // The real floor's corners snap to the pixel grid, which moves its picture by up to a texel: 4 steps of colour.
    let [endless, real] = [with_horizon, wide].map(picture);
    let apart = endless.iter().zip(real.iter()).filter(|(endless, real)| endless.abs_diff(**real) > 12).count();
    assert!(apart < endless.len() / 100, "{apart}");
}

fn stacked(alpha: u8) -> Sketch {
    let mut sketch = room("zdoom", 255);
    let below = add_far_room(&mut sketch, -32, 0);
    sketch.sector(below, r#"texturefloor = "BLUE";"#);
    sketch.thing(9077, [128, 128], &format!("id = 1; arg0 = {alpha};"));
    sketch.thing(9078, [1152, 128], "id = 1;");
    sketch
}

fn a_stacked_floor_shows_the_room_below_through_its_flat(gpu: &Gpu) {
    let on_floor = [150.0, 128.0, 0.0];
    assert_colour(Fixture::of(gpu, &stacked(0)).colour_at(on_floor), colour("BLUE"));
    // A fifth of FLOOR over four fifths of BLUE.
    assert_colour(Fixture::of(gpu, &stacked(51)).colour_at(on_floor), [12, 18, 172]);
}

fn hall_of_mirrors() -> Sketch {
    let mut sketch = room("zdoom", 255);
    for wall in [EAST_WALL, WEST_WALL, [[0, 0], [256, 0]], [[0, 256], [256, 256]]] {
        sketch.line(wall, MIRROR);
    }
    sketch
}

fn mirrors_that_face_each_other_end(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &hall_of_mirrors());
    let mut plan = Plan::default();
    plan.make(&fixture.world, &Frame::new(fixture.camera, fixture.style, &fixture.simulation));
    assert_eq!(plan.views.len(), PortalView::MOST_IN_A_FRAME);
    fixture.camera.lens = Lens::Perspective { fov: 2.0 };
    plan.make(&fixture.world, &Frame::new(fixture.camera, fixture.style, &fixture.simulation));
    assert_eq!(plan.views.len(), 1 + PortalView::DEEPEST);
    assert_colour(fixture.colour_at(AHEAD), colour("WALL"));
}

fn culling_through_portals_changes_no_pixel(gpu: &Gpu) {
    let mut random = fastrand::Rng::with_seed(16);
    let mut mirrored = line_portal();
    mirrored.line(WEST_WALL, MIRROR);
    for sketch in [mirrored, skybox(), stacked(0)] {
        let mut fixture = Fixture::of(gpu, &sketch);
        fixture.style.filter = Some(Filter::Nearest);
        for _ in 0..8 {
            let eye = (DVec2::new(random.f64(), random.f64()) * 250.0 + 3.0).extend(4.0 + 60.0 * random.f64());
            fixture.camera.viewpoint = Viewpoint { eye, yaw: 360.0 * random.f64(), pitch: 120.0 * random.f64() - 60.0 };
            let [culled, whole] = [true, false].map(|culls| {
                fixture.culls = culls;
                fixture.picture()
            });
            assert!(differences(&culled, &whole) < 8, "{:?}", fixture.camera.viewpoint);
        }
    }
}

fn a_mirror_goes_on_from_one_tile_to_the_next(gpu: &Gpu) {
    let mut sketch = room("zdoom", 255);
    sketch.side(WEST_WALL, ROOM, r#"texturemiddle = "RED";"#);
    sketch.line(EAST_WALL, MIRROR);
    let mut fixture = Fixture::of(gpu, &sketch);
    fixture.camera.size = UVec2::new(4000, 4);
    fixture.camera.viewpoint.eye.y = 160.0;
    let picture = fixture.picture();
    let red: Vec<_> = (0..4000).filter(|x| picture.get_pixel(*x, 2)[1] < 8).collect();
    // The west wall seems 496 away, and reaches 96 to the left and 160 to the right.
    assert_eq!(red, (1613..2645).collect::<Vec<_>>());
}
