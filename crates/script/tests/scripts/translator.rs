//! Properties of the translator, on seeded random input.

use fastrand::Rng;
use wadscope_script::translate;

use crate::rig::Rig;

/// Each operator with its precedence. Every one groups to the left.
const OPERATORS: [(&str, u8); 12] = [
    ("or", 1),
    ("and", 2),
    ("+", 3),
    ("-", 3),
    ("&", 3),
    ("|", 3),
    ("^^", 3),
    ("*", 4),
    ("/", 4),
    ("%", 4),
    ("<<", 4),
    (">>", 4),
];

fn apply(operator: &str, a: i32, b: i32) -> Option<i32> {
    Some(match operator {
        "or" => {
            if a == 0 {
                b
            } else {
                a
            }
        }
        "and" => {
            if a == 0 {
                a
            } else {
                b
            }
        }
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "&" => a & b,
        "|" => a | b,
        "^^" => a ^ b,
        "*" => a.wrapping_mul(b),
        "/" | "%" if b == 0 => return None,
        "/" => a.wrapping_div(b),
        "%" => a.wrapping_rem(b),
        "<<" => a.wrapping_shl(b as u32),
        _ => (a as u32).wrapping_shr(b as u32) as i32,
    })
}

/// Text with as few brackets as `floor` allows, and its value. `None` if it would divide by zero. Its
/// numbers are not literals, since a 0 that is made of those is true.
fn expression(rng: &mut Rng, depth: u32, floor: u8) -> Option<(String, i32)> {
    if depth == 0 || rng.u8(..5) == 0 {
        let number = [0, rng.i32(-9..9), rng.i32(..), i32::MIN][rng.usize(..4)];
        return Some((if number == 0 { "zero".into() } else { format!("n({number})") }, number));
    }
    let (operator, precedence) = OPERATORS[rng.usize(..OPERATORS.len())];
    let (left, a) = expression(rng, depth - 1, precedence)?;
    let (right, b) = expression(rng, depth - 1, precedence + 1)?;
    let text = format!("{left} {operator} {right}");
    Some((if precedence < floor { format!("({text})") } else { text }, apply(operator, a, b)?))
}

#[test]
fn expressions_agree_with_32_bit_arithmetic() {
    let mut rng = Rng::with_seed(1);
    let mut rig = Rig::new();
    for (text, value) in (0..2000).filter_map(|_| expression(&mut rng, 4, 0)) {
        assert_eq!(rig.load(format!("local zero, n = 0, tonumber print({text})")), [value.to_string()], "{text}");
    }
}

#[test]
fn any_soup_of_tokens_is_refused_or_becomes_valid_lua() {
    let words: Vec<_> =
        "a a a goto 0 1 $ $2 = = , . : ( ) () { } [ ] + - ! ^ .. ... and or not if else end end do for in \
        while repeat until break continue return local function ; \n 'x' \"\\$ \\\" [[ ]] /* */ // \u{e9}"
            .split(' ')
            .collect();
    let mut rng = Rng::with_seed(2);
    let lua = mlua::Lua::new();
    let mut accepted = 0;
    for _ in 0..200 {
        // Growing only the sources that are still valid gets much deeper than blind tries would.
        let mut source = String::new();
        for _ in 0..300 {
            let insertion: String = (0..rng.usize(1..5)).flat_map(|_| [" ", words[rng.usize(..words.len())]]).collect();
            let gaps = source.match_indices(' ').map(|(index, _)| index).chain([source.len()]).collect::<Vec<_>>();
            let mut longer = source.clone();
            longer.insert_str(gaps[rng.usize(..gaps.len())], &insertion);
            let lines = |text: &[u8]| text.iter().filter(|byte| **byte == b'\n').count();
            let Ok(output) = translate(longer.as_bytes()) else { continue };
            assert!(output.len() <= 1024 + 64 * longer.len() && lines(&output) <= lines(longer.as_bytes()), "{longer}");
            assert!(lua.load(output).into_function().is_ok(), "{longer}");
            source = longer;
            accepted += 1;
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

#[test]
fn random_bytes_never_panic() {
    let mut rng = Rng::with_seed(3);
    let alphabet = b"\"'\\$xu09aF[]=-/*.\r\n\0\xff";
    for _ in 0..20_000 {
        let source: Vec<_> = (0..rng.usize(..12)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect();
        assert!(translate(&source).err().is_none_or(|error| error.line >= 1));
    }
}
