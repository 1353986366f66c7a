//! From a map to planes to surfaces, and everything that reads them: problems, picking, visibility and motion.
//!
//! There are no files and no GPU here. A [`World`] holds the one set of [`Surface`]s that is drawn, picked, inspected
//! and exported.
//!
//! ```no_run
//! use std::sync::Arc;
//! use wadscope_geometry::World;
//! use wadscope_wad::{Archive, PlaneKind, Stack, Textures};
//!
//! let stack = Stack::new(Archive::open("freedoom2.wad".as_ref())?);
//! let map = stack.read_map(&stack.choose_map(None)?, None)?;
//! let textures = Arc::new(Textures::new(&stack, map.game));
//! let world = World::new(map, textures, Default::default());
//!
//! let spot = glam::DVec2::new(-192.0, -160.0);
//! if let Some(sector) = world.sector_at(spot) {
//!     println!("the floor is at {}", world.plane(sector, PlaneKind::Floor).height_at(spot));
//! }
//! # Ok::<(), wadscope_wad::Error>(())
//! ```

mod bounds;
mod build;
mod checks;
mod dialect;
mod layout;
mod limits;
mod motion;
mod order;
mod pick;
mod plane;
mod polygon;
mod scenery;
mod slope;
mod surface;
mod tables;
mod things;
mod viewpoints;
mod visibility;
mod world;

pub use bounds::Rect;
pub use checks::edges::{edge_differs_in_game, edge_unseen};
pub use dialect::{Links, pictures_used, risen3d::Definition};
pub use motion::{Bolt, Controls, Light, Simulation, TICS_PER_SECOND, Walker};
pub use order::{Piece, back_to_front};
pub use pick::{Hit, Ray};
pub use plane::Plane;
pub use scenery::Sky;
pub use slope::{Slope, SlopeSource};
pub use surface::{Blend, Finish, Glow, LightLevel, Lighting, Origin, Paint, Part, Rule, Surface};
pub use tables::{line_flag_names, line_special_name, sector_type_name};
pub use things::{Figure, Look, Mode, ThingFilter};
pub use viewpoints::Viewpoint;
pub use visibility::{Frustum, Sight, Visibility};
pub use world::{Chunk, Context, World};
