//! An assembler for ACS bytecode.
//!
//! A line or a `;` ends a statement. An operand is a number, a `"string"` without spaces, or a label.
//!
//! | Statement | Makes |
//! |---|---|
//! | `script NUMBER-OR-"NAME" closed\|open\|enter\|death [ARGUMENTS]` | a script, which ends with the next one |
//! | `function NAME ARGUMENTS` | the next function, counted from 0 |
//! | `sized SIZE...` | arrays that are local to the last script |
//! | `variable NUMBER NAME VALUE`, `array NUMBER NAME VALUE...` | a map variable or array, which others can import |
//! | `strings NUMBER...`, `stringarrays NUMBER...` | marks on the variables or arrays that hold strings |
//! | `library NAME`, `importfunction NAME`, `importvariable NUMBER NAME`, `importarray NUMBER NAME` | imports |
//! | `NAME:` | a label |
//! | `do OPCODE VALUE...`, `special NUMBER VALUE...`, `builtin NUMBER VALUE...` | a call, with its arguments pushed |
//! | `OPCODE OPERAND...` | an instruction |

mod lump;
mod opcodes;

use rustc_hash::FxHashMap;

use self::opcodes::Operand;

const HEADER_BYTES: usize = 8;
/// In the compact format, an opcode from here on takes two bytes.
const FIRST_LONG_OPCODE: u32 = 240;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AcsFormat {
    Hexen,
    /// `ACSE`.
    Enhanced,
    /// `ACSe`, behind an empty Hexen directory, as today's compilers write it.
    Compact,
}

impl AcsFormat {
    pub const ALL: [Self; 3] = [Self::Hexen, Self::Enhanced, Self::Compact];

    /// # Panics
    ///
    /// On a mistake in `source`.
    pub fn assemble(self, source: &str) -> Vec<u8> {
        let mut assembly = Assembly { is_compact: self == Self::Compact, ..Assembly::default() };
        assembly.code.resize(HEADER_BYTES, 0);
        for statement in source.split(['\n', ';']) {
            assembly.statement(&statement.split_whitespace().collect::<Vec<_>>());
        }
        assembly.instruction("terminate", &[]);
        for (at, label) in &assembly.jumps {
            assembly.code[*at..*at + 4].copy_from_slice(&assembly.labels[label].to_le_bytes());
        }
        lump::write(self, assembly)
    }
}

struct Script {
    number: i32,
    kind: u32,
    address: u32,
    arguments: u32,
}

struct Function<'a> {
    name: &'a str,
    /// 0 if it is imported.
    address: u32,
    arguments: u8,
}

