//! SRB2's slopes, in the game's order: equations, vertex heights, lines and things, then copies.

use glam::DVec3;
use rustc_hash::FxHashMap;
use wadscope_wad::{Check, Face, PlaneKind, SectorId, ThingId};

use super::{Action, Lowering, is_binary, thing_tags};
use crate::{
    dialect::{
        shared_slopes::{CopyRule, Pivot, face_named_by},
        slope_steps::{InPlay, StepView},
    },
    math::Plane,
    model::SlopeSource,
    specials::srb2::{self, binary::THING_NUMBER_BITS, slope, thing::SLOPE_VERTEX},
};

const MISSING_THING: Check = Check::error("slope-thing-missing");

/// The slope vertices of each tag, in the map's order.
type SlopeVertices = FxHashMap<i32, Vec<ThingId>>;

/// A sector whose floor moves the slope vertices of a tag.
#[derive(Clone, Copy)]
struct VertexControl {
    sector: SectorId,
    /// The vertex moves as the floor does, rather than taking its height.
    is_relative: bool,
}

pub(super) fn lower(lowering: &mut Lowering, actions: &[Action]) {
    let map = lowering.map;
    lowering.slope_steps.in_play = InPlay::Stays;
    lowering.slope_by_equations();
    lowering.slope_by_vertices(|_, _| None);
    let mut vertices = SlopeVertices::default();
    for (id, thing) in map.things.entries() {
        if lowering.source.rules.things.editor_number(thing) == SLOPE_VERTEX {
            thing_tags(map, thing).into_iter().for_each(|tag| vertices.entry(tag).or_default().push(id));
        }
    }
    let mut controls = FxHashMap::default();
    for action in actions.iter().filter(|action| action.special == srb2::MOVE_SLOPE_VERTEX) {
        let control = VertexControl { sector: action.front, is_relative: action.args[0] != 0 };
        controls.entry(map.lines[action.line].id).or_insert(control);
    }
    for action in actions {
        match action.special {
            srb2::SLOPE_TO_LINE => by_line(lowering, action),
            srb2::SLOPE_THROUGH_THINGS => by_things(lowering, action, &vertices, &controls),
            _ => {}
        }
    }
    for action in actions.iter().filter(|action| action.special == srb2::COPY_SLOPE) {
        lowering.copy_planes_by_line(action.line, action.args, CopyRule::SlopesOntoLevelPlanes);
    }
    lowering.slope_steps.in_play = InPlay::Rides;
}

fn by_line(lowering: &mut Lowering, action: &Action) {
    let [floor, ceiling, flags, ..] = action.args;
    for (kind, argument) in [(PlaneKind::Floor, floor), (PlaneKind::Ceiling, ceiling)] {
        let Some(face) = face_named_by(argument) else { continue };
        lowering.slope_steps.in_play = if flags & slope::DYNAMIC != 0 { InPlay::Follows } else { InPlay::Stays };
        let sectors = lowering.slope_to_line(action.line, face, kind, Pivot::FurthestDistance);
        lowering.slope_steps.in_play = InPlay::Stays;
        if let Some((tilted, other)) = sectors
            && flags & slope::COPY_TO_OTHER_SIDE != 0
        {
            lowering.copy_plane(Some(action.line), vec![tilted], other, kind, CopyRule::OntoLevelPlanes);
        }
    }
}

fn by_things(
    lowering: &mut Lowering,
    action: &Action,
    vertices: &SlopeVertices,
    controls: &FxHashMap<i32, VertexControl>,
) {
    let line = action.line;
    let [which, first, second, third, flags] = action.args;
    let face = if which & 2 == 0 { Face::Front } else { Face::Back };
    let kind = if which & 1 == 0 { PlaneKind::Floor } else { PlaneKind::Ceiling };
    let Some(sector) = lowering.map.lines[line].sector(face) else { return };
    let mut things = Vec::new();
    for tag in [first, second, third] {
        let Some(thing) = vertices.get(&tag).into_iter().flatten().find(|thing| !things.contains(*thing)) else {
            let message =
                format!("line {line} needs a slope vertex (thing {SLOPE_VERTEX}) with tag {tag}, and finds none left");
            let problem = MISSING_THING.found(message).remedy("place three slope vertices with the line's tags");
            return lowering.report(problem.lines([line]).planes([(sector, kind)]).at(lowering.map.midpoint(line)));
        };
        things.push(*thing);
    }
    let controls =
        [first, second, third].map(|tag| controls.get(&tag).copied().filter(|_| flags & slope::DYNAMIC != 0));
    lowering.add_slope(sector, kind, move |view| {
        let plane = Plane::through(std::array::from_fn(|index| corner(view, things[index], controls[index])))?;
        Some((plane, SlopeSource::Things { line: Some(line), things: things.clone() }))
    });
}

fn corner(view: &mut StepView, thing: ThingId, control: Option<VertexControl>) -> DVec3 {
    let placed = position_of(view, thing);
    let Some(VertexControl { sector, is_relative }) = control else { return placed };
    let start = if is_relative { placed.z - view.height(sector, PlaneKind::Floor) } else { 0.0 };
    placed.with_z(start + view.live_height(sector, PlaneKind::Floor))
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
