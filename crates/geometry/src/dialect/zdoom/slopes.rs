//! ZDoom's slopes, in its order: equations, `Plane_Align`, things, vertex heights, then copies.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;
use wadscope_wad::{Face, PlaneKind, SectorId, Thing, ThingId};

use super::Lowering;
use crate::{Plane, SlopeSource, polygon::turn};

pub(super) fn lower(lowering: &mut Lowering) {
    let map = lowering.map;
    lowering.slope_by_equations();
    for (id, line, _) in lowering.specials().filter(|(_, line, _)| line.special == 181) {
        lowering.slope_to_line(id, line.args[0] & 3, PlaneKind::Floor);
        // The first maps packed both planes into the first argument.
        lowering.slope_to_line(
            id,
            if line.args[1] & 3 == 0 { line.args[0] >> 2 } else { line.args[1] } & 3,
            PlaneKind::Ceiling,
        );
    }

    // Each kind comes as a pair of numbers: even for the floor, odd for the ceiling.
    let things = |kinds: &'static [i32]| {
        let wanted = map.things.entries().filter(|(_, thing)| kinds.contains(&(thing.kind & !1)));
        wanted.map(|(id, thing)| (id, thing, PlaneKind::BOTH[thing.kind as usize & 1]))
    };
    for (id, thing, level) in things(&[9500, 9502, 1500]) {
        if let Some(sector) = lowering.layout.sector_at(thing.position) {
            by_thing(lowering, id, thing, sector, level);
        }
    }
    let key = |point: DVec2, level: PlaneKind| ((point + 0.0).to_array().map(f64::to_bits), level);
    let heights: FxHashMap<_, _> =
        things(&[1504]).map(|(_, thing, level)| (key(thing.position, level), thing.height)).collect();
    lowering.slope_by_vertices(|point, level| heights.get(&key(point, level)).copied());

    for (_, thing, level) in things(&[9510]) {
        if let (Some(from), Some(to)) =
            (lowering.scenery.tags.sectors(thing.args[0]).first(), lowering.layout.sector_at(thing.position))
        {
            lowering.copy_plane(None, *from, to, level);
        }
    }
    for (id, line, _) in lowering.specials().filter(|(_, line, _)| line.special == 118) {
        lowering.copy_planes_by_line(id, line.args, false);
    }
}

fn by_thing(lowering: &mut Lowering, id: ThingId, thing: &Thing, sector: SectorId, level: PlaneKind) {
    let map = lowering.map;
    let point = lowering.plane(sector, level).lift(thing.position) + DVec3::Z * thing.height;
    let source = |line| SlopeSource::Things { line, things: vec![id] };
    match thing.kind & !1 {
        // The sector on the thing's side of each named line tilts about that line to reach the thing.
        9500 => {
            for line in lowering.tagged_lines(thing.args[0]) {
                let ends = map.ends(line, Face::Front);
                if let Some(target) =
                    map.lines[line].sector(if turn(ends, thing.position) <= 0.0 { Face::Front } else { Face::Back })
                {
                    let [start, end] = ends.map(|end| lowering.plane(target, level).lift(end));
                    lowering.slope(target, level, Plane::through([start, end, point]), source(Some(line)));
                }
            }
        }
        // The plane's normal points along the thing's angle, and its first argument above the horizon.
        9502 => {
            let (sin, cos) = f64::from(thing.args[0].clamp(1, 179)).to_radians().sin_cos();
            let normal = (DVec2::from_angle(f64::from(thing.angle).to_radians()) * cos).extend(sin);
            lowering.slope(sector, level, Plane::with_normal(point, normal), source(None));
        }
        // Vavoom's: from one of the sector's own lines to an absolute height.
        _ => {
            let sides = lowering.afford(lowering.layout.sides(sector));
            if let Some((line, face)) = sides.iter().find(|(line, _)| map.lines[*line].args[0] == thing.id) {
                let [start, end] = map.ends(*line, *face).map(|end| end.extend(map.sectors[sector].height(level)));
                lowering.slope(
                    sector,
                    level,
                    Plane::through([start, end, thing.position.extend(thing.height)]),
                    source(Some(*line)),
                );
            }
        }
    }
}
