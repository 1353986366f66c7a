//! Building, printing and taking apart strings.

use wadscope_wad::acs::{Arguments, Builtin, Engine, Scope, Strings, from_fixed};

use super::{Fault, limits, memory::Place, turn::Turn};

/// So many bytes are copied or compared for the cost of one instruction.
const BYTES_PER_STEP: usize = 8;
const SIGNIFICANT_DIGITS: usize = 6;

impl<E: Engine> Turn<'_, E> {
    /// `None` for a function that is not about strings.
    pub(super) fn text_function(&mut self, builtin: Builtin, values: &[i32]) -> Result<Option<i32>, Fault> {
        let args = Arguments::new(values, &self.machine.strings);
        let result = if let Some(piece) = printed(builtin, args) {
            self.append(&piece)?;
            0
        } else if let Some(part) = part(builtin, args).map(<[u8]>::to_vec) {
            self.keep(&part)?
        } else {
            match builtin {
                Builtin::StrLen => args.bytes(0).len() as i32,
                Builtin::GetChar => args.bytes(0).get(args.integer(1) as usize).map_or(0, |byte| (*byte).into()),
                Builtin::StrCmp | Builtin::StrICmp => {
                    let length = args.bytes(0).len().min(args.bytes(1).len());
                    let order = compare(args, builtin == Builtin::StrICmp);
                    self.spend(length / BYTES_PER_STEP)?;
                    order
                }
                Builtin::BeginPrint if self.context.texts.len() >= limits::NESTED_STRINGS => {
                    return Err(Fault::TooDeep);
                }
                Builtin::BeginPrint => {
                    self.context.texts.push(Vec::new());
                    0
                }
                Builtin::Print | Builtin::PrintBold | Builtin::Log => {
                    self.machine.messages.print(self.context.texts.pop().unwrap_or_default());
                    0
                }
                Builtin::StrParam => {
                    let text = self.context.texts.pop().unwrap_or_default();
                    self.keep(&text)?
                }
                _ => return Ok(None),
            }
        };
        Ok(Some(result))
    }

    fn keep(&mut self, text: &[u8]) -> Result<i32, Fault> {
        self.spend(text.len() / BYTES_PER_STEP)?;
        self.machine.strings.add(text)
    }

    fn append(&mut self, piece: &[u8]) -> Result<(), Fault> {
        self.spend(piece.len() / BYTES_PER_STEP)?;
        let held: usize = self.context.texts.iter().map(Vec::len).sum();
        if held + piece.len() > limits::STRING_BYTES {
            return Err(Fault::LongString);
        }
        self.context.texts.last_mut().into_iter().for_each(|text| text.extend(piece));
        Ok(())
    }

    /// An array holds a character in each element, and a 0 ends them.
    pub(super) fn print_array(&mut self, scope: Scope, is_range: bool) -> Result<(), Fault> {
        let [start, length] = if is_range { self.context.pop_array()? } else { [0, i32::MAX] };
        let [offset, array] = self.context.pop_array()?;
        let Some(mut place) = Place::element(scope, array, offset.wrapping_add(start)).filter(|_| start >= 0) else {
            return Ok(());
        };
        for _ in 0..length {
            self.spend(1)?;
            match self.load(place)? {
                0 => break,
                character => self.append(&[character as u8])?,
            }
            place = place.next();
        }
        Ok(())
    }

    pub(super) fn copy_to_array(&mut self, scope: Scope) -> Result<(), Fault> {
        let [offset, array, start, capacity, string, skipped] = self.context.pop_array()?;
        let place = Place::element(scope, array, offset.wrapping_add(start));
        let Some(mut place) = place.filter(|_| start >= 0 && skipped >= 0) else { return self.context.push(0) };
        let Some(text) = self.machine.strings.get(string).and_then(|text| text.get(skipped as usize..)) else {
            return self.context.push(1);
        };
        let capacity = capacity.max(0) as usize;
        let fits = text.len() <= capacity;
        let characters: Vec<_> = text.iter().copied().chain([0]).take(capacity).collect();
        self.spend(characters.len())?;
        for character in characters {
            self.store(place, character.into())?;
            place = place.next();
        }
        self.context.push(fits.into())
    }
}

/// What one item of a `Print` adds to its text.
fn printed(builtin: Builtin, args: Arguments) -> Option<Vec<u8>> {
    let value = args.integer(0);
    Some(match builtin {
        Builtin::PrintString | Builtin::PrintLocalized | Builtin::PrintBind => args.bytes(0).into(),
        Builtin::PrintNumber => value.to_string().into(),
        Builtin::PrintBinary => format!("{value:b}").into(),
        Builtin::PrintHex => format!("{value:X}").into(),
        Builtin::PrintCharacter => vec![value as u8],
        Builtin::PrintFixed => {
            let rounded = format!("{:.*e}", SIGNIFICANT_DIGITS - 1, from_fixed(value));
            rounded.parse::<f64>().unwrap_or_default().to_string().into()
        }
        Builtin::PrintName => b"Player".into(),
        _ => return None,
    })
}

/// A negative length takes all that there is.
fn part<'a>(builtin: Builtin, args: Arguments<'a>) -> Option<&'a [u8]> {
    let text = args.bytes(0);
    let count = |index| (args.integer(index) as usize).min(text.len());
    Some(match builtin {
        Builtin::StrLeft => &text[..count(1)],
        Builtin::StrRight => &text[text.len() - count(1)..],
        Builtin::StrMid => &text[count(1)..text.len().min(count(1) + count(2))],
        _ => return None,
    })
}

fn compare(args: Arguments, ignores_case: bool) -> i32 {
    let length = args.optional(2).map_or(usize::MAX, |length| length as usize);
    let fold = move |byte: &u8| if ignores_case { byte.to_ascii_lowercase() } else { *byte };
    let [left, right] = [0, 1].map(|index| args.bytes(index).iter().take(length).map(fold));
    left.cmp(right) as i32
}
