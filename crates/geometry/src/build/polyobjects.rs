//! Polyobjects, where play has taken them.

use glam::{DVec4, Vec4Swizzles};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot};

use super::{edges::EdgeHost, flats::Flat, side::SideBuilder, wall_polygon::WallPolygon};
use crate::{
    math::{Plane, polygon::Polygon},
    model::{Blend, EdgeWall, Mapping, Model, Polyobject, Rule, Surface},
};

pub(super) fn line(model: &Model, object: &Polyobject, line: LineId, surfaces: &mut Vec<Surface>) {
    if !object.is_shown {
        return;
    }
    let faces = model.map.lines[line].facings().map(|(face, _)| face);
    for face in faces.filter(|face| *face == Face::Front || object.has_inner_sides) {
        let mut side = SideBuilder::new(model, line, face, object.host, surfaces);
        side.control = object.lines.first().copied();
        if !model.map.lines[line].is_two_sided() {
            side.add_solid_wall();
            continue;
        }
        let limits = side.nominals(object.body.unwrap_or(object.host));
        let inherited = object.blend.unless_none();
        if let Some((mut polygon, material)) = side.hang_middle(limits, limits, inherited) {
            if side.settings.middle_flags().is_clipped {
                polygon = polygon.above(limits.floor).below(limits.ceiling);
            }
            side.add(&polygon, &material);
        }
        let polygon = WallPolygon::spanning(limits);
        let wall = EdgeWall::Polyobject { has_middle: side.settings.side.texture(Slot::Middle).is_some() };
        let host = EdgeHost::opaque(side.settings, wall, &polygon, limits, limits);
        side.add_edges(&EdgeHost { is_opaque: false, inherited, ..host });
    }
    if let Some(body) = object.body.filter(|_| object.has_planes && object.lines[0] == line) {
        add_planes(model, object, body, surfaces);
    }
}

fn add_planes(model: &Model, object: &Polyobject, body: SectorId, surfaces: &mut Vec<Surface>) {
    let outline = object.outline(&model.map);
    let [floor, ceiling] = PlaneKind::BOTH.map(|kind| model.plane(object.host, kind).height_at(outline[0]));
    for kind in PlaneKind::BOTH {
        let height = model.map.sectors[body].height(kind);
        if outline.len() < 3 || !(floor..=ceiling).contains(&height) {
            continue;
        }
        let flat = Flat {
            plane: Plane::level(height),
            seen_as: kind.other(),
            rule: Rule::Control,
            control: Some(object.lines[0]),
            blend: (object.has_holes || object.blend != Blend::NONE).then_some(object.blend),
            ..Flat::own(model, body, kind)
        };
        let lighting = model.lighting_at(object.host, outline[0].extend(height));
        // Several polyobjects may share one sector, so the outline is the object's own. Like the game, this takes
        // it to be convex. Its lines face outward, which makes it anticlockwise from above.
        let mut points: Polygon = outline.iter().map(|point| point.extend(height)).collect();
        if kind == PlaneKind::Floor {
            points.reverse();
        }
        let spawned = flat.surface(model, body, lighting, object.shift);
        let mapping = Mapping { u: carried(object, spawned.mapping.u), v: carried(object, spawned.mapping.v) };
        surfaces.push(Surface { points, mesh: None, mapping, ..spawned });
    }
}

/// A row of a flat's mapping at the spawn spot, slid and turned with the polyobject.
fn carried(object: &Polyobject, row: DVec4) -> DVec4 {
    let along = object.pose.rotation().rotate(row.xy());
    DVec4::new(along.x, along.y, row.z, row.w + row.xy().dot(object.spawn_spot) - along.dot(object.pivot()))
}
