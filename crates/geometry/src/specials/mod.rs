//! What the numbers in a map mean. Each game's are named here, and nowhere else.

pub(crate) mod boom;
mod generalised;
mod light_effects;
mod line_action;
mod locks;
mod numbering;
mod plane_moves;
pub(crate) mod risen3d;
mod roles;
pub(crate) mod srb2;
mod tables;
mod tags;
pub(crate) mod things;
mod translation;
pub(crate) mod zdoom;

pub(crate) use self::{
    light_effects::LightEffect,
    line_action::{Afterwards, Destination, LineAction, Trigger},
    locks::{Keys, Lock},
    numbering::{Numbering, Specials, TagSource, Target},
    plane_moves::{MovePlanner, PlaneMove},
    roles::{Activation, Arrival, LineRole},
    tags::Tags,
    translation::Translation,
};
