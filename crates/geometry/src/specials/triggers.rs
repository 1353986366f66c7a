//! What sets a line's special off.

use wadscope_wad::{Face, Line, Thing};

use super::{Numbering, Specials, TagSource, boom_actions, srb2, zdoom_actions};

/// Something that a player, or a shot, does to a line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Touch {
    Cross,
    Use,
    Bump,
    Shot,
    ShotAcross,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Triggers {
    pub(crate) at_start: bool,
    pub(crate) crossing: bool,
    pub(crate) use_of_front: bool,
    pub(crate) use_of_back: bool,
    pub(crate) bump: bool,
    pub(crate) shot: bool,
    pub(crate) shot_across: bool,
    /// Nothing here sets these off, but the game does.
    pub(crate) monsters: bool,
    pub(crate) front_only: bool,
    /// A press reaches the lines behind it too.
    pub(crate) passes_use: bool,
    pub(crate) repeats: bool,
}

/// The bit of a Doom-format line that lets a press through.
const BOOM_PASS_USE_BIT: u32 = 9;
const HEXEN_REPEAT_BIT: u32 = 9;
/// The lowest of three.
const HEXEN_ACTIVATION_BIT: u32 = 10;
const HEXEN_MONSTERS_BIT: u32 = 13;

impl Triggers {
    pub(crate) fn answers(self, touch: Touch, face: Face) -> bool {
        let is_wanted = match touch {
            Touch::Cross => self.crossing,
            Touch::Use if face == Face::Front => self.use_of_front,
            Touch::Use => self.use_of_back,
            Touch::Bump => self.bump,
            Touch::Shot => self.shot,
            Touch::ShotAcross => self.shot_across,
        };
        is_wanted && (face == Face::Front || !self.front_only)
    }

    pub(crate) fn is_used(self) -> bool {
        self.use_of_front || self.use_of_back
    }

    /// From a name that starts as editors abbreviate a trigger, such as "WR lift". D is a door that is pushed.
    pub(super) fn of_abbreviation(name: &str) -> Option<Self> {
        let &[letter, times @ (b'1' | b'R'), ..] = name.as_bytes() else { return None };
        let once_or_more = Self { repeats: times == b'R', ..Self::default() };
        match letter {
            b'W' if name.ends_with("(monsters only)") => Some(Self { monsters: true, ..once_or_more }),
            b'W' => Some(Self { crossing: true, ..once_or_more }),
            b'S' | b'D' => Some(Self { use_of_front: true, ..once_or_more }),
            b'G' => Some(Self { shot: true, shot_across: true, ..once_or_more }),
            _ => None,
        }
    }

    fn of_hexen_bits(line: &Line) -> Self {
        let base =
            Self { repeats: line.bit(HEXEN_REPEAT_BIT), monsters: line.bit(HEXEN_MONSTERS_BIT), ..Self::default() };
        let shot = Self { shot: true, shot_across: true, ..base };
        let activations = [
            Self { crossing: true, ..base },
            Self { use_of_front: true, ..base },
            Self { monsters: true, ..base },
            shot,
            Self { bump: true, ..base },
            Self { shot_across: true, ..base },
            Self { use_of_front: true, passes_use: true, ..base },
            shot,
        ];
        activations[usize::from(line.flags.bits() >> HEXEN_ACTIVATION_BIT) % activations.len()]
    }

    fn of_udmf_flags(line: &Line) -> Self {
        let flag = |key| line.fields.flag(key);
        Self {
            at_start: false,
            crossing: flag("playercross") || flag("anycross"),
            use_of_front: flag("playeruse") || flag("passuse"),
            use_of_back: flag("playeruseback"),
            bump: flag("playerpush"),
            shot: flag("impact") || flag("damagespecial") || flag("deathspecial"),
            shot_across: flag("missilecross"),
            monsters: ["monstercross", "monsteruse", "monsterpush", "monsteractivate"].into_iter().any(flag),
            front_only: flag("firstsideonly"),
            passes_use: flag("passuse"),
            repeats: flag("repeatspecial"),
        }
    }
}

impl Specials {
    pub(crate) fn triggers(self, line: &Line) -> Triggers {
        match self.numbering {
            _ if line.special == 0 => Triggers::default(),
            Numbering::Boom | Numbering::Heretic => Triggers {
                passes_use: line.bit(BOOM_PASS_USE_BIT) || line.fields.flag("passuse"),
                ..boom_actions::triggers(self, line.special).unwrap_or_default()
            },
            Numbering::ZDoom if zdoom_actions::acts_at_start(line.special, line.args) => {
                Triggers { at_start: true, ..Triggers::default() }
            }
            Numbering::ZDoom if self.tag_source == TagSource::FirstByteArgument => Triggers::of_hexen_bits(line),
            Numbering::ZDoom => Triggers::of_udmf_flags(line),
            Numbering::Srb2Binary | Numbering::Srb2Udmf => {
                Triggers { at_start: srb2::actions::acts_at_start(line.special), ..Triggers::default() }
            }
        }
    }
}

/// What a player does in a sector, to set off one of ZDoom's sector actions that stands in it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum SectorEvent {
    Entered,
    Left,
    FloorHit,
    Used,
}

const SECTOR_ACTIONS: [(i32, SectorEvent); 4] =
    [(9998, SectorEvent::Entered), (9997, SectorEvent::Left), (9999, SectorEvent::FloorHit), (9995, SectorEvent::Used)];

impl Specials {
    /// What a thing waits for if it is a sector action, and whether it acts more than once.
    pub(crate) fn sector_action(self, thing: &Thing) -> Option<(SectorEvent, bool)> {
        let (_, event) = SECTOR_ACTIONS.into_iter().find(|(kind, _)| *kind == thing.kind)?;
        (self.numbering == Numbering::ZDoom && thing.special != 0).then(|| (event, !thing.fields.flag("standing")))
    }
}
