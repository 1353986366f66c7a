//! `cargo xtask peers`: wadscope timed from outside, beside programs that do the same work.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::{
    bench::{LANDSCAPE_CELLS, find_game, write_landscape},
    packages::{self, DRIVERS, GAME, PEERS},
    project::Project,
};

const MAP_NUMBERS: [u8; 4] = [1, 12, 15, 28];
const WIDTH: &str = "1280";
const HEIGHT: &str = "720";
/// A demo's smallest turn is this part of a circle.
const FRAMES_IN_A_TURN: u32 = 256;
const ROUNDS: usize = 3;
const DSDA_DOOM: &str = "/usr/games/dsda-doom";
/// OpenGL, with no status bar, and nothing that waits.
const DSDA_SETTINGS: [&str; 5] =
    ["videomode \"OpenGL\"", "use_fullscreen 0", "screenblocks 11", "render_vsync 0", "render_wipescreen 0"];

pub(crate) fn run(project: &Project) -> Result<()> {
    let shell = &project.shell;
    ensure!(
        cfg!(target_os = "linux") && shell.var_os("DISPLAY").is_some(),
        "dsda-doom needs an X display: `xvfb-run -s '-screen 0 {WIDTH}x{HEIGHT}x24' cargo xtask peers`"
    );
    packages::provide(shell, &[DRIVERS, GAME, PEERS])?;
    let game = find_game(shell, "freedoom2.wad")?;
    let wadscope = project.build_viewer()?;
    let scratch = shell.create_temp_dir()?;
    let scratch = scratch.path();

    println!("\n{:28}wadscope      peer  ratio", "In ms");
    for number in MAP_NUMBERS {
        let map = format!("MAP{number:02}");
        let ours = |frames: u32| {
            let frames = frames.to_string();
            best_time(cmd!(shell, "{wadscope} bench {game} --map {map} --size {WIDTH}x{HEIGHT} --frames {frames}"))
        };
        let theirs = |frames| dsda_doom_time(shell, &game, scratch, number, frames);
        let our_launch = ours(1)?;
        let their_launch = theirs(1)?;
        print_row(&format!("{map}, to the first frame"), our_launch, their_launch);
        let our_turn = ours(1 + FRAMES_IN_A_TURN)?.saturating_sub(our_launch);
        let their_turn = theirs(1 + FRAMES_IN_A_TURN)?.saturating_sub(their_launch);
        print_row(&format!("{map}, a frame"), our_turn / FRAMES_IN_A_TURN, their_turn / FRAMES_IN_A_TURN);
    }

    let landscape = write_landscape(shell, scratch, LANDSCAPE_CELLS[0])?;
    let our_reading = best_time(cmd!(shell, "{wadscope} maps {landscape}"))?;
    let their_reading = best_time(cmd!(shell, "zdbsp -N -E -o {scratch}/copy.wad {landscape}"))?;
    print_row("reading a TEXTMAP", our_reading, their_reading);
    Ok(())
}

fn print_row(work: &str, ours: Duration, theirs: Duration) {
    let [our_ms, their_ms] = [ours, theirs].map(|time| time.as_secs_f64() * 1000.0);
    println!("{work:28}{our_ms:8.1}  {their_ms:8.1}  {:5.2}", our_ms / their_ms);
}

fn best_time(command: Cmd) -> Result<Duration> {
    let command = command.quiet().ignore_status();
    let mut best = Duration::MAX;
    for _ in 0..ROUNDS {
        let started = Instant::now();
        let output = command.output()?;
        best = best.min(started.elapsed());
        // dsda-doom reports a demo that it has timed as an error.
        let messages = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        ensure!(output.status.success() || messages.contains("gametics"), "`{command}` failed: {messages}");
    }
    Ok(best)
}

fn dsda_doom_time(shell: &Shell, game: &Path, scratch: &Path, map_number: u8, frames: u32) -> Result<Duration> {
    let demo = scratch.join("turn.lmp");
    shell.write_file(&demo, turning_demo(map_number, frames))?;
    let settings = scratch.join("dsda-doom.cfg");
    shell.write_file(&settings, DSDA_SETTINGS.join("\n") + "\n")?;
    let command = cmd!(shell, "{DSDA_DOOM} -iwad {game} -config {settings} -timedemo {demo} -nosound -nomouse")
        .args(["-window", "-width", WIDTH, "-height", HEIGHT]);
    // It keeps files of its own in the home folder.
    best_time(command.env("HOME", scratch))
}

/// A demo in the format of Doom 1.9, whose player turns on the spot in a map without monsters.
fn turning_demo(map_number: u8, tics: u32) -> Vec<u8> {
    const VERSION: u8 = 109;
    const HURT_ME_PLENTY: u8 = 2;
    const EPISODE: u8 = 1;
    /// Deathmatch, respawning monsters, fast monsters, and no monsters.
    const OPTIONS: [u8; 4] = [0, 0, 0, 1];
    const VIEWED_PLAYER: u8 = 0;
    const PLAYERS_IN_GAME: [u8; 4] = [1, 0, 0, 0];
    /// Forward, sideways, turn and buttons.
    const TURNING_TIC: [u8; 4] = [0, 0, 1, 0];
    const END: u8 = 0x80;
    let level = [VERSION, HURT_ME_PLENTY, EPISODE, map_number];
    [&level[..], &OPTIONS, &[VIEWED_PLAYER], &PLAYERS_IN_GAME, &TURNING_TIC.repeat(tics as usize), &[END]].concat()
}
