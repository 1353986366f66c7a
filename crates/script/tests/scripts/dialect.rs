use crate::rig::{Rig, fails, holds, passes};

#[test]
fn numbers_are_wrapping_integers() {
    holds(
        "local lowest = 0x80000000",
        "7/2 == 3 and -7/2 == -3 and 7/-2 == -3 and -7%2 == -1 and 7%-2 == 1
         0x7FFFFFFF + 1 == lowest and lowest - 1 == 0x7FFFFFFF and -lowest == lowest and lowest / -1 == lowest
         0xFFFFFFFF == -1 and 65536 * 65536 == 0 and 65536 * 32768 / 2 == -0x40000000
         2^10 == 1024 and 2^3^2 == 512 and -2^2 == -4 and 2^-1 == 0 and 3^16 == 43046720
         1 << 31 == lowest and -1 >> 28 == 15 and -1 >> 0 == -1 and !0 == -1 and ~5 == -6 and 6 ^^ 3 == 5
         tostring(6/2) == '3' and tostring(2^2) == '4' and tostring('6'/'2') == '3'",
    );
    fails("local x = 1/0", "divide by zero");
    fails("local x = 0 return 1%x", "modulo by zero");
    fails("local x = 1.5", "malformed number '1.5'");
    fails("local x = 1e3", "malformed number");
}

#[test]
fn precedence_is_the_games() {
    holds(
        "",
        "1 << 4 | 1 == 17 and 1 + 1 << 2 == 5 and 2 * 3 << 1 == 12 and 16 >> 1 * 2 == 16
         1 | 2 & 2 == 2 and 6 & 3 + 1 == 3 and 1 + 2 & 2 == 2 and 1 | 1 ^^ 1 == 0
         1 | 2 .. 3 == '33' and 1 < 2 == true and 10 - 3 - 2 == 5 and 100 / 10 / 5 == 2",
    );
}

#[test]
fn zero_is_false_unless_it_is_a_literal() {
    holds(
        "local zero, one, none = 0, 1",
        "not zero and zero != false and (zero or 5) == 5 and (zero and 5) == 0 and (one and zero) == 0
         (none and 1) == nil and (false and 1) == false and (zero or none) == nil and (none or zero) == 0
         (one and zero or 7) == 7 and (one and 0 or 7) == 7 and (zero and 1 or false) == false
         (not 0) == false and (0 and 5) == 5 and (0 or 5) == 5
         (1 - 1 and 5) == 5 and not -(1/2) == false and (1 & 2 and 5) == 0 and (1 - 1 or 5) == 5
         select('#', one and unpack({1, 2})) == 1
         (zero or (function() return none and 1 end)() or zero) == 0",
    );
    passes("local zero = 0 if zero error() end while zero error() end if 0 return end error()");
    fails("assert(0)", "assertion failed!");
}

#[test]
fn strings_add_and_splice() {
    holds(
        "local n = 3",
        r#"'a' + 1 == 'a1' and '1' + '2' == 3 and 'a' + nil == 'anil' and 1 + 2 + 'x' == '3x' and '1.5' + 1 == '1.51'
           '0x10' * 2 == 32 and '6' & 3 == 2 and -'2' == -2
           "a\$n + 1\b\$"<\$n\>"\" == 'a4b<3>' and '\$n' == '$n'
           '\x41' == 'A' and '\x4142' == 'AB' and '\u00e9' == '\195\169' and #'\u01F600' == 4 and '\q\65' == 'qA'
           [==[a]]b]==] == 'a]]b'"#,
    );
    fails(r"local s = '\x4'", "2 or 4");
}

