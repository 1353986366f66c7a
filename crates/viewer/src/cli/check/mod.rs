//! `wadscope check`.

mod baseline;
mod report;

use std::sync::mpsc;

use anyhow::Result;
use wadscope_geometry::{World, misaligned_textures, problems};
use wadscope_wad::{Check, MapEntry, Problem, Severity};

use self::{
    baseline::Baseline,
    report::{Finding, LongRuns, MapReport, Report},
};
use super::{
    args::{CheckArgs, EVERY_WARNING, UNREADABLE_MAP},
    invocation::Invocation,
    terminal,
};

pub(super) fn run(invocation: &Invocation, args: &CheckArgs) -> Result<()> {
    let baseline = args.baseline.as_deref().map(Baseline::read).transpose()?.unwrap_or_default();
    let entries = invocation.all_maps()?;
    // Maps are loaded here, in order, so that what their scripts print is too. Each is checked while the next loads.
    let (sender, receiver) = mpsc::sync_channel::<(&MapEntry, Result<World, Problem>)>(0);
    let maps = std::thread::scope(|scope| {
        let check_each = || receiver.into_iter().map(|(entry, world)| check(entry, world, args, &baseline)).collect();
        let checker = scope.spawn(check_each);
        for entry in &entries {
            let world = match invocation.scene_without_acs(entry) {
                Ok((scene, _)) => Ok(scene.world),
                // One broken map does not hide the others.
                Err(error) if entries.len() > 1 && error.is::<wadscope_wad::Error>() => {
                    Err(UNREADABLE_MAP.found(error.to_string()))
                }
                Err(error) => return Err(error),
            };
            _ = sender.send((entry, world));
        }
        drop(sender);
        Ok(checker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;

    let report = Report { maps };
    if report.checks().any(|check| fails(check, args)) {
        invocation.has_errors.set(true);
    }
    let long_runs = if args.all { LongRuns::Listed } else { LongRuns::Folded };
    terminal::report(invocation.options.json, &report, |report| report.as_text(long_runs))
}

/// `world` is the map, or the reason why it cannot be read.
fn check(entry: &MapEntry, world: Result<World, Problem>, args: &CheckArgs, baseline: &Baseline) -> MapReport {
    let wants_alignment = args.alignment || args.deny.iter().any(|code| code == "misaligned-texture");
    let mut found = match &world {
        Ok(world) if wants_alignment => [problems(world), misaligned_textures(world)].concat(),
        Ok(world) => problems(world),
        Err(unreadable) => vec![unreadable.clone()],
    };
    found.retain(|problem| !args.ignore.iter().any(|code| code == problem.check.code));
    let new = baseline.remove_known(entry.name(), world.as_ref().ok(), found);
    MapReport { name: entry.name().to_string(), problems: new.into_iter().map(Finding::from).collect() }
}

fn fails(check: Check, args: &CheckArgs) -> bool {
    let is_denied = |word: &str| args.deny.iter().any(|denied| denied == word);
    match check.severity {
        Severity::Error => true,
        Severity::Warning => is_denied(EVERY_WARNING) || is_denied(check.code),
        Severity::Note => is_denied(check.code),
    }
}
