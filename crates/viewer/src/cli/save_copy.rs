//! `wadscope save`.

use anyhow::Result;
use serde::Serialize;

use super::{
    args::Save,
    invocation::Invocation,
    terminal::{report, say},
};
use crate::export::Output;

#[derive(Serialize)]
struct Saved {
    map: String,
    file: String,
}

pub(super) fn run(invocation: &Invocation, args: &Save) -> Result<()> {
    let entry = invocation.chosen_map()?;
    let (scene, _) = invocation.scene_without_acs(&entry)?;
    if invocation.has_errors.get() {
        say("wadscope: a script failed before it had made all its changes, so nothing is written");
        return Ok(());
    }
    let copy = invocation.resources.stack.copy_with_changes(&entry, &scene.world.authored().to_map())?;
    Output::write_archive(&args.output, &invocation.inputs(), &copy)?;
    let saved = [Saved { map: entry.name().to_string(), file: args.output.display().to_string() }];
    report(invocation.options.json, &saved, |[saved]| vec![format!("{}: saved {}", saved.map, saved.file)])
}
