//! `wadscope check`.

use anyhow::Result;
use serde::Serialize;
use wadscope_wad::{Check, Problem, Severity};

use super::{invocation::Invocation, terminal::report};

const UNREADABLE: Check = Check::error("unreadable-map");

#[derive(Serialize)]
struct Report {
    maps: Vec<MapReport>,
}

#[derive(Serialize)]
struct MapReport {
    name: String,
    problems: Vec<Finding>,
}

#[derive(Serialize)]
struct Finding {
    code: &'static str,
    severity: &'static str,
    /// Ends with the remedy, so that it says all by itself.
    message: String,
    remedy: Option<String>,
    lines: Vec<u32>,
    sectors: Vec<u32>,
    things: Vec<u32>,
    at: Option<[f64; 2]>,
}

impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        Self {
            code: problem.check.code,
            severity: problem.check.severity.name(),
            message: problem.remedy.iter().fold(problem.message, |message, remedy| format!("{message}; {remedy}")),
            remedy: problem.remedy,
            lines: problem.lines.iter().map(|line| line.0).collect(),
            sectors: problem.sectors.iter().map(|sector| sector.0).collect(),
            things: problem.things.iter().map(|thing| thing.0).collect(),
            at: problem.at.map(Into::into),
        }
    }
}

pub(super) fn run(invocation: &Invocation) -> Result<()> {
    let entries = invocation.all_maps()?;
    let mut maps = Vec::new();
    for entry in &entries {
        let problems = match invocation.scene(entry) {
            Ok((scene, _)) => wadscope_geometry::problems(&scene.world),
            // One broken map does not hide the others.
            Err(error) if entries.len() > 1 && error.is::<wadscope_wad::Error>() => {
                vec![UNREADABLE.found(error.to_string())]
            }
            Err(error) => return Err(error),
        };
        if problems.iter().any(|problem| problem.check.severity == Severity::Error) {
            invocation.has_errors.set(true);
        }
        maps.push(MapReport {
            name: entry.name().to_string(),
            problems: problems.into_iter().map(Finding::from).collect(),
        });
    }
    report(invocation.options.json, &Report { maps }, |report| report.maps.iter().flat_map(describe).collect())
}

fn describe(map: &MapReport) -> Vec<String> {
    let count = |severity: Severity| {
        let count = map.problems.iter().filter(|finding| finding.severity == severity.name()).count();
        (count > 0).then(|| format!("{count} {}{}", severity.name(), if count == 1 { "" } else { "s" }))
    };
    let counts: Vec<_> = Severity::ALL.into_iter().filter_map(count).collect();
    let heading = format!("{}: {}", map.name, if counts.is_empty() { "no problems".into() } else { counts.join(", ") });
    let line = |finding: &Finding| {
        let place = finding.at.map_or(String::new(), |[x, y]| format!(" at ({x:.0}, {y:.0})"));
        format!("  {} {}{place}: {}", finding.severity, finding.code, finding.message)
    };
    std::iter::once(heading).chain(map.problems.iter().map(line)).collect()
}
