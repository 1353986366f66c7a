//! `wadscope shot` and `wadscope export`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glam::UVec2;
use rustc_hash::FxHashSet;
use wadscope_geometry::Viewpoint;

use super::{
    args::{Export, Shot},
    invocation::{Invocation, leak, start_renderer},
    saved::{Saved, report_saved},
};
use crate::{
    export::{self, Caption, Output},
    render::{Frame, GpuScene, check_picture_size},
    scene::Scene,
    view::{
        camera::{Camera, Lens},
        framing::{Extent, Overview},
    },
};

/// Without --size or --scale, a picture of the whole map fits in this.
const LARGEST_OVERVIEW: UVec2 = UVec2::splat(1280);

pub(super) fn export(invocation: &Invocation, args: &Export) -> Result<()> {
    let (scene, _) = invocation.scene(&invocation.chosen_map()?)?;
    Output::for_model(&args.output, &invocation.inputs())?
        .write_model(scene.simulation.appearance(&scene.world, 1.0), &invocation.options.style())?;
    report_saved(invocation, &[Saved::new(&scene.world.map().name, &args.output)])
}

pub(super) fn shot(invocation: &Invocation, args: &Shot) -> Result<()> {
    let entries = if args.all { invocation.all_maps()? } else { vec![invocation.chosen_map()?] };
    let style = invocation.options.style();
    let mut wait_for_renderer = Some(start_renderer(style.for_a_still()));
    let mut renderer = None;
    if args.all {
        std::fs::create_dir_all(&args.output)
            .with_context(|| format!("cannot make the folder {}", args.output.display()))?;
    }
    let mut saved = Vec::new();
    let mut used_stems = FxHashSet::default();
    for entry in &entries {
        let path =
            if args.all { unique_path(&args.output, entry.name(), &mut used_stems) } else { args.output.clone() };
        let Some((scene, viewpoint)) = invocation.skip_if_broken(invocation.scene(entry), &entries)? else {
            continue;
        };
        let output = Output::for_picture(&path, &invocation.inputs())?;
        let camera = camera(invocation, args, &scene, viewpoint);
        check_picture_size(camera.size)?;
        if let Some(wait) = wait_for_renderer.take() {
            renderer = Some(wait()?);
        }
        let renderer = renderer.as_mut().context("no graphics adapter")?;
        let mut uploaded = GpuScene::new(&renderer.gpu, &scene.world);
        let picture = renderer.capture(&mut uploaded, &scene.world, &Frame::new(camera, style, &scene.simulation))?;
        let sources = &invocation.resources.sources;
        let caption = Caption::new(sources, &invocation.options.setup(), &scene.world, &camera, &style);
        output.write_picture(&picture, &caption)?;
        saved.push(Saved::new(&scene.world.map().name, &path));
        if entries.len() == 1 {
            leak((scene, uploaded));
        }
    }
    leak(renderer);
    report_saved(invocation, &saved)
}

fn camera(invocation: &Invocation, args: &Shot, scene: &Scene, viewpoint: Viewpoint) -> Camera {
    let mut camera = invocation.camera(scene, viewpoint);
    if args.top || args.iso {
        let overview = if args.top { Overview::Top } else { Overview::Isometric };
        let extent = args.scale.map(Extent::PixelsPerUnit).or(invocation.options.size.map(Extent::Exactly));
        return Camera::whole_map(
            &scene.world,
            overview,
            camera.stretch,
            extent.unwrap_or(Extent::Within(LARGEST_OVERVIEW)),
        );
    }
    if let Some(pixels_per_unit) = args.scale {
        camera.lens = Lens::Parallel { pixels_per_unit };
    }
    camera
}

/// Two odd names may be cleaned to the same one.
fn unique_path(folder: &Path, map: &str, used_stems: &mut FxHashSet<String>) -> PathBuf {
    let mut stem = export::file_stem(map);
    if used_stems.contains(&stem) {
        stem = format!("{stem}-{}", used_stems.len());
    }
    let path = folder.join(format!("{stem}.png"));
    used_stems.insert(stem);
    path
}
