//! `wadscope convert`.

use anyhow::{Context, Result};
use serde::Serialize;
use wadscope_geometry::Conversion;

use super::{args::Convert, invocation::Invocation, saved::Saved, terminal::report};
use crate::export::Output;

#[derive(Serialize)]
struct Converted {
    #[serde(flatten)]
    saved: Saved,
    not_carried_over: Vec<String>,
}

pub(super) fn run(invocation: &Invocation, args: &Convert) -> Result<()> {
    let entry = invocation.chosen_map()?;
    let Some(scene) = invocation.scene_to_write(&entry)? else { return Ok(()) };
    let Conversion { map, mut losses, .. } = Conversion::to_zdoom(&scene.world).with_context(|| {
        format!("{} is not a Doom, Boom or Risen3D map, and only those can be converted", entry.name())
    })?;
    let stack = &invocation.resources.stack;
    if stack.is_in_archive(&entry) {
        losses.push("the other files of the PK3: load the PK3 first, and then this WAD".into());
    }
    Output::write_archive(&args.output, &invocation.inputs(), &stack.copy_with_udmf(&entry, &map)?)?;
    let converted = [Converted { saved: Saved::new(entry.name(), &args.output), not_carried_over: losses }];
    report(invocation.options.json, &converted, |[converted]| {
        let losses = converted.not_carried_over.iter().map(|loss| format!("  not carried over: {loss}"));
        [converted.saved.to_string()].into_iter().chain(losses).collect()
    })
}
