//! Compiled ACS, as a map's BEHAVIOR and as a library: reading, linking, and following its scripts without running them.

#![no_main]

use wadscope_wad::acs::{Op, Survey};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Any lump that starts like a library is one, so two may import each other.
    let second = (1..bytes.len()).find(|at| bytes[*at..].starts_with(b"ACS")).unwrap_or(bytes.len());
    let (behavior, library) = bytes.split_at(second);
    let mut sketch = wadscope_sketch::Sketch::new("zdoom");
    sketch.behavior(behavior.into());
    let mut lumps = sketch.map_lumps("MAP01", wadscope_wad::Format::Udmf);
    let others: [(&str, &[u8]); 4] = [("LOADACS", b"L"), ("A_START", b""), ("L", library), ("A_END", b"")];
    lumps.extend(others.map(|(name, bytes)| (name.into(), bytes.into())));
    let stack = wadscope_fuzz::stack(&lumps);
    let map = stack.choose_map(None).and_then(|entry| stack.read_map(&entry, None)).expect("scripts never fail a map");
    let Some(program) = map.acs else { return };

    for module in &program.modules {
        for op in &program.ops[module.ops.clone()] {
            if let Op::Jump(target) | Op::JumpIf(target) | Op::JumpUnless(target) | Op::Case { target, .. } = op {
                assert!(module.ops.contains(&(*target as usize)));
            }
        }
    }
    let mut survey = Survey::new(&program);
    survey.of_events();
    for script in &program.scripts {
        assert!(program.modules[script.routine.module].ops.contains(&(script.routine.entry as usize)));
        survey.of_script(script);
    }
});
