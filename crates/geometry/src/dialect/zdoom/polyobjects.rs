//! Hexen's polyobjects: one-sided walls that reach from floor to ceiling.

use wadscope_wad::Game;

use crate::{
    dialect::{
        lowering::{ControlLine, Lowering},
        polyobjects::Spots,
    },
    specials::zdoom::{POLYOBJ_EXPLICIT_LINE, POLYOBJ_START_LINE, thing},
};

pub(super) fn lower(lowering: &mut Lowering, controls: &[ControlLine]) {
    let map = lowering.map;
    let anchor = if map.game == Game::Hexen { thing::HEXEN_POLYOBJECT_ANCHOR } else { thing::POLYOBJECT_ANCHOR };
    let mut spots = Spots::default();
    for (id, thing) in map.things.entries() {
        // A thing's angle is the number of its polyobject.
        match thing.kind.saturating_sub(anchor) {
            0 => spots.add_anchor(thing.angle, id),
            1..=3 => spots.add_spawn(thing.angle, id),
            _ => {}
        }
    }
    let number = |control: &ControlLine| control.line.args[0];
    let is_member = |control: &ControlLine| matches!(control.line.special, POLYOBJ_START_LINE | POLYOBJ_EXPLICIT_LINE);
    let mut members: Vec<_> = controls.iter().copied().filter(is_member).collect();
    members.sort_by_key(|control| (number(control), control.line.special));
    for members in members.chunk_by(|a, b| number(a) == number(b)) {
        let first = members[0];
        let lines = match first.line.special {
            POLYOBJ_START_LINE => lowering.line_loop(first.id),
            _ => Some(members.iter().map(|member| member.id).collect()),
        };
        let mirror = first.line.args[if first.line.special == POLYOBJ_START_LINE { 1 } else { 2 }];
        if let Some(object) = lowering.add_polyobject(first.id, lines, &spots, number(&first)) {
            object.mirror = (mirror != 0).then_some(mirror);
        }
    }
}
