//! Checking the open map, off the window's thread, so that no frame waits for it.

use std::{num::NonZero, sync::Arc};

use anyhow::Result;
use wadscope_geometry::{Context, Reach, World, misaligned_textures, problems};
use wadscope_wad::{Map, Problem, Textures};

use super::jobs::{Jobs, Waker, catch_panic};
use crate::view::style::AsGame;

/// What a check has found.
pub(crate) struct Findings {
    /// Worst first.
    pub(crate) problems: Vec<Problem>,
    pub(crate) reach: Reach,
}

/// A copy of the authored map. The check builds a world of its own from it, while the window's goes on changing.
pub(super) struct Snapshot {
    /// Of the document that it was taken from.
    pub(super) generation: u64,
    pub(super) map: Map,
    pub(super) textures: Arc<Textures>,
    pub(super) context: Context,
    pub(super) as_game: Option<AsGame>,
}

pub(super) struct FinishedCheck {
    pub(super) generation: u64,
    pub(super) outcome: Result<Findings>,
}

/// One check runs at a time.
pub(super) struct Checker {
    jobs: Jobs<FinishedCheck>,
    is_running: bool,
    /// Most maps have many such seams, so they are only looked for on request.
    pub(super) finds_misalignment: bool,
}

impl Checker {
    pub(super) fn new(waker: Waker) -> Self {
        Self { jobs: Jobs::new(waker), is_running: false, finds_misalignment: false }
    }

    pub(super) fn is_running(&self) -> bool {
        self.is_running
    }

    pub(super) fn start(&mut self, snapshot: Snapshot) {
        self.is_running = true;
        let finds_misalignment = self.finds_misalignment;
        self.jobs.spawn(move |_| FinishedCheck {
            generation: snapshot.generation,
            outcome: catch_panic("checking", || check(snapshot, finds_misalignment)),
        });
    }

    pub(super) fn poll(&mut self) -> Option<FinishedCheck> {
        let finished = self.jobs.next_report()?;
        self.is_running = false;
        Some(finished)
    }
}

fn check(Snapshot { map, textures, context, as_game, .. }: Snapshot, finds_misalignment: bool) -> Result<Findings> {
    // In the shared pool, a frame's own parallel work would queue behind the check's. One core is left to the window.
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads((cores - 1).max(1)).build()?;
    Ok(pool.install(|| {
        let mut world = World::new(map, textures, context);
        world.draw_as(as_game.map(AsGame::renderer));
        let mut problems = problems(&world);
        if finds_misalignment {
            problems.extend(misaligned_textures(&world));
        }
        Findings { problems, reach: Reach::of(&world) }
    }))
}
