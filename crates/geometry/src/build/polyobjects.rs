//! Polyobjects, at their spawn spots.

use glam::DVec2;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot};

use super::{edges::Carrier, flats::Flat, panel::Panel, side::Side};
use crate::{Blend, Plane, Rule, Surface, World, scenery::Polyobject};

pub(super) fn line(world: &World, object: &Polyobject, line: LineId, surfaces: &mut Vec<Surface>) {
    for (face, _) in world.map.lines[line].facings().filter(|(face, _)| *face == Face::Front || object.has_inner_sides)
    {
        let mut side = Side::new(world, line, face, object.host, object.shift, surfaces);
        side.control = object.lines.first().copied();
        if !world.map.lines[line].is_two_sided() {
            side.solid_wall();
            continue;
        }
        let rails = PlaneKind::BOTH.map(|level| side.nominal(object.body.unwrap_or(object.host), level));
        let inherited = (object.blend != Blend::NONE).then_some(object.blend);
        side.hang_middle(
            rails,
            rails,
            inherited,
            |_, panel, clipped| if clipped { panel.above(rails[0]).below(rails[1]) } else { panel },
        );
        let panel = Panel::between(rails[0], rails[1]);
        side.edges(&Carrier {
            is_opaque: false,
            inherited,
            ..Carrier::outer(side.walls.side, &panel, Slot::Middle, rails, rails)
        });
    }
    if let Some(body) = object.body.filter(|_| object.has_planes && object.lines[0] == line) {
        planes(world, object, body, surfaces);
    }
}

fn planes(world: &World, object: &Polyobject, body: SectorId, surfaces: &mut Vec<Surface>) {
    let outline: Vec<DVec2> =
        object.lines.iter().map(|line| world.map.ends(*line, Face::Front)[0] + object.shift).collect();
    let [floor, ceiling] = PlaneKind::BOTH.map(|level| world.plane(object.host, level).height_at(outline[0]));
    for level in PlaneKind::BOTH {
        let height = world.map.sectors[body].height(level);
        if outline.len() < 3 || !(floor..=ceiling).contains(&height) {
            continue;
        }
        let flat = Flat {
            plane: Plane::level(height),
            faces: level.other(),
            rule: Rule::Control,
            control: Some(object.lines[0]),
            blend: (object.has_holes || object.blend != Blend::NONE).then_some(object.blend),
            ..Flat::own(world, body, level)
        };
        let lighting = world.lighting_at(object.host, outline[0].extend(height));
        // Several polyobjects may share one sector, so the outline is the object's own. Like the game, this takes
        // it to be convex. Its lines face outward, which makes it anticlockwise from above.
        let mut points: crate::polygon::Polygon = outline.iter().map(|point| point.extend(height)).collect();
        if level == PlaneKind::Floor {
            points.reverse();
        }
        surfaces.push(Surface { points, mesh: None, ..flat.surface(world, body, lighting, object.shift) });
    }
}
