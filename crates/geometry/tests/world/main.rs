//! The geometry crate, tested through maps. Expected values are worked out by hand from the formats' rules.

mod appearance;
mod authored;
mod changes;
mod checks;
mod compat;
mod edges;
mod freedoom;
mod movers;
mod ports;
mod rig;
mod sectors;
mod slope_meshes;
mod slope_problems;
mod slopes;
mod srb2_binary;
mod things;
mod walking;
mod walls;
