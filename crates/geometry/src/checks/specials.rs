//! Specials that have nothing to act on.

use wadscope_wad::{Check, LineId, Problem};

use super::as_note;
use crate::{
    query::Reach,
    specials::{Activation, LineRole, Target},
    world::World,
};

const MISSING_TAG: Check = Check::warning("missing-tag");
const UNMATCHED_TAG: Check = Check::warning("unmatched-tag");
const DOOR_ONE_SIDED: Check = Check::warning("door-one-sided");

pub(super) fn targets(world: &World, reach: &Reach) -> Vec<Problem> {
    let map = world.map();
    let problem = |id: LineId| {
        let problem = lack_of_target(world, id)?.lines([id]);
        let waits_for_a_player = world.rules().specials.activation(&map.lines[id]) != Activation::Remote
            && world.rules().specials.waits_to_be_set_off(map, &map.lines[id]);
        Some(if waits_for_a_player && !reach.can_activate(id) {
            as_note(problem, "no player can set it off")
        } else {
            problem
        })
    };
    map.lines.ids().filter(|id| map.lines[*id].special != 0).filter_map(problem).collect()
}

fn lack_of_target(world: &World, id: LineId) -> Option<Problem> {
    let specials = world.rules().specials;
    let tags = &world.model.effects.tags;
    let line = &world.map().lines[id];
    let special = line.special;
    let tag = specials.tag(line);
    // Teleporters have a check of their own.
    if matches!(specials.role(world.map(), line), LineRole::Teleports { .. }) {
        return None;
    }
    if specials.is_pushed_door(world.map(), line) {
        let message = format!("special {special} on line {id} moves the sector behind the line, and there is none");
        let problem = DOOR_ONE_SIDED.found(message).remedy("remove the special, or use one that goes by a tag");
        return (!line.is_two_sided()).then_some(problem);
    }
    let (kind, required, matches) = match specials.target(special) {
        Target::Sectors { required } => ("sector", required, !tags.sectors(tag).is_empty()),
        Target::Lines { required: true } => ("other line", true, tags.lines(tag).iter().any(|other| *other != id)),
        Target::Lines { required: false } | Target::Nothing => return None,
    };
    let lacks_back_sector = specials.moves_back_sector_without_tag(special) && !line.is_two_sided();
    match tag {
        _ if matches => None,
        0 => (required || lacks_back_sector).then(|| {
            let problem = MISSING_TAG.found(format!("special {special} on line {id} needs a tag"));
            problem.remedy(format!("give it the tag of the {kind} that it should act on"))
        }),
        ..0 => None,
        _ => Some(
            UNMATCHED_TAG
                .found(format!("special {special} on line {id} names tag {tag}, which no {kind} has"))
                .remedy(format!("tag the {kind} that it should act on, or remove the special")),
        ),
    }
}
