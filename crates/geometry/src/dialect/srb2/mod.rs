//! Sonic Robo Blast 2. Binary specials are first renumbered as their UDMF twins, as the game does.

mod binary;
mod binary_effects;
mod binary_fofs;
mod colormaps;
mod floors_3d;
pub(super) mod for_scripts;
mod polyobjects;
mod portals;
mod scrollers;
mod slopes;

use glam::DVec2;
use wadscope_wad::{Face, Format, LineId, Map, PlaneKind, RenderStyle, SectorId, Thing};

use super::{Lowering, blanket_tags::BlanketTags, lowering::ControlLine};
use crate::{
    model::{Blend, FlatAlignment, HeightTransfer, TintId, rules::Feature},
    specials::{
        LightEffect,
        srb2::{
            self, LineFlag,
            binary::{BLENDED_MIDDLES, has},
            fof, lights, planes_named_by, thing,
        },
    },
};

pub(super) const UNDRAWN: &[Feature] = &[
    Feature { name: "waving polyobjects (shown at rest)", specials: &[srb2::WAVING_POLYOBJECT], ..Feature::NONE },
    Feature { name: "hoops (shown as one marker)", things: thing::HOOPS, ..Feature::NONE },
];

/// A line's special and arguments in UDMF's numbering.
#[derive(Clone, Copy)]
struct Action {
    line: LineId,
    front: SectorId,
    special: i32,
    args: [i32; 5],
    /// Only a blinking light has one.
    sixth_argument: i32,
}

impl Action {
    fn new(control: ControlLine, special: i32, args: [i32; 5]) -> Self {
        let sixth_argument = control.line.fields.integer("arg5").unwrap_or(0);
        Self { line: control.id, front: control.front, special, args, sixth_argument }
    }

    fn of(lowering: &mut Lowering, control: ControlLine) -> Self {
        if !is_binary(lowering.map) {
            return Self::new(control, control.line.special, control.line.args);
        }
        binary_effects::renumber(lowering, control).unwrap_or_else(|| {
            let (special, args) = binary::renumber(lowering, control);
            Self::new(control, special, args)
        })
    }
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
    lowering.blanket_tags = Some(BlanketTags::default());
    if is_binary(lowering.map) {
        binary::add_extra_tags(lowering, &controls);
    }
    controls.into_iter().map(|control| Action::of(lowering, control)).collect()
}

pub(super) fn lower(lowering: &mut Lowering) {
    let actions = actions(lowering);
    slopes::lower(lowering, &actions);
    colormaps::lower(lowering, &actions);
    polyobjects::lower(lowering, &actions);
    portals::lower(lowering);
    for action in &actions {
        lower_special(lowering, action);
    }
}

fn lower_special(lowering: &mut Lowering, action: &Action) {
    let line = action.line;
    match (action.special, action.args) {
        (srb2::ALIGN_FLATS, [_, planes, ..]) => align_flats(lowering, action, planes_named_by(planes)),
        (special, _) if fof::ALL.contains(&special) => floors_3d::lower(lowering, action),
        (srb2::FAKE_FLOOR, _) => fake_floor(lowering, action),
        (srb2::SCROLL_WALL | srb2::SCROLL_TAGGED_WALLS | srb2::SCROLL_PLANES, _) => scrollers::lower(lowering, action),
        (srb2::PULSE_LIGHT | srb2::FLICKER_LIGHT | srb2::BLINK_LIGHT, _) => light_effect(lowering, action),
        (srb2::TRANSFER_PLANE_LIGHT, [tag, planes, ..]) => {
            lowering.transfer_light(action.front, tag, planes_named_by(planes));
        }
        (special, _) if is_binary(lowering.map) && BLENDED_MIDDLES.contains(&special) => {
            lowering.effects.line_mut(line).blend = Some(middle_blend(special));
        }
        _ => {}
    }
}

fn light_effect(lowering: &mut Lowering, action: &Action) {
    let [tag, a, b, c, d] = action.args;
    let Some((rhythm, range)) = lights::decode(action.special, [a, b, c, d, action.sixth_argument]) else { return };
    for sector in lowering.tagged_sectors(tag) {
        lowering.effects.light_effects.insert(sector, LightEffect::Srb2(rhythm, range));
    }
}

/// Boom's deep water, without its colormaps. A sector that has one of SRB2's ignores it.
fn fake_floor(lowering: &mut Lowering, action: &Action) {
    let transfer = HeightTransfer::new(action.line, action.front);
    for target in lowering.tagged_sectors(action.args[0]) {
        if lowering.sector(target).tint == TintId::default() {
            lowering.add_height_transfer(target, &transfer);
        }
    }
}

fn tagged_or_front(lowering: &Lowering, action: &Action) -> Vec<SectorId> {
    match action.args[0] {
        0 => vec![action.front],
        tag => lowering.tagged_sectors(tag),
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
    let uses_offsets = is_binary(map) && has(&map.lines[action.line], LineFlag::Effect6);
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
