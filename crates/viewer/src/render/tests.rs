//! Pictures of sketched maps, whose textures are of one colour each, and of real ones.

use glam::{DVec2, DVec3, UVec2};
use image::RgbImage;
use wadscope_geometry::{Controls, Ray, Simulation, Viewpoint, World};
use wadscope_sketch::{COLOURS, FREEDOOM, Sketch, landscape, rectangle};
use wadscope_wad::{LineId, SectorId};

use super::{Frame, Gpu, GpuScene, PreparedScene, RenderTarget, Renderer};
use crate::{
    scene::resources::{Resources, Sources},
    scene::white_light,
    view::camera::{Camera, Lens},
    view::style::{Filter, Layer, Style},
};

const SIZE: UVec2 = UVec2::new(256, 144);
const ROOM: SectorId = SectorId(0);
const EAST_WALL: [[i32; 2]; 2] = [[256, 0], [256, 256]];

/// A map on the GPU, and all that its next picture depends on.
struct Studio {
    renderer: Renderer,
    world: World,
    stage: GpuScene,
    simulation: Simulation,
    camera: Camera,
    style: Style,
}

impl Studio {
    fn new(library: &Resources, map: Option<&str>) -> Self {
        let world = library.load(&library.stack.choose_map(map).unwrap(), |_| ()).unwrap().world;
        let renderer = Renderer::new(Gpu::headless().unwrap());
        let stage = renderer.upload(&world, PreparedScene::new(&world)).unwrap();
        let lens = Lens::Perspective { fov: 90.0 };
        let camera = Camera { viewpoint: world.start(), lens, stretch: 1.0, size: SIZE };
        Self { renderer, world, stage, simulation: Simulation::default(), camera, style: Style::default() }
    }

    fn of(sketch: &Sketch) -> Self {
        let mut studio = Self::new(&Resources { stack: sketch.stack(), sources: Sources::default() }, None);
        studio.style.hide(Layer::Things);
        studio.camera.viewpoint = Viewpoint { eye: DVec3::new(16.0, 128.0, 64.0), yaw: 0.0, pitch: 0.0 };
        studio
    }

    fn demo(map: &str) -> Self {
        Self::new(&Resources::open(&Sources::default()).unwrap(), Some(map))
    }

    fn picture_with(&mut self, culls: bool) -> RgbImage {
        self.renderer.sync(&mut self.stage, &mut self.world).unwrap();
        let frame = Frame { culls, ..Frame::new(self.camera, self.style, &self.simulation) };
        self.renderer.capture(&mut self.stage, &self.world, &frame).unwrap()
    }

    fn picture(&mut self) -> RgbImage {
        self.picture_with(true)
    }

    fn colour_at(&mut self, point: [f64; 3]) -> [u8; 3] {
        let [pixel, _] = self.camera.project([point.into(); 2]).unwrap();
        self.picture().get_pixel(pixel.x as u32, pixel.y as u32).0
    }

    fn draw_calls(&mut self) -> usize {
        let (frame, canvas) =
            (Frame::new(self.camera, self.style, &self.simulation), RenderTarget::new(&self.renderer.gpu, SIZE));
        self.renderer.draw(&mut self.stage, &self.world, &frame, self.camera.whole(), &canvas.0).draw_calls
    }
}

fn room(namespace: &str, light: u8) -> Sketch {
    let mut sketch = Sketch::new(namespace);
    sketch.room(&rectangle([0, 0], [256, 256]), 0, 128);
    sketch.sector(ROOM, &format!("lightlevel = {light};"));
    sketch
}

fn colour(name: &str) -> [u8; 3] {
    COLOURS.into_iter().find(|(own, _)| *own == name).unwrap().1
}

#[track_caller]
fn assert_colour(actual: [u8; 3], expected: [u8; 3]) {
    assert!(actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "{actual:?} is not {expected:?}");
}

/// How many pixels differ by more than rounding.
fn differences(a: &RgbImage, b: &RgbImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 2)).count()
}

#[test]
fn full_brightness_shows_colours_as_stored() {
    let mut studio = Studio::of(&room("doom", 32));
    studio.style.full_bright = true;
    for filter in [Filter::Nearest, Filter::Fast, Filter::Smooth] {
        studio.style.filter = Some(filter);
        let seen = [[256.0, 128.0, 64.0], [200.0, 128.0, 0.0], [200.0, 128.0, 128.0]].map(|at| studio.colour_at(at));
        assert_eq!(seen, ["WALL", "FLOOR", "CEIL"].map(colour));
    }
}

