use std::sync::Arc;

use wadscope_script::{Message, Scripts};
use wadscope_wad::{Archive, Map, ScriptFile, Stack, Textures, write_wad};

/// Line 0 is one-sided, with side 0. Line 1 is the step, with sides 1 and 2.
const TEXTMAP: &str = r#"
    namespace = "srb2";
    vertex { x = 0; y = 0; } vertex { x = 0; y = 64.5; zfloor = 3; } vertex { x = 64; y = 0; }
    sector { heightceiling = 128; texturefloor = "RED"; id = 5; moreids = "6 7"; rotationfloor = 90; }
    sector { heightfloor = 32; heightceiling = 96; id = 6; }
    sidedef { sector = 0; texturemiddle = "ABSENT"; offsetx = 8; }
    sidedef { sector = 0; edge_top_upper_texture = "RED"; edge_top_upper_offsetx = 1.5; edge_top_upper_scaley = 2.0;
              edge_top_upper_alpha = 0.5; edge_top_upper_renderstyle = "add"; edge_top_upper_wrap = true; }
    sidedef { sector = 1; }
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
        let flat = [0; 64 * 64];
        let lumps: [(&str, &[u8]); 7] = [
            ("MAP07", b""),
            ("TEXTMAP", TEXTMAP.as_bytes()),
            ("ENDMAP", b""),
            ("F_START", b""),
            ("RED", &flat),
            ("BLUE", &flat),
            ("F_END", b""),
        ];
        let stack = Stack::new(Archive::from_bytes("test.wad", write_wad(&lumps)).unwrap());
        let map = stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap();
        Self { scripts: Scripts::new(Arc::new(Textures::new(&stack, map.game)), 7), map }
    }

    /// Loads `source` as `case.lua`, and returns what it says.
    pub(crate) fn load(&mut self, source: impl AsRef<[u8]>) -> Vec<Message> {
        self.scripts.load(&mut self.map, &file("some/folder/case.lua", source));
        self.scripts.take_messages()
    }

    /// Each message since the last call, with `!` before the errors.
    pub(crate) fn said(&mut self) -> Vec<String> {
        let text = |message| match message {
            Message::Print(text) => text,
            Message::Error(text) => format!("!{text}"),
        };
        self.scripts.take_messages().into_iter().map(text).collect()
    }
}

#[track_caller]
pub(crate) fn passes(source: &str) -> Rig {
    let mut rig = Rig::new();
    assert_eq!(rig.load(source), [], "{source}");
    rig
}

/// Checks that each line of `conditions` is exactly `true`.
#[track_caller]
pub(crate) fn holds(setup: &str, conditions: &str) {
    for condition in conditions.lines().filter(|line| !line.trim().is_empty()) {
        let printed = Rig::new().load(format!("{setup}\nprint({condition})"));
        assert_eq!(printed, [Message::Print("true".into())], "{condition}");
    }
}

/// Checks that `source`, put on line 2, fails there with a message that has `words` in it.
#[track_caller]
pub(crate) fn fails(source: &str, words: &str) {
    let messages = Rig::new().load(format!("\n{source}"));
    let is_expected = |text: &str| text.starts_with("case.lua:2: ") && text.contains(words) && !text.contains('\n');
    assert!(matches!(&messages[..], [Message::Error(text)] if is_expected(text)), "{source}: {messages:?}");
}
