//! `wadscope shot` and `wadscope export`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use wadscope_geometry::Viewpoint;

use super::{
    Job, abandon,
    args::{Export, Shot},
    say, start_renderer,
    terminal::report,
};
use crate::{
    export::{self, Caption},
    render::{Frame, PreparedScene, Renderer, check_picture_size},
    scene::Scene,
    view::camera::{Camera, Lens},
};

/// Yaw and pitch: north is up, and the classic isometric view from the south-west.
const TOP: [f64; 2] = [90.0, -90.0];
const ISOMETRIC: [f64; 2] = [45.0, -35.264];

#[derive(Serialize)]
struct Saved {
    map: String,
    file: String,
}

fn announce(job: &Job, saved: &Vec<Saved>) -> Result<()> {
    report(job.options.json, saved, |saved| {
        saved.iter().map(|saved| format!("{}: saved {}", saved.map, saved.file)).collect()
    })
}

fn guard(job: &Job, output: &Path) -> Result<()> {
    export::guard_inputs(output, job.library.sources.paths().chain(&job.options.setup().scripts))
}

pub(super) fn export<'a>(job: Job<'a>, args: &Export) -> Result<Job<'a>> {
    guard(&job, &args.output)?;
    let (scene, _) = job.scene(&job.chosen_map()?)?;
    export::replace(&args.output, |out| export::write_glb(out, &scene.world, &job.options.style()))?;
    announce(&job, &vec![Saved { map: scene.world.map().name.to_string(), file: args.output.display().to_string() }])?;
    Ok(job)
}

pub(super) fn shot<'a>(job: Job<'a>, args: &Shot) -> Result<Job<'a>> {
    let entries = if args.all { job.all_maps()? } else { vec![job.chosen_map()?] };
    let mut starting = Some(start_renderer(job.options.style().for_a_still()));
    let mut renderer: Option<Renderer> = None;
    if args.all {
        std::fs::create_dir_all(&args.output)
            .with_context(|| format!("cannot make the folder {}", args.output.display()))?;
    }
    let (mut saved, mut taken) = (Vec::new(), Vec::new());
    for entry in &entries {
        let path = if args.all { unique_path(&args.output, entry.name(), &mut taken) } else { args.output.clone() };
        guard(&job, &path)?;
        let (mut scene, viewpoint) = match job.scene(entry) {
            Err(error) if entries.len() > 1 && error.is::<wadscope_wad::Error>() => {
                say(format!("wadscope: {error:#}"));
                job.has_errors.set(true);
                continue;
            }
            loaded => loaded?,
        };
        let (camera, style) = (camera(&job, args, &scene, viewpoint), job.options.style());
        check_picture_size(camera.size)?;
        scene.world.take_rebuilt();
        let prepared = PreparedScene::new(&scene.world);
        if let Some(wait) = starting.take() {
            renderer = Some(wait()?);
        }
        let renderer = renderer.as_mut().context("no graphics adapter")?;
        let mut stage = renderer.upload(&scene.world, prepared)?;
        let picture = renderer.capture(&mut stage, &scene.world, &Frame::new(camera, style, &scene.simulation))?;
        let caption = Caption::new(&job.library.sources, &job.options.setup(), &scene.world, &camera, &style);
        export::replace(&path, |out| export::write_png(out, &picture, &caption))?;
        saved.push(Saved { map: entry.name().to_string(), file: path.display().to_string() });
        if entries.len() == 1 {
            abandon(scene);
        }
    }
    announce(&job, &saved)?;
    Ok(job)
}

fn camera(job: &Job, args: &Shot, scene: &Scene, viewpoint: Viewpoint) -> Camera {
    let camera = job.camera(scene, viewpoint);
    match (args.top, args.iso, args.scale) {
        (false, false, None) => camera,
        (false, false, Some(pixels_per_unit)) => Camera { lens: Lens::Parallel { pixels_per_unit }, ..camera },
        (top, _, scale) => {
            Camera::whole_map(&scene.world, if top { TOP } else { ISOMETRIC }, camera.stretch, camera.size, scale)
        }
    }
}

/// Two odd names may be cleaned to the same one.
fn unique_path(folder: &Path, map: &str, taken: &mut Vec<String>) -> PathBuf {
    let mut stem = export::file_stem(map);
    if taken.contains(&stem) {
        stem = format!("{stem}-{}", taken.len());
    }
    let path = folder.join(format!("{stem}.png"));
    taken.push(stem);
    path
}
