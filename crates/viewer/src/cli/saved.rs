//! What a command says of the files that it has written.

use std::{fmt, path::Path};

use anyhow::Result;
use serde::Serialize;

use super::{invocation::Invocation, terminal::report};

#[derive(Serialize)]
pub(super) struct Saved {
    map: String,
    file: String,
}

impl Saved {
    pub(super) fn new(map: &str, path: &Path) -> Self {
        Self { map: map.into(), file: path.display().to_string() }
    }
}

impl fmt::Display for Saved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: saved {}", self.map, self.file)
    }
}

pub(super) fn report_saved(invocation: &Invocation, saved: &[Saved]) -> Result<()> {
    report(invocation.options.json, &saved, |saved| saved.iter().map(Saved::to_string).collect())
}
