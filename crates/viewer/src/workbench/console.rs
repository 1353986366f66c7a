//! What scripts have said, and what the user has typed to them.

use std::collections::VecDeque;

use wadscope_script::LogLevel;

use crate::scene::Scene;

const KEPT_LINES: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineKind {
    Input,
    Output,
    Warning,
    Error,
    Note,
}

pub(crate) struct Line {
    pub(crate) kind: LineKind,
    pub(crate) text: String,
}

#[derive(Default)]
pub(crate) struct Console {
    pub(crate) is_open: bool,
    pub(crate) lines: VecDeque<Line>,
    /// Oldest first.
    pub(crate) history: Vec<String>,
    /// As they were last listed.
    idle_hooks: Vec<String>,
}

impl Console {
    pub(super) fn clear(&mut self) {
        self.lines.clear();
        self.idle_hooks.clear();
    }

    pub(super) fn add_input(&mut self, input: &str) {
        self.add(LineKind::Input, &format!("> {input}"));
        self.history.retain(|old| old != input);
        self.history.push(input.into());
    }

    /// Takes what the scripts have said. Returns their last error.
    pub(super) fn collect(&mut self, scene: &mut Scene) -> Option<String> {
        let mut last_error = None;
        for entry in scene.take_log() {
            match entry.level {
                LogLevel::Error => {
                    self.add(LineKind::Error, &entry.text);
                    last_error = Some(entry.text);
                }
                LogLevel::Warning => self.add(LineKind::Warning, &entry.text),
                LogLevel::Note => self.add(LineKind::Note, &entry.text),
                _ => self.add(LineKind::Output, &entry.text),
            }
        }
        let idle = scene.scripts().map(|scripts| scripts.idle_hooks()).unwrap_or_default();
        if idle != self.idle_hooks {
            self.add(LineKind::Note, &format!("These hooks are accepted but never fire here: {}", idle.join(", ")));
            self.idle_hooks = idle;
        }
        last_error
    }

    fn add(&mut self, kind: LineKind, text: &str) {
        self.lines.extend(text.split('\n').map(|line| Line { kind, text: line.into() }));
        self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES));
    }
}
