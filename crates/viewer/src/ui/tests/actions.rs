//! What the inspector says of specials, and what setting them off does to the view.

use super::*;

/// The far wall is a switch that lowers the ledge, and the joint a teleporter to it.
fn wired() -> (Sketch, [LineId; 2]) {
    let mut sketch = ramp();
    sketch.sector(LEDGE, "id = 1;");
    sketch.thing(14, [200, 32], "angle = 90;");
    let lines = [sketch.line(FAR_WALL, "special = 23; id = 1;"), sketch.line(JOINT, "special = 97; id = 1;")];
    (sketch, lines)
}

#[test]
fn a_switch_and_its_sector_both_say_what_it_does_and_link_to_each_other() {
    const WORDS: &str = "When used, once: the floor moves down to the lowest neighbouring floor at speed 1.";
    let (sketch, [switch, _]) = wired();
    let mut rig = Rig::open(&sketch);
    rig.apply(Action::Select(Some(Target::line(switch))));
    assert!(rig.shows(WORDS) && rig.shows("acts on"));
    assert_eq!(Vec::from_iter(Target::acted_on_by(rig.document().world(), switch)), [Target::sector(LEDGE)]);
    rig.apply(Action::Select(Some(Target::sector(LEDGE))));
    assert!(rig.shows(WORDS) && rig.shows("acted on by"));
}

#[test]
fn activating_a_teleporter_in_flight_takes_the_camera_there() {
    let (sketch, [_, teleporter]) = wired();
    let mut rig = Rig::open(&sketch);
    rig.apply(Action::Select(Some(Target::line(teleporter))));
    rig.press("Activate");
    let Viewpoint { eye, yaw, .. } = rig.bench().viewport.viewpoint;
    assert_eq!((eye, yaw), (DVec3::new(200.0, 32.0, 48.0 + 41.0), 90.0));
}
