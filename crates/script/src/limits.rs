//! What a script may use. `docs/lua.md` states the same figures.

use std::time::Duration;

pub(crate) const SOURCE_BYTES: usize = 8 << 20;
/// Blocks and brackets inside one another.
pub(crate) const NESTING: usize = 100;
/// Operators in a row that each nest the translation one level deeper.
pub(crate) const NESTED_OPERATORS: usize = 150;
/// `break` and `continue` in a loop and those inside it. Lua's compiler takes quadratic time over them.
pub(crate) const LOOP_JUMPS: usize = 5000;

/// Lua instructions and the work of library functions, in one run of a file, hook or console line.
pub(crate) const RUN_STEPS: u64 = 30_000_000;
/// For all the runs of one event, so that many slow hooks cannot add up to a hang.
pub(crate) const EVENT_STEPS: u64 = 5 * RUN_STEPS;
/// For work that Lua does inside one instruction, where it cannot be counted: comparing long strings, say. Unlike the
/// time of day, it does not pass while other programs have the processor.
pub(crate) const EVENT_PROCESSOR_TIME: Duration = Duration::from_secs(5);

pub(crate) const MEMORY_BYTES: usize = 256 << 20;
pub(crate) const STRING_BYTES: usize = 16 << 20;
pub(crate) const NAME_BYTES: usize = 256;
pub(crate) const HOOKS: usize = 10_000;
/// Of one line, sector or thing.
pub(crate) const TAGS: usize = 256;

/// Of each kind, until they are taken.
pub(crate) const MESSAGES: usize = 1000;
pub(crate) const MESSAGE_BYTES: usize = 4096;
