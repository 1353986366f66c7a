//! ZDoom's skyboxes, stacked sectors, sector portals, line portals and mirrors.

use glam::{DAffine3, DVec2};
use rustc_hash::FxHashMap;
use wadscope_wad::{Face, LineId, PlaneKind, RenderStyle, SectorId, Thing, ThingId};

use crate::{
    dialect::{
        Lowering,
        lowering::ControlLine,
        portals::{BROKEN, NO_OVERLAY, SectorPortalLine},
    },
    math::PerPlane,
    model::{Blend, PlaneView, Portal, PortalId, Skybox},
    specials::{
        portals::{FAR_ANCHOR, line_alignment, line_type, picker, sector_type, thing},
        zdoom,
    },
};

/// The UDMF fields of a plane's portal.
struct Keys {
    is_disabled: &'static str,
    is_unseen: &'static str,
    is_impassable: &'static str,
    alpha: &'static str,
    overlay_style: &'static str,
}

const KEYS: PerPlane<Keys> = PerPlane {
    floor: Keys {
        is_disabled: "portal_floor_disabled",
        is_unseen: "portal_floor_norender",
        is_impassable: "portal_floor_nopass",
        alpha: "alphafloor",
        overlay_style: "portal_floor_overlaytype",
    },
    ceiling: Keys {
        is_disabled: "portal_ceil_disabled",
        is_unseen: "portal_ceil_norender",
        is_impassable: "portal_ceil_nopass",
        alpha: "alphaceiling",
        overlay_style: "portal_ceil_overlaytype",
    },
};

/// The first thing of each editor number and id.
type FirstThings = FxHashMap<(i32, i32), ThingId>;

pub(super) fn lower(lowering: &mut Lowering, controls: &[ControlLine]) {
    let takes_part =
        |(_, placed): &(ThingId, &Thing)| (thing::UPPER_STACK..=thing::ETERNITY_SKY_VIEWPOINT).contains(&placed.kind);
    let things: Vec<_> = lowering.map.things.entries().filter(takes_part).collect();
    let first_things: FirstThings = things.iter().rev().map(|(id, placed)| ((placed.kind, placed.id), *id)).collect();

    stack_sectors(lowering, &things, &first_things);
    let sector_lines = controls.iter().filter(|control| control.line.special == zdoom::SECTOR_SET_PORTAL);
    set_sector_portals(lowering, &sector_lines.map(SectorPortalLine::of).collect::<Vec<_>>(), &things);
    pick_skyboxes(lowering, &things, &first_things);
    for control in controls {
        match control.line.special {
            zdoom::LINE_HORIZON => lowering.add_horizon_line(control.id),
            zdoom::LINE_MIRROR => add_mirror(lowering, control),
            zdoom::LINE_SET_PORTAL | zdoom::LINE_QUICK_PORTAL => link_lines(lowering, control),
            _ => {}
        }
    }
    apply_fields(lowering);
}

fn overlay(alpha: i32) -> Blend {
    Blend::new(RenderStyle::Translucent, f64::from(alpha) / 255.0)
}

fn shifted(by: DVec2, is_passable: bool) -> Portal {
    Portal::Plane { transform: DAffine3::from_translation(by.extend(0.0)), is_passable }
}

fn stack_sectors(lowering: &mut Lowering, things: &[(ThingId, &Thing)], first_things: &FirstThings) {
    // Sectors with one shift share a view.
    let mut by_shift = FxHashMap::default();
    for &(id, placed) in things {
        let (kind, partner_number) = match placed.kind {
            thing::UPPER_STACK => (PlaneKind::Floor, thing::LOWER_STACK),
            thing::LOWER_STACK => (PlaneKind::Ceiling, thing::UPPER_STACK),
            _ => continue,
        };
        let Some(sector) = lowering.source.layout.sector_at(placed.position) else { continue };
        let Some(partner) = first_things.get(&(partner_number, placed.id)).filter(|_| placed.id != 0) else {
            let message = format!("thing {id} stacks its sector, but no thing of type {partner_number} shares its id");
            let remedy = format!("place a {partner_number} at the same spot of the other room, and give both one id");
            lowering.report(BROKEN.found(message).remedy(remedy).things([id]));
            continue;
        };
        let shift = lowering.map.things[*partner].position - placed.position;
        let key = (kind, shift.to_array().map(f64::to_bits));
        let portal = *by_shift.entry(key).or_insert_with(|| lowering.effects.portals.add(shifted(shift, false)));
        lowering.open_plane(sector, kind, portal, overlay(placed.args[0]));
    }
}

