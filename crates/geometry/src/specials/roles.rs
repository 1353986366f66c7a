//! What a line's special means for where a player can go.

use wadscope_wad::{Line, Map};

use super::{Arrival, LineAction, Numbering, Sectors, Specials, Triggers, boom, zdoom};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum LineRole {
    /// A mover that wadscope can follow.
    Moves(LineAction),
    /// A special that is not understood, so it is taken to open what it tags, or the sector behind it.
    Opens,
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
    pub(crate) fn role(self, map: &Map, line: &Line) -> LineRole {
        let as_zdoom = self.as_zdoom(line).map(|line| line.special);
        match (self.action(map, line), as_zdoom) {
            _ if line.special == 0 => LineRole::None,
            (Some(action @ (LineAction::Move(..) | LineAction::Stop(..) | LineAction::Link(..))), _) => {
                LineRole::Moves(action)
            }
            // SRB2's teleport destinations are all taken as reached.
            _ if self.is_srb2() => LineRole::None,
            (Some(LineAction::Teleport(teleport)), _) => LineRole::Teleports {
                to: teleport.to,
                takes_players: as_zdoom.is_some() || !boom::MONSTER_TELEPORTS.contains(&line.special),
            },
            (Some(LineAction::Exit), _) => LineRole::Exits,
            (Some(_), _) => LineRole::None,
            (None, Some(special)) if zdoom::MOVERS_OF_THINGS.contains(&special) => LineRole::MovesThings,
            (None, Some(special)) if zdoom::PORTALS.contains(&special) => LineRole::Portal,
            (None, _) if self.numbering == Numbering::Heretic && line.special == boom::heretic::SCROLL_WALL_RIGHT => {
                LineRole::None
            }
            (None, _) => match self.row(line.special) {
                Some(("door" | "mover", _)) | None => LineRole::Opens,
                Some(_) => LineRole::None,
            },
        }
    }

    /// Whether a special acts only when something sets it off, rather than as the map loads.
    pub(crate) fn waits_to_be_set_off(self, map: &Map, line: &Line) -> bool {
        self.numbering != Numbering::ZDoom || self.role(map, line) != LineRole::None
    }

    pub(crate) fn moves_back_sector_without_tag(self, special: i32) -> bool {
        matches!(self.row(special), Some(("mover", _)))
    }

    /// Whether it is a door that acts on the sector behind its line.
    pub(crate) fn is_pushed_door(self, map: &Map, line: &Line) -> bool {
        matches!(self.action(map, line), Some(LineAction::Move(Sectors::Behind, _)))
            && !self.moves_back_sector_without_tag(line.special)
    }

    pub(crate) fn activation(self, line: &Line) -> Activation {
        let triggers = self.triggers(line);
        let Triggers { crossing, use_of_front, use_of_back, bump, monsters, .. } = triggers;
        let is_zdoom = self.numbering == Numbering::ZDoom;
        match (crossing || monsters, use_of_front) {
            _ if triggers.at_start || triggers.shot || triggers.shot_across => Activation::Remote,
            _ if use_of_back || bump || (is_zdoom && monsters) => Activation::Contact,
            (true, true) => Activation::Contact,
            (true, false) => Activation::Crossing,
            (false, true) => Activation::Use,
            // A script may give such a line its activation.
            (false, false) if is_zdoom => Activation::Contact,
            (false, false) => Activation::Remote,
        }
    }
}
