//! What wadscope can do but the game cannot.

use crate::rig::{Rig, file};

/// Loads a script, starts the level and runs two tics.
fn play(mut rig: Rig, source: &str) -> Vec<String> {
    rig.scripts.load(&mut rig.map, &file("case.lua", source));
    rig.scripts.start(&mut rig.map);
    rig.scripts.tic(&mut rig.map);
    rig.scripts.tic(&mut rig.map);
    rig.said()
}

#[track_caller]
fn check(source: &str, words: &str, prints: usize) {
    let is_fault = |text: &str, mark: &str| text.starts_with(&format!("{mark}case.lua:2: ")) && text.contains(words);
    let lenient = play(Rig::new(), source);
    assert!(is_fault(&lenient[0], "?") && lenient[1..] == vec!["on"; prints], "{source}: {lenient:?}");
    let strict = play(Rig::as_game(), source);
    assert!(matches!(&strict[..], [text] if is_fault(text, "!")), "{source}: {strict:?}");
}

#[test]
fn a_fault_in_a_hook_is_warned_of_once_or_refused() {
    for (statement, words) in [
        ("sides[1].edge_top_upper.blendmode = AST_TRANSLUCENT", "software renderer"),
        ("sides[1].edge_top_upper.blendmode = AST_OVERLAY", "software renderer"),
        ("sides[1].edge_top_upper.blendmode = AST_FOG", "AST_FOG"),
        ("local _ = lines[0].args[10]", "line_t.args has no item 10"),
        ("local _ = lines[0].stringargs[-1]", "has no item -1"),
        ("local _ = MT_ABSENT", "MT_ABSENT"),
        ("local _ = S_ABSENT", "S_ABSENT"),
        ("local _ = SKINCOLOR_ABSENT", "SKINCOLOR_ABSENT"),
        ("string.format('%s', nil)", "%s takes a string"),
        ("for _ in ipairs(sectors) do end", "ipairs expects a table"),
        ("coroutine.wrap(do local ok, why = pcall(coroutine.yield) error(why, 0) end)()", "cannot yield"),
        ("for _ in sectors[0].taglist.iterate() do end", "with a colon"),
        ("sectors.tagged(-2)", "from -1"),
    ] {
        check(&format!("addHook('ThinkFrame', function()\n{statement} print('on') end)"), words, 2);
    }
}

#[test]
fn there_is_no_level_while_scripts_load() {
    check("\nlocal _ = sectors[0] print('on')", "no level", 1);
    check("\nfor _ in lines.iterate do end print('on')", "no level", 1);
}

#[test]
fn what_the_games_compiler_refuses_is_found() {
    check("--[[\n a[[b ]] print('on')", "'[[' inside", 1);
    let names = |count: usize| (0..count).map(|number| format!("v{number}")).collect::<Vec<_>>().join(", ");
    let using = |count, parameter| {
        format!(
            "local {}\nlocal f = do return function({parameter}) return {} end end print('on')",
            names(70),
            names(count)
        )
    };
    check(&using(61, ""), "more than 60 locals", 1);
    assert_eq!(play(Rig::as_game(), &using(60, "")), ["on"]);
    assert_eq!(play(Rig::as_game(), &using(61, "v7")), ["on"]);
}

#[test]
fn a_script_that_asks_whether_a_name_is_taken_gets_the_games_answer() {
    let asking = "print((pcall(do return MT_ABSENT end)), (pcall(do return MT_RING end)))";
    assert_eq!(play(Rig::new(), asking), ["false", "true"]);
    let guarding = "local function main() return MT_ABSENT end print((pcall(do main() end)))";
    assert_eq!(play(Rig::new(), guarding)[1..], ["true"]);
}

#[test]
fn a_refused_write_changes_nothing() {
    let mut rig = Rig::as_game();
    rig.evaluate("pcall(do sides[1].edge_top_upper.blendmode = AST_TRANSLUCENT end)");
    rig.holds("sides[1].edge_top_upper.blendmode == AST_ADD");
    assert!(rig.scripts.take_journal().is_empty());
}

#[test]
fn as_the_game_a_sides_flags_read_as_numbers() {
    let source = "sides[1].wrapmidtex = true return sides[1].clipmidtex, sides[1].wrapmidtex";
    assert_eq!(Rig::new().evaluate(source), ["false", "true"]);
    assert_eq!(Rig::as_game().evaluate(source), ["0", "2"]);
}

#[test]
fn locals_that_a_loop_uses_count_as_upvalues() {
    let names: Vec<_> = (0..61).map(|index| format!("v{index}")).collect();
    let declared = names.join(", ");
    let sum = names.join(" + ");
    let inside = |body: &str| format!("local {declared}\nlocal function f() {body} end print('on')");
    for body in [
        format!("while {sum} do end"),
        format!("repeat until {sum}"),
        format!("for i = 1, {sum} do end"),
        format!("for key in pairs({sum}) do end"),
        format!("for i = 1, 2 do return {sum} end"),
    ] {
        check(&inside(&body), "more than 60 locals", 1);
    }
    assert_eq!(play(Rig::as_game(), &inside(&format!("for v7 = 1, 2 do return {sum} end"))), ["on"]);
}
