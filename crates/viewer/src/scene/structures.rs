//! Hands what a map's specials build to the scripts, which know nothing of geometry.

use glam::DVec2;
use wadscope_geometry::{SlopeSource, World};
use wadscope_script::Structures;
use wadscope_wad::{Face, PlaneKind, SectorId};

pub(super) fn of(world: &World) -> Structures {
    let map = world.map();
    let mut structures = Structures::default();
    for sector in map.sectors.ids() {
        if let Some(control) = world.height_control(sector) {
            structures.set_height_control(sector, control);
        }
        for kind in PlaneKind::BOTH {
            if let Some(control) = world.light_control(sector, kind) {
                structures.set_light_control(sector, kind, control);
            }
            if let Some(slope) = world.model().slope(sector, kind) {
                let plane = world.model().plane(sector, kind);
                let origin = slope_origin(world, sector, &slope.source);
                let point = origin.extend(plane.height_at(origin));
                structures.add_slope(map, sector, kind, point, plane.gradient(), slope.source.line());
            }
        }
    }
    let built = world.structures();
    for floor in built.floors_3d {
        structures.add_floor_3d(floor.target, floor.control, floor.line, floor.special, floor.args);
    }
    for polyobject in built.polyobjects {
        structures.add_polyobject(map, &polyobject.lines, polyobject.args, polyobject.shift);
    }
    structures
}

/// The point that SRB2 measures a slope from.
fn slope_origin(world: &World, sector: SectorId, source: &SlopeSource) -> DVec2 {
    let map = world.map();
    let mut corners = world.layout().sides(sector).iter().flat_map(|(line, _)| map.ends(*line, Face::Front));
    let origin = match source {
        SlopeSource::Line(line) => {
            let [start, end] = map.ends(*line, Face::Front);
            let distance = |corner: &DVec2| (end - start).perp_dot(*corner - start).abs();
            corners.max_by(|a, b| distance(a).total_cmp(&distance(b)))
        }
        SlopeSource::Things { things, .. } => things.first().map(|thing| map.things[*thing].position),
        // The game takes the map's origin for an equation, where a steep plane's height would overflow.
        _ => corners.next(),
    };
    origin.unwrap_or_default()
}
