//! SRB2's skybox, horizon lines and portals.

use glam::{DAffine3, DVec2, DVec3};
use rustc_hash::FxHashMap;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Thing, ThingId};

use super::is_binary;
use crate::{
    dialect::{
        Lowering,
        lowering::ControlLine,
        portals::{BROKEN, NO_OVERLAY, SectorPortalLine},
    },
    math::polygon::back_to_back,
    model::{GameRenderer, Portal, PortalId, Skybox},
    specials::{
        portals::{FAR_ANCHOR, sector_type},
        srb2::{self, binary, thing},
    },
};

pub(super) fn lower(lowering: &mut Lowering) {
    let controls = lowering.control_lines();
    let with_special = |special: i32| controls.iter().filter(move |control| control.line.special == special);
    lowering.effects.portals.skybox =
        skybox(lowering).map(|skybox| lowering.effects.portals.add(Portal::Skybox(skybox)));
    with_special(srb2::HORIZON).for_each(|control| lowering.add_horizon_line(control.id));
    // Only the software renderer has the rest.
    if lowering.source.rules.drawn_as == Some(GameRenderer::OpenGl) {
        return;
    }
    with_special(srb2::LINE_PORTAL).for_each(|control| link_lines(lowering, control));
    if !is_binary(lowering.map) {
        set_sector_portals(lowering, &with_special(srb2::SECTOR_PORTAL).map(SectorPortalLine::of).collect::<Vec<_>>());
    }
}

/// A map starts with the last viewpoint and the last centre point whose tag is 0.
fn skybox(lowering: &Lowering) -> Option<Skybox> {
    let map = lowering.map;
    let last = |wants_centre: bool| {
        map.things.entries().rfind(|(_, placed)| {
            let (tag, is_centre) = if is_binary(map) {
                (placed.kind >> binary::THING_NUMBER_BITS, placed.bits & binary::THING_SPECIAL != 0)
            } else {
                (placed.id, placed.args[0] != 0)
            };
            lowering.source.rules.things.editor_number(placed) == thing::SKYBOX_VIEWPOINT
                && tag == 0
                && is_centre == wants_centre
        })
    };
    let (viewpoint, _) = last(false)?;
    let parallax = DVec3::from(lowering.source.info.skies.skybox_parallax());
    Some(match last(true) {
        Some((_, centre)) => Skybox { viewpoint, centre: centre.position, parallax },
        None => Skybox { viewpoint, centre: DVec2::ZERO, parallax: parallax * DVec3::Z },
    })
}

fn link_lines(lowering: &mut Lowering, control: &ControlLine) {
    let ControlLine { id: from, line, .. } = *control;
    let is_portal = |other: LineId| lowering.map.lines[other].special == srb2::LINE_PORTAL;
    let Some(to) = lowering.partner_line(from, line.id, is_portal) else {
        let message = format!("line {from} is a portal, and no other portal has its tag, {}", line.id);
        let remedy = "give the line that it should look out of the same special and tag";
        return lowering.report(BROKEN.found(message).remedy(remedy).lines([from]));
    };
    lowering.add_line_portal(from, Portal::Line { from, to, aligned: Some(PlaneKind::Floor), is_passable: false });
}

fn set_sector_portals(lowering: &mut Lowering, lines: &[SectorPortalLine]) {
    if lines.is_empty() {
        return;
    }
    let things: FxHashMap<i32, ThingId> =
        lowering.map.things.entries().rev().map(|(id, placed)| (placed.id, id)).collect();
    for line in lines {
        match line.portal_type {
            sector_type::FIXED_PLANE | sector_type::HORIZON => {
                let portal = lowering.effects.portals.add(line.horizon());
                line.plane_kinds().iter().for_each(|kind| lowering.open_plane(line.front, *kind, portal, NO_OVERLAY));
            }
            sector_type::ANCHORED | sector_type::SKYBOX | sector_type::TO_SECTOR | sector_type::TO_THING => {
                open_tagged_planes(lowering, line, &things);
            }
            _ => {}
        }
    }
    lowering.copy_portals(lines, |lowering, tag, kind| {
        lowering.tagged_sectors(tag).into_iter().find_map(|sector| lowering.effects.portals.on_plane(sector, kind))
    });
}

fn open_tagged_planes(lowering: &mut Lowering, line: &SectorPortalLine, things: &FxHashMap<i32, ThingId>) {
    for sector in lowering.tagged_sectors(line.tag) {
        for kind in line.plane_kinds() {
            match portal_for(lowering, line, sector, *kind, things) {
                Some(portal) => lowering.open_plane(sector, *kind, portal, NO_OVERLAY),
                None if line.portal_type == sector_type::ANCHORED && line.operand == FAR_ANCHOR => return,
                None => return report_missing_end(lowering, line),
            }
        }
    }
}

fn portal_for(
    lowering: &mut Lowering,
    line: &SectorPortalLine,
    sector: SectorId,
    kind: PlaneKind,
    things: &FxHashMap<i32, ThingId>,
) -> Option<PortalId> {
    let map = lowering.map;
    let from_plane = DAffine3::from_translation(-centre_of(lowering, sector, kind));
    let transform = match line.portal_type {
        sector_type::SKYBOX => return lowering.effects.portals.skybox,
        sector_type::TO_SECTOR => {
            let seen = *lowering.tagged_sectors(line.operand).last()?;
            DAffine3::from_translation(centre_of(lowering, seen, kind.other())) * from_plane
        }
        sector_type::TO_THING => pose_of(lowering, &map.things[*things.get(&line.operand)?])? * from_plane,
        _ => {
            let far_arguments = [line.tag, line.portal_type, line.planes, FAR_ANCHOR];
            let is_far_anchor = |other: LineId| {
                map.lines[other].special == srb2::SECTOR_PORTAL && map.lines[other].args[..4] == far_arguments
            };
            let far = lowering.partner_line(line.id, line.operand, is_far_anchor)?;
            // The two anchors run the same way, unlike the lines of a line portal.
            back_to_back(map.ends(line.id, Face::Front), map.ends(far, Face::Back))
        }
    };
    Some(lowering.effects.portals.add(Portal::Plane { transform, is_passable: false }))
}

/// The middle of a sector's bounding box, on one of its planes.
fn centre_of(lowering: &mut Lowering, sector: SectorId, kind: PlaneKind) -> DVec3 {
    lowering.source.layout.shapes[sector].bounds.centre().extend(lowering.control_height(sector, kind))
}

fn pose_of(lowering: &mut Lowering, placed: &Thing) -> Option<DAffine3> {
    let floor = lowering.control_height(lowering.source.layout.sector_at(placed.position)?, PlaneKind::Floor);
    let position = placed.position.extend(floor + lowering.source.rules.things.height(placed));
    Some(DAffine3::from_translation(position) * DAffine3::from_rotation_z(f64::from(placed.angle).to_radians()))
}

fn report_missing_end(lowering: &mut Lowering, line: &SectorPortalLine) {
    let tag = line.operand;
    let remedy = match line.portal_type {
        sector_type::SKYBOX => format!("place a skybox viewpoint, of type {}", thing::SKYBOX_VIEWPOINT),
        sector_type::TO_SECTOR => format!("give the sector that it should show the tag {tag}"),
        sector_type::TO_THING => format!("give the thing that it should be seen from the tag {tag}"),
        _ => format!("give a line there the tag {tag}, the same special and first three arguments, and a fourth of 1"),
    };
    let message = format!("line {} sets a sector portal that has no other side", line.id);
    lowering.report(BROKEN.found(message).remedy(remedy).lines([line.id]));
}
