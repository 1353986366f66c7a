//! Selecting many surfaces, and changing them at once.

use egui::Modifiers;
use wadscope_geometry::Part;
use wadscope_wad::{EdgeSlot, Face, Slot, Value};

use super::*;
use crate::workbench::{Direction, Field, HeldKey};

fn wall(line: u32, slot: Slot) -> Target {
    Target::Line { line: LineId(line), face: Face::Front, part: Some(Part::Wall(slot)), control: None }
}

fn texture(rig: &Rig, line: u32, slot: Slot) -> String {
    let name = rig.document().map().side(LineId(line), Face::Front).unwrap().texture(slot);
    name.map_or("-".into(), ToString::to_string)
}

/// Like the ramp, with a plain step on line 2.
fn step() -> Sketch {
    let mut sketch = Sketch::new("zdoom");
    sketch.room(&rectangle([0, 0], [128, 64]), 0, 256);
    sketch.room(&rectangle([128, 0], [256, 64]), 48, 256);
    sketch.thing(1, [16, 32], "");
    sketch
}

#[test]
fn twenty_walls_are_trimmed_from_the_browser_as_one_step_to_undo() {
    let corner = |index: i32| (DVec2::from_angle(f64::from(index * 18).to_radians()) * 400.0).round();
    let mut sketch = Sketch::new("srb2");
    sketch.room(&(0..20).map(corner).collect::<Vec<_>>(), 0, 128);
    let mut rig = Rig::open(&sketch);
    rig.click([100.0, 32.0, 0.0]);
    rig.apply(Action::Do(Command::SelectRoom));
    rig.apply(Action::Do(Command::Show(Tab::Textures)));
    assert!(rig.shows("and 19 more") && rig.shows("1 in this map"));
    rig.press("top_upper");
    rig.type_text("tri");
    assert!(!rig.shows("BLUE"));
    rig.press("TRIM");

    let is_trimmed = |side: &&wadscope_wad::Side| side.edge(EdgeSlot::TopUpper).texture.as_deref() == Some("TRIM");
    assert_eq!(rig.document().map().sides.iter().filter(is_trimmed).count(), 20);
    rig.apply(Action::Do(Command::Undo));
    assert!(rig.changes().is_empty());
}

#[test]
fn a_shift_click_adds_and_removes_and_a_texture_goes_where_each_was_clicked() {
    let mut rig = Rig::open(&step());
    rig.click([256.0, 32.0, 70.0]);
    for at in [[128.0, 32.0, 24.0], [110.0, 32.0, 0.0], [110.0, 32.0, 0.0]] {
        rig.click_with(Modifiers::SHIFT, at);
    }
    assert_eq!(rig.bench().selection.all().collect::<Vec<_>>(), [wall(2, Slot::Lower), wall(5, Slot::Middle)]);

    // The box holds a name, which typing replaces.
    rig.harness.get_by_role_and_label(Role::TextInput, "lower").focus();
    rig.harness.run_steps(2);
    rig.type_text("red");
    rig.press_enter();
    assert_eq!([texture(&rig, 2, Slot::Lower), texture(&rig, 5, Slot::Middle)], ["RED", "RED"]);
    assert_eq!(rig.changes().len(), 2);

    rig.harness.get_by_role_and_label(Role::TextInput, "middle").focus();
    rig.harness.run_steps(2);
    rig.type_text("grate");
    rig.press_enter();
    assert_eq!(texture(&rig, 2, Slot::Middle), "GRATE");
}

#[test]
fn a_texture_for_many_leaves_a_slopes_definition_alone() {
    let mut rig = Rig::open(&ramp());
    rig.apply(Action::SelectAll(vec![wall(5, Slot::Middle), wall(2, Slot::Lower)]));
    rig.apply(Action::SetTexture(Some(wadscope_wad::Name::new("RED"))));
    assert_eq!([texture(&rig, 5, Slot::Middle), texture(&rig, 2, Slot::Lower)], ["RED", "$B000032"]);
}

