use crate::rig::{Rig, fails, holds};

#[test]
fn fixed_point_and_angles() {
    holds(
        "",
        "FixedMul(3*FU, FU/2) == 3*FU/2 and FixedMul(-1, 1) == -1 and FixedInt(-1) == -1
         FixedDiv(FU, 4*FU) == FU/4 and FixedDiv(-1, 3*FU) == 0
         FixedDiv(16384, 1) == INT32_MAX and FixedDiv(-16384, 1) == INT32_MIN
         FixedFloor(-1) == -FU and FixedCeil(1) == FU and FixedTrunc(-FU-1) == -FU and FixedRound(-3*FU/2) == -2*FU
         FixedSqrt(9*FU) == 3*FU and abs(FixedHypot(3*FU, 4*FU) - 5*FU) < FU/100 and abs(-3) == 3 and min(1, '2') == 1
         ANG1 == 0x00B60B61 and ANG350 == 0xF8E38E39 and ANGLE_180 < 0 and ANGLE_337h == 0xF0000000 and ANGLE_MAX == -1
         sin(ANGLE_90) == FU and cos(ANGLE_180) == -FU and sin(1 << 19) == 50 and sin((1 << 19) - 1) == 0
         tan(ANGLE_45) == FU and tan(0) == 0 and asin(FU) == ANGLE_90 and acos(-FU) == ANGLE_MAX and acos(0) == ANGLE_90
         FixedAngle(-90*FU) == ANGLE_270 and AngleFixed(ANGLE_270) == 270*FU and InvAngle(ANGLE_90) == ANGLE_270",
    );
    fails("FixedDiv(1, 0)", "divide by zero");
    fails("FixedMul(1)", "FixedMul expects a number, got nil");
}

#[test]
fn directions_and_distances() {
    holds(
        "",
        "R_PointToAngle2(FU, FU, FU, 2*FU) == ANGLE_90 and R_PointToAngle2(0, 0, -FU, 0) == ANGLE_180
         R_PointToAngle2(0, 0, FU, -FU) == ANGLE_315 and R_PointToAngle2(0, 0, -FU, -FU) == ANGLE_225
         R_PointToDist2(FU, 0, FU, -7*FU) == 7*FU and P_AproxDistance(-4*FU, 2*FU) == 5*FU and fixmul == FixedMul
         tofixed('1.5') == 3*FU/2 and tofixed('x') == nil and GetSecSpecial(0x4321, 3) == 3",
    );
}

#[test]
fn easing_curves_are_near_their_formulas() {
    let ease_in = |curve: &str, time: f64| match curve {
        "sine" => 1.0 - (time * std::f64::consts::FRAC_PI_2).cos(),
        "quad" => time.powi(2),
        "cubic" => time.powi(3),
        "quart" => time.powi(4),
        "quint" => time.powi(5),
        _ => (10.0 * time - 10.0).exp2(),
    };
    let mut rig = Rig::new();
    for curve in ["sine", "quad", "cubic", "quart", "quint", "expo"] {
        for eighths in 1..8 {
            let time = f64::from(eighths) / 8.0;
            let both_ways = if time < 0.5 {
                ease_in(curve, 2.0 * time) / 2.0
            } else {
                1.0 - ease_in(curve, 2.0 - 2.0 * time) / 2.0
            };
            for (way, share) in
                [("in", ease_in(curve, time)), ("out", 1.0 - ease_in(curve, 1.0 - time)), ("inout", both_ways)]
            {
                let call = format!("ease.{way}{curve}({eighths}*FU/8, 1000, 2000)");
                let result: f64 = rig.evaluate(&call)[0].parse().unwrap();
                assert!((result - 1000.0 - 1000.0 * share).abs() < 3.0, "{call} is {result}");
            }
        }
    }
    rig.holds(
        "ease.linear(FU/4) == FU/4 and ease.linear(FU/4, 100) == 25 and ease.outback(FU, 3, 9) == 9
         ease.inback(FU/2, nil, nil, FU) == 0 and ease.inback(FU/4) < 0 and ease.inoutback(7*FU/8) > FU",
    );
}

#[test]
fn formats_take_fixed_point_for_floats() {
    holds(
        "",
        r#"('%f|%.2f|%8.3f|%g|%e'):format(3*FU/2, FU/3, -FU, FU/4, 100*FU) == '1.500000|0.33|  -1.000|0.25|1.000000e+02'
           ('[%5d|%-3s|%03i|%x|%c|%u|%05s|%%]'):format(42, 'a', '7', 255, 65, 3, 1) == '[   42|a  |007|ff|A|3|    1|%]'
           ('%q'):format('a"\r\0') == [["a\"\r\000"]] and ('%q'):format(1) == '"1"'"#,
    );
    fails("string.format('%d', 'x')", "expects a number");
    fails("string.format('%d')", "more items");
    fails("string.format('%y', 1)", "no %y");
}

