//! wadscope: a 3D viewer and inspector for Doom-engine maps. `docs/architecture.md` is the map of this code.

// On Windows, a double click opens no console. `platform::console` finds the terminal, if there is one.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod cli;
mod export;
mod platform;
mod render;
mod scene;
mod ui;
mod view;
mod window;
mod workbench;

/// Loading touches tens of megabytes once. With large pages, that takes a fifth less time than with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    platform::console::attach();
    cli::run()
}
