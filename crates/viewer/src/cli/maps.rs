//! `wadscope maps`.

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use wadscope_wad::{MapEntry, Port};

use super::{
    invocation::Invocation,
    terminal::{report, say},
};
use crate::scene::resources::{Resources, game_and_port_with_reasons};

#[derive(Serialize)]
struct Row {
    name: String,
    format: &'static str,
    game: &'static str,
    game_reason: String,
    port: Option<&'static str>,
    port_reason: String,
    title: Option<String>,
    vertices: usize,
    lines: usize,
    sides: usize,
    sectors: usize,
    things: usize,
    #[serde(skip)]
    verdict: String,
}

fn row(resources: &Resources, entry: &MapEntry) -> Result<Row> {
    let map = resources.read(entry)?;
    Ok(Row {
        name: map.name.to_string(),
        format: map.format.name(),
        game: map.game.name(),
        game_reason: map.reasons.game.clone(),
        port: map.port.map(Port::name),
        port_reason: map.reasons.port.clone(),
        title: resources.stack.title_of(&map.name, map.game),
        vertices: map.vertices.len(),
        lines: map.lines.len(),
        sides: map.sides.len(),
        sectors: map.sectors.len(),
        things: map.things.len(),
        verdict: game_and_port_with_reasons(&map),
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
        invocation.scene_without_acs(&invocation.chosen_map()?)?;
    }
    report(invocation.options.json, &rows, |rows| table(rows))
}

fn table(rows: &[Row]) -> Vec<String> {
    let mut table = vec![format!(
        "{:<10} {:<6} {:<8} {:>8} {:>8} {:>8} {:>8} {:>8}",
        "map", "format", "game", "vertices", "lines", "sides", "sectors", "things"
    )];
    for Row { name, format, game, title, vertices, lines, sides, sectors, things, .. } in rows {
        let counts = format!("{vertices:>8} {lines:>8} {sides:>8} {sectors:>8} {things:>8}");
        let title = title.as_deref().unwrap_or_default();
        table.push(format!("{name:<10} {format:<6} {game:<8} {counts}  {title}").trim_end().into());
    }
    table.push(String::new());
    table.extend(rows.chunk_by(|a, b| a.verdict == b.verdict).map(|run| match run {
        [first, .., last] => format!("{} to {}: {}", first.name, last.name, first.verdict),
        _ => format!("{}: {}", run[0].name, run[0].verdict),
    }));
    table
}
