//! What the panels show, and what a click on them does.

use super::*;
use crate::view::style::AsGame;

/// The workbench is only lent to the panels here, so this does not compile if one of them can change it.
#[test]
fn panels_only_read_and_answer_with_actions() {
    let mut rig = Rig::open(&ramp());
    rig.apply(Action::Select(Some(Target::sector(RAMP))));
    let bench: &Workbench = rig.bench();
    let mut panels = Panels::default();
    let frame = |ui: &mut egui::Ui, asked: &mut Vec<Action>| {
        asked.extend(panels.show(ui, bench));
        panels.paint_overlays(ui, bench);
    };
    let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, Vec::new());
    harness.get_by_label("×").click();
    harness.run_steps(3);
    assert!(harness.state().contains(&Action::Do(Command::Deselect)));
    assert_eq!(bench.selection.current(), Some(Target::sector(RAMP)));
}

#[test]
fn a_click_on_a_slope_says_why_it_rises_and_links_to_its_line() {
    let mut rig = Rig::open(&ramp());
    rig.click([96.0, 32.0, 24.0]);
    for text in ["Sector 0", "floor rises 32 at line 2: $B000032", "14.0°", "at 32"] {
        assert!(rig.shows(text), "{text}");
    }
    rig.harness.get_all_by_label("Line\u{a0}2").next().unwrap().click();
    rig.harness.run_steps(3);
    assert!(rig.shows("Line 2") && rig.shows("Copy $B000032"));
    rig.harness.get_by_label("Back").click();
    rig.harness.run_steps(3);
    assert_eq!(rig.bench().selection.current(), Some(Target::sector(RAMP)));
}

#[test]
fn a_click_picks_an_edge_and_shows_its_settings() {
    let mut rig = Rig::open(&ramp());
    rig.click([128.0, 32.0, 44.0]);
    assert!(rig.shows("edge_bottom_upper  TRIM"));
    let value = |label| rig.harness.get_by_role_and_label(Role::SpinButton, label).value();
    assert_eq!([value("scalex"), value("scaley")], [Some("1".into()), Some("2".into())]);
}

