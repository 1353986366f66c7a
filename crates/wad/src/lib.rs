//! Bytes to data: archives, pictures, texture tables and the map tables of Doom-engine games.
//!
//! Only an unreadable container is an [`Error`]. Every lesser flaw is a [`Problem`], and reading goes on.
//!
//! ```no_run
//! use wadscope_wad::{Archive, Stack};
//!
//! let stack = Stack::new(Archive::open("freedoom2.wad".as_ref())?);
//! let map = stack.read_map(&stack.choose_map(Some("map01"))?, None)?;
//! println!("{} has {} lines", map.name, map.lines.len());
//! # Ok::<(), wadscope_wad::Error>(())
//! ```

pub mod acs;
mod actors;
mod archive;
mod base;
mod bytes;
mod compat;
mod error;
mod game;
pub mod limits;
mod map;
mod models;
mod name;
mod picture;
mod port;
mod problem;
mod save;
mod stack;
mod text;
mod textures;
mod units;

pub use actors::{ActorDef, ActorFlags, ActorFrame, ActorStyle, Actors, Animation, CustomThing, Place, ThingCategory};
pub use archive::{Archive, write_wad};
pub use base::{BaseGames, base_folders, find_base};
pub use compat::*;
pub use error::Error;
pub use game::{Dialect, Game, Reasons};
pub use map::{
    Assignment, Edge, EdgeSlot, Element, Face, Facing, FieldChange, Fields, Format, Journal, Line, LineFlags, LineId,
    Map, PlaneKind, Record, RenderStyle, Sector, SectorId, Side, SideId, Slot, Table, Thing, ThingId, Value, Vertex,
    VertexId,
};
pub use models::{Mesh, MeshVertex, ModelBudget, ThingModel};
pub use name::Name;
pub use picture::{Picture, Tint, Translation};
pub use port::Port;
pub use problem::{Check, Problem, Severity};
pub use stack::{MapEntry, ScriptFile, Stack};
pub use text::{
    CubeSky, GlDefs, GlowDef, LightDef, LightFlags, LightKind, SkyDefinition, SkyDefinitions, SkyInfo, SkyLayer,
    parse_colour,
};
pub use text::{LevelInfo, ProjectDefinitions, SocBlock};
pub use textures::{SpriteView, Texture, TextureId, Textures, Usage};
