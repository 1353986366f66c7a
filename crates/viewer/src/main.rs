//! wadscope: a 3D viewer and inspector for Doom-engine maps. `docs/architecture.md` is the map of this code.

mod camera;
mod cli;
mod export;
mod library;
mod render;
mod scene;
mod style;
mod ui;
mod window;
mod workbench;

fn main() -> std::process::ExitCode {
    cli::run()
}
