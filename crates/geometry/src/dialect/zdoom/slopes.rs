//! ZDoom's slopes, in its order: equations, `Plane_Align`, things, vertex heights, then copies.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;
use wadscope_wad::{Face, LineId, Map, PlaneKind, SectorId, Thing, ThingId};

use crate::{
    dialect::{
        lowering::{ControlLine, Lowering},
        shared_slopes::{CopyRule, Pivot, face_named_by},
    },
    math::{Plane, polygon::turn},
    model::SlopeSource,
    specials::zdoom::{
        PLANE_ALIGN, PLANE_COPY,
        thing::{COPY_PLANE, SET_SLOPE, SLOPE_TO_LINE, VAVOOM_SLOPE, VERTEX_HEIGHT},
    },
};

/// One of a pair of things, of which the first acts on the floor and the second on the ceiling.
#[derive(Clone, Copy)]
struct SlopeThing<'a> {
    id: ThingId,
    thing: &'a Thing,
    /// The editor number of the first.
    pair: i32,
    kind: PlaneKind,
}

fn slope_things<'a>(map: &'a Map, pairs: &'a [i32]) -> impl Iterator<Item = SlopeThing<'a>> {
    let things = map.things.entries().map(|(id, thing)| {
        let kind = if thing.kind & 1 == 0 { PlaneKind::Floor } else { PlaneKind::Ceiling };
        SlopeThing { id, thing, pair: thing.kind & !1, kind }
    });
    things.filter(|slope_thing| pairs.contains(&slope_thing.pair))
}

pub(super) fn lower(lowering: &mut Lowering, controls: &[ControlLine]) {
    let map = lowering.map;
    let layout = lowering.source.layout;
    lowering.slope_by_equations();
    for control in controls.iter().filter(|control| control.line.special == PLANE_ALIGN) {
        align_planes(lowering, *control);
    }

    for slope_thing in slope_things(map, &[SLOPE_TO_LINE, SET_SLOPE, VAVOOM_SLOPE]) {
        let Some(sector) = layout.sector_at(slope_thing.thing.position) else { continue };
        match slope_thing.pair {
            SLOPE_TO_LINE => tilt_about_lines(lowering, slope_thing, sector),
            SET_SLOPE => tilt_by_angles(lowering, slope_thing, sector),
            _ => tilt_as_vavoom(lowering, slope_thing, sector),
        }
    }

    let key = |point: DVec2, kind: PlaneKind| ((point + 0.0).to_array().map(f64::to_bits), kind);
    let placed = slope_things(map, &[VERTEX_HEIGHT]);
    let heights: FxHashMap<_, _> =
        placed.map(|SlopeThing { thing, kind, .. }| (key(thing.position, kind), thing.height)).collect();
    lowering.slope_by_vertices(|point, kind| heights.get(&key(point, kind)).copied());

    for SlopeThing { thing, kind, .. } in slope_things(map, &[COPY_PLANE]) {
        let from = lowering.effects.tags.sectors(thing.args[0]).first().copied();
        if let Some(to) = layout.sector_at(thing.position) {
            lowering.copy_plane(None, Vec::from_iter(from), to, kind, CopyRule::Always);
        }
    }
    for control in controls.iter().filter(|control| control.line.special == PLANE_COPY) {
        lowering.copy_planes_by_line(control.id, control.line.args, CopyRule::Always);
    }
}

fn align_planes(lowering: &mut Lowering, control: ControlLine) {
    let [floor, ceiling, ..] = control.line.args;
    // The first maps packed both planes into the first argument, two bits each.
    let ceiling = if ceiling & 3 == 0 { floor >> 2 } else { ceiling };
    for (kind, argument) in [(PlaneKind::Floor, floor), (PlaneKind::Ceiling, ceiling)] {
        if let Some(face) = face_named_by(argument & 3) {
            lowering.slope_to_line(control.id, face, kind, Pivot::FurthestVertex);
        }
    }
}

fn made_by(thing: ThingId, line: Option<LineId>) -> SlopeSource {
    SlopeSource::Things { line, things: vec![thing] }
}

/// The sector on the thing's side of each line that it names tilts about that line to reach the thing.
fn tilt_about_lines(lowering: &mut Lowering, SlopeThing { id, thing, kind, .. }: SlopeThing, home: SectorId) {
    let &Thing { position, height, .. } = thing;
    // The thing stands where it did before any of these lines tilted its own sector.
    let first_step = lowering.slope_steps.next_id();
    for line in lowering.tagged_lines(thing.args[0]) {
        let ends = lowering.map.ends(line, Face::Front);
        let face = if turn(ends, position) <= 0.0 { Face::Front } else { Face::Back };
        let Some(target) = lowering.map.lines[line].sector(face) else { continue };
        lowering.add_slope(target, kind, move |view| {
            let point = view.plane_before(first_step, home, kind).point_at(position) + DVec3::Z * height;
            let [start, end] = ends.map(|end| view.plane(target, kind).point_at(end));
            Some((Plane::through([start, end, point])?, made_by(id, Some(line))))
        });
    }
}

/// The plane's normal points along the thing's angle, and as far above the horizon as its first argument says.
fn tilt_by_angles(lowering: &mut Lowering, SlopeThing { id, thing, kind, .. }: SlopeThing, home: SectorId) {
    let &Thing { position, height, .. } = thing;
    let (sin, cos) = f64::from(thing.args[0].clamp(1, 179)).to_radians().sin_cos();
    let normal = (DVec2::from_angle(f64::from(thing.angle).to_radians()) * cos).extend(sin);
    lowering.add_slope(home, kind, move |view| {
        let point = view.plane(home, kind).point_at(position) + DVec3::Z * height;
        Some((Plane::with_normal(point, normal)?, made_by(id, None)))
    });
}

/// From the sector's own line whose first argument is the thing's id, to the thing's absolute height.
fn tilt_as_vavoom(lowering: &mut Lowering, SlopeThing { id, thing, kind, .. }: SlopeThing, home: SectorId) {
    let map = lowering.map;
    let sides = lowering.within_reach_limit(lowering.source.layout.sides(home));
    let Some(&(line, face)) = sides.iter().find(|(line, _)| map.lines[*line].args[0] == thing.id) else { return };
    let ends = map.ends(line, face);
    let point = thing.position.extend(thing.height);
    lowering.add_slope(home, kind, move |view| {
        let [start, end] = ends.map(|end| end.extend(view.height(home, kind)));
        Some((Plane::through([start, end, point])?, made_by(id, Some(line))))
    });
}
