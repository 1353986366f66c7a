//! Files read through the public API. Each is built here from its format's specification.

mod actors;
mod animations;
mod archives;
mod binary_maps;
mod build;
mod damage;
mod definitions;
mod freedoom;
mod games;
mod gldefs;
mod level_info;
mod limits;
mod models;
mod open;
mod packing;
mod pictures;
mod project;
mod properties;
mod recolouring;
mod saving;
mod textures;
mod titles;
mod udmf;
