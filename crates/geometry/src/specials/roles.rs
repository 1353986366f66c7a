//! What a line's special means for where a player can go.

use wadscope_wad::Line;

use super::{LineAction, Numbering, Specials, Target, Trigger, boom, zdoom};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LineRole {
    /// A mover that wadscope can follow.
    Moves(LineAction),
    /// A special that is not understood, so it is taken to open what it tags, or the sector behind it.
    Opens {
        is_door: bool,
    },
    Teleports {
        to: Arrival,
        takes_players: bool,
    },
    /// It can bring a player to any map spot or teleport destination.
    MovesThings,
    /// It joins its sectors to some other part of the map.
    Portal,
    Exits,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Arrival {
    /// A destination with this id in a sector with this tag. An id of 0 matches any, and then the tag must match.
    Thing {
        id: i32,
        sector_tag: i32,
    },
    Line {
        id: i32,
    },
}

/// How near to a line a player has to get to set it off.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Activation {
    Crossing,
    /// Within arm's length of its front.
    Use,
    /// Either of those.
    Contact,
    /// A shot may come from anywhere, and so may whatever sets off a line that is not understood.
    Remote,
}

impl Specials {
    pub(crate) fn role(self, line: &Line) -> LineRole {
        match self.numbering {
            _ if line.special == 0 => LineRole::None,
            Numbering::Boom | Numbering::Heretic => match self.as_zdoom(line) {
                Some(translated) => Self::ZDOOM.role(&translated),
                None => self.boom_role(line),
            },
            Numbering::ZDoom => self.zdoom_role(line),
            Numbering::Srb2Binary | Numbering::Srb2Udmf => match self.target(line.special) {
                Target::Sectors { required: false } if self.moves_in_srb2(line.special) => {
                    LineRole::Opens { is_door: false }
                }
                _ => LineRole::None,
            },
        }
    }

    /// Continuous movers and crushers, and the actions of linedef executors that set or move planes.
    fn moves_in_srb2(self, special: i32) -> bool {
        const CONTINUOUS: [std::ops::RangeInclusive<i32>; 2] = [50..=62, 66..=68];
        const EXECUTED: [std::ops::RangeInclusive<i32>; 3] = [400..=401, 403..=407, 428..=431];
        CONTINUOUS.iter().chain(&EXECUTED).any(|specials| specials.contains(&special))
    }

    fn boom_role(self, line: &Line) -> LineRole {
        let special = line.special;
        let to_thing = Arrival::Thing { id: 0, sector_tag: self.tag(line) };
        if !self.is_booms(special) {
            return match special {
                boom::heretic::SCROLL_WALL_RIGHT => LineRole::None,
                boom::heretic::SECRET_EXIT => LineRole::Exits,
                _ => LineRole::Opens { is_door: false },
            };
        }
        match self.action(special) {
            Some(action) => LineRole::Moves(action),
            None if boom::EXITS.contains(&special) => LineRole::Exits,
            None if boom::TELEPORTS.contains(&special) => LineRole::Teleports { to: to_thing, takes_players: true },
            None if boom::MONSTER_TELEPORTS.contains(&special) => {
                LineRole::Teleports { to: to_thing, takes_players: false }
            }
            None if boom::LINE_TELEPORTS.contains(&special) => {
                LineRole::Teleports { to: Arrival::Line { id: self.tag(line) }, takes_players: true }
            }
            None if self.row(special).is_none() => LineRole::Opens { is_door: false },
            None => LineRole::None,
        }
    }

    fn zdoom_role(self, line: &Line) -> LineRole {
        let teleport = |to| LineRole::Teleports { to, takes_players: true };
        match (line.special, line.args) {
            (zdoom::TELEPORT | zdoom::TELEPORT_NO_STOP | zdoom::TELEPORT_ZOMBIE_CHANGER, [id, sector_tag, ..])
            | (zdoom::TELEPORT_NO_FOG, [id, _, sector_tag, ..]) => teleport(Arrival::Thing { id, sector_tag }),
            (zdoom::TELEPORT_LINE, [_, 0, ..]) => LineRole::None,
            (zdoom::TELEPORT_LINE, [_, id, ..]) => teleport(Arrival::Line { id }),
            (special, _) if zdoom::EXITS.contains(&special) => LineRole::Exits,
            (special, _) if zdoom::MOVERS_OF_THINGS.contains(&special) => LineRole::MovesThings,
            (special, _) if zdoom::PORTALS.contains(&special) => LineRole::Portal,
            (special, _) => match self.row(special) {
                Some(("door", _)) => LineRole::Opens { is_door: true },
                Some(("mover", _)) | None => LineRole::Opens { is_door: false },
                Some(_) => LineRole::None,
            },
        }
    }

    /// Whether a special acts only when something sets it off, rather than as the map loads.
    pub(crate) fn waits_to_be_set_off(self, line: &Line) -> bool {
        self.numbering != Numbering::ZDoom || self.role(line) != LineRole::None
    }

    pub(crate) fn moves_back_sector_without_tag(self, special: i32) -> bool {
        matches!(self.row(special), Some(("mover", _)))
    }

    pub(crate) fn activation(self, special: i32) -> Activation {
        let trigger = match self.numbering {
            Numbering::Boom | Numbering::Heretic => {
                let listed = || match self.translated(special) {
                    Some(translated) => Trigger::of_name(translated.trigger?),
                    None => Trigger::of_name(self.row(special)?.1),
                };
                self.action(special).map(|action| action.trigger).or_else(listed)
            }
            Numbering::ZDoom => return Activation::Contact,
            Numbering::Srb2Binary | Numbering::Srb2Udmf => None,
        };
        match trigger {
            Some(Trigger::Walk) => Activation::Crossing,
            Some(Trigger::Switch | Trigger::Manual) => Activation::Use,
            Some(Trigger::Gunshot) | None => Activation::Remote,
        }
    }
}
