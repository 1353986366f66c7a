//! The project's chores, run as `cargo xtask CHORE`.
//!
//! This is the first thing that a newcomer compiles, so it has few dependencies. The chores that need more run a
//! crate of their own.

mod bench;
mod compat;
mod demo;
mod dist;
mod generated;
mod packages;
mod peers;
mod project;
mod test;

use std::{env, process::ExitCode};

use anyhow::Result;

use crate::project::Project;

struct Chore {
    name: &'static str,
    about: &'static str,
    run: fn(&Project) -> Result<()>,
}

const CHORES: &[Chore] = &[
    Chore { name: "demo", about: "Build and open the demo; without a display, save a picture of it", run: demo::run },
    Chore { name: "test", about: "Check the formatting, run clippy, and run every test", run: test::run },
    Chore { name: "compat", about: "Check that no released public item has broken", run: compat::run },
    Chore { name: "bench", about: "Measure launches, frames and rebuilds", run: bench::run },
    Chore { name: "peers", about: "Time wadscope beside dsda-doom and zdbsp", run: peers::run },
    Chore { name: "assets", about: "Rebuild assets/demo.wad and the icons from their sources", run: generated::assets },
    Chore { name: "pictures", about: "Redraw the pictures in docs/images", run: generated::pictures },
    Chore { name: "dist", about: "Build the archives and packages, in target/dist", run: dist::run },
];

fn main() -> Result<ExitCode> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    if let Some(chore) = CHORES.iter().find(|chore| arguments == [chore.name]) {
        (chore.run)(&Project::open()?)?;
        return Ok(ExitCode::SUCCESS);
    }
    println!("Usage: cargo xtask CHORE\n");
    for Chore { name, about, .. } in CHORES {
        println!("  {name:10}{about}");
    }
    let wants_help = arguments.iter().any(|word| word == "help" || word == "--help" || word == "-h");
    Ok(if wants_help { ExitCode::SUCCESS } else { ExitCode::from(2) })
}
