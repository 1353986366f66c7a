use std::{
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;
use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::SectorId;

pub(crate) const RAMP: SectorId = SectorId(0);
pub(crate) const LEDGE: SectorId = SectorId(1);
pub(crate) const JOINT: [[i32; 2]; 2] = [[128, 0], [128, 64]];
pub(crate) const FAR_WALL: [[i32; 2]; 2] = [[256, 0], [256, 64]];

/// A ramp up to a ledge at 48. The far wall is line 5, and has an edge texture.
pub(crate) fn ramp() -> Sketch {
    let mut sketch = Sketch::new("doom");
    sketch.room(&rectangle([0, 0], [128, 64]), 0, 256);
    sketch.room(&rectangle([128, 0], [256, 64]), 48, 256);
    sketch.side(JOINT, RAMP, r#"texturetop = "-"; texturebottom = "$B000000";"#);
    sketch.side(JOINT, LEDGE, r#"texturetop = "-"; texturebottom = "-";"#);
    sketch.side(FAR_WALL, LEDGE, r#"edge_top_upper_texture = "TRIM";"#);
    sketch.thing(1, [16, 32], "");
    sketch.thing(15503, [8, 8], "");
    sketch
}

/// A folder to run in, with `map.wad` in it. It is also the user's home.
pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn with(sketch: &Sketch) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("map.wad", sketch.wad());
        home
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wadscope"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, self.0.path())));
        command
    }

    #[track_caller]
    pub(crate) fn run(&self, line: &str, status: i32) -> Output {
        let output = self.command(line).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {}", text(&output.stderr));
        output
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str, status: i32) -> Value {
        serde_json::from_slice(&self.run(&format!("{line} --json"), status).stdout).unwrap()
    }
}

pub(crate) fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}
