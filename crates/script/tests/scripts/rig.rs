use std::sync::Arc;

use wadscope_script::{LogEntry, LogLevel, Scripts, Strictness};
use wadscope_wad::{Archive, Map, ScriptFile, Stack, Textures, write_wad};

/// Line 0 is one-sided, with side 0. Line 1 is the step, with sides 1 and 2.
pub(crate) const TEXTMAP: &str = r#"
    namespace = "srb2";
    vertex { x = 0; y = 0; } vertex { x = 0; y = 64.5; zfloor = 3; } vertex { x = 64; y = 0; }
    sector { heightceiling = 128; texturefloor = "RED"; id = 5; moreids = "6 7"; rotationfloor = 90; }
    sector { heightfloor = 32; heightceiling = 96; id = 6; exit = true; gravityflip = true; damagetype = "Fire"; }
    sidedef { sector = 0; texturemiddle = "ABSENT"; offsetx = 8; }
    sidedef { sector = 0; edge_top_upper_texture = "RED"; edge_top_upper_offsetx = 1.5; edge_top_upper_scaley = 2.0;
              edge_top_upper_alpha = 0.5; edge_top_upper_renderstyle = "add"; edge_top_upper_wrap = true; }
    sidedef { sector = 1; }
    thing { x = 8.9; y = -16; height = 4; angle = 90; type = 300; id = 3; arg6 = 2; flip = true; scale = 2.0; }
    linedef { v1 = 0; v2 = 1; sidefront = 0; blocking = true; midpeg = true; }
    linedef { v1 = 0; v2 = 2; sidefront = 1; sideback = 2; special = 443; stringarg0 = "OPEN"; id = 9; arg1 = 4; arg7 = 8; }
"#;

pub(crate) struct Rig {
    pub(crate) map: Map,
    pub(crate) scripts: Scripts,
}

pub(crate) fn file(path: &str, source: impl AsRef<[u8]>) -> ScriptFile {
    ScriptFile { path: path.into(), source: source.as_ref().into() }
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::of(TEXTMAP, "", |scripts, _| scripts)
    }

    /// `prepare` sees the scripts before the SOC is loaded.
    pub(crate) fn of(textmap: &str, soc: &str, prepare: impl FnOnce(Scripts, &Map) -> Scripts) -> Self {
        let flat = [0; 64 * 64];
        let lumps: [(&str, &[u8]); 8] = [
            ("MAP07", b""),
            ("TEXTMAP", textmap.as_bytes()),
            ("ENDMAP", b""),
            ("F_START", b""),
            ("RED", &flat),
            ("BLUE", &flat),
            ("F_END", b""),
            ("SOC_TEST", soc.as_bytes()),
        ];
        let stack = Stack::new(Archive::from_bytes("test.wad", write_wad(&lumps)).unwrap());
        let mut map = stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap();
        let mut scripts = prepare(Scripts::new(Arc::new(Textures::new(&stack, map.game)), 7), &map);
        scripts.load_soc(&mut map, &stack.soc_blocks()[0]);
        Self { scripts, map }
    }

    pub(crate) fn as_game() -> Self {
        Self::of(TEXTMAP, "", |scripts, _| scripts.with_strictness(Strictness::AsGame))
    }

    /// Loads `source` as `case.lua`, and returns what it says, apart from warnings.
    pub(crate) fn load(&mut self, source: impl AsRef<[u8]>) -> Vec<String> {
        self.scripts.load(&mut self.map, &file("some/folder/case.lua", source));
        self.said().into_iter().filter(|text| !text.starts_with('?')).collect()
    }

    /// Runs `source` at the console, where there is a level, and returns all that it says.
    pub(crate) fn evaluate(&mut self, source: &str) -> Vec<String> {
        self.scripts.evaluate(&mut self.map, source, None);
        self.said()
    }

    /// Checks at the console that each line of `conditions` is exactly `true`.
    #[track_caller]
    pub(crate) fn holds(&mut self, conditions: &str) {
        for condition in conditions.lines() {
            assert_eq!(self.evaluate(condition), ["true"], "{condition}");
        }
    }

    /// Each message since the last call, with `!` before the errors and `?` before the warnings.
    pub(crate) fn said(&mut self) -> Vec<String> {
        let text = |entry: LogEntry| match entry.level {
            LogLevel::Error => format!("!{}", entry.text),
            LogLevel::Warning => format!("?{}", entry.text),
            _ => entry.text,
        };
        self.scripts.take_log().into_iter().map(text).collect()
    }
}

#[track_caller]
pub(crate) fn passes(source: &str) -> Rig {
    let mut rig = Rig::new();
    assert_eq!(rig.load(source), [""; 0], "{source}");
    rig
}

/// Checks that each line of `conditions` is exactly `true`.
#[track_caller]
pub(crate) fn holds(setup: &str, conditions: &str) {
    for condition in conditions.lines().filter(|line| !line.trim().is_empty()) {
        assert_eq!(Rig::new().load(format!("{setup}\nprint({condition})")), ["true"], "{condition}");
    }
}

/// Checks that `source`, put on line 2, fails there with a message that has `words` in it.
#[track_caller]
pub(crate) fn fails(source: &str, words: &str) {
    let said = Rig::new().load(format!("\n{source}"));
    let is_expected = |text: &str| text.starts_with("!case.lua:2: ") && text.contains(words) && !text.contains('\n');
    assert!(matches!(&said[..], [text] if is_expected(text)), "{source}: {said:?}");
}
