//! SRB2's slopes, in the game's order: equations, vertex heights, lines and things, then copies.

use glam::DVec3;
use wadscope_wad::{Check, Face, PlaneKind, Thing, ThingId};

use super::{Action, Lowering, is_binary, thing_height, thing_kind, thing_tags};
use crate::{Plane, SlopeSource};

const MISSING_THING: Check = Check::error("slope-thing-missing");
const SLOPE_VERTEX: i32 = 750;

pub(super) fn lower(lowering: &mut Lowering, actions: &[Action]) {
    let map = lowering.map;
    lowering.slope_by_equations();
    lowering.slope_by_vertices(|_, _| None);
    let things = map.things.entries().filter(|(_, thing)| thing_kind(map, thing) == SLOPE_VERTEX);
    let mut corners = rustc_hash::FxHashMap::<i32, Vec<ThingId>>::default();
    for (id, thing) in things {
        thing_tags(map, thing).into_iter().for_each(|tag| corners.entry(tag).or_default().push(id));
    }
    for action in actions {
        match action.special {
            700 => by_line(lowering, action),
            704 => by_things(lowering, action, &corners),
            _ => {}
        }
    }
    for action in actions.iter().filter(|action| action.special == 720) {
        lowering.copy_planes_by_line(action.line, action.args, true);
    }
}

fn by_line(lowering: &mut Lowering, action: &Action) {
    for level in PlaneKind::BOTH {
        let sloped = lowering.slope_to_line(action.line, action.args[level as usize], level);
        if let Some((own, other)) =
            sloped.filter(|(_, other)| action.args[2] & 4 != 0 && !lowering.is_sloped(*other, level))
        {
            lowering.copy_plane(Some(action.line), own, other, level);
        }
    }
}

fn by_things(lowering: &mut Lowering, action: &Action, corners: &rustc_hash::FxHashMap<i32, Vec<ThingId>>) {
    let (map, line) = (lowering.map, action.line);
    let (face, level) = (Face::BOTH[action.args[0] as usize >> 1 & 1], PlaneKind::BOTH[action.args[0] as usize & 1]);
    let Some(sector) = map.lines[line].sector(face) else { return };
    let mut things = Vec::new();
    for tag in &action.args[1..4] {
        let Some(thing) = corners.get(tag).into_iter().flatten().find(|thing| !things.contains(*thing)) else {
            let problem = MISSING_THING
                .found(format!("line {line} needs a slope vertex (thing 750) with tag {tag}, and finds none left"));
            return lowering.report(
                problem
                    .remedy("place three slope vertices with the line's tags")
                    .lines([line])
                    .sectors([sector])
                    .at(map.midpoint(line)),
            );
        };
        things.push(*thing);
    }
    let points = [0, 1, 2].map(|index| corner(lowering, &map.things[things[index]]));
    lowering.slope(sector, level, Plane::through(points), SlopeSource::Things { line: Some(line), things });
}

fn corner(lowering: &Lowering, thing: &Thing) -> DVec3 {
    let map = lowering.map;
    let height = match is_binary(map) {
        true if thing.kind >> 12 != 0 => f64::from(thing.bits as i16),
        false if thing.args[0] != 0 => thing.height,
        _ => {
            thing_height(map, thing)
                + lowering
                    .layout
                    .sector_at(thing.position)
                    .map_or(0.0, |sector| map.sectors[sector].height(PlaneKind::Floor))
        }
    };
    thing.position.extend(height)
}
