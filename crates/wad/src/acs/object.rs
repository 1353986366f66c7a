//! One compiled lump, in any of its three formats, before it is linked to the others.
//!
//! Hexen's has a directory of scripts and strings. ZDoom's two have named chunks instead, and differ in how wide their
//! opcodes are. Either of those may hide behind a Hexen directory of empty scripts, which old engines run.

use rustc_hash::FxHashMap;

use super::{
    LONGEST_NAME, ScriptKind,
    strings::{self, Encoding},
};
use crate::{
    Name,
    bytes::{CUT_SHORT, Reader},
    error::Cause,
    limits,
};

/// The variables of a script that does not state how many it has.
const DEFAULT_VARIABLES: u32 = 20;
/// In Hexen's directory, the thousands of a script's number are its kind.
const NUMBERS_PER_KIND: u32 = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Hexen,
    Enhanced,
    Compact,
}

/// A script or a function.
#[derive(Default)]
pub(super) struct Routine {
    pub(super) name: Option<String>,
    pub(super) address: u32,
    pub(super) arguments: u32,
    /// The arguments are the first of these.
    pub(super) variables: u32,
    pub(super) array_sizes: Vec<u32>,
}

pub(super) struct Script {
    /// Negative if it has a name.
    pub(super) number: i32,
    pub(super) kind: ScriptKind,
    pub(super) routine: Routine,
}

pub(super) struct Object {
    pub(super) lump: Vec<u8>,
    pub(super) format: Format,
    pub(super) scripts: Vec<Script>,
    /// Those that are imported have the address 0.
    pub(super) functions: Vec<Routine>,
    pub(super) strings: Vec<Vec<u8>>,
    chunks: Chunks,
}

impl Object {
    pub(super) fn read(lump: Vec<u8>) -> Result<Self, Cause> {
        let mut header = Reader::new(&lump);
        let signature = header.array().ok_or(CUT_SHORT)?;
        let directory = header.u32().ok_or(CUT_SHORT)? as usize;
        let (format, chunks) = match (format_of(signature), hidden_chunks(&lump, directory)) {
            (None, _) => return Err("it is not compiled ACS".into()),
            (Some(Format::Hexen), Some(hidden)) => hidden,
            (Some(Format::Hexen), None) => (Format::Hexen, &[][..]),
            (Some(format), _) => (format, lump.get(directory..).ok_or(CUT_SHORT)?),
        };
        let chunks = Chunks::read(chunks)?;
        let mut object = Self { lump, format, chunks, scripts: Vec::new(), functions: Vec::new(), strings: Vec::new() };
        if format == Format::Hexen {
            object.read_directory(directory)?;
        } else {
            object.read_scripts(format_of(signature) == Some(Format::Hexen))?;
            object.read_functions()?;
            object.read_strings()?;
        }
        if object.scripts.len().max(object.functions.len()) > limits::ACS_RECORDS {
            return Err(format!("it has more than {} scripts or functions", limits::ACS_RECORDS));
        }
        Ok(object)
    }

    fn read_directory(&mut self, offset: usize) -> Result<(), Cause> {
        let mut directory = Reader::at(&self.lump, offset).ok_or(CUT_SHORT)?;
        for _ in 0..directory.u32().ok_or(CUT_SHORT)? {
            let mut record = || Some([directory.u32()?, directory.u32()?, directory.u32()?]);
            let [code, address, arguments] = record().ok_or(CUT_SHORT)?;
            self.scripts.push(script((code % NUMBERS_PER_KIND) as i32, code / NUMBERS_PER_KIND, address, arguments));
        }
        let count = directory.u32().ok_or(CUT_SHORT)?;
        self.strings = strings::table(&self.lump, directory, count, Encoding::Plain)?;
        Ok(())
    }

    /// Chunks that hide behind Hexen's directory are of a later kind, with shorter records.
    fn read_scripts(&mut self, has_short_records: bool) -> Result<(), Cause> {
        let mut table = Reader::new(self.chunk(b"SPTR"));
        let mut record = || {
            let number = table.i16()?.into();
            if has_short_records {
                let [kind, arguments] = table.array()?.map(u32::from);
                Some(script(number, kind, table.u32()?, arguments))
            } else {
                Some(script(number, table.u16()?.into(), table.u32()?, table.u32()?))
            }
        };
        let mut scripts: Vec<_> = std::iter::from_fn(&mut record).take(limits::ACS_RECORDS + 1).collect();

        let mut table = Reader::new(self.chunk(b"SVCT"));
        let counts: FxHashMap<_, _> = std::iter::from_fn(|| table.i16().zip(table.u16())).collect();
        let mut arrays = self.local_arrays(b"SARY");
        let mut names = self.names(b"SNAM")?;
        for Script { number, routine, .. } in &mut scripts {
            let key = *number as i16;
            routine.variables = counts.get(&key).map_or(DEFAULT_VARIABLES, |count| (*count).into());
            routine.array_sizes = arrays.remove(&key).unwrap_or_default();
            if *number < 0 {
                routine.name = Some(names.get_mut(!*number as usize).map(std::mem::take).unwrap_or_default());
            }
        }
        self.scripts = scripts;
        Ok(())
    }