fn set_sector_portals(lowering: &mut Lowering, lines: &[SectorPortalLine], things: &[(ThingId, &Thing)]) {
    let far_anchors = lines.iter().rev().filter(|line| line.operand == FAR_ANCHOR);
    let far_anchors: FxHashMap<_, LineId> =
        far_anchors.map(|line| ((line.tag, line.portal_type, line.planes), line.id)).collect();
    let viewpoints = things.iter().filter(|(_, placed)| placed.kind == thing::ETERNITY_SKY_VIEWPOINT);
    let viewpoints: FxHashMap<SectorId, ThingId> =
        viewpoints.filter_map(|(id, placed)| Some((lowering.source.layout.sector_at(placed.position)?, *id))).collect();

    let mut by_tag = FxHashMap::default();
    for line in lines {
        let (portal, overlay) = match line.portal_type {
            sector_type::ANCHORED | sector_type::LINKED if line.operand != FAR_ANCHOR => {
                let Some(far) = far_anchors.get(&(line.tag, line.portal_type, line.planes)) else {
                    let message = format!("line {} sets a sector portal, but no line marks its other side", line.id);
                    let remedy = "give a line there the same special and first three arguments, and a fourth of 1";
                    lowering.report(BROKEN.found(message).remedy(remedy).lines([line.id]));
                    continue;
                };
                let shift = lowering.map.midpoint(*far) - lowering.map.midpoint(line.id);
                (shifted(shift, line.portal_type == sector_type::LINKED), overlay(line.alpha))
            }
            sector_type::SKYBOX => {
                let Some(viewpoint) = viewpoints.get(&line.front) else {
                    let message = format!("line {} sets a skybox, but its front sector has no viewpoint", line.id);
                    let remedy = format!("place a thing of type {} in that sector", thing::ETERNITY_SKY_VIEWPOINT);
                    lowering.report(BROKEN.found(message).remedy(remedy).lines([line.id]));
                    continue;
                };
                (Portal::Skybox(Skybox::fixed(*viewpoint)), NO_OVERLAY)
            }
            sector_type::FIXED_PLANE | sector_type::HORIZON => (line.horizon(), NO_OVERLAY),
            _ => continue,
        };
        let portal = lowering.effects.portals.add(portal);
        for kind in line.plane_kinds() {
            by_tag.entry((line.tag, *kind)).or_insert((portal, overlay));
            for sector in lowering.tagged_sectors(line.tag) {
                lowering.open_plane(sector, *kind, portal, overlay);
            }
        }
    }
    lowering.copy_portals(lines, |_, tag, kind| by_tag.get(&(tag, kind)).copied());
}

fn pick_skyboxes(lowering: &mut Lowering, things: &[(ThingId, &Thing)], first_things: &FirstThings) {
    let mut by_id: FxHashMap<i32, PortalId> = FxHashMap::default();
    let mut skybox = |lowering: &mut Lowering, id: i32| {
        let viewpoint = *first_things.get(&(thing::SKY_VIEWPOINT, id))?;
        Some(*by_id.entry(id).or_insert_with(|| lowering.effects.portals.add(Portal::Skybox(Skybox::fixed(viewpoint)))))
    };
    lowering.effects.portals.skybox = skybox(lowering, 0);
    for &(id, placed) in things.iter().filter(|(_, placed)| placed.kind == thing::SKY_PICKER) {
        let [wanted, flags, ..] = placed.args;
        let Some(sector) = lowering.source.layout.sector_at(placed.position) else { continue };
        let picked = if wanted == 0 { None } else { skybox(lowering, wanted) };
        if wanted != 0 && picked.is_none() {
            let message = format!("thing {id} picks skybox {wanted}, but no viewpoint has that id");
            let remedy = format!("give a thing of type {} the id {wanted}", thing::SKY_VIEWPOINT);
            lowering.report(BROKEN.found(message).remedy(remedy).things([id]));
            continue;
        }
        for (kind, left_alone) in [(PlaneKind::Floor, picker::NOT_FLOOR), (PlaneKind::Ceiling, picker::NOT_CEILING)] {
            if flags & left_alone == 0 && lowering.effects.portals.on_plane(sector, kind).is_none() {
                lowering.effects.portals.planes.insert((sector, kind), PlaneView::Sky(picked));
            }
        }
    }
}

