//! Sector light and point lights.

use glam::{DVec2, DVec3, Vec3};
use image::RgbImage;
use wadscope_geometry::{Controls, GameRenderer, Picker, Ray, Viewpoint};
use wadscope_sketch::{Sketch, rectangle};

use super::fixture::{Fixture, ROOM, assert_colour, colour, differences, is_alike, room};
use crate::{render::Gpu, scene::white_light, view::style::Filter};

on_each_backend!(
    full_brightness_shows_colours_as_stored,
    a_floor_darkens_with_distance_as_in_doom,
    a_light_ends_at_its_radius_and_stays_out_of_a_sealed_room,
    every_pixel_has_the_light_that_appearance_gives_it,
    each_of_300_lights_is_drawn,
    a_bolt_in_the_dome_lights_it_and_the_same_tics_give_the_same_picture,
);

fn full_brightness_shows_colours_as_stored(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &room("doom", 32));
    fixture.style.full_bright = true;
    for filter in [Filter::Nearest, Filter::Fast, Filter::Smooth] {
        fixture.style.filter = Some(filter);
        let seen = [[256.0, 128.0, 64.0], [200.0, 128.0, 0.0], [200.0, 128.0, 128.0]].map(|at| fixture.colour_at(at));
        assert_eq!(seen, ["WALL", "FLOOR", "CEIL"].map(colour));
    }
}

fn a_floor_darkens_with_distance_as_in_doom(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &room("doom", 128));
    for distance in [128.0, 230.0] {
        // Doom's row of the colormap, of 32: four for each level under the 15th, less 1280 over the distance.
        let row = f64::from(4 * (15 - 128 / 16)) - 1280.0 / distance;
        let expected = colour("FLOOR").map(|channel| (f64::from(channel) * (1.0 - row / 32.0)) as u8);
        assert_colour(fixture.colour_at([16.0 + distance, 128.0, 0.0]), expected);
    }
}

fn a_light_ends_at_its_radius_and_stays_out_of_a_sealed_room(gpu: &Gpu) {
    let mut sketch = room("doom", 64);
    sketch.room(&rectangle([264, 0], [512, 256]), 0, 128);
    let mut fixture = Fixture::of(gpu, &sketch);
    let under = [230.0, 128.0, 0.0];
    let beyond = [140.0, 128.0, 0.0];
    let dark = fixture.picture();
    let before = [under, beyond].map(|at| fixture.colour_at(at));
    fixture.simulation.lamps = vec![white_light(DVec3::new(230.0, 128.0, 24.0), 80.0)];
    assert!(fixture.colour_at(under)[1] > before[0][1] + 40);
    assert_colour(fixture.colour_at(beyond), before[1]);
    fixture.simulation.lamps = vec![white_light(DVec3::new(270.0, 128.0, 24.0), 300.0)];
    assert_eq!(differences(&fixture.picture(), &dark), 0);
}

fn each_of_300_lights_is_drawn(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &room("doom", 0));
    let mut random = fastrand::Rng::with_seed(3);
    let dark = fixture.picture();
    let mut within = |size: DVec3| 1.0 + DVec3::new(random.f64(), random.f64(), random.f64()) * (size - 2.0);
    fixture.simulation.lamps = (0..300).map(|_| white_light(within(DVec3::new(256.0, 256.0, 128.0)), 30.0)).collect();
    for (x, y, pixel) in fixture.picture().enumerate_pixels().filter(|(x, y, _)| (x + y) % 3 == 0) {
        let ray = fixture.camera.ray(DVec2::new(x.into(), y.into()) + 0.5);
        let hit = Picker::new(fixture.world.appearance(0)).surface(&ray, |_| true).unwrap();
        let ways = || fixture.simulation.lamps.iter().map(|light| light.position - ray.at(hit.distance));
        if ways().any(|way| way.length() < 24.0 && way.dot(hit.surface.normal) > 4.0) {
            assert!(pixel[1] > dark.get_pixel(x, y)[1] + 2, "({x}, {y}) is unlit");
        } else if ways().all(|way| way.length() > 34.0) {
            assert_colour(pixel.0, dark.get_pixel(x, y).0);
        }
    }
}

fn a_bolt_in_the_dome_lights_it_and_the_same_tics_give_the_same_picture(gpu: &Gpu) {
    let after = |tics| {
        let mut fixture = Fixture::demo(gpu, "MAP01");
        let viewpoint = Viewpoint { eye: DVec3::new(0.0, -250.0, 40.0), yaw: 90.0, pitch: 33.0 };
        fixture.camera.viewpoint = viewpoint;
        fixture.simulation.fire(Ray { origin: viewpoint.eye, direction: viewpoint.forward() });
        (0..tics).for_each(|_| fixture.simulation.step(&mut fixture.world, &Controls::default()));
        fixture.picture()
    };
    let blue = |picture: &RgbImage| picture.pixels().filter(|pixel| pixel[2] > pixel[0].saturating_add(60)).count();
    assert!(after(23) == after(23));
    assert!(blue(&after(23)) > blue(&after(90)) + 200);
}

fn every_pixel_has_the_light_that_appearance_gives_it(gpu: &Gpu) {
    const COLORMAP: &str = "lightcolor = 255; lightalpha = 9; fadecolor = 16744448; fadestart = 4; fadeend = 26;";
    for (namespace, renderer, fields) in [
        ("doom", None, ""),
        ("zdoom", None, "fadecolor = 128;"),
        ("srb2", None, ""),
        ("srb2", None, COLORMAP),
        ("srb2", Some(GameRenderer::Software), ""),
        ("srb2", Some(GameRenderer::Software), COLORMAP),
    ] {
        let mut sketch = Sketch::new(namespace);
        sketch.room(&rectangle([0, 90], [3000, 256]), 0, 128);
        sketch.sector(ROOM, &format!("lightlevel = 140; {fields}"));
        let mut fixture = Fixture::of(gpu, &sketch);
        fixture.world.draw_as(renderer);
        let picture = fixture.picture();
        let appearance = fixture.world.appearance(0);
        let is_right = |x: u32, y: u32| {
            let ray = fixture.camera.ray(DVec2::new(x.into(), y.into()) + 0.5);
            let hit = Picker::new(appearance).surface(&ray, |_| true).unwrap();
            let texel = Vec3::from(colour(hit.surface.name.as_deref().unwrap()).map(f32::from)) / 255.0;
            let shaded = appearance.shade(hit.surface, texel, (hit.distance * ray.direction.x) as f32);
            is_alike(picture.get_pixel(x, y).0, (shaded * 255.0).round().to_array().map(|channel| channel as u8))
        };
        let wrong = picture.enumerate_pixels().filter(|(x, y, _)| !is_right(*x, *y)).count();
        // A pixel on the border of two surfaces or two bands may have either.
        assert!(wrong < 200, "{wrong} pixels in {namespace} as {renderer:?} with {fields}");
    }
}
