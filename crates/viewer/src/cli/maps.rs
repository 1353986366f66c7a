//! `wadscope maps`.

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use wadscope_wad::{LevelInfo, MapEntry};

use super::{
    invocation::Invocation,
    terminal::{report, say},
};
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

fn row(resources: &Resources, entry: &MapEntry) -> Result<Row> {
    let map = resources.read(entry)?;
    Ok(Row {
        name: map.name.to_string(),
        format: map.format.name(),
        game: map.game.name(),
        title: LevelInfo::read(&resources.stack, &map).title,
        vertices: map.vertices.len(),
        lines: map.lines.len(),
        sides: map.sides.len(),
        sectors: map.sectors.len(),
        things: map.things.len(),
    })
}

pub(super) fn run(invocation: &Invocation) -> Result<()> {
    let resources = &invocation.resources;
    let read: Vec<_> = invocation.all_maps()?.par_iter().map(|entry| row(resources, entry)).collect();
    // One broken map does not hide the others.
    let has_readable_map = read.iter().any(Result::is_ok);
    let mut rows = Vec::new();
    for row in read {
        match row {
            Ok(row) => rows.push(row),
            Err(error) if has_readable_map => say(format!("wadscope: {error:#}")),
            Err(error) => return Err(error),
        }
    }
    let setup = invocation.options.setup();
    if !setup.scripts.is_empty() || setup.run_archive_scripts {
        invocation.scene(&invocation.chosen_map()?)?;
    }
    report(invocation.options.json, &rows, |rows| table(rows))
}

fn table(rows: &[Row]) -> Vec<String> {
    let mut table = vec![format!(
        "{:<10} {:<6} {:<8} {:>8} {:>8} {:>8} {:>8} {:>8}",
        "map", "format", "game", "vertices", "lines", "sides", "sectors", "things"
    )];
    for Row { name, format, game, title, vertices, lines, sides, sectors, things } in rows {
        let counts = format!("{vertices:>8} {lines:>8} {sides:>8} {sectors:>8} {things:>8}");
        let title = title.as_deref().unwrap_or_default();
        table.push(format!("{name:<10} {format:<6} {game:<8} {counts}  {title}").trim_end().into());
    }
    table
}
