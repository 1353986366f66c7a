//! `cargo xtask bench`: the figures that the documentation states.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Cmd, Shell, cmd};

use crate::{
    packages::{self, DRIVERS, GAME},
    project::Project,
};

/// The first map, and two of the largest.
const MAPS: [&str; 3] = ["MAP01", "MAP12", "MAP15"];
const DEBIAN_GAMES: &str = "/usr/share/games/doom";
const SIZE: &str = "1280x720";
const BOLTS: &str = "64";
/// The second has ten times the sectors of the first.
pub(crate) const LANDSCAPE_CELLS: [&str; 2] = ["160", "506"];
const VIEWS: [(&str, &str, &str); 3] = [
    ("a skybox fills the screen", "MAP02", "0,-160,64,90,89"),
    ("a skybox over a court", "MAP02", "0,-160,64,90,2"),
    ("a turn beside a mirror", "MAP01", "-300,-70,60,160,4"),
];
const CHECK_ROUNDS: usize = 5;

pub(crate) fn run(project: &Project) -> Result<()> {
    let shell = &project.shell;
    packages::provide(shell, &[DRIVERS, GAME])?;
    let game = find_game(shell, "freedoom2.wad")?;
    let wadscope = project.build_viewer()?;
    frames(shell, &wadscope, &game)?;
    lights(shell, &wadscope, &game)?;
    views(shell, &wadscope)?;
    launches(shell, &wadscope, &game)?;
    doors(shell, &wadscope, &game)?;
    checks(shell, &wadscope)?;
    Ok(cmd!(shell, "cargo bench --locked --package wadscope --bench world --bench things").run()?)
}

pub(crate) fn find_game(shell: &Shell, name: &str) -> Result<PathBuf> {
    let folders = shell.var_os("DOOMWADDIR").into_iter().chain([DEBIAN_GAMES.into()]);
    let mut games = folders.map(|folder| Path::new(&folder).join(name));
    games.find(|game| game.is_file()).with_context(|| format!("{name} is not found; name its folder in DOOMWADDIR"))
}

/// A generated map of `cells` by `cells` sectors.
pub(crate) fn write_landscape(shell: &Shell, folder: &Path, cells: &str) -> Result<PathBuf> {
    let file = folder.join(format!("landscape-{cells}.wad"));
    cmd!(shell, "cargo run --quiet --locked --package wadscope-sketch --example landscape -- {cells} {file}")
        .quiet()
        .run()?;
    Ok(file)
}

fn json(command: Cmd) -> Result<Value> {
    Ok(serde_json::from_str(&command.arg("--json").quiet().read()?)?)
}

fn figure(run: &Value, path: &str) -> Result<f64> {
    run.pointer(path).and_then(Value::as_f64).with_context(|| format!("`wadscope bench` gives no {path}"))
}

fn median_frame(shell: &Shell, wadscope: &Path, arguments: &[&str]) -> Result<f64> {
    figure(&json(cmd!(shell, "{wadscope} bench --size {SIZE} {arguments...}"))?, "/frame_ms/median")
}

fn lights(shell: &Shell, wadscope: &Path, game: &Path) -> Result<()> {
    println!("\nA frame in ms\nmap   no light  one bolt  1,000 lamps");
    for map in MAPS {
        let with = |lights| median_frame(shell, wadscope, &[&game.to_string_lossy(), "--map", map, lights]);
        println!("{map} {:8.2} {:9.2} {:12.2}", with("--bolts=0")?, with("--bolts=1")?, with("--lamps=1000")?);
    }
    Ok(())
}

fn views(shell: &Shell, wadscope: &Path) -> Result<()> {
    println!("\nA frame of the demo in ms, with its view of another place and without");
    for (name, map, camera) in VIEWS {
        let shown = median_frame(shell, wadscope, &["--map", map, "--camera", camera])?;
        let hidden = median_frame(shell, wadscope, &["--map", map, "--camera", camera, "--hide=skyboxes,mirrors"])?;
        println!("{shown:6.2} {hidden:6.2}  {name}");
    }
    Ok(())
}

