//! What the user is told.

use anyhow::{Error, Result};

#[derive(Default)]
pub(crate) struct Messages {
    /// What has just happened.
    pub(crate) status: String,
    /// What has gone wrong. It stays until it is dismissed or mended.
    pub(crate) alert: Option<String>,
}

impl Messages {
    /// The alert before it stays under it, so that one event with two faults shows both.
    pub(crate) fn add_alert(&mut self, text: String) {
        let older = self.alert.iter().flat_map(|alert| alert.lines()).filter(|line| *line != text).take(1);
        self.alert = Some(std::iter::once(text.as_str()).chain(older).collect::<Vec<_>>().join("\n"));
    }

    pub(crate) fn report_error(&mut self, error: &Error) {
        self.add_alert(format!("{error:#}"));
    }

    pub(crate) fn report_failure(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.report_error(&error);
        }
    }

    /// A success becomes the status, and a failure an alert.
    pub(crate) fn report(&mut self, outcome: Result<String>) {
        match outcome {
            Ok(status) => self.status = status,
            Err(error) => self.report_error(&error),
        }
    }
}
