use wadscope_script::Selected;
use wadscope_wad::{LineId, SideId};

use crate::rig::{Rig, fails, file, passes};

#[test]
fn hooks_fire_in_order() {
    let mut rig = passes(
        "for _, name in ipairs({'PostThinkFrame', 'ThinkFrame', 'PreThinkFrame', 'MapLoad'})
             addHook(name, function(map) print(name:sub(1, 3) .. (map or leveltime)) end)
         end",
    );
    rig.scripts.start(&mut rig.map);
    rig.scripts.tic(&mut rig.map);
    rig.scripts.tic(&mut rig.map);
    assert_eq!(rig.said(), ["Map7", "Pre0", "Thi0", "Pos0", "Pre1", "Thi1", "Pos1"]);
}

#[test]
fn a_failing_hook_stops_and_the_others_go_on() {
    let mut rig = passes(
        "addHook('ThinkFrame', do while true do end end)
         addHook('ThinkFrame', do print(leveltime) if leveltime addHook('MapLoad', print) end end)",
    );
    rig.scripts.tic(&mut rig.map);
    let said = rig.said();
    assert!(said[0].starts_with("!case.lua:1: stopped") && said[1] == "0" && rig.scripts.is_ticking(), "{said:?}");
    rig.scripts.tic(&mut rig.map);
    assert_eq!(rig.said(), ["1", "!case.lua:2: addHook works only while a script loads"]);
    assert!(!rig.scripts.is_ticking());
}

#[test]
fn the_games_other_hooks_are_listed() {
    let rig =
        passes("addHook('PlayerThink', print) addHook('MobjThinker', print, MT_RING) addHook('PlayerThink', print)");
    assert_eq!(rig.scripts.idle_hooks(), ["MobjThinker", "PlayerThink"]);
    fails("addHook('thinkframe', print)", "no hook called 'thinkframe'");
}

#[test]
fn a_line_calls_the_hooks_that_it_names() {
    let mut rig = passes("addHook('LinedefExecute', print, 'open') addHook('LinedefExecute', error, 'SHUT')");
    assert_eq!([0, 1, 2].map(|line| rig.scripts.execute_line(&mut rig.map, LineId(line))), [false, true, false]);
    assert_eq!(rig.said(), ["lines[1]", "nil", "sectors[0]"]);
}

#[test]
fn an_archive_runs_its_init_or_else_every_file() {
    let mut files = vec![file("Lua/a.lua", "error('a')"), file("Lua/Sub/b.lua", "print('b') return 2")];
    let mut rig = Rig::new();
    rig.scripts.load_archive(&mut rig.map, &files);
    assert_eq!(rig.said(), ["!Lua/a.lua:1: a", "b"]);
    files.push(file("INIT.lua", "print(dofile('sub/B.lua'))\ndofile('c.lua')"));
    rig.scripts.load_archive(&mut rig.map, &files);
    assert_eq!(rig.said(), ["b", "2", "!INIT.lua:2: the archive has no script Lua/c.lua"]);
}

#[test]
fn dofile_takes_the_start_of_a_name_and_outlives_the_files_error() {
    let init = "dofile('bad') print('on') addHook('MapLoad', do dofile('late') end)";
    let late = "addHook('ThinkFrame', do print('tic') end)";
    let mut rig = Rig::new();
    let files = [file("init.lua", init), file("Lua/Bad.lua", "error('no')"), file("Lua/late.lua", late)];
    rig.scripts.load_archive(&mut rig.map, &files);
    rig.scripts.start(&mut rig.map);
    rig.scripts.tic(&mut rig.map);
    assert_eq!(rig.said(), ["!Lua/Bad.lua:1: no", "on", "tic"]);
}

#[test]
fn the_console_prints_values_and_keeps_variables() {
    let mut rig = Rig::new();
    for input in ["n = 2", "selected.rowoffset = $ + n*FU", "selected.rowoffset / FU", "selected", "n +"] {
        rig.scripts.evaluate(&mut rig.map, input, Some(Selected::Side(SideId(1))));
    }
    rig.scripts.evaluate(&mut rig.map, "selected", None);
    assert_eq!(rig.said(), ["2", "sides[1]", "!console:1: '=' expected near '+'", "nil"]);
    assert_eq!(Vec::from_iter(rig.scripts.take_journal().sides.into_keys()), [SideId(1)]);
}
