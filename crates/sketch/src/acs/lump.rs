//! The tables that follow the code, in each format.

use super::{AcsFormat, Assembly, Function, Script};

/// Besides its arguments.
const FUNCTION_VARIABLES: u8 = 4;
const JOINED_CHUNKS: [&str; 3] = ["ARAY", "LOAD", "MIMP"];

pub(super) fn write(format: AcsFormat, assembly: Assembly) -> Vec<u8> {
    let mut lump = assembly.code.clone();
    let tables = lump.len() as u32;
    let (signature, directory) = match format {
        AcsFormat::Hexen => {
            add_directory(&mut lump, &assembly);
            (b"ACS\0", tables)
        }
        AcsFormat::Enhanced => {
            add_chunks(&mut lump, &assembly);
            (b"ACSE", tables)
        }
        AcsFormat::Compact => {
            add_chunks(&mut lump, &assembly);
            lump.extend([tables.to_le_bytes(), *b"ACSe", [0; 4], [0; 4]].concat());
            (b"ACS\0", lump.len() as u32 - 8)
        }
    };
    lump[..8].copy_from_slice(&[*signature, directory.to_le_bytes()].concat());
    lump
}

fn add_directory(lump: &mut Vec<u8>, assembly: &Assembly) {
    lump.extend(words([assembly.scripts.len() as u32]));
    for Script { number, kind, address, arguments } in &assembly.scripts {
        lump.extend(words([*number as u32 + 1000 * kind, *address, *arguments]));
    }
    lump.extend(words([assembly.strings.len() as u32]));
    add_strings(lump, &assembly.strings);
}

fn add_chunks(lump: &mut Vec<u8>, assembly: &Assembly) {
    let script = |Script { number, kind, address, arguments }: &Script| {
        let number = (*number as i16).to_le_bytes();
        if assembly.is_compact {
            [&number[..], &[*kind as u8, *arguments as u8], &words([*address])].concat()
        } else {
            [&number[..], &(*kind as u16).to_le_bytes(), &words([*address, *arguments])].concat()
        }
    };
    let function = |Function { address, arguments, .. }: &Function| {
        [[*arguments, FUNCTION_VARIABLES, 1, 0], address.to_le_bytes()].concat()
    };
    let function_names: Vec<_> = assembly.functions.iter().map(|function| function.name).collect();
    let mut strings = words([0, assembly.strings.len() as u32, 0]);
    add_strings(&mut strings, &assembly.strings);
    let mut chunks = vec![
        ("SPTR", assembly.scripts.iter().flat_map(script).collect()),
        ("SNAM", names(&assembly.script_names)),
        ("FUNC", assembly.functions.iter().flat_map(function).collect()),
        ("FNAM", names(&function_names)),
        ("MEXP", names(&assembly.variable_names)),
        ("STRL", strings),
    ];
    for (id, content) in &assembly.chunks {
        match chunks.iter_mut().find(|(known, _)| known == id && JOINED_CHUNKS.contains(id)) {
            Some((_, earlier)) => earlier.extend(content),
            None => chunks.push((id, content.clone())),
        }
    }
    for (id, content) in chunks {
        lump.extend([id.as_bytes(), &words([content.len() as u32]), &content].concat());
    }
}

fn names(names: &[&str]) -> Vec<u8> {
    let mut chunk = words([names.len() as u32]);
    add_strings(&mut chunk, names);
    chunk
}

/// Their offsets from the start of `area`, and then the strings.
fn add_strings(area: &mut Vec<u8>, strings: &[&str]) {
    let mut offset = area.len() + 4 * strings.len();
    for string in strings {
        area.extend(words([offset as u32]));
        offset += string.len() + 1;
    }
    area.extend(strings.iter().copied().flat_map(terminated));
}

pub(super) fn terminated(text: &str) -> Vec<u8> {
    [text.as_bytes(), &[0]].concat()
}

fn words<const N: usize>(values: [u32; N]) -> Vec<u8> {
    values.map(u32::to_le_bytes).concat()
}
