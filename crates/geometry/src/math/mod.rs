//! Geometry that knows nothing of any map.

mod box_tree;
mod height_line;
mod oriented_tree;
mod per_plane;
mod plane;
pub(crate) mod polygon;
mod ray;
mod rect;

pub(crate) use self::{box_tree::BoxTree, height_line::HeightLine, oriented_tree::OrientedTree, per_plane::PerPlane};
pub use self::{plane::Plane, ray::Ray, rect::Rect};