fn add_mirror(lowering: &mut Lowering, control: &ControlLine) {
    if control.line.sector(Face::Back).is_none() {
        return lowering.add_line_portal(control.id, Portal::Mirror);
    }
    let message = format!("line {} is a mirror with two sides, which the game does not reflect in", control.id);
    lowering.report(BROKEN.found(message).remedy("move the special to a one-sided line").lines([control.id]));
}

fn link_lines(lowering: &mut Lowering, control: &ControlLine) {
    let ControlLine { id: from, line, .. } = *control;
    let lines = &lowering.map.lines;
    let [exit_id, own_id, portal_type, alignment, _] = line.args;
    let own_id = if line.id > 0 { line.id } else { own_id };
    let is_same_special = |other: LineId| lines[other].special == line.special;
    let (wanted_id, partner, portal_type) = match portal_type {
        _ if line.special == zdoom::LINE_QUICK_PORTAL => {
            let portal_type = if line.args[0] == 0 { line_type::LINKED } else { line_type::VISUAL };
            (line.id, lowering.partner_line(from, line.id, is_same_special), portal_type)
        }
        line_type::ETERNITY => (own_id, lowering.partner_line(from, own_id, is_same_special), line_type::LINKED),
        // Such a line is only an exit, or waits for a script to give it one.
        _ if exit_id == 0 => return,
        line_type::VISUAL..=line_type::LINKED => (exit_id, lowering.partner_line(from, exit_id, |_| true), portal_type),
        _ => return,
    };
    let Some(to) = partner else {
        let message =
            format!("line {from} is a portal to the line with id {wanted_id}, and there is no other such line");
        let remedy = format!("give the line that it should look out of the id {wanted_id}");
        return lowering.report(BROKEN.found(message).remedy(remedy).lines([from]));
    };
    let aligned = match alignment {
        _ if portal_type == line_type::LINKED || line.special == zdoom::LINE_QUICK_PORTAL => None,
        line_alignment::FLOORS => Some(PlaneKind::Floor),
        line_alignment::CEILINGS => Some(PlaneKind::Ceiling),
        _ => None,
    };
    // A body needs room behind the line to step into.
    let is_passable = portal_type != line_type::VISUAL && line.sector(Face::Back).is_some();
    lowering.add_line_portal(from, Portal::Line { from, to, aligned, is_passable });
}

/// A sector's own fields can switch its portals off, and say how its flats lie over them.
fn apply_fields(lowering: &mut Lowering) {
    let portals = &mut lowering.effects.portals;
    let mut opened: Vec<_> = portals.planes.keys().copied().collect();
    opened.sort_unstable_by_key(|(sector, kind)| (*sector, *kind as u8));
    for (sector, kind) in opened {
        let Some((mut portal, mut overlay)) = portals.on_plane(sector, kind) else { continue };
        let fields = &lowering.map.sectors[sector].fields;
        let keys = &KEYS[kind];
        if fields.flag(keys.is_disabled) || fields.flag(keys.is_unseen) {
            portals.planes.remove(&(sector, kind));
            continue;
        }
        if let Portal::Plane { transform, is_passable: true } = portals.get(portal)
            && fields.flag(keys.is_impassable)
        {
            portal = portals.add(Portal::Plane { transform, is_passable: false });
        }
        if let Some(alpha) = fields.number(keys.alpha).filter(|alpha| *alpha != 1.0) {
            overlay = Blend::new(overlay.style, alpha);
        }
        if fields.text(keys.overlay_style).is_some_and(|style| style.eq_ignore_ascii_case("additive")) {
            overlay.style = RenderStyle::Add;
        }
        portals.planes.insert((sector, kind), PlaneView::Portal(portal, overlay));
    }
}
