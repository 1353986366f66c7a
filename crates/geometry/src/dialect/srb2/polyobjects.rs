//! SRB2's polyobjects: two-sided loops around a sector that gives their heights and flats.

use wadscope_wad::{Face, LineFlags, PlaneKind, RenderStyle};

use super::{Action, Lowering, is_binary, thing_tags};
use crate::{
    dialect::polyobjects::Spots,
    model::Blend,
    specials::srb2::{
        LineFlag, POLYOBJECT_FIRST_LINE,
        binary::{POLYOBJECT_SETTINGS, has, when},
        polyobject::{INTANGIBLE, NO_INNER_SIDES, NO_PLANES, SPLAT},
        thing::{POLYOBJECT_ANCHOR, POLYOBJECT_CRUSHING_SPAWN, POLYOBJECT_SPAWN},
    },
};

/// A binary control sector's floor is this high for each tenth of translucency.
const HEIGHT_PER_TENTH: f64 = 100.0;

struct Settings {
    parent: i32,
    /// In tenths.
    translucency: i32,
    flags: i32,
}

pub(super) fn lower(lowering: &mut Lowering, actions: &[Action]) {
    let map = lowering.map;
    let mut spots = Spots::default();
    for (id, thing) in map.things.entries() {
        match lowering.source.rules.things.editor_number(thing) {
            POLYOBJECT_ANCHOR => spots.add_anchor(thing_tags(map, thing)[0], id),
            POLYOBJECT_SPAWN | POLYOBJECT_CRUSHING_SPAWN => spots.add_spawn(thing_tags(map, thing)[0], id),
            _ => {}
        }
    }
    for action in actions.iter().filter(|action| action.special == POLYOBJECT_FIRST_LINE) {
        let [number, parent, translucency, flags, _] = action.args;
        let settings =
            if is_binary(map) { binary_settings(lowering, number) } else { Settings { parent, translucency, flags } };
        if let Some(object) = lowering.add_polyobject(action.line, lowering.line_loop(action.line), &spots, number) {
            object.body = map.lines[action.line].sector(Face::Back);
            object.blend = Blend::new(RenderStyle::Translucent, 1.0 - f64::from(settings.translucency) / 10.0);
            object.parent = Some(settings.parent).filter(|parent| *parent != number);
            object.is_solid = settings.flags & INTANGIBLE == 0;
            object.has_inner_sides = settings.flags & NO_INNER_SIDES == 0;
            object.has_planes = settings.flags & NO_PLANES == 0;
            object.has_holes = settings.flags & SPLAT != 0;
        }
    }
}

/// A binary polyobject keeps its settings on another line of the same tag.
fn binary_settings(lowering: &mut Lowering, number: i32) -> Settings {
    let map = lowering.map;
    let found = lowering.tagged_lines(number).into_iter().find(|line| map.lines[*line].special == POLYOBJECT_SETTINGS);
    let Some((id, front)) = found.and_then(|id| Some((id, map.lines[id].sector(Face::Front)?))) else {
        return Settings { parent: 0, translucency: 0, flags: NO_PLANES };
    };
    let line = &map.lines[id];
    let translucency = if line.flags.contains(LineFlags::UPPER_UNPEGGED) {
        lowering.control_side(id, Face::Front).map_or(0.0, |side| side.offset.x)
    } else {
        lowering.control_height(front, PlaneKind::Floor) / HEIGHT_PER_TENTH
    };
    let flags = when(has(line, LineFlag::SkewSteps), NO_INNER_SIDES)
        | when(has(line, LineFlag::NoSkew), INTANGIBLE)
        | when(!has(line, LineFlag::SolidMiddle), NO_PLANES)
        | when(has(line, LineFlag::Effect6), SPLAT);
    Settings { parent: map.sectors[front].special, translucency: translucency as i32, flags }
}
