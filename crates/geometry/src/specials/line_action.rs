//! What a special does when it is set off, in terms that every game's numbers are lowered into.

use wadscope_wad::{Face, Line, Map, PlaneKind};

use super::{
    Destination, FlatSource, LightAction, Numbering, PlaneAction, PolyobjectAction, Specials, Teleport, boom_actions,
    mover_rows::MoverRow, srb2, zdoom_actions,
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum LineAction {
    /// Each action has a plane of its own.
    Move(Sectors, Vec<PlaneAction>),
    Stop(Sectors, &'static [PlaneKind], Stop),
    Link(Sectors, Link),
    CopyFlats(Sectors, &'static [PlaneKind], FlatSource),
    /// From this line to the others with a tag.
    CopyTextures(i32, TextureCopy),
    Light(Sectors, LightAction),
    /// The colormap is that of a sector with `source_tag`, or with 0 the line's own.
    Colormap {
        sectors: Sectors,
        source_tag: i32,
        tics: u32,
    },
    /// By its number.
    Polyobject(i32, PolyobjectAction),
    Floor3d {
        holders: Sectors,
        control_tag: i32,
        action: Floor3dAction,
    },
    /// The 3D floors whose lines or control sectors have a tag are shown and hidden in turn, for these tics.
    BlinkFloors3d {
        line_tag: i32,
        control_tag: i32,
        shown: u32,
        hidden: u32,
        delay: u32,
    },
    Teleport(Teleport),
    /// SRB2's trigger, which runs the executors in its front sector.
    Execute(Firing),
    /// The triggers of one tag from this range.
    CallTriggers([i32; 2]),
    CallHook,
    Exit,
}

/// Which sectors a special acts on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Sectors {
    Tagged(i32),
    Untagged,
    All,
    Front,
    Behind,
}

impl Sectors {
    pub(crate) fn tagged_or_untagged(tag: i32) -> Self {
        if tag == 0 { Self::Untagged } else { Self::Tagged(tag) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Stop {
    /// A lift or a crusher that cycles goes on when it is started again.
    Pause,
    ForGood,
}

/// Sectors that move whenever one plane of a control sector does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Link {
    pub(crate) control: Sectors,
    pub(crate) plane: PlaneKind,
    /// How far their floors and their ceilings go for each unit of its move.
    pub(crate) factors: [f64; 2],
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct TextureCopy {
    pub(crate) faces: &'static [Face],
    /// An empty slot stays empty.
    pub(crate) only_present: bool,
    /// Back sides copy from the line's back, rather than from its front.
    pub(crate) back_from_back: bool,
}

/// How long a fade takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Duration {
    Tics(u32),
    /// The change each tic.
    Speed(f64),
}

impl Duration {
    pub(crate) fn tics(self, change: f64) -> u32 {
        match self {
            Self::Tics(tics) => tics,
            Self::Speed(speed) if speed > 0.0 => (change.abs() / speed).ceil() as u32,
            Self::Speed(_) => 0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Floor3dAction {
    Show(bool),
    /// One that `vanishes` is gone while its alpha is 0.
    Fade {
        alpha: f64,
        is_relative: bool,
        duration: Duration,
        vanishes: bool,
    },
}

/// When one of SRB2's triggers runs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Firing {
    AtStart,
    /// On every tic that it is called.
    Continuous,
    Once,
    OnEntry,
    OnEntryAndExit,
    AfterCalls {
        calls: u32,
        repeats: bool,
    },
    /// It asks for rings, a character or something else that only a game has.
    OnCondition,
}

impl LineAction {
    pub(super) fn moving(sectors: Sectors, action: PlaneAction) -> Self {
        Self::Move(sectors, vec![action])
    }

    pub(super) fn of_row(sectors: Sectors, row: &MoverRow) -> Option<Self> {
        if !row.is_stop() {
            return row.action().map(|action| Self::moving(sectors, action));
        }
        let planes = if row.plane() == PlaneKind::Floor { &[PlaneKind::Floor] } else { &[PlaneKind::Ceiling] };
        Some(Self::Stop(sectors, planes, Stop::Pause))
    }

    /// One of Hexen's and ZDoom's specials, as a thing or a script runs it.
    pub(crate) fn of_zdoom(special: i32, args: [i32; 5]) -> Option<Self> {
        zdoom_actions::decode(special, args)
    }

    /// The sectors that it is aimed at.
    pub(crate) fn sectors(&self) -> Option<Sectors> {
        match *self {
            Self::Move(sectors, _)
            | Self::Stop(sectors, ..)
            | Self::Link(sectors, _)
            | Self::CopyFlats(sectors, ..)
            | Self::Light(sectors, _)
            | Self::Colormap { sectors, .. }
            | Self::Floor3d { holders: sectors, .. } => Some(sectors),
            _ => None,
        }
    }

    pub(crate) fn only_acts_on_sectors(&self) -> bool {
        self.sectors().is_some() && self.plane_actions().iter().all(|action| action.then_executes == 0)
    }

    pub(crate) fn plane_actions(&self) -> &[PlaneAction] {
        if let Self::Move(_, actions) = self { actions } else { &[] }
    }

    /// It moves other sectors than those that it is aimed at.
    pub(crate) fn spreads(&self) -> bool {
        let spreads = |action: &PlaneAction| matches!(action.destination, Destination::Stairs(_) | Destination::Donut);
        self.plane_actions().iter().any(spreads)
    }

    /// Two lines with this action may still move planes differently.
    pub(crate) fn depends_on_its_line(&self) -> bool {
        matches!(self.sectors(), Some(Sectors::Front | Sectors::Behind))
            || self.plane_actions().iter().any(PlaneAction::depends_on_its_line)
    }
}

impl Specials {
    /// What a line's special does, if it is one that wadscope carries out.
    pub(crate) fn action(self, map: &Map, line: &Line) -> Option<LineAction> {
        if line.special == 0 {
            return None;
        }
        if let Some(line) = self.as_zdoom(line) {
            return LineAction::of_zdoom(line.special, line.args);
        }
        match self.numbering {
            Numbering::Srb2Binary | Numbering::Srb2Udmf => srb2::actions::decode(self, map, line),
            _ => boom_actions::decode(self, line),
        }
    }
}