#[test]
fn a_pasted_wall_brings_its_edges_and_neither_opens_a_hole_nor_closes_a_doorway() {
    let mut sketch = step();
    sketch.side(
        FAR_WALL,
        LEDGE,
        r#"texturemiddle = "RED"; edge_bottom_lower_texture = "TRIM"; edge_bottom_lower_alpha = 0.5;"#,
    );
    sketch.side(JOINT, RAMP, r#"edge_bottom_upper_texture = "BLUE";"#);
    let mut rig = Rig::open(&sketch);
    rig.apply(Action::Select(Some(wall(5, Slot::Middle))));
    rig.apply(Action::Do(Command::CopyTextures));
    rig.apply(Action::Select(Some(Target::line(LineId(2)))));
    rig.apply(Action::Do(Command::PasteTextures));
    let expected = [
        "sidedef 2 edge_bottom_lower_alpha = 0.5;",
        r#"sidedef 2 edge_bottom_lower_texture = "TRIM";"#,
        r#"sidedef 2 edge_bottom_upper_texture = "-";"#,
        r#"sidedef 2 texturebottom = "RED";"#,
    ];
    assert_eq!(rig.changes(), expected);
}

#[test]
fn nudges_move_the_picture_the_way_of_the_key_and_are_undone_together() {
    let mut rig = Rig::open(&step());
    // Looking east, right is south. Up is up on the wall, and ahead on the floor.
    let cases =
        [(wall(5, Slot::Middle), [256.0, 32.0, 100.0], DVec3::Z), (Target::sector(RAMP), [64.0, 32.0, 0.0], DVec3::X)];
    for (target, point, up) in cases {
        let uv = |rig: &Rig, point: DVec3| target.surfaces(rig.document().world()).next().unwrap().uv(point);
        let before = uv(&rig, point.into());
        rig.apply(Action::Select(Some(target)));
        rig.apply(Action::Do(Command::Nudge(Direction::Up)));
        rig.apply(Action::Do(Command::Nudge(Direction::Up)));
        assert!(uv(&rig, DVec3::from(point) + up * 2.0).distance(before) < 1e-9, "{target:?}");
        rig.apply(Action::Do(Command::Undo));
        assert!(rig.changes().is_empty());

        rig.bench().press(HeldKey::Run, Instant::now());
        rig.apply(Action::Do(Command::Nudge(Direction::Right)));
        rig.bench().release(HeldKey::Run, Instant::now());
        assert!(uv(&rig, DVec3::from(point) - DVec3::Y * 8.0).distance(before) < 1e-9, "{target:?}");
        rig.apply(Action::Do(Command::Undo));
    }
}

#[test]
fn a_selection_grows_over_joined_walls_of_one_texture() {
    let mut sketch = step();
    sketch.room(&rectangle([512, 0], [576, 64]), 0, 128);
    sketch.side(FAR_WALL, LEDGE, r#"texturemiddle = "RED";"#);
    let mut rig = Rig::open(&sketch);
    rig.apply(Action::Select(Some(wall(0, Slot::Middle))));
    rig.apply(Action::Do(Command::SelectAlike));
    let mut names: Vec<_> = rig.bench().selection.all().map(Target::name).collect();
    names.sort();
    assert_eq!(names, [0, 1, 2, 3, 4, 6].map(|line| format!("Line {line}")));
}

#[test]
fn find_takes_a_kind_with_its_number_keeps_the_keyboard_and_selects_all() {
    let mut rig = Rig::open(&step());
    for (query, found) in [("line 1", "Line 1"), ("Sector #1", "Sector 1"), ("sidedef 2", "Line 2")] {
        rig.apply(Action::Do(Command::Show(Tab::Find)));
        rig.type_text(query);
        assert!(rig.shows("1 found"), "{query}");
        rig.press_enter();
        assert_eq!(rig.bench().selection.current().unwrap().name(), found);
    }
    rig.apply(Action::Do(Command::Show(Tab::Find)));
    rig.type_text("ceil");
    rig.press("Select all");
    rig.apply(Action::SetFieldOfAll(Field::of_sector(RAMP, "lightlevel"), Value::Integer(96)));
    assert_eq!(rig.changes(), ["sector 0 lightlevel = 96;", "sector 1 lightlevel = 96;"]);
}

#[test]
fn the_problem_of_a_ceiling_selects_the_ceiling_and_looks_up() {
    let mut sketch = step();
    sketch.sector(LEDGE, r#"textureceiling = "NOSUCH";"#);
    let mut rig = Rig::open(&sketch);
    rig.wait_for_check();
    let problem = rig.document().problems().iter().find(|problem| problem.check.code == "unknown-flat").cloned();
    rig.apply(Action::ShowProblem(problem.unwrap()));
    let ceiling = Target::Sector { sector: LEDGE, plane_kind: PlaneKind::Ceiling, control: None };
    let bench = rig.bench();
    assert_eq!(bench.selection.current(), Some(ceiling));
    assert_eq!(bench.target_at(bench.viewport.centre()), Some(ceiling));
}

#[test]
fn a_bolt_flies_at_what_the_pointer_is_over() {
    let mut rig = Rig::open(&step());
    rig.apply(Action::Do(Command::Pause));
    rig.click([90.0, 64.0, 40.0]);
    rig.apply(Action::Do(Command::Fire));
    rig.apply(Action::Do(Command::Step));
    let simulation = &rig.document().scene.simulation;
    // The view is along y = 32, and a bolt starts to the right of the eye, at less than that.
    assert!(simulation.bolts()[0].position(1.0).y > 32.0);
}
