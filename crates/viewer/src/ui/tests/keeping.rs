//! Saving a copy, asking before changes are lost, and marking what a save changed.

use wadscope_wad::{Format, Value};

use super::*;
use crate::workbench::{Dialog, Field};

fn dim(rig: &mut Rig, light: i32) {
    rig.apply(Action::SetField(Field::of_sector(LEDGE, "lightlevel"), Value::Integer(light)));
}

fn wait_for_save(rig: &mut Rig) {
    rig.wait_until(|bench| bench.is_enabled(Command::Save));
}

fn copy_holds(rig: &Rig, text: &str) -> bool {
    String::from_utf8_lossy(&std::fs::read(rig.folder.path().join("map-copy.wad")).unwrap()).contains(text)
}

fn reload_from(rig: &mut Rig, bytes: &[u8]) {
    let generation = rig.document().generation;
    rig.save(bytes);
    rig.wait_until(|bench| bench.document.as_ref().unwrap().generation != generation);
}

#[test]
fn a_copy_is_saved_and_opened_in_the_same_view_with_its_changes_marked() {
    let mut rig = Rig::open(&ramp());
    rig.click([96.0, 32.0, 24.0]);
    let viewpoint = rig.bench().viewport.viewpoint;
    dim(&mut rig, 96);
    rig.press("1 change to save");
    rig.press("Save and open the copy");
    rig.wait_until(|bench| bench.marks_last_save);

    assert!(rig.document().file.as_ref().unwrap().ends_with("map-copy.wad"));
    assert!(rig.document().map().sectors[LEDGE].light == 96 && rig.changes().is_empty());
    assert_eq!(rig.bench().viewport.viewpoint, viewpoint);
    assert!(std::fs::read(rig.folder.path().join("map.wad")).unwrap() == ramp().wad());
}

#[test]
fn saving_again_asks_only_if_something_else_has_written_the_copy() {
    let mut rig = Rig::open(&ramp());
    dim(&mut rig, 96);
    rig.apply(Action::Do(Command::Save));
    rig.press_enter();
    wait_for_save(&mut rig);
    assert!(copy_holds(&rig, "lightlevel = 96") && !rig.document().has_unsaved_changes);

    dim(&mut rig, 80);
    assert!(rig.document().has_unsaved_changes);
    rig.apply(Action::Do(Command::Save));
    wait_for_save(&mut rig);
    assert!(copy_holds(&rig, "lightlevel = 80"));

    std::fs::write(rig.folder.path().join("map-copy.wad"), "PWAD, from an editor").unwrap();
    rig.apply(Action::Do(Command::Save));
    assert!(matches!(&rig.bench().dialog, Some(Dialog::Save { path, .. }) if path.ends_with("map-copy-2.wad")));
}

#[test]
fn leaving_with_unsaved_changes_asks_first() {
    let mut rig = Rig::open(&ramp());
    dim(&mut rig, 96);
    rig.apply(Action::Do(Command::OpenDemo));
    rig.wait_until(Workbench::is_leaving);
    assert!(rig.shows("Save your 1 change to MAP01?"));
    rig.press("Cancel");
    assert!(rig.changes().len() == 1 && !rig.bench().is_leaving());

    rig.apply(Action::Do(Command::Quit));
    assert!(rig.bench().exit.is_none());
    rig.press_enter();
    rig.wait_until(|bench| bench.exit.is_some());
    assert!(copy_holds(&rig, "lightlevel = 96"));

    dim(&mut rig, 80);
    rig.apply(Action::Do(Command::OpenDemo));
    rig.wait_until(Workbench::is_leaving);
    rig.press("Discard");
    assert!(rig.document().file.is_none() && copy_holds(&rig, "lightlevel = 96"));
}

#[test]
fn a_refused_copy_says_why_and_holds_up_the_departure() {
    let mut rig = Rig::open(&ramp());
    reload_from(&mut rig, &ramp().wad_in(Format::Doom));
    rig.apply(Action::SetField(Field::of_sector(LEDGE, "heightceiling"), Value::Integer(40_000)));
    rig.apply(Action::Do(Command::Quit));
    rig.press_enter();
    wait_for_save(&mut rig);
    assert!(rig.shows("heightceiling = 40000 of sector 1 cannot be saved"));
    assert!(rig.bench().exit.is_none() && rig.bench().is_leaving());
    assert!(!rig.folder.path().join("map-copy.wad").exists());

    rig.press("Cancel");
    rig.apply(Action::Do(Command::Undo));
    let original = rig.folder.path().join("map.wad");
    rig.apply(Action::SaveCopy(original, crate::workbench::AfterSaving::GoOn));
    wait_for_save(&mut rig);
    assert!(rig.shows("one of the files being read"));
}

/// The rooms of [`ramp`] without their slope, in either order, so that the same place has other numbers.
fn rooms(is_reversed: bool, ledge: &str) -> Vec<u8> {
    let mut sketch = Sketch::new("doom");
    let mut rooms = [(0, ""), (128, ledge)];
    if is_reversed {
        rooms.reverse();
    }
    for (west, fields) in rooms {
        let room = sketch.room(&rectangle([west, 0], [west + 128, 64]), 0, 256);
        sketch.sector(room, fields);
    }
    sketch.wad()
}

#[test]
fn a_change_follows_its_sector_through_a_renumbering_and_yields_to_the_file() {
    let mut rig = Rig::open(&ramp());
    reload_from(&mut rig, &rooms(false, ""));
    dim(&mut rig, 96);
    reload_from(&mut rig, &rooms(true, ""));
    assert_eq!(rig.changes(), ["sector 0 lightlevel = 96;"]);
    reload_from(&mut rig, &rooms(true, "lightlevel = 50;"));
    assert!(rig.changes().is_empty() && rig.shows("sector 0: lightlevel = 96;"));
}

#[test]
fn what_a_save_changed_is_marked_and_listed_until_a_save_changes_more() {
    let mut rig = Rig::open(&ramp());
    dim(&mut rig, 96);
    let mut lowered = ramp();
    lowered.sector(RAMP, "heightceiling = 200;");
    rig.apply(Action::Do(Command::Show(Tab::Changes)));
    // The second time, as a node builder does.
    for _ in 0..2 {
        reload_from(&mut rig, &lowered.wad());
        rig.wait_until(|bench| !bench.document.as_ref().unwrap().last_save.differences.is_empty());
        assert!(rig.shows("heightceiling from 256 to 200") && rig.document().last_save.differences.len() == 1);
        let (panels, bench) = rig.harness.state();
        let tinted = panels.highlights(bench);
        assert!(tinted.len() == 2 && tinted.iter().flat_map(|(corners, _)| corners).all(|corner| corner.z == 200.0));
    }
    rig.apply(Action::Do(Command::Deselect));
    let (panels, bench) = rig.harness.state();
    assert!(panels.highlights(bench).is_empty());
}
