//! How a special moves a floor or a ceiling, in terms that every game's numbers are lowered into.

use wadscope_wad::{Face, PlaneKind};

/// Where a plane goes. Heights are those of the neighbouring sectors, unless they are the sector's own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    Lowest(PlaneKind),
    Highest(PlaneKind),
    /// The highest floor, with the offset only if that is not where the floor already is.
    HighestOtherFloor,
    Next(PlaneKind),
    Own(PlaneKind),
    Here,
    /// The offset is the height itself.
    Absolute,
    ShortestTexture,
    /// A plane of the sector on one face of the activating line.
    OfLine(Face, PlaneKind),
    /// The offset is the height of a step.
    Stairs(Stairs),
    Donut,
    /// Between the lowest and the highest floor.
    Perpetual,
    Toggle,
    /// Floor and ceiling meet, `offset` over the floor, or half way if that is 0.
    ClosePillar,
    /// The floor sinks by `offset` and the ceiling rises by this. 0 is as far as the furthest neighbour's.
    OpenPillar {
        ceiling_rise: f64,
    },
    /// Between the heights of the line's front and back sectors.
    BetweenLineSectors,
    /// To the next floor, and from there to the next one the other way.
    BetweenNextFloors,
    /// Down to `offset` over the floor, and up to the highest ceiling.
    BetweenFloorAndHighestCeiling,
    /// Between the lowest and the highest ceiling.
    BetweenCeilings,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Stairs {
    pub(crate) path: StairPath,
    /// The steps all arrive at the same moment.
    pub(crate) in_step: bool,
    /// Tics of rest after each step's height.
    pub(crate) pause: u32,
    /// The tic at which they start back; 0 for never.
    pub(crate) reset: u32,
}

/// Which neighbour is the next step.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum StairPath {
    /// It lies behind a line that faces this step, and has its flat.
    #[default]
    SameFlat,
    AnyFlat,
    /// Hexen's two sector types for stairs take turns.
    ByType,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Afterwards {
    Stay,
    Return,
    Cycle,
}

/// How a plane gets to its destination.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Pace {
    Steady,
    /// SRB2's: it has arrived only when a step would take it further than its destination.
    Overshooting,
    /// Likewise, and slower near both ends of its way.
    Eased,
    /// Slower near both ends of each trip, and never faster than its speed.
    EasedPlatform,
    /// It jumps back to its start whenever it arrives.
    Looping,
    /// It goes out while a player stands on its 3D floor, and back otherwise.
    Weighted,
    /// A sine wave with the distance as its amplitude and the speed in turns a tic. 0 tics is for ever.
    Waggle {
        start_turns: f64,
        tics: u32,
    },
}

/// The sector whose flat a plane takes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum FlatSource {
    /// The front sector of the activating line.
    Line,
    /// A neighbour that is at the destination's height.
    Neighbour,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct PlaneAction {
    pub(crate) plane: PlaneKind,
    /// The other plane keeps its distance.
    pub(crate) is_elevator: bool,
    /// 1 is up, -1 down, and 0 whichever way the destination lies.
    pub(crate) direction: f64,
    pub(crate) destination: Destination,
    pub(crate) offset: f64,
    /// Map units a tic; infinite for at once.
    pub(crate) speed: f64,
    /// If it differs on the way back, or for the ring of a donut.
    pub(crate) return_speed: Option<f64>,
    pub(crate) pace: Pace,
    pub(crate) afterwards: Afterwards,
    /// Tics before it sets off.
    pub(crate) delay: u32,
    /// Tics at each end of its way.
    pub(crate) wait: u32,
    pub(crate) new_flat: Option<FlatSource>,
    /// The flat changes as it sets off, rather than as it arrives.
    pub(crate) changes_flat_first: bool,
    /// The tag of the executors that run when it arrives; 0 for none.
    pub(crate) then_executes: i32,
}

impl PlaneAction {
    /// One steady move, whichever way the destination lies.
    pub(super) const fn new(plane: PlaneKind, destination: Destination, speed: f64) -> Self {
        Self {
            plane,
            is_elevator: false,
            direction: 0.0,
            destination,
            offset: 0.0,
            speed,
            return_speed: None,
            pace: Pace::Steady,
            afterwards: Afterwards::Stay,
            delay: 0,
            wait: 0,
            new_flat: None,
            changes_flat_first: false,
            then_executes: 0,
        }
    }

    /// The ceiling rises to the highest one around it, and the floor sinks to the lowest.
    pub(super) fn parting(ceiling_speed: f64, floor_speed: f64) -> Vec<Self> {
        let ceiling = Self::new(PlaneKind::Ceiling, Destination::Highest(PlaneKind::Ceiling), ceiling_speed);
        let floor = Self::new(PlaneKind::Floor, Destination::Lowest(PlaneKind::Floor), floor_speed);
        vec![Self { direction: 1.0, ..ceiling }, floor]
    }

    pub(crate) fn moves(&self, kind: PlaneKind) -> bool {
        kind == self.plane || self.is_elevator
    }

    pub(crate) fn stops_at_opposite(&self) -> bool {
        !self.is_elevator && !matches!(self.pace, Pace::Waggle { .. })
    }

    /// It goes on until it is stopped.
    pub(crate) fn is_endless(&self) -> bool {
        self.afterwards == Afterwards::Cycle || matches!(self.pace, Pace::Waggle { tics: 0, .. })
    }

    pub(super) fn is_lift(&self) -> bool {
        self.plane == PlaneKind::Floor && self.afterwards != Afterwards::Stay
    }

    /// It opens, waits and shuts.
    pub(crate) fn is_closing_door(&self) -> bool {
        self.plane == PlaneKind::Ceiling && self.afterwards == Afterwards::Return && self.direction > 0.0
    }

    /// A second go takes the plane further.
    pub(crate) fn is_relative(&self) -> bool {
        use Destination::{Here, Next, ShortestTexture, Stairs};
        self.stops_for_good() && matches!(self.destination, Here | Next(_) | ShortestTexture | Stairs(_))
    }

    /// It ends somewhere else than where it started.
    pub(crate) fn stops_for_good(&self) -> bool {
        let comes_back = matches!(self.pace, Pace::Waggle { .. })
            || matches!(self.destination, Destination::Stairs(stairs) if stairs.reset != 0);
        self.afterwards == Afterwards::Stay && !comes_back
    }

    pub(super) fn depends_on_its_line(&self) -> bool {
        matches!(self.destination, Destination::OfLine(..) | Destination::BetweenLineSectors)
    }
}
