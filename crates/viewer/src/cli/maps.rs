//! `wadscope maps`.

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use wadscope_wad::{LevelInfo, MapEntry};

use super::{Job, say, terminal::report};
use crate::scene::resources::Resources;

#[derive(Serialize)]
struct Row {
    name: String,
    format: &'static str,
    game: &'static str,
    title: Option<String>,
    vertices: usize,
    lines: usize,
    sides: usize,
    sectors: usize,
    things: usize,
}

fn row(library: &Resources, entry: &MapEntry) -> Result<Row> {
    let map = library.read(entry)?;
    Ok(Row {
        name: map.name.to_string(),
        format: map.format.name(),
        game: map.game.name(),
        title: LevelInfo::read(&library.stack, &map).title,
        vertices: map.vertices.len(),
        lines: map.lines.len(),
        sides: map.sides.len(),
        sectors: map.sectors.len(),
        things: map.things.len(),
    })
}

pub(super) fn run(job: Job<'_>) -> Result<Job<'_>> {
    let library = &job.library;
    let read: Vec<_> = job.all_maps()?.par_iter().map(|entry| row(library, entry)).collect();
    // One broken map does not hide the others.
    let rows: Vec<_> = if read.iter().any(Result::is_ok) {
        read.into_iter().filter_map(|row| row.map_err(|error| say(format!("wadscope: {error:#}"))).ok()).collect()
    } else {
        read.into_iter().collect::<Result<_>>()?
    };
    let setup = job.options.setup();
    if !setup.scripts.is_empty() || setup.run_archive_scripts {
        job.scene(&job.chosen_map()?)?;
    }
    report(job.options.json, &rows, |rows| {
        let heading = format!(
            "{:<10} {:<6} {:<8} {:>8} {:>8} {:>8} {:>8} {:>8}",
            "map", "format", "game", "vertices", "lines", "sides", "sectors", "things"
        );
        let line = |Row { name, format, game, title, vertices, lines, sides, sectors, things }: &Row| {
            let title = title.as_deref().unwrap_or_default();
            format!(
                "{name:<10} {format:<6} {game:<8} {vertices:>8} {lines:>8} {sides:>8} {sectors:>8} {things:>8}  {title}"
            )
            .trim_end()
            .to_owned()
        };
        std::iter::once(heading).chain(rows.iter().map(line)).collect()
    })?;
    Ok(job)
}
