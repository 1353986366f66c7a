//! What is painted over the picture and in the panels, where there is no widget to ask.

use egui::{Color32, Pos2, Shape};

use super::*;
use crate::ui::theme;

fn segments(rig: &Rig, colour: Color32) -> Vec<[Pos2; 2]> {
    let of_colour = |shape: &Shape| match shape {
        Shape::LineSegment { points, stroke } if stroke.color == colour => Some(*points),
        _ => None,
    };
    rig.shapes().filter_map(of_colour).collect()
}

#[test]
fn a_slopes_arrow_points_uphill_on_the_overhead_map() {
    let mut rig = Rig::open(&ramp());
    rig.apply(Action::Do(Command::Overhead));
    let [[tail, tip], _, _] = segments(&rig, theme::SLOPE)[..] else { panic!("an arrow is a shaft and two barbs") };
    assert!(tip.x > tail.x && (tip.y - tail.y).abs() < 0.01, "from {tail} to {tip}");
}

#[test]
fn a_cross_marks_where_a_save_removed_a_thing() {
    let mut with_barrel = ramp();
    with_barrel.thing(2035, [200, 32], "");
    let mut rig = Rig::open(&with_barrel);
    rig.apply(Action::GoTo(Viewpoint { eye: DVec3::new(40.0, 32.0, 100.0), yaw: 0.0, pitch: 0.0 }));
    rig.save(&ramp().wad());
    rig.wait_until(|bench| bench.marks_last_save);
    let [on_ledge, _] = rig.bench().camera().project([DVec3::new(200.0, 32.0, 48.0); 2]).unwrap();
    let arms = segments(&rig, theme::SAVED);
    assert_eq!(arms.len(), 2);
    for [start, end] in arms {
        assert!(start.lerp(end, 0.5).distance(egui::pos2(on_ledge.x as f32, on_ledge.y as f32)) < 1.0);
    }
}

#[test]
fn the_inspectors_diagram_names_the_parts_of_a_wall() {
    let mut rig = Rig::open(&ramp());
    rig.click([128.0, 32.0, 44.0]);
    assert!(rig.shapes().any(|shape| matches!(shape, Shape::Text(text) if text.galley.text() == "bottom_upper")));
}

#[test]
fn a_newcomer_is_shown_the_first_keys_until_something_is_selected() {
    let mut rig = Rig::open(&ramp());
    for hint in ["WASD", "fire", "inspect", "screenshot", "all keys"] {
        assert!(rig.shows(hint), "{hint}");
    }
    rig.click([96.0, 32.0, 24.0]);
    assert!(!rig.shows("all keys"));
}

#[test]
fn every_key_is_listed_under_its_menu_without_scrolling() {
    let mut rig = Rig::open(&ramp());
    rig.apply(Action::Do(Command::Help));
    rig.harness.run_steps(3);
    let lowest = |label| rig.harness.get_all_by_label(label).map(|node| node.rect().bottom()).fold(0.0, f32::max);
    assert!(lowest("Play") < lowest("Fire a plasma bolt") && lowest("Steering") < lowest("Hold to look"));
    let close = rig.harness.get_by_label("Close").rect();
    for last_of_its_menu in ["Quit", "Glow of liquids", "Animate while idle", "F1"] {
        let row = rig.harness.get_all_by_label(last_of_its_menu).map(|node| node.rect().bottom()).fold(720.0, f32::min);
        assert!(row < close.top() && close.bottom() < 720.0, "{last_of_its_menu}");
    }
}
