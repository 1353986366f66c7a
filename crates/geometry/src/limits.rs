//! What keeps a small, hostile map from costing gigabytes or minutes. `docs/limits.md` explains each.

use wadscope_wad::Check;

pub(crate) const LIMIT: Check = Check::warning("limit-reached");

pub(crate) const FLOORS_3D_PER_SECTOR: usize = 128;
/// The lines of each sector times its 3D floors, over the whole map.
pub(crate) const FLOOR_3D_SIDES: usize = 1_000_000;
pub(crate) const SURFACES_PER_SIDE: usize = 256;
/// Sectors and lines that the specials of a map reach through their tags, all together.
pub(crate) const SPECIAL_REACH: usize = 8_000_000;
/// A scroller that follows a sector is kept for each picture that it moves, and so counts as this many.
pub(crate) const REACH_OF_DRIVEN_SCROLLER: usize = 16;
/// Copies of a wrapped or repeated texture. They are one polygon, so this only keeps heights finite.
pub(crate) const COPIES: f64 = 65_536.0;
/// Crossings within one sector that are resolved exactly.
pub(crate) const CROSSINGS_PER_SECTOR: usize = 256;
/// Problems listed for one check.
pub(crate) const PROBLEMS_PER_CHECK: usize = 10_000;
/// Steps of any search whose cost could grow with the square of the map.
pub(crate) const SEARCH_STEPS: usize = 30_000_000;
/// Sectors and lines that the specials which are set off in one tic may act on, all together.
pub(crate) const PLAY_STEPS: usize = 1_000_000;
/// Linedef executors that call each other, one inside the next.
pub(crate) const EXECUTOR_DEPTH: usize = 32;
/// Actions that wait, for their delay or for a script.
pub(crate) const WAITING_ACTIONS: usize = 4096;
/// Moves of one polyobject at a time.
pub(crate) const POLYOBJECT_MOVES: usize = 8;
/// Polyobjects whose mirrors and children are looked for, when one is moved.
pub(crate) const POLYOBJECT_FAMILY: usize = 256;
/// Lines that are tried around one switch, key or thing.
pub(crate) const LINES_NEARBY: usize = 256;
/// How far a point light gets.
pub(crate) const LIGHT_RADIUS: f64 = 65_536.0;
/// Polygons that cast shadows around one light.
pub(crate) const OCCLUDERS_PER_LIGHT: usize = 8192;
/// Times that one light's shadows cut one polygon.
pub(crate) const SHADOWS_PER_POLYGON: usize = 16_384;
/// Work for all lights together, in looks at a line. It allows some two million sectors and lines to be lit.
pub(crate) const LIGHT_STEPS: usize = 64_000_000;
/// Kinds of thing in one map. The things of any more are markers.
pub(crate) const THING_KINDS: usize = 8192;
/// Pixels of one map's translated and stencilled sprites. Any more keep their own colours.
pub(crate) const RECOLOURED_PIXELS: u64 = 64 << 20;
/// Things that scripts have spawned and not removed.
pub(crate) const SPAWNED_THINGS: usize = 16_384;
/// Once a map has this many colormaps, scripts colour no more sectors.
pub(crate) const COLORMAPS: usize = 1 << 20;
