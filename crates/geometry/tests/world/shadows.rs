//! Point lights and their shadows, against rays cast from the light.

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3};
use wadscope_geometry::{Cone, Lightmaps, Paint, Picker, PointLight, Simulation, Surface, World};
use wadscope_sketch::{Sketch, point, rectangle, shapes::polygon};
use wadscope_wad::{SectorId, ThingId};

use crate::rig::*;

const HALL: SectorId = SectorId(0);
/// The edge of a shadow reaches no further than this along either axis of a surface.
const PENUMBRA: i32 = 8;

fn white(position: [f64; 3], radius: f64) -> PointLight {
    PointLight::new(position.into(), radius, Vec3::ONE)
}

/// What a white light gives a point that nothing hides from it, by the formula in `docs/lights.md`.
fn unshaded(light: &PointLight, normal: DVec3, point: DVec3) -> f32 {
    let to_light = light.position - point;
    let cosine = normal.dot(to_light.normalize()).max(0.0);
    ((1.0 - to_light.length_squared() / light.radius.powi(2)).max(0.0).powi(2) * cosine * (2.0 - cosine)) as f32
}

fn relight(lightmaps: &mut Lightmaps, world: &mut World, lights: &[PointLight]) {
    let rebuilt = world.take_rebuilt();
    lightmaps.forget(world, &rebuilt);
    lightmaps.set_lights(world, lights.iter().copied());
    lightmaps.prepare(world, world.chunks());
}

fn lit(world: &mut World, lights: &[PointLight]) -> Lightmaps {
    let mut lightmaps = Lightmaps::default();
    relight(&mut lightmaps, world, lights);
    lightmaps
}

fn light_on(lightmaps: &Lightmaps, world: &World, surface: &Surface, point: DVec3) -> Vec3 {
    let own = lightmaps.in_sight().find(|(chunk, index, _)| std::ptr::eq(&world.surfaces(*chunk)[*index], surface));
    own.map_or(Vec3::ZERO, |(.., lightmap)| lightmap.at(point))
}

fn light_on_floor(lightmaps: &Lightmaps, world: &World, [x, y]: [f64; 2]) -> f32 {
    let floor = pick(world, ray([x, y, 1.0], DVec3::NEG_Z)).surface;
    light_on(lightmaps, world, floor, DVec3::new(x, y, 0.0)).x
}

fn versions(lightmaps: &Lightmaps) -> Vec<u64> {
    lightmaps.in_sight().map(|(.., lightmap)| lightmap.version()).collect()
}

/// 512 units square and 192 high.
fn hall(namespace: &str) -> Sketch {
    let mut sketch = Sketch::new(namespace);
    sketch.room(&rectangle([0, 0], [512, 512]), 0, 192);
    sketch
}

/// The hall, with a pillar of 32 units square in its middle.
fn hall_with_pillar() -> Sketch {
    let mut sketch = hall("doom");
    sketch.outer_walls(HALL, &rectangle([240, 240], [272, 272]));
    sketch
}

