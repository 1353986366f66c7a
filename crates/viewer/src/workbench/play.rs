//! What a player can do in a map: walk, fire and use lines. None of it changes the authored map.

use glam::DVec3;
use wadscope_geometry::{Explanation, Picker, Ray, Viewpoint, Walker, World};
use wadscope_wad::LineId;

use super::target::Target;
use crate::scene::{Scene, white_light};

const PLACED_LIGHT_RADIUS: f64 = 320.0;
/// Bolts start this far to the right of the eye and under it, so that a stream shows as a line and not as one dot.
const HIP_RIGHT: f64 = 7.0;
const HIP_DOWN: f64 = 9.0;
/// They fly at what is in the middle of the picture, or at a point within these distances.
const NEAREST_AIM: f64 = 64.0;
const AIM_INTO_THE_VOID: f64 = 4096.0;

/// Returns what to tell the user.
pub(super) fn toggle_walking(scene: &mut Scene, eye: DVec3) -> Option<String> {
    if scene.simulation.walker.take().is_some() {
        return None;
    }
    scene.simulation.walker = Walker::new(&scene.world, eye);
    scene.simulation.walker.is_none().then(|| "There is no room to stand here. Fly into the map first".into())
}

pub(super) fn place_light(scene: &mut Scene, position: DVec3) {
    scene.simulation.lamps.push(white_light(position, PLACED_LIGHT_RADIUS));
}

pub(super) fn fire(scene: &mut Scene, viewpoint: &Viewpoint) {
    let aim = Ray { origin: viewpoint.eye, direction: viewpoint.forward() };
    let hip = aim.origin + (viewpoint.right() * HIP_RIGHT).extend(-HIP_DOWN);
    let origin = if scene.world.model().sector_around(hip).is_some() { hip } else { aim.origin };
    let picker = Picker::new(scene.world.appearance(scene.simulation.tic()));
    let distance = picker.surface(&aim, |_| true).map_or(AIM_INTO_THE_VOID, |hit| hit.distance.max(NEAREST_AIM));
    scene.simulation.fire(Ray { origin, direction: (aim.at(distance) - origin).normalize() });
}

/// On foot, uses what is within reach; in flight, the line that is pointed at. Returns what to tell the user.
pub(super) fn use_line(scene: &mut Scene, viewpoint: &Viewpoint, pointed: Option<Target>) -> String {
    const NOTHING: &str = "There is nothing to use there";
    if scene.simulation.walker.is_some() {
        scene.settle();
        let pressed = scene.simulation.press(&scene.world, viewpoint.heading());
        scene.settle();
        return pressed.map_or(NOTHING.into(), |line| report(&scene.world, "Used", line));
    }
    match pointed {
        Some(Target::Line { line, .. }) if scene.world.map().lines[line].special != 0 => activate(scene, line),
        _ => NOTHING.into(),
    }
}

fn report(world: &World, verb: &str, line: LineId) -> String {
    let explanation = Explanation::of_line(world, line).map(|explanation| format!(". {}", explanation.text));
    format!("{verb} line {line}{}", explanation.unwrap_or_default())
}

/// Returns what to tell the user.
pub(super) fn activate(scene: &mut Scene, line: LineId) -> String {
    if scene.activate(line) {
        report(&scene.world, "Activated", line)
    } else {
        format!("wadscope does not carry out the special of line {line}")
    }
}
