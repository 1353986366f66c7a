//! The frames of one turn of the camera.

use std::time::Instant;

use anyhow::{Result, ensure};
use glam::DVec2;
use serde::Serialize;
use wadscope_geometry::{Picker, Simulation, World};

use super::{Spread, milliseconds};
use crate::{
    cli::{
        args::Bench,
        invocation::{Invocation, leak, start_renderer},
        terminal::report,
    },
    render::{Cost, Frame, PreparedScene, RenderTarget},
    view::{camera::Camera, style::Filter},
};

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
    let prepared = PreparedScene::new(&scene.world);
    let load_ms = milliseconds(invocation.started);

    let mut renderer = starting()?;
    let mut camera = invocation.camera(&scene, viewpoint);
    let style = invocation.options.style();
    let largest = renderer.gpu.device.limits().max_texture_dimension_2d;
    ensure!(camera.size.max_element() <= largest, "--size: a frame is at most {largest} pixels a side");
    let mut gpu_scene = renderer.upload(&scene.world, prepared)?;
    let target = RenderTarget::new(&renderer.gpu, camera.size);
    let mut times = Vec::new();
    let mut most = Cost::default();
    let mut first_frame_ms = None;
    for turn in 0..args.frames {
        camera.viewpoint.yaw = viewpoint.yaw + 360.0 * f64::from(turn) / f64::from(args.frames);
        if args.bolts > 0 {
            scene.simulation = volley(&scene.world, &camera, args.bolts);
        }
        let begun = Instant::now();
        let frame = Frame::new(camera, style, &scene.simulation);
        let cost = renderer.draw(&mut gpu_scene, &scene.world, &frame, camera.whole(), &target.0);
        renderer.gpu.wait()?;
        times.push(milliseconds(begun));
        first_frame_ms.get_or_insert(milliseconds(invocation.started));
        most = Cost { triangles: most.triangles.max(cost.triangles), draw_calls: most.draw_calls.max(cost.draw_calls) };
    }

    // The first frame also compiles shaders, and has a figure of its own.
    let times = times.split_off(usize::from(times.len() > 1));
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
    leak(scene);
    Ok(())
}

/// Bolts spread evenly over the picture, each part of the way to the surface behind it.
fn volley(world: &World, camera: &Camera, count: u32) -> Simulation {
    let mut simulation = Simulation::default();
    for index in (0..count).map(f64::from) {
        // Steps of irrational size never fall into a pattern.
        let [x, y, share] = [0.819_172_5, 0.671_043_6, 0.549_700_5].map(|step: f64| (0.5 + index * step).fract());
        let mut ray = camera.ray(DVec2::new(x, y) * camera.size.as_dvec2());
        let reach =
            Picker::new(world.appearance(0)).surface(&ray, |_| true).map_or(f64::MAX, |hit| hit.distance).min(2048.0);
        ray.origin = ray.at(reach * (0.3 + 0.65 * share));
        simulation.fire(ray);
    }
    simulation
}
