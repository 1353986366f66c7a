//! Questions about a world: what a ray meets, what an eye may see, where to look from, and what acts on what.

mod census;
mod crossing;
mod destinations;
mod difference;
mod frustum;
mod light_reach;
mod links;
mod order;
mod pick;
mod portal_view;
mod reach;
mod scripts;
mod sight_line;
mod vantage;
mod viewpoints;
mod visibility;

pub use self::{
    census::{Census, secrets},
    difference::{Difference, Renumbering, differences},
    frustum::Frustum,
    links::{Explanation, Links},
    order::{Piece, back_to_front},
    pick::{Hit, Picker, nearest_face},
    portal_view::{Aperture, ClipPlane, Kept, PortalView},
    reach::Reach,
    sight_line::Leg,
    viewpoints::Viewpoint,
    visibility::{Sight, Visibility},
};
pub(crate) use self::{
    crossing::{first_crossing, solid_height},
    destinations::teleport_destination,
    links::executors_of,
    pick::{cast, polyobject_chunks},
    reach::{Effect, Eyes, Flood, Mechanism, PlacedKey, RegionId, Rules as ReachRules, Spot},
};
