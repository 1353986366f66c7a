//! From a map to planes to surfaces, and everything that reads them: problems, picking, visibility and motion.
//!
//! There are no files and no GPU here. A [`World`] holds the one set of [`Surface`]s that is drawn, picked, inspected
//! and exported. The modules are layers: each uses only those that `docs/architecture.md` lists before it.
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
//! if let Some(sector) = world.layout().sector_at(spot) {
//!     println!("the floor is at {}", world.model().plane(sector, PlaneKind::Floor).height_at(spot));
//! }
//! # Ok::<(), wadscope_wad::Error>(())
//! ```

mod build;
mod checks;
mod compat;
mod convert;
mod dialect;
mod layout;
mod light;
mod limits;
mod math;
mod model;
mod query;
mod sim;
mod specials;
mod world;

pub use build::MiddleFlags;
pub use checks::{edge_differs_in_game, edge_unseen, misaligned_textures, problem_codes, problems};
pub use compat::*;
pub use convert::Conversion;
pub use dialect::{line_flag_names, line_special_name, pictures_used, sector_type_name};
pub use layout::Layout;
pub use light::{Lightmap, Lightmaps};
pub use math::{Plane, Ray, Rect};
pub use model::{
    Banding, Blend, Change, Changes, Cone, Falloff, Finish, Floor3dPlacement, GameRenderer, GameRules, Glow, Gradient,
    Light, LightCurve, LightLevel, Lighting, MaterialColour, Model, Origin, Paint, Part, PlaneGlow, PointLight,
    PortalId, PortalKind, Rule, Sky, SkyShape, Slope, SlopeSource, Surface, SurfaceColours,
};
pub use query::{
    Aperture, Census, ClipPlane, Difference, Explanation, Frustum, Hit, Kept, Leg, Links, Picker, Piece, PortalView,
    Reach, Renumbering, Sight, Viewpoint, Visibility, back_to_front, differences, nearest_face, secrets,
};
pub use sim::{AcsEngine, Activator, Bolt, CameraFeed, Controls, Simulation, Triggered, Walker};
pub use specials::{risen3d::Definition, units::TICS_PER_SECOND};
pub use world::{
    Appearance, AuthoredMap, Billboard, Chunk, Context, Edit, EndlessFlat, Floor3dSpecial, Look, Mode, ModelId,
    Overhang, PolyobjectSpecial, Recolouring, Structures, ThingFilter, Things, World,
};