/// The hall, with one thing of its dialect that casts a shadow in each of 16 squares.
fn random_map(namespace: &str, random: &mut Rng) -> Sketch {
    let mut sketch = hall(namespace);
    if namespace == "doom" {
        // Switches Risen3D's slopes on.
        sketch.thing(15503, [8, 8], "");
    }
    for square in 0..16 {
        let tag = square + 1;
        let centre = [square % 4, square / 4].map(|index| 128 * index + random.i32(56..72));
        let half_size = [(); 2].map(|()| random.i32(10..44));
        let [left, bottom] = [0, 1].map(|axis| centre[axis] - half_size[axis]);
        let [right, top] = [0, 1].map(|axis| centre[axis] + half_size[axis]);
        let block = rectangle([left, bottom], [right, top]);
        let west_side = [[left, bottom], [left, top]];
        let prism = polygon(point(centre), random.i32(12..22).into(), random.u32(3..9));
        let height = random.i32(8..120);
        match (random.u32(0..8), namespace) {
            (0, _) => sketch.outer_walls(HALL, &prism),
            (1, _) => _ = sketch.island(HALL, &prism, height, 192),
            (2, _) => _ = sketch.island(HALL, &block, -height, 192 - height),
            (3, _) => _ = sketch.island(HALL, &block, 0, 0),
            (_, "doom") => {
                let slope = sketch.island(HALL, &[[left, bottom], [left, top], [right, top]].map(point), 0, 192);
                let slot = ["texturebottom", "texturetop"][random.usize(0..2)];
                let kind = ["A", "B"][random.usize(0..2)];
                sketch.side(west_side, slope, &format!(r#"{slot} = "${kind}000{height:03}";"#));
            }
            (4, _) => {
                sketch.island(HALL, &block, height, 192);
                let align = if namespace == "zdoom" { 181 } else { 700 };
                sketch.line(west_side, &format!("special = {align}; arg0 = 1;"));
            }
            (5, "zdoom") => {
                let shift = 1000 * tag;
                let workshop = sketch.room(&rectangle([shift, 0], [shift + 512, 512]), 0, 192);
                sketch.outer_walls(workshop, &rectangle([left + shift, bottom], [right + shift, top]));
                sketch.line(west_side.map(|[x, y]| [x + shift, y]), &format!("special = 1; arg0 = {tag};"));
                sketch.thing(9300, [centre[0] + shift, centre[1]], &format!("angle = {tag};"));
                sketch.thing(9301, centre, &format!("angle = {tag};"));
            }
            _ => {
                let holder = sketch.island(HALL, &block, 0, 192);
                sketch.sector(holder, &format!("id = {tag};"));
                let solid = if namespace == "zdoom" { "160; arg1 = 1; arg3 = 255" } else { "100; arg1 = 255" };
                sketch.control(height, height + random.i32(8..48), &format!("special = {solid}; arg0 = {tag};"));
            }
        }
    }
    sketch
}

/// Whether a ray from the light gets to a point of a surface.
fn sees(world: &World, light: DVec3, point: DVec3) -> bool {
    let hit = Picker::new(world.appearance(0)).surface(&ray(light.into(), point - light), Surface::casts_shadows);
    hit.is_none_or(|hit| hit.distance > light.distance(point) - 1e-3)
}

/// The points of a surface, a unit apart, that a shadow's edge could be blurred from.
fn surroundings(surface: &Surface, point: DVec3) -> impl Iterator<Item = DVec3> {
    let across = surface.normal.truncate().perp().normalize_or(DVec2::X).extend(0.0);
    let up = surface.normal.cross(across);
    let steps = || (-PENUMBRA..=PENUMBRA).map(f64::from);
    let is_on_surface = move |near: &DVec3| {
        let is_left_of = |(from, to): (DVec3, DVec3)| (to - from).cross(*near - from).dot(surface.normal) > 0.0;
        surface.corners().any(|[a, b, c]| [(a, b), (b, c), (c, a)].into_iter().all(is_left_of))
    };
    steps().flat_map(move |x| steps().map(move |y| point + across * x + up * y)).filter(is_on_surface)
}

fn anywhere(random: &mut Rng) -> DVec3 {
    DVec3::new(random.f64(), random.f64(), random.f64()) * DVec3::new(512.0, 512.0, 192.0)
}

#[test]
fn lit_and_shaded_spots_on_random_maps_are_where_rays_from_the_light_say() {
    let mut random = Rng::with_seed(19);
    let mut lit_spots = 0;
    let mut shaded_spots = 0;
    for (number, namespace) in ["doom", "zdoom", "srb2"].into_iter().cycle().take(24).enumerate() {
        let mut world = world(&random_map(namespace, &mut random));
        let is_in_the_open = |place: &DVec3| {
            let is_over_bare_floor = world.model().sector_around(*place) == Some(HALL);
            // This leaves out the insides of polyobjects.
            is_over_bare_floor && place.truncate().to_array().iter().any(|along| along.rem_euclid(128.0) < 12.0)
        };
        let position = std::iter::repeat_with(|| anywhere(&mut random)).find(is_in_the_open).unwrap();
        let light = white(position.into(), 480.0);
        let lightmaps = lit(&mut world, &[light]);
        for _ in 0..250 {
            let look = ray(anywhere(&mut random).into(), anywhere(&mut random) - anywhere(&mut random));
            let Some(hit) = Picker::new(world.appearance(0)).surface(&look, |_| true) else { continue };
            let spot = look.at(hit.distance);
            let full = unshaded(&light, hit.surface.normal, spot);
            let share = light_on(&lightmaps, &world, hit.surface, spot).x / full;
            if full < 0.05 || spot.distance(position) < 32.0 || matches!(hit.surface.paint, Paint::Sky(_)) {
                continue;
            }
            let is_near = |is_lit| {
                let mut points = [spot].into_iter().chain(surroundings(hit.surface, spot));
                points.any(|point| sees(&world, position, point) == is_lit)
            };
            let place = format!("{spot} of map {number}, lit from {position}, has {share} of the light");
            assert!(share < 1.1, "{place}");
            assert!(share < 0.02 || is_near(true), "{place}, in a shadow");
            assert!(share > 0.9 || is_near(false), "{place}, in the open");
            lit_spots += usize::from(share > 0.9);
            shaded_spots += usize::from(share < 0.02);
        }
    }
    assert!(lit_spots > 500 && shaded_spots > 500, "{lit_spots} lit, {shaded_spots} shaded");
}

#[test]
fn the_edge_of_a_shadow_is_soft_and_moves_without_steps() {
    let mut world = world(&hall_with_pillar());
    let spot = [304.0, 272.0];
    // The pillar's north side is in line with the spot when the light is too.
    let share = |step: i32| {
        let light = white([176.0, 232.0 + f64::from(step) / 2.0, 64.0], 400.0);
        light_on_floor(&lit(&mut world, &[light]), &world, spot) / unshaded(&light, DVec3::Z, point(spot).extend(0.0))
    };
    let shares: Vec<_> = (0..160).map(share).collect();
    assert!(shares[0] < 0.01 && shares[159] > 0.97, "{shares:?}");
    // A step moves the edge by up to half a unit, which is a sixteenth of its width. The rest is rounding to bytes.
    assert!(shares.array_windows().all(|[before, after]| (-0.025..0.085).contains(&(after - before))), "{shares:?}");
}

#[test]
fn a_floor_is_lit_right_up_to_the_wall_and_across_its_seams() {
    let mut world = world(&row("doom", &[[0, 128]; 2]));
    let light = white([101.0, 37.0, 50.0], 300.0);
    let lightmaps = lit(&mut world, &[light]);
    for spot in [[127.9, 64.0], [128.1, 64.0], [128.1, 0.1], [0.1, 0.1], [255.9, 127.9]] {
        let expected = unshaded(&light, DVec3::Z, point(spot).extend(0.0));
        assert!((light_on_floor(&lightmaps, &world, spot) - expected).abs() < 0.015, "{spot:?}");
    }
}

#[test]
fn a_light_stays_off_a_far_part_of_its_own_floor() {
    let mut sketch = Sketch::new("doom");
    let horseshoe = [[0, 0], [0, 1024], [64, 1024], [64, 64], [512, 64], [512, 1024], [576, 1024], [576, 0]];
    sketch.room(&horseshoe.map(point), 0, 128);
    let mut world = world(&sketch);
    let lightmaps = lit(&mut world, &[white([32.0, 900.0, 32.0], 128.0)]);
    assert!(light_on_floor(&lightmaps, &world, [63.0, 900.0]) > 0.5);
    assert_eq!(light_on_floor(&lightmaps, &world, [540.0, 900.0]), 0.0);
}

#[test]
fn light_follows_a_door_as_it_opens_and_shuts() {
    let mut sketch = row("doom", &[[0, 128], [0, 0], [0, 128]]);
    let door = sketch.line(west_of(1), "special = 1;");
    let mut world = world(&sketch);
    let lights = [white([64.0, 64.0, 96.0], 600.0)];
    let mut lightmaps = lit(&mut world, &lights);
    let mut simulation = Simulation::default();
    assert!(simulation.activate(&world, door));
    // It rises 2 units a tic. The ray to the spot passes the door's near edge at a height of 72.
    let is_lit = [0, 30, 12, 100, 200].map(|tics| {
        run(&mut simulation, &mut world, tics);
        relight(&mut lightmaps, &mut world, &lights);
        light_on_floor(&lightmaps, &world, [320.0, 64.0]) > 0.0
    });
    assert_eq!(is_lit, [false, false, true, true, false]);
}

#[test]
fn a_still_light_is_worked_out_once_and_a_passing_one_leaves_no_trace() {
    let mut world = world(&hall_with_pillar());
    let lamp = white([200.0, 256.0, 64.0], 300.0);
    let mut lightmaps = lit(&mut world, &[lamp]);
    let texels =
        |lightmaps: &Lightmaps| -> Vec<_> { lightmaps.in_sight().map(|(.., map)| map.texels().to_vec()).collect() };
    let first_versions = versions(&lightmaps);
    let first_texels = texels(&lightmaps);
    (0..3).for_each(|_| relight(&mut lightmaps, &mut world, &[lamp]));
    assert_eq!(versions(&lightmaps), first_versions);

    for x in [300.0, 325.0, 350.0] {
        let lights = [white([x, 300.0, 40.0], 128.0), lamp];
        relight(&mut lightmaps, &mut world, &lights);
        let afresh = lit(&mut world, &lights);
        for spot in [[x, 300.0], [200.0, 200.0], [300.0, 256.0]] {
            assert!((light_on_floor(&lightmaps, &world, spot) - light_on_floor(&afresh, &world, spot)).abs() < 0.02);
        }
    }
    relight(&mut lightmaps, &mut world, &[lamp]);
    assert!(texels(&lightmaps) == first_texels);
}

#[test]
fn a_thousand_lights_all_shine() {
    let mut world = world(&hall("doom"));
    let spots: Vec<_> = (0..1024).map(|index| [index % 32, index / 32].map(|at| f64::from(16 * at + 8))).collect();
    let lights: Vec<_> = spots.iter().map(|[x, y]| white([*x, *y, 4.0], 8.0)).collect();
    let lightmaps = lit(&mut world, &lights);
    // Half of the radius away, and straight on: (1 - 1/4) squared.
    assert!(spots.iter().all(|spot| (light_on_floor(&lightmaps, &world, *spot) - 0.5625).abs() < 0.01));
}

#[test]
fn without_shadows_a_light_passes_a_pillar_but_stays_out_of_a_sealed_room() {
    let mut sketch = hall_with_pillar();
    sketch.room(&rectangle([520, 0], [600, 512]), 0, 192);
    let mut world = world(&sketch);
    let mut light = white([200.0, 256.0, 64.0], 600.0);
    let is_lit = [true, false].map(|casts_shadows| {
        light.casts_shadows = casts_shadows;
        let lightmaps = lit(&mut world, &[light]);
        [[300.0, 256.0], [540.0, 100.0]].map(|spot| light_on_floor(&lightmaps, &world, spot) > 0.0)
    });
    assert_eq!(is_lit, [[false, false], [true, false]]);
}

#[test]
fn a_spot_light_keeps_to_its_cone_and_a_negative_light_darkens() {
    let mut world = world(&hall("doom"));
    let mut spot = white([256.0, 256.0, 100.0], 400.0);
    spot.cone = Some(Cone { direction: DVec3::NEG_Z, inner_degrees: 20.0, outer_degrees: 45.0 });
    let lightmaps = lit(&mut world, &[spot]);
    let inside = unshaded(&spot, DVec3::Z, DVec3::new(280.0, 256.0, 0.0));
    assert!((light_on_floor(&lightmaps, &world, [280.0, 256.0]) - inside).abs() < 0.015);
    assert_eq!(light_on_floor(&lightmaps, &world, [362.0, 256.0]), 0.0);

    spot.colour = Vec3::NEG_ONE;
    let lightmaps = lit(&mut world, &[spot]);
    assert!((light_on_floor(&lightmaps, &world, [280.0, 256.0]) + inside).abs() < 0.015);
}

#[test]
fn a_thing_behind_a_low_wall_is_lit_from_the_waist_up() {
    let mut sketch = hall("doom");
    sketch.island(HALL, &rectangle([240, 128], [256, 384]), 5, 192);
    sketch.outer_walls(HALL, &rectangle([160, 300], [192, 400]));
    [[264, 256], [264, 440], [160, 256]].into_iter().for_each(|at| sketch.thing(3001, at, ""));
    let mut world = world(&sketch);
    let lightmaps = lit(&mut world, &[white([100.0, 256.0, 5.0], 400.0)]);
    // Without its sprite a thing is a marker, 9 units high.
    let is_lit = [0, 1, 2].map(|thing| {
        let billboard = world.things().billboard(ThingId(thing), DVec3::ZERO);
        lightmaps.on_billboard(&world, &billboard).map(|light| light.x > 0.1)
    });
    assert_eq!(is_lit, [[false, true], [false, false], [true, true]]);
}

#[test]
fn a_light_that_changed_out_of_sight_is_right_when_it_is_seen_again() {
    let mut sketch = hall_with_pillar();
    sketch.thing(3001, [160, 256], "");
    let mut world = world(&sketch);
    let billboard = world.things().billboard(ThingId(0), DVec3::ZERO);
    let mut torch = white([200.0, 256.0, 32.0], 200.0);
    let mut lightmaps = lit(&mut world, &[torch]);
    let seen = |lightmaps: &Lightmaps, world: &World| {
        (light_on_floor(lightmaps, world, [120.0, 256.0]), lightmaps.on_billboard(world, &billboard))
    };
    let before = seen(&lightmaps, &world);
    torch.radius = 100.0;
    lightmaps.set_lights(&world, [torch].into_iter());
    lightmaps.prepare(&world, std::iter::empty());
    relight(&mut lightmaps, &mut world, &[torch]);
    let after = seen(&lightmaps, &world);
    assert_eq!(after, seen(&lit(&mut world, &[torch]), &world));
    assert!(after.0 < before.0 && after.1[0].x < before.1[0].x);
}