#[test]
fn a_floor_darkens_with_distance_as_in_doom() {
    let mut studio = Studio::of(&room("doom", 128));
    for distance in [128.0, 230.0] {
        // Doom's row of the colormap, of 32: four for each level under the 15th, less 1280 over the distance.
        let row = f64::from(4 * (15 - 128 / 16)) - 1280.0 / distance;
        let expected = colour("FLOOR").map(|channel| (f64::from(channel) * (1.0 - row / 32.0)) as u8);
        assert_colour(studio.colour_at([16.0 + distance, 128.0, 0.0]), expected);
    }
}

#[test]
fn each_render_style_blends_by_its_formula() {
    // TRIM is (200, 200, 40), over WALL's (160, 120, 80).
    for (style, alpha, expected) in [
        ("translucent", 0.5, [180, 160, 60]),
        ("add", 0.25, [210, 170, 90]),
        ("subtract", 1.0, [40, 80, 0]),
        ("reversesubtract", 0.5, [60, 20, 60]),
        ("modulate", 1.0, [125, 94, 13]),
    ] {
        let mut sketch = room("srb2", 255);
        let edge = |field: &str| format!("edge_top_upper_{field};");
        let fields = [r#"texture = "TRIM""#, &format!("alpha = {alpha:?}"), &format!(r#"renderstyle = "{style}""#)];
        sketch.side(EAST_WALL, ROOM, &fields.map(edge).concat());
        let mut studio = Studio::of(&sketch);
        studio.style.full_bright = true;
        assert_colour(studio.colour_at([256.0, 128.0, 120.0]), expected);
        assert_colour(studio.colour_at([256.0, 128.0, 104.0]), colour("WALL"));
    }
}

#[test]
fn an_edge_wins_over_its_wall_at_any_distance() {
    let mut sketch = Sketch::new("srb2");
    sketch.room(&rectangle([-30_000, -30_000], [256, 30_000]), -8000, 8000);
    let fields = r#"edge_top_upper_texture = "RED"; edge_top_upper_wrap = true;"#;
    sketch.side([[256, -30_000], [256, 30_000]], ROOM, fields);
    let mut studio = Studio::of(&sketch);
    (studio.style.full_bright, studio.camera.lens) = (true, Lens::Perspective { fov: 10.0 });
    for (x, yaw) in [(250.0, 0.0), (-1000.0, 80.0), (-29_000.0, 0.0), (-20_000.0, -40.0)] {
        studio.camera.viewpoint = Viewpoint { eye: DVec3::new(x, 0.0, 0.0), yaw, pitch: 0.0 };
        assert!(studio.picture().pixels().all(|pixel| pixel.0 == colour("RED")), "from {x} toward {yaw}");
    }
}

#[test]
fn translucent_walls_blend_in_order_from_either_side() {
    let mut sketch = Sketch::new("srb2");
    let rooms = [0, 100, 200].map(|x| sketch.room(&rectangle([x, 0], [x + 100, 256]), 32, 96));
    for (index, name) in ["RED", "BLUE"].into_iter().enumerate() {
        let ends = [0, 256].map(|y| [100 + 100 * index as i32, y]);
        sketch.line(ends, "alpha = 0.5;");
        rooms[index..][..2]
            .iter()
            .for_each(|room| _ = sketch.side(ends, *room, &format!(r#"texturemiddle = "{name}";"#)));
    }
    let mut studio = Studio::of(&sketch);
    studio.style.full_bright = true;
    // A half of the nearer, and a quarter each of the farther and the wall.
    assert_colour(studio.colour_at([300.0, 128.0, 64.0]), [140, 30, 70]);
    studio.camera.viewpoint = Viewpoint { eye: DVec3::new(280.0, 128.0, 64.0), yaw: 180.0, pitch: 0.0 };
    assert_colour(studio.colour_at([0.0, 128.0, 64.0]), [90, 30, 120]);
}

#[test]
fn a_light_ends_at_its_radius_and_stays_out_of_a_sealed_room() {
    let mut sketch = room("doom", 64);
    sketch.room(&rectangle([264, 0], [512, 256]), 0, 128);
    let mut studio = Studio::of(&sketch);
    let (under, beyond, dark) = ([230.0, 128.0, 0.0], [140.0, 128.0, 0.0], studio.picture());
    let before = [under, beyond].map(|at| studio.colour_at(at));
    studio.simulation.lamps = vec![white_light(DVec3::new(230.0, 128.0, 24.0), 80.0)];
    assert!(studio.colour_at(under)[1] > before[0][1] + 40);
    assert_colour(studio.colour_at(beyond), before[1]);
    studio.simulation.lamps = vec![white_light(DVec3::new(270.0, 128.0, 24.0), 300.0)];
    assert_eq!(differences(&studio.picture(), &dark), 0);
}

#[test]
fn binning_loses_no_light() {
    let (mut studio, mut random) = (Studio::of(&room("doom", 0)), fastrand::Rng::with_seed(3));
    let dark = studio.picture();
    let mut within = |size: DVec3| 1.0 + DVec3::new(random.f64(), random.f64(), random.f64()) * (size - 2.0);
    studio.simulation.lamps = (0..100).map(|_| white_light(within(DVec3::new(256.0, 256.0, 128.0)), 30.0)).collect();
    for (x, y, pixel) in studio.picture().enumerate_pixels().filter(|(x, y, _)| (x + y) % 3 == 0) {
        let ray = studio.camera.ray(DVec2::new(x.into(), y.into()) + 0.5);
        let hit = studio.world.pick(&ray, |_| true).unwrap();
        let ways = || studio.simulation.lamps.iter().map(|lamp| lamp.position - ray.at(hit.distance));
        if ways().any(|way| way.length() < 24.0 && way.dot(hit.surface.normal) > 4.0) {
            assert!(pixel[1] > dark.get_pixel(x, y)[1] + 2, "({x}, {y}) is unlit");
        } else if ways().all(|way| way.length() > 30.0) {
            assert_colour(pixel.0, dark.get_pixel(x, y).0);
        }
    }
}

#[test]
fn a_bolt_in_the_dome_lights_it_and_the_same_tics_give_the_same_picture() {
    let after = |tics| {
        let mut studio = Studio::demo("MAP01");
        let viewpoint = Viewpoint { eye: DVec3::new(0.0, -250.0, 40.0), yaw: 90.0, pitch: 33.0 };
        studio.camera.viewpoint = viewpoint;
        studio.simulation.fire(Ray { origin: viewpoint.eye, direction: viewpoint.forward() });
        (0..tics).for_each(|_| studio.simulation.step(&mut studio.world, &Controls::default()));
        studio.picture()
    };
    let blue = |picture: &RgbImage| picture.pixels().filter(|pixel| pixel[2] > pixel[0].saturating_add(60)).count();
    assert!(after(23) == after(23));
    assert!(blue(&after(23)) > blue(&after(90)) + 200);
}

#[test]
fn culling_changes_no_picture() {
    let game = Resources::open(&Sources { files: vec![FREEDOOM[1].into()], ..Sources::default() }).unwrap();
    let studios = ["MAP01", "MAP12", "MAP28"].map(|map| Studio::new(&game, Some(map)));
    let mut random = fastrand::Rng::with_seed(11);
    for mut studio in studios.into_iter().chain(["MAP01", "MAP02"].map(Studio::demo)) {
        studio.style.filter = Some(Filter::Nearest);
        for round in 0..60 {
            let (world, bounds) = (&studio.world, studio.world.bounds());
            // Two in three stand in a sector. The others float anywhere, the void included.
            let anywhere = (bounds.min + bounds.size() * DVec2::new(random.f64(), random.f64()))
                .extend(random.f64() * 800.0 - 300.0);
            let standing = world.standing_at(world.heart(random.usize(..world.map().sectors.len()).into()));
            let eye = standing.filter(|_| round % 3 != 0).unwrap_or(anywhere);
            let viewpoint =
                Viewpoint { eye, yaw: random.f64() * 360.0, pitch: (random.f64() - 0.5) * [60.0, 180.0][round % 2] };
            studio.camera.viewpoint = viewpoint;
            let wrong = differences(&studio.picture_with(true), &studio.picture_with(false));
            // Where two surfaces meet, either may win a pixel.
            assert!(wrong <= 8, "{wrong} pixels differ in {} from {viewpoint:?}", studio.world.map().name);
        }
    }
}

#[test]
fn pictures_on_many_pages_look_as_on_one() {
    let mut studio = Studio::demo("MAP02");
    let whole = studio.picture();
    studio.stage = studio.renderer.upload(&studio.world, PreparedScene::with_page_side(&studio.world, 1600)).unwrap();
    assert!(studio.stage.atlas.pages > 1);
    assert!(differences(&studio.picture(), &whole) <= 8);
}

#[test]
fn tiles_join_without_a_seam() {
    let mut studio = Studio::of(&room("doom", 160));
    (studio.camera.size, studio.camera.viewpoint.yaw) = (UVec2::new(4200, 8), -10.0);
    let picture = studio.picture();
    for x in [2047, 2048, 4095, 4096] {
        assert_colour(picture.get_pixel(x, 4).0, picture.get_pixel(x - 1, 4).0);
    }
    // The corner of the room is where the camera says that it is.
    let [corner, _] = studio.camera.project([DVec3::new(256.0, 0.0, 64.0); 2]).unwrap();
    assert!(corner.x > 2048.0);
    assert_ne!(picture.get_pixel(corner.x as u32 - 2, 4), picture.get_pixel(corner.x as u32 + 2, 4));
}

#[test]
fn a_stage_that_followed_a_lift_equals_a_fresh_one() {
    let mut studio = Studio::of(&landscape("doom", 6));
    studio.camera.viewpoint = Viewpoint { eye: DVec3::new(200.0, 150.0, 160.0), yaw: 215.0, pitch: -30.0 };
    let before = studio.picture();
    // Enough rides to use up the spare room several times.
    for _ in 0..1510 {
        studio.simulation.activate(&studio.world, LineId(0));
        studio.simulation.step(&mut studio.world, &Controls::default());
        studio.renderer.sync(&mut studio.stage, &mut studio.world).unwrap();
    }
    let followed = studio.picture();
    studio.stage = studio.renderer.upload(&studio.world, PreparedScene::new(&studio.world)).unwrap();
    assert!(followed == studio.picture() && followed != before);
}

#[test]
fn edges_add_no_draw_call_per_wall() {
    let calls = [4, 40].map(|cells| {
        let mut studio = Studio::of(&landscape("doom", cells));
        studio.camera.viewpoint.eye.z = 300.0;
        studio.camera.viewpoint.pitch = -50.0;
        studio.draw_calls()
    });
    assert!(calls[1] == calls[0] && calls[0] <= 3, "{calls:?}");
}

#[test]
fn a_lost_device_is_an_error_and_no_panic() {
    let mut studio = Studio::of(&room("doom", 160));
    studio.renderer.gpu.device.destroy();
    let frame = Frame::new(studio.camera, studio.style, &studio.simulation);
    let error = studio.renderer.capture(&mut studio.stage, &studio.world, &frame).unwrap_err();
    assert!(error.to_string().contains("graphics adapter"), "{error:#}");
}

#[test]
fn a_short_sky_repeats_up_to_the_top_of_dooms_screen() {
    let mut sketch = room("doom", 255);
    sketch.sector(ROOM, r#"textureceiling = "F_SKY1"; heightceiling = 65; id = 1;"#);
    let (control, _) = sketch.control(0, 8, "special = 272; id = 1;");
    sketch.side([[-8224, 0], [-8224, 16]], control, r#"texturetop = "GRATE";"#);
    let mut studio = Studio::of(&sketch);
    studio.camera.size.y = 160;
    // The picture has 64 rows and the screen 100 over the horizon. Its clear half shows that it is there.
    let top: Vec<_> = studio.picture().rows().nth(12).unwrap().map(|pixel| pixel.0).collect();
    assert!(top.contains(&colour("GRATE")) && top.contains(&[0; 3]));
}

#[test]
fn the_placeholder_sky_darkens_all_the_way_up() {
    for namespace in ["doom", "srb2"] {
        let mut sketch = room(namespace, 255);
        sketch.sector(ROOM, r#"textureceiling = "F_SKY1"; heightceiling = 65; id = 1;"#);
        sketch.lump("MAPINFO", "map MAP01 { sky1 = \"ABSENT\" }");
        sketch.lump("SOC_A", "Level 1\nSkyNum = 77");
        let mut studio = Studio::of(&sketch);
        studio.camera.size.y = 256;
        let picture = studio.picture();
        let reds: Vec<_> = (0..120).map(|y| picture.get_pixel(128, y)[0]).collect();
        assert!(reds.is_sorted_by(|upper, lower| *upper <= lower + 2) && reds[0] < reds[119], "{namespace}: {reds:?}");
    }
}
