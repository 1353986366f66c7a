//! The project's chores, run as `cargo xtask CHORE`.

mod assets;
mod bench;
mod demo;
mod dist;
mod indexed;
mod packages;
mod pictures;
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
    /// Redraw the pictures in docs/images
    Pictures,
    /// Build an archive, and on Debian a package, in target/dist
    Dist,
}

fn main() -> anyhow::Result<()> {
    let (chore, project) = (Chore::parse(), Project::open()?);
    match chore {
        Chore::Demo => demo::run(&project),
        Chore::Test => test::run(&project),
        Chore::Bench => bench::run(&project),
        Chore::Assets => assets::run(&project),
        Chore::Pictures => pictures::run(&project),
        Chore::Dist => dist::run(&project),
    }
}
