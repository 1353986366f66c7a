//! PK7 and 7z files. Their members are packed together in blocks, which can only be unpacked from the start.

use std::{
    io::{self, Read},
    sync::{Arc, OnceLock},
};

use sevenz_rust2::{BlockDecoder, Password};

use super::{Blob, Source, layout::Member, source::Cursor};
use crate::{error::Cause, limits};

pub(super) const SIGNATURE: &[u8] = b"7z\xBC\xAF\x27\x1C";
const KIBIBYTE: u64 = 1024;

pub(super) struct SevenZip {
    blob: Blob,
    directory: sevenz_rust2::Archive,
    /// Kept once unpacked, or reading every member would take the square of their number.
    blocks: Vec<OnceLock<Block>>,
}

struct Block {
    /// As many as came before the damage.
    members: Vec<Vec<u8>>,
    damage: Option<String>,
}

pub(super) fn members(blob: &Blob) -> Result<Vec<Member>, Cause> {
    let header_limit = limits::unpacked_bytes(blob.size()).min(limits::UNPACKER_BYTES) / KIBIBYTE;
    let mut stream = Cursor::new(blob.clone());
    let directory =
        sevenz_rust2::Archive::read_with_memory_limit(&mut stream, &Password::empty(), header_limit as usize)
            .map_err(|error| format!("the archive is damaged or cut short: {error}"))?;
    if directory.files.len() > limits::LUMPS {
        return Err(format!("it holds {} files, and the limit is {}", directory.files.len(), limits::LUMPS));
    }
    // Members that get no name as a lump are unpacked with their block, so all count here.
    let size = directory.files.iter().map(|file| file.size).fold(0, u64::saturating_add);
    let allowed = limits::unpacked_bytes(blob.size()).min(limits::SOLID_BYTES);
    if size > allowed {
        return Err(super::unpacks_too_far(size, allowed));
    }

    let blocks = directory.blocks.iter().map(|_| OnceLock::new()).collect();
    let archive = Arc::new(SevenZip { blob: blob.clone(), directory, blocks });
    let files = archive.directory.files.iter().enumerate().filter(|(_, file)| !file.is_directory && !file.is_anti_item);
    let members = files.map(|(index, file)| Member {
        path: file.name.replace('\\', "/"),
        size: file.size,
        source: Source::Solid { archive: archive.clone(), index },
    });
    Ok(members.collect())
}

impl SevenZip {
    pub(super) fn read(&self, index: usize) -> io::Result<Vec<u8>> {
        let places = &self.directory.stream_map;
        let Some(block_index) = places.file_block_index[index] else { return Ok(Vec::new()) };
        let block = self.blocks[block_index].get_or_init(|| self.unpack(block_index));
        let member = block.members.get(index - places.block_first_file_index[block_index]);
        member.cloned().ok_or_else(|| io::Error::other(block.damage.as_deref().unwrap_or("its block ends before it")))
    }

    fn unpack(&self, index: usize) -> Block {
        const THREADS: u32 = 1;
        let memory_limit = (limits::UNPACKER_BYTES / KIBIBYTE) as usize;
        let password = Password::empty();
        let mut stream = Cursor::new(self.blob.clone());
        let decoder =
            BlockDecoder::new_with_memory_limit(THREADS, memory_limit, index, &self.directory, &password, &mut stream);
        let mut members = Vec::new();
        let outcome = decoder.for_each_entries(&mut |file, reader| {
            let mut bytes = Vec::new();
            reader.take(file.size + 1).read_to_end(&mut bytes)?;
            bytes.shrink_to_fit();
            members.push(bytes);
            Ok(true)
        });
        Block { members, damage: outcome.err().map(|error| error.to_string()) }
    }
}
