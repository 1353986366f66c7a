//! What a script may use. `docs/lua.md` states the same figures.

use std::time::Duration;

pub(crate) const SOURCE_BYTES: usize = 8 << 20;
/// Blocks and brackets inside one another.
pub(crate) const NESTING: usize = 100;
/// Operators in a row that each nest the translation one level deeper.
pub(crate) const NESTED_OPERATORS: usize = 150;
/// `break` and `continue` in a loop and those inside it. Lua's compiler takes quadratic time over them.
pub(crate) const LOOP_JUMPS: usize = 5000;

/// Lua instructions and pattern steps, in one run of a file, hook or console line.
pub(crate) const STEPS: u64 = 30_000_000;
/// For the same run. It catches loops whose steps are few but slow, such as copying long strings.
pub(crate) const RUN_TIME: Duration = Duration::from_secs(1);
/// For all the runs of one event, so that many slow hooks cannot add up to a hang.
pub(crate) const EVENT_TIME: Duration = Duration::from_secs(5);

pub(crate) const MEMORY_BYTES: usize = 256 << 20;
pub(crate) const STRING_BYTES: usize = 16 << 20;
pub(crate) const NAME_BYTES: usize = 256;
pub(crate) const HOOKS: usize = 10_000;

/// Of each kind, until they are taken.
pub(crate) const MESSAGES: usize = 1000;
pub(crate) const MESSAGE_BYTES: usize = 4096;
