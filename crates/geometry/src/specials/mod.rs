//! What the numbers in a map mean. Each game's are named here, and nowhere else.

pub(crate) mod acs;
mod blocking;
pub(crate) mod boom;
mod boom_actions;
mod for_zdoom;
mod generalised;
mod light_action;
mod light_effects;
mod line_action;
mod locks;
mod mover_rows;
mod numbering;
mod plane_action;
mod plane_moves;
mod polyobject_action;
pub(crate) mod portals;
pub(crate) mod risen3d;
mod roles;
pub(crate) mod srb2;
mod tables;
mod tags;
mod teleport;
pub(crate) mod things;
mod translation;
mod triggers;
pub(crate) mod units;
mod wording;
pub(crate) mod zdoom;
mod zdoom_actions;

pub(crate) use self::{
    for_zdoom::ZDoomSpecial,
    light_action::{LightAction, LightCycle, LightGoal},
    light_effects::LightEffect,
    line_action::{Duration, Firing, Floor3dAction, LineAction, Link, Sectors, Stop, TextureCopy},
    locks::{Keys, Lock},
    numbering::{Numbering, Specials, TagSource, Target},
    plane_action::{Afterwards, Destination, FlatSource, Pace, PlaneAction, StairPath, Stairs},
    plane_moves::{MovePlanner, PlaneMove},
    polyobject_action::{PolyobjectAction, PolyobjectMove, Route, RouteEnd, Way},
    roles::{Activation, LineRole},
    tags::Tags,
    teleport::{Arrival, Heading, Teleport},
    translation::Translation,
    triggers::{SectorEvent, Touch, Triggers},
};
