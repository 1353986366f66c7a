//! `wadscope save`.

use anyhow::Result;

use super::{
    args::Save,
    invocation::Invocation,
    saved::{Saved, report_saved},
};
use crate::export::Output;

pub(super) fn run(invocation: &Invocation, args: &Save) -> Result<()> {
    let entry = invocation.chosen_map()?;
    let Some(scene) = invocation.scene_to_write(&entry)? else { return Ok(()) };
    let copy = invocation.resources.stack.copy_with_changes(&entry, &scene.world.authored().to_map())?;
    Output::write_archive(&args.output, &invocation.inputs(), &copy)?;
    report_saved(invocation, &[Saved::new(entry.name(), &args.output)])
}
