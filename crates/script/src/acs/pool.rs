//! The strings of the program, and those that its scripts build.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_wad::acs::{Program, Strings};

use super::{Fault, limits};

/// The values of built strings lie above those of the program's own.
const FIRST_VALUE: i32 = 0x7000_0000;
/// What it costs to keep a string, besides its text.
const OVERHEAD_BYTES: usize = 64;
/// Strings are swept each time that this many bytes have been added.
const SWEEP_BYTES: usize = limits::POOL_BYTES / 4;

pub(super) struct Pool {
    program: Arc<Program>,
    texts: FxHashMap<i32, Arc<[u8]>>,
    values: FxHashMap<Arc<[u8]>, i32>,
    next_value: i32,
    bytes: usize,
    bytes_after_sweep: usize,
}

impl Strings for Pool {
    fn get(&self, value: i32) -> Option<&[u8]> {
        self.program.string(value).or_else(|| self.texts.get(&value).map(|text| &**text))
    }
}

impl Pool {
    pub(super) fn new(program: Arc<Program>) -> Self {
        Self {
            program,
            texts: FxHashMap::default(),
            values: FxHashMap::default(),
            next_value: FIRST_VALUE,
            bytes: 0,
            bytes_after_sweep: 0,
        }
    }

    /// Equal texts get equal values, so that `==` compares them.
    pub(super) fn add(&mut self, text: &[u8]) -> Result<i32, Fault> {
        if let Some(value) = self.program.shared_string(text).or_else(|| self.values.get(text).copied()) {
            return Ok(value);
        }
        let bytes = self.bytes + text.len() + OVERHEAD_BYTES;
        if bytes > limits::POOL_BYTES {
            return Err(Fault::OutOfMemory);
        }
        let value = self.next_value;
        self.next_value = value.checked_add(1).ok_or(Fault::OutOfMemory)?;
        self.bytes = bytes;
        let text = Arc::<[u8]>::from(text);
        self.texts.insert(value, text.clone());
        self.values.insert(text, value);
        Ok(value)
    }

    pub(super) fn needs_sweep(&self) -> bool {
        self.bytes > self.bytes_after_sweep + SWEEP_BYTES
    }

    /// Values have no types, so any that could name a string keeps it.
    pub(super) fn sweep(&mut self, all_values: impl Iterator<Item = i32>) {
        let held: FxHashSet<_> = all_values.filter(|value| self.texts.contains_key(value)).collect();
        self.texts.retain(|value, _| held.contains(value));
        self.values.retain(|_, value| held.contains(value));
        self.bytes = self.texts.values().map(|text| text.len() + OVERHEAD_BYTES).sum();
        self.bytes_after_sweep = self.bytes;
    }
}
