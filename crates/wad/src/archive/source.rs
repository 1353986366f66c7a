//! Where the bytes of a lump are.
//!
//! An editor may rewrite a file at any moment, and on Windows it cannot while another program has the file open. So
//! files are never mapped, and each read opens the file afresh and closes it again.

use std::{
    borrow::Cow,
    fs::{File, Metadata},
    io::{self, BufReader, Read, Seek, SeekFrom},
    panic::{RefUnwindSafe, UnwindSafe},
    path::{self, Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use zip::ZipArchive;

use super::seven_zip::SevenZip;

pub(super) const PAST_THE_END: &str = "the file is cut short, and it lies past the end";

#[derive(Clone)]
pub(super) enum Source {
    /// A lump of a WAD.
    Slice { blob: Blob, offset: u64 },
    /// A member of a ZIP.
    Packed { zip: Arc<ZipArchive<Cursor>>, index: usize },
    /// A member of a 7z file.
    Solid { archive: Arc<SevenZip>, index: usize },
    /// A file of a folder.
    Whole(Blob),
    /// A lump that its WAD's directory puts outside the file.
    Lost,
}

impl Source {
    pub(super) fn read(&self, size: u64) -> io::Result<Vec<u8>> {
        match self {
            Self::Slice { blob, offset } => blob.read(*offset, size),
            Self::Whole(blob) => blob.read(0, size),
            Self::Solid { archive, index } => archive.read(*index),
            Self::Lost => Err(io::Error::other(PAST_THE_END)),
            Self::Packed { zip, index } => {
                // A member may lie about its size, so nothing is reserved for it and no more than that is taken.
                let mut bytes = Vec::new();
                ZipArchive::clone(zip).by_index(*index)?.take(size + 1).read_to_end(&mut bytes)?;
                if bytes.len() as u64 > size {
                    return Err(io::Error::other("it unpacks to more than its stated size"));
                }
                Ok(bytes)
            }
        }
    }
}

/// A whole file, shared by its lumps.
#[derive(Clone)]
pub(super) enum Blob {
    File(Arc<FileVersion>),
    Memory(SharedBytes),
}

impl Blob {
    pub(super) fn file(path: &Path, metadata: &Metadata) -> io::Result<Self> {
        // A file dialog may change the current folder.
        let path = path::absolute(path)?;
        Ok(Self::File(Arc::new(FileVersion { path, size: metadata.len(), modified: metadata.modified().ok() })))
    }

    pub(super) fn memory(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self::Memory(SharedBytes(Arc::new(bytes.into())))
    }

    pub(super) fn size(&self) -> u64 {
        match self {
            Self::File(version) => version.size,
            Self::Memory(bytes) => bytes.0.len() as u64,
        }
    }

    pub(super) fn read(&self, offset: u64, size: u64) -> io::Result<Vec<u8>> {
        fn read_from(mut stream: impl Read + Seek, offset: u64, size: u64) -> io::Result<Vec<u8>> {
            let mut bytes = vec![0; size as usize];
            stream.seek(SeekFrom::Start(offset))?;
            stream.read_exact(&mut bytes)?;
            Ok(bytes)
        }
        match self {
            Self::Memory(bytes) => read_from(io::Cursor::new(bytes), offset, size),
            Self::File(version) => {
                let file = File::open(&version.path)?;
                let bytes = read_from(&file, offset, size);
                // Asking afterwards also catches a change during the read.
                version.confirm(&file)?;
                bytes
            }
        }
    }

    fn open(&self) -> io::Result<Box<dyn Stream>> {
        match self {
            Self::Memory(bytes) => Ok(Box::new(io::Cursor::new(bytes.clone()))),
            Self::File(version) => {
                let file = File::open(&version.path)?;
                version.confirm(&file)?;
                Ok(Box::new(BufReader::new(file)))
            }
        }
    }
}

/// A file as it was when its directory was read. In any other version, the directory's offsets mean nothing.
pub(super) struct FileVersion {
    path: PathBuf,
    size: u64,
    modified: Option<SystemTime>,
}

impl FileVersion {
    fn confirm(&self, file: &File) -> io::Result<()> {
        let now = file.metadata()?;
        if now.len() != self.size || now.modified().ok() != self.modified {
            return Err(io::Error::other("the file has changed since it was opened"));
        }
        Ok(())
    }
}

#[derive(Clone)]
pub(super) struct SharedBytes(Arc<Cow<'static, [u8]>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

trait Stream: Read + Seek + Send + Sync + RefUnwindSafe + UnwindSafe {}

impl<T: Read + Seek + Send + Sync + RefUnwindSafe + UnwindSafe> Stream for T {}

/// Reads a [`Blob`] for the ZIP reader. It opens the file when it is first used, and a clone starts out closed.
pub(super) struct Cursor {
    blob: Blob,
    stream: Option<Box<dyn Stream>>,
}

impl Cursor {
    pub(super) fn new(blob: Blob) -> Self {
        Self { blob, stream: None }
    }

    fn stream(&mut self) -> io::Result<&mut Box<dyn Stream>> {
        match &mut self.stream {
            Some(stream) => Ok(stream),
            closed => Ok(closed.insert(self.blob.open()?)),
        }
    }
}

impl Clone for Cursor {
    fn clone(&self) -> Self {
        Self::new(self.blob.clone())
    }
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream()?.read(buffer)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.stream()?.seek(to)
    }

    // Unlike a seek, this keeps what is buffered.
    fn stream_position(&mut self) -> io::Result<u64> {
        self.stream()?.stream_position()
    }
}
