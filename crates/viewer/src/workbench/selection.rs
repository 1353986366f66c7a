//! What is selected, with a history to go back and forward in, as in a browser.

use wadscope_wad::{Map, Problem};

use super::target::Target;

#[derive(Default)]
pub(crate) struct Selection {
    current: Option<Target>,
    before: Vec<Target>,
    after: Vec<Target>,
    /// The problem that is being looked at.
    pub(crate) problem: Option<Problem>,
}

impl Selection {
    pub(crate) fn current(&self) -> Option<Target> {
        self.current
    }

    pub(super) fn set(&mut self, target: Option<Target>) {
        if target != self.current {
            self.before.extend(std::mem::replace(&mut self.current, target));
            self.after.clear();
        }
    }

    pub(super) fn show_problem(&mut self, problem: Problem) {
        self.set(Target::of_problem(&problem).next());
        self.problem = Some(problem);
    }

    /// Forgets the problem if it is no longer among `problems`.
    pub(super) fn drop_mended_problem(&mut self, problems: &[Problem]) {
        self.problem.take_if(|problem| !problems.contains(problem));
    }

    pub(super) fn clear(&mut self) {
        self.set(None);
        self.problem = None;
    }

    pub(super) fn can_go_back(&self) -> bool {
        !self.before.is_empty()
    }

    pub(super) fn can_go_forward(&self) -> bool {
        !self.after.is_empty()
    }

    pub(super) fn back(&mut self) {
        self.after.extend(std::mem::replace(&mut self.current, self.before.pop()));
    }

    pub(super) fn forward(&mut self) {
        self.before.extend(std::mem::replace(&mut self.current, self.after.pop()));
    }

    /// Forgets what a reloaded map no longer has.
    pub(super) fn keep_within(&mut self, map: &Map) {
        self.current.take_if(|target| !target.exists(map));
        self.before.retain(|target| target.exists(map));
        self.after.retain(|target| target.exists(map));
    }
}
