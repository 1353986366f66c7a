//! What ACS scripts may use. `docs/play.md` states the same figures.

/// Instructions that a script may run without waiting. ZDoom allows as many.
pub(super) const TURN_STEPS: usize = 2_000_000;
/// What each tic adds to the reserve from which all scripts draw.
pub(super) const TIC_STEPS: usize = 500_000;
pub(super) const RESERVE_STEPS: usize = 8_000_000;

/// Scripts that are running or waiting.
pub(super) const THREADS: usize = 2048;
/// Scripts that wait for one another's results.
pub(super) const NESTED_SCRIPTS: usize = 32;
pub(super) const NESTED_CALLS: usize = 1000;
pub(super) const STACK_VALUES: usize = 4096;
/// The variables and array elements of all running scripts and their functions.
pub(super) const LOCAL_CELLS: usize = 4 << 20;
/// The elements of all world and global arrays that are not 0.
pub(super) const SHARED_ELEMENTS: usize = 1 << 20;

/// Of one string that a script builds.
pub(super) const STRING_BYTES: usize = 64 << 10;
/// Strings that are being built inside one another.
pub(super) const NESTED_STRINGS: usize = 16;
/// Of all the strings that scripts have built and still hold.
pub(super) const POOL_BYTES: usize = 16 << 20;
