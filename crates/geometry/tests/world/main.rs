//! The geometry crate, tested through maps. Expected values are worked out by hand from the formats' rules.

mod appearance;
mod authored;
mod bleeding;
mod changes;
mod checks;
mod compat;
mod edges;
mod edges_as_game;
mod freedoom;
mod movers;
mod ports;
mod rig;
mod sectors;
mod slope_meshes;
mod slope_problems;
mod slopes;
mod srb2_binary;
mod srb2_effects;
mod srb2_light;
mod srb2_things;
mod things;
mod walking;
mod walls;
