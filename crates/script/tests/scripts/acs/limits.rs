use wadscope_script::LogLevel;

use super::rig::Rig;

const CLOCK: &str = "script 1 open; special 112 1; delaydirect 1; restart";

/// Script 2 is stopped for `cause`, and script 1 never misses a tic.
#[track_caller]
fn assert_stopped(source: &str, cause: &str) {
    let mut rig = Rig::open(&format!("{CLOCK}\n{source}"));
    assert_eq!(rig.after(20), [1; 20]);
    let warnings = rig.log(LogLevel::Warning);
    assert!(
        matches!(&warnings[..], [one] if one.starts_with("ACS: script 2 is stopped") && one.contains(cause)),
        "{warnings:?}"
    );
}

#[test]
fn a_runaway_is_stopped_and_named() {
    assert_stopped("script 2 open; restart", "runaway");
}

#[test]
fn a_script_that_takes_nearly_all_it_may_each_tic_is_a_runaway_too() {
    let source = "script 2 open; push 0; assignscriptvar 0
        again:; incscriptvar 0; pushscriptvar 0; push 300000; lt; ifgoto again
        delaydirect 1; restart";
    assert_stopped(source, "runaway");
}

#[test]
fn many_runaways_do_not_starve_a_sound_script() {
    let runaways: String = (2..300).map(|number| format!("script {number} open; restart\n")).collect();
    let mut rig = Rig::open(&format!("{CLOCK}\n{runaways}"));
    assert_eq!(rig.after(3), [1; 3]);
    assert_eq!(rig.log(LogLevel::Warning).len(), 298);
}

#[test]
fn a_script_that_multiplies_is_stopped_with_all_its_copies() {
    assert_stopped("script 2 open; special 226 2; special 226 2; delaydirect 1; restart", "most copies");
}

#[test]
fn stacks_and_calls_are_bounded() {
    assert_stopped("script 2 open; push 1; restart", "more than 4096 values");
    assert_stopped("script 2 open; drop", "empty stack");
    assert_stopped("function deeper 0; call 0; script 2 open; call 0", "nested too deeply");
    assert_stopped("script 2 open; special 84 2", "nested too deeply");
    assert_stopped("script 2 open; beginprint; restart", "nested too deeply");
}

#[test]
fn memory_is_bounded() {
    assert_stopped("script 2 open; sized 900000; special 226 2; special 226 2; suspend", "memory");
    assert_stopped(r#"script 2 open; beginprint; again:; do printstring "long"; goto again"#, "builds a string");
}

#[test]
fn strings_that_nothing_holds_are_freed() {
    let long = "x".repeat(30_000);
    let source = format!(
        r#"script 1 open; beginprint; do printnumber 12345; savestring; assignmapvar 0
        again:; beginprint; do printstring "{long}"; timer; printnumber; savestring; drop
        pushmapvar 0; strlen; lspec1 112; delaydirect 1; goto again"#
    );
    let mut rig = Rig::open(&source);
    assert_eq!(rig.after(700), [5; 700]);
}

#[test]
fn a_mistake_stops_only_its_script() {
    assert_stopped("script 2 open; do divide 1 0", "divides by zero");
    assert_stopped("script 2 open; 999", "unknown opcode 999");
    assert_stopped("script 2 open; call 3", "no library has");
    assert_stopped("script 2 open; pushscriptvar 200", "variable that does not exist");
}
