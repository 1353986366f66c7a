use crate::rig::{Rig, fails, holds, passes};

#[test]
fn nothing_leads_outside() {
    holds("", "(io or os or load or loadstring or require or package or debug or math or string.dump) == nil");
    fails("dofile('other.lua')", "only for the scripts of an archive");
    assert!(matches!(&Rig::new().load(b"\x1bLuaT\0")[..], [text] if text.starts_with('!')));
}

#[test]
fn endless_loops_are_stopped_wherever_they_hide() {
    for source in [
        "while true do end",
        "local function again() return again() end again()",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(do while true do end end, do while true do end end) end",
        "while true do coroutine.resume(coroutine.create(do while true do end end)) end",
        "local function fork(n) if n then for i = 1, 2 coroutine.wrap(fork)(n - 1) end end end fork(40)",
        "while true do pcall(coroutine.wrap(do while true do end end)) end",
    ] {
        fails(source, "limit of 30 million steps");
    }
}

#[test]
fn library_functions_are_stopped_too() {
    for source in [
        "pcall(string.find, ('a'):rep(99), ('a*'):rep(30) .. 'b')",
        "string.gsub(('a'):rep(1 << 20), '.-b', '')",
        "string.find(('a'):rep(1 << 23), ('a'):rep(1 << 22) .. 'b', 1, true)",
        "local s = ('a'):rep(1 << 23) while true do s:upper() end",
        "local s = ('a'):rep(1 << 16) while true do local t = s .. 'b' end",
        "local t = {('a'):rep(9999):byte(1, -1)} while true do unpack(t) end",
        "local s = ('a'):rep(1 << 23) while true do collectgarbage() end",
        "table.insert({}, -INT32_MAX, 1)",
        "table.sort(setmetatable({}, {__len = do return INT32_MAX - 1 end, __index = type}), do return false end)",
    ] {
        fails(source, "limit of 30 million steps");
    }
    fails("table.concat(setmetatable({}, {__index = type}), '', 1, INT32_MAX)", "cannot join");
}

#[test]
fn work_that_cannot_be_counted_is_stopped_by_processor_time() {
    fails("local a, b = ('a'):rep(1 << 22), ('a'):rep(1 << 22) while a == b do end", "processor time");
}

#[test]
fn the_hooks_of_one_tic_share_a_limit() {
    // Each call is charged 1,024 steps, so a hook takes 26 million and the sixth passes 150. The string fits the
    // processor's cache, which keeps this well within the limit on time.
    let mut rig = passes(
        "local s = ('a'):rep(1 << 16)
         for hook = 1, 6 addHook('ThinkFrame', do for i = 1, 25000 s:sub(1) end print(hook) end) end",
    );
    rig.scripts.tic(&mut rig.map);
    let said = rig.said();
    assert!(said[..5] == ["1", "2", "3", "4", "5"] && said[5].contains("150 million steps"), "{said:?}");
}

#[test]
fn a_ring_of_call_metamethods_is_an_error() {
    fails("local meta = {} local ring = setmetatable({}, meta) meta.__call = ring ring()", "'__call' chain too long");
    fails("local ring = {} ring.__call = ring setmetatable(ring, ring)()", "'__call' chain too long");
    fails("getmetatable('').__call = 'again' local text = 'a' text()", "'__call' chain too long");
}

#[test]
fn finalizers_and_closers_never_run() {
    passes(
        "local spin = do while true do end end
         setmetatable({}, {__gc = spin}) collectgarbage()
         for _ in next, {}, nil, setmetatable({}, {__close = spin}) do end",
    );
}

#[test]
fn memory_is_bounded() {
    for source in [
        "local s = 'x' while true do s = $ .. $ end",
        "local s = 'x' while true do s = $ + $ end",
        "string.rep('x', INT32_MAX)",
        "string.gsub(('x'):rep(1 << 20), '.+', ('%0'):rep(1000))",
        "local t, s = {}, ('x'):rep(1 << 23) pcall(do for i = 1, 9999 do t[i] = s .. i end end)",
    ] {
        fails(source, "limit");
    }
}

#[test]
fn nesting_is_bounded() {
    // Wide frames fill the stack in few calls.
    fails(&format!("local function deeper() local {}a deeper() end deeper()", "a, ".repeat(150)), "stack overflow");
    fails("local function deeper() ('a'):gsub('.', deeper) end deeper()", "stack overflow");
    fails("local function deeper() coroutine.wrap(deeper)() end deeper()", "stack overflow");
    fails(&format!("local x = {}1", "(".repeat(10_000)), "limit of 100");
    fails(&"do ".repeat(10_000), "limit of 100");
    fails(&format!("local x = 1{}", "/1".repeat(10_000)), "limit of 150");
    passes(&format!("assert(0{} == 10000)", "+1".repeat(10_000)));
}

#[test]
fn messages_are_bounded_and_errors_survive_a_flood() {
    let messages = Rig::new().load("for i = 1, 5000 do print(('x'):rep(9999)) end error('last')");
    assert_eq!(messages.len(), 1002);
    assert_eq!(messages[0], "x".repeat(4096) + "...");
    assert_eq!(messages[1000], "!case.lua:1: last");
}
