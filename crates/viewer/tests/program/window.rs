//! The real window, under X11. `cargo xtask test` gives it a display of its own.

use std::{
    process::{Child, Command},
    time::{Duration, Instant},
};

use image::RgbImage;

use crate::rig::*;

struct Window {
    home: Home,
    child: Child,
    id: String,
    shots: u32,
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn xdotool(line: &str) -> String {
    text(&Command::new("xdotool").args(line.split(' ')).output().expect("xdotool is installed").stdout).trim().into()
}

/// The deadline is no test of speed: it only turns a hang into a failure.
#[track_caller]
fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(90);
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Window {
    fn open(home: Home, line: &str) -> Self {
        assert!(std::env::var_os("DISPLAY").is_some(), "this test needs a display; run `cargo xtask test`");
        let child = home.command(line).spawn().unwrap();
        let mut window = Self { home, child, id: String::new(), shots: 0 };
        let search = format!("search --all --pid {} --name MAP01", window.child.id());
        window.id = wait_for("the window", || Some(xdotool(&search)).filter(|id| !id.is_empty()));
        xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    fn screenshot(&mut self) -> RgbImage {
        self.shots += 1;
        xdotool("key F12");
        let path = self.home.path(&format!("shots/MAP01-{:03}.png", self.shots));
        wait_for("a screenshot", || image::open(&path).ok()).into_rgb8()
    }
}

/// One test, since only one window at a time has the keyboard.
#[test]
fn the_window_flies_reloads_with_its_camera_and_quits() {
    let line = "-file map.wad -warp 1 --size 400x300 --shot-dir shots --fullbright --camera 140,32,100,0,0";
    let mut window = Window::open(Home::with(&ramp()), line);
    let first = window.screenshot();
    window.home.run("shot map.wad -o same.png --size 400x300 --fullbright --camera 140,32,100,0,0", 0);
    assert!(first == image::open(window.home.path("same.png")).unwrap().into_rgb8(), "a screenshot shows no panel");

    // A busy window may get the press and the release together.
    let flown = wait_for("a flight", || {
        xdotool("keydown s sleep 0.1 keyup s");
        Some(window.screenshot()).filter(|picture| *picture != first)
    });

    // Saved by renaming, as editors do.
    let mut repainted = ramp();
    repainted.sector(LEDGE, r#"texturefloor = "RED";"#);
    window.home.write("map.tmp", repainted.wad());
    std::fs::rename(window.home.path("map.tmp"), window.home.path("map.wad")).unwrap();
    let reloaded = wait_for("the reload", || Some(window.screenshot()).filter(|picture| *picture != flown));
    assert!(reloaded.pixels().any(|pixel| pixel.0 == [200, 0, 0]));
    // Above the horizon nothing has changed, so the camera was kept.
    assert!(reloaded.rows().take(150).flatten().eq(flown.rows().take(150).flatten()));

    xdotool("key ctrl+q");
    assert!(wait_for("the exit", || window.child.try_wait().unwrap()).success());
    assert!(text(&window.home.read("wadscope/settings.json")).contains("map.wad"));
}
