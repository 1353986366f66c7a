use wadscope_script::LogLevel;

use super::rig::{Rig, reports};

const EXECUTE: i32 = 80;
const SUSPEND: i32 = 81;
const TERMINATE: i32 = 82;
const EXECUTE_ALWAYS: i32 = 226;

#[test]
fn open_scripts_run_from_the_highest_number_down_and_then_enter_scripts() {
    let source = "script 2 open; special 112 2
        script 3 enter; special 112 3; special 80 6 0 60
        script 1 open; special 112 1
        script 4 death; special 112 4
        script 5 closed; special 112 5
        script 6 closed 1; pushscriptvar 0; lspec1 112";
    assert_eq!(reports(source), [2, 1, 3, 60]);
}

#[test]
fn a_delay_is_counted_in_tics() {
    let mut rig = Rig::open("script 1 open; do delay 0; timer; lspec1 112; do delay 35; timer; lspec1 112");
    assert_eq!(rig.after(35), [0]);
    assert!(rig.machine.is_ticking());
    assert_eq!(rig.after(1), [35]);
    assert!(!rig.machine.is_ticking());
}

#[test]
fn only_execute_always_starts_a_second_copy() {
    let mut rig = Rig::open("script 1 closed 1; delaydirect 2; pushscriptvar 0; lspec1 112");
    assert_eq!(rig.special(EXECUTE, [1, 0, 10, 0, 0]), Some(true));
    assert_eq!(rig.special(EXECUTE, [1, 0, 20, 0, 0]), Some(false));
    assert_eq!(rig.special(EXECUTE_ALWAYS, [1, 0, 30, 0, 0]), Some(true));
    assert_eq!(rig.after(3), [30, 10]);
}

#[test]
fn a_script_is_suspended_resumed_and_ended() {
    let mut rig = Rig::open("script 1 open; incscriptvar 0; pushscriptvar 0; lspec1 112; delaydirect 1; restart");
    assert_eq!(rig.after(2), [1, 2]);
    rig.special(SUSPEND, [1, 0, 0, 0, 0]);
    assert_eq!(rig.after(5), [0; 0]);
    assert!(!rig.machine.is_ticking());
    rig.special(EXECUTE, [1, 0, 0, 0, 0]);
    assert_eq!(rig.after(1), [3]);
    rig.special(TERMINATE, [1, 0, 0, 0, 0]);
    assert_eq!(rig.after(5), [0; 0]);
    assert_eq!(reports("script 1 open; special 112 1; special 82 1 0; special 112 2"), [1]);
}

#[test]
fn a_script_waits_for_a_tag_and_for_another_script() {
    let source = "script 1 closed; special 80 2; do scriptwait 2; special 112 1
        script 2 closed; do tagwait 7; special 112 2";
    let mut rig = Rig::open(source);
    rig.engine.moving_tags.push(7);
    rig.special(EXECUTE, [1, 0, 0, 0, 0]);
    assert_eq!(rig.after(10), [0; 0]);
    rig.engine.moving_tags.clear();
    assert_eq!(rig.after(1), [2, 1]);
}

#[test]
fn a_result_comes_back_at_once_also_by_name() {
    let source = r#"script "Double" closed 1; pushscriptvar 0; dup; add; setresultvalue
        script 1 open; builtin 44 "DOUBLE" 21; lspec1 112"#;
    assert_eq!(reports(source), [42]);
}

#[test]
fn a_script_may_start_itself_again_without_waiting() {
    let mut rig = Rig::open("script 1 open; special 112 1; special 226 1");
    rig.after(0);
    assert_eq!(rig.after(4), [1; 4]);
}

#[test]
fn a_script_of_another_map_or_of_none_does_not_run() {
    let mut rig = Rig::open("script 1 closed 1; pushscriptvar 0; lspec1 112");
    rig.special(EXECUTE, [1, 2, 20, 0, 0]);
    rig.special(EXECUTE, [1, 1, 10, 0, 0]);
    assert_eq!(rig.special(EXECUTE, [9, 0, 0, 0, 0]), Some(false));
    assert_eq!(rig.after(1), [10]);
    assert_eq!(rig.log(LogLevel::Warning), ["ACS: there is no script 9"]);
}
