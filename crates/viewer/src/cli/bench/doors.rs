//! `wadscope bench --doors`: what it costs when a door, or any other mover, uncovers a picture that the atlas lacks.
//! This is the worst case: the whole map counts as in sight, and no picture has been preloaded.

use std::time::Instant;

use anyhow::{Context, Result};
use serde::Serialize;
use wadscope_geometry::{Controls, Simulation, World};
use wadscope_wad::LineId;

use super::{Spread, milliseconds};
use crate::{
    cli::{invocation::Invocation, terminal::report},
    render::{Gpu, GpuScene, Renderer},
};

/// So many tics of each move are timed, if it lasts that long.
const TICS: usize = 32;

/// One tic of a move, from its start to the end of the GPU's work on its uploads. No frame is drawn.
struct Tic {
    milliseconds: f64,
    uploaded_bytes: usize,
    uncovers: bool,
}

/// A move that uncovers a picture.
struct Door {
    uncovering_tic: Tic,
    median_of_other_tics: f64,
}

#[derive(Serialize)]
struct DoorTimings {
    adapter: String,
    doors: usize,
    uncovering_tic_ms: Spread,
    other_tic_ms: Spread,
    /// Of the two, door by door.
    ratio: Spread,
    /// The most in any uncovering tic.
    uploaded_bytes: usize,
}

impl DoorTimings {
    fn new(renderer: &Renderer, doors: &[Door]) -> Result<Self> {
        let uploads = doors.iter().map(|door| door.uncovering_tic.uploaded_bytes);
        let spread = |figure: fn(&Door) -> f64| Spread::of(doors.iter().map(figure).collect());
        Ok(Self {
            uploaded_bytes: uploads.max().context("--doors: no door here uncovers a new picture")?,
            adapter: renderer.gpu.name(),
            doors: doors.len(),
            uncovering_tic_ms: spread(|door| door.uncovering_tic.milliseconds),
            other_tic_ms: spread(|door| door.median_of_other_tics),
            ratio: spread(|door| door.uncovering_tic.milliseconds / door.median_of_other_tics),
        })
    }

    fn lines(&self) -> Vec<String> {
        let Self { adapter, doors, uncovering_tic_ms, other_tic_ms, ratio, uploaded_bytes } = self;
        vec![
            format!("{doors} doors uncover a new picture, on {adapter}"),
            format!(
                "that tic: median {:.3} ms, with at most {uploaded_bytes} bytes uploaded",
                uncovering_tic_ms.median
            ),
            format!("their other tics: median {:.3} ms", other_tic_ms.median),
            format!("ratio: median {:.2}, 99th percentile {:.2}", ratio.median, ratio.p99),
        ]
    }
}

pub(super) fn run(invocation: &Invocation) -> Result<()> {
    let renderer = Renderer::new(Gpu::headless()?);
    let mut doors = Vec::new();
    for map in invocation.all_maps()? {
        let (mut scene, _) = invocation.scene(&map)?;
        doors.extend(time_all(&renderer, &mut scene.world)?);
    }
    report(invocation.options.json, &DoorTimings::new(&renderer, &doors)?, DoorTimings::lines)
}

/// Sets off each of a map's movers in turn, and puts it back. The atlas keeps what the earlier ones added.
fn time_all(renderer: &Renderer, world: &mut World) -> Result<Vec<Door>> {
    let mut scene = GpuScene::new(&renderer.gpu, world);
    let movers: Vec<_> = world.map().lines.ids().filter(|line| Simulation::can_activate(world, *line)).collect();
    let mut doors = Vec::new();
    for line in movers {
        let tics = time_move(renderer, &mut scene, world, line)?;
        let (uncovering, others): (Vec<_>, Vec<_>) = tics.into_iter().partition(|tic| tic.uncovers);
        if let Some(uncovering_tic) = uncovering.into_iter().next().filter(|_| !others.is_empty()) {
            let median_of_other_tics = Spread::of(others.iter().map(|tic| tic.milliseconds).collect()).median;
            doors.push(Door { uncovering_tic, median_of_other_tics });
        }
    }
    Ok(doors)
}

fn time_move(renderer: &Renderer, scene: &mut GpuScene, world: &mut World, line: LineId) -> Result<Vec<Tic>> {
    let gpu = &renderer.gpu;
    let chunks: Vec<_> = world.chunks().collect();
    let upload = |scene: &mut GpuScene, world: &mut World, tic: u32| {
        scene.follow(gpu, world);
        scene.add(gpu, world, &chunks, Vec::new())?;
        scene.show_tic(gpu, world.appearance(tic));
        gpu.queue.submit([]);
        gpu.wait()
    };
    upload(scene, world, 0)?;
    let mut simulation = Simulation::default();
    simulation.activate(world, line);
    let mut tics = Vec::new();
    while simulation.is_busy() && tics.len() < TICS {
        let pictures_before = scene.picture_count();
        let bytes_before = gpu.uploaded_bytes();
        let begun = Instant::now();
        simulation.step(world, &Controls::default());
        upload(scene, world, simulation.tic())?;
        tics.push(Tic {
            milliseconds: milliseconds(begun),
            uploaded_bytes: gpu.uploaded_bytes() - bytes_before,
            uncovers: scene.picture_count() > pictures_before,
        });
    }
    simulation.reset(world);
    Ok(tics)
}
