//! Sonic Robo Blast 2. Binary specials are first renumbered as their UDMF twins, as the game does.

mod binary;
mod colormaps;
mod polyobjects;
mod slabs;
mod slopes;

use glam::DVec2;
use wadscope_wad::{Face, Format, Line, LineId, Map, Name, PlaneKind, RenderStyle, SectorId, Side, Thing};

use super::{Lowering, boom::SCROLL_LENGTH};
use crate::{Blend, scenery::Alignment};

/// A line's special and arguments in UDMF's numbering.
#[derive(Clone, Copy)]
struct Action {
    line: LineId,
    front: SectorId,
    special: i32,
    args: [i32; 5],
}

/// SRB2's own line flags, by their bits in a binary map.
#[derive(Clone, Copy)]
pub(super) enum Flag {
    SkewSteps = 5,
    NoSkew = 7,
    PegMiddle = 8,
    WrapMiddle = 10,
    Transfer = 15,
}

pub(super) fn flag(map: &Map, line: &Line, flag: Flag) -> bool {
    if is_binary(map) {
        return line.bit(flag as u32);
    }
    line.fields.flag(match flag {
        Flag::SkewSteps => "skewtd",
        Flag::NoSkew => "noskew",
        Flag::PegMiddle => "midpeg",
        Flag::WrapMiddle => "wrapmidtex",
        Flag::Transfer => "transfer",
    })
}

fn is_binary(map: &Map) -> bool {
    map.game == wadscope_wad::Game::Srb2 && map.format != Format::Udmf
}

/// A binary side keeps the repeat count of its middle texture in the top of its x offset. This is the count and
/// the rest of the offset.
pub(super) fn packed_repeat_count(map: &Map, line: &Line, side: &Side) -> Option<(i32, f64)> {
    let is_packed = is_binary(map)
        && line.is_two_sided()
        && line.bit(Flag::WrapMiddle as u32)
        && !(300..500).contains(&line.special);
    let bits = side.offset.x as i32 & 0xFFFF;
    is_packed.then_some((bits >> 12, f64::from(bits & 2047)))
}

pub(super) fn holds_data(map: &Map, line: &Line, name: &Name) -> bool {
    let takes_text = matches!(
        line.special,
        4 | 9 | 14 | 15 | 259 | 331..=336 | 413 | 414 | 425 | 434 | 442 | 443 | 447 | 455 | 459 | 461 | 463 | 606
    );
    is_binary(map) && (takes_text || name.starts_with('#'))
}

/// A binary thing keeps a parameter in the top four bits of its type.
pub(crate) fn thing_kind(map: &Map, thing: &Thing) -> i32 {
    if is_binary(map) { thing.kind & 0xFFF } else { thing.kind }
}

pub(crate) fn thing_height(map: &Map, thing: &Thing) -> f64 {
    if is_binary(map) { f64::from(thing.bits >> 4) } else { thing.height }
}

/// Whether a thing is flipped from its usual place.
pub(crate) fn thing_hangs(map: &Map, thing: &Thing) -> bool {
    if is_binary(map) { thing.bits & 2 != 0 } else { thing.fields.flag("flip") }
}

/// A binary thing has no tag, so its angle serves as one.
fn thing_tags(map: &Map, thing: &Thing) -> Vec<i32> {
    if is_binary(map) { vec![thing.angle] } else { std::iter::once(thing.id).chain(thing.tags()).collect() }
}

pub(super) fn lower(lowering: &mut Lowering) {
    let map = lowering.map;
    if is_binary(map) {
        binary::add_extra_tags(lowering);
    }
    let action = |(line, data, front): (LineId, &Line, SectorId)| {
        let (special, args) = if is_binary(map) { binary::renumber(map, line) } else { (data.special, data.args) };
        Action { line, front, special, args }
    };
    let actions: Vec<_> = lowering.specials().map(action).collect();
    slopes::lower(lowering, &actions);
    colormaps::lower(lowering, &actions);
    polyobjects::lower(lowering, &actions);
    for action in &actions {
        let Action { line, front, args, .. } = *action;
        let own_or_tagged = |lowering: &Lowering| if args[0] == 0 { vec![front] } else { lowering.tagged(args[0]) };
        match action.special {
            7 => align_flats(lowering, &own_or_tagged(lowering), action),
            41 => lowering.scenery.line_mut(line).is_horizon = true,
            100..=299 => slabs::lower(lowering, action),
            500 => {
                for face in [0, 1].into_iter().filter(|face| args[0] == *face || args[0] == 2) {
                    lowering.scenery.line_mut(line).scroll[face as usize] +=
                        DVec2::new(-f64::from(args[1]), args[2].into());
                }
            }
            510 if args[2] != 2 && args[4] & 3 == 0 => {
                let [start, end] = map.ends(line, Face::Front);
                let velocity = (end - start).normalize_or_zero() * f64::from(args[3]) / SCROLL_LENGTH;
                lowering.scroll_flats(&own_or_tagged(lowering), levels(args[1]), velocity);
            }
            600 => lowering.transfer_light(args[0], levels(args[1]), front),
            special @ 900..=940 if is_binary(map) => lowering.scenery.line_mut(line).blend = Some(line_blend(special)),
            _ => {}
        }
    }
}

fn levels(argument: i32) -> &'static [PlaneKind] {
    match argument {
        0 => &[PlaneKind::Floor],
        1 => &[PlaneKind::Ceiling],
        _ => &PlaneKind::BOTH,
    }
}

fn line_blend(special: i32) -> Blend {
    let digit = f64::from(special % 10);
    match special {
        900..=908 => Blend::new(RenderStyle::Translucent, 0.9 - digit / 10.0),
        909 => Blend::new(RenderStyle::Fog, 1.0),
        _ => Blend::new(RenderStyle::ALL[(special as usize - 900) / 10], 1.0 - digit / 10.0),
    }
}

/// Turns flats to run along the line, starting at its first vertex.
fn align_flats(lowering: &mut Lowering, targets: &[SectorId], action: &Action) {
    let map = lowering.map;
    let [start, end] = map.ends(action.line, Face::Front);
    let radians = -(end - start).to_angle();
    let shift = match map.side(action.line, Face::Front) {
        Some(side) if is_binary(map) && map.lines[action.line].bit(13) => side.offset.with_y(-side.offset.y),
        _ => -start,
    };
    let turned = DVec2::from_angle(radians).rotate(shift);
    let alignment = Alignment { offset: turned.with_y(-turned.y), scale: DVec2::ONE, radians };
    for target in targets {
        for level in levels(action.args[1]) {
            lowering.room(*target).aligned[*level as usize] = Some(Box::new(alignment));
        }
    }
}