#[test]
fn loops_over_tables_heed_no_metatable() {
    holds(
        "local t, n = setmetatable({1}, {__index = {1, 2}, __pairs = error}), 0
         for _ in ipairs(t) n = $ + 1 end for _ in pairs(t) n = $ + 10 end",
        "n == 11 and coroutine.running() == nil and tonumber('0x1F', 16) == 31",
    );
}

#[test]
fn random_numbers_repeat_and_stay_in_range() {
    let source = "for i = 1, 200
                      local n = P_RandomRange(-2, 2)
                      assert(abs(n) <= 2 and P_RandomKey(3) < 3 and P_RandomByte() < 256 and P_RandomFixed() < FU)
                      assert(P_RandomChance(FU) and not P_RandomChance(0))
                      print(n)
                  end";
    let printed = Rig::new().load(source);
    assert_eq!((printed.len(), &printed), (200, &Rig::new().load(source)));
    assert!(printed.iter().any(|message| *message != printed[0]));
}

#[test]
fn patterns_match_as_in_lua_5_1() {
    holds(
        "local function all(...) return table.concat({...}, '|') end
         local function each(s, p) local t = {} for m in s:gmatch(p) table.insert(t, m) end return all(unpack(t)) end",
        "all(('hello world'):find('o w')) == '5|7' and all(('a.b'):find('.', 1, true)) == '2|2'
         all(('abcabc'):find('(b)()', -3)) == '5|5|b|6' and ('abc'):find('^b') == nil and all(('abc'):find('', 9)) == '4|3'
         all(('key = 12;'):match('^(%a+)%s*=%s*(%d-);$')) == 'key|12' and ('ac'):match('ab?c') == 'ac'
         ('f(a(b))c'):match('%b()') == '(a(b))' and ('THE (quick)'):match('%f[%l]%a+') == 'quick'
         ('x]-y'):match('[]-]+') == ']-' and ('ab1'):match('[^a-c%s]') == '1' and ('xaax'):match('(.)%1') == 'a'
         each('one two', '%w+') == 'one|two' and each('ab', 'x*') == '||' and each('a^b', '^b') == '^b'
         all(('hello'):gsub('l+', '<%0%%>')) == 'he<ll%>o|1' and all(('abc'):gsub('', '-')) == '-a-b-c-|4'
         all(('a b'):gsub('(%w) (%w)', '%2 %1')) == 'b a|1' and all(('aaa'):gsub('^a', 1)) == '1aa|1'
         ('ab'):gsub('.', {a = 'x'}) == 'xb' and ('ab'):gsub('.', string.upper, 1) == 'Ab'
         ('ab'):rep(2) == 'abab' and (''):rep(INT32_MAX) == '' and ('%d %s'):format(1, 'a') == '1 a'",
    );
    for pattern in ["[a", "%", "(a", "a)", "%1", "%b", "%fa"] {
        fails(&format!("string.match('a', '{pattern}')"), "malformed pattern");
    }
}

#[test]
fn tables_coroutines_and_protected_calls() {
    holds(
        "local t = {3, 1, 2} table.insert(t, 1, 4) table.sort(t, function(a, b) return max(a - b, 0) end)
         local co = coroutine.wrap(function(a) local b = coroutine.yield(a + 1) return b end)",
        "table.concat(t) == '4321' and table.remove(t, 2) == 3 and table.remove(t) == 1 and table.maxn(t) == 2
         co(1) == 2 and co(7) == 7 and not pcall(co)
         select(2, pcall(FixedDiv, 1, 0)) == 'case.lua:3: FixedDiv: divide by zero'
         select(2, pcall(error, t)) == t and select(2, xpcall(do error('a', 0) end, string.upper)) == 'A'
         select(2, coroutine.resume(coroutine.create(do return 1/0 end))) == 'case.lua:3: divide by zero'
         tonumber('0x10') == 16 and tonumber('1.5') == nil and tonumber('11', 2) == 3 and tonumber({}) == nil",
    );
    fails("error({})", "table value");
    fails("error('plain', 0)", "plain");
}

#[test]
fn globals_are_closed() {
    holds("rawset(_G, 'mine', 1) mine = $ + 1 function A_Mine() end", "mine == 2 and A_Mine != nil and unknown == nil");
    fails("fresh = 1", "new global 'fresh'");
    fails("function fresh()\nend", "new global 'fresh'");
    fails("FU = 1", "FU is read-only");
    fails("P_SpawnMobj(0, 0, 0, MT_RING)", "P_SpawnMobj is not available in wadscope");
    fails("local P_Move = P_Move P_Move()", "P_Move is not available in wadscope");
    fails("print(consoleplayer.mo)", "consoleplayer is not available in wadscope");
}
