//! Sonic Robo Blast 2. Binary specials are first renumbered as their UDMF twins, as the game does.

mod binary;
mod binary_fofs;
mod colormaps;
mod floors_3d;
pub(super) mod for_scripts;
mod polyobjects;
mod slopes;

use glam::DVec2;
use wadscope_wad::{Face, Format, LineId, Map, PlaneKind, RenderStyle, SectorId, Thing};

use super::{
    Lowering,
    transfers::{SCROLL_LENGTH, line_vector},
};
use crate::{
    model::{Blend, FlatAlignment, rules::Feature},
    specials::srb2::{self, LineFlag, binary::BLENDED_MIDDLES, fof, planes, scroll, thing},
};

pub(super) const UNDRAWN: &[Feature] = &[
    Feature { name: "skyboxes", things: &[thing::SKYBOX_VIEWPOINT], ..Feature::NONE },
    Feature { name: "horizon lines (the sky shows instead)", specials: &[srb2::HORIZON], ..Feature::NONE },
    Feature { name: "portals", specials: &[srb2::SECTOR_PORTAL], ..Feature::NONE },
    Feature { name: "fake floors", specials: &[srb2::FAKE_FLOOR], ..Feature::NONE },
    Feature {
        name: "moving platforms and polyobjects (shown where they start)",
        specials: srb2::MOVERS,
        ..Feature::NONE
    },
    Feature { name: "flickering, pulsing and blinking lights", specials: srb2::LIGHT_EFFECTS, ..Feature::NONE },
    Feature { name: "rows and rings of items (shown as one marker)", things: thing::PATTERNS, ..Feature::NONE },
];

/// A line's special and arguments in UDMF's numbering.
#[derive(Clone, Copy)]
struct Action {
    line: LineId,
    front: SectorId,
    special: i32,
    args: [i32; 5],
}

fn is_binary(map: &Map) -> bool {
    map.format != Format::Udmf
}

/// A binary thing has no tag, so its angle serves as one. Here 0 is a tag like any other.
fn thing_tags(map: &Map, thing: &Thing) -> Vec<i32> {
    if is_binary(map) { vec![thing.angle] } else { std::iter::once(thing.id).chain(thing.tags()).collect() }
}

/// Also gives a binary map's sectors their extra tags.
fn actions(lowering: &mut Lowering) -> Vec<Action> {
    let controls = lowering.control_lines();
    let is_binary = is_binary(lowering.map);
    if is_binary {
        binary::add_extra_tags(lowering, &controls);
    }
    let mut actions = Vec::new();
    for control in controls {
        let (special, args) =
            if is_binary { binary::renumber(lowering, control) } else { (control.line.special, control.line.args) };
        actions.push(Action { line: control.id, front: control.front, special, args });
    }
    actions
}

pub(super) fn lower(lowering: &mut Lowering) {
    let actions = actions(lowering);
    slopes::lower(lowering, &actions);
    colormaps::lower(lowering, &actions);
    polyobjects::lower(lowering, &actions);
    for action in &actions {
        lower_special(lowering, action);
    }
}

fn lower_special(lowering: &mut Lowering, action: &Action) {
    let line = action.line;
    match (action.special, action.args) {
        (srb2::ALIGN_FLATS, [_, planes, ..]) => align_flats(lowering, action, planes_named_by(planes)),
        (srb2::HORIZON, _) => lowering.effects.line_mut(line).is_horizon = true,
        (special, _) if fof::ALL.contains(&special) => floors_3d::lower(lowering, action),
        (srb2::SCROLL_WALL, [sides, x, y, ..]) => {
            let faces = match sides {
                scroll::FRONT => &[Face::Front][..],
                scroll::BACK => &[Face::Back],
                scroll::BOTH_SIDES => &Face::BOTH,
                _ => &[],
            };
            faces.iter().for_each(|face| lowering.scroll_side(line, *face, DVec2::new(-f64::from(x), y.into())));
        }
        (srb2::SCROLL_PLANES, [_, planes, what, speed, flags])
            if what != scroll::THINGS_ONLY && flags & scroll::BY_HEIGHTS == 0 =>
        {
            let velocity = line_vector(lowering.map, line).normalize_or_zero() * f64::from(speed) / SCROLL_LENGTH;
            lowering.scroll_flats(&tagged_or_front(lowering, action), planes_named_by(planes), velocity);
        }
        (srb2::TRANSFER_PLANE_LIGHT, [tag, planes, ..]) => {
            lowering.transfer_light(action.front, tag, planes_named_by(planes));
        }
        (special, _) if is_binary(lowering.map) && BLENDED_MIDDLES.contains(&special) => {
            lowering.effects.line_mut(line).blend = Some(middle_blend(special));
        }
        _ => {}
    }
}

fn tagged_or_front(lowering: &Lowering, action: &Action) -> Vec<SectorId> {
    match action.args[0] {
        0 => vec![action.front],
        tag => lowering.tagged_sectors(tag),
    }
}

fn planes_named_by(argument: i32) -> &'static [PlaneKind] {
    match argument {
        planes::FLOOR => &[PlaneKind::Floor],
        planes::CEILING => &[PlaneKind::Ceiling],
        _ => &PlaneKind::BOTH,
    }
}

fn middle_blend(special: i32) -> Blend {
    let tenths = f64::from(special % 10) / 10.0;
    match RenderStyle::ALL[(special - BLENDED_MIDDLES.start()) as usize / 10] {
        _ if special == srb2::binary::FOG_MIDDLE => Blend::new(RenderStyle::Fog, 1.0),
        RenderStyle::Translucent => Blend::new(RenderStyle::Translucent, 0.9 - tenths),
        style => Blend::new(style, 1.0 - tenths),
    }
}

/// Turns flats to run along the line, starting at its first vertex.
fn align_flats(lowering: &mut Lowering, action: &Action, planes: &[PlaneKind]) {
    let map = lowering.map;
    let [start, end] = map.ends(action.line, Face::Front);
    let radians = -(end - start).to_angle();
    let uses_offsets = is_binary(map) && map.lines[action.line].bit(LineFlag::Effect6 as u32);
    let side = uses_offsets.then(|| lowering.control_side(action.line, Face::Front)).flatten();
    let shift = side.map_or(-start, |side| side.offset.with_y(-side.offset.y));
    let turned = DVec2::from_angle(radians).rotate(shift);
    let alignment = FlatAlignment { offset: turned.with_y(-turned.y), scale: DVec2::ONE, radians };
    for target in tagged_or_front(lowering, action) {
        for kind in planes {
            lowering.sector(target).alignment[*kind] = Some(Box::new(alignment));
        }
    }
}