    fn read_functions(&mut self) -> Result<(), Cause> {
        let mut arrays = self.local_arrays(b"FARY");
        let mut names = self.names(b"FNAM")?.into_iter();
        let (records, _) = self.chunk(b"FUNC").as_chunks::<8>();
        let function = |(index, &[arguments, others, _, _, ref address @ ..]): (usize, &[u8; 8])| Routine {
            name: names.next(),
            address: u32::from_le_bytes(*address),
            arguments: arguments.into(),
            variables: u32::from(arguments) + u32::from(others),
            array_sizes: arrays.remove(&(index as i16)).unwrap_or_default(),
        };
        self.functions = records.iter().enumerate().take(limits::ACS_RECORDS + 1).map(function).collect();
        Ok(())
    }

    fn read_strings(&mut self) -> Result<(), Cause> {
        let (chunk, encoding) = match self.chunk(b"STRE") {
            [] => (self.chunk(b"STRL"), Encoding::Plain),
            scrambled => (scrambled, Encoding::Scrambled),
        };
        let mut header = Reader::new(chunk);
        if let (Some(_language), Some(count), Some(_padding)) = (header.u32(), header.u32(), header.u32()) {
            self.strings = strings::table(chunk, header, count, encoding)?;
        }
        Ok(())
    }

    /// The sizes of the arrays of each script or function that has any.
    fn local_arrays(&self, id: &[u8; 4]) -> FxHashMap<i16, Vec<u32>> {
        let arrays = |chunk: &[u8]| {
            let (owner, sizes) = chunk.split_first_chunk()?;
            Some((i16::from_le_bytes(*owner), words(sizes).map(i32::cast_unsigned).collect()))
        };
        self.chunks(id).filter_map(arrays).collect()
    }

    pub(super) fn names(&self, id: &[u8; 4]) -> Result<Vec<String>, Cause> {
        let chunk = self.chunk(id);
        let mut offsets = Reader::new(chunk);
        let count = offsets.u32().unwrap_or(0);
        let names = strings::table(chunk, offsets, count, Encoding::Plain)?;
        Ok(names.iter().map(|name| String::from_utf8_lossy(&name[..name.len().min(LONGEST_NAME)]).into()).collect())
    }

    /// The libraries that it imports.
    pub(super) fn libraries(&self) -> impl Iterator<Item = Name> {
        self.chunk(b"LOAD").split(|byte| *byte == 0).filter(|name| !name.is_empty()).map(Name::from_padded)
    }

    pub(super) fn jump_points(&self) -> impl Iterator<Item = u32> {
        words(self.chunk(b"JUMP")).map(i32::cast_unsigned)
    }

    pub(super) fn entry_points(&self) -> impl Iterator<Item = u32> {
        let functions = self.functions.iter().map(|function| function.address).filter(|address| *address != 0);
        self.scripts.iter().map(|script| script.routine.address).chain(functions).chain(self.jump_points())
    }

    /// The first of its kind; empty if there is none.
    pub(super) fn chunk(&self, id: &[u8; 4]) -> &[u8] {
        self.chunks(id).next().unwrap_or_default()
    }

    pub(super) fn chunks(&self, id: &[u8; 4]) -> impl Iterator<Item = &[u8]> + use<'_> {
        self.chunks.0.get(id).into_iter().flatten().map(Vec::as_slice)
    }
}

fn script(number: i32, kind: u32, address: u32, arguments: u32) -> Script {
    let routine = Routine { address, arguments, variables: DEFAULT_VARIABLES, ..Routine::default() };
    Script { number, kind: ScriptKind::of_number(kind), routine }
}

fn format_of(signature: [u8; 4]) -> Option<Format> {
    match &signature {
        b"ACS\0" => Some(Format::Hexen),
        b"ACSE" => Some(Format::Enhanced),
        b"ACSe" => Some(Format::Compact),
        _ => None,
    }
}

/// Their offset and their signature stand just before Hexen's directory.
fn hidden_chunks(lump: &[u8], directory: usize) -> Option<(Format, &[u8])> {
    let end = directory.checked_sub(8)?;
    let mut trailer = Reader::at(lump, end)?;
    let start = trailer.u32()? as usize;
    let format = format_of(trailer.array()?).filter(|format| *format != Format::Hexen)?;
    Some((format, lump.get(start..end).unwrap_or_default()))
}

pub(super) fn words(bytes: &[u8]) -> impl Iterator<Item = i32> {
    bytes.as_chunks().0.iter().map(|word| i32::from_le_bytes(*word))
}

#[derive(Default)]
struct Chunks(FxHashMap<[u8; 4], Vec<Vec<u8>>>);

impl Chunks {
    fn read(area: &[u8]) -> Result<Self, Cause> {
        let mut reader = Reader::new(area);
        let mut chunks = Self::default();
        while let Some((id, length)) = reader.array().zip(reader.u32()) {
            let content = reader.take(length as usize).ok_or(CUT_SHORT)?;
            chunks.0.entry(id).or_default().push(content.into());
        }
        Ok(chunks)
    }
}
