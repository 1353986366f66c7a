//! A lump does not say which of its bytes are code, so the code is found by following it from its entry points.

use rustc_hash::FxHashMap;

use super::{Op, object::Object, opcodes::Instructions};
use crate::{error::Cause, limits};

/// Appends a module's code to `ops`. Returns where the instruction at each address of the lump has gone.
pub(super) fn decode(object: &Object, module: usize, ops: &mut Vec<Op>) -> Result<FxHashMap<u32, u32>, Cause> {
    let first = ops.len();
    let mut indices = FxHashMap::default();
    let mut pending: Vec<_> = object.entry_points().collect();
    while let Some(start) = pending.pop() {
        if indices.contains_key(&start) {
            continue;
        }
        let mut code = Instructions { lump: &object.lump, format: object.format, module, address: start as usize };
        loop {
            if indices.contains_key(&(code.address as u32)) {
                ops.push(Op::Jump(code.address as u32));
                break;
            }
            let before = ops.len();
            indices.insert(code.address as u32, before as u32);
            if let Err(flaw) = code.read_into(ops) {
                ops.push(Op::Invalid(flaw));
            }
            if ops.len().max(indices.len()) > limits::ACS_INSTRUCTIONS {
                return Err(format!("the scripts have more than {} instructions", limits::ACS_INSTRUCTIONS));
            }
            pending.extend(ops[before..].iter_mut().filter_map(|op| target(op).copied()));
            if ops[before..].last().is_some_and(ends_flow) {
                break;
            }
        }
    }
    for target in ops[first..].iter_mut().filter_map(target) {
        *target = indices[target];
    }
    Ok(indices)
}

fn target(op: &mut Op) -> Option<&mut u32> {
    match op {
        Op::Jump(target) | Op::JumpIf(target) | Op::JumpUnless(target) | Op::Case { target, .. } => Some(target),
        _ => None,
    }
}

fn ends_flow(op: &Op) -> bool {
    matches!(op, Op::Jump(_) | Op::JumpIndirect | Op::Return | Op::Terminate | Op::Restart | Op::Invalid(_))
}
