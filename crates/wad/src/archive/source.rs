//! Where the bytes of a lump are. Files are read, never mapped: an editor may rewrite them at any moment.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use zip::ZipArchive;

/// A whole file, shared by its lumps.
pub(super) enum Blob {
    File(Mutex<File>),
    Memory(Cow<'static, [u8]>),
}

impl Blob {
    pub(super) fn file(file: File) -> Self {
        Self::File(Mutex::new(file))
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(offset))?;
                file.read(buffer)
            }
            Self::Memory(bytes) => bytes.get(offset as usize..).unwrap_or_default().read(buffer),
        }
    }

    pub(super) fn read(self: &Arc<Self>, offset: u64, size: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; size as usize];
        Cursor { blob: self.clone(), size: offset + size, position: offset }.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

/// A position of its own in a [`Blob`].
#[derive(Clone)]
pub(super) struct Cursor {
    pub(super) blob: Arc<Blob>,
    pub(super) size: u64,
    pub(super) position: u64,
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.blob.read_at(self.position, buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(step) => self.size.checked_add_signed(step),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

#[derive(Clone)]
pub(super) enum Source {
    Slice { blob: Arc<Blob>, offset: u64 },
    Packed { zip: Arc<Mutex<ZipArchive<BufReader<Cursor>>>>, index: usize },
    Path(Arc<Path>),
}

impl Source {
    pub(super) fn read(&self, size: u64) -> io::Result<Vec<u8>> {
        // A member may lie about its size, so nothing is reserved for it and no more than that is taken.
        let mut bytes = Vec::new();
        match self {
            Self::Slice { blob, offset } => return blob.read(*offset, size),
            Self::Path(path) => File::open(path)?.take(size).read_to_end(&mut bytes)?,
            Self::Packed { zip, index } => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                zip.by_index(*index)?.take(size + 1).read_to_end(&mut bytes)?
            }
        };
        if bytes.len() as u64 > size {
            return Err(io::Error::other("it unpacks to more than its stated size"));
        }
        Ok(bytes)
    }
}
