//! What `check` prints: as JSON, and as text.

use std::collections::BTreeMap;

use serde::Serialize;
use wadscope_wad::{Check, Problem, Severity};

/// Of a longer run of one kind, the text lists only the first few.
const LONGEST_RUN: usize = 10;
const LISTED_OF_A_LONG_RUN: usize = 5;

#[derive(Serialize)]
pub(super) struct Report {
    pub(super) maps: Vec<MapReport>,
}

#[derive(Serialize)]
pub(super) struct MapReport {
    pub(super) name: String,
    /// Worst first, and each kind together.
    pub(super) problems: Vec<Finding>,
}

#[derive(Serialize)]
pub(super) struct Finding {
    #[serde(skip)]
    pub(super) check: Check,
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
            check: problem.check,
            code: problem.check.code,
            severity: problem.check.severity.name(),
            message: whole_message(&problem),
            remedy: problem.remedy,
            lines: problem.lines.iter().map(|line| line.0).collect(),
            sectors: problem.sectors.iter().map(|sector| sector.0).collect(),
            things: problem.things.iter().map(|thing| thing.0).collect(),
            at: problem.at.map(Into::into),
        }
    }
}

pub(super) fn whole_message(problem: &Problem) -> String {
    match &problem.remedy {
        Some(remedy) => format!("{}; {remedy}", problem.message),
        None => problem.message.clone(),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LongRuns {
    Folded,
    Listed,
}

impl Report {
    pub(super) fn checks(&self) -> impl Iterator<Item = Check> {
        self.maps.iter().flat_map(|map| &map.problems).map(|finding| finding.check)
    }

    pub(super) fn as_text(&self, long_runs: LongRuns) -> Vec<String> {
        let mut lines: Vec<_> = self.maps.iter().flat_map(|map| map.as_text(long_runs)).collect();
        let mut counts = BTreeMap::<Check, usize>::new();
        for check in self.checks() {
            *counts.entry(check).or_default() += 1;
        }
        if !counts.is_empty() {
            lines
                .extend([String::new(), format!("In all: {}", counts_by_severity(&self.checks().collect::<Vec<_>>()))]);
        }
        lines
            .extend(counts.iter().map(|(check, count)| format!("{count:>7} {} {}", check.severity.name(), check.code)));
        lines
    }
}

impl MapReport {
    fn as_text(&self, long_runs: LongRuns) -> Vec<String> {
        let checks: Vec<_> = self.problems.iter().map(|finding| finding.check).collect();
        let mut lines = vec![format!("{}: {}", self.name, counts_by_severity(&checks))];
        for run in self.problems.chunk_by(|a, b| a.check == b.check) {
            let is_folded = long_runs == LongRuns::Folded && run.len() > LONGEST_RUN;
            let (listed, folded) = run.split_at(if is_folded { LISTED_OF_A_LONG_RUN } else { run.len() });
            for Finding { severity, code, message, at, .. } in listed {
                let place = at.map_or(String::new(), |[x, y]| format!(" at ({x:.0}, {y:.0})"));
                lines.push(format!("  {severity} {code}{place}: {message}"));
            }
            if let Some(Finding { severity, code, .. }) = folded.first() {
                lines.push(format!("  and {} more {severity}s of {code}; --all lists them", folded.len()));
            }
        }
        lines
    }
}

/// Such as "1 error, 3 notes".
fn counts_by_severity(checks: &[Check]) -> String {
    let count_of = |severity: Severity| match checks.iter().filter(|check| check.severity == severity).count() {
        0 => None,
        1 => Some(format!("1 {}", severity.name())),
        count => Some(format!("{count} {}s", severity.name())),
    };
    let counts: Vec<_> = Severity::ALL.into_iter().filter_map(count_of).collect();
    if counts.is_empty() { "no problems".into() } else { counts.join(", ") }
}