fn frames(shell: &Shell, wadscope: &Path, game: &Path) -> Result<()> {
    for map in MAPS {
        let turn = |bolts| json(cmd!(shell, "{wadscope} bench {game} --map {map} --size {SIZE} --bolts {bolts}"));
        let unlit = turn("0")?;
        let lit = turn(BOLTS)?;
        if map == MAPS[0] {
            println!("\nFreedoom 2 at {SIZE} on {}, in ms", unlit["adapter"].as_str().unwrap_or("an unnamed adapter"));
            println!(
                "map     load  first frame  median frame     p99  with {BOLTS} bolts  ratio  triangles  draw calls"
            );
        }
        let median = figure(&unlit, "/frame_ms/median")?;
        let with_bolts = figure(&lit, "/frame_ms/median")?;
        println!(
            "{map} {:6.0} {:12.0} {median:13.2} {:7.2} {with_bolts:14.2} {:6.2} {:10} {:11}",
            figure(&unlit, "/load_ms")?,
            figure(&unlit, "/first_frame_ms")?,
            figure(&unlit, "/frame_ms/p99")?,
            with_bolts / median,
            figure(&unlit, "/triangles")?,
            figure(&unlit, "/draw_calls")?,
        );
    }
    Ok(())
}

fn launches(shell: &Shell, wadscope: &Path, game: &Path) -> Result<()> {
    let maps = json(cmd!(shell, "{wadscope} maps {game}"))?;
    let folder = shell.create_temp_dir()?;
    let picture = folder.path().join("shot.png");
    let mut times = Vec::new();
    for map in maps.as_array().into_iter().flatten().filter_map(|map| map["name"].as_str()) {
        let started = Instant::now();
        cmd!(shell, "{wadscope} shot {game} --map {map} --size {SIZE} -o {picture}").quiet().read()?;
        times.push((started.elapsed().as_millis(), map));
    }
    times.sort_unstable();
    let (worst, slowest) = times.last().context("the game has no maps")?;
    let (median, _) = times[times.len() / 2];
    let count = times.len();
    println!("\nFrom launch to a saved picture, over {count} maps: median {median} ms, worst {worst} ms ({slowest})\n");
    Ok(())
}

fn doors(shell: &Shell, wadscope: &Path, game: &Path) -> Result<()> {
    let run = json(cmd!(shell, "{wadscope} bench {game} --doors"))?;
    println!("Over {} doors that uncover a picture, upload included:", figure(&run, "/doors")?);
    for (title, key) in
        [("that tic, in ms", "uncovering_tic_ms"), ("another tic, in ms", "other_tic_ms"), ("their ratio", "ratio")]
    {
        let median = figure(&run, &format!("/{key}/median"))?;
        let p99 = figure(&run, &format!("/{key}/p99"))?;
        println!("{title:20}median {median:.3}, p99 {p99:.3}");
    }
    println!();
    Ok(())
}

fn checks(shell: &Shell, wadscope: &Path) -> Result<()> {
    let folder = shell.create_temp_dir()?;
    let mut files = vec![find_game(shell, "freedoom1.wad")?, find_game(shell, "freedoom2.wad")?];
    for cells in LANDSCAPE_CELLS {
        files.push(write_landscape(shell, folder.path(), cells)?);
    }
    println!("`check` of every map, median of {CHECK_ROUNDS}:");
    for file in files {
        let mut times = Vec::new();
        for _ in 0..CHECK_ROUNDS {
            let started = Instant::now();
            let status = cmd!(shell, "{wadscope} check {file}").quiet().ignore_status().output()?.status;
            times.push(started.elapsed().as_millis());
            // 1 only says that a map has an error.
            ensure!(matches!(status.code(), Some(0 | 1)), "`wadscope check {}` ended with {status}", file.display());
        }
        times.sort_unstable();
        println!("{:6} ms  {}", times[CHECK_ROUNDS / 2], file.file_name().unwrap_or_default().display());
    }
    println!();
    Ok(())
}
