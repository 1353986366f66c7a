//! SRB2's polyobjects: two-sided loops around a sector that gives their heights and flats.

use wadscope_wad::{Face, PlaneKind, RenderStyle};

use super::{Action, Lowering, is_binary, thing_kind, thing_tags};
use crate::Blend;

const NO_INNER_SIDES: i32 = 1;
const NO_PLANES: i32 = 8;
const SPLAT: i32 = 64;

pub(super) fn lower(lowering: &mut Lowering, actions: &[Action]) {
    let map = lowering.map;
    let mut spots = rustc_hash::FxHashMap::default();
    for (id, thing) in map.things.entries().filter(|(_, thing)| matches!(thing_kind(map, thing), 760..=762)) {
        spots.entry((thing_kind(map, thing) == 760, thing_tags(map, thing)[0])).or_insert(id);
    }
    for action in actions.iter().filter(|action| action.special == 20) {
        let (first, number) = (action.line, action.args[0]);
        let (translucency, flags) =
            if is_binary(map) { binary_settings(lowering, number) } else { (action.args[2], action.args[3]) };
        let [anchor, spawn] = [true, false].map(|is_anchor| spots.get(&(is_anchor, number)).copied());
        if let Some(object) = lowering.add_polyobject(first, lowering.line_loop(first), anchor, spawn) {
            object.body = map.lines[first].sector(Face::Back);
            object.blend = Blend::new(RenderStyle::Translucent, 1.0 - f64::from(translucency) / 10.0);
            (object.has_inner_sides, object.has_planes, object.has_holes) =
                (flags & NO_INNER_SIDES == 0, flags & NO_PLANES == 0, flags & SPLAT != 0);
        }
    }
}

/// A binary polyobject keeps its settings on a line 22 of the same tag.
fn binary_settings(lowering: &Lowering, number: i32) -> (i32, i32) {
    let map = lowering.map;
    let settings =
        lowering.tagged_lines(number).into_iter().map(|line| &map.lines[line]).find(|line| line.special == 22);
    let Some((line, front)) = settings.and_then(|line| Some((line, line.facing(Face::Front)?))) else {
        return (0, NO_PLANES);
    };
    let translucency = if line.bit(3) {
        map.sides[front.side].offset.x
    } else {
        map.sectors[front.sector].height(PlaneKind::Floor) / 100.0
    };
    let flags = [(line.bit(5), NO_INNER_SIDES), (!line.bit(9), NO_PLANES), (line.bit(13), SPLAT)];
    (translucency as i32, flags.iter().filter(|(on, _)| *on).map(|(_, flag)| flag).sum())
}