#[derive(Default)]
struct Assembly<'a> {
    is_compact: bool,
    /// With room for the header.
    code: Vec<u8>,
    labels: FxHashMap<&'a str, u32>,
    jumps: Vec<(usize, &'a str)>,
    strings: Vec<&'a str>,
    scripts: Vec<Script>,
    script_names: Vec<&'a str>,
    functions: Vec<Function<'a>>,
    /// By number.
    variable_names: Vec<&'a str>,
    /// Chunks of one name are joined, unless the format repeats them.
    chunks: Vec<(&'static str, Vec<u8>)>,
}

impl<'a> Assembly<'a> {
    fn statement(&mut self, words: &[&'a str]) {
        match *words {
            [] => {}
            ["script", number, kind, ref arguments @ ..] => self.script(number, kind, arguments),
            ["function", name, arguments] => {
                self.instruction("terminate", &[]);
                let arguments = self.value(arguments) as u8;
                self.functions.push(Function { name, address: self.code.len() as u32, arguments });
            }
            ["sized", ref sizes @ ..] => {
                let owner = self.scripts.last().expect("a script").number as i16;
                let chunk = [owner.to_le_bytes().into(), self.words(sizes)].concat();
                self.chunks.push(("SARY", chunk));
            }
            ["variable", number, name, value] => {
                self.export(number, name);
                let chunk = self.words(&[number, value]);
                self.chunks.push(("MINI", chunk));
            }
            ["array", number, name, ref values @ ..] => {
                self.export(number, name);
                let number = self.words(&[number]);
                self.chunks.push(("ARAY", [&number[..], &(values.len() as u32).to_le_bytes()].concat()));
                let values = self.words(values);
                self.chunks.push(("AINI", [number, values].concat()));
            }
            [kind @ ("strings" | "stringarrays"), ref numbers @ ..] => {
                let chunk = self.words(numbers);
                self.chunks.push((if kind == "strings" { "MSTR" } else { "ASTR" }, chunk));
            }
            ["library", name] => self.chunks.push(("LOAD", lump::terminated(name))),
            ["importfunction", name] => self.functions.push(Function { name, address: 0, arguments: 0 }),
            ["importvariable", number, name] => {
                let chunk = [self.words(&[number]), lump::terminated(name)].concat();
                self.chunks.push(("MIMP", chunk));
            }
            ["importarray", number, name] => {
                let chunk = [self.words(&["1", number, "0"]), lump::terminated(name)].concat();
                self.chunks.push(("AIMP", chunk));
            }
            [label] if label.ends_with(':') => {
                _ = self.labels.insert(&label[..label.len() - 1], self.code.len() as u32)
            }
            ["do", opcode, ref values @ ..] => {
                self.push_all(values);
                self.instruction(opcode, &[]);
            }
            ["special", number, ref values @ ..] => {
                self.push_all(values);
                self.instruction(&format!("lspec{}", values.len()), &[number]);
            }
            ["builtin", number, ref values @ ..] => {
                const COUNTS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];
                self.push_all(values);
                self.instruction("callfunc", &[COUNTS[values.len()], number]);
            }
            [opcode, ref operands @ ..] => self.instruction(opcode, operands),
        }
    }

    fn script(&mut self, number: &'a str, kind: &str, arguments: &[&'a str]) {
        self.instruction("terminate", &[]);
        let number = number.parse().unwrap_or_else(|_| {
            self.script_names.push(number.trim_matches('"'));
            -(self.script_names.len() as i32)
        });
        let kind = ["closed", "open", "respawn", "death", "enter"].iter().position(|known| *known == kind);
        let arguments = arguments.first().map_or(0, |count| self.value(count)) as u32;
        let address = self.code.len() as u32;
        self.scripts.push(Script { number, kind: kind.expect("a kind of script") as u32, address, arguments });
    }

    fn export(&mut self, number: &'a str, name: &'a str) {
        let number = self.value(number) as usize;
        self.variable_names.resize(self.variable_names.len().max(number + 1), "");
        self.variable_names[number] = name;
    }

    fn push_all(&mut self, values: &[&'a str]) {
        values.iter().for_each(|value| self.instruction("push", &[value]));
    }

    fn instruction(&mut self, name: &str, words: &[&'a str]) {
        let (opcode, operands) = opcodes::find(name).unwrap_or_else(|| panic!("no opcode {name}"));
        assert_eq!(words.len(), operands.len(), "the operands of {name}");
        match opcode.checked_sub(FIRST_LONG_OPCODE).filter(|_| self.is_compact) {
            Some(rest) => self.code.extend([FIRST_LONG_OPCODE + (rest >> 8), rest].map(|part| part as u8)),
            None => self.operand(Operand::Small, opcode as i32),
        }
        for (operand, word) in operands.iter().zip(words) {
            let value = if let Operand::Label = operand {
                self.jumps.push((self.code.len(), word));
                0
            } else {
                self.value(word)
            };
            self.operand(*operand, value);
        }
    }

    fn operand(&mut self, operand: Operand, value: i32) {
        let length = match operand {
            Operand::Byte => 1,
            Operand::Small if self.is_compact => 1,
            Operand::Short if self.is_compact => 2,
            _ => 4,
        };
        self.code.extend(&value.to_le_bytes()[..length]);
    }

    /// A number with a point is in fixed point.
    fn value(&mut self, word: &'a str) -> i32 {
        if word.starts_with('"') {
            self.strings.push(word.trim_matches('"'));
            return self.strings.len() as i32 - 1;
        }
        let fixed = || word.parse().map(|number: f64| (number * 65536.0) as i32);
        word.parse().or_else(|_| fixed()).unwrap_or_else(|_| panic!("{word} is no value"))
    }

    fn words(&mut self, words: &[&'a str]) -> Vec<u8> {
        words.iter().flat_map(|word| self.value(word).to_le_bytes()).collect()
    }
}