#[test]
fn dollar_is_the_target() {
    passes(
        "local a, b = 1, 2
         a, b = $2, $1
         a, b = $ * 10, $ + $1
         assert(a == 20 and b == 3)
         local calls, t = 0, {n = 1, s = 'abc', a_name_so_long_that_it_is_not_repeated_in_place = 2}
         local function get(v) calls = $ + 1 return v end
         get(t)[get('n')] = $ + $ + $
         t.s = $:sub(2)
         t.f, t.n = function() a = $ + 1 end, $ + 1
         t.a_name_so_long_that_it_is_not_repeated_in_place = $ * $
         assert(calls == 2 and t.n == 4 and t.s == 'bc' and t.a_name_so_long_that_it_is_not_repeated_in_place == 4)",
    );
    fails("local a = $", "'$'");
    fails("local a a = $2", "target 2");
    fails("local a a = function() return $ end", "'$'");
    fails("local edge edge.x = $ + 1", "(local 'edge')");
}

#[test]
fn loops_continue_and_break() {
    passes(
        "local sum = 0
         for i = 1, 6
             if not (i & 1) continue end
             local odd = i
             sum = $ + odd
         end
         assert(sum == 9)
         for i = 1, 3 for j in ipairs({1, 2}) while true sum = $ + 1 break 2 end end end
         assert(sum == 12)
         local n = 0
         repeat
             n = $ + 1
             local early = n == 5
             if n & 1 continue end
             local late = n == 8
         until early or late
         assert(n == 5)
         repeat n = $ + 1 if n & 1 continue end local late = n == 8 until late
         assert(n == 8)
         for i = '1', 1 assert(tostring(i) == '1') end",
    );
    fails("while true break 2 end", "no loop to break");
    fails("continue", "no loop to continue");
    fails("while true continue print() end", "end of the block");
    fails("local a = 1 a += 1", "expected");
}

#[test]
fn words_that_later_luas_have_taken_are_names() {
    passes(
        "local goto, _ENV, _w_wrap = {goto = 1}, 2, 3
         assert(goto.goto + _ENV + _w_wrap == 6)
         function goto:goto(x) return self == goto and x end
         assert(goto:goto(4) == 4)
         local five = do return 5 end
         assert(five() == 5)",
    );
}

#[test]
fn tables_keep_their_metamethods() {
    holds(
        "local v = setmetatable({}, {__add = do return 'add' end, __div = do return 'div' end, __unm = do return {} end})",
        "v + 1 == 'add' and 1 / v == 'div' and type(-v) == 'table'",
    );
}

#[test]
fn lines_are_kept_through_comments_and_strings() {
    let source = b"\xef\xbb\xbf// \xff\r\n/* a\r\n */ --[[\n]] local s = [[\n\n]] .. 'a\\\n\xff'\rerror('here')";
    assert_eq!(Rig::new().load(source), ["!case.lua:8: here"]);
}

#[test]
fn loop_variables_can_be_assigned_without_changing_the_loop() {
    holds("local seen = '' for i = 1, 3 do i = $ * 2 seen = $ .. i end", "seen == '246'");
    holds("local seen = '' for i, word in ipairs({'a', 'b'}) do i = word seen = $ .. i end", "seen == 'ab'");
}

#[test]
fn global_is_an_ordinary_name() {
    holds("local global = {global = 2} function global:global2() return self.global end", "global:global2() == 2");
}

#[test]
fn long_rows_keep_their_meaning() {
    let ones = "one and ".repeat(300);
    let zeros = "zero or ".repeat(300);
    holds(
        "local zero, one = 0, 1",
        &format!(
            "({ones} 7) == 7 and ({ones} zero and {ones} error()) == 0 and ({ones} 0 and {ones} 7) == 7
             ({zeros} 7) == 7 and ({zeros} 7 or {zeros} error()) == 7 and ({zeros} 0) == 0"
        ),
    );
    let branches: String = (1..=300).map(|number| format!("elseif n <= {number} seen = $ .. {number} ")).collect();
    holds(
        &format!("local function pick(n) local seen = '' if false {branches} else seen = 'else' end return seen end"),
        "pick(1) == '1' and pick(63) == '63' and pick(64) == '64' and pick(300) == '300' and pick(301) == 'else'",
    );
    fails(&format!("while true {} end", "if false break end ".repeat(5001)), "limit of 5000");
}
