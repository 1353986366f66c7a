//! `wadscope report`.

mod page;

use anyhow::Result;
use glam::UVec2;
use wadscope_geometry::{Viewpoint, problems};
use wadscope_wad::{Problem, Severity};

use self::page::{MapSection, PicturedProblem};
use super::{
    args::Report,
    invocation::{Invocation, start_renderer},
    saved::Saved,
    stats::MapStats,
    terminal::report,
};
use crate::{
    export::{Output, jpeg_data_url},
    render::{Frame, GpuScene, Renderer},
    scene::Scene,
    view::{
        camera::Camera,
        framing::{Extent, Overview},
    },
    workbench::Target,
};

const MAP_PICTURE: UVec2 = UVec2::new(800, 600);
const PROBLEM_PICTURE: UVec2 = UVec2::new(400, 250);
/// In one map. They go to the gravest problems, and the rest are only listed.
const MOST_PROBLEM_PICTURES: usize = 100;
/// Premultiplied orange.
const PROBLEM_TINT: [u8; 4] = [80, 44, 0, 80];

pub(super) fn run(invocation: &Invocation, args: &Report) -> Result<()> {
    // A bad name is refused before the work. It is checked again after it, when the base games are known.
    Output::for_page(&args.output, &invocation.inputs())?;
    let mut renderer = start_renderer(invocation.options.style().for_a_still())()?;
    let mut sections = Vec::new();
    invocation.for_each_map(|scene| {
        sections.push(section(invocation, &mut renderer, &scene)?);
        Ok(())
    })?;
    // Only the files' own names: the page is for passing around.
    let files = invocation.resources.sources.files.iter().filter_map(|path| path.file_name());
    let title = files.map(|name| name.to_string_lossy()).collect::<Vec<_>>().join(", ");
    let page = page::page(if title.is_empty() { "The demo" } else { &title }, &sections);
    Output::for_page(&args.output, &invocation.inputs())?.write_page(&page)?;
    let saved: Vec<_> = sections.iter().map(|section| Saved::new(&section.stats.name, &args.output)).collect();
    report(invocation.options.json, &saved, |_| vec![format!("saved {}", args.output.display())])
}

fn section(invocation: &Invocation, renderer: &mut Renderer, scene: &Scene) -> Result<MapSection> {
    let world = &scene.world;
    let mut uploaded = GpuScene::new(&renderer.gpu, world);
    let mut photograph = |camera: Camera, problem: Option<&Problem>| -> Result<String> {
        let target = problem.and_then(|problem| Target::of_problem(world, problem).next());
        let surfaces = target.into_iter().flat_map(|target| target.surfaces(world));
        let seen = surfaces.filter(|surface| surface.is_seen_from(camera.vantage()));
        let highlights: Vec<_> =
            seen.flat_map(|surface| surface.corners()).map(|corners| (corners, PROBLEM_TINT)).collect();
        let frame =
            Frame { highlights: &highlights, ..Frame::new(camera, invocation.options.style(), &scene.simulation) };
        jpeg_data_url(&renderer.capture(&mut uploaded, world, &frame)?)
    };
    let camera_at = |viewpoint| Camera { size: PROBLEM_PICTURE, ..invocation.camera(scene, viewpoint) };
    let at_start = camera_at(Viewpoint::at_start(world));
    let overview = Camera::whole_map(world, Overview::Isometric, at_start.stretch, Extent::Within(MAP_PICTURE));
    let mut section = MapSection {
        stats: MapStats::of(invocation, world),
        overview: photograph(overview, None)?,
        start: photograph(at_start, None)?,
        problems: Vec::new(),
    };

    let mut found = problems(world);
    found.sort_by_key(|problem| (problem.check.severity != Severity::Error, problem.check.severity == Severity::Note));
    for (index, problem) in found.into_iter().enumerate() {
        let viewpoint = (index < MOST_PROBLEM_PICTURES).then(|| Viewpoint::of_problem(world, &problem)).flatten();
        let picture = viewpoint.map(|viewpoint| photograph(camera_at(viewpoint), Some(&problem))).transpose()?;
        section.problems.push(PicturedProblem { problem, picture });
    }
    Ok(section)
}
