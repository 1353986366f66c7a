//! What is selected. The inspected target has a history to go back and forward in, as in a browser.

use rustc_hash::FxHashSet;
use wadscope_geometry::{PortalKind, World};
use wadscope_wad::{Map, Problem};

use super::target::{Sighting, Target};

#[derive(Default)]
pub(crate) struct Selection {
    /// The one that the inspector shows.
    current: Option<Target>,
    /// Those that are selected with it, oldest first.
    others: Vec<Target>,
    before: Vec<Target>,
    after: Vec<Target>,
    /// The problem that is being looked at.
    pub(crate) problem: Option<Problem>,
    /// What was last clicked in the picture.
    pub(super) sighting: Option<Sighting>,
}

impl Selection {
    pub(crate) fn current(&self) -> Option<Target> {
        self.current
    }

    /// The portals through which the inspected target was clicked.
    pub(crate) fn way(&self) -> &[(PortalKind, Target)] {
        self.sighting.as_ref().filter(|seen| Some(seen.target) == self.current).map_or(&[], |seen| &seen.way)
    }

    pub(crate) fn others(&self) -> impl ExactSizeIterator<Item = Target> {
        self.others.iter().copied()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Target> {
        self.current.into_iter().chain(self.others())
    }

    pub(crate) fn contains(&self, target: Target) -> bool {
        self.all().any(|selected| selected == target)
    }

    /// Selects this and nothing else.
    pub(super) fn set(&mut self, target: Option<Target>) {
        self.others.clear();
        self.inspect(target);
    }

    /// Adds those that are not selected yet. The inspector stays with what it shows.
    pub(super) fn extend(&mut self, targets: impl IntoIterator<Item = Target>) {
        let mut selected: FxHashSet<_> = self.all().collect();
        let mut added = targets.into_iter().filter(|target| selected.insert(*target));
        if self.current.is_none() {
            self.inspect(added.next());
        }
        self.others.extend(added);
    }

    /// Adds it, or takes it out if it was selected.
    pub(super) fn toggle(&mut self, target: Target) {
        if self.current == Some(target) {
            let previous = self.others.pop();
            self.inspect(previous);
        } else if self.others.contains(&target) {
            self.others.retain(|other| *other != target);
        } else {
            self.others.extend(self.current);
            self.inspect(Some(target));
        }
    }

    fn inspect(&mut self, target: Option<Target>) {
        if target != self.current {
            self.before.extend(std::mem::replace(&mut self.current, target));
            self.after.clear();
        }
    }

    pub(super) fn show_problem(&mut self, world: &World, problem: Problem) {
        self.set(Target::of_problem(world, &problem).next());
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
        self.others.clear();
        self.after.extend(std::mem::replace(&mut self.current, self.before.pop()));
    }

    pub(super) fn forward(&mut self) {
        self.others.clear();
        self.before.extend(std::mem::replace(&mut self.current, self.after.pop()));
    }

    /// Forgets what a reloaded map no longer has.
    pub(super) fn keep_within(&mut self, map: &Map) {
        self.sighting = None;
        for targets in [&mut self.others, &mut self.before, &mut self.after] {
            targets.retain(|target| target.exists(map));
        }
        self.current = self.current.filter(|target| target.exists(map)).or_else(|| self.others.pop());
    }
}
