use wadscope_script::LogLevel;

use super::rig::{Rig, reports};

#[test]
fn arithmetic_truncates_and_wraps_as_c_does() {
    let source = "script 1 open
        do divide -7 2; lspec1 112
        do modulus -7 2; lspec1 112
        do add 2147483647 1; lspec1 112
        do divide -2147483648 -1; lspec1 112
        do unaryminus 5; lspec1 112
        do negatelogical 5; lspec1 112
        do fixedmul 1.5 -2.0; lspec1 112";
    assert_eq!(reports(source), [-3, -1, i32::MIN, i32::MIN, -5, 0, -3 << 16]);
}

#[test]
fn angles_are_fractions_of_a_turn() {
    let source = "script 1 open
        do sin 0.25; lspec1 112
        do sin 0.75; lspec1 112
        do vectorangle 0 -1.0; lspec1 112
        builtin 50 3.0 4.0; lspec1 112
        builtin 48 99; lspec1 112";
    assert_eq!(reports(source), [1 << 16, -1 << 16, 3 << 14, 5 << 16, 9]);
}

#[test]
fn a_function_may_call_itself() {
    let source = "function factorial 1
        pushscriptvar 0; ifgoto more; push 1; returnval
        more:
        pushscriptvar 0; pushscriptvar 0; push 1; subtract; call 0; multiply; returnval
        script 1 open
        push 9; assignscriptvar 0
        push 5; call 0; lspec1 112
        push 2; pushfunction 0; callstack; lspec1 112
        push 3; calldiscard 0; pushscriptvar 0; lspec1 112";
    assert_eq!(reports(source), [120, 2, 9]);
}

#[test]
fn a_switch_takes_its_value_off_the_stack_only_when_it_matches() {
    let source = "script 1 open
        push 7; push 2; casegoto 1 one; casegoto 2 two; drop; terminate
        one:; special 112 1; terminate
        two:; lspec1 112";
    assert_eq!(reports(source), [7]);
}

#[test]
fn an_element_that_an_array_lacks_is_zero_and_ignores_writes() {
    let source = "array 0 table 4 5 6; variable 1 after 3
        script 1 open; sized 2 2
        push 3; push 9; assignmaparray 0; push 3; pushmaparray 0; lspec1 112
        push -1; pushmaparray 0; lspec1 112
        push 2; pushmaparray 0; lspec1 112
        push 2; push 9; assignscriptarray 0; push 0; pushscriptarray 1; lspec1 112
        push 1; push 8; assignscriptarray 1; push 1; pushscriptarray 1; lspec1 112
        push -70000; push 7; assignglobalarray 5; push -70000; pushglobalarray 5; lspec1 112
        push 2; lsmapvar 1; pushmapvar 1; lspec1 112";
    assert_eq!(reports(source), [0, 0, 6, 0, 8, 7, 12]);
}

#[test]
fn prints_reach_the_console_without_their_colours() {
    let source = r#"array 0 letters 0 0 0 0
        script 1 open
        do strcpytomapchrange 0 0 0 3 "abcdef" 1; drop
        beginprint; do printstring "\cgRed\c[Ice]:"; do printnumber -3; do printstring ","; do printfixed 0.1
        do printmapchararray 0 0; endprint
        beginprint; builtin 67 "wadscope" 3 -1; printstring; builtin 66 "door" 2; printstring; endprint"#;
    assert_eq!(Rig::open(source).log(LogLevel::Print), ["Red:-3,0.0999908bcd", "scopeor"]);
}

#[test]
fn equal_strings_that_are_built_apart_are_equal() {
    let source = r#"script 1 open
        beginprint; do printstring "SKY"; do printnumber 12; savestring
        beginprint; do printstring "SKY1"; do printnumber 2; savestring
        eq; lspec1 112
        builtin 64 "Door" "DOOR"; lspec1 112
        builtin 63 "Door" "Dose" 2; lspec1 112
        builtin 63 "Door" "Dose"; lspec1 112"#;
    assert_eq!(reports(source), [1, 0, 0, -1]);
}

#[test]
fn what_needs_a_game_is_listed_once_and_leaves_the_stack_in_order() {
    let source = r#"script 1 open
        push 42
        do giveinventory "Clip" 1; special 243 0
        beginprint; do printstring "Hello"; morehudmessage
        push 1; push 0; push 0; push 0.5; push 0.5; push 2.0; opthudmessage; push 1.0; endhudmessage
        lspec1 112; delaydirect 1; restart"#;
    let mut rig = Rig::open(source);
    let note = "ACS: these need a game, and do nothing here: GiveInventory, HudMessage, special 243";
    assert_eq!(rig.log(LogLevel::Note), [note]);
    assert_eq!(rig.after(3), [42, 42, 42]);
    assert_eq!(rig.machine.take_log(), []);
}

#[test]
fn random_numbers_cover_their_range_and_repeat_from_run_to_run() {
    let source = "script 1 open; do random 6 3; lspec1 112; delaydirect 1; restart";
    let mut rolls = Rig::open(source).after(100);
    assert_eq!(rolls, Rig::open(source).after(100));
    rolls.sort_unstable();
    rolls.dedup();
    assert_eq!(rolls, [3, 4, 5, 6]);
}

#[test]
fn a_string_that_only_a_game_knows_is_empty() {
    // Function 68 is `GetActorClass`. A result of 0 would be the map's first string.
    let mut rig =
        Rig::open(r#"script 1 open; beginprint; do printstring "Class:"; builtin 68 0; printstring; endprint"#);
    assert_eq!(rig.log(LogLevel::Print), ["Class:"]);
}
