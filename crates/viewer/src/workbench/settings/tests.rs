use serde_json::{Value, json};
use tempfile::TempDir;
use wadscope_geometry::Viewpoint;

use super::*;

/// As the first release wrote it. Never edit this: it is the promise that old files keep opening.
const FORMAT_1: &str = r#"{
      "version": 1,
      "preferences": {"fov": 100.0, "filter": "nearest", "speed": 800.0, "mouse_speed": 2.0, "invert_mouse": true,
                      "highlight": false, "always_animate": true},
      "recent": [{"files": ["/maps/a.wad"], "iwad": "/games/doom2.wad", "map": "MAP07"}],
      "bookmarks": [{"name": "Dome", "file": null, "map": "MAP01", "camera": [1.0, 2.0, 3.0, 90.0, -10.0]}]
    }"#;

struct Folder(TempDir);

impl Folder {
    fn with(settings: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        std::fs::write(folder.path("settings.json"), settings).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn unloaded(&self) -> Settings {
        Settings::at(Some(self.path("settings.json")))
    }

    fn open(&self) -> Settings {
        let mut settings = self.unloaded();
        settings.load().unwrap();
        settings
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&std::fs::read(self.path("settings.json")).unwrap()).unwrap()
    }
}

fn bookmark(name: &str, file: Option<&Path>) -> Bookmark {
    Bookmark::new(name.into(), file, "MAP01", Viewpoint { eye: glam::DVec3::ZERO, yaw: 0.0, pitch: 0.0 })
}

#[test]
fn format_1_opens_whole_however_it_was_saved() {
    for text in [FORMAT_1.to_owned(), format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"))] {
        let settings = Folder::with(text).open();
        assert_eq!(serde_json::to_value(&settings.store.contents).unwrap(), FORMAT_1.parse::<Value>().unwrap());
        assert_eq!(settings.preferences.fov, 100.0);
    }
}

#[test]
fn unknown_keys_are_kept_at_every_depth() {
    let mut expected: Value = FORMAT_1.parse().unwrap();
    let file = std::path::absolute("a.wad").unwrap();
    expected["recent"][0] = json!({"files": [file], "iwad": null, "map": "MAP07"});
    for object in ["", "/preferences", "/recent/0", "/bookmarks/0"] {
        expected.pointer_mut(object).unwrap()["later"] = json!([1, {"a": null}]);
    }
    let folder = Folder::with(expected.to_string());
    let mut settings = folder.open();
    settings.preferences.fov = 60.0;
    settings.save_preferences().unwrap();
    settings.add_recent(&Sources { files: vec![file], ..Sources::default() }, "MAP08").unwrap();
    expected["preferences"]["fov"] = json!(60.0);
    expected["recent"][0]["map"] = json!("MAP08");
    assert_eq!(folder.json(), expected);
}

#[test]
fn a_damaged_file_is_set_aside_and_saving_goes_on() {
    let folder = Folder::with("");
    let damaged: [&[u8]; 5] =
        [&FORMAT_1.as_bytes()[..90], b"", b"[]", b"\xff\xfe{\0", br#"{"version": 1, "recent": 5}"#];
    for (index, bytes) in damaged.into_iter().enumerate() {
        std::fs::write(folder.path("settings.json"), bytes).unwrap();
        let aside = format!("settings.damaged-{}.json", index + 1);
        let mut settings = folder.unloaded();
        assert!(settings.load().unwrap_err().to_string().ends_with(&aside));
        settings.add_bookmark(bookmark("Crater", None)).unwrap();
        assert_eq!(folder.json()["bookmarks"][0]["name"], "Crater");
        assert_eq!(std::fs::read(folder.path(&aside)).unwrap(), bytes);
    }
}

#[test]
fn a_newer_file_is_left_untouched_with_one_message() {
    let newer = json!({"version": 2, "recent": 5});
    let folder = Folder::with(newer.to_string());
    let mut settings = folder.unloaded();
    assert!(format!("{:#}", settings.load().unwrap_err()).contains("newer"));
    settings.add_bookmark(bookmark("Crater", None)).unwrap();
    assert_eq!(settings.bookmarks_of(None, "MAP01").count(), 1);
    assert_eq!(folder.json(), newer);
}

#[test]
fn two_windows_keep_each_others_preferences() {
    let folder = Folder::with(FORMAT_1);
    let mut first = folder.open();
    let mut second = folder.open();
    second.override_for_this_run(Some(30.0), None);
    first.preferences.speed = 100.0;
    first.save_preferences().unwrap();
    second.preferences.highlight = true;
    second.save_preferences().unwrap();
    let saved = folder.open().preferences;
    assert_eq!((saved.speed, saved.highlight, saved.fov), (100.0, true, 100.0));
}

#[test]
fn windows_that_save_at_once_lose_no_bookmark() {
    let folder = Folder::with(r#"{"version": 1}"#);
    std::thread::scope(|scope| {
        for window in 0..4 {
            let mut settings = folder.open();
            scope.spawn(move || {
                for number in 0..5 {
                    settings.add_bookmark(bookmark(&format!("{window} {number}"), None)).unwrap();
                }
            });
        }
    });
    assert_eq!(folder.open().bookmarks_of(None, "MAP01").count(), 20);
}

#[test]
#[cfg(unix)]
fn a_path_that_is_not_utf_8_is_bookmarked() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let file = Path::new(OsStr::from_bytes(b"/maps/caf\xe9.wad"));
    let folder = Folder::with(FORMAT_1);
    let mut settings = folder.open();
    settings.add_recent(&Sources { files: vec![file.into()], ..Sources::default() }, "MAP01").unwrap();
    settings.add_bookmark(bookmark("Crater", Some(file))).unwrap();
    assert_eq!(folder.open().bookmarks_of(Some(file), "MAP01").count(), 1);
    settings.remove_bookmark(&bookmark("Crater", Some(file))).unwrap();
    assert_eq!(folder.json(), FORMAT_1.parse::<Value>().unwrap());
}