/// The problems panel, with a faulty slope and then the unknown texture NOSUCH.
fn listing_two_problems() -> Rig {
    let mut sketch = ramp();
    sketch.side(JOINT, RAMP, r#"texturebottom = "$B000300";"#);
    sketch.side(FAR_WALL, LEDGE, r#"texturemiddle = "NOSUCH";"#);
    let mut rig = Rig::open(&sketch);
    rig.wait_for_check();
    rig.apply(Action::Do(Command::Show(Tab::Problems)));
    rig
}

#[test]
fn a_problem_is_listed_filtered_and_flown_to() {
    let mut rig = listing_two_problems();
    assert!(rig.shows("NOSUCH"));
    rig.press("1 warning");
    assert!(!rig.shows("NOSUCH"));

    let start = rig.bench().viewport.viewpoint;
    let problem = rig.document().problems()[0].clone();
    rig.press(&problem.message);
    assert!(problem.check.code.starts_with("slope-") && rig.shows("To mend it"));
    let marked = Target::of_problem(rig.document().world(), &problem).next();
    let bench = rig.bench();
    assert_ne!(bench.viewport.viewpoint, start);
    assert_eq!((bench.selection.current(), bench.tab), (marked, Some(Tab::Problems)));
}

#[test]
fn find_leads_to_a_texture() {
    let mut rig = Rig::open(&ramp());
    rig.apply(Action::Do(Command::Show(Tab::Find)));
    rig.harness.event(egui::Event::Text("trim".into()));
    rig.harness.run_steps(3);
    assert!(rig.shows("1 found"));
    rig.press("Line 2");
    assert_eq!(rig.bench().selection.current().map(Target::name), Some("Line 2".into()));
}

#[test]
fn an_idle_workbench_asks_for_no_frame() {
    let mut rig = Rig::open(&ramp());
    let start = Instant::now();
    rig.apply(Action::Do(Command::Fire));
    assert!(rig.bench().next_change().is_some());
    (1..=30).for_each(|tenths| rig.bench().advance(start + Duration::from_millis(100 * tenths)));
    assert_eq!(rig.bench().next_change(), None);
}

#[test]
fn the_view_menu_restarts_the_map_as_in_the_game_and_that_holds_for_the_next() {
    let mut rig = Rig::open(&ramp());
    let as_game = |bench: &Workbench| bench.document.as_ref().unwrap().request.setup.as_game;
    rig.press("View");
    rig.press("As in the game");
    rig.wait_until(|bench| as_game(bench) == Some(AsGame::Opengl));
    rig.apply(Action::Do(Command::OpenDemo));
    rig.wait_until(|bench| bench.document.as_ref().unwrap().file.is_none());
    assert_eq!(as_game(rig.bench()), Some(AsGame::Opengl));
}

#[test]
fn the_inspector_and_the_overhead_map_tell_what_is_reached() {
    let mut sketch = ramp();
    let sealed = sketch.room(&rectangle([512, 0], [576, 64]), 0, 128);
    let mut rig = Rig::open(&sketch);
    rig.wait_for_check();
    rig.apply(Action::Select(Some(Target::sector(sealed))));
    assert!(rig.shows(&rig.document().findings.as_ref().unwrap().reach.describe(sealed)));

    for command in [Command::Deselect, Command::Overhead, Command::ShadeReach] {
        rig.apply(Action::Do(command));
    }
    let (panels, bench) = rig.harness.state();
    let triangles = panels.highlights(bench);
    assert_eq!(triangles.len(), 3 * 2);
    for (corners, [red, green, ..]) in triangles {
        assert_eq!(green > red, corners[0].x < 512.0);
    }
}

#[test]
fn find_leads_to_a_special_by_its_name() {
    let mut sketch = ramp();
    sketch.line(FAR_WALL, "special = 11;");
    let mut rig = Rig::open(&sketch);
    rig.apply(Action::Do(Command::Show(Tab::Find)));
    rig.type_text("exit");
    assert!(rig.shows("1 found") && rig.shows("Line 5"));
}

#[test]
fn problems_are_narrowed_to_one_kind() {
    let mut rig = listing_two_problems();
    let of_slope = rig.document().problems()[0].message.clone();
    assert!(rig.shows(&of_slope));
    rig.harness.get_by_role(Role::ComboBox).click();
    rig.harness.run_steps(3);
    rig.press("unknown-texture (1)");
    assert!(rig.shows("NOSUCH") && !rig.shows(&of_slope));
}

#[test]
fn the_wheel_and_the_trackpad_set_the_speed_that_the_status_bar_shows() {
    use egui::{MouseWheelSource, MouseWheelUnit};
    let mut rig = Rig::open(&ramp());
    rig.apply(Action::GoTo(Viewpoint { eye: DVec3::new(40.0, -0.2, 60.0), yaw: 0.0, pitch: 0.0 }));
    rig.harness.event(egui::Event::PointerMoved(egui::pos2(640.0, 300.0)));
    for (unit, amount, source, status) in [
        (MouseWheelUnit::Line, 1.0, MouseWheelSource::Unknown, "40, 0, 60  ·  flying at 500"),
        (MouseWheelUnit::Point, -240.0, MouseWheelSource::Unknown, "flying at 320"),
        (MouseWheelUnit::Point, 900.0, MouseWheelSource::Momentum, "flying at 320"),
    ] {
        let delta = egui::vec2(0.0, amount);
        let phase = egui::TouchPhase::Move;
        rig.harness.event(egui::Event::MouseWheel { unit, delta, phase, source, modifiers: egui::Modifiers::NONE });
        rig.harness.run_steps(3);
        assert!(rig.shows(status), "{status}");
    }
}
