//! Questions about a world: what a ray meets, what an eye may see, where to look from, and what acts on what.

mod destinations;
mod difference;
mod frustum;
mod light_reach;
mod links;
mod order;
mod pick;
mod reach;
mod vantage;
mod viewpoints;
mod visibility;

pub(crate) use self::{
    destinations::teleport_destination,
    links::executors_of,
    pick::{cast, polyobject_chunks},
    reach::{Effect, Eyes, Flood, Mechanism, PlacedKey, RegionId, Rules as ReachRules, Spot},
};
pub use self::{
    difference::{Difference, Renumbering, differences},
    frustum::Frustum,
    links::{Explanation, Links},
    order::{Piece, back_to_front},
    pick::{Hit, Picker, nearest_face},
    reach::Reach,
    viewpoints::Viewpoint,
    visibility::{Sight, Visibility},
};
