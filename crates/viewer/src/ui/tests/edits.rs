//! Edits, their undo, and how they differ from play.

use wadscope_wad::Value;

use super::*;
use crate::workbench::Field;

#[test]
fn a_tried_change_shows_at_once_is_undone_and_copied_and_never_written() {
    let mut rig = Rig::open(&ramp());
    rig.apply(Action::Select(Some(Target::sector(RAMP))));
    rig.enter("amount", "48");
    assert_eq!(rig.top_of_ramp(), 48.0);
    rig.apply(Action::Do(Command::Show(Tab::Changes)));
    rig.press("Undo");
    assert_eq!(rig.top_of_ramp(), 32.0);
    rig.press("Redo");
    rig.press("Copy as UDMF");
    let Some(Request::CopyText(text)) = rig.bench().requests.pop() else { panic!("nothing was copied") };
    assert_eq!(text, "// sidedef 2\ntexturebottom = \"$B000048\";\n");
    assert!(std::fs::read(rig.folder.path().join("map.wad")).unwrap() == ramp().wad());
}

#[test]
fn a_line_typed_at_the_console_is_one_step_to_undo_and_outlasts_a_reload() {
    let mut rig = Rig::open(&ramp());
    rig.apply(Action::Evaluate("for sector in sectors.iterate do sector.lightlevel = 96 end".into()));
    rig.apply(Action::Evaluate("sectors[0].lightlevel".into()));
    assert_eq!(rig.document().edits.as_udmf(), "// sector 0\nlightlevel = 96;\n\n// sector 1\nlightlevel = 96;\n");

    let generation = rig.document().generation;
    rig.apply(Action::Do(Command::Reload));
    rig.wait_until(|bench| bench.document.as_ref().unwrap().generation != generation);
    assert!(rig.document().map().sectors.iter().all(|sector| sector.light == 96));
    rig.apply(Action::Do(Command::Undo));
    assert!(rig.document().map().sectors == Rig::open(&ramp()).document().map().sectors);
    assert!(!rig.bench().is_enabled(Command::Undo));
}

#[test]
fn a_script_that_retags_a_sector_changes_its_surfaces() {
    const TRANSFER_FLOOR_LIGHT: i32 = 213;
    let mut sketch = ramp();
    sketch.line(FAR_WALL, &format!("special = {TRANSFER_FLOOR_LIGHT}; id = 3;"));
    let surfaces = |rig: &Rig| rig.document().world().all_surfaces().cloned().collect::<Vec<_>>();

    let mut rig = Rig::open(&sketch);
    let before = surfaces(&rig);
    rig.apply(Action::Evaluate("sectors[0].tag = 3".into()));
    assert!(surfaces(&rig) != before);
    sketch.sector(RAMP, "id = 3;");
    assert!(surfaces(&rig) == surfaces(&Rig::open(&sketch)));
    rig.apply(Action::Do(Command::Undo));
    assert!(surfaces(&rig) == before);
}

#[test]
fn play_is_no_edit_and_a_reset_keeps_the_edits() {
    const SWITCH_LIFT: i32 = 62;
    let mut sketch = ramp();
    sketch.sector(LEDGE, "id = 3;");
    sketch.line(FAR_WALL, &format!("special = {SWITCH_LIFT}; id = 3;"));
    let mut rig = Rig::open(&sketch);
    let floor = |rig: &Rig| rig.document().map().sectors[LEDGE].height(PlaneKind::Floor);
    rig.apply(Action::Do(Command::Pause));
    rig.apply(Action::Select(Some(Target::sector(LEDGE))));
    rig.enter("heightfloor", "52");

    // A lift moves 4 units a tic, so this leaves it where the file has it.
    rig.apply(Action::Activate(LineId(5)));
    rig.apply(Action::Do(Command::Step));
    assert!(floor(&rig) == 48.0 && rig.shows("now 48"));
    assert_eq!(rig.document().edits.as_udmf(), "// sector 1\nheightfloor = 52;\n");
    rig.apply(Action::Do(Command::Undo));
    assert_eq!(rig.document().world().authored().sector(LEDGE).height(PlaneKind::Floor), 48.0);
    rig.apply(Action::Do(Command::Redo));
    rig.apply(Action::Do(Command::Step));
    rig.apply(Action::Do(Command::Reset));
    assert_eq!(floor(&rig), 52.0);
}

#[test]
fn a_map_is_checked_after_its_first_frame_and_again_after_an_edit() {
    let mut rig = Rig::open(&ramp());
    rig.wait_for_check();
    let names_nosuch = |bench: &Workbench| {
        bench.document.as_ref().unwrap().problems().iter().any(|problem| problem.message.contains("NOSUCH"))
    };
    rig.apply(Action::SetField(Field::of_sector(LEDGE, "texturefloor"), Value::text("NOSUCH")));
    assert!(!names_nosuch(rig.bench()), "a frame has waited for the check");
    rig.wait_until(names_nosuch);

    let generation = rig.document().generation;
    rig.apply(Action::Do(Command::Reload));
    rig.wait_until(|bench| bench.document.as_ref().unwrap().generation != generation);
    assert!(rig.shows("Checking…"));
    rig.wait_until(names_nosuch);
}
