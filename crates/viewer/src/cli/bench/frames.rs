//! The frames of one turn of the camera.

use std::time::Instant;

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3, Vec3};
use serde::Serialize;
use wadscope_geometry::{Light, Picker, Ray, Simulation, Viewpoint, World};

use super::{Spread, milliseconds};
use crate::{
    cli::{
        args::Bench,
        invocation::{Invocation, leak, start_renderer},
        terminal::report,
    },
    render::{Cost, Frame, GpuScene, RenderTarget},
    view::{camera::Camera, style::Filter},
};

const FURTHEST_LIGHT: f64 = 2048.0;
const LAMP_RADIUS: f64 = 128.0;
/// The degrees from the lowest lamp to the highest.
const LAMP_PITCHES: f64 = 45.0;

#[derive(Serialize)]
struct Timings {
    adapter: String,
    map: String,
    filter: Filter,
    frames: u32,
    /// From the start to a map that is ready for the GPU.
    load_ms: f64,
    /// From the start to the end of the first frame.
    first_frame_ms: f64,
    frame_ms: Spread,
    /// The most in any frame.
    triangles: usize,
    draw_calls: usize,
}

pub(super) fn run(invocation: &Invocation, args: &Bench) -> Result<()> {
    let starting = start_renderer(invocation.options.style());
    let (mut scene, viewpoint) = invocation.scene(&invocation.chosen_map()?)?;
    let load_ms = milliseconds(invocation.started);

    let mut renderer = starting()?;
    let mut camera = invocation.camera(&scene, viewpoint);
    let style = invocation.options.style();
    let largest = renderer.gpu.device.limits().max_texture_dimension_2d;
    ensure!(camera.size.max_element() <= largest, "--size: a frame is at most {largest} pixels a side");
    let mut gpu_scene = GpuScene::new(&renderer.gpu, &scene.world);
    let target = RenderTarget::new(&renderer.gpu, camera.size);
    let mut times = Vec::new();
    let mut most = Cost::default();
    let mut first_frame_ms = None;
    scene.simulation.lamps.extend(lamps(&scene.world, viewpoint, args.lamps));
    let turns = if args.lamps > 0 { 2 } else { 1 };
    for step in (0..turns).flat_map(|_| 0..args.frames) {
        camera.viewpoint.yaw = viewpoint.yaw + 360.0 * f64::from(step) / f64::from(args.frames);
        if args.bolts > 0 {
            let earlier = std::mem::replace(&mut scene.simulation, volley(&scene.world, &camera, args.bolts));
            scene.simulation.lamps = earlier.lamps;
        }
        if first_frame_ms.is_some() {
            gpu_scene.preload_pictures(&renderer.gpu, &scene.world);
            renderer.gpu.wait()?;
        }
        let begun = Instant::now();
        let frame = Frame::new(camera, style, &scene.simulation);
        let cost = renderer.draw(&mut gpu_scene, &scene.world, &frame, camera.whole(), &target.0)?;
        renderer.gpu.wait()?;
        times.push(milliseconds(begun));
        first_frame_ms.get_or_insert(milliseconds(invocation.started));
        most = Cost { triangles: most.triangles.max(cost.triangles), draw_calls: most.draw_calls.max(cost.draw_calls) };
    }

    // The first frame also compiles shaders, and has a figure of its own.
    let untimed = (times.len() - args.frames as usize).max(usize::from(times.len() > 1));
    let times = times.split_off(untimed);
    let timings = Timings {
        adapter: renderer.gpu.name(),
        map: scene.world.map().name.to_string(),
        filter: renderer.filter(&style),
        frames: args.frames,
        load_ms,
        first_frame_ms: first_frame_ms.unwrap_or_default(),
        frame_ms: Spread::of(times),
        triangles: most.triangles,
        draw_calls: most.draw_calls,
    };
    report(invocation.options.json, &timings, |timings| {
        let Timings {
            adapter,
            map,
            frames,
            load_ms,
            first_frame_ms,
            frame_ms: Spread { median, p99, .. },
            triangles,
            draw_calls,
            ..
        } = timings;
        vec![
            format!("{map} at {} x {} on {adapter}", camera.size.x, camera.size.y),
            format!("loaded in {load_ms:.0} ms; first frame after {first_frame_ms:.0} ms"),
            format!("{frames} frames: median {median:.2} ms, 99th percentile {p99:.2} ms"),
            format!("at most {triangles} triangles in {draw_calls} draw calls"),
        ]
    })?;
    leak((scene, gpu_scene, target, renderer));
    Ok(())
}

/// Bolts spread evenly over the picture, each part of the way to the surface behind it.
fn volley(world: &World, camera: &Camera, count: u32) -> Simulation {
    let mut simulation = Simulation::default();
    for [x, y, share] in spread_evenly(count) {
        let ray = camera.ray(DVec2::new(x, y) * camera.size.as_dvec2());
        simulation.fire(Ray { origin: part_of_the_way(world, &ray, share), ..ray });
    }
    simulation
}

/// Lights on all sides of a viewpoint. Together they are as bright as a few.
fn lamps(world: &World, viewpoint: Viewpoint, count: u32) -> impl Iterator<Item = Light> {
    spread_evenly(count).map(move |[around, upward, share]| {
        let look = Viewpoint { yaw: 360.0 * around, pitch: LAMP_PITCHES * (upward - 0.5), ..viewpoint };
        let position = part_of_the_way(world, &Ray { origin: look.eye, direction: look.forward() }, share);
        Light { position, radius: LAMP_RADIUS, colour: Vec3::splat((count as f32).sqrt().recip()) }
    })
}

/// Points of the unit cube. Steps of irrational size never fall into a pattern.
fn spread_evenly(count: u32) -> impl Iterator<Item = [f64; 3]> {
    const STEPS: [f64; 3] = [0.819_172_5, 0.671_043_6, 0.549_700_5];
    (0..count).map(|index| STEPS.map(|step| (0.5 + f64::from(index) * step).fract()))
}

/// A point between a ray's origin and the surface that it meets, and near to neither.
fn part_of_the_way(world: &World, ray: &Ray, share: f64) -> DVec3 {
    let hit = Picker::new(world.appearance(0)).surface(ray, |_| true);
    ray.at(hit.map_or(FURTHEST_LIGHT, |hit| hit.distance.min(FURTHEST_LIGHT)) * (0.3 + 0.65 * share))
}
