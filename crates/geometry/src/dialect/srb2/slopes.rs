//! SRB2's slopes, in the game's order: equations, vertex heights, lines and things, then copies.

use glam::DVec3;
use rustc_hash::FxHashMap;
use wadscope_wad::{Check, Face, PlaneKind, ThingId};

use super::{Action, Lowering, is_binary, thing_tags};
use crate::{
    dialect::{
        shared_slopes::{CopyRule, Pivot, face_named_by},
        slope_steps::StepView,
    },
    math::Plane,
    model::SlopeSource,
    specials::srb2::{self, binary::THING_NUMBER_BITS, slope, thing::SLOPE_VERTEX},
};

const MISSING_THING: Check = Check::error("slope-thing-missing");

/// The slope vertices of each tag, in the map's order.
type SlopeVertices = FxHashMap<i32, Vec<ThingId>>;

pub(super) fn lower(lowering: &mut Lowering, actions: &[Action]) {
    let map = lowering.map;
    lowering.slope_by_equations();
    lowering.slope_by_vertices(|_, _| None);
    let mut vertices = SlopeVertices::default();
    for (id, thing) in map.things.entries() {
        if lowering.source.rules.things.editor_number(thing) == SLOPE_VERTEX {
            thing_tags(map, thing).into_iter().for_each(|tag| vertices.entry(tag).or_default().push(id));
        }
    }
    for action in actions {
        match action.special {
            srb2::SLOPE_TO_LINE => by_line(lowering, action),
            srb2::SLOPE_THROUGH_THINGS => by_things(lowering, action, &vertices),
            _ => {}
        }
    }
    for action in actions.iter().filter(|action| action.special == srb2::COPY_SLOPE) {
        lowering.copy_planes_by_line(action.line, action.args, CopyRule::SlopesOntoLevelPlanes);
    }
}

fn by_line(lowering: &mut Lowering, action: &Action) {
    let [floor, ceiling, flags, ..] = action.args;
    for (kind, argument) in [(PlaneKind::Floor, floor), (PlaneKind::Ceiling, ceiling)] {
        let Some(face) = face_named_by(argument) else { continue };
        if let Some((tilted, other)) = lowering.slope_to_line(action.line, face, kind, Pivot::FurthestDistance)
            && flags & slope::COPY_TO_OTHER_SIDE != 0
        {
            lowering.copy_plane(Some(action.line), vec![tilted], other, kind, CopyRule::OntoLevelPlanes);
        }
    }
}

fn by_things(lowering: &mut Lowering, action: &Action, vertices: &SlopeVertices) {
    let line = action.line;
    let [which, first, second, third, _] = action.args;
    let face = if which & 2 == 0 { Face::Front } else { Face::Back };
    let kind = if which & 1 == 0 { PlaneKind::Floor } else { PlaneKind::Ceiling };
    let Some(sector) = lowering.map.lines[line].sector(face) else { return };
    let mut things = Vec::new();
    for tag in [first, second, third] {
        let Some(thing) = vertices.get(&tag).into_iter().flatten().find(|thing| !things.contains(*thing)) else {
            let message =
                format!("line {line} needs a slope vertex (thing {SLOPE_VERTEX}) with tag {tag}, and finds none left");
            let problem = MISSING_THING.found(message).remedy("place three slope vertices with the line's tags");
            return lowering.report(problem.lines([line]).sectors([sector]).at(lowering.map.midpoint(line)));
        };
        things.push(*thing);
    }
    lowering.add_slope(sector, kind, move |view| {
        let plane = Plane::through(std::array::from_fn(|index| position_of(view, things[index])))?;
        Some((plane, SlopeSource::Things { line: Some(line), things: things.clone() }))
    });
}

fn position_of(view: &mut StepView, id: ThingId) -> DVec3 {
    let source = view.source;
    let thing = &source.map.things[id];
    let absolute_height = if is_binary(source.map) {
        // With a parameter, all the bits of its flags are the height.
        (thing.kind >> THING_NUMBER_BITS != 0).then_some(f64::from(thing.bits as i16))
    } else {
        (thing.args[0] != 0).then_some(thing.height)
    };
    thing.position.extend(absolute_height.unwrap_or_else(|| {
        let floor = source.layout.sector_at(thing.position).map_or(0.0, |sector| view.height(sector, PlaneKind::Floor));
        floor + source.rules.things.height(thing)
    }))
}
