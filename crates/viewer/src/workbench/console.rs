//! What scripts have said, and what the user has typed to them.

use std::collections::VecDeque;

use wadscope_script::Message;

use super::Workbench;

const KEPT_LINES: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Voice {
    User,
    Script,
    Error,
    Note,
}

#[derive(Default)]
pub(crate) struct Console {
    pub(crate) is_open: bool,
    pub(crate) lines: VecDeque<(Voice, String)>,
    /// Oldest first.
    pub(crate) history: Vec<String>,
    idle_hooks: Vec<String>,
}

impl Console {
    pub(super) fn clear(&mut self) {
        self.lines.clear();
        self.idle_hooks.clear();
    }

    fn add(&mut self, voice: Voice, text: &str) {
        self.lines.extend(text.split('\n').map(|line| (voice, line.into())));
        self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES));
    }
}

impl Workbench {
    pub(super) fn evaluate(&mut self, input: &str) {
        self.console.add(Voice::User, &format!("> {input}"));
        self.console.history.retain(|old| old != input);
        self.console.history.push(input.into());
        let Some(document) = &mut self.document else { return };
        let selected = self.selection.current().and_then(|target| target.for_scripts(document.map()));
        // The demo's own hooks do not become the user's by a line typed here.
        document.runs_user_scripts |= !document.scene.is_ticking();
        document.scene.evaluate(input, selected);
        self.collect_messages();
    }

    pub(super) fn collect_messages(&mut self) {
        let Some(document) = &mut self.document else { return };
        for message in document.scene.take_messages() {
            match message {
                Message::Print(text) => self.console.add(Voice::Script, &text),
                Message::Error(text) => {
                    self.console.add(Voice::Error, &text);
                    if !self.console.is_open {
                        self.alert = Some(text);
                    }
                }
            }
        }
        let idle = document.scene.scripts().map(|scripts| scripts.idle_hooks()).unwrap_or_default();
        if idle != self.console.idle_hooks {
            self.console
                .add(Voice::Note, &format!("These hooks are accepted but never fire here: {}", idle.join(", ")));
            self.console.idle_hooks = idle;
        }
    }
}
