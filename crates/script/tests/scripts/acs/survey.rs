use wadscope_wad::acs::{Account, Callee, Survey};

use super::rig::program;

const EXECUTE: i32 = 80;
const DOOR_OPEN: i32 = 11;

/// The first argument of each `Door_Open`.
fn doors(account: &Account) -> Vec<Option<i32>> {
    let calls = account.calls.iter().filter(|call| call.callee == Callee::Special(DOOR_OPEN));
    let mut tags: Vec<_> = calls.map(|call| call.args[0]).collect();
    tags.sort_unstable();
    tags
}

fn account(source: &str, argument: i32) -> Account {
    Survey::new(&program(source)).of_special(EXECUTE, [1, 0, argument, 0, 0])
}

#[test]
fn a_lines_arguments_choose_the_branch() {
    let source = "script 1 closed 1; pushscriptvar 0; ifgoto other; special 11 5; terminate; other:; special 11 6";
    assert_eq!(doors(&account(source, 0)), [Some(5)]);
    assert_eq!(doors(&account(source, 1)), [Some(6)]);
}

#[test]
fn chains_are_followed_through_functions_loops_tables_and_named_scripts() {
    let source = r#"array 0 tags 11 12 13
        function open 1; pushscriptvar 0; lspec1 11; returnvoid
        script 1 closed 1; push "Next"; push 0; pushscriptvar 0; callfunc 3 39; drop
        script "Next" closed 1
        again:; pushscriptvar 0; pushmaparray 0; calldiscard 0; incscriptvar 0; pushscriptvar 0; push 3; lt; ifgoto again"#;
    let account = account(source, 1);
    assert_eq!(doors(&account), [Some(12), Some(13)]);
    assert!(!account.is_partial);
}

#[test]
fn what_depends_on_the_game_is_unknown_and_both_branches_count() {
    let source = "script 1 closed; gameskill; ifgoto hard; special 11 5; terminate; hard:; do random 1 9; lspec1 11";
    assert_eq!(doors(&account(source, 0)), [None, Some(5)]);
}

#[test]
fn a_special_that_is_put_on_a_line_counts_as_called() {
    assert_eq!(doors(&account("script 1 closed; do setlinespecial 3 11 8 16 0 0 0", 0)), [Some(8)]);
}

#[test]
fn endless_loops_end_and_an_unknown_script_is_owned_up_to() {
    let counting =
        "script 1 closed 1; push 1; push 0; pushscriptvar 0; push 1; add; lspec3 226; incscriptvar 0; restart";
    assert!(!account(counting, 0).is_partial);
    assert!(account("script 1 closed; do random 1 9; lspec1 80", 0).is_partial);
}
