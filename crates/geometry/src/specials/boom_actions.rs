//! What the line specials of Doom, Boom and Heretic do.

use wadscope_wad::{Line, PlaneKind};

use super::{
    Arrival, FlatSource, Heading, LightAction, LightCycle, LightGoal, LineAction, Numbering, PlaneAction, Sectors,
    Specials, Teleport, Triggers, boom, generalised, mover_rows::MoverRow, tables,
};

const LIGHTS_TO_35: &[i32] = &[35, 79, 139, 170];
const LIGHTS_TO_255: &[i32] = &[13, 81, 138, 171];
const LIGHTS_TO_BRIGHTEST: &[i32] = &[12, 80, 169, 192];
const LIGHTS_TO_DARKEST: &[i32] = &[104, 157, 173, 194];
const START_BLINKING: &[i32] = &[17, 156, 172, 193];
const COPY_FLAT_OF_LINE: &[i32] = &[153, 154, 189, 190];
const COPY_FLAT_OF_NEIGHBOUR: &[i32] = &[78, 239, 240, 241];
const SILENT_TELEPORTS: &[i32] = &[207, 208, 209, 210];
const REVERSED_LINE_TELEPORTS: &[i32] = &[262, 263];

const SLOW_BLINK: LightCycle = LightCycle::Strobe { levels: None, bright_tics: 5, dark_tics: 35 };

/// The trigger, and then the cells that [`MoverRow`] reads.
fn mover_row(specials: Specials, special: i32) -> Option<&'static [&'static str]> {
    let heretics = tables::heretic_movers().get(&special).filter(|_| specials.numbering == Numbering::Heretic);
    heretics.or_else(|| tables::movers().get(&special).filter(|_| specials.is_booms(special))).map(Vec::as_slice)
}

/// As editors abbreviate it, with the special's name after it if it has one.
pub(super) fn trigger_name(specials: Specials, special: i32) -> Option<&'static str> {
    if let Some(translated) = specials.translated(special) {
        return translated.trigger;
    }
    if !specials.is_booms(special) && special == boom::heretic::SECRET_EXIT {
        return Some("W1");
    }
    let generalised = || generalised::trigger_name(special).filter(|_| specials.is_booms(special));
    let listed = || specials.row(special).map(|(_, name)| name);
    mover_row(specials, special).map(|row| row[0]).or_else(generalised).or_else(listed)
}

pub(super) fn triggers(specials: Specials, special: i32) -> Option<Triggers> {
    Triggers::of_abbreviation(trigger_name(specials, special)?)
}

pub(super) fn decode(specials: Specials, line: &Line) -> Option<LineAction> {
    let special = line.special;
    let tag = specials.tag(line);
    if !specials.is_booms(special) && special == boom::heretic::SECRET_EXIT {
        return Some(LineAction::Exit);
    }
    let is_manual = trigger_name(specials, special)?.starts_with('D');
    let sectors = if is_manual { Sectors::Behind } else { Sectors::Tagged(tag) };
    if special == boom::RAISE_CEILING_AND_LOWER_FLOOR && specials.is_booms(special) {
        return Some(LineAction::Move(sectors, PlaneAction::parting(1.0, 1.0)));
    }
    if let Some(cells) = mover_row(specials, special) {
        return LineAction::of_row(sectors, &MoverRow { cells: &cells[1..], args: [0; 5] });
    }
    if let Some(action) = generalised::decode(special) {
        return Some(LineAction::moving(sectors, action));
    }

    let is = |specials: &[i32]| specials.contains(&special);
    let light = |action| LineAction::Light(Sectors::tagged_or_untagged(tag), action);
    let copy_flat = |source| LineAction::CopyFlats(sectors, &[PlaneKind::Floor], source);
    let to_thing = Arrival::Thing { id: 0, sector_tag: tag };
    Some(match special {
        _ if is(LIGHTS_TO_35) => light(LightAction::set(LightGoal::Of(35))),
        _ if is(LIGHTS_TO_255) => light(LightAction::set(LightGoal::Of(255))),
        _ if is(LIGHTS_TO_BRIGHTEST) => light(LightAction::set(LightGoal::BrightestNeighbour)),
        _ if is(LIGHTS_TO_DARKEST) => light(LightAction::set(LightGoal::DarkestAround)),
        _ if is(START_BLINKING) => light(LightAction::Cycle(SLOW_BLINK)),
        _ if is(COPY_FLAT_OF_LINE) => copy_flat(FlatSource::Line),
        _ if is(COPY_FLAT_OF_NEIGHBOUR) => copy_flat(FlatSource::Neighbour),
        _ if is(SILENT_TELEPORTS) => LineAction::Teleport(Teleport::silent(to_thing, Heading::AsInBoom)),
        _ if is(boom::TELEPORTS) || is(boom::MONSTER_TELEPORTS) => LineAction::Teleport(Teleport::plain(to_thing)),
        _ if is(boom::LINE_TELEPORTS) => LineAction::Teleport(Teleport::to_line(tag, is(REVERSED_LINE_TELEPORTS))),
        _ if is(boom::EXITS) => LineAction::Exit,
        _ => return None,
    })
}

/// Whether it is a mover, and not a door that is pushed.
pub(super) fn moves_tagged(specials: Specials, special: i32) -> bool {
    let is_mover = mover_row(specials, special).is_some() || generalised::decode(special).is_some();
    is_mover && trigger_name(specials, special).is_some_and(|trigger| !trigger.starts_with('D'))
}

/// Heretic's own movers are too few for a table of names.
pub(super) fn heretic_name(specials: Specials, special: i32) -> Option<String> {
    let cells = mover_row(specials, special)?;
    let action = MoverRow { cells: &cells[1..], args: [0; 5] }.action()?;
    Some(format!("{}: {}", cells[0], action.describe()))
}
