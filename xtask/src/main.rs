//! The project's chores, run as `cargo xtask CHORE`.

mod assets;
mod bench;
mod demo;
mod indexed;
mod packages;
mod project;
mod test;

use clap::Parser;

use crate::project::Project;

/// The project's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Build and open the demo; without a display, save a picture of it
    Demo,
    /// Check the formatting, run clippy, and run every test
    Test,
    /// Measure launches, frames and rebuilds
    Bench,
    /// Rebuild assets/demo.wad and the icon from their sources
    Assets,
}

fn main() -> anyhow::Result<()> {
    let (chore, project) = (Chore::parse(), Project::open()?);
    match chore {
        Chore::Demo => demo::run(&project),
        Chore::Test => test::run(&project),
        Chore::Bench => bench::run(&project),
        Chore::Assets => assets::run(&project),
    }
}
