//! ZDoom's specials that change looks and things. Scripts are their usual callers.

pub(crate) const SCROLL_WALL: i32 = 52;
pub(crate) const LINE_SET_TEXTURE_OFFSET: i32 = 53;
pub(crate) const LINE_SET_BLOCKING: i32 = 55;
pub(crate) const LINE_SET_TEXTURE_SCALE: i32 = 56;
pub(crate) const THING_MOVE: i32 = 125;
pub(crate) const THING_SET_SPECIAL: i32 = 127;
pub(crate) const THING_ACTIVATE: i32 = 130;
pub(crate) const THING_DEACTIVATE: i32 = 131;
pub(crate) const THING_REMOVE: i32 = 132;
pub(crate) const THING_SPAWN: i32 = 135;
pub(crate) const THING_SPAWN_NO_FOG: i32 = 137;
pub(crate) const THING_SPAWN_FACING: i32 = 139;
pub(crate) const SECTOR_SET_CEILING_SCALE_2: i32 = 170;
pub(crate) const SECTOR_SET_FLOOR_SCALE_2: i32 = 171;
pub(crate) const THING_CHANGE_TID: i32 = 176;
pub(crate) const SECTOR_SET_ROTATION: i32 = 185;
pub(crate) const SECTOR_SET_CEILING_PANNING: i32 = 186;
pub(crate) const SECTOR_SET_FLOOR_PANNING: i32 = 187;
pub(crate) const SECTOR_SET_CEILING_SCALE: i32 = 188;
pub(crate) const SECTOR_SET_FLOOR_SCALE: i32 = 189;
pub(crate) const SECTOR_SET_COLOR: i32 = 212;
pub(crate) const SECTOR_SET_FADE: i32 = 213;

/// Whether a line with this special is left to the scripts' machine when it is set off. Scrollers and
/// `TranslucentLine` are not: on a line, they act once, as the map loads.
pub(crate) fn is_for_the_machine(special: i32) -> bool {
    wadscope_wad::acs::Control::of_special(special).is_some() || what_it_changes(special).is_some()
}

pub(crate) fn name_of(special: i32) -> String {
    let row = super::tables::zdoom_lines().get(&special);
    row.and_then(|cells| cells.last()).map_or_else(|| format!("special {special}"), |name| name.to_string())
}

/// What the first argument of such a special stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    Sectors,
    Lines,
    Things,
}

/// With a clause that says what happens to them.
pub(crate) fn what_it_changes(special: i32) -> Option<(Subject, &'static str)> {
    use Subject::{Lines, Sectors, Things};
    Some(match special {
        SCROLL_WALL => (Lines, "a wall scrolls"),
        LINE_SET_TEXTURE_OFFSET => (Lines, "a wall's texture shifts"),
        LINE_SET_TEXTURE_SCALE => (Lines, "a wall's texture is scaled"),
        LINE_SET_BLOCKING => (Lines, "what a line blocks changes"),
        THING_MOVE => (Things, "a thing is moved"),
        THING_SET_SPECIAL => (Things, "a thing gets another special"),
        THING_ACTIVATE => (Things, "a thing is switched on"),
        THING_DEACTIVATE => (Things, "a thing is switched off"),
        THING_REMOVE => (Things, "a thing is removed"),
        THING_SPAWN | THING_SPAWN_NO_FOG | THING_SPAWN_FACING => (Things, "a thing is spawned"),
        THING_CHANGE_TID => (Things, "a thing gets another id"),
        SECTOR_SET_ROTATION => (Sectors, "the flats turn"),
        SECTOR_SET_CEILING_PANNING | SECTOR_SET_FLOOR_PANNING => (Sectors, "a flat shifts"),
        SECTOR_SET_CEILING_SCALE | SECTOR_SET_FLOOR_SCALE | SECTOR_SET_CEILING_SCALE_2 | SECTOR_SET_FLOOR_SCALE_2 => {
            (Sectors, "a flat is scaled")
        }
        SECTOR_SET_COLOR => (Sectors, "the light changes colour"),
        SECTOR_SET_FADE => (Sectors, "the fog changes colour"),
        _ => return None,
    })
}
